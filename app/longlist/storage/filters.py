"""Everything in a search that is not words: the shelf, the filters, the order, and counts by facet."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from longlist.model.citation import field_named
from longlist.model.decision import Decision
from longlist.model.names import folded
from longlist.model.query import (
    EVERYTHING,
    Address,
    And,
    Facet,
    FieldFilter,
    Filter,
    Not,
    Or,
    Query,
    Words,
    Years,
)
from longlist.model.scope import Order, Scope, Shelf
from longlist.storage import addresses, papers
from longlist.storage.marks import TRASHED, trashed
from longlist.storage.mentions import INCOMPLETE
from longlist.storage.orders import CONTAINER, arranged
from longlist.storage.pdf_index import IS_PDF
from longlist.storage.unseen import UNSEEN
from longlist.storage.values import EACH, Db, each, id_list, scalar
from longlist.text.field_words import folded_for

_SHELVES = {
    Shelf.NEW: "(SELECT paper FROM unseen UNION ALL SELECT id FROM papers WHERE id IN ({kept}))",
    Shelf.TO_READ: "(SELECT paper FROM marks WHERE status = 'to-read')",
    Shelf.STARRED: "(SELECT paper FROM marks WHERE starred)",
    Shelf.TRASH: TRASHED,
    Shelf.LIST: "(SELECT paper FROM entries WHERE list = {id:d})",
    Shelf.TAG: "(SELECT paper FROM paper_tags WHERE tag = {id:d})",
    Shelf.IMPORT: "(SELECT paper FROM sources WHERE import = {id:d})",
}
_STATES = {
    "starred": "id IN (SELECT paper FROM marks WHERE starred)",
    "new": f"id IN {UNSEEN}",
    "unidentified": "title_is_guess",
    "identified": "id NOT IN (SELECT id FROM papers WHERE title_is_guess)",
    "incomplete": f"id IN {INCOMPLETE}",
    "tagged": "id IN (SELECT paper FROM paper_tags)",
    "listed": "id IN (SELECT paper FROM entries WHERE paper IS NOT NULL)",
    "annotated": """id IN (SELECT paper FROM notes WHERE text != '' UNION SELECT paper FROM highlights
                           UNION SELECT paper FROM annotations)""",
}
_ACCEPTED = ", ".join(f"'{decision}'" for decision in Decision if decision.is_accepted)
_DEEPEST = 12  # SQLite's parser has a small stack, so what lies deeper is asked for separately


class _Where:
    """Builds a condition on `papers` that is never NULL, so that NOT means what the user means."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self.parameters: list[object] = []

    def of(self, query: Query, depth: int = 0) -> str:
        """The condition for a query without words. Its values are added to `parameters`."""
        assert not isinstance(query, Words), "words are the index's business"
        if depth == _DEEPEST:
            self.parameters.append(each(passing(self._db, query)))
            return f"id IN {EACH}"
        if isinstance(query, Not):
            return f"NOT {self.of(query.part, depth + 1)}"
        if isinstance(query, And | Or):
            operator, if_empty = (" AND ", "1") if isinstance(query, And) else (" OR ", "0")
            return f"({operator.join(self.of(part, depth + 1) for part in query.parts) or if_empty})"
        if isinstance(query, Years):
            return f"(year BETWEEN {query.first:d} AND {query.last:d} AND year IS NOT NULL)"
        if isinstance(query, Address):
            self.parameters.append(each(addresses.papers_at(self._db, query.text)))
            return f"id IN {EACH}"
        if isinstance(query, FieldFilter):
            return self._in_field(query)
        return f"({self._filter(query)})"

    def within(self, query: Query, scope: Scope, among: Sequence[int] | None) -> str:
        """The WHERE clause for the papers on a shelf that answer the query; empty if all do."""
        conditions = [] if query == EVERYTHING else [self.of(query)]
        if scope.shelf is not Shelf.ALL:
            conditions.append(f"id IN {_papers_on(scope)}")
        if scope.shelf is not Shelf.TRASH and scalar(self._db, f"SELECT EXISTS {TRASHED}"):
            conditions.append(f"id NOT IN {TRASHED}")
        if among is not None:
            conditions.append(f"id IN {EACH}")
            self.parameters.append(each(among))
        return f"WHERE {' AND '.join(conditions)}" if conditions else ""

    def _matches(self, name: str, value: str, *, is_prefix: bool = False) -> str:
        if is_prefix:
            escaped = re.sub(r"[\\%_]", r"\\\g<0>", value)
            self.parameters.append(f"{escaped}%")
            return f"{name} LIKE ? ESCAPE '\\'"
        self.parameters.append(value)
        return f"{name} = ?"

    def _in_field(self, term: FieldFilter) -> str:
        words = folded_for(field_named(term.field), term.value)
        if term.field == "doi" and "/" not in words and not term.is_prefix:
            wanted = f" {words}/"  # all of one publisher
        else:
            wanted = f" {words}" if term.is_prefix else f" {words} "
        # Looking in the whole text first spares SQLite the parsing of nearly every row.
        self.parameters += [json.dumps(wanted, ensure_ascii=False)[1:-1], f'$."{term.field}"', wanted]
        return (
            "id IN (SELECT paper FROM field_words WHERE instr(words, ?) AND instr(json_extract(words, ?), ?))"
        )

    def _venue(self, term: Filter) -> str:
        """What a paper's row shows: the short name or, where there is none, what it was published in."""
        matches = partial(self._matches, is_prefix=term.is_prefix)
        by_short_name = f"venue != '' AND {matches('venue', term.value)}"
        words = folded_for(field_named("container"), term.value)
        if term.value and not words:
            return by_short_name
        by_container = matches(f"coalesce({CONTAINER}, '')", f" {words}" if term.is_prefix else f" {words} ")
        return f"{by_short_name} OR venue = '' AND {by_container}"

    def _filter(self, term: Filter) -> str:
        value = term.value
        matches = partial(self._matches, is_prefix=term.is_prefix)
        match term.facet:
            case Facet.TAG:
                tags = f"SELECT id FROM tags WHERE {matches('folded', folded(value))}"
                return f"id IN (SELECT paper FROM paper_tags WHERE tag IN ({tags}))"
            case Facet.LIST:
                lists = f"SELECT id FROM lists WHERE {matches('folded', folded(value))}"
                return f"id IN (SELECT paper FROM entries WHERE paper IS NOT NULL AND list IN ({lists}))"
            case Facet.VENUE:
                return self._venue(term)
            case Facet.KEY:
                earlier = f"SELECT paper FROM aliases WHERE kind = 'key' AND {matches('value', value)}"
                return f"id IN ({earlier}) OR {matches('key', value)}"
            case Facet.HAS:
                return f"id IN (SELECT paper FROM attachments WHERE {IS_PDF})"
            case Facet.TYPE:
                return self._matches("type", value)
            case Facet.DECISION if value == Decision.ACCEPTED:
                return f"decision IN ({_ACCEPTED})"
            case Facet.DECISION:
                return self._matches("decision", "" if value == "none" else value)
            case Facet.STATUS if value == "none":
                return "id NOT IN (SELECT paper FROM marks WHERE status != '')"
            case Facet.STATUS:
                return f"id IN (SELECT paper FROM marks WHERE {self._matches('status', value)})"
        return _STATES[value]


