"""The themes command."""

import click

from longlist.cli.console import Console, json_option, print_json, print_text, progress_bar
from longlist.library import listing, searching, themes


@click.command("themes")
@click.argument("query", default="")
@click.option(
    "--list", "list_name", metavar="NAME", help="Which of those themes this list covers, and its repeats."
)
@json_option
@click.pass_obj
def show_themes(console: Console, query: str, list_name: str | None, as_json: bool) -> None:
    """Print the themes of the library, or of the papers that QUERY finds."""
    library = console.library
    listed = None if list_name is None else listing.paper_ids(library, listing.find(library, list_name).id)
    with progress_bar() as progress:
        found = themes.theme_map(library, searching.search(library, query, progress=progress).ids, progress)
        pairs = themes.nearly_the_same(library, listed or [], progress)
    covered = (
        [themes.Coverage(theme, ()) for theme in found.themes]
        if listed is None
        else themes.coverage(found, listed)
    )
    if as_json:
        print_json(
            {
                "themes": [
                    {
                        "name": each.theme.name,
                        "phrases": each.theme.phrases,
                        "papers": list(each.theme.papers),
                        "listed": each.listed,
                    }
                    for each in covered
                ],
                "alike": [{"papers": [pair.first, pair.second], "phrases": pair.phrases} for pair in pairs],
            }
        )
        return
    for each in covered:
        size = len(each.theme.papers) if listed is None else f"{len(each.listed)}/{len(each.theme.papers)}"
        print_text(f"{size}\t{each.theme.name}\t{', '.join(each.theme.phrases)}")
    for pair in pairs:
        print_text(f"\nAlike: {', '.join(pair.phrases)}")
        console.print_papers([pair.first, pair.second], as_json=False)
