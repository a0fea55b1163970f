"""Corrections that wait for review, and the latest rejected one for each field of a paper."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from longlist.model.citation import Citation
from longlist.model.citation_json import from_plain_values, to_plain_values
from longlist.model.correction import Correction
from longlist.model.paper import Status
from longlist.model.record import Record
from longlist.storage.citations import compact_json
from longlist.storage.marks import TRASHED
from longlist.storage.values import EACH, Db, each, storable

_IS_OPEN = f"NOT is_rejected AND paper NOT IN {TRASHED}"


def offer(db: Db, correction: Correction) -> bool:
    """Store it in place of any earlier one of its field. False if the user has rejected this very value."""
    where = ("paper = ? AND field = ?", (correction.paper, correction.field))
    for row in db.table("corrections").rows_where(*where):
        if row["is_rejected"] and _correction(row).record == correction.record:
            return False
    db.table("corrections").delete_where(*where)
    row = {
        "paper": correction.paper,
        "field": storable(correction.field),
        "origin": storable(correction.origin),
    }
    db.table("corrections").insert(row | {"record": _to_json(correction.record)})
    return True


def withdraw_all_but(db: Db, paper: int, file: str, fields: Collection[str]) -> None:
    """Delete the waiting corrections of other fields that the file of this name made, and no longer makes."""
    where = f"paper = ? AND NOT is_rejected AND instr(origin, ?) = 1 AND field NOT IN {EACH}"
    db.table("corrections").delete_where(where, (paper, storable(f"{file}, "), json.dumps(list(fields))))


def count_waiting(db: Db) -> int:
    return db.table("corrections").count_where(_IS_OPEN)


def waiting(db: Db) -> list[Correction]:
    return [_correction(row) for row in db.table("corrections").rows_where(_IS_OPEN, order_by="paper, id")]


def reject(db: Db, ids: Iterable[int]) -> None:
    db.execute(f"UPDATE corrections SET is_rejected = 1 WHERE id IN {EACH}", [each(ids)])


def delete(db: Db, ids: Iterable[int]) -> None:
    db.table("corrections").delete_where(f"id IN {EACH}", [each(ids)])


def _to_json(record: Record) -> str:
    names = ("abstract", "tags", "manual_tags", "lists", "note", "starred", "status")
    plain = {name: getattr(record, name) for name in names}
    plain["citation"] = to_plain_values(vars(record.citation))
    return compact_json({name: value for name, value in plain.items() if value})


def _correction(row: dict[str, Any]) -> Correction:
    plain = json.loads(row["record"])
    record = Record(
        Citation(**from_plain_values(plain.get("citation", {}))),
        plain.get("abstract", ""),
        tags=tuple(plain.get("tags", ())),
        manual_tags=tuple(plain.get("manual_tags", ())),
        lists=tuple(map(tuple, plain.get("lists", ()))),
        note=plain.get("note", ""),
        starred=plain.get("starred", False),
        status=Status(plain.get("status", "")),
    )
    return Correction(row["paper"], row["field"], record, row["origin"], row["id"])
