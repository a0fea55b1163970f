"""The papers that the user has not looked at yet, which the window calls new."""

from collections.abc import Iterable, Sequence

from longlist.storage.marks import TRASHED
from longlist.storage.values import EACH, Db, each, scalar

UNSEEN = "(SELECT paper FROM unseen)"
"""For `WHERE id IN {UNSEEN}`."""


def add(db: Db, papers: Iterable[int]) -> None:
    sql = f"INSERT INTO unseen (paper) SELECT id FROM papers WHERE id IN {EACH} ON CONFLICT DO NOTHING"
    db.execute(sql, [each(papers)])


def remove(db: Db, papers: Iterable[int]) -> None:
    db.table("unseen").delete_where(f"paper IN {EACH}", [each(papers)])


def remove_if_alone(db: Db, papers: Sequence[int]) -> None:
    """Whoever works on one paper has looked at it. Tagging a whole import is no look at any."""
    if len(papers) == 1:
        remove(db, papers)


def clear(db: Db) -> int:
    """Return how many there were. Those in the trash stay as they are."""
    return db.execute(f"DELETE FROM unseen WHERE paper NOT IN {TRASHED}").rowcount


def count(db: Db) -> int:
    """Without those in the trash."""
    in_trash = f"SELECT count(*) FROM unseen WHERE paper IN {TRASHED}"
    number: int = scalar(db, f"SELECT (SELECT count(*) FROM unseen) - ({in_trash})")
    return number
