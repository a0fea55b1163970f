"""The commands that show and edit a paper's record."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from longlist.cli.annotations import annotations_text
from longlist.cli.console import Console, json_option, paper_json, print_json, print_text, say, title_of
from longlist.library.organising import editing, field_texts, record_sheets
from longlist.library.organising.field_texts import label_of, text_of
from longlist.library.organising.record_sheets import RecordLine, RecordSheet, Source
from longlist.library.searching import browsing
from longlist.model.citation import OTHER
from longlist.model.details import ABSTRACT, KEY
from longlist.model.errors import InputError, NotFoundError, SystemFaultError, UsageError
from longlist.model.paper import Paper
from longlist.text.author_line import author_line
from longlist.text.plain import to_plain

_IN_THE_HEAD = ("title", "subtitle", "authors", "venue", "url")


@click.command()
@click.argument("paper")
@click.option("--origins", is_flag=True, help="List the fields by name, with where each value came from.")
@json_option
@click.pass_obj
def show(console: Console, paper: str, origins: bool, as_json: bool) -> None:
    """Print a paper, given its id or citation key."""
    found = browsing.paper(console.library, console.find([paper])[0])
    if any(file.is_pdf and not file.digest for file in found.files):
        from longlist.library.pdfs import linked

        with suppress(SystemFaultError):  # its number of pages is then null
            linked.catch_up(console.library, [found.id])
            found = browsing.paper(console.library, found.id)
    if origins:
        lines = [line for line in _sheet(console, found.id).lines.values() if line.value or line.source]
        if as_json:
            print_json([_line_json(line) for line in lines])
        else:
            print_text("\n".join(map(_with_origin, lines)))
    elif as_json:
        print_json(paper_json(console.library, found))
    else:
        head = "\n".join([title_of(found), *(f"{name}: {value}" for name, value in _facts(found) if value)])
        note = f"Note:\n{found.note}" if found.note else ""
        print_text("\n\n".join(filter(None, [head, to_plain(found.abstract), note, annotations_text(found)])))


@click.command()
@click.argument("paper")
@click.option("--set", "settings", multiple=True, metavar="FIELD=VALUE", help="An empty VALUE empties it.")
@click.option("--revert", "reverts", multiple=True, metavar="FIELD", help="Take back your edit of a field.")
@json_option
@click.pass_obj
def edit(
    console: Console, paper: str, settings: tuple[str, ...], reverts: tuple[str, ...], as_json: bool
) -> None:
    """Edit a paper's record. Both options can be repeated.

    FIELD is a field's name, label or search prefix, `key`, `abstract`, or other:NAME for one of your own.
    """
    if not (settings or reverts):
        raise UsageError("Give --set FIELD=VALUE or --revert FIELD.")
    sheet = _sheet(console, console.find([paper])[0])
    values = dict(_setting(sheet, each) for each in settings)
    reverted = [_field(sheet, each) for each in reverts]
    if both := values.keys() & reverted:
        raise UsageError(f"{label_of(min(both))} cannot be both set and reverted.")
    key = values.pop(KEY, None)
    with console.library.store.write("Edit details"):
        editing.take_back(console.library, sheet.paper, reverted)
        editing.edit(console.library, sheet.paper, values, key)
    after = _sheet(console, sheet.paper)
    for name in record_sheets.in_order([*{*values, *reverted}, *([KEY] if key else [])]):
        say(_with_origin(after.lines.get(name, RecordLine(name, ""))))
    old_key = sheet.lines[KEY].value
    if sheet.key_is_frozen and after.lines[KEY].value != old_key:
        say(f"The key was exported, so a manuscript may still cite “{old_key}”.")
    if as_json:
        print_json(paper_json(console.library, browsing.paper(console.library, sheet.paper)))


def _sheet(console: Console, paper: int) -> RecordSheet:
    if sheet := record_sheets.load(console.library, paper):
        return sheet
    raise NotFoundError("That paper is no longer in the library.")


def _setting(sheet: RecordSheet, typed: str) -> tuple[str, Any]:
    field, equals, text = typed.partition("=")
    if not equals:
        raise UsageError(f"Write --set FIELD=VALUE, not “{typed}”.")
    name = _field(sheet, field)
    try:
        return name, field_texts.value_of(name, text)
    except InputError as error:
        raise InputError(f"{label_of(name)}: {error}") from error


def _field(sheet: RecordSheet, typed: str) -> str:
    """A name that the table lacks needs `other:`, so that a misspelling makes no new field."""
    if not typed.startswith(OTHER) and (known := field_texts.field_called(typed)):
        return known
    label = typed.removeprefix(OTHER)
    for name in sheet.lines:
        if name.casefold() == f"{OTHER}{label}".casefold():
            return name
    new = field_texts.new_field(label)
    if label == typed:
        raise UsageError(f"There is no field “{typed}”. For a field of your own, write {new}.")
    return new


def _facts(paper: Paper) -> Iterator[tuple[str, str]]:
    citation = paper.citation
    yield "Authors", author_line(citation.authors, et_al=False)
    yield "Venue", citation.venue_and_year
    yield "Link", citation.url
    yield "Key", paper.key
    yield "Id", str(paper.id) + (" (in the trash)" if paper.trashed else "")
    yield "Tags", ", ".join(tag.name for tag in paper.tags)
    for field, value in citation.fields():
        if field.name not in _IN_THE_HEAD:
            yield field.label, "\n  ".join(filter(str.strip, text_of(field.name, value).splitlines()))


def _with_origin(line: RecordLine) -> str:
    value, unedited = (" ".join(text_of(line.name, each).split()) for each in (line.value, line.unedited))
    origin = line.origin
    if line.source is Source.EDIT and line.name != ABSTRACT:
        origin += f"; was “{unedited}”" if unedited else "; was empty"
    return f"{line.name}\t{value}\t{origin}".rstrip()


def _line_json(line: RecordLine) -> dict[str, Any]:
    return {
        "name": line.name,
        "label": label_of(line.name),
        "value": text_of(line.name, line.value),
        "source": str(line.source) or None,
        "origin": line.origin or None,
        "unedited": text_of(line.name, line.unedited) if line.source is Source.EDIT else None,
    }
