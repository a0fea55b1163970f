"""Finds, among the many papers that may share a title, the few that could be one given work."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from longlist.catalogues.sameness import people_of
from longlist.model.citation import Citation
from longlist.storage import papers
from longlist.storage.values import Db

_FEW = 8  # so many papers are quicker to compare than to index
_LETTERS = 12  # of a first name; more would only make more clues

_Clue = tuple[object, ...]


class Namesakes:
    """It lasts for one transaction, and must be told of each paper that is added or changed meanwhile.

    It leaves out only papers that have neither an id nor an author in common with the work, or have another
    DOI. A rule that takes such papers for one work cannot use it.
    """

    def __init__(self, db: Db) -> None:
        self._db = db
        self._by_title: dict[str, dict[_Clue, set[int]]] = {}
        self._changed: set[int] = set()

    def note_change(self, paper: int) -> None:
        if self._by_title:
            self._changed.add(paper)

    def candidates(self, title_print: str, work: Citation, *, of_any_year: bool = False) -> list[int]:
        """In order of id. Unless `of_any_year`, a common author counts only in the work's year."""
        db = self._db
        if title_print not in self._by_title:
            if len(few := papers.with_print(db, "title_print", title_print, _FEW + 1)) <= _FEW:
                return few
            self._by_title[title_print] = defaultdict(set)
            self._changed.update(papers.with_print(db, "title_print", title_print))
        while self._changed:
            self._index(self._changed.pop())
        index = self._by_title[title_print]
        found = {paper for clue in _sought(work, of_any_year) for paper in index.get(clue, ())}
        # Old clues are never taken out, so a paper may since have lost the title or been merged away.
        return [paper for paper in sorted(found) if title_print in papers.title_prints(db, paper)]

    def _index(self, paper: int) -> None:
        for title_print in self._by_title.keys() & papers.title_prints(self._db, paper):
            for clue in _offered(papers.details(self._db, paper).record):
                self._by_title[title_print][clue].add(paper)


def _offered(held: Citation) -> Iterator[_Clue]:
    """The clues that lead to a paper with this record."""
    yield from _ids(held)
    if not held.title:
        yield ("untitled",)
    for (family, first), year in product(_names(held), (held.year, "any")):
        yield "is", first, family, year, bool(held.doi)
        for start in _starts(first):
            yield "starts with", start, family, year, bool(held.doi)


def _sought(work: Citation, of_any_year: bool) -> Iterator[_Clue]:
    yield from _ids(work)
    yield ("untitled",)
    year = "any" if of_any_year else work.year
    # Between two records with DOIs, those decide.
    for (family, first), has_doi in product(_names(work), (False,) if work.doi else (False, True)):
        yield "starts with", first, family, year, has_doi
        for start in _starts(first):
            yield "is", start, family, year, has_doi


def _ids(work: Citation) -> Iterator[_Clue]:
    return ((name, work.get(name).lower()) for name in ("doi", "arxiv", "openreview") if work.get(name))


def _names(work: Citation) -> list[tuple[str, str]]:
    return [(family, first[:_LETTERS]) for family, firsts in people_of(work).items() for first in firsts]


def _starts(name: str) -> Iterator[str]:
    return (name[:length] for length in range(len(name) + 1))
