"""Saved searches."""

from longlist.domain.overview import SavedSearch
from longlist.store import named
from longlist.store.values import Db, insert, storable


def everything(db: Db) -> list[SavedSearch]:
    return [SavedSearch(*row) for row in db.execute("SELECT id, name, query FROM searches ORDER BY folded")]


def create(db: Db, name: str, query: str) -> int:
    sql = "INSERT INTO searches (name, folded, query) VALUES (?, ?, ?)"
    return insert(db, sql, *named.columns(name), storable(query))


def set_query(db: Db, search: int, query: str) -> None:
    db.execute("UPDATE searches SET query = ? WHERE id = ?", (storable(query), search))
