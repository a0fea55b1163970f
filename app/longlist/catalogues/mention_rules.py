"""What speaks for and against a record being the paper that a title, a reference or a link means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from longlist.catalogues import paper_links
from longlist.catalogues.page_rules import Page
from longlist.catalogues.sameness import letters_of, people_of
from longlist.catalogues.title_index import TitleIndex
from longlist.catalogues.title_wording import Likeness, Title, is_sequel, likeness, title_of
from longlist.model.citation import REFERENCE, Citation
from longlist.model.details import is_published
from longlist.model.identification import Ground, MatchReason
from longlist.model.record import Record
from longlist.text.venues import Heading, find_venue, venue_of

# docs/completing.md has the measurements behind these. For each likeness, the ways in which a title alone
# can be enough: the least rarity of its words, and the least share of the record's title that it has.
_ENOUGH = {
    Likeness.SAME: [(12, 0.0)],
    Likeness.SLIP: [(12, 0.0)],
    Likeness.CUT: [(12, 0.6), (22, 0.0)],
    Likeness.PHRASE: [(12, 0.6), (22, 0.0)],
    Likeness.START: [(22, 0.65), (36, 0.5)],
}
# A title that ends with a whole word may be all of an earlier paper's, unless its words are this rare.
_ENOUGH_IF_UNCUT = {Likeness.PHRASE: 22, Likeness.START: 50}
_LEAST_RATIO = 80  # of a title with other words, to be offered for review
_MOST_IN_NICKNAME = 3  # words

_PREPRINT = re.compile(r"(?i)arxiv|\bcorr\b|preprint|openreview")
_SERIES = re.compile(r"(?i)pmlr|mach\w*\.? learn\w*\.? res|lecture notes|lncs|springer|curran")
_WORKSHOP = re.compile(r"(?i:workshop)|(?:CVPR|ICCV|ECCV|WACV|ICLR|ICML|NeurIPS)W\b")
_IN_ANY_VENUE = re.compile(r"(?i)\b(?:proc|conf|int|adv|ann|ieee|cvf|acm|the|of|on|in|and|for|vol)\w*|\d\w*")
_NAMED = re.compile(r"[\[(]?([^\s:\])]{2,25})(?:[:\])]| [-–—]) (.+)")

IS_CUT = MatchReason(Ground.SAME_TITLE, "Your title is the start of the record's.")
MAY_BE_WHOLE = MatchReason(Ground.PART, "It may also be the whole title of another paper.")
_TITLE_REASONS = {
    Likeness.SAME: MatchReason(Ground.SAME_TITLE, "The titles are the same."),
    Likeness.SLIP: MatchReason(Ground.SAME_TITLE, "The titles are the same but for a typing slip."),
    Likeness.CUT: IS_CUT,
    Likeness.PHRASE: IS_CUT,
    Likeness.START: IS_CUT,
    Likeness.NUMBERED: MatchReason(Ground.OTHER_TITLE, "The titles differ in a number, a part or a version."),
    Likeness.OTHER_WORDS: MatchReason(Ground.OTHER_TITLE, "The titles differ: it may be another paper."),
}


@dataclass(frozen=True)
class Mention:
    """A paper as a list names it."""

    citation: Citation
    rejected: frozenset[str] = frozenset()  # `identity` of each record that the user said it is not
    page: Page | None = None  # if it came as a PDF, whose first page then decides

    @cached_property
    def title(self) -> Title:
        return title_of(self.citation.full_title or paper_links.title_in(self.citation.url))

    @cached_property
    def reference(self) -> Title:
        return title_of(self.citation.get(REFERENCE))

    @cached_property
    def keys(self) -> paper_links.Keys:
        return paper_links.keys_of(self.citation)

    @cached_property
    def edition(self) -> Heading:
        """A known venue and a year, as far as its link or else its text gives them."""
        linked = paper_links.edition_in(self.citation)
        return Heading(linked.venue or _known_venue(self.citation), linked.year or self.citation.year)

    @property
    def place(self) -> str:
        """Where it says that the paper was published, in any words. A preprint server is no such place."""
        written = self.citation.venue or self.citation.container
        return "" if _PREPRINT.search(written) else written


def weigh(mention: Mention, record: Record, index: TitleIndex, *, is_linked: bool) -> list[MatchReason]:
    """The reasons for and against the record. There are none if it is not worth a look."""
    known = title_of(record.citation.full_title)
    if not known.letters and not is_linked:
        return []
    if is_linked:
        return list(_by_link(mention, record))
    beside = [*_by_authors(mention, record.citation), *_by_edition(mention, record.citation)]
    grounds = {reason.ground for reason in beside}
    kind = likeness(mention.title, known, index.is_word)
    if kind in (Likeness.NUMBERED, Likeness.OTHER_WORDS) and _is_within(mention, known, record, grounds):
        return [MatchReason(Ground.SAME_TITLE, "Your text has the record's whole title."), *beside]
    reasons = [_TITLE_REASONS[kind], *beside, *_by_other_link(mention, record.citation)]
    if kind not in _ENOUGH:
        ours, theirs = mention.title.letters, known.letters
        is_close = fuzz.ratio(ours, theirs) >= _LEAST_RATIO or ours in theirs or theirs in ours
        is_same_start = fuzz.ratio(ours, theirs[: len(ours)]) >= 95
        is_offered = Ground.SAME_AUTHORS in grounds or is_close or is_same_start
        return reasons if is_offered and Ground.OTHER_AUTHORS not in grounds else []
    is_whole = kind in (Likeness.SAME, Likeness.SLIP)
    confirmations = len(grounds & {Ground.SAME_AUTHORS, Ground.SAME_EDITION})
    # Authors follow a paper up with one whose title only adds some words, but hardly in the same edition.
    is_plainly_cut = kind in (Likeness.CUT, Likeness.PHRASE)
    if (
        confirmations == 2
        or (confirmations and is_whole)
        or (is_plainly_cut and Ground.SAME_AUTHORS in grounds)
    ):
        return reasons
    terms = mention.title.terms[: -1 if is_plainly_cut else None]  # the last may be part of a word
    rarity, share = sum(map(index.surprisal, terms)), len(mention.title.letters) / len(known.letters)
    if not any(rarity >= least and share >= part for least, part in _ENOUGH[kind]):
        doubt = "Other papers may have this title too." if is_whole else "Other titles may start so too."
        reasons.append(MatchReason(Ground.SHORT, doubt))
    elif rarity < _ENOUGH_IF_UNCUT.get(kind, 0) and not _NAMED.fullmatch(mention.title.text):
        # A search service returns the few longer titles among millions for any title that it lacks.
        reasons.append(replace(MAY_BE_WHOLE, ground=Ground.SHORT) if index.is_search_result else MAY_BE_WHOLE)
    return reasons


def _by_link(mention: Mention, record: Record) -> Iterator[MatchReason]:
    yield MatchReason(Ground.SAME_LINK, "The record has the same link or id.")
    if mention.title.letters == title_of(record.citation.full_title).letters:
        yield _TITLE_REASONS[Likeness.SAME]
    elif not fits_link(mention, record):
        yield MatchReason(Ground.OTHER_TITLE, "The link leads to a paper with another title.")


def fits_link(mention: Mention, record: Record) -> bool:
    """Whether the words beside a link name the paper that it leads to, and not its neighbour in the list."""
    given, known = mention.title, title_of(record.citation.full_title)
    if not (given.letters and known.letters):
        return True
    kind = likeness(given, known, lambda _: False)
    if kind in _ENOUGH or given.terms == known.terms:
        return True
    grounds = {reason.ground for reason in _by_authors(mention, record.citation)}
    if Ground.OTHER_AUTHORS in grounds:
        return False
    if _is_part(known, given.text) or _is_part(given, known.text):
        return True
    nickname = {word for word in given.terms if not re.fullmatch(r"et|al|(?:19|20)\d\d", word)}
    if len(nickname) <= _MOST_IN_NICKNAME and len(nickname) < len(known.terms):
        said = title_of(f"{known.text} {record.abstract} {' '.join(people_of(record.citation))}").words
        return len(nickname) == 1 or nickname.issubset(said)  # others may have coined a method's name
    is_retitled = 2 * len(set(given.terms).intersection(known.terms)) > len(given.terms)
    return is_retitled and Ground.SAME_AUTHORS in grounds and kind is not Likeness.NUMBERED


def _is_part(title: Title, text: str, marks: str = '.,?!"“”:()[]') -> bool:
    """Whether the text has the title between punctuation marks, and no "Part II" after it."""
    parts = [title_of(part) for part in re.split(f"[{re.escape(marks)}]| [-–—] ", text)]
    return any(
        "".join(part.letters for part in parts[start:end]) == title.letters
        and not is_sequel(re.sub(r"\b(?:19|20)\d\d\b.*", "", " ".join(part.text for part in parts[end:])))
        for end in range(len(parts) + 1)
        for start in range(end)
    )


def _by_other_link(mention: Mention, known: Citation) -> Iterator[MatchReason]:
    if mention.keys and paper_links.are_of_two_papers(mention.keys, paper_links.keys_of(known)):
        yield MatchReason(Ground.OTHER_LINK, "Your link or id is not the record's.")


def _is_within(mention: Mention, known: Title, record: Record, grounds: set[Ground]) -> bool:
    """Whether the text is the record's title with its method's name before it, or its authors around it."""
    text = mention.citation.full_title
    if found := _NAMED.fullmatch(text):
        name = rf"(?<![\w-]){re.escape(found[1])}(?![\w+-])"
        if title_of(found[2]).letters == known.letters and re.search(name, record.abstract):
            return True
    # A reference may have been cut in the wrong places. The title must stand between punctuation marks.
    whole = mention.citation.get(REFERENCE) or text
    if not _is_part(known, whole, '.,?!"“”'):
        return False
    first_author = next(iter(people_of(record.citation)), "")
    is_given_whole = mention.title.letters.startswith(known.letters) and Ground.SAME_AUTHORS in grounds
    return first_author in title_of(whole).words and not is_given_whole  # or it goes on, as ", Part II" does


def _by_authors(mention: Mention, known: Citation) -> Iterator[MatchReason]:
    ours = [(family, given) for family, firsts in people_of(mention.citation).items() for given in firsts]
    if not ours or not people_of(known):
        return
    # Lists turn names around, and split them otherwise than catalogues do.
    theirs = [
        {*map(letters_of, re.split(r"[ .-]", author.name)), *people_of(Citation(authors=(author,)))}
        for author in known.authors
    ]
    shared = sum(any(_is_person(*person, names) for names in theirs) for person in ours)
    if 3 * shared <= len(ours):
        yield MatchReason(Ground.OTHER_AUTHORS, "The authors differ.")
    elif 3 * shared >= 2 * len(ours) and (len(ours) > 1 or _is_person(*ours[0], theirs[0])):
        yield MatchReason(Ground.SAME_AUTHORS, "The authors agree.")


def _is_person(family: str, given: str, names: set[str]) -> bool:
    """Whether the words of an author's name have the family name, and do not speak against the initial."""
    same = {name for name in names if family == name or (len(name) > 4 and OSA.distance(family, name) == 1)}
    initials = {name[:1] for name in names if name}
    return bool(same) and (not given or len(names) == 1 or given[0] in initials)


