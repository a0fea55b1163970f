"""The attach command."""

from dataclasses import asdict
from pathlib import Path

import click

from longlist.cli.console import Console, json_option, paper_json, print_result, progress_bar, say
from longlist.cli.file_arguments import many_files
from longlist.library.pdfs import attaching
from longlist.library.searching import browsing
from longlist.model.names import counted


@click.command()
@click.argument("paper")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), callback=many_files)
@json_option
@click.pass_obj
def attach(console: Console, paper: str, files: tuple[Path, ...], as_json: bool) -> None:
    """Attach PDFs to a paper. They are copied into a folder beside the library."""
    (paper_id,) = console.find([paper])
    with progress_bar() as progress:
        report = attaching.attach(console.library, paper_id, files, progress=progress)
    for message in (*report.problems, *report.notices):
        say(message)
    described = paper_json(console.library, browsing.paper(console.library, paper_id)) | {
        "attached": len(report.attached),
        "problems": [asdict(problem) for problem in report.problems],
        "notices": [asdict(notice) for notice in report.notices],
    }
    summary = f"{counted(len(report.attached), 'PDF')} attached"
    if report.already_there:
        summary += f", {len(report.already_there):,} already there"
    print_result(as_json, described, [summary])
    if report.problems:
        raise SystemExit(1)
