"""The commands that back up, archive, restore and check a library."""

from pathlib import Path

import click

from longlist.cli.console import Console, json_option, print_json, print_result, progress_bar, say
from longlist.cli.file_arguments import file_to_write, one_file
from longlist.library.backups import backups
from longlist.library.pdfs import locating
from longlist.model.errors import DamagedLibraryError
from longlist.model.names import counted
from longlist.storage import backup_files

_FIND_THEM = "To find them all at once, run: longlist check --find-pdfs FOLDER"


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Print the backups, newest first, and make none.")
@json_option
@click.pass_obj
def backup(console: Console, only_list: bool, as_json: bool) -> None:
    """Back up the library, and print the backup's path."""
    if only_list:
        found = backup_files.everything(console.path.expanduser().resolve())
    else:
        with progress_bar() as progress:
            found = [backups.back_up(console.library, progress=progress)]
    described = [
        {"path": str(each.path), "at": each.at.isoformat(), "occasion": each.occasion} for each in found
    ]
    print_result(as_json, described if only_list else described[0], [str(each.path) for each in found])


@click.command()
@click.argument("file", type=click.Path(readable=False), callback=file_to_write)
@json_option
@click.pass_obj
def archive(console: Console, file: Path, as_json: bool) -> None:
    """Write the whole library to FILE as JSON, which restore reads back."""
    backups.write_archive(console.library, file)
    if as_json:
        print_json({"path": str(file)})
    else:
        say(f"Archived the library in {file}.")


@click.command()
@click.argument("file", type=click.Path(readable=False), callback=one_file)
@json_option
@click.pass_obj
def restore(console: Console, file: Path, as_json: bool) -> None:
    """Replace the library with a backup or an archive, backing it up first."""
    with progress_bar() as progress:
        restored = backups.restore(console.path, file, progress)
    console.mark_changed()
    kept = f" What was there before is kept as {restored.replaced}." if restored.replaced else ""
    say(f"Restored {counted(restored.papers)}.{kept}")
    if restored.left_behind:
        say(
            f"A backup holds no PDFs, and {counted(restored.left_behind, 'is', 'are')} not here. {_FIND_THEM}"
        )
    replaced = str(restored.replaced) if restored.replaced else None
    print_result(as_json, {"papers": restored.papers, "replaced": replaced})


@click.command()
@click.option(
    "--find-pdfs",
    "folder",
    type=click.Path(readable=False, path_type=Path),
    metavar="FOLDER",
    help="First look for the missing PDFs in FOLDER and below it.",
)
@json_option
@click.pass_obj
def check(console: Console, folder: Path | None, as_json: bool) -> None:
    """Verify the library, its PDFs and its search index. A faulty or missing index is rebuilt."""
    try:
        if folder:
            with progress_bar() as progress:
                found = locating.find_in(console.library, folder.expanduser(), progress).found
            say(f"Found {counted(found, 'missing PDF')}.")
        with progress_bar() as progress:
            health = backups.check(console.library, progress)
    except DamagedLibraryError as error:
        health = backups.Health((str(error),))
    result: dict[str, object] = {"ok": not health.library, "problems": health.library, "mended": health.index}
    if health.files.missing or health.files.altered:
        result["missing_files"] = list(map(_described, health.files.missing))
        result["altered_files"] = list(map(_described, health.files.altered))
    faults = [
        *health.library,
        *(f"{fault} It was rebuilt." for fault in health.index),
        *health.files.sentences,
    ]
    print_result(as_json, result, faults or ["No problem was found in the library or its search index."])
    if health.files.missing and not folder:
        say(_FIND_THEM)
    if health.library:
        say(console.recovery_advice())
        raise SystemExit(1)


def _described(fault: locating.FileFault) -> dict[str, object]:
    return {"id": fault.paper, "key": fault.key, "path": str(fault.path)}
