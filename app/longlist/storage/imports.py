"""Imports, and the file and paragraph that each paper came from."""

import json
from typing import NamedTuple

from longlist.model.overview import Import, Provenance
from longlist.storage import suggestions
from longlist.storage.citations import compact_json
from longlist.storage.values import Db, column, insert, insert_fast, scalar, storable, update_fast


class Reading(NamedTuple):
    """What an import remembers of a record, to compare it with the next time."""

    digest: int
    item: str
    brought: list[str] | None


class EarlierSource(NamedTuple):
    import_id: int
    file: str
    read: Reading


def everything(db: Db) -> list[Import]:
    """The newest first."""
    columns = "id, name, at, row_number() OVER (PARTITION BY name ORDER BY id) AS number"
    rows = db.table("imports").rows_where(select=columns, order_by="id DESC")
    return [Import(**row) for row in rows]


def begin(db: Db, name: str, at: str) -> int:
    import_id = insert(db, "imports", {"name": storable(name), "at": at})
    suggestions.expect(db, import_id)
    return import_id


def add_source(
    db: Db, import_id: int, paper: int, source: Provenance, read: Reading, *, is_new: bool
) -> None:
    place = {"file": storable(source.file), "position": source.position, "line": source.line}
    row = {"import": import_id, "paper": paper, **place, "is_new": is_new, "digest": read.digest}
    insert_fast(db, "sources", row | {"item": storable(read.item), "brought": compact_json(read.brought)})


def add_brought(db: Db, import_id: int, paper: int, texts: list[str]) -> None:
    """To what the paper's first record in this import brought."""
    sql = "SELECT id, brought FROM sources WHERE import = ? AND paper = ? ORDER BY id LIMIT 1"
    source, brought = db.execute(sql, (import_id, paper)).fetchone()
    update_fast(db, "sources", "id", source, {"brought": compact_json([*json.loads(brought), *texts])})


def brought_starting(db: Db, start: str) -> list[tuple[int, str, str]]:
    """Whatever was brought that starts so, each after its paper and file."""
    sql = """SELECT paper, file, value FROM sources, json_each(brought)
             WHERE instr(brought, ?1) AND instr(value, ?1) = 1"""
    return db.execute(sql, [start]).fetchall()


def earlier_sources(db: Db, paper: int) -> list[EarlierSource]:
    """The earliest first."""
    sql = "SELECT import, file, digest, item, brought FROM sources WHERE paper = ? ORDER BY id"
    return [
        EarlierSource(import_id, file, Reading(digest, item, json.loads(brought)))
        for import_id, file, digest, item, brought in db.execute(sql, [paper])
    ]


def papers_from_item(db: Db, item: str) -> list[int]:
    """Those that records with this key or id gave, the latest first."""
    sql = """SELECT paper FROM sources WHERE item = ? AND item != ''
             GROUP BY paper ORDER BY max(id) DESC LIMIT 20"""
    return column(db, sql, item) if item else []


def keys_from(db: Db, import_id: int, file: str) -> list[str]:
    """The present keys of the papers that one file of an import gave."""
    sql = "SELECT key FROM papers WHERE id IN (SELECT paper FROM sources WHERE import = ? AND file = ?)"
    return column(db, sql, import_id, file)


def is_outdated(db: Db, paper: int, item: str, digest: int) -> bool:
    """Whether another version of the item has been imported since this one."""
    sql = "SELECT digest FROM sources WHERE paper = ? AND item = ? ORDER BY id DESC LIMIT 1"
    return bool(item) and scalar(db, sql, paper, item) not in (None, digest)


def digests(db: Db, paper: int) -> list[int]:
    """The digests of the records that gave the paper, the earliest first."""
    return [row["digest"] for row in db.table("sources").rows_where("paper = ?", [paper], order_by="id")]


def paper_from(db: Db, digest: int) -> int | None:
    """The paper that this very record gave when it was imported before."""
    paper: int | None = scalar(db, "SELECT paper FROM sources WHERE digest = ? LIMIT 1", digest)
    return paper


def sources(db: Db, paper: int) -> list[Provenance]:
    """The places that the paper was read from, each once, the earliest first."""
    sql = "SELECT file, position, line FROM sources WHERE paper = ? GROUP BY file, position ORDER BY min(id)"
    return [Provenance(*row) for row in db.execute(sql, (paper,))]