def _papers_on(scope: Scope) -> str:
    return _SHELVES[scope.shelf].format(
        id=scope.id, kept=f"SELECT value FROM json_each('{each(scope.kept)}')"
    )


def passing(db: Db, query: Query) -> list[int]:
    """The papers that answer a query without words, in no particular order, the trash included."""
    where = _Where(db)
    return id_list(db, f"SELECT id FROM papers WHERE {where.of(query)}", *where.parameters)


def ordered(db: Db, query: Query, scope: Scope, order: Order) -> list[int]:
    """The papers on a shelf that answer a query without words."""
    if query == EVERYTHING:
        ids = _shelf(db, scope)
    else:
        builder = _Where(db)
        ids = id_list(db, f"SELECT id FROM papers {builder.within(query, scope, None)}", *builder.parameters)
    return arranged(db, ids, scope, order)


def _shelf(db: Db, scope: Scope) -> list[int]:
    """A whole shelf, without looking up each of its papers."""
    if scope.shelf is Shelf.ALL:
        ids = _ids_without_gaps(db) or id_list(db, "SELECT id FROM papers")
    else:
        shelf = _papers_on(scope)
        ids = list(set(id_list(db, f"SELECT paper AS id FROM {shelf} WHERE paper IS NOT NULL")))
    hidden = set() if scope.shelf is Shelf.TRASH else set(trashed(db))
    return [paper for paper in ids if paper not in hidden] if hidden else ids


def _ids_without_gaps(db: Db) -> list[int] | None:
    """All ids without reading them, if no paper was ever deleted from between two others."""
    # SQLite answers each of these at once, but reads the whole table if it is asked for two together.
    first = scalar(db, "SELECT min(id) FROM papers")
    last = scalar(db, "SELECT max(id) FROM papers")
    count = db.table("papers").count
    return list(range(first, last + 1)) if count and last - first + 1 == count else None


def counts(db: Db, facet: Facet, query: Query, scope: Scope, among: Sequence[int] | None) -> dict[str, int]:
    """How many of these papers have each value of `facet`."""
    builder = _Where(db)
    where = builder.within(query, scope, among)
    found = f"(SELECT id FROM papers {where})"
    if facet is Facet.IS:
        sums = ", ".join(f"total({condition})" for condition in _STATES.values())
        row = db.execute(f"SELECT {sums} FROM papers {where}", builder.parameters).fetchone()
        return dict(zip(_STATES, map(int, row), strict=True))
    if facet is Facet.VENUE:
        return _venue_counts(db, where, builder.parameters)
    if facet is Facet.TAG:
        sql = f"""SELECT name, count(*) FROM paper_tags JOIN tags ON tags.id = tag
                  WHERE paper IN {found} GROUP BY tag"""
    elif facet is Facet.STATUS:
        sql = f"SELECT status, count(*) FROM marks WHERE paper IN {found} GROUP BY status"
    else:
        assert facet in (Facet.YEAR, Facet.DECISION, Facet.TYPE)
        sql = f"SELECT {facet}, count(*) FROM papers {where} GROUP BY {facet}"
    return {str(value): number for value, number in db.execute(sql, builder.parameters) if value}


def _venue_counts(db: Db, where: str, parameters: list[object]) -> dict[str, int]:
    """A paper without a short name counts for what it was published in, as one such paper spells that."""
    sql = f"""SELECT venue, iif(venue = '', {CONTAINER}, NULL) AS container, min(id), count(*)
              FROM papers {where} GROUP BY venue, container ORDER BY venue = ''"""
    spellings: dict[str, str] = {}
    found: Counter[str] = Counter()
    for venue, container, example, number in db.execute(sql, parameters).fetchall():
        if name := papers.details(db, example).citation.container if container else venue:
            found[spellings.setdefault(folded(name), name)] += number
    return dict(found)
