"""What is remembered of a list that went out or came in as a file, and the writes that only a merge needs."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Literal

from longlist.model.reading_list import Entry
from longlist.storage.citations import compact_json
from longlist.storage.values import EACH, Db, each, scalar, update_fast


def ledger(db: Db, list_id: int) -> str:
    """As JSON; empty if the list was never shared."""
    return scalar(db, "SELECT ledger FROM shared_lists WHERE list = ?", list_id) or ""


def conflicts(db: Db, list_id: int) -> str:
    """That part of the ledger, as JSON; empty if there is none."""
    sql = "SELECT json_extract(ledger, '$.conflicts') FROM shared_lists WHERE list = ? AND json_valid(ledger)"
    return scalar(db, sql, list_id) or ""


def put_ledger(db: Db, list_id: int, text: str) -> None:
    db.table("shared_lists").upsert({"list": list_id, "ledger": text}, pk="list")


def paper_uids(db: Db, papers: Iterable[int]) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, uid FROM papers WHERE id IN {EACH}", [each(papers)]))


def earlier_uids(db: Db, papers: Iterable[int]) -> defaultdict[int, list[str]]:
    """For each paper, the uids of those that were merged into it."""
    found = defaultdict(list)
    sql = f"SELECT paper, value FROM aliases WHERE paper IN {EACH} AND +kind = 'uid' ORDER BY value"
    for paper, uid in db.execute(sql, [each(papers)]):
        found[paper].append(uid)
    return found


def paper_with_uid(db: Db, uid: str) -> int | None:
    """The paper that has it, or into which the one that had it was merged."""
    sql = """SELECT coalesce((SELECT id FROM papers WHERE uid = ?1),
                             (SELECT paper FROM aliases WHERE kind = 'uid' AND value = ?1))"""
    found: int | None = scalar(db, sql, uid)
    return found


def taken_entry_uids(db: Db, uids: Iterable[str]) -> set[str]:
    return {
        uid for (uid,) in db.execute(f"SELECT uid FROM entries WHERE uid IN {EACH}", [json.dumps([*uids])])
    }


def set_uid(db: Db, table: Literal["papers", "lists", "entries"], row: int, uid: str) -> None:
    update_fast(db, table, "id", row, {"uid": uid})


def save_entry(db: Db, entry: Entry) -> None:
    """All that it says, but not its place."""
    values: dict[str, Any] = {
        "text": entry.text,
        "date": entry.date.isoformat() if entry.date else "",
        "description": entry.description,
        "presenter": entry.presenter,
        "priority": entry.priority.value,
        "cells": compact_json(entry.cells),
    }
    update_fast(db, "entries", "id", entry.id, values)
