"""The commands for triage and for finding similar papers."""

from collections import Counter

import click

from longlist.cli.console import Console, json_option, line_of, paper_json, print_result, progress_bar, say
from longlist.library.discovering import recommending, suggesting, triaging
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing, queries
from longlist.model.errors import UsageError
from longlist.model.names import counted
from longlist.model.progress import Progress
from longlist.model.triage import SuggestionReason, Verdict

_limit_option = click.option(
    "--limit", type=click.IntRange(min=0), default=20, show_default=True, help="How many to print; 0 for all."
)
_query_option = click.option("--query", default="", help="Offer only papers that match this search.")


@click.command()
@click.argument("name", metavar="LIST")
@click.option("--yes", multiple=True, metavar="PAPER", help="Add it to the list, and offer more like it.")
@click.option("--maybe", multiple=True, metavar="PAPER", help="Set it aside for a second look.")
@click.option(
    "--no", multiple=True, metavar="PAPER", help="Keep it out of the list, and offer fewer like it."
)
@click.option("--forget", multiple=True, metavar="PAPER", help="Take back its verdict.")
@click.option("--words", help="A few words on what the list is for. They are kept with it.")
@json_option
@click.pass_obj
def triage(
    console: Console, /, name: str, words: str | None, as_json: bool, **references: tuple[str, ...]
) -> None:
    """Give verdicts on papers for a list, and say where its triage stands."""
    library = console.library
    found = reading_lists.find(library, name)
    named = {option: list(dict.fromkeys(console.find(papers))) for option, papers in references.items()}
    for paper, times in Counter(paper for ids in named.values() for paper in ids).items():
        if times > 1:
            options = " and ".join(f"--{option}" for option, ids in named.items() if paper in ids)
            raise UsageError(f"Paper {paper} is given with {options}. Nothing was changed.")
    if any(named.values()) or words is not None:
        taken_out = set(reading_lists.paper_ids(library, found.id)).intersection(named["no"] + named["maybe"])
        triaging.record(library, found.id, {each: named[each] for each in Verdict}, named["forget"], words)
        if taken_out:
            say(f"Took {counted(len(taken_out))} out of “{found.name}”.")
    standing = triaging.standing(library, found.id)
    tally = standing.tally
    given = {str(kind): [p for p, each in standing.verdicts.items() if each is kind] for kind in Verdict}
    counts = ", ".join(f"{tally.count(verdict):,} {verdict}" for verdict in Verdict)
    result = {**given, "words": standing.evidence.words, "dried_up": tally.has_dried_up}
    print_result(as_json, result, [counts])
    if tally.has_dried_up:
        say(f"No find in the last {counted(tally.since_last_find)}. Few are likely to be left.")


@click.command()
@click.argument("name", metavar="LIST")
@_limit_option
@_query_option
@click.option("--why", is_flag=True, help="Add the telling words and the nearest paper of the list.")
@click.option("--new", is_flag=True, help="Print only the newly imported papers that resemble the list.")
@json_option
@click.pass_obj
def suggest(console: Console, name: str, limit: int, query: str, why: bool, new: bool, as_json: bool) -> None:
    """Print the papers without a verdict for a list, the likeliest first."""
    library = console.library
    list_id = reading_lists.find(library, name).id
    if new:
        reasons = _new_for(console, list_id, query)
        ids = list(reasons)[: limit or None]
    else:
        queue = _queue_for(console, list_id, query, limit, why)
        ids, reasons = queue.ids, queue.reasons
    if not why:
        console.print_papers(ids, as_json)
        return
    described, lines = [], []
    for paper in browsing.load(library, ids):
        reason = reasons[paper.id]
        described.append(
            {**paper_json(console.library, paper), "why": {"words": reason.words, "nearest": reason.nearest}}
        )
        nearest = browsing.paper(library, reason.nearest).key if reason.nearest else ""
        lines.append(f"{line_of(paper)}\t{', '.join(reason.words)}\t{nearest}")
    print_result(as_json, described, lines)


def _queue_for(console: Console, list_id: int, query: str, limit: int, why: bool) -> triaging.Queue:
    library = console.library
    evidence = triaging.standing(library, list_id).evidence
    with progress_bar() as progress:
        among = _matching(console, query, progress)
        explained = triaging.EVERY if why else None
        queue = triaging.queue(library, evidence, among, limit=limit, explained=explained, progress=progress)
    if not queue.left:
        say("No paper is waiting for a verdict.")
    elif queue.words_are_unknown:
        say(f"No paper has any of the words “{evidence.words}”.")
    elif not evidence.yes and not evidence.words:
        say("The list is empty, so typical papers come first. Steer with `triage LIST --words` or `--yes`.")
    return queue


def _new_for(console: Console, list_id: int, query: str) -> dict[int, SuggestionReason]:
    with progress_bar() as progress:
        suggesting.catch_up(console.library, progress)
        among = _matching(console, query, progress)
    reasons = suggesting.reasons(console.library, list_id)
    if among is not None:
        allowed = set(among)
        reasons = {paper: reason for paper, reason in reasons.items() if paper in allowed}
    if not reasons:
        say("No new paper is waiting for the list.")
    return reasons


@click.command()
@click.argument("papers", metavar="PAPER...", nargs=-1, required=True)
@_limit_option
@_query_option
@json_option
@click.pass_obj
def similar(console: Console, papers: tuple[str, ...], limit: int, query: str, as_json: bool) -> None:
    """Print the papers that are most like these."""
    ids = console.find(papers)
    with progress_bar() as progress:
        among = _matching(console, query, progress)
        found = recommending.similar(console.library, ids, limit, among=among, progress=progress)
    console.print_papers(found, as_json)


def _matching(console: Console, query: str, progress: Progress) -> list[int] | None:
    if not query.strip():
        return None
    return list(queries.search(console.library, query, progress=progress).ids)
