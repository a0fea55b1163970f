"""What speaks for and against a record being the paper whose first page a PDF has."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

from anyascii import anyascii

from longlist.catalogues import page_clues, page_title
from longlist.catalogues.sameness import people_of
from longlist.catalogues.title_wording import Title, is_sequel, title_of
from longlist.catalogues.wording import Hashes, count_shared, overlap, shingles_of, words
from longlist.model.citation import Citation
from longlist.model.details import is_published
from longlist.model.first_page import FirstPage
from longlist.model.identification import Ground, MatchReason
from longlist.model.record import Record
from longlist.text.venues import Heading, find_venue

# Shares of an abstract's shingles that are on the page. docs/identifying.md has the measurements.
_ENOUGH = 0.5
_ENOUGH_WITH_TITLE = 0.2
_WORTH_A_LOOK = 0.3
_UNCHANGED = 0.8
_FEWEST_SHINGLES = 15  # a shorter abstract is a placeholder, or too little to judge by

_TITLE_WITHIN = 400  # characters from the top
_AUTHORS_WITHIN = 1500
_MOST_LINES_OF_A_TITLE = 4
_AUTHORS_COMPARED = 8
_FEWEST_TERMS = 3  # a shorter title, such as "Deep Learning", is that of many works
_LEAST_OVERLAP_OF_VERSIONS = 0.25  # of two first pages

_ABSTRACT = re.compile(r"(?im)^abstract\b")
_INTRODUCTION = re.compile(r"(?im)^(?:[1I]\.? +)?introduction *$|^[1I]\.? +(?:background|motivation) *$")
_FIRST_HEADING = re.compile(r"(?m)^(?:1\.?|I\.) +[A-Z][A-Za-z :?-]{2,50}$")
_PART = re.compile(r"\bpart (?:\d+|[ivx]+|one|two|three)\b|\b(?:ii|iii)\b")
_RESPONSE = re.compile(
    r"(?:an? |authors? )?(?:comments? on|commentary on|(?:reply|response|rejoinder|addendum) to|rebuttal"
    r"|correction to|erratum|corrigendum|retraction (?:of|note|notice)|(?:referee|reviewer) report)\b"
)
_NO_NAMES = re.compile(
    r"(?i)anonymous|\b(?:sup|appendi|proof|content|addition|experiment|detail|result|method|table|figure)"
)

_SAME_TITLE = MatchReason(Ground.SAME_TITLE, "The PDF has the record's title.")
_SAME_ID = MatchReason(Ground.SAME_LINK, "The PDF has the record's DOI or arXiv id.")
_SAME_AUTHORS = MatchReason(Ground.SAME_AUTHORS, "The PDF names the record's authors.")
_OTHER_TITLE = MatchReason(Ground.OTHER_TITLE, "The PDF has another title.")
_RELATED_TITLE = MatchReason(Ground.OTHER_TITLE, "The PDF's title may be that of a sequel or a comment.")
_MENTIONED = MatchReason(Ground.OTHER_TITLE, "The PDF has another heading, and may only mention the record.")
_OTHER_AUTHORS = MatchReason(Ground.OTHER_AUTHORS, "The PDF does not name the record's authors.")
_REWORDED = MatchReason(Ground.REWORDED, "The record's abstract is not that of the PDF.")
_ONLY_TITLE = MatchReason(Ground.SHORT, "Other papers may have this title too.")


class Page:
    """A first page, with what is derived from it for matching."""

    def __init__(self, first: FirstPage) -> None:
        self.first = first
        self.title = title_of(first.title.replace("\\", " ").replace("$", " "))
        self.is_supplement = page_title.is_supplement(first.text)

    @cached_property
    def clues(self) -> Citation:
        text, edition = self.first.text, self.edition
        ids = Citation(doi=page_clues.own_doi(text), arxiv=page_clues.own_arxiv_id(text))
        return ids.changed(venue=edition.venue, year=edition.year) if edition.year else ids

    @cached_property
    def edition(self) -> Heading:
        return page_clues.edition_on(self.first.text)

    @cached_property
    def shingles(self) -> Hashes:
        return shingles_of(words(self.first.text))

    @cached_property
    def opening_shingles(self) -> Hashes:
        """Those before its first section, which may quote another paper's abstract."""
        text = self.first.text
        # Above the abstract, a line that starts with a number is an address.
        start = abstract.end() if (abstract := _ABSTRACT.search(text)) else 0
        headings = _INTRODUCTION.search(text, start), _FIRST_HEADING.search(text, start or _TITLE_WITHIN)
        ends = [found.start() for found in headings if found]
        return shingles_of(words(text[: min(ends)])) if ends else self.shingles

    @cached_property
    def titles(self) -> set[str]:
        """The letters of its guessed title and, as the guess may be wrong, of each run of its top lines."""
        lines = self.first.text[:_TITLE_WITHIN].splitlines()
        if self.is_supplement:
            lines = [page_title.without_label(line, self.first.text) for line in lines]
        letters = [title_of(re.sub(r"[\\$*∗†‡]", " ", line)).letters for line in lines]
        runs = {
            "".join(letters[start : start + length])
            for start in range(len(letters))
            for length in range(1, _MOST_LINES_OF_A_TITLE + 1)
        }
        # A part of the title is not the title: the rest may say "Part II".
        guess = self.title.letters
        return {guess, *(run for run in runs if run not in guess)} - {""}

    @cached_property
    def _names(self) -> set[str]:
        """The words above the abstract, also without a last letter, which may stand for an address."""
        spelled = _spelled(_ABSTRACT.split(self.first.text[:_AUTHORS_WITHIN])[0])
        # The names in a title, as in "Comment on ... by Ida Sample", are not its authors.
        if in_title := re.findall("[a-z]+", _spelled(self.first.title)):
            spelled = re.sub(rf"\b{'[^a-z]*'.join(in_title)}\b", " ", spelled)
        found = {*re.findall("[a-z]+", spelled), *re.findall("[a-z]+", re.sub("['`-]", "", spelled))}
        return found | {word[:-1] for word in found if len(word) > 3}

    @cached_property
    def _byline(self) -> set[str]:
        """The words of the line under the title, if that looks like people's names."""
        text = self.first.text
        lines = [page_title.without_label(line, text) for line in text[:_TITLE_WITHIN].splitlines()]
        letters = [title_of(line).letters for line in lines]
        for above, own, line in zip(letters, letters[1:], lines[1:], strict=False):
            if own not in self.title.letters and self.title.letters.endswith(above):
                names = [name for name in re.findall(r"[^\W\d]{2,}", line) if name != "and"]
                is_heading = _NO_NAMES.search(line) or re.match(r"[A-Z]?[\d.]*\d\.? |A ", line)
                if len(names) > 1 and not is_heading and all(name[0].isupper() for name in names):
                    return set(re.findall("[a-z]{2,}", _spelled(" ".join(names))))
                break
        return set()

    def names_others_than(self, citation: Citation) -> bool:
        families = people_of(citation)
        return bool(families and self._byline) and self._names.isdisjoint(families)

    def names_authors_of(self, citation: Citation) -> bool:
        families = list(people_of(citation))[:_AUTHORS_COMPARED]
        return bool(families) and 3 * len(self._names.intersection(families)) >= 2 * len(families)

    def is_of_same_paper(self, other: "Page") -> bool:
        """Whether two PDFs are versions of one paper, or a paper and its supplement."""
        if self.clues.arxiv and other.clues.arxiv:
            return self.clues.arxiv == other.clues.arxiv
        if not self.title.letters or self.title.letters != other.title.letters:
            return False
        if self.clues.doi and other.clues.doi and not (self.is_supplement or other.is_supplement):
            return self.clues.doi == other.clues.doi
        if len(self.title.terms) < _FEWEST_TERMS:
            return False
        if self.is_supplement != other.is_supplement:
            return not (self._byline and other._byline) or not self._byline.isdisjoint(other._names)
        # Bills and forms share a heading and most of their words, but have no abstract.
        has_abstracts = all("abstract" in one.first.text.lower() for one in (self, other))
        return has_abstracts and overlap(self.shingles, other.shingles) >= _LEAST_OVERLAP_OF_VERSIONS


