"""What suggestions are learned from: verdicts, the words that a list starts from, and tagging."""

from collections import defaultdict
from collections.abc import Iterable

from longlist.domain.triage import Verdict
from longlist.store.marks import TRASHED
from longlist.store.values import EACH, Db, column, each, scalar, storable


def of_list(db: Db, list_id: int) -> dict[int, Verdict]:
    """By paper, oldest first, without the papers in the trash."""
    sql = f"SELECT paper, verdict FROM verdicts WHERE list = ? AND paper NOT IN {TRASHED} ORDER BY id"
    return {paper: Verdict(verdict) for paper, verdict in db.execute(sql, (list_id,))}


def give(db: Db, list_id: int, papers: Iterable[int], verdict: Verdict) -> None:
    """A changed verdict keeps its place in the order."""
    db.executemany(
        """INSERT INTO verdicts (list, paper, verdict) VALUES (?, ?, ?) ON CONFLICT (paper, list)
           DO UPDATE SET verdict = excluded.verdict WHERE verdict != excluded.verdict""",
        [(list_id, paper, str(verdict)) for paper in papers],
    )


def forget(db: Db, list_id: int, papers: Iterable[int]) -> int:
    sql = f"DELETE FROM verdicts WHERE list = ? AND paper IN {EACH}"
    return db.execute(sql, (list_id, each(papers))).rowcount


def words(db: Db, list_id: int) -> str:
    return scalar(db, "SELECT words FROM interests WHERE list = ?", list_id) or ""


def set_words(db: Db, list_id: int, text: str) -> None:
    if text != words(db, list_id):
        db.execute(
            """INSERT INTO interests (list, words) VALUES (?, ?)
               ON CONFLICT (list) DO UPDATE SET words = excluded.words""",
            (list_id, storable(text)),
        )


def trashed(db: Db) -> list[int]:
    return column(db, f"SELECT * FROM {TRASHED}")


def tagged(db: Db, most: int) -> dict[int, list[int]]:
    """For each tag, the papers that got it last, without those in the trash."""
    found = defaultdict(list)
    for tag, paper in db.execute(
        f"""SELECT tag, paper FROM (
                SELECT tag, paper, row_number() OVER (PARTITION BY tag ORDER BY id DESC) AS age
                FROM paper_tags WHERE paper NOT IN {TRASHED})
            WHERE age <= ?""",
        (most,),
    ):
        found[tag].append(paper)
    return dict(found)