def _by_edition(mention: Mention, known: Citation) -> Iterator[MatchReason]:
    ours = mention.edition
    has_place = bool(ours.venue or mention.place)
    is_preprint = bool(known.arxiv) and not is_published(known) and not _known_venue(known)
    gap = known.year - ours.year if ours.year and known.year else 0
    # Proceedings may appear in the year after their meeting, and a preprint years before either.
    is_other_year = gap not in (range(-4, 2) if is_preprint else range(-1, 2 if has_place else 4))
    if is_other_year or (has_place and not is_preprint and _is_elsewhere(mention, known)):
        said = f"{ours.venue or mention.place} {ours.year or ''}".strip()
        yield MatchReason(Ground.OTHER_EDITION, f"Your list says {said}; the record, {known.venue_and_year}.")
    elif has_place and ours.year and not gap and not is_preprint:
        yield MatchReason(Ground.SAME_EDITION, "The venue and the year agree.")


def is_same_edition(given: Citation, known: Citation) -> bool:
    return any(reason.ground is Ground.SAME_EDITION for reason in _by_edition(Mention(given), known))


def _is_elsewhere(mention: Mention, known: Citation) -> bool:
    ours, theirs = mention.citation, f"{known.venue} {known.container}"
    if not theirs.strip():
        return False
    if is_workshop(known) != bool(is_workshop(ours) or _WORKSHOP.search(mention.edition.venue)):
        return True
    if mention.edition.venue and (venue := _known_venue(known)):
        return mention.edition.venue != venue
    if _SERIES.search(mention.place):
        return False
    # One of the two is no known venue, and may be abbreviated: "Adv. Neural Inf. Process. Syst."
    written = f"{mention.place} {ours.container}" if mention.place else mention.edition.venue
    ours_words, theirs_words = (title_of(_IN_ANY_VENUE.sub("", one)).terms for one in (written, theirs))
    shared = sum(any(other.startswith(word) for other in theirs_words) for word in ours_words)
    return 2 * shared < len(ours_words) and known.venue.lower() not in ours_words


def is_workshop(citation: Citation) -> bool:
    return bool(_WORKSHOP.search(f"{citation.venue} {citation.container}"))


def _known_venue(citation: Citation) -> str:
    container = citation.container
    venue = find_venue(citation.venue) or venue_of(container) or find_venue(container, is_expected=True)
    return venue.name if venue and not _PREPRINT.search(venue.name) else ""
