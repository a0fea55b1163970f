"""The import command."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click

from longlist.cli.console import Console, json_option, print_json, print_text, progress_bar, say
from longlist.cli.file_arguments import many_files
from longlist.formats.input.encodings import ENCODINGS
from longlist.formats.input.options import ReadOptions
from longlist.formats.input.pdf_files import FromFolders
from longlist.formats.list_file.differences import Effect
from longlist.formats.reading import files_in
from longlist.library.importing import corrections, importer
from longlist.library.searching import indexing
from longlist.library.sharing.list_files import Merge
from longlist.model.errors import SystemFaultError
from longlist.model.record import Problem


def _known_encoding(ctx: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        # Unlike a look-up of the name, this refuses the codecs that are not for text, such as base64.
        b"text".decode(name or "utf-8", "replace")
    except (LookupError, ValueError):
        message = f"“{name}” is not a text encoding. Common ones are {', '.join(ENCODINGS)}."
        raise click.BadParameter(message) from None
    return name


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False), callback=many_files)
@click.option(
    "--defer-index", is_flag=True, help="Return once the papers are stored. Searches stay complete."
)
@click.option(
    "--encoding",
    metavar="NAME",
    default="",
    callback=_known_encoding,
    help="Read every file in this encoding, such as utf-8 or windows-1250. Default: detected.",
)
@click.option("--pdfs", is_flag=True, help="Take a folder's PDFs even if it holds other files to import.")
@json_option
@click.pass_obj
def import_files(
    console: Console, files: tuple[Path, ...], defer_index: bool, encoding: str, pdfs: bool, as_json: bool
) -> None:
    """Import dumps, bibliographies, list files, PDFs, folders of them, or Zotero's data folder."""
    options = dict.fromkeys(files_in(files), ReadOptions(encoding=encoding))
    from_folders = FromFolders.EVERYTHING if pdfs else FromFolders.USUAL
    with progress_bar() as progress:
        report = importer.import_files(console.library, files, options, progress, from_folders)
        if not defer_index:
            try:
                indexing.drain(console.library, progress)
            except SystemFaultError as error:
                say(error)
    print_report(report, as_json)


def print_report(report: importer.ImportReport, as_json: bool) -> None:
    """Prints the report, and exits with status 1 if anything could not be imported."""
    notices = list(report.notices)
    if report.corrections:
        advice = "See: longlist corrections show"
        notices.append(Problem("", None, f"{corrections.notice_of(report.corrections)} {advice}"))
    for problem in (*report.problems, *notices):
        say(problem)
    if as_json:
        print_json(
            {
                "read": report.read,
                "added": report.added,
                "repeats": report.repeats,
                "identified": report.identified,
                "updated": report.updated,
                "attached": report.attached,
                "corrections": len(report.corrections),
                "lists": [_merge_json(merge) for merge in report.merges],
                "problems": [asdict(problem) for problem in report.problems],
                "notices": [asdict(notice) for notice in notices],
            }
        )
    else:
        print_text(report.summary)
        for merge in report.merges:
            print_text(f"“{merge.name}”: {merge.summary}")
            for one in () if merge.is_new else merge.differences:
                print_text(f"  {one.effect}: {one}".replace(".\n", ". ").replace("\n", "; "))
    if report.problems:
        raise SystemExit(1)


def _merge_json(merge: Merge) -> dict[str, object]:
    counts = Counter(one.effect for one in merge.differences)
    return {
        "name": merge.name,
        "new": merge.is_new,
        **{effect.value: counts[effect] for effect in Effect if effect is not Effect.CONFLICT},
        "conflicts": counts[Effect.CONFLICT],
        "changes": [
            {"effect": one.effect, "subject": one.subject, "detail": one.detail} for one in merge.differences
        ],
    }