def weigh_page(page: Page, record: Record, *, is_listed: bool = False) -> tuple[float, list[MatchReason]]:
    """A score, and the reasons for and against the record. There are none if it is not worth a look.

    A paper that `is_listed` is one that the user has named, so its title says more than one of a catalogue.
    """
    known, clues = record.citation, page.clues
    title = title_of(known.full_title)
    has_title = title.letters in page.titles
    has_stamp = bool(clues.arxiv) and clues.arxiv.lower() == known.arxiv.lower()
    has_id = has_stamp or (bool(clues.doi) and clues.doi == known.doi.lower())
    abstract = shingles_of(words(record.abstract))
    has_abstract = len(abstract) >= _FEWEST_SHINGLES
    # Its heading may lack a subtitle, which is in smaller type.
    is_headed = has_title and (page.is_supplement or title.letters.startswith(page.title.letters))
    on_page = page.shingles if is_headed else page.opening_shingles
    share = count_shared(abstract, on_page) / len(abstract) if has_abstract else 0.0
    if not (has_title or has_id or share >= _WORTH_A_LOOK):
        return 0.0, []
    has_authors, lacks_authors = page.names_authors_of(known), not people_of(known)
    evidence = ((has_id, _SAME_ID), (has_title, _SAME_TITLE), (has_authors, _SAME_AUTHORS))
    reasons = [reason for holds, reason in evidence if holds]
    if share >= _ENOUGH_WITH_TITLE:
        text = f"{share:.0%} of the abstract's phrases are on the PDF's first page."
        reasons.insert(0, MatchReason(Ground.SAME_PHRASES, text))
    doubts = [] if has_stamp else list(_by_heading(page, known, share, is_headed=is_headed))
    if has_stamp or (has_id and not doubts and (has_title or share >= _ENOUGH or not title.letters)):
        return 1.0, reasons
    published = list(_by_publication(page, known)) if title.letters else []
    if has_title and share < _ENOUGH_WITH_TITLE:
        is_placed = has_authors and any(reason.ground is Ground.SAME_EDITION for reason in published)
        # Another line at the top may be the name of the proceedings, which have a record too.
        is_guessed = page.title.letters in ("", title.letters)
        is_telling = len(title.terms) >= _FEWEST_TERMS and (is_guessed or page.is_supplement)
        if has_abstract and not (page.is_supplement or is_placed):
            reasons += [_REWORDED] if has_authors or lacks_authors else [_REWORDED, _OTHER_AUTHORS]
        elif not (has_authors or (is_telling and (page.is_supplement or (is_listed and lacks_authors)))):
            reasons.append(_ONLY_TITLE if lacks_authors else _OTHER_AUTHORS)
        if not (is_guessed or has_authors or is_telling):
            return 0.0, []
    elif not has_title and share < _ENOUGH:
        if not (has_id or has_authors):
            return 0.0, []  # it only quotes the record
        reasons += [_OTHER_TITLE, _REWORDED]
    elif not (has_title or has_authors or lacks_authors):
        reasons += [_OTHER_TITLE, _OTHER_AUTHORS]  # catalogues give some papers another's abstract
    reasons += [
        *(doubt for doubt in doubts if _OTHER_TITLE not in reasons and doubt not in reasons),
        *published,
    ]
    is_exact = is_headed and (share >= _UNCHANGED or not has_abstract or page.is_supplement)
    return 1.0 if is_exact else min(share + 0.2 * has_title, 0.99), reasons


