"""The highlights and notes in attached files."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from longlist.model.attachment import Annotation
from longlist.storage.values import EACH, Db, column, each, get, insert, storable, update

# The columns that are named as the fields are.
_COLUMNS = [field.name for field in fields(Annotation) if field.name not in ("id", "file")]


def add(db: Db, paper: int, file: int, annotation: Annotation) -> int:
    return insert(db, "annotations", row_of(paper, file, annotation))


def row_of(paper: int, file: int, annotation: Annotation) -> dict[str, Any]:
    values = {name: getattr(annotation, name) for name in _COLUMNS} | {"tags": json.dumps(annotation.tags)}
    row = {name: storable(value) if isinstance(value, str) else value for name, value in values.items()}
    return {"paper": paper, "attachment": file, **row}


def find(db: Db, annotation: int) -> Annotation | None:
    row = get(db, "annotations", annotation)
    return _from_row(row) if row else None


def save(db: Db, annotation: Annotation) -> None:
    """Store its colour and its comment. Once either has changed, its source no longer replaces them."""
    row = {"colour": annotation.colour, "comment": storable(annotation.comment)}
    if not row.items() <= (get(db, "annotations", annotation.id) or {}).items():
        update(db, "annotations", annotation.id, row | {"is_edited": 1})


def set_tags(db: Db, annotation: int, tags: Iterable[str]) -> None:
    update(db, "annotations", annotation, {"tags": json.dumps(list(tags))})


def edited_in(db: Db, file: int) -> set[int]:
    """Those whose colour or comment the user has changed."""
    return set(column(db, "SELECT id FROM annotations WHERE attachment = ? AND is_edited", file))


def remove(db: Db, annotation: int) -> None:
    db.table("annotations").delete(annotation)


def removed_from(db: Db, file_source: str, sources: set[str]) -> set[str]:
    """Of these source ids, those that the file with that source id lacks. Empty if the file is gone too."""
    sql = """SELECT annotations.source_id FROM attachments
             LEFT JOIN annotations ON attachment = attachments.id WHERE attachments.source_id = ?"""
    held = column(db, sql, file_source)
    return sources.difference(held) if held else set()


def in_file(db: Db, file: int, page: int | None = None) -> list[Annotation]:
    rows = db.table("annotations").rows_where("attachment = ?1 AND (?2 IS NULL OR page = ?2)", [file, page])
    return list(map(_from_row, rows))


def by_file(db: Db, papers: Iterable[int]) -> dict[int, list[Annotation]]:
    """In the order in which they would be read."""
    found = defaultdict(list)
    for row in db.table("annotations").rows_where(
        f"paper IN {EACH}", [each(papers)], order_by='page, "offset", id'
    ):
        found[row["attachment"]].append(_from_row(row))
    return found


def _from_row(row: dict[str, Any]) -> Annotation:
    values = {name: row[name] for name in _COLUMNS}
    values |= {"tags": tuple(json.loads(row["tags"])), "is_in_file": bool(row["is_in_file"])}
    return Annotation(**values, id=row["id"], file=row["attachment"])
