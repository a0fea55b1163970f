"""Putting papers in order. Those that have no value to sort by come last, in either direction."""

from collections.abc import Iterable, Sequence

from longlist.model.decision import Decision
from longlist.model.paper import Status
from longlist.model.scope import Order, Scope, Shelf
from longlist.model.work_type import WorkType
from longlist.storage.values import EACH, Db, each, id_list

CONTAINER = "(SELECT json_extract(words, '$.container') FROM field_words WHERE paper = papers.id)"
_FEW_PAPERS = 5000  # sorting fewer is quicker than picking them out of the sorted library


def _rank(column: str, values: Iterable[str]) -> str:
    """SQL for the place of a column's value among these; NULL for any other."""
    cases = (f"WHEN '{value}' THEN {place}" for place, value in enumerate(values) if value)
    return f"CASE {column} {' '.join(cases)} END"


_TYPES = sorted(WorkType, key=lambda each: each.label.lower())
_KEYS = {
    Order.TITLE: "SELECT id, sort_title AS key FROM papers",
    Order.AUTHORS: "SELECT id, sort_authors AS key FROM papers",
    Order.YEAR: "SELECT id, year AS key FROM papers",
    Order.VENUE: f"SELECT id, iif(venue = '', trim({CONTAINER}), lower(venue)) AS key FROM papers",
    Order.DECISION: f"SELECT id, {_rank('decision', Decision)} AS key FROM papers",
    Order.TYPE: f"SELECT id, {_rank('type', _TYPES)} AS key FROM papers",
    Order.STATUS: f"SELECT paper AS id, {_rank('status', Status)} AS key FROM marks",
    Order.STAR: "SELECT paper AS id, 1 AS key FROM marks WHERE starred",
    Order.TAGS: """SELECT paper AS id, min(folded) AS key FROM paper_tags JOIN tags ON tags.id = tag
                   WHERE NOT is_automatic GROUP BY paper""",
    Order.LISTS: """SELECT paper AS id, min(folded) AS key FROM entries JOIN lists ON lists.id = list
                    WHERE paper IS NOT NULL GROUP BY paper""",
    Order.REMARK: """SELECT paper AS id, lower(trim(text, char(9, 10, 13, 32))) AS key FROM entries
                     WHERE list = {list:d} AND paper IS NOT NULL""",
}


def arranged(db: Db, ids: Sequence[int], scope: Scope, order: Order, *, reverse: bool = False) -> list[int]:
    """Papers that are known to be on the shelf, in this order."""
    if order not in _KEYS:
        plain = _in_list_or_id_order(db, ids, scope, order)
        return plain[::-1] if reverse else plain
    keys = _KEYS[order].format(list=scope.id if scope.shelf is Shelf.LIST else 0)
    among, parameters = (f"AND id IN {EACH}", [each(ids)]) if len(ids) < _FEW_PAPERS else ("", [])
    direction = "DESC" if order.descends != reverse else "ASC"
    has_value = "TRUE" if order is Order.TITLE else "key != ''"  # a title of signs alone has an empty key
    select = f"SELECT id FROM ({keys}) WHERE {has_value} {among} ORDER BY key {direction}, id"
    valued = id_list(db, select, *parameters)
    if len(valued) == len(ids) == db.table("papers").count:
        return valued  # the whole library, with nothing to pick out
    wanted = set(ids)
    valued = [paper for paper in valued if paper in wanted]
    without = _in_list_or_id_order(db, wanted.difference(valued), scope, Order.NATURAL)
    # Having no star is a value too, or reversing would change nothing.
    return without + valued if order is Order.STAR and reverse else valued + without


def _in_list_or_id_order(db: Db, ids: Iterable[int], scope: Scope, order: Order) -> list[int]:
    """The orders that need no value of a paper: a list's own, or the order in which papers were added."""
    if scope.shelf is Shelf.LIST and order is not Order.ADDED:
        found = set(ids)
        entries = id_list(db, "SELECT paper AS id FROM entries WHERE list = ? ORDER BY position", scope.id)
        return [paper for paper in entries if paper in found]
    # Sorting here leaves SQLite free to scan its narrowest index.
    return sorted(ids, reverse=order is Order.ADDED)
