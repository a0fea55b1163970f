"""Zotero's items that the user has deleted here, and papers whose item has gone from Zotero."""

from collections.abc import Iterable

from longlist.storage.marks import TRASHED
from longlist.storage.values import EACH, Db, column, each, storable

_FROM_ZOTERO = "item != '' AND item GLOB 'zotero:*'"  # the first half lets SQLite use `sources_by_item`


def remember_deleted(db: Db, papers: Iterable[int]) -> None:
    """Call it before the papers are deleted."""
    db.execute(
        f"""INSERT INTO deleted_items (item) SELECT item FROM sources
            WHERE paper IN {EACH} AND {_FROM_ZOTERO} ON CONFLICT DO NOTHING""",
        [each(papers)],
    )


def papers_from_zotero(db: Db, papers: Iterable[int]) -> set[int]:
    return set(
        column(db, f"SELECT paper FROM sources WHERE paper IN {EACH} AND {_FROM_ZOTERO}", each(papers))
    )


def deleted(db: Db) -> set[str]:
    return set(column(db, "SELECT item FROM deleted_items"))


def forget_deleted_if_none_is_left(db: Db) -> None:
    """Somebody who has deleted all that came from Zotero, and imports it again, wants to start afresh."""
    db.table("deleted_items").delete_where(f"NOT EXISTS (SELECT 1 FROM sources WHERE {_FROM_ZOTERO})")


def gone_since_last_import(db: Db, import_id: int, file: str) -> list[int]:
    """The papers that the database gave the last time and not this time, without those in the trash."""
    sql = f"""SELECT paper FROM sources WHERE file = ?2 AND paper NOT IN {TRASHED}
              AND import = (SELECT max(import) FROM sources WHERE file = ?2 AND import < ?1)
              EXCEPT SELECT paper FROM sources WHERE import = ?1"""
    return column(db, sql, import_id, storable(file))
