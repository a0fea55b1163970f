"""The papers that came as a title, a reference or a link, and the whole papers that they may be."""

from collections.abc import Iterable

from longlist.storage.marks import TRASHED
from longlist.storage.values import EACH, Db, column, each, insert_fast

IS_INCOMPLETE = f"""(SELECT fingerprint FROM papers WHERE papers.id = mentions.paper) = ''
    AND mentions.paper NOT IN (SELECT paper FROM identifications) AND mentions.paper NOT IN {TRASHED}"""
"""A condition on `mentions`: the paper has got neither a record nor an abstract since it came."""

INCOMPLETE = f"(SELECT paper FROM mentions WHERE {IS_INCOMPLETE})"
"""For `WHERE id IN {INCOMPLETE}`."""

# A record has the very title and nothing speaks against it, so further searching would not spare the review.
_NEEDS_ONLY_REVIEW = """(SELECT paper FROM proposals WHERE score = 1000 AND NOT instr(reasons, '["other-'))"""


def add(db: Db, paper: int) -> None:
    insert_fast(db, "mentions", {"paper": paper})


def has(db: Db, paper: int) -> bool:
    return db.table("mentions").count_where("paper = ?", [paper]) > 0


def incomplete(db: Db, among: Iterable[int] | None = None) -> list[int]:
    sql = f"SELECT paper FROM mentions WHERE {IS_INCOMPLETE}"
    if among is None:
        return column(db, f"{sql} ORDER BY paper")
    return column(db, f"{sql} AND paper IN {EACH} ORDER BY paper", each(among))


def to_search_for(db: Db) -> list[int]:
    return column(
        db, f"SELECT paper FROM {INCOMPLETE} WHERE paper NOT IN {_NEEDS_ONLY_REVIEW} ORDER BY paper"
    )


def venues(db: Db) -> list[str]:
    """Of the papers that came so, whether or not they are complete by now."""
    return column(db, "SELECT DISTINCT venue FROM mentions CROSS JOIN papers ON id = paper")


def forget_abstracts(db: Db, paper: int) -> None:
    """The abstract of a wrong record must no longer lead to the paper."""
    db.table("aliases").delete_where("paper = ? AND kind = 'fingerprint'", [paper])


def whole_papers(db: Db) -> dict[int, str]:
    """The titles of the papers that can complete one, by id."""
    sql = f"""SELECT id, title FROM papers WHERE NOT title_is_guess AND id NOT IN {TRASHED}
              AND id NOT IN {INCOMPLETE} AND (fingerprint != '' OR sort_authors != '')"""
    return dict(db.execute(sql).fetchall())
