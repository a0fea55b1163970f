"""Decides which record each abstract is, and whether that is certain or only likely."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from longlist.catalogues import match_rules
from longlist.catalogues.abstract_index import AbstractIndex, Similarity
from longlist.catalogues.paragraphs import paragraphs_around
from longlist.catalogues.sameness import identity
from longlist.catalogues.wording import words
from longlist.model.identification import Edition, Ground, MatchReason
from longlist.model.progress import Progress, silently
from longlist.model.record import Record
from longlist.text.fingerprint import fingerprint
from longlist.text.plain import to_plain

_FEWEST_WORDS = 4  # fewer is a placeholder such as "Abstract Unavailable"
_MOST_OFFERS = 3
_RIVAL_SHARE = 0.6  # a record with this share of the best record's overlap puts that one in doubt
_PARAGRAPH_CONTAINED = 0.5  # a text with this share of its shingles in an abstract may be a paragraph of it
_JOINED_OVERLAP = 0.6  # joining removes papers, so it asks for more than identifying does
_WRONG_HEADING = 0.2  # when this share of a heading's papers is found elsewhere, the heading is what is wrong


@dataclass(frozen=True, slots=True)
class PaperToMatch:
    abstract: str
    edition: Edition | None = None  # what its heading says
    title: str = ""  # only if its file gave one
    rejected: Collection[str] = ()  # `identity` of each record that the user said it is not
    papers_under_heading: int = 0  # in the library, where only some of them are being matched


@dataclass(frozen=True, slots=True)
class Match:
    papers: tuple[int, ...]  # their ids; several are the paragraphs of one abstract
    record: int  # position among the records
    score: float  # 1 for the same text
    reasons: tuple[MatchReason, ...]
    false_titles: tuple[int, ...] = ()  # the papers whose title is really a paragraph of the abstract

    @property
    def is_certain(self) -> bool:
        return not any(reason.ground.is_doubt for reason in self.reasons)

    def with_reason(self, ground: Ground, text: str) -> Self:
        return replace(self, reasons=(*self.reasons, MatchReason(ground, text)))


def match(
    papers: Mapping[int, PaperToMatch],
    records: Sequence[Record],
    runs: Sequence[Sequence[int]] = (),
    progress: Progress = silently,
) -> list[Match]:
    """For each paper one certain match, or up to three likely ones with the best first, or none.

    `runs` holds the ids of papers that followed each other in a dump.
    """
    return _Matcher(dict(papers), records, progress).run(runs)


class _Matcher:
    """Papers are known by their ids, and records by their positions."""

    def __init__(
        self, papers: dict[int, PaperToMatch], records: Sequence[Record], progress: Progress
    ) -> None:
        self._papers, self._records, self._progress = papers, records, progress
        self._fingerprints: dict[str, str] = {}
        self._by_fingerprint: dict[str, list[int]] = defaultdict(list)
        for position, record in enumerate(records):
            if position % 500 == 0:
                progress("Preparing the catalogue", position, len(records))
            if _is_usable(record):
                self._by_fingerprint[self._fingerprint(record.abstract)].append(position)

    def run(self, runs: Sequence[Sequence[int]]) -> list[Match]:
        if not self._by_fingerprint:
            return []
        found: dict[int, list[Match]] = {}
        paragraph_of: dict[int, int] = {}  # by paper, the record of whose abstract it may be a paragraph
        false_titles = set()
        for done, (paper_id, paper) in enumerate(self._papers.items()):
            if done % 200 == 0:
                self._progress("Matching", done, len(self._papers))
            matches, near = self._match_text((paper_id,), paper)
            if matches and _has_false_title(paper, self._records[matches[0].record]):
                false_titles.add(paper_id)
                whole = replace(paper, title="", abstract=f"{paper.title}\n\n{paper.abstract}")
                self._papers[paper_id] = whole
                matches, near = self._match_text((paper_id,), whole)
            if matches:
                found[paper_id] = matches
            closest = max(near, key=lambda one: one.shared, default=None)
            if closest and closest.contained >= _PARAGRAPH_CONTAINED:
                paragraph_of[paper_id] = closest.record
        self._join_paragraphs(runs, paragraph_of, found)
        matches = [
            replace(one, false_titles=tuple(paper for paper in one.papers if paper in false_titles))
            for paper_id in sorted(found)
            for one in found[paper_id]
        ]
        self._doubt_other_editions(matches)
        return matches

    @cached_property
    def _index(self) -> AbstractIndex:
        """Built only if some paper has no exact match. Empty records keep the others' positions."""
        records = [record if _is_usable(record) else Record() for record in self._records]
        return AbstractIndex(records, self._progress)

    def _fingerprint(self, text: str) -> str:
        # Remembered, because it takes a parse and most of a dump's abstracts are in the catalogue verbatim.
        text = " ".join(text.split())
        if text not in self._fingerprints:
            self._fingerprints[text] = fingerprint(text)
        return self._fingerprints[text]

    def _match_text(self, ids: tuple[int, ...], paper: PaperToMatch) -> tuple[list[Match], list[Similarity]]:
        """The matches for one text and, if no record has exactly that text, the records nearest to it."""
        if _is_placeholder(paper.abstract):
            return [], []
        same = self._by_fingerprint.get(self._fingerprint(paper.abstract), [])
        if same := [record for record in same if not self._is_rejected(paper, record)]:
            reason = MatchReason(Ground.SAME_TEXT, "The abstracts are the same.")
            offers = [Match(ids, record, 1.0, (reason,)) for record in same]
            return self._choose(paper, offers, dict.fromkeys(same, 1.0)), []
        near = [
            one for one in self._index.nearest(paper.abstract) if not self._is_rejected(paper, one.record)
        ]
        offers = [self._offer(ids, paper, one) for one in near if match_rules.is_likely(one)]
        return self._choose(paper, offers, {one.record: one.overlap for one in near}), near

    def _offer(self, ids: tuple[int, ...], paper: PaperToMatch, similarity: Similarity) -> Match:
        record = self._records[similarity.record]
        reasons = match_rules.explain(similarity, paper.abstract, record, len(self._records))
        offer = Match(ids, similarity.record, match_rules.score(similarity), tuple(reasons))
        # A heading would say which version it is.
        if offer.is_certain and not paper.edition and match_rules.may_be_long_version(similarity, record):
            sentence = "The abstract is much longer than the record's, so it may be the journal version."
            return offer.with_reason(Ground.OTHER_VERSION, sentence)
        return offer

    def _is_rejected(self, paper: PaperToMatch, record: int) -> bool:
        return bool(paper.rejected) and identity(self._records[record].citation) in paper.rejected

    def _choose(self, paper: PaperToMatch, offers: list[Match], overlaps: dict[int, float]) -> list[Match]:
        """The best offer alone if nothing speaks against it, and otherwise the best few with their doubts."""
        if not offers:
            return []
        best, *others = self._ranked(paper, offers)
        rivals = [
            one
            for one in others
            if overlaps[one.record] >= _RIVAL_SHARE * overlaps[best.record]
            and self._agreement(paper, one) >= self._agreement(paper, best)
        ]
        if rivals and best.is_certain:
            title = to_plain(self._records[rivals[0].record].citation.full_title)
            best = best.with_reason(Ground.RIVAL, f"Another record has much the same abstract: “{title}”.")
        title = self._records[best.record].citation.full_title
        if paper.title and not match_rules.titles_agree(paper.title, title):
            best = best.with_reason(Ground.OTHER_TITLE, "The imported file gives another title.")
        if best.is_certain:
            return [best]
        others = [one.with_reason(Ground.RIVAL, "Another record fits as well or better.") for one in others]
        return [best, *others]

    def _ranked(self, paper: PaperToMatch, offers: list[Match]) -> list[Match]:
        """The best few offers, best first, with one for each work however many records describe it."""
        if len(offers) == 1:
            return offers
        abstract = set(words(paper.abstract))

        def rank(offer: Match) -> tuple[object, ...]:
            citation = self._records[offer.record].citation
            # Of two papers filed with one abstract, the true one has more of its title's words in it.
            title = words(citation.full_title)
            title_fit = sum(word in abstract for word in title) / (len(title) or 1)
            # Certain offers come first. Among those, agreeing with what is known counts most.
            if not offer.is_certain:
                return False, offer.score, title_fit
            completeness = not citation.decision.is_unpublished, bool(citation.authors)
            return True, self._agreement(paper, offer), completeness, offer.score, title_fit

        ranked: list[Match] = []
        for offer in sorted(offers, key=rank, reverse=True):
            record = self._records[offer.record]
            if not any(match_rules.same_paper(record, self._records[kept.record]) for kept in ranked):
                ranked.append(offer)
                if len(ranked) == _MOST_OFFERS:
                    break
        return ranked

    def _agreement(self, paper: PaperToMatch, offer: Match) -> tuple[bool, bool]:
        """Whether the record has the paper's title, and whether it has its edition. Greater is better."""
        citation = self._records[offer.record].citation
        return (
            bool(paper.title) and match_rules.same_title(paper.title, citation.full_title),
            paper.edition is not None and paper.edition.is_same(Edition.of(citation)),
        )

    def _join_paragraphs(
        self, runs: Sequence[Sequence[int]], paragraph_of: dict[int, int], found: dict[int, list[Match]]
    ) -> None:
        """Replaces, in `found`, the matches of consecutive paragraphs with one match for all of them."""
        whole = {paper_id for paper_id, matches in found.items() if matches[0].score == 1.0}
        for run in runs:
            self._progress("Matching", len(self._papers), len(self._papers))
            # A whole abstract is given as an empty text, so that it is never joined to another.
            texts = ["" if paper_id in whole else self._papers[paper_id].abstract for paper_id in run]
            for place, paper_id in enumerate(run):
                if paper_id not in paragraph_of or paper_id in whole:
                    continue
                stretch = paragraphs_around(place, texts, self._records[paragraph_of[paper_id]].abstract)
                parts = tuple(run[stretch])
                if len(parts) > 1 and (joined := self._match_joined(parts)):
                    for part in parts:
                        found.pop(part, None)
                    found[parts[0]] = [joined]
                    whole.update(parts)
                    texts[stretch] = [""] * len(parts)

    def _match_joined(self, parts: tuple[int, ...]) -> Match | None:
        """The match for these papers read as one abstract, if it is beyond doubt."""
        papers = [self._papers[part] for part in parts]
        text = "\n\n".join(paper.abstract for paper in papers)
        rejected = {record for paper in papers for record in paper.rejected}
        matches, near = self._match_text(parts, replace(papers[0], abstract=text, rejected=rejected))
        if not matches or not matches[0].is_certain:
            return None
        if near and max(one.overlap for one in near) < _JOINED_OVERLAP:
            return None
        sentence = f"{len(parts)} paragraphs in a row make this abstract."
        return matches[0].with_reason(Ground.PARAGRAPHS, sentence)

    def _doubt_other_editions(self, matches: list[Match]) -> None:
        """Adds a doubt to each match whose edition is not the one in its paper's heading.

        A journal version or a resubmission can have the same abstract. But if many of a heading's papers
        are found nearly word for word in other editions, the heading is wrong, and the matches stand.
        """
        mismatches = []
        found_elsewhere: Counter[Edition] = Counter()
        for place, one in enumerate(matches):
            paper = self._papers[one.papers[0]]
            edition = Edition.of(self._records[one.record].citation)
            if paper.edition and edition and not paper.edition.is_same(edition):
                mismatches.append((place, paper.edition, edition, paper.papers_under_heading))
                if one.is_certain and one.score >= match_rules.CERTAIN_SCORE:
                    found_elsewhere[paper.edition] += 1
        being_matched = Counter(paper.edition for paper in self._papers.values())
        for place, heading, edition, in_library in mismatches:
            total = being_matched[heading]
            # Whoever looks up a few papers on arXiv expects preprints, so there the other papers don't count.
            if edition.venue != "arXiv":
                total = max(total, in_library)
            if found_elsewhere[heading] < _WRONG_HEADING * total:
                sentence = f"The heading says {heading}; the record, {edition}."
                matches[place] = matches[place].with_reason(Ground.OTHER_EDITION, sentence)


def _is_usable(record: Record) -> bool:
    return bool(record.citation.full_title) and not _is_placeholder(record.abstract)


def _is_placeholder(text: str) -> bool:
    # The length is tested first only because that is quicker.
    return len(text) <= 400 and len(words(text)) < _FEWEST_WORDS


def _has_false_title(paper: PaperToMatch, record: Record) -> bool:
    """Whether the paper's title is really the start of the record's abstract.

    In a dump, a short paragraph without a full stop, such as one before a formula, is read as a title.
    """
    if not paper.title or match_rules.titles_agree(paper.title, record.citation.full_title):
        return False
    title = " ".join(words(paper.title))
    return (
        not _is_placeholder(title)
        and title in " ".join(words(record.abstract))
        and title not in " ".join(words(paper.abstract))
    )
