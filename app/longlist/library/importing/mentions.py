"""Finds the paper of the library that a line of a list names by its title or its link alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from longlist.catalogues.mention_rules import Mention, fits_link
from longlist.catalogues.sameness import differs_in_edition, same_id, share_an_author
from longlist.library.drafts import Draft
from longlist.library.organising import editing
from longlist.model.citation import Citation
from longlist.model.details import Details, is_published
from longlist.model.record import Problem, Record
from longlist.storage import keys, marks, papers
from longlist.storage.values import Db
from longlist.text.plain import to_plain

_MOST_OF_A_TITLE = 50  # papers that are compared
_FEWEST_WORDS = 3  # a shorter title, such as "Deep Learning", is that of many works
_YEARS_TO_PUBLISH = 3
_IDS = ("doi", "arxiv", "openreview")


class Mentions:
    """It is used within one write to the library."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._ambiguous: dict[int, int] = {}  # by digest, how many papers fit
        self.notices: list[Problem] = []

    def find(self, draft: Draft) -> int | None:
        """None unless it is beyond doubt."""
        named = draft.citation
        # Longlist's own export may give only a key and a stand-in title, which no title's print finds.
        keyed = keys.holder(self._db, draft.key) if draft.key else None
        if keyed and named.title and _words(papers.details(self._db, keyed).citation) == _words(named):
            return keyed
        linked = {paper for link in _links(named) for paper in self._by_link.get(link, ())}
        found = {paper: held for paper, held in self._records(linked) if _is_linked(held, named)}
        if not found:
            titled = papers.with_print(self._db, "title_print", draft.rows.title_print, _MOST_OF_A_TITLE)
            found = {paper: held for paper, held in self._records(set(titled)) if _may_be(held, named)}
        if len(found) > 1:
            found = self._likeliest(found, draft)
        if len(found) > 1:
            self._ambiguous[draft.digest] = len(found)
        return next(iter(found)) if len(found) == 1 else None

    def take(self, paper: int, draft: Draft) -> None:
        """A list is no authority on a paper. It fills gaps, and gives a full record only its links."""
        details, named = papers.details(self._db, paper), draft.citation
        if details.abstract.strip() or details.record.authors:
            named = Citation(url=named.url, pdf_url=named.pdf_url, code_url=named.code_url)
        whole = details.record.over(named)
        if whole != details.record:
            found = Details(record=named, record_origin=draft.origin)
            editing.revise(
                self._db, paper, details.with_record(whole, details.record_origin or draft.origin, found)
            )

    def note(self, paper: int, draft: Draft, *, is_new: bool) -> None:
        """What became of a line. A later one can then find the paper by the same links."""
        if is_new and (count := self._ambiguous.get(draft.digest)):
            message = f"{count} papers in the library fit this line equally well, so it was added as another."
            self.notices.append(Problem(draft.file, draft.line or None, message))
        for link in _links(draft.citation):
            self._by_link[link].add(paper)

    @cached_property
    def _by_link(self) -> defaultdict[str, set[int]]:
        """Only DOIs have an index, so the library is read once for all the lines."""
        found = defaultdict(set)
        for paper, *values in papers.links(self._db):
            for link in _spelled(*values):
                found[link].add(paper)
        return found

    def _records(self, among: set[int]) -> Iterator[tuple[int, Citation]]:
        for paper in sorted(among):
            details = papers.details(self._db, paper)
            yield paper, details.citation.changed(title="") if details.title_is_guess else details.citation

    def _likeliest(self, found: dict[int, Citation], draft: Draft) -> dict[int, Citation]:
        named, trashed = draft.citation, set(marks.trashed(self._db))
        first = next(iter(found.values()))
        are_versions = all(share_an_author(first, held) for held in found.values())
        tests: list[Callable[[int, Citation], object]] = [
            lambda paper, _: draft.key and keys.holder(self._db, draft.key) == paper,
            lambda paper, _: paper not in trashed,
            lambda _, held: share_an_author(held, named),
            lambda _, held: not differs_in_edition(held, named),
            lambda _, held: are_versions and is_published(held),
        ]
        for test in tests:
            found = {paper: held for paper, held in found.items() if test(paper, held)} or found
        return found


def _links(citation: Citation) -> Iterator[str]:
    return _spelled(citation.doi, citation.arxiv, citation.openreview, citation.url, citation.pdf_url)


def _spelled(doi: str, arxiv: str, openreview: str, *addresses: str) -> Iterator[str]:
    """Each in one spelling."""
    ids = zip(_IDS, (doi.lower(), arxiv, openreview), strict=True)
    yield from (f"{name} {value}" for name, value in ids if value)
    yield from (re.sub(r"^https?://(?:www\.)?|/$", "", address) for address in addresses if address)


def _is_linked(held: Citation, named: Citation) -> bool:
    """Lists have links that were copied from the line above, and papers may share a project's page."""
    ours, theirs = _words(held), _words(named)
    if not (ours and theirs):
        return True
    if not same_id(held, named):
        return ours == theirs
    return fits_link(Mention(named), Record(held))


def _may_be(held: Citation, named: Citation) -> bool:
    """Of two with one title: whether nothing else tells them apart."""
    if re.findall("[+#]", held.title) != re.findall("[+#]", named.title):
        return False
    if any(held.get(name) and named.get(name) and not same_id(held, named) for name in ("doi", "arxiv")):
        return False
    if held.authors and named.authors:
        return share_an_author(held, named)
    years = abs(held.year - named.year) if held.year and named.year else 0
    return years <= (_YEARS_TO_PUBLISH if len(_words(named)) >= _FEWEST_WORDS else 0)


def _words(citation: Citation) -> set[str]:
    return set(re.findall(r"\w+", to_plain(citation.full_title).casefold()))
