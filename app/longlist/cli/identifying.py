"""The identify command: finding titles and authors, and reviewing likely matches."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from longlist.catalogues.services import Service
from longlist.cli.console import Console, json_option, line_of, paper_json, print_result, progress_bar, say
from longlist.cli.file_arguments import many_files
from longlist.library.identifying import cataloguing, completing, identifier, reviewing
from longlist.library.identifying.reports import IdentifyReport
from longlist.library.searching import browsing
from longlist.model.errors import UsageError
from longlist.model.identification import Proposal
from longlist.model.names import counted
from longlist.text.plain import to_plain


@click.group(invoke_without_command=True)
@click.option(
    "--catalogue",
    "files",
    multiple=True,
    type=click.Path(readable=False),
    callback=many_files,
    metavar="FILE",
    help="Match with this file of titles and abstracts, and use no network.",
)
@click.option(
    "--edition", "names", multiple=True, metavar="NAME", help="Use this edition, such as 'ICLR 2025'."
)
@click.option("--source", type=click.Choice([one.value for one in Service]), help="Download only from here.")
@click.option("--refresh", is_flag=True, help="Download again even if the catalogue is saved.")
@json_option
@click.pass_context
def identify(
    ctx: click.Context,
    /,
    files: tuple[Path, ...],
    names: tuple[str, ...],
    source: str | None,
    refresh: bool,
    as_json: bool,
) -> None:
    """Find titles and authors in the catalogues of the editions that the dumps' headings name."""
    if ctx.invoked_subcommand:
        if files or names or source or refresh or as_json:
            raise UsageError(f"Options go after “{ctx.invoked_subcommand}”; see its --help.")
        return
    if files and (names or source or refresh):
        raise UsageError(
            "--catalogue uses no network, so it cannot go with --edition, --source or --refresh."
        )
    editions = [cataloguing.require_edition(name) for name in names]
    library = ctx.obj.library
    service = Service(source) if source else None
    with progress_bar() as progress:
        if files:
            report = identifier.identify_from_files(library, files, progress)
        else:
            for edition in editions or identifier.editions_of_dumps(library):
                if sentence := cataloguing.download_plan(library, edition, service, refresh):
                    say(sentence)
            report = identifier.identify(library, editions, service, refresh, progress)
    if incomplete := completing.plan(library).papers:
        some = counted(incomplete, "paper has", "papers have")
        say(f"{some} no record yet. Search further with: longlist identify complete")
    if report.unmatched > incomplete and not (report.catalogues or report.problems):
        say("No heading names a venue and year. Give one with --edition, or a file with --catalogue.")
    _print_report(report, as_json)


@identify.command()
@click.option("--online", is_flag=True, help="Ask arXiv and Crossref, instead of downloading catalogues.")
@json_option
@click.pass_obj
def complete(console: Console, online: bool, as_json: bool) -> None:
    """Complete papers that came as a title, a reference, a link or a PDF. Downloads likely editions."""
    from longlist.library.importing import online_completing

    planned = completing.plan(console.library)
    if planned.papers and (online or planned.downloads):
        say(online_completing.disclosure(console.library) if online else planned.downloads)
    with progress_bar() as progress:
        if online:
            report = online_completing.look_up(console.library, progress=progress)
        else:
            report = completing.complete(console.library, planned, progress)
    if report.unmatched and not online:
        say("Run it again for the next editions, or with --online to ask arXiv and Crossref.")
    _print_report(report, as_json)


def _print_report(report: IdentifyReport, as_json: bool) -> None:
    for message in (*report.problems, *report.notices):
        say(message)
    described = {name: value for name, value in asdict(report).items() if name != "failure"}
    print_result(as_json, described, [report.summary])
    if report.to_review and not as_json:
        say("See the likely matches with: longlist identify review")
    if report.problems:
        raise SystemExit(1)


@identify.command()
@json_option
@click.pass_obj
def review(console: Console, as_json: bool) -> None:
    """List the likely matches, the surest first."""
    reviews = reviewing.load(console.library, reviewing.waiting(console.library))
    described, lines = [], []
    for one in reviews:
        matches = [_proposal_json(proposal) for proposal in one.proposals]
        described.append({"id": one.paper.id, "key": one.paper.key, "matches": matches})
        lines.append(line_of(one.paper))
        for number, proposal in enumerate(one.proposals, 1):
            lines.append(f"  {number}. {to_plain(proposal.record.citation.full_title)} ({proposal.source})")
            lines.append(f"     {' '.join(reason.text for reason in proposal.reasons)}")
    print_result(as_json, described, lines)


_papers_argument = click.argument("papers", nargs=-1, metavar="[PAPER]...")
_all_option = click.option("--all", "every", is_flag=True, help="Every paper that has a likely match.")
_match_option = click.option(
    "--match", "number", type=click.IntRange(1), default=1, help="Which of a paper's matches."
)


@identify.command()
@_papers_argument
@_all_option
@_match_option
@json_option
@click.pass_obj
def accept(console: Console, papers: tuple[str, ...], every: bool, number: int, as_json: bool) -> None:
    """Accept likely matches. --all leaves ties, and listed papers whose title or authors differ."""
    ids = _named_papers(console, papers, every)
    if every:
        count = reviewing.accept_all(console.library)
    else:
        count = reviewing.accept(console.library, ids, number - 1)
    say(f"Accepted {counted(count, 'match', 'matches')}.")
    print_result(as_json, {"accepted": count})


@identify.command()
@_papers_argument
@_all_option
@_match_option
@json_option
@click.pass_obj
def reject(console: Console, papers: tuple[str, ...], every: bool, number: int, as_json: bool) -> None:
    """Reject likely matches; they are not offered again."""
    ids = _named_papers(console, papers, every)
    if every:
        count = reviewing.reject_all(console.library)
    else:
        count = reviewing.reject(console.library, ids, number - 1)
    say(f"Rejected {counted(count, 'match', 'matches')}.")
    print_result(as_json, {"rejected": count})


@identify.command()
@click.argument("paper")
@json_option
@click.pass_obj
def forget(console: Console, paper: str, as_json: bool) -> None:
    """Take a wrong title and its authors off an identified paper."""
    (paper_id,) = console.find([paper])
    identifier.forget(console.library, paper_id)
    print_result(as_json, paper_json(console.library, browsing.paper(console.library, paper_id)))


def _named_papers(console: Console, papers: tuple[str, ...], every: bool) -> list[int]:
    if every == bool(papers):
        raise UsageError("Name the papers, or give --all.")
    return console.find(papers)


def _proposal_json(proposal: Proposal) -> dict[str, Any]:
    citation = proposal.record.citation
    return {
        "title": citation.full_title,
        "authors": [author.name for author in citation.authors],
        "abstract": proposal.record.abstract,
        "venue": citation.venue or None,
        "year": citation.year,
        "decision": str(citation.decision) or None,
        "source": proposal.source,
        "score": proposal.score,
        "reasons": [reason.text for reason in proposal.reasons],
    }
