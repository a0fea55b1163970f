"""Counts the papers on every shelf."""

from longlist.model.overview import Overview
from longlist.model.scope import Scope, Shelf
from longlist.storage import imports, lists, searches, suggestions, tags, unseen
from longlist.storage.marks import TRASHED
from longlist.storage.values import Db, column, scalar

_COUNT = {
    Shelf.ALL: f"SELECT (SELECT count(*) FROM papers) - (SELECT count(*) FROM {TRASHED})",
    Shelf.TO_READ: "SELECT count(*) FROM marks WHERE status = 'to-read' AND NOT trashed",
    Shelf.STARRED: "SELECT count(*) FROM marks WHERE starred AND NOT trashed",
    Shelf.TRASH: f"SELECT count(*) FROM {TRASHED}",
}
_COUNT_BY_ID = {
    Shelf.LIST: f"SELECT list, count(paper) FROM entries WHERE paper NOT IN {TRASHED} GROUP BY list",
    Shelf.IMPORT: f"""SELECT import, count(DISTINCT paper) FROM sources
                      WHERE paper NOT IN {TRASHED} GROUP BY import""",
}
_COUNT_BY_TAG = f"SELECT tag, count(*) FROM paper_tags WHERE paper NOT IN {TRASHED} GROUP BY tag"
_READ_BY_LIST = """SELECT list, count(*) FROM marks JOIN entries USING (paper)
                   WHERE status = 'read' AND NOT trashed GROUP BY list"""


def load(db: Db) -> Overview:
    counts = {Scope(shelf): scalar(db, sql) for shelf, sql in _COUNT.items()}
    counts[Scope(Shelf.NEW)] = unseen.count(db)
    for shelf, sql in _COUNT_BY_ID.items():
        counts.update({Scope(shelf, shelf_id): number for shelf_id, number in db.execute(sql)})
    every_tag, uses = tags.everything(db), dict(db.execute(_COUNT_BY_TAG))
    counts.update({Scope(Shelf.TAG, tag): number for tag, number in uses.items()})
    keywords = (tag for tag in every_tag if tag.is_automatic and tag.id in uses)
    return Overview(
        lists=tuple(lists.everything(db)),
        searches=tuple(searches.everything(db)),
        tags=tuple(every_tag),
        imports=tuple(imports.everything(db)),
        counts=counts,
        read=dict(db.execute(_READ_BY_LIST)),
        suggested=suggestions.count_waiting(db),
        own_tags=tuple(tag for tag in every_tag if not tag.is_automatic),
        keywords=tuple(sorted(keywords, key=lambda tag: -uses[tag.id])),
        tags_by_id={tag.id: tag for tag in every_tag},
    )


def read_in(db: Db, list_id: int) -> list[int]:
    sql = "SELECT paper FROM marks JOIN entries USING (paper) WHERE status = 'read' AND list = ?"
    return column(db, sql, list_id)


def is_empty(db: Db) -> bool:
    return not any(db.table("papers").rows_where(select="id", limit=1))
