"""Remarks written in triage on papers that are not in the list yet."""

from longlist.storage.values import Db, column, insert, storable, update


def text(db: Db, list_id: int, paper: int) -> str:
    """A paper that was merged from two may have two."""
    sql = "SELECT text FROM early_remarks WHERE list = ? AND paper = ? ORDER BY id"
    return "; ".join(column(db, sql, list_id, paper))


def set_text(db: Db, list_id: int, paper: int, remark: str) -> None:
    db.table("early_remarks").delete_where("list = ? AND paper = ?", [list_id, paper])
    if remark:
        insert(db, "early_remarks", {"list": list_id, "paper": paper, "text": storable(remark)})


def hand_over(db: Db, list_id: int) -> None:
    """Give the remarks of the papers that have joined the list to their entries."""
    sql = """SELECT DISTINCT entries.id, paper, entries.text
             FROM early_remarks CROSS JOIN entries USING (paper, list) WHERE list = ?"""
    for entry, paper, held in db.execute(sql, [list_id]).fetchall():
        update(db, "entries", entry, {"text": "; ".join(filter(None, [held, text(db, list_id, paper)]))})
        set_text(db, list_id, paper, "")
