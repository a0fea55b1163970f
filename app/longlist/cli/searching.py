"""The search command."""

import click

from longlist.cli.console import Console, json_option, progress_bar, say
from longlist.library.searching import queries
from longlist.model.scope import Order

_ORDERS = [order.value for order in Order if order is not Order.REMARK]  # remarks belong to a list


# A query may start with a minus, so no short option is recognised here, not even the -h in -hallucination.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option(
    "--limit", type=click.IntRange(min=0), default=0, metavar="N", help="At most N papers; 0 is all."
)
@click.option("--sort", type=click.Choice(_ORDERS), default="relevance", help="The order.")
@json_option
@click.pass_context
def search(ctx: click.Context, words: tuple[str, ...], limit: int, sort: str, as_json: bool) -> None:
    """Print the papers that match, best first. An empty query is everything.

    \b
    Words are ANDed.  "a phrase"  a OR b  -word  (brackets)  prefix*
    title:  abstract:  author:  note:  tag:  list:  venue:  key:
    year:2024..2025  decision:oral  status:to-read  is:starred  is:unidentified
    """
    if words == ("-h",):
        click.echo(ctx.get_help())
        return
    for word in words:
        if word.startswith("--") and " " not in word:
            raise click.NoSuchOption(word, ctx=ctx)
    console: Console = ctx.obj
    with progress_bar() as progress:
        found = queries.search(console.library, " ".join(words), order=Order(sort), progress=progress)
    console.print_papers(found.ids[: limit or None], as_json)
    if found.suggestion:
        say(f"Nothing found. Did you mean: {found.suggestion}")
    elif not found.ids and not as_json:
        say("Nothing found.")
