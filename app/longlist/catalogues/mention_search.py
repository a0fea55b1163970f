"""Looks for papers by title, link or first page in one catalogue after another, and weighs the matches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz

from longlist.catalogues.match_rules import same_paper
from longlist.catalogues.mention_rules import (
    IS_CUT,
    MAY_BE_WHOLE,
    Mention,
    is_same_edition,
    is_workshop,
    weigh,
)
from longlist.catalogues.page_finder import PageFinder
from longlist.catalogues.page_rules import weigh_page
from longlist.catalogues.paper_links import ANY_PAGE, addresses_of, are_of_two_papers, keys_of, title_in
from longlist.catalogues.sameness import are_unrelated, differs_in_edition, identity
from longlist.catalogues.title_index import TitleIndex
from longlist.model.citation import REFERENCE, Citation
from longlist.model.decision import Decision
from longlist.model.details import is_published
from longlist.model.identification import Ground, MatchReason
from longlist.model.progress import Progress, silently
from longlist.model.record import Record
from longlist.text.plain import to_plain

_MOST_OFFERS = 3
_CLEAR_LEAD = 0.2  # of the score for a first page
_FEWEST_CUT = 3  # titles, to show that the list's titles are cut off
_REPLACED = ("type", "title", "subtitle", "date", "venue", "container", "short_container", "event", REFERENCE)
_OF_AN_EDITION = ("decision", "volume", "issue", "number", "pages", "publisher", "place", "series", "editors")
LINK_FIELDS = ("doi", "arxiv", "openreview", "url", "pdf_url")


@dataclass(frozen=True, slots=True)
class Candidate:
    record: Record
    source: str
    score: float  # how alike the titles are: 1 for the same title or link
    reasons: tuple[MatchReason, ...]

    def has(self, ground: Ground) -> bool:
        return any(reason.ground is ground for reason in self.reasons)

    @property
    def is_certain(self) -> bool:
        return not any(reason.ground.is_doubt for reason in self.reasons)

    def without(self, reason: MatchReason) -> "Candidate":
        return replace(self, reasons=tuple(one for one in self.reasons if one != reason))

    def doubted(self, text: str, ground: Ground = Ground.RIVAL) -> "Candidate":
        return replace(self, reasons=(*self.reasons, MatchReason(ground, text)))


class MentionSearch:
    """It keeps only the candidates, so that one catalogue at a time is in memory."""

    def __init__(self, mentions: Mapping[int, Mention]) -> None:
        self.mentions = dict(mentions)
        self._candidates: dict[int, list[Candidate]] = defaultdict(list)
        self._cut: set[int] = set()  # the papers whose title is the start of a record's

    def look_in(
        self,
        index: TitleIndex,
        source: str,
        progress: Progress = silently,
        only: Iterable[int] | None = None,
    ) -> None:
        wanted = list(self.mentions if only is None else only)
        if with_pages := {paper for paper in wanted if self.mentions[paper].page}:
            progress(f"Searching {source}", 0, 0)
            self._look_for_pages(with_pages, index, source)
        for done, paper in enumerate(one for one in wanted if one not in with_pages):
            if done % 50 == 0:
                progress(f"Searching {source}", done, len(self.mentions))
            mention = self.mentions[paper]
            linked = index.linked(mention.citation) if mention.keys else []
            self._consider(paper, linked, index, source, is_linked=True)
            starting = index.starting_with(mention.title)
            self._consider(paper, [one for one in starting if one not in linked], index, source)
            if not any(one.score == 1 and one.is_certain for one in self._candidates[paper]):
                near = {*index.near(mention.title), *index.within(mention.reference)}
                self._consider(paper, sorted(near.difference(linked, starting)), index, source)

    def add(self, paper: int, candidate: Candidate) -> None:
        self._candidates[paper].append(candidate)
        if IS_CUT in candidate.reasons and candidate.without(MAY_BE_WHOLE).is_certain:
            self._cut.add(paper)

    def doubt_workshops(self, source: str) -> None:
        """For a catalogue that the user did not choose, where a main version may be in another."""
        doubt = "The record is of a workshop, and your list may mean a later version."
        for paper, mention in self.mentions.items():
            for place, one in enumerate(self._candidates[paper]):
                is_meant = mention.edition.venue or mention.place or one.has(Ground.SAME_LINK)
                if (
                    one.source == source
                    and one.without(MAY_BE_WHOLE).is_certain
                    and is_workshop(one.record.citation)
                    and not is_meant
                ):
                    self._candidates[paper][place] = one.doubted(doubt, Ground.OTHER_VERSION)

    def offers(self, paper: int) -> list[Candidate]:
        """One certain candidate, or up to three likely ones with the best first, or none."""
        mention = self.mentions.get(paper)
        return _offers(self._weighed(paper), _is_rival_for_page if mention and mention.page else _is_rival)

    def unsettled(self) -> list[int]:
        """The papers for which no record has been found that nothing speaks against."""
        return [paper for paper in self.mentions if not any(one.is_certain for one in self._weighed(paper))]

    def is_confirmed(self, paper: int) -> bool:
        """Whether its link or its edition has settled its record, so that no other could be a rival."""
        return any(
            one.is_certain
            and one.score == 1
            and one.record.abstract
            and (one.has(Ground.SAME_LINK) or one.has(Ground.SAME_EDITION))
            for one in self._candidates[paper]
        )

    def _weighed(self, paper: int) -> list[Candidate]:
        """In a list that cuts its titles off, one that could be whole is taken to be cut off too."""
        if len(self._cut) < _FEWEST_CUT:
            return self._candidates[paper]
        return [one.without(MAY_BE_WHOLE) for one in self._candidates[paper]]

    @cached_property
    def _finder(self) -> PageFinder:
        return PageFinder({paper: one.page for paper, one in self.mentions.items() if one.page})

    def _look_for_pages(self, papers: set[int], index: TitleIndex, source: str) -> None:
        pairs = {
            (paper, position)
            for position, title in enumerate(index.titles)
            for paper in self._finder.with_title(title.letters)
        }
        # Reading the abstracts takes longest, and is for papers that have another title by now.
        if not papers.isdisjoint(self.unsettled()):
            for position, abstract in enumerate(index.abstracts):
                pairs.update((paper, position) for paper in self._finder.with_abstract(abstract))
        if len(index.titles) <= _MOST_OFFERS:  # the answer to a look-up by id
            pairs.update((paper, position) for paper in papers for position in range(len(index.titles)))
        for paper, position in sorted(pair for pair in pairs if pair[0] in papers):
            mention, record = self.mentions[paper], index.record_at(position)
            score, reasons = weigh_page(mention.page, record) if mention.page else (0, [])
            if reasons and not _is_rejected(mention, record.citation):
                self.add(paper, Candidate(record, source, score, tuple(reasons)))

    def _consider(
        self, paper: int, positions: list[int], index: TitleIndex, source: str, *, is_linked: bool = False
    ) -> None:
        mention = self.mentions[paper]
        for position in positions:
            record = index.record_at(position)
            reasons = weigh(mention, record, index, is_linked=is_linked)
            if reasons and not _is_rejected(mention, record.citation):
                ratio = fuzz.ratio(mention.title.letters, index.titles[position].letters)
                score = 1.0 if is_linked else ratio / 100
                self.add(paper, Candidate(record, source, score, tuple(reasons)))


def page_offers(candidates: Iterable[Candidate]) -> list[Candidate]:
    """As `MentionSearch.offers`, of those that were weighed against one first page."""
    return _offers(candidates, _is_rival_for_page)


def _offers(
    candidates: Iterable[Candidate], is_rival: Callable[[Candidate, Candidate], bool]
) -> list[Candidate]:
    distinct: list[Candidate] = []
    for one in sorted(candidates, key=_rank, reverse=True):
        if not any(_are_one(one.record, kept.record) for kept in distinct):
            distinct.append(one)
    if not distinct:
        return []
    best, *others = distinct[:_MOST_OFFERS]
    if rival := next((one for one in others if is_rival(one, best)), None):
        citation = rival.record.citation
        where = f" ({citation.venue_and_year})" if citation.venue_and_year else ""
        best = best.doubted(f"Another record fits too: “{to_plain(citation.full_title)}”{where}.")
    if best.is_certain:
        return [best]
    return [best, *(one.doubted("Another record fits as well or better.") for one in others)]


def completed(given: Citation, found: Citation) -> Citation:
    """The record that was found, with what only the list knew."""
    if found.arxiv and not is_published(found) and Mention(given).place:
        # arXiv does not know where its preprint was published.
        found = given.changed(title=found.title, subtitle="", authors=found.authors, arxiv=found.arxiv).over(
            Citation(url=found.url, pdf_url=found.pdf_url, code_url=found.code_url)
        )
        return found.changed(**{REFERENCE: ""})
    dropped = _REPLACED if is_same_edition(given, found) else (*_REPLACED, *_OF_AN_EDITION)
    own = Citation(**{name: value for name, value in given.values().items() if name not in dropped})
    is_finer = given.decision.is_accepted and found.decision is Decision.ACCEPTED
    if is_finer and not differs_in_edition(given, found):
        found = found.changed(decision=given.decision)  # "oral" says more than "accepted"
    keys = keys_of(given)
    if are_of_two_papers(keys, keys_of(found)):
        return found.over(
            own.changed(**dict.fromkeys(LINK_FIELDS, ""))
        )  # the list's link was another paper's
    ids = {site: keys[site] for site in ("arxiv", "doi", "openreview") if site in keys}
    # A link that the record cannot stand for, such as a project's page, is the one that the user chose.
    link = keys_of(Citation(url=given.url)).items()
    if ANY_PAGE in dict(link) and addresses_of(found).isdisjoint(link) and not title_in(given.url):
        found = found.changed(url=given.url)
    return found.over(own.changed(**ids))


def _is_rejected(mention: Mention, found: Citation) -> bool:
    if not mention.rejected:
        return False
    return not mention.rejected.isdisjoint(map(identity, (found, completed(mention.citation, found))))


def _rank(one: Candidate) -> tuple[object, ...]:
    evidence = (one.has(Ground.SAME_LINK), one.score == 1, one.has(Ground.SAME_EDITION))
    is_accepted = not one.record.citation.decision.is_unpublished
    completeness = is_published(one.record.citation), bool(one.record.abstract)
    return one.is_certain, *evidence, one.has(Ground.SAME_AUTHORS), is_accepted, one.score, completeness


def _are_one(one: Record, other: Record) -> bool:
    """Whether they are one publication in two catalogues, or a publication and its preprint or submission."""
    are_published = is_published(one.citation) and is_published(other.citation)
    return same_paper(one, other) and not (are_published and differs_in_edition(one.citation, other.citation))


def _is_rival(other: Candidate, best: Candidate) -> bool:
    if best.has(Ground.SAME_LINK):
        # The list's link is one paper's, and its title another's.
        is_named = other.is_certain and other.score == 1 and not best.has(Ground.SAME_TITLE)
        return other.has(Ground.SAME_LINK) or is_named
    if other.has(Ground.SAME_LINK):
        return True
    if best.has(Ground.SAME_EDITION) and not other.has(Ground.SAME_EDITION) and best.score >= other.score:
        return False
    if best.score == 1:
        return other.score == 1 and not _is_ruled_out(other)
    # A damaged title must be clearly nearer to one record than to any other, or the start of only one.
    is_as_near = other.score >= max(best.score - 0.02, 0.9)
    return not _is_ruled_out(other) and (other.has(Ground.SAME_TITLE) or is_as_near)


def _is_rival_for_page(other: Candidate, best: Candidate) -> bool:
    if not (other.record.citation.authors and best.record.citation.authors):
        # A bare title or abstract that fits is the same paper, unless the page has several abstracts.
        is_other = are_unrelated(other.record.abstract, best.record.abstract)
        return other.is_certain and is_other and not best.has(Ground.SAME_TITLE)
    if other.has(Ground.SAME_TITLE) and other.has(Ground.SAME_AUTHORS) and not best.has(Ground.SAME_TITLE):
        return not best.has(Ground.SAME_LINK)
    grounds = (Ground.SAME_LINK, Ground.SAME_TITLE, Ground.SAME_EDITION, Ground.SAME_AUTHORS)
    if any(best.has(ground) and not other.has(ground) for ground in grounds):
        return False
    return other.is_certain and other.score > best.score - _CLEAR_LEAD


def _is_ruled_out(one: Candidate) -> bool:
    return any(map(one.has, (Ground.OTHER_AUTHORS, Ground.OTHER_EDITION, Ground.OTHER_LINK)))
