"""Reads a Zotero library as records, with their lists, tags, notes, keys and attachments."""

import colorsys
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from longlist.formats.fields import cleaning, export_marks, html_text
from longlist.formats.fields.cleaning import text
from longlist.formats.input.input_file import Notice
from longlist.formats.zotero import notes
from longlist.formats.zotero.attachments import AttachmentReader
from longlist.formats.zotero.citations import citation_of
from longlist.formats.zotero.collections import Collections
from longlist.formats.zotero.database import ZoteroDatabase, private_copy
from longlist.formats.zotero.items import Item, Libraries, load_items, tag_colours
from longlist.model.citation import OTHER, Citation
from longlist.model.errors import InputError
from longlist.model.names import counted
from longlist.model.progress import Progress
from longlist.model.record import Outline, Problem, Record
from longlist.model.work_type import WorkType
from longlist.text.markup import as_markup

_REQUIRED_TABLES = {"items", "itemTypes", "itemData", "itemDataValues", "fields"}
_BETTER_BIBTEX = "better-bibtex.sqlite"
_NOTE_DIVIDER = "\n\n---\n\n"
_LONGEST_NOTE_TITLE = 120
# Up to which hue, in degrees, a colour goes by each name.
_HUES = {
    15: "red",
    42: "orange",
    70: "yellow",
    150: "green",
    185: "teal",
    240: "blue",
    285: "purple",
    345: "pink",
}


def read(path: Path, progress: Progress) -> Iterator[Record | Problem | Outline]:
    """Raises InputError if the database cannot be read."""
    with private_copy(path, progress) as db:
        if not db.tables >= _REQUIRED_TABLES:
            raise InputError("This is a database, but not Zotero's.")
        try:
            libraries = Libraries(db)
            items, collections = load_items(db, libraries), Collections(db, libraries)
        except KeyError as column:
            message = f"This version of Zotero's database is not known: it has no column {column}."
            raise InputError(f"{message} Export the library from Zotero as CSL JSON instead.") from None
        colours = [(name, _colour_name(code)) for name, code in tag_colours(db)]
        searches = len(db.lookup("savedSearches", "savedSearchID", "savedSearchName"))
    keys = {}
    try:
        keys = _better_bibtex_keys(path.with_name(_BETTER_BIBTEX), progress)
    except InputError as error:
        yield Notice(str(path.with_name(_BETTER_BIBTEX)), None, f"Its citation keys were not read. {error}")

    yield Outline(tuple(collections.lists), tuple(colours))
    works = {n: item for n, item in items.items() if item.library and not (item.is_child or item.is_trashed)}
    maker = _RecordMaker(path.absolute().parent, items)
    for done, (item_id, item) in enumerate(works.items()):
        if done % 200 == 0:
            progress("Reading", done, len(works))
        record = maker.record(item)
        yield replace(record, key=record.key or keys.get(item.key, ""), lists=collections.of(item_id, item))

    trashed = sum(item.is_trashed for item in items.values())
    in_feeds = sum(not item.library for item in items.values())
    loose = [item.type for item in works.values()]
    for number, noun, message in (
        (trashed, "item", "Left out {} in Zotero's trash."),
        (collections.left_out, "collection", "Left out {} in Zotero's trash."),
        (in_feeds, "item", "Left out {} of feeds."),
        (searches, "saved search", "Left out {}."),
        (loose.count("note"), "note", "Imported {} without a parent item, as type Document."),
        (loose.count("attachment"), "attachment", "Imported {} without a parent item, as type Document."),
        (maker.attachments.unplaced, "linked file", "Zotero's base directory for {} is not known here."),
    ):
        if number:
            plural = f"{noun}es" if noun.endswith("ch") else ""
            yield Notice(str(path), None, message.format(counted(number, noun, plural)))
    if not works:
        raise InputError("This Zotero library holds no items.")


class _RecordMaker:
    def __init__(self, data_folder: Path, items: dict[int, Item]) -> None:
        self.attachments = AttachmentReader(data_folder)
        self._by_key = {(item.library, item.key): item for item in items.values() if not item.is_trashed}

    def record(self, item: Item) -> Record:
        """The tags and notes of its notes and attachments count as its own."""
        family = [item] if item.type in ("note", "attachment") else [item, *item.children]
        key, extra = item.value("citationKey"), item.value("extra")
        pinned, rest = cleaning.key_in_extra(extra)
        if key in ("", pinned):
            key, extra = pinned, rest
        record = Record(
            citation=self._citation(item, export_marks.without_guess_mark(extra)),
            abstract=html_text.abstract(item.value("abstractNote")),
            key=key,
            tags=cleaning.unique(sorted(name for member in family for name in member.tags)),
            keywords=cleaning.unique(sorted(name for member in family for name in member.automatic_tags)),
            note=_NOTE_DIVIDER.join(filter(None, map(self._note, family))),
            source_id=item.source_id,
            attachments=tuple(self.attachments.read(one) for one in family if one.type == "attachment"),
        )
        guess_mark = export_marks.guess_mark_in(extra)
        return export_marks.without_stand_in(record, guess_mark) if guess_mark else record

    def _citation(self, item: Item, extra: str) -> Citation:
        if item.type == "note":
            citation = Citation(as_markup(_title(item)), type=WorkType.DOCUMENT, genre="Note")
        elif item.type == "attachment":  # its title is mostly a file's name, in which nothing is markup
            found = citation_of(replace(item, type="document"), extra)
            citation = found.changed(title=as_markup(_title(item)))
        else:
            citation = citation_of(item, extra)
        related = filter(None, (self._by_key.get((item.library, key)) for key in item.related))
        # A note's title is its first line, which is as private as the rest.
        titles = sorted("A note" if one.type == "note" else _title(one) for one in related)
        return citation.changed(**{f"{OTHER}related-items": "\n".join(titles)})

    def _note(self, item: Item) -> str:
        if not item.note:
            return ""
        embedded = item.children if item.type == "note" else ()
        return notes.markdown_of(
            item.note, {image.key: self.attachments.path_of(image) for image in embedded}
        )


def _title(item: Item) -> str:
    if item.type != "note":
        file_name = re.split(r"[:/\\]", text(item.row.get("path")))[-1]
        return cleaning.line(html_text.without_html(item.value("title"))) or file_name or "Untitled"
    title = notes.first_line(item.note)
    return f"{title[:_LONGEST_NOTE_TITLE]}…" if len(title) > _LONGEST_NOTE_TITLE else title or "Untitled"


def _better_bibtex_keys(path: Path, progress: Progress) -> dict[str, str]:
    """By the item's key. The plugin renames this file once it has moved the keys into Zotero 8."""
    if not path.is_file():
        return {}
    with private_copy(path, progress) as db:
        return {
            text(row.get("itemKey")): text(row.get("citationKey") or row.get("citekey"))
            for row in _keys_in(db)
        }


def _keys_in(db: ZoteroDatabase) -> list[cleaning.Json]:
    for row in db.rows("better-bibtex"):  # its older versions store all of them as one text
        if row.get("name") == "better-bibtex.citekey" and "citationkey" not in db.tables:
            with suppress(ValueError, TypeError, KeyError):
                return list(map(cleaning.mapping, json.loads(row["data"])["data"]))
    return list(db.rows("citationkey"))


def _colour_name(code: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", code):
        return ""
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(code[1:]))
    if saturation < 0.15:
        return "grey"
    return next((name for limit, name in _HUES.items() if hue * 360 < limit), "red")
