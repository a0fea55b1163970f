"""Finds the papers of the library that first pages of PDFs belong to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from longlist.catalogues.mention_search import Candidate, page_offers
from longlist.catalogues.page_finder import PageFinder, letters_in
from longlist.catalogues.page_rules import Page, weigh_page
from longlist.catalogues.sameness import identity
from longlist.library import Library
from longlist.library.duplicates import incoming
from longlist.library.identifying import applying
from longlist.library.identifying.completion import OWN_PAPERS, propose
from longlist.model.first_page import SUPPLEMENT
from longlist.model.identification import Ground
from longlist.model.progress import Progress
from longlist.model.record import Record
from longlist.storage import attachments, first_pages, papers, proposals
from longlist.storage.values import Db
from longlist.text.fingerprint import fingerprint
from longlist.text.markup import as_markup

_STAGE = "Looking for the PDFs' papers"
_MOST_OF_A_TITLE = 20


class Found(NamedTuple):
    paper: int | None  # if it is certain
    offers: list[Candidate]  # otherwise, for review


class _Weighed(NamedTuple):
    is_trashed: bool
    paper: int
    candidate: Candidate


def find(
    db: Db, pages: Mapping[int, Page], progress: Progress, among: Sequence[int] | None = None
) -> dict[int, Found]:
    """By the keys of `pages`. The whole library is read only for those that their title does not settle."""
    found = {}
    if among is None:
        for number, page in pages.items():
            title_print = fingerprint(as_markup(page.first.title))
            titled = papers.with_print(db, "title_print", title_print, _MOST_OF_A_TITLE)
            if (one := _choose(db, page, titled)).paper and one.offers[0].has(Ground.SAME_AUTHORS):
                found[number] = one
    if not (rest := {number: page for number, page in pages.items() if number not in found}):
        return found
    finder, candidates = PageFinder(rest), defaultdict(list)
    ids = first_pages.all_papers(db) if among is None else list(among)
    for done, (paper, title, abstract, doi, arxiv) in enumerate(first_pages.comparable(db, ids)):
        if done % 1000 == 0:
            progress(_STAGE, done, len(ids))
        by_name = (*finder.with_title(letters_in(title)), *finder.with_id(doi), *finder.with_id(arxiv))
        for number in {*by_name, *finder.with_abstract(abstract)}:
            candidates[number].append(paper)
    found |= {number: _choose(db, page, candidates[number]) for number, page in rest.items()}
    return found | _contested(db, pages, found)


def join_added(library: Library, added: Sequence[int], step: str, progress: Progress) -> int:
    """Merges earlier PDFs with the added papers that they belong to. Returns how many."""
    with library.store.read() as db:
        new = set(added)
        earlier = {
            paper: Page(one) for paper, one in first_pages.of_unidentified(db).items() if paper not in new
        }
        found = find(db, earlier, progress, added) if earlier else {}
    if not any(one.offers for one in found.values()):
        return 0
    joined = 0
    with library.store.write("Identify", joins=step) as db:
        rejected = proposals.rejected(db, found)
        for paper in first_pages.of_unidentified(db, found):  # the library may have changed meanwhile
            holder, offers = found[paper]
            offers = [one for one in offers if identity(one.record.citation) not in rejected.get(paper, ())]
            if offers and holder and papers.existing(db, [holder]):
                if incoming.may_merge_unasked(db, holder, paper):
                    applying.absorb_pdf(db, holder, paper)
                    joined += 1
            elif not proposals.of_paper(db, paper):
                offer(db, paper, offers)
    return joined


def offer(db: Db, paper: int, offers: Sequence[Candidate]) -> None:
    """Puts likely papers up for review."""
    if whole := [one for one in offers if one.record.citation.title]:
        propose(db, paper, whole)


def _contested(db: Db, pages: Mapping[int, Page], found: Mapping[int, Found]) -> dict[int, Found]:
    """Those that only a title ties to a paper which a different PDF has, or claims too, now for review."""
    claims = defaultdict(list)
    for number, one in found.items():
        if one.paper and not pages[number].is_supplement:
            claims[one.paper].append(number)
    contested = {}
    for paper, numbers in claims.items():
        for number in numbers:
            page, best = pages[number], found[number].offers[0]
            if any(map(best.has, (Ground.SAME_AUTHORS, Ground.SAME_PHRASES, Ground.SAME_LINK))):
                continue
            files = attachments.files_by_paper(db, [paper]).get(paper, ())
            held = (Page(first_pages.of_file(db, file.id)) for file in files if file.title != SUPPLEMENT)
            others = (*held, *(pages[other] for other in numbers[:_MOST_OF_A_TITLE]))
            if any(_are_namesakes(page, other) for other in others):
                # Not as a rival, since completion weighs rivals afresh and would drop the doubt.
                doubted = best.doubted("A different PDF has this title too.", Ground.SHORT)
                contested[number] = Found(None, [doubted])
    return contested


def _are_namesakes(page: Page, other: Page) -> bool:
    has_same_title = bool(other.first.text) and page.title.letters == other.title.letters
    return has_same_title and page.first != other.first and not page.is_of_same_paper(other)


def _choose(db: Db, page: Page, ids: Sequence[int]) -> Found:
    weighed = []
    for paper in papers.load(db, ids) if ids else ():
        citation = paper.citation.changed(title="") if paper.title_is_guess else paper.citation
        if paper.title_is_from_pdf:
            citation = citation.changed(doi="")  # a guess, which nothing could confirm
        record = Record(citation, paper.abstract)
        score, reasons = weigh_page(page, record, is_listed=True)
        if reasons:
            candidate = Candidate(record, OWN_PAPERS, score, tuple(reasons))
            weighed.append(_Weighed(paper.trashed, paper.id, candidate))
    if any(one.candidate.is_certain and not one.is_trashed for one in weighed):
        weighed = [one for one in weighed if not one.is_trashed]
    offers = page_offers([one.candidate for one in weighed if one.candidate.is_certain or not one.is_trashed])
    if offers and offers[0].is_certain:
        return Found(next(one.paper for one in weighed if one.candidate is offers[0]), offers)
    return Found(None, offers)
