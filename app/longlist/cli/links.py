"""The commands that look after linked exports."""

import os
import sys
from pathlib import Path

import click

from longlist.cli.console import Console, json_option, print_json, print_text, say
from longlist.cli.file_arguments import one_file
from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import linking
from longlist.library.organising import reading_lists
from longlist.model.errors import InputError, NotFoundError
from longlist.model.export import Link, LinkState

_ADVICE = {
    LinkState.CHANGED: "See: longlist links overwrite, longlist links remove.",
    LinkState.INCOMING: "See: longlist links take.",
    LinkState.UNCONFIRMED: "See: longlist links allow, longlist links remove.",
}
_path_argument = click.argument("path", type=click.Path(), callback=one_file)


@click.group()
def links() -> None:
    """Look after linked exports, which `export --link` makes."""


@links.command()
@json_option
@click.pass_obj
def show(console: Console, as_json: bool) -> None:
    """Bring the linked exports up to date, and print the state of each."""
    found = linking.refresh(console.library)
    rows = _rows(console.library, found)
    if as_json:
        print_json(rows)
    else:
        for row in rows:
            print_text("\t".join(row.values()).rstrip())
    if any(map(linking.trouble, found)):
        sys.exit(1)


@links.command()
@_path_argument
@json_option
@click.pass_obj
def allow(console: Console, path: Path, as_json: bool) -> None:
    """Let a library that was copied or moved write to PATH again."""
    found = [linking.allow(console.library, link) for link in _linked_to(console.library, path)]
    _print_outcome(console.library, found, as_json)


@links.command()
@_path_argument
@json_option
@click.pass_obj
def take(console: Console, path: Path, as_json: bool) -> None:
    """Merge the other side's changes in the linked list file PATH, and write yours there."""
    from longlist.cli.importing import print_report
    from longlist.library.importing import importer

    if any(link.format != ExportFormat.LIST_FILE for link in _linked_to(console.library, path)):
        raise InputError(f"{path} is not a list file, so it cannot be merged. See: longlist links overwrite.")
    print_report(importer.import_files(console.library, [path]), as_json)


@links.command()
@_path_argument
@json_option
@click.pass_obj
def overwrite(console: Console, path: Path, as_json: bool) -> None:
    """Write PATH although someone changed it. Their version is kept beside it."""
    found = []
    for link in _linked_to(console.library, path):
        updated, copy = linking.overwrite(console.library, link)
        found.append(updated)
        if copy:
            say(f"The other version is kept as {copy}.")
    _print_outcome(console.library, found, as_json)


@links.command()
@_path_argument
@json_option
@click.pass_obj
def remove(console: Console, path: Path, as_json: bool) -> None:
    """Stop updating PATH. It stays as it is."""
    found = _linked_to(console.library, path)
    for link in found:
        linking.unlink(console.library, link)
    say(f"{path} is no longer linked.")
    if as_json:
        print_json(_rows(console.library, found))


def _rows(library: Library, found: list[Link]) -> list[dict[str, str]]:
    return [
        {
            "list": reading_lists.load(library, link.list_id).name,
            "format": link.format,
            "path": link.path,
            "state": link.state,
            "message": linking.trouble(link),
        }
        for link in found
    ]


def _linked_to(library: Library, path: Path) -> list[Link]:
    wanted = os.path.realpath(path)
    if found := [link for link in linking.everything(library) if os.path.realpath(link.path) == wanted]:
        return found
    raise NotFoundError(f"No list is linked to {path}.")


def _print_outcome(library: Library, found: list[Link], as_json: bool) -> None:
    if as_json:
        print_json(_rows(library, found))
    for link in found:
        if message := linking.trouble(link):
            say(f"{message} {_ADVICE.get(link.state, '')}".rstrip())
    if any(map(linking.trouble, found)):
        sys.exit(1)
    say(f"{found[0].path} is up to date.")
