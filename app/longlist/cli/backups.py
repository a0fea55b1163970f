"""The commands that back up, archive, restore and check a library."""

from pathlib import Path

import click

from longlist.cli.console import Console, json_option, print_json, print_result, progress_bar, say
from longlist.cli.file_arguments import file_to_write, one_file
from longlist.library.backups import backups
from longlist.model.errors import DamagedLibraryError
from longlist.model.names import counted
from longlist.storage import backup_files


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
    replaced = str(restored.replaced) if restored.replaced else None
    print_result(as_json, {"papers": restored.papers, "replaced": replaced})


@click.command()
@json_option
@click.pass_obj
def check(console: Console, as_json: bool) -> None:
    """Verify the library and its search index. A faulty or missing index is rebuilt."""
    try:
        with progress_bar() as progress:
            health = backups.check(console.library, progress)
    except DamagedLibraryError as error:
        health = backups.Health((str(error),))
    result = {"ok": not health.library, "problems": health.library, "mended": health.index}
    faults = [*health.library, *(f"{fault} It was rebuilt." for fault in health.index)]
    print_result(as_json, result, faults or ["No problem was found in the library or its search index."])
    if health.library:
        say(console.recovery_advice())
        raise SystemExit(1)
