"""What is known about a paper from guesses, records and the user's edits, and which of them counts."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from longlist.model.citation import IN_PERIODICALS, Citation
from longlist.model.decision import Decision
from longlist.model.work_type import WorkType

# What can be edited beside the fields of the citation.
ABSTRACT = "abstract"
KEY = "key"

_PDF_TITLE = "pdf_title"  # in `origins`

PUBLISHED_TYPES = (WorkType.PAPER_CONFERENCE, WorkType.CHAPTER, *IN_PERIODICALS)
"""The types that say of a paper that somebody accepted it."""


@dataclass(frozen=True, slots=True)
class Details:
    abstract: str = ""  # exactly as imported, or as the user has edited it
    guess: Citation = field(default_factory=Citation)  # the stand-in title, and what the heading says
    record: Citation = field(default_factory=Citation)
    edits: Mapping[str, Any] = field(default_factory=dict)  # by field name; an emptied field is an edit too
    record_origin: str = ""  # where and when the record was found, in words
    origins: Mapping[str, str] = field(
        default_factory=dict
    )  # of the record's fields that came from elsewhere
    imported_abstract: str | None = None  # only while the abstract is the user's edit

    @property
    def citation(self) -> Citation:
        """Per field: the user's edit, then the record, then the guess."""
        unedited = self.unedited
        return unedited.changed(**self.implied_edits, **self.edits) if self.edits else unedited

    @property
    def unedited(self) -> Citation:
        # A preprint's year beside a heading's venue would name an edition that nobody claimed.
        stands_alone = self.record.title and (self.record.venue or self.record.year)
        return self.record if stands_alone else self.record.over(self.guess)

    @property
    def implied_edits(self) -> dict[str, str]:
        """A paper is in the venue that the user has typed, and no longer in the old one's proceedings."""
        venue, record = self.edits.get("venue", ""), self.record
        if venue and not record.container and "container" not in self.edits:
            return {"container": venue} if self._is_only_in(venue) else {}
        is_the_same = venue.casefold() in (record.venue.casefold(), *record.container.casefold().split())
        if not venue or is_the_same or "container" in self.edits:
            return {}
        implied = {"container": venue, "short_container": "", "event": ""}
        return {name: value for name, value in implied.items() if name not in self.edits}

    def _is_only_in(self, venue: str) -> bool:
        """Whether a known work has no type or decision to tell how it relates to its venue."""
        citation = self.unedited.changed(**self.edits)
        is_loose = citation.type in (WorkType.UNKNOWN, WorkType.DOCUMENT, WorkType.ARTICLE)
        is_decided = citation.decision.is_unpublished or (citation.decision.is_accepted and not citation.type)
        is_unidentified = self.title_is_guess and bool(self.abstract.strip())
        return is_loose and not (is_decided or is_unidentified or venue.casefold() == "arxiv")

    @property
    def title_is_guess(self) -> bool:
        return not (self.record.title or self.edits.get("title"))

    @property
    def pdf_title(self) -> str:
        """The title that was guessed from a PDF, if any. It outlasts the file."""
        return self.origins.get(_PDF_TITLE, "")

    @property
    def title_is_from_pdf(self) -> bool:
        return self.title_is_guess and bool(self.pdf_title) and not self.abstract.strip()

    def with_pdf_title(self, title: str) -> "Details":
        return replace(self, origins={**self.origins, _PDF_TITLE: title}) if title else self

    @property
    def unedited_abstract(self) -> str:
        return self.abstract if self.imported_abstract is None else self.imported_abstract

    def with_abstracts(self, shown: str, imported: str) -> "Details":
        """The abstract is the user's edit if the two differ by more than the space around them."""
        if shown.strip() == imported.strip():
            return replace(self, abstract=imported, imported_abstract=None)
        return replace(self, abstract=shown, imported_abstract=imported)

    def with_imported_abstract(self, imported: str) -> "Details":
        """With another abstract from a file. The user's edit still counts first."""
        return self.with_abstracts(imported if self.imported_abstract is None else self.abstract, imported)

    def without_edits(self, names: Collection[str]) -> "Details":
        return replace(self, edits={name: value for name, value in self.edits.items() if name not in names})

    def without_edit(self, name: str) -> Any:
        """The value that a field would have if it were not edited. A description is no title."""
        rest = self.without_edits([name])
        is_described = name == "title" and rest.title_is_guess and not rest.abstract.strip()
        return "" if is_described else rest.citation.get(name)

    def origin_of(self, name: str) -> str:
        """Where the record's value of a field came from. The abstract counts as a field."""
        return self.origins.get(name, self.record_origin)

    def with_record(self, record: Citation, main_origin: str, newcomer: "Details") -> "Details":
        """With a record made of its own and the newcomer's. Each field keeps the origin that it had."""
        origins = {
            name: (self if self.record.get(name) == value else newcomer).origin_of(name)
            for name, value in record.values().items()
        }
        if self.abstract or newcomer.abstract:
            origins["abstract"] = (self if self.abstract else newcomer).origin_of("abstract")
        others = {name: origin for name, origin in origins.items() if origin != main_origin}
        whole = replace(self, record=record, record_origin=main_origin, origins=others)
        return whole.with_pdf_title(self.pdf_title or newcomer.pdf_title)


def is_published(citation: Citation) -> bool:
    if citation.decision.is_unpublished:
        return False
    names_arxiv = citation.container.lower().startswith(("arxiv", "corr")) and bool(citation.arxiv)
    return citation.decision.is_accepted or (citation.type in PUBLISHED_TYPES and not names_arxiv)


def combined(old: Citation, new: Citation) -> Citation:
    """Two records of one paper as one. The published one leads, and two editions' fields are never mixed."""
    if new.title and not old.title:
        return new.over(old)
    lead, other = (new, old) if is_published(new) and not is_published(old) else (old, new)
    same_edition = is_published(lead) == is_published(other) and all(
        not a or not b or str(a).casefold() == str(b).casefold()
        for a, b in ((lead.venue, other.venue), (lead.year, other.year))
    )
    if not same_edition:
        other = Citation(authors=other.authors, arxiv=other.arxiv, code_url=other.code_url)
    both = lead.over(other)
    if lead.decision is Decision.ACCEPTED and other.decision.is_accepted:
        both = both.changed(decision=other.decision)  # "oral" says more than "accepted"
    if lead.date and other.date and other.date.iso.startswith(f"{lead.date.edtf}-"):
        both = both.changed(date=other.date)  # and "4 May 2031" more than "2031"
    return both
