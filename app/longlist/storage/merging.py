"""Moves everything that refers to one paper over to another."""

from longlist.storage import early_remarks, keys, lists, papers
from longlist.storage.keys import Origin
from longlist.storage.schema import tables
from longlist.storage.schema.declaration import OnMerge
from longlist.storage.values import Db


def absorb(db: Db, source: int, target: int) -> None:
    """Delete a paper. Its rows pass to another, and its id, keys, abstract and title lead there."""
    lists.take_over_places(db, target, source)
    _move_rows(db, source, target)
    for list_id in lists.usage(db, [target]):
        early_remarks.hand_over(db, list_id)
    gone, target_key = db.table("papers").get(source), db.table("papers").get(target)["key"]
    exported_keys = [row["key"] for row in db.table("frozen_keys").rows_where("paper = ?", [source])]
    takes_key = should_take_key(db, source, target)
    papers.delete(db, [source])
    if takes_key:
        # Keep the key fixed, which a generated one is not, because a manuscript may cite it.
        origin = Origin.EDITED if gone["key_origin"] == Origin.EDITED else Origin.IMPORTED
        keys.assign(db, target, gone["key"], origin)
        db.table("papers").update(target, {"key_before_edit": gone["key_before_edit"]})
    for key in (gone["key"], target_key, *exported_keys):
        papers.add_alias(db, target, "key", key)
    papers.add_alias(db, target, "id", str(source))
    papers.add_alias(db, target, "uid", gone["uid"])
    papers.add_alias(db, target, "fingerprint", gone["fingerprint"])
    papers.add_alias(db, target, "title_print", gone["title_print"])


def _move_rows(db: Db, source: int, target: int) -> None:
    """Where the target already has such a row (the same tag, a place in the same list), its own is kept."""
    for table in tables.current():
        for column in table.columns_in(tables.FORMAT):
            if column.references == "papers" and table.on_merge is OnMerge.MOVE:
                sql = f'UPDATE OR IGNORE {table.name} SET "{column.name}" = ? WHERE "{column.name}" = ?'
                db.execute(sql, (target, source))


def should_take_key(db: Db, source: int, target: int) -> bool:
    """Whether a manuscript is more likely to cite the source's key than the target's."""
    if keys.is_frozen(db, source) and not keys.is_frozen(db, target):
        return True
    return keys.may_improve(db, target) and not keys.may_improve(db, source)