def _by_heading(page: Page, known: Citation, share: float, *, is_headed: bool) -> Iterator[MatchReason]:
    """Doubts about a page that is not plainly headed by the record's title and authors."""
    title = title_of(known.full_title)
    if is_headed:
        if page.is_supplement and page.names_others_than(known):
            yield _OTHER_AUTHORS
    elif not title.letters:
        if _WORTH_A_LOOK <= share < _UNCHANGED and _follows_another(page.title):
            yield _RELATED_TITLE
    elif _is_related(page.title, title):
        yield _RELATED_TITLE
    elif title.letters in page.titles and share < _ENOUGH:
        yield _MENTIONED  # as by a publisher's cover, an invoice or a syllabus


def _follows_another(title: Title) -> bool:
    text = " ".join(title.words)
    return bool(_PART.search(text) or _RESPONSE.match(text))


def _is_related(own: Title, known: Title) -> bool:
    """Whether one title may be that of a sequel to the other's paper, or of a comment on it."""
    ours, theirs = " ".join(own.words), " ".join(known.words)
    if not ours:
        return False
    if f" {theirs} " in f" {ours} " or _PART.findall(ours) != _PART.findall(theirs):
        return True
    if theirs.startswith(ours) and is_sequel(theirs.removeprefix(ours)):
        return True
    return bool(_RESPONSE.match(ours)) != bool(_RESPONSE.match(theirs))


def _spelled(text: str) -> str:
    return anyascii(unicodedata.normalize("NFKC", text)).lower()


def _by_publication(page: Page, known: Citation) -> Iterator[MatchReason]:
    """A paper may have a workshop, a conference and a journal version with one title and abstract."""
    clues, doi = page.clues, known.doi.lower()
    has_other_doi = clues.doi and doi and is_published(known) and not doi.startswith((clues.doi, "10.48550/"))
    if (has_other_doi and not page.is_supplement) or (clues.arxiv and known.arxiv):
        yield MatchReason(Ground.OTHER_LINK, "The PDF's DOI or arXiv id is not the record's.")
    venue = find_venue(known.venue)
    if not (clues.year and venue and known.year):
        return
    if venue.name == clues.venue and abs(known.year - clues.year) <= 1:
        yield MatchReason(Ground.SAME_EDITION, "The venue and the year agree.")
    elif is_published(known) and not page_clues.is_submission(page.first.text):
        text = f"The PDF says {clues.venue_and_year}; the record, {known.venue_and_year}."
        yield MatchReason(Ground.OTHER_EDITION, text)
