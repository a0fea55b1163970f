"""Finding papers: words through the index, everything else through the library."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING

from longlist.library import Library
from longlist.library.pdfs import cached_texts
from longlist.library.searching import indexing, pdf_indexing
from longlist.library.searching.other_fields import as_other_fields
from longlist.library.searching.pdf_hits import PdfHits
from longlist.model.decision import Decision
from longlist.model.errors import SystemFaultError, UsageError
from longlist.model.progress import Progress, silently
from longlist.model.query import (
    EVERYTHING,
    Facet,
    Field,
    Query,
    also_in_pdfs,
    has_pdf_words,
    has_words,
    wanted_words,
)
from longlist.model.query_parser import parse
from longlist.model.query_texts import PaperTexts
from longlist.model.scope import Order, Scope, Shelf
from longlist.search.manifest import DAMAGE, Manifest, discard_manifest
from longlist.storage import filters, index_queue, marks, orders, pdf_index
from longlist.storage.values import Db

if TYPE_CHECKING:
    from longlist.search.pdf_matching import PdfMatches

_EVERYWHERE = Scope()
_PLAIN_PAPERS_A_SECOND = 1000
_FEW = 100  # papers that wait for the index and are still matched on their text within a keystroke
_BATCH = 100
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Found:
    ids: Sequence[int] = ()
    is_complete: bool = True  # if not, more may be found once the index has caught up
    suggestion: str = ""  # a respelled or rewritten query that does find something
    query: Query = EVERYTHING
    in_pdfs: PdfHits | None = field(default=None, compare=False)  # if the query looks inside them
    lacks_pdfs: bool = False  # it is incomplete because some PDFs are not indexed yet

    @property
    def is_ranked(self) -> bool:
        return bool(wanted_words(self.query))

    def hits(self, plain: str, field: Field = Field.ANY) -> list[tuple[int, int]]:
        """What to mark in `plain`, as (start, end) in Python characters. Say which `field` the text is."""
        if not self.is_ranked:
            return []
        from longlist.search.plain import hits

        return hits(self.query, plain, field)


def search(
    library: Library,
    query: str | Query,
    scope: Scope = _EVERYWHERE,
    order: Order = Order.RELEVANCE,
    *,
    typing: bool = False,
    complete: bool = True,
    with_pdfs: bool = False,
    progress: Progress = silently,
) -> Found:
    """The papers on a shelf that answer `query`.

    Without `complete` the answer comes at once, from what is indexed and the newest of what is not.
    `with_pdfs` looks for the words that have no prefix inside PDFs too.
    """
    tree = parse(query, typing=typing) if isinstance(query, str) else query
    if not has_words(tree):
        with library.store.read() as db:
            return Found(filters.ordered(db, tree, scope, order), query=tree)
    text = query if isinstance(query, str) else ""
    return _WordSearch(library, text, tree, scope, order, typing, complete, with_pdfs, progress).run()


def count_with_pdfs(library: Library, query: str, scope: Scope = _EVERYWHERE, *, typing: bool = False) -> int:
    """For a query that found nothing: how many papers it finds if it looks inside the indexed PDFs too."""
    if not pdf_indexing.has_pdfs(library):
        return 0
    return len(search(library, parse(query, typing=typing), scope, complete=False, with_pdfs=True).ids)


def sharing_words(library: Library, texts: Sequence[Sequence[str]], limit: int) -> set[int] | None:
    """For each set of words, the papers that have most of them; None if the index cannot say."""
    from longlist.search.index import open_index

    with library.store.read() as db, suppress(*DAMAGE):
        _, manifest = indexing.state(library, db)
        if manifest is not None:
            index = open_index(indexing.folder_of(library), manifest)
            return {
                *index_queue.waiting(db),
                *(paper for words in texts for paper in index.sharing(words, limit)),
            }
    return None


def facet_counts(
    library: Library,
    query: str | Sequence[int],
    facet: Facet,
    scope: Scope = _EVERYWHERE,
    *,
    typing: bool = False,
) -> dict[str, int]:
    """How many of the papers that a query finds, or of the papers given, have each value of `facet`."""
    tree, among = (parse(query, typing=typing), None) if isinstance(query, str) else (EVERYTHING, query)
    if has_words(tree):
        tree, among = EVERYTHING, search(library, tree, scope, complete=False).ids
    with library.store.read() as db:
        counts = filters.counts(db, facet, tree, scope, among)
    if facet is Facet.DECISION and (accepted := sum(n for d, n in counts.items() if Decision(d).is_accepted)):
        counts[Decision.ACCEPTED.value] = accepted
    return counts


def _texts(db: Db, papers: Sequence[int], progress: Progress) -> Iterator[PaperTexts]:
    for start in range(0, len(papers), _BATCH):
        if len(papers) > _BATCH:
            progress("Searching", start, len(papers))
        yield from index_queue.texts(db, papers[start : start + _BATCH])


class _DamagedPdfIndexError(Exception):
    """Its argument is the token of the index."""


@dataclass(frozen=True, slots=True)
class _WordSearch:
    library: Library
    text: str
    query: Query
    scope: Scope
    order: Order
    typing: bool
    complete: bool
    with_pdfs: bool
    progress: Progress
    damaged: set[str] = field(default_factory=set)  # the tokens of indexes that could not be read

    def run(self) -> Found:
        """Answers from the index. A damaged one is rebuilt once, and after that done without."""
        while True:
            if self.complete and len(self.damaged) < 2:
                self._catch_up()
                self._catch_up_with_pdfs()
            with self._snapshot() as (db, token, manifest):
                try:
                    return self._answer(db, manifest)
                except _DamagedPdfIndexError as error:
                    self.damaged.add(error.args[0])
                    discard_manifest(pdf_indexing.folder_of(self.library), error.args[0])
                except DAMAGE:
                    if manifest is None:
                        raise
                    self.damaged.add(token)
                    discard_manifest(indexing.folder_of(self.library), token)

    def _catch_up(self) -> None:
        """Indexing many papers takes little longer than reading them, and is of use afterwards."""
        if self.library.store.is_in_transaction:
            return  # the caller is holding a snapshot
        with self.library.store.read() as db:
            token, manifest = indexing.state(self.library, db)
            waiting = indexing.unindexed_count(db, manifest)
        is_lost = bool(token) and manifest is None
        if waiting > _FEW or is_lost:
            try:
                indexing.drain(self.library, self.progress, patience=waiting / _PLAIN_PAPERS_A_SECOND)
            except SystemFaultError as error:
                _log.info("Searching without the index, which is only slower. %s", error)

    def _catch_up_with_pdfs(self) -> None:
        if has_pdf_words(self._widened(self.query)) and not self.library.store.is_in_transaction:
            pdf_indexing.drain(self.library, self.progress)

    def _widened(self, query: Query) -> Query:
        return also_in_pdfs(query) if self.with_pdfs else query

    def _in_pdfs(self, db: Db, query: Query, files: Sequence[pdf_index.SearchedFile]) -> "PdfMatches | None":
        """Where the query's words are in the files. None if there is no index."""
        from longlist.search.index import open_index
        from longlist.search.pdf_matching import PdfMatches

        token, manifest = pdf_indexing.state(self.library, db)
        if not files or manifest is None or token in self.damaged:
            return None
        try:
            index = open_index(pdf_indexing.folder_of(self.library), manifest)
            return PdfMatches(index, [(file.key, file.paper) for file in files], query)
        except DAMAGE as error:
            raise _DamagedPdfIndexError(token) from error

    @contextmanager
    def _snapshot(self) -> Iterator[tuple[Db, str, Manifest | None]]:
        """The library with its index. If many papers must be read, it is a copy, so that no edit waits."""
        with self.library.store.read() as db:
            token, manifest = self._usable_index(db)
            if not self.complete or indexing.unindexed_count(db, manifest) <= _FEW:
                yield db, token, manifest
                return
        with self.library.store.long_read() as db:
            yield db, *self._usable_index(db)

    def _usable_index(self, db: Db) -> tuple[str, Manifest | None]:
        token, manifest = indexing.state(self.library, db)
        return token, None if token in self.damaged else manifest

    def _answer(self, db: Db, manifest: Manifest | None) -> Found:
        from longlist.search.index import open_index
        from longlist.search.ranking import Ranker
        from longlist.search.unindexed import Unindexed

        index = open_index(indexing.folder_of(self.library), manifest or ())
        if manifest is None:
            waiting = index_queue.every_paper(db)
        else:
            # During a large import nearly all of the queue is newer than the index, and of no concern to it.
            waiting = index_queue.waiting(db) if self.complete else index_queue.newest_waiting(db, _FEW + 1)
        read = waiting if self.complete else waiting[-_FEW:]
        stale = index_queue.waiting_up_to(db, int(index.ids.max(initial=0))) if waiting else []
        is_everywhere = self.scope.shelf is Shelf.ALL
        shelf = [] if is_everywhere else filters.ordered(db, EVERYTHING, self.scope, Order.NATURAL)

        files = cache(partial(pdf_index.files, db))

        @cache
        def in_pdfs(query: Query) -> "PdfMatches | None":
            return self._in_pdfs(db, query, files()) if has_pdf_words(query) else None

        def ranked(query: Query) -> list[int]:
            unindexed = Unindexed(query, _texts(db, read, self.progress))
            ranking = Ranker(index, stale, unindexed, partial(filters.passing, db), in_pdfs(query))
            allowed = ~ranking.among(marks.trashed(db)) if is_everywhere else ranking.among(shelf)
            return ranking.best_first(query, allowed)

        query = self._widened(self.query)
        ids, pdfs = ranked(query), in_pdfs(query)
        lacks_pdfs = not pdfs.is_complete if pdfs else has_pdf_words(query) and bool(files())
        suggestion = ""
        if not ids and self.text and len(waiting) <= _FEW and not lacks_pdfs:
            from longlist.search.spelling import respellings

            segments = [*index.segments, *(pdfs.index.segments if pdfs else ())]
            versions = chain(as_other_fields(self.text), respellings(self.text, self.query, segments))
            with suppress(UsageError):  # the new text may be beyond a query's limits
                trees = ((text, self._widened(parse(text + " ", typing=True))) for text in versions)
                suggestion = next((text for text, tree in trees if ranked(tree)), "")
        if self.order is not Order.RELEVANCE or not wanted_words(self.query):
            ids = orders.arranged(db, ids, self.scope, self.order)
        hits = PdfHits(query, pdfs, files(), cached_texts.folder_of(self.library)) if pdfs else None
        is_complete = len(read) == len(waiting) and not lacks_pdfs
        return Found(ids, is_complete, suggestion, query, hits, lacks_pdfs)
