"""The search command."""

from collections.abc import Sequence

import click

from longlist.cli.console import (
    Console,
    json_option,
    line_of,
    paper_json,
    print_json,
    print_text,
    progress_bar,
    say,
)
from longlist.library import Library
from longlist.library.searching import browsing, queries
from longlist.library.searching.pdf_hits import PageHit, PdfHits
from longlist.model.names import counted
from longlist.model.scope import Order

_PAGES_IN_JSON = 5
_ORDERS = [order.value for order in Order if order is not Order.REMARK]  # remarks belong to a list


# A query may start with a minus, so no short option is recognised here, not even the -h in -hallucination.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option(
    "--limit", type=click.IntRange(min=0), default=0, metavar="N", help="At most N papers; 0 is all."
)
@click.option("--sort", type=click.Choice(_ORDERS), default="relevance", help="The order.")
@click.option("--pdfs", is_flag=True, help="Look for words without a prefix inside PDFs too.")
@json_option
@click.pass_context
def search(
    ctx: click.Context, words: tuple[str, ...], limit: int, sort: str, pdfs: bool, as_json: bool
) -> None:
    """Print the papers that match, best first. An empty query is everything.

    \b
    Words are ANDed.  "a phrase"  a OR b  -word  (brackets)  prefix*
    title:  abstract:  author:  note:  tag:  list:  venue:  key:
    pdf:word  pdf:"a phrase"  has:pdf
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
        found = queries.search(
            console.library, " ".join(words), order=Order(sort), with_pdfs=pdfs, progress=progress
        )
    ids = found.ids[: limit or None]
    if found.in_pdfs:
        _print_with_pages(console.library, ids, found.in_pdfs, as_json)
    else:
        console.print_papers(ids, as_json)
    if not found.ids and not pdfs and (in_pdfs := queries.count_with_pdfs(console.library, " ".join(words))):
        say(f"Nothing found. With --pdfs, this finds {counted(in_pdfs)}.")
    elif found.suggestion:
        say(f"Nothing found. Did you mean: {found.suggestion}")
    elif not found.ids and not as_json:
        say("Nothing found.")


def _print_with_pages(library: Library, ids: Sequence[int], hits: PdfHits, as_json: bool) -> None:
    if as_json:
        papers = []
        for paper in browsing.load(library, ids):
            pages = [_hit_json(library, hit) for hit in hits.pages(paper.id, _PAGES_IN_JSON)]
            papers.append({**paper_json(library, paper), "pdf_hits": pages})
        print_json(papers)
        return
    for headline in browsing.headlines(library, ids):
        hit = hits.best(headline.id)
        print_text(line_of(headline) + (f"\t{hit.place}: {hit.snippet}" if hit else ""))


def _hit_json(library: Library, hit: PageHit) -> dict[str, object]:
    path = library.path.parent / hit.file.path
    return {"path": str(path), "page": hit.page + 1, "page_label": hit.label, "snippet": hit.snippet}
