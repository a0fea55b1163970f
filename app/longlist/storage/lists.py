"""Reading lists and their entries."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from longlist.model.reading_list import UNPLACED, Entry, Priority, ReadingList, Unplaced
from longlist.storage import early_remarks, list_columns, named
from longlist.storage.marks import TRASHED
from longlist.storage.values import (
    EACH,
    NEW_UID,
    Db,
    column,
    each,
    get,
    insert,
    new_uid,
    scalar,
    storable,
    update,
)

Order = list[int | Unplaced]
"""The ids of a list's entries, with UNPLACED before those that are in no section yet, or else last."""

_OF_AN_ENTRY = "id, paper, text, unplaced, date, description, presenter, priority, cells"


def everything(db: Db) -> list[ReadingList]:
    sql = """SELECT list, source_name FROM source_lists AS imported JOIN lists ON lists.id = list
             WHERE imported.name = lists.name AND imported.parent = lists.parent"""
    imported_as = {list_id: " ".join(name.split()) for list_id, name in db.execute(sql)}
    rows = db.table("lists").rows_where(order_by="folded")
    return [_reading_list(row, imported_as.get(row["id"], "")) for row in rows]


def load(db: Db, list_id: int) -> ReadingList | None:
    row = get(db, "lists", list_id)
    return _reading_list(row) if row else None


def uid(db: Db, list_id: int) -> str:
    """The id that the list has in any copy of the library."""
    found: str = scalar(db, "SELECT uid FROM lists WHERE id = ?", list_id)
    return found


def section_uids(db: Db, list_id: int) -> dict[int, str]:
    return dict(db.execute("SELECT id, uid FROM entries WHERE list = ? AND paper IS NULL", [list_id]))


def with_uid(db: Db, wanted: str) -> int | None:
    found: int | None = scalar(db, "SELECT id FROM lists WHERE uid = ?", wanted)
    return found


def create(db: Db, name: str, parent: int | None = None) -> int:
    return insert(db, "lists", {**named.columns(name), "uid": new_uid(), "parent": parent})


def describe(db: Db, list_id: int, description: str) -> None:
    update(db, "lists", list_id, {"description": storable(description)})


def move(db: Db, list_id: int, parent: int | None) -> None:
    """Put a list into another, or at the top. Nothing happens if it would come to lie in itself."""
    db.execute(
        """WITH RECURSIVE above (id) AS (SELECT ?2 UNION SELECT parent FROM lists JOIN above USING (id))
           UPDATE lists SET parent = ?2 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM above WHERE id = ?1)""",
        (list_id, parent),
    )


def delete(db: Db, list_id: int) -> None:
    """The lists that lie in it move up to its place."""
    sql = "UPDATE lists SET parent = (SELECT parent FROM lists WHERE id = ?1) WHERE parent = ?1"
    db.execute(sql, [list_id])
    db.table("shared_lists").delete_where("list = ?", [list_id])
    named.delete(db, "lists", list_id)


def copy_entries(db: Db, source: int, target: int) -> None:
    """With the columns that their cells are in."""
    list_columns.put(db, target, list_columns.of_list(db, source))
    copied = "paper, position, text, unplaced, date, description, presenter, priority, cells"
    db.execute(
        f"""INSERT INTO entries (list, uid, {copied})
            SELECT ?, {NEW_UID}, {copied} FROM entries WHERE list = ?""",
        (target, source),
    )


def entries(db: Db, list_id: int) -> list[Entry]:
    """A list's entries in order. A paper in the trash keeps its place, but is left out."""
    return _entries(db, list_id, f"paper IS NULL OR paper NOT IN {TRASHED}")


def all_entries(db: Db, list_id: int) -> list[Entry]:
    """With those of trashed papers."""
    return _entries(db, list_id, "TRUE")


def last_entry(db: Db) -> int:
    """Any entry that is made later has a higher id."""
    last: int = scalar(db, "SELECT coalesce(max(id), 0) FROM entries")
    return last


def sections(db: Db, list_id: int) -> list[Entry]:
    return _entries(db, list_id, "paper IS NULL")


def has_sections(db: Db, list_id: int) -> bool:
    return bool(scalar(db, "SELECT EXISTS (SELECT 1 FROM entries WHERE paper IS NULL AND list = ?)", list_id))


def places(db: Db, paper: int) -> list[tuple[ReadingList, Entry]]:
    """The lists that a paper is in, each with the paper's entry."""
    sql = f"SELECT list, {_OF_AN_ENTRY} FROM entries WHERE paper = ?"
    held = {list_id: _entry(row) for list_id, *row in db.execute(sql, [paper])}
    rows = db.table("lists").rows_where(f"id IN {EACH}", [each(held)], order_by="folded")
    return [(_reading_list(row), held[row["id"]]) for row in rows]


def names_by_paper(db: Db, papers: Iterable[int]) -> dict[int, list[str]]:
    """For each of the papers, the names of the lists that it is in."""
    names = defaultdict(list)
    sql = f"""SELECT paper, name FROM entries JOIN lists ON lists.id = list
              WHERE paper IN {EACH} ORDER BY folded"""
    for paper, name in db.execute(sql, (each(papers),)):
        names[paper].append(name)
    return names


def without_note(db: Db, list_id: int) -> list[int]:
    sql = f"""SELECT paper FROM entries WHERE list = ? AND paper IS NOT NULL AND paper NOT IN {TRASHED}
              AND NOT EXISTS (SELECT 1 FROM notes WHERE notes.paper = entries.paper AND notes.text != '')"""
    return column(db, sql, list_id)


