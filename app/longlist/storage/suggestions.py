"""The new papers that are suggested for each list, and the imports that have yet to be searched for some."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from longlist.model.triage import SuggestionReason
from longlist.storage import lists
from longlist.storage.marks import TRASHED
from longlist.storage.values import Db, column, scalar

# Undo can take a suggestion's paper or list away and bring it back, so the row stays and is left out here.
# With `paper IN (SELECT id FROM papers)`, SQLite would try every paper for every list.
_IS_WAITING = f"""
    EXISTS (SELECT 1 FROM papers WHERE id = paper) AND paper NOT IN {TRASHED}
    AND EXISTS (SELECT 1 FROM lists WHERE id = list)
    AND NOT EXISTS (SELECT 1 FROM entries WHERE paper = suggestions.paper AND list = suggestions.list)
    AND NOT EXISTS (SELECT 1 FROM verdicts WHERE paper = suggestions.paper AND list = suggestions.list)
    AND NOT EXISTS (SELECT 1 FROM removals WHERE paper = suggestions.paper AND list = suggestions.list)"""

# After a merge, an old paper has the sources of a new one too.
_NEW_PAPERS = """
    SELECT DISTINCT paper FROM sources WHERE import = ?1 AND is_new
    AND NOT EXISTS (SELECT 1 FROM sources AS earlier WHERE paper = sources.paper AND import < ?1)"""


@dataclass(frozen=True, slots=True)
class Arrivals:
    """The papers of one import that have to be compared with the lists."""

    import_id: int
    last_entry: int  # only a list that had an entry up to this id was there before them
    papers: list[int]
    without_abstract: dict[int, int]  # all those of the import, each with the stamp of its text


def expect(db: Db, import_id: int) -> None:
    """Queue an import that is beginning, and drop the rows that no undo or redo can make use of."""
    db.table("suggestion_queue").delete_where("import NOT IN (SELECT id FROM imports)")
    for name, table in (("paper", "papers"), ("list", "lists")):
        restorable = f"SELECT row FROM journal WHERE name = '{table}'"
        gone = f"{name} NOT IN (SELECT id FROM {table}) AND {name} NOT IN ({restorable})"
        db.table("suggestions").delete_where(gone)
    if last_entry := lists.last_entry(db):
        db.table("suggestion_queue").insert({"import": import_id, "last_entry": last_entry})


def has_arrivals(db: Db) -> bool:
    """Quicker than `arrivals`."""
    sql = """SELECT 1 FROM suggestion_queue JOIN imports ON imports.id = import
             WHERE without_abstract = '[]' OR EXISTS (
                 SELECT 1 FROM json_each(without_abstract) CROSS JOIN papers
                 ON papers.id = json_extract(value, '$[0]') AND text_stamp != json_extract(value, '$[1]'))"""
    return bool(scalar(db, sql))


def arrivals(db: Db) -> list[Arrivals]:
    """A paper that had no abstract when it was compared comes again once its text has changed."""
    found = []
    for row in list(db.table("suggestion_queue").rows_where("import IN (SELECT id FROM imports)")):
        compared = dict(json.loads(row["without_abstract"]))
        among = "SELECT json_extract(value, '$[0]') FROM json_each(?1)" if compared else _NEW_PAPERS
        sql = f"SELECT id, text_stamp, fingerprint = '' FROM papers WHERE id IN ({among})"
        papers = db.execute(sql, [row["without_abstract"] if compared else row["import"]]).fetchall()
        due = [paper for paper, stamp, _ in papers if compared.get(paper) != stamp]
        if due or not compared:
            bare = {paper: stamp for paper, stamp, is_bare in papers if is_bare}
            found.append(Arrivals(row["import"], row["last_entry"], due, bare))
    return found


def mark_compared(db: Db, done: Iterable[Arrivals]) -> None:
    for each in done:
        if each.without_abstract:
            sql = "UPDATE suggestion_queue SET without_abstract = ? WHERE import = ?"
            db.execute(sql, [json.dumps(list(each.without_abstract.items())), each.import_id])
        else:
            db.table("suggestion_queue").delete_where("import = ?", [each.import_id])


def first_entries(db: Db) -> dict[int, int]:
    """For each list with papers, the id of its oldest entry."""
    return dict(db.execute("SELECT list, min(id) FROM entries WHERE paper IS NOT NULL GROUP BY list"))


def add(db: Db, list_id: int, best_first: Mapping[int, SuggestionReason]) -> None:
    rows = [
        {"list": list_id, "paper": paper, "words": json.dumps(reason.words), "nearest": reason.nearest}
        for paper, reason in reversed(list(best_first.items()))
    ]
    db.table("suggestions").insert_all(rows, replace=True)


def waiting(db: Db, list_id: int) -> dict[int, SuggestionReason]:
    """By paper: those of the latest import first, and of each import the best first."""
    listed = set(column(db, "SELECT paper FROM entries WHERE list = ?", list_id))
    rows = db.table("suggestions").rows_where(f"list = ? AND {_IS_WAITING}", [list_id], order_by="id DESC")
    return {
        row["paper"]: SuggestionReason(
            tuple(json.loads(row["words"])), row["nearest"] if row["nearest"] in listed else None
        )
        for row in rows
    }


def count_waiting(db: Db) -> dict[int, int]:
    """By list."""
    return dict(db.execute(f"SELECT list, count(*) FROM suggestions WHERE {_IS_WAITING} GROUP BY list"))
