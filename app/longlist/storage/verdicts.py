"""What suggestions are learned from: verdicts, removals, and the words that a list starts from."""

from collections.abc import Iterable, Sequence

from longlist.model.triage import Verdict
from longlist.storage.marks import TRASHED
from longlist.storage.values import EACH, Db, column, each, storable


def of_list(db: Db, list_id: int) -> dict[int, Verdict]:
    """A list's verdicts by paper, oldest first, without the papers in the trash."""
    rows = db.table("verdicts").rows_where(f"list = ? AND paper NOT IN {TRASHED}", [list_id], order_by="id")
    return {row["paper"]: Verdict(row["verdict"]) for row in rows}


def give(db: Db, list_id: int, papers: Iterable[int], verdict: Verdict) -> None:
    """Store a verdict on each of the papers. One that replaces another keeps its place in the order."""
    rows = [{"list": list_id, "paper": paper, "verdict": str(verdict)} for paper in papers]
    db.table("verdicts").upsert_all(rows, pk=("paper", "list"))


def forget(db: Db, list_id: int, papers: Sequence[int]) -> None:
    """Delete the verdicts on these papers, and that they were taken out of the list."""
    for table in ("verdicts", "removals"):
        db.table(table).delete_where(f"list = ? AND paper IN {EACH}", (list_id, each(papers)))


def note_removal(db: Db, list_id: int, papers: Iterable[int]) -> None:
    """Call it before the papers are taken out of the list."""
    sql = f"""INSERT OR IGNORE INTO removals (list, paper)
              SELECT list, paper FROM entries WHERE list = ? AND paper IN {EACH}"""
    db.execute(sql, (list_id, each(papers)))


def removed(db: Db, list_id: int) -> list[int]:
    """The papers that were once taken out of a list, oldest first, without those in the trash."""
    sql = f"SELECT paper FROM removals WHERE list = ? AND paper NOT IN {TRASHED} ORDER BY id"
    return column(db, sql, list_id)


def rejected(db: Db, list_id: int) -> list[int]:
    """The papers outside a list that got a no for it or were taken out of it, as any with a yes were."""
    sql = """SELECT paper FROM (SELECT paper FROM verdicts WHERE list = ?1 AND verdict != 'maybe'
                                UNION SELECT paper FROM removals WHERE list = ?1) AS once_rejected
             WHERE NOT EXISTS (SELECT 1 FROM entries WHERE paper = once_rejected.paper AND list = ?1)"""
    return column(db, sql, list_id)


def words(db: Db, list_id: int) -> str:
    row = next(db.table("interests").rows_where("list = ?", [list_id]), None)
    return row["words"] if row else ""


def set_words(db: Db, list_id: int, text: str) -> None:
    if text != words(db, list_id):
        db.table("interests").upsert({"list": list_id, "words": storable(text)}, pk="list")
