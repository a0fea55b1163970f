"""Writes a list file: first what people read, a value to a line, and then the history, a row to a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from longlist.formats.list_file import history, records, rows
from longlist.formats.list_file.content import (
    ABOVE,
    COLUMNS,
    GUESSED_TITLE,
    MARKER,
    RECORD,
    SECTIONS,
    TITLE,
    UNPLACED,
    VERSION,
    Content,
    Kind,
    Private,
    by_place,
    digest,
    filled,
    kind_of,
    uid_of,
)
from longlist.formats.list_file.state import ListFile, content_of, stamped, without_field
from longlist.model.citation import FIELDS
from longlist.model.export import Contents, ExportOptions

_in_one_line = json.JSONEncoder(ensure_ascii=False).encode
# Editors take these for line ends, and readers of text drop the last.
_INVISIBLE = re.compile("[\x85\u2028\u2029\ufeff]")
_PLACES = {RECORD + name: place for place, name in enumerate(FIELDS)}


def write(contents: Contents, options: ExportOptions) -> Iterator[str]:
    """Some papers or a section, as a list of their own.

    Its id follows from all that it says, so it is never taken for a shortened version of another list.
    """
    content = rows.rows_of(contents)
    uid = digest([[row_id, row.within, row.fields] for row_id, row in content.items()])
    # A calendar takes two sections with one id for the same event.
    sections = [row_id for row_id in content if kind_of(row_id) == Kind.SECTION]
    content = rows.renamed(content, {row_id: Kind.SECTION.id(digest([uid, row_id])) for row_id in sections})
    state = stamped(content, {})
    private = {rows.paper_id(item): records.private_of(item.paper, options) for _, item in contents.items()}
    yield text_of(ListFile(uid, state if options.abstracts else without_field(state, "abstract"), private))


def text_of(file: ListFile) -> str:
    content = content_of(file.state)
    placed = by_place(content)

    def papers(within: str) -> list[dict[str, Any]]:
        return [
            _paper(content, one, placed[COLUMNS], file.private.get(one, Private())) for one in placed[within]
        ]

    document = {
        "format": MARKER,
        "version": VERSION,
        "id": file.uid,
        **_in_order(content[Kind.LIST].fields, "name", "description"),
        "columns": [_own(content, one, "name", "kind", "choices") for one in placed[COLUMNS]],
        "papers": papers(ABOVE if placed[SECTIONS] else UNPLACED),
        "sections": [
            _own(content, one, "name", "date", "description") | {"papers": papers(one)}
            for one in placed[SECTIONS]
        ],
        "unplaced": papers(UNPLACED) if placed[SECTIONS] else [],
        "history": {row_id: _OneLine(one) for row_id, one in history.to_json(file.state).items()},
    }
    return _INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", _laid_out(document, "")) + "\n"


class _OneLine(dict[str, Any]):
    """An object that is not spread over lines."""


def _own(content: Content, row_id: str, *names: str) -> dict[str, Any]:
    return {"id": uid_of(row_id), **_in_order(content[row_id].fields, *names)}


def _in_order(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if name in fields}


def _paper(content: Content, row_id: str, columns: list[str], private: Private) -> dict[str, Any]:
    fields = content[row_id].fields
    of_record = sorted(
        (name for name in fields if name.startswith(RECORD) and name != TITLE),
        key=lambda name: (_PLACES.get(name, len(_PLACES)), name),
    )
    highlights = [
        _OneLine(
            filled({name: getattr(one, name) for name in ("quote", "comment", "colour", "before", "after")})
        )
        for one in private.highlights
    ]
    return filled(
        {
            "id": uid_of(row_id),
            "title": fields.get(TITLE),
            **_in_order(fields, GUESSED_TITLE, "key", "remark", "presenter", "priority"),
            "cells": {content[one].fields["name"]: fields[one] for one in columns if one in fields},
            "record": {name.removeprefix(RECORD): fields[name] for name in of_record} | dict(private.fields),
            "abstract": fields.get("abstract"),
            "note": private.note,
            "highlights": highlights,
            "tags": list(private.tags),
        }
    )


def _laid_out(value: Any, indent: str) -> str:
    """As `json.dumps` with an indent, but a list of names stays on one line."""
    inner = f"{indent}  "
    if value and type(value) is dict:
        lines = (f"{inner}{_in_one_line(name)}: {_laid_out(one, inner)}" for name, one in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if value and isinstance(value, list) and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _laid_out(one, inner) for one in value) + f"\n{indent}]"
    return _in_one_line(value)
