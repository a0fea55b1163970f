"""The library's side of the index: which papers it lacks, their text, and the token that names its state."""

import json
from collections import defaultdict
from collections.abc import Sequence

from longlist.model.author import OTHERS, Author
from longlist.model.query_texts import PaperTexts
from longlist.storage import history, meta
from longlist.storage.schema import tables
from longlist.storage.schema.declaration import DeclaredTable
from longlist.storage.values import EACH, Db, column, each, id_list, scalar

_TOKEN = "index_token"


def token(db: Db) -> str:
    """Names the state of the index that belongs to the library. Empty if there is none."""
    return meta.get(db, _TOKEN) or ""


def forget(db: Db) -> None:
    """Disown the index, so that it is built again and an indexer at work cannot commit."""
    meta.put(db, _TOKEN, "")


def size(db: Db) -> int:
    return db.table("index_queue").count


def waiting(db: Db) -> list[int]:
    """The queued papers, deleted ones included, in order of id."""
    return sorted(id_list(db, "SELECT paper AS id FROM index_queue"))


def waiting_up_to(db: Db, last: int) -> list[int]:
    """As `waiting`, without those that are newer than the paper `last`."""
    return column(db, "SELECT paper FROM index_queue WHERE paper <= ? ORDER BY paper", last)


def newest_waiting(db: Db, most: int) -> list[int]:
    """The end of `waiting`."""
    rows = db.table("index_queue").rows_where(order_by="paper DESC", limit=most)
    return sorted(row["paper"] for row in rows)


def every_paper(db: Db) -> list[int]:
    """In order of id, with those in the trash, which are indexed too."""
    return sorted(id_list(db, "SELECT id FROM papers"))


def watermark(db: Db) -> int:
    """The last place in the queue. A paper that changes from now on gets a later one."""
    mark: int = scalar(db, "SELECT coalesce(max(id), 0) FROM index_queue")
    return mark


def start_over(db: Db, empty_index: str) -> None:
    """Queue every paper for the empty index that has this token."""
    db.execute("INSERT OR IGNORE INTO index_queue (paper) SELECT id FROM papers")
    meta.put(db, _TOKEN, empty_index)


def commit(db: Db, old_token: str, new_token: str, papers: Sequence[int], mark: int) -> bool:
    """Accept an index that holds `papers` as they were at `mark`. False if the token has changed."""
    if token(db) != old_token:
        return False
    # The plus sign keeps SQLite from going through the queue by id, instead of looking the papers up.
    db.table("index_queue").delete_where(f"paper IN {EACH} AND +id <= ?", (each(papers), mark))
    meta.put(db, _TOKEN, new_token)
    return True


def add_step(db: Db, step: history.UndoStep, touched_tables: list[str]) -> None:
    """Queue the papers whose searched text an edit, an undo or a redo has changed."""
    for table in tables.current():
        if table.name not in touched_tables:
            continue
        if table.searched_whole:
            touched = "SELECT paper FROM journal WHERE step = ?1 AND name = ?2"
        elif table.searched_as_note:
            touched = _with_changed_note(db, step, table)
        else:
            continue
        papers = f"SELECT paper FROM ({touched}) WHERE paper IS NOT NULL"
        db.execute(f"INSERT OR REPLACE INTO index_queue (paper) {papers}", (step.id, table.name))


def _with_changed_note(db: Db, step: history.UndoStep, table: DeclaredTable) -> str:
    """SQL for the papers that have gained, lost or changed a text in this table."""
    rows = f"""FROM journal LEFT JOIN {table.name} AS present ON present.rowid = journal.row
               WHERE journal.step = ?1 AND journal.name = ?2"""
    # Comparing the texts spares the index when a list is only reordered. It is no use in a continued step:
    # the journal has the text from before the step's first commit, and the index may hold a later one.
    if not step.is_continued:
        differences = []
        for name in table.searched_as_note:
            old = f"coalesce({history.journalled_value(db, table.name, name)}, '')"
            new = f"coalesce(present.{name}, '')"
            differences.append(f"{old} != {new} OR {new} != '' AND present.paper != journal.paper")
        rows += f" AND ({' OR '.join(differences)})"
    # The journal names the paper that a row had before, and a merge moves rows to another.
    return f"SELECT journal.paper AS paper {rows} UNION SELECT present.paper {rows}"


def texts(db: Db, papers: Sequence[int]) -> list[PaperTexts]:
    """What is searched of each paper, in order of id, without papers that no longer exist."""
    ids = each(papers)
    notes = defaultdict(list)
    for table in tables.current():
        for text in table.searched_as_note:
            sql = f"SELECT paper, {text} FROM {table.name} WHERE paper IN {EACH} AND {text} != ''"
            for paper, note in db.execute(sql, [ids]):
                notes[paper].append(note)
    # Authors are never guessed, so `guess` need not be read.
    rows = db.execute(
        f"""SELECT id, title, title_is_guess, abstract,
                   coalesce(json_extract(edits, '$.authors'), json_extract(record, '$.authors'))
            FROM papers JOIN details ON paper = id WHERE id IN {EACH} ORDER BY id""",
        [ids],
    )
    return [
        PaperTexts(
            paper, title, bool(is_guess), abstract, _names(authors), tuple(sorted(notes.get(paper, ())))
        )
        for paper, title, is_guess, abstract, authors in rows
    ]


def _names(stored: str | None) -> tuple[str, ...]:
    names = (Author(*parts).name for parts in json.loads(stored or "[]"))
    return tuple(name for name in names if name != OTHERS.name)
