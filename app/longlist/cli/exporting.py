"""The export command."""

import os
import sys
from dataclasses import asdict, replace
from pathlib import Path

import click

from longlist.cli.console import Console, json_option, print_json, progress_bar, say
from longlist.cli.file_arguments import file_to_write
from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import exporter, linking
from longlist.library.organising import reading_lists
from longlist.model.export import STYLES, Exported, Selection
from longlist.model.names import counted


@click.command()
@click.option("--list", "list_name", metavar="NAME", help="Export this list, in its order.")
@click.option("--section", metavar="NAME", help="With --list: export only this section of it.")
@click.option("--query", metavar="QUERY", help="Export what this search finds; '' is everything.")
@click.option(
    "--format", "format_name", required=True, type=click.Choice([each.value for each in ExportFormat])
)
@click.option(
    "--output",
    "-o",
    type=click.Path(readable=False),
    callback=file_to_write,
    help="A file, or a folder to put it in. Standard output by default.",
)
@click.option("--abstracts/--no-abstracts", default=None, help="The default depends on the format.")
@click.option(
    "--notes/--no-notes",
    default=None,
    help="With highlights. Default: only in markdown, obsidian, ris, csl-json and csv.",
)
@click.option(
    "--tags/--no-tags", default=None, help="With stars and status. The default depends on the format."
)
@click.option("--unicode", is_flag=True, help="In a .bib, keep what only XeLaTeX and LuaLaTeX can set.")
@click.option(
    "--style",
    metavar="apa|ieee|acm|nature|FILE.csl",
    help="For references, where apa is the default, and for html, docx and rich-text.",
)
@click.option("--link", "keep_linked", is_flag=True, help="Rewrite the output whenever the list changes.")
@json_option
@click.pass_obj
def export(
    console: Console,
    /,
    list_name: str | None,
    section: str | None,
    query: str | None,
    format_name: str,
    output: Path | None,
    style: str | None,
    keep_linked: bool,
    as_json: bool,
    **switches: bool | None,  # the fields of ExportOptions; None where not given
) -> None:
    """Write a list or a search as a bibliography, a page or a folder of notes."""
    format = ExportFormat(format_name)
    given = {name: is_on for name, is_on in switches.items() if is_on is not None}
    options = format.defaults.switched(given)
    if style is not None:
        if not format.writer.has_references:
            raise click.UsageError(
                f"The format {format} has no formatted references, so it takes no --style."
            )
        options = replace(options, style=_style_named(style))
    output = None if output == Path("-") else output
    if (list_name is None) == (query is None):
        raise click.UsageError("Give either --list or --query.")
    if section is not None and list_name is None:
        raise click.UsageError("--section needs --list.")
    if keep_linked and section is not None:
        raise click.UsageError("Only a whole list can be linked, not a section.")
    if output is None and (keep_linked or format.is_folder):
        raise click.UsageError(f"{'--link' if keep_linked else 'A folder of notes'} needs --output.")
    if output is None and format.is_binary:
        raise click.UsageError(f"A {format.suffix} file is not text, so it needs --output.")
    if keep_linked and list_name is None:
        raise click.UsageError("Only a list can be linked.")
    library = console.library
    choice = choose(library, list_name, query or "", section)
    if output and not format.is_folder and os.path.isdir(output):  # noqa: PTH112 (Path.is_dir may raise)
        output /= exporter.file_name(choice.title, format)
    with progress_bar() as progress:
        if output is None:
            exported = exporter.as_text(library, choice, format, options, progress)
        elif keep_linked and choice.list_id is not None:
            _, exported = linking.link(library, choice.list_id, format, options, output, progress)
        else:
            exported = exporter.to_path(library, choice, format, options, output, progress)
    _report(exported, output, as_json)
    if exported.annotated and not options.notes and "notes" not in given:
        say(
            f"The notes and highlights of {counted(exported.annotated)} were left out; --notes includes them."
        )
    if not exported.is_complete:
        sys.exit(1)


def choose(library: Library, list_name: str | None, query: str, section: str | None = None) -> Selection:
    if list_name is not None:
        found = reading_lists.find(library, list_name)
        if section is not None:
            return Selection.of_section(found, reading_lists.find_section(library, found, section))
        return Selection(found.name, found.id)
    from longlist.library.searching.queries import search

    title = f"Search: {query.strip()}" if query.strip() else "All papers"
    return Selection(title, ids=tuple(map(int, search(library, query).ids)))


def _style_named(name: str) -> str:
    """A file's path is made absolute, because a linked export keeps it."""
    if not name.strip():
        raise click.UsageError(f"--style needs one of {', '.join(STYLES)}, or a .csl file.")
    if name.lower() in STYLES:
        return name.lower()
    return str(Path(os.path.expanduser(name)).absolute())  # noqa: PTH111 (Path.expanduser may raise)


def _report(exported: Exported, output: Path | None, as_json: bool) -> None:
    if as_json:
        problems = [asdict(problem) for problem in exported.problems]
        result = {"papers": exported.papers, "guesses": exported.guesses, "problems": problems}
        if output:
            result |= {"output": str(output), "kept_as": str(exported.kept_as) if exported.kept_as else None}
        else:
            result["text"] = exported.text
        print_json(result)
    elif output is None:
        # As bytes, so that no platform changes the line ends.
        click.echo(exported.text.encode(errors="replace"), nl=False)
    for problem in exported.problems:
        say(problem)
    if exported.kept_as:
        say(f"What {output} held before is kept as {exported.kept_as}.")
    guesses = f" {counted(exported.guesses, 'title')} marked as guessed." if exported.guesses else ""
    destination = f" to {output}" if output else ""
    say(f"Exported {counted(exported.papers)}{destination}.{guesses}")