def usage(db: Db, papers: Iterable[int]) -> dict[int, int]:
    """For each list, how many of the papers are in it."""
    sql = f"SELECT list, count(*) FROM entries WHERE paper IN {EACH} GROUP BY list"
    return dict(db.execute(sql, [each(papers)]))


def append(db: Db, list_id: int, papers: Iterable[int]) -> int:
    """Add those that are not in the list yet, in no section; return how many that was."""
    added = db.execute(
        f"""INSERT INTO entries (list, paper, position, unplaced, uid)
            SELECT ?1, value, ?2 + json_each.key, ?4, {NEW_UID} FROM json_each(?3)
            WHERE value IN (SELECT id FROM papers)
            AND NOT EXISTS (SELECT 1 FROM entries WHERE paper = value AND list = ?1)
            ORDER BY json_each.key""",
        (list_id, _next_position(db, list_id), each(dict.fromkeys(papers)), has_sections(db, list_id)),
    ).rowcount
    early_remarks.hand_over(db, list_id)
    return added


def append_section(db: Db, list_id: int, name: str) -> int:
    """It has yet to be given its place with `arrange`."""
    row = {"list": list_id, "position": _next_position(db, list_id), "text": storable(name), "uid": new_uid()}
    return insert(db, "entries", row)


def entries_of(db: Db, list_id: int, papers: Iterable[int]) -> list[int]:
    """The ids of the entries of those papers that are in the list, in the order given."""
    sql = """SELECT entries.id FROM json_each(?) CROSS JOIN entries ON paper = value AND list = ?
             ORDER BY json_each.key"""
    return column(db, sql, each(papers), list_id)


def remove(db: Db, entry_ids: Iterable[int]) -> None:
    db.table("entries").delete_where(f"id IN {EACH}", [each(entry_ids)])


def set_text(db: Db, entry: int, text: str) -> None:
    """Set the remark on a paper, or the name of a section."""
    update(db, "entries", entry, {"text": storable(text)})


def set_date(db: Db, section: int, day: datetime.date | None) -> None:
    update(db, "entries", section, {"date": day.isoformat() if day else ""})


def set_description(db: Db, section: int, description: str) -> None:
    update(db, "entries", section, {"description": storable(description)})


def set_presenter(db: Db, entry: int, presenter: str) -> None:
    update(db, "entries", entry, {"presenter": storable(presenter)})


def set_priority(db: Db, entry: int, priority: Priority) -> None:
    update(db, "entries", entry, {"priority": priority.value})


def set_cell(db: Db, entry: int, column_uid: str, cell: str) -> None:
    sql = "UPDATE entries SET cells = json_patch(cells, json_object(?, ?)) WHERE id = ?"
    db.execute(sql, (column_uid, storable(cell) or None, entry))


def order(db: Db, list_id: int) -> Order:
    """It includes the entries of trashed papers."""
    sql = "SELECT id FROM entries WHERE list = ? AND unplaced = ? ORDER BY position, id"
    return [*column(db, sql, list_id, False), UNPLACED, *column(db, sql, list_id, True)]


def arrange(db: Db, list_id: int, wanted: Order) -> None:
    """Put all the entries of a list in this order. Without sections, no paper is unplaced."""
    entry_ids = [entry for entry in wanted if entry is not UNPLACED]
    placed = wanted.index(UNPLACED) if has_sections(db, list_id) else len(entry_ids)
    stored = db.execute("SELECT id, unplaced FROM entries WHERE list = ? ORDER BY position, id", [list_id])
    if [(entry, position >= placed) for position, entry in enumerate(entry_ids)] != stored.fetchall():
        db.conn.executemany(
            """UPDATE entries SET position = ?1, unplaced = ?2
               WHERE id = ?3 AND (position != ?1 OR unplaced != ?2)""",
            ((position, position >= placed, entry) for position, entry in enumerate(entry_ids)),
        )


def take_over_places(db: Db, paper: int, other: int) -> None:
    """Before two papers are merged: where only `other` has been given a section, `paper` gets its place."""
    db.execute(
        """UPDATE entries SET unplaced = 0, position = (
               SELECT position FROM entries AS theirs WHERE theirs.paper = ?2 AND theirs.list = entries.list)
           WHERE paper = ?1 AND unplaced
           AND list IN (SELECT list FROM entries WHERE paper = ?2 AND NOT unplaced)""",
        (paper, other),
    )


def _next_position(db: Db, list_id: int) -> int:
    position: int = scalar(db, "SELECT coalesce(max(position) + 1, 0) FROM entries WHERE list = ?", list_id)
    return position


def _entries(db: Db, list_id: int, where: str) -> list[Entry]:
    # SQL text, since a dictionary for each row makes a long list slow to open.
    sql = f"SELECT {_OF_AN_ENTRY} FROM entries WHERE list = ? AND ({where}) ORDER BY position, id"
    return list(map(_entry, db.execute(sql, [list_id])))


def _entry(row: Sequence[Any]) -> Entry:
    entry, paper, text, unplaced, date, description, presenter, priority, cells = row
    return Entry(
        entry,
        paper,
        text,
        bool(unplaced),
        datetime.date.fromisoformat(date) if date else None,
        description,
        presenter,
        Priority(priority) if priority else Priority.NONE,
        {} if cells == "{}" else json.loads(cells),
    )


def _reading_list(row: dict[str, Any], imported_as: str = "") -> ReadingList:
    return ReadingList(row["id"], row["name"], row["description"], row["parent"], imported_as)
