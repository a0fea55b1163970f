"""What a bibliography says about a work, and the one table of its fields.

To add a field, add it to `Citation`. Storage, search, the readers, the writers and the editor follow.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from types import MappingProxyType
from typing import Any

from longlist.model.author import Author
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.fields import ANY_TYPE, FieldKind, RecordField
from longlist.model.work_type import WorkType

OTHER = "other:"
"""Starts the name of a field that the table lacks, which is kept as text: "other:owner"."""

REFERENCE = f"{OTHER}reference"
"""The field that keeps an entry of a list as it was written, if its title was cut out of a longer text."""

IN_PERIODICALS = (
    *(WorkType.ARTICLE_JOURNAL, WorkType.ARTICLE_MAGAZINE, WorkType.ARTICLE_NEWSPAPER),
    *(WorkType.REVIEW, WorkType.REVIEW_BOOK),
)
_PAPER = (WorkType.PAPER_CONFERENCE,)
_BOOK = (WorkType.BOOK, WorkType.CLASSIC)
_IN_BOOKS = (WorkType.CHAPTER, WorkType.ENTRY, WorkType.ENTRY_DICTIONARY, WorkType.ENTRY_ENCYCLOPEDIA)
_THESIS = (WorkType.THESIS,)
_REPORT = (WorkType.REPORT,)
_NUMBERED = (WorkType.REPORT, WorkType.PATENT, WorkType.STANDARD)
_PATENT = (WorkType.PATENT,)
_CASE = (WorkType.LEGAL_CASE,)
_LAW = (WorkType.BILL, WorkType.HEARING, WorkType.LEGISLATION, WorkType.REGULATION, WorkType.TREATY)
_FILM = (WorkType.MOTION_PICTURE, WorkType.BROADCAST)
_ART = (WorkType.GRAPHIC, WorkType.FIGURE)
_SONG = (WorkType.SONG,)
_SOFTWARE = (WorkType.SOFTWARE,)
_SPEECH = (WorkType.SPEECH,)
_HEARING = (WorkType.HEARING,)
_MAP = (WorkType.MAP,)
_IN_SERIES = (*_BOOK, *_REPORT, *_SOFTWARE, *_MAP, WorkType.STANDARD, WorkType.PERIODICAL)
_WITH_EDITORS = (*IN_PERIODICALS, *_IN_BOOKS, *_PAPER, *_THESIS, WorkType.DOCUMENT, WorkType.ARTICLE)

_text = partial(RecordField[str], kind=FieldKind.TEXT, empty="")
_markup = partial(RecordField[str], kind=FieldKind.MARKUP, empty="")
_identifier = partial(RecordField[str], kind=FieldKind.IDENTIFIER, empty="")
_link = partial(RecordField[str], kind=FieldKind.LINK, empty="")
_people = partial(RecordField[tuple[Author, ...]], kind=FieldKind.PEOPLE, empty=())
_date = partial(RecordField[Date | None], kind=FieldKind.DATE, empty=None)


class Citation:
    """Bibliographic fields, shaped like CSL's. It is immutable, and an empty value means unknown.

    An instance holds only the fields that it has, since most papers have ten of the hundred.
    """

    # The work. `WorkType` has the spellings of the types.
    type = RecordField("Type", FieldKind.TYPE, WorkType.UNKNOWN, bibtex="")
    title = _markup("Title", csl="title", ris="TI T1 CT", zotero="title")
    # Classic styles do not print `subtitle`, so for them it joins the title, and `titleending` marks it.
    subtitle = _markup("Subtitle", bibtex="titleending subtitle", biblatex="subtitle")
    authors = _people(
        "Authors",
        csl="author",
        bibtex="author",
        ris={_SPEECH: "AU A1 A2", ANY_TYPE: "AU A1"},
        zotero="author",
    )
    editors = _people(
        "Editors",
        csl="editor",
        bibtex="editor",
        ris={_BOOK: "ED A3", (*_WITH_EDITORS, WorkType.WEBPAGE, WorkType.DATASET): "ED A2", ANY_TYPE: "ED"},
        zotero="editor",
    )
    date = _date("Date", csl="issued", ris="DA PY Y1", zotero="date")

    # Where it appeared.
    venue = _text("Venue", bibtex="shortname")  # the short name: "ICLR"
    container = _text(  # the full name of the proceedings, journal or book
        "Published in",
        csl="container-title",
        bibtex={IN_PERIODICALS: "journal booktitle", ANY_TYPE: "booktitle journal"},
        biblatex={IN_PERIODICALS: "journaltitle booktitle", ANY_TYPE: "booktitle journaltitle journal"},
        ris={
            _PAPER: "C3 T2 BT JF JO",
            _CASE: "A2 T2 JF JO",
            (*_IN_SERIES, *_SPEECH, *_HEARING): "JF JO BT",
            ANY_TYPE: "T2 JF JO BT",
        },
        zotero="publicationTitle reporter code",
    )
    decision = RecordField("Decision", FieldKind.DECISION, Decision.UNKNOWN)
    volume = _text("Volume", csl="volume", ris="VL VO", zotero="volume codeNumber")
    issue = _text(
        "Issue",
        csl="issue",
        bibtex={(*_NUMBERED, *_BOOK, *_IN_BOOKS): "issue", ANY_TYPE: "number issue"},
        ris={_PATENT: "OP IS", (*_NUMBERED, *_BOOK): "", IN_PERIODICALS: "IS M1", ANY_TYPE: "IS"},
        zotero="issue priorityNumbers",
    )
    number = _text(  # of a report, a patent, or an article without pages
        "Number",
        csl="number",
        bibtex={_NUMBERED: "number", ANY_TYPE: "eid articleno article-number"},
        ris={
            _PATENT: "SN",
            _NUMBERED: "SN M1 IS",
            (*_LAW, WorkType.BROADCAST): "M1",
            _CASE: "SV",
            ANY_TYPE: "C7",
        },
        zotero="number",
    )
    pages = RecordField("Pages", FieldKind.PAGES, "", csl="page", ris="SP", zotero="pages")
    publisher = _text(
        "Publisher",
        csl="publisher",
        bibtex={
            _THESIS: "school institution publisher",
            _REPORT: "institution publisher",
            ANY_TYPE: "publisher",
        },
        ris={_CASE: "", ANY_TYPE: "PB"},
        zotero="publisher",
    )
    place = _text(
        "Place",
        csl="publisher-place",
        bibtex="address location",
        biblatex="location address",
        ris={_PAPER: "C1 CY PP", ANY_TYPE: "CY PP"},
        zotero="place",
    )
    edition = _text(
        "Edition",
        csl="edition",
        ris={(WorkType.ARTICLE_JOURNAL, *_LAW, *_SOFTWARE): "", ANY_TYPE: "ET"},
        zotero="edition",
    )
    series = _text(
        "Series",
        csl="collection-title",
        ris={_BOOK: "T3 T2", _IN_SERIES: "T2 T3", ANY_TYPE: "T3"},
        zotero="series seriesTitle",
    )
    series_number = _text(
        "Number in series",
        csl="collection-number",
        bibtex={(*_BOOK, *_IN_BOOKS): "number", ANY_TYPE: "seriesnumber"},
        ris={_BOOK: "M1 SV IS", _CASE: "", ANY_TYPE: "SV"},
        zotero="seriesNumber",
    )
    chapter = _text("Chapter", csl="chapter-number", ris={_LAW: "ET"}, zotero="session")
    section = _text(
        "Section", csl="section", ris={_HEARING: "T2 SE", ANY_TYPE: "SE"}, zotero="section committee"
    )
    event = _text(
        "Event",
        csl="event-title event",
        bibtex="eventtitle",
        ris={(*_PAPER, *_SPEECH): "T2"},
        zotero="conferenceName meetingName",
    )
    event_place = _text(
        "Place of the event",
        csl="event-place",
        bibtex="venue location",  # ACM's entries have the publisher's `address` and the event's `location`
        biblatex="venue",
        ris={_PAPER: "CY"},
        zotero="eventPlace",
    )
    event_date = _date("Date of the event", csl="event-date")
    # For these types RIS's M3 is a database's "Article" or "Review", which styles would print as a genre.
    genre = _text(
        "Genre",
        csl="genre",
        bibtex="type",
        ris={(*IN_PERIODICALS, *_PAPER, *_BOOK, *_IN_BOOKS, *_ART): "", _FILM: "C4 M3", ANY_TYPE: "M3"},
        zotero="type programmingLanguage",
    )
    organization = _text("Organisation")
    how_published = _text("How published")
    publication_status = _text(
        "Publication status", csl="status", bibtex="pubstate", ris={_PATENT: "C6"}, zotero="status"
    )
    version = _text("Version", csl="version", ris={_SOFTWARE: "ET"}, zotero="versionNumber")

    # Identifiers and links.
    doi = _identifier("DOI", csl="DOI", ris="DO", zotero="DOI")
    arxiv = _identifier("arXiv id", bibtex="")  # without a version; BibTeX has it as a kind of `eprint`
    openreview = _identifier("OpenReview id")
    isbn = _identifier("ISBN", csl="ISBN", ris="SN", zotero="ISBN")
    issn = _identifier("ISSN", csl="ISSN", ris="SN", zotero="ISSN")
    pmid = _identifier("PubMed id", csl="PMID", zotero="PMID")
    pmcid = _identifier(
        "PubMed Central id", csl="PMCID", ris={(*IN_PERIODICALS, WorkType.ARTICLE): "C2"}, zotero="PMCID"
    )
    url = _link("Link", csl="URL", ris="UR L2 LK", zotero="url")
    pdf_url = _link("PDF link", bibtex="pdf", ris="L1")
    code_url = _link("Code link", bibtex="code", ris="L3")
    accessed = _date("Accessed", csl="accessed", bibtex="urldate", ris="Y2", zotero="accessDate")
    file = RecordField("Attached files", FieldKind.PATH, "")

    # More about it.
    # biblatex stops at a `language` with signs in it, so such a one is written as `languagetext`.
    language = _text(
        "Language", csl="language", biblatex="language languagetext", ris="LA", zotero="language"
    )
    short_title = _text("Short title", csl="title-short shortTitle", ris="ST", zotero="shortTitle")
    short_container = _text(
        "Abbreviated journal",
        csl="container-title-short journalAbbreviation",
        bibtex="shortjournal",
        ris="JA J2 JO J1",
        zotero="journalAbbreviation",
    )
    citation_note = _text("Note in the citation", bibtex="note")  # printed, unlike the user's note
    extra = RecordField("Extra", FieldKind.LINES, "", ris="M2", zotero="extra")  # lines of "Label: value"
    subjects = _text("Subjects")  # a catalogue's keywords, which are not the user's tags
    arxiv_category = _text(
        "arXiv category", bibtex="primaryclass eprintclass", biblatex="eprintclass primaryclass"
    )
    license = _text("Licence", csl="license", bibtex="copyright license rights", ris="CR", zotero="rights")
    page_count = _text(
        "Number of pages",
        csl="number-of-pages",
        bibtex="pagetotal numpages",
        ris={(*_BOOK, *_THESIS, WorkType.MANUSCRIPT): "SP"},
        zotero="numPages",
    )
    volume_count = _text(
        "Number of volumes", csl="number-of-volumes", bibtex="volumes", ris="NV", zotero="numberOfVolumes"
    )
    volume_title = _text("Title of the volume", csl="volume-title")
    part = _text("Part", csl="part-number part", zotero="partNumber")
    part_title = _text("Title of the part", csl="part-title", zotero="partTitle")
    printing = _text("Printing", csl="printing-number printing")
    supplement = _text("Supplement", csl="supplement-number supplement")
    medium = _text(
        "Medium",
        csl="medium",
        ris={(*_FILM, *_SONG): "C5", _ART: "M3", _SOFTWARE: "M1"},
        zotero="medium system",
    )
    dimensions = _text(
        "Size or duration", csl="dimensions", ris={_ART: "C3"}, zotero="runningTime artworkSize"
    )
    scale = _text("Scale", csl="scale", ris={_MAP: "C1"}, zotero="scale")
    submitted = _date("Submitted", csl="submitted", ris={_PATENT: "C1"}, zotero="filingDate")
    available = _date("Available", csl="available-date", ris={(WorkType.ARTICLE_JOURNAL,): "ET"})
    authority = _text("Authority", csl="authority", ris={_PATENT: "A2", _CASE: "PB"}, zotero="authority")
    jurisdiction = _text("Jurisdiction", csl="jurisdiction", ris={_PATENT: "C3"}, zotero="country")
    division = _text("Division", csl="division")
    references = _text(
        "References",
        csl="references",
        ris={_PATENT: "C5", (*_LAW, *_CASE): "OP"},
        zotero="references history",
    )

    # Where it is kept.
    source = _text("Catalogue", csl="source", ris="DP", zotero="libraryCatalog")
    archive = _text("Archive", csl="archive", ris="DB", zotero="archive")
    archive_collection = _text("Collection in the archive", csl="archive_collection")
    archive_location = _text(
        "Location in the archive", csl="archive_location", ris="AN AV", zotero="archiveLocation"
    )
    archive_place = _text("Place of the archive", csl="archive-place")
    call_number = _text(
        "Call number",
        csl="call-number",
        ris={_PATENT: "M1 CN", ANY_TYPE: "CN"},
        zotero="callNumber applicationNumber",
    )

    # The work that it translates, reprints or reviews.
    original_title = _text(
        "Original title",
        csl="original-title",
        bibtex="origtitle",
        ris={(*_PATENT, *_LAW, *_CASE): "", ANY_TYPE: "OP"},
    )
    original_authors = _people("Original authors", csl="original-author", bibtex="origauthor")
    original_date = _date("Original date", csl="original-date", bibtex="origdate", zotero="originalDate")
    original_publisher = _text(
        "Original publisher", csl="original-publisher", bibtex="origpublisher", zotero="originalPublisher"
    )
    original_place = _text(
        "Original place", csl="original-publisher-place", bibtex="origlocation", zotero="originalPlace"
    )
    reviewed_title = _text("Reviewed title", csl="reviewed-title", ris="RI")
    reviewed_authors = _people(
        "Reviewed authors", csl="reviewed-author", bibtex="reviewedauthor", zotero="reviewedAuthor"
    )
    reviewed_genre = _text("Reviewed genre", csl="reviewed-genre")

    # People in other roles.
    translators = _people(
        "Translators",
        csl="translator",
        bibtex="translator",
        ris={(*_PAPER, *_FILM, *_CASE): "", ANY_TYPE: "A4"},
        zotero="translator",
    )
    book_authors = _people(
        "Book authors",
        csl="container-author",
        bibtex="bookauthor",
        ris={(WorkType.CHAPTER,): "C2"},
        zotero="bookAuthor",
    )
    series_editors = _people(
        "Series editors",
        csl="collection-editor",
        bibtex="serieseditor",
        ris={(*_BOOK, *_REPORT): "A2", (*_IN_BOOKS, *_PAPER, *_MAP): "A3"},
        zotero="seriesEditor",
    )
    contributors = _people(
        "Contributors",
        csl="contributor",
        bibtex="contributor",
        ris={_THESIS: "A3", (*_PAPER, *_FILM, *_CASE): "A4"},
        zotero="contributor",
    )
    chairs = _people("Chairs", csl="chair", bibtex="chair", zotero="chair")
    compilers = _people("Compilers", csl="compiler", bibtex="compiler")
    composers = _people("Composers", csl="composer", bibtex="composer", zotero="composer")
    curators = _people("Curators", csl="curator", bibtex="curator")
    directors = _people("Directors", csl="director", bibtex="director", zotero="director")
    editorial_directors = _people("Editorial directors", csl="editorial-director", bibtex="editorialdirector")
    executive_producers = _people(
        "Executive producers",
        csl="executive-producer",
        bibtex="executiveproducer",
        zotero="executiveProducer",
    )
    guests = _people("Guests", csl="guest", bibtex="guest", zotero="guest")
    hosts = _people("Hosts", csl="host", bibtex="host", zotero="host")
    illustrators = _people("Illustrators", csl="illustrator", bibtex="illustrator")
    interviewers = _people(
        "Interviewers",
        csl="interviewer",
        bibtex="interviewer",
        ris={(WorkType.INTERVIEW,): "A2"},
        zotero="interviewer",
    )
    narrators = _people("Narrators", csl="narrator", bibtex="narrator", zotero="narrator")
    organizers = _people("Organisers", csl="organizer", bibtex="organizer", zotero="organizer")
    performers = _people(
        "Performers",
        csl="performer",
        bibtex="performer",
        ris={_SONG: "A2", _FILM: "C1"},
        zotero="castMember performer",
    )
    producers = _people("Producers", csl="producer", bibtex="producer", ris={_FILM: "A3"}, zotero="producer")
    recipients = _people(
        "Recipients",
        csl="recipient",
        bibtex="recipient",
        ris={(WorkType.PERSONAL_COMMUNICATION,): "A2"},
        zotero="recipient",
    )
    script_writers = _people(
        "Scriptwriters", csl="script-writer", bibtex="scriptwriter", zotero="scriptwriter"
    )
    series_creators = _people(
        "Series creators", csl="series-creator", bibtex="seriescreator", zotero="seriesCreator"
    )

    as_written: Mapping[str, str] = MappingProxyType({})
    """What a file said, where the fields alone would not give that back, by format and name: "bibtex:note".

    A writer uses it only while it still reads as the field's value. Comparing citations ignores it.
    """

    def __init__(
        self,
        title: str = "",
        authors: tuple[Author, ...] = (),
        venue: str = "",
        year: int | None = None,
        **values: Any,
    ) -> None:
        """Takes fields by name. `year` is short for a `date` that has nothing else."""
        values = {"title": title, "authors": authors, "venue": venue, "date": year and Date(year), **values}
        for name in values.keys() - _NAMES:
            if not name.startswith(OTHER):
                raise TypeError(f"A citation has no field “{name}”.")
        vars(self).update({name: value for name, value in values.items() if value})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A citation is immutable: use `changed`.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Citation) and self.values() == other.values()

    def __hash__(self) -> int:
        return hash(frozenset(self.values().items()))

    def __repr__(self) -> str:
        return f"Citation({', '.join(f'{name}={value!r}' for name, value in sorted(self.values().items()))})"

    def values(self) -> dict[str, Any]:
        """The fields that it has, by name."""
        return {name: value for name, value in vars(self).items() if name != "as_written"}

    def get(self, name: str) -> Any:
        return vars(self).get(name, field_named(name).empty)

    def fields(self) -> Iterator[tuple[RecordField[Any], Any]]:
        """The fields that it has, each with its value, in the order of the table and then the others."""
        values = self.values()
        for name in sorted(values, key=lambda name: _PLACES.get(name, len(_PLACES))):
            yield field_named(name), values[name]

    def others(self) -> dict[str, str]:
        """The fields that the table lacks, by their names without `OTHER`."""
        return {name.removeprefix(OTHER): text for name, text in vars(self).items() if name.startswith(OTHER)}

    def changed(self, **values: Any) -> "Citation":
        """A copy with these values. An empty one removes its field."""
        if "year" in values:
            year = values.pop("year")
            values["date"] = year and Date(year)
        return Citation(**(vars(self) | values))

    def over(self, other: "Citation") -> "Citation":
        """A copy with its gaps filled from another."""
        return other.changed(**(vars(self) | {"as_written": {**other.as_written, **self.as_written}}))

    @property
    def year(self) -> int | None:
        return self.date.year or None if self.date else None

    @property
    def full_title(self) -> str:
        """The title with its subtitle, as it is shown, searched and compared."""
        if not self.subtitle or self.title.endswith(f" {self.subtitle}"):
            return self.title
        joint = " " if self.title.endswith((":", "?", "!", ".")) or not self.title else ": "
        return f"{self.title}{joint}{self.subtitle}".strip()

    @property
    def venue_and_year(self) -> str:
        return f"{self.venue or self.container} {self.year or ''}".strip()


FIELDS: Mapping[str, RecordField[Any]] = {
    name: field for name, field in vars(Citation).items() if isinstance(field, RecordField)
}
"""Every declared field by name, in the order in which they are shown and written."""

_NAMES = {*FIELDS, "as_written"}
_PLACES = {name: place for place, name in enumerate(FIELDS)}


@lru_cache(maxsize=1000)
def field_named(name: str) -> RecordField[Any]:
    """A declared field, or a field of text for a name that starts with `OTHER`."""
    if not name.startswith(OTHER):
        return FIELDS[name]
    field = RecordField(name.removeprefix(OTHER), FieldKind.LINES, "", bibtex="")
    field.__set_name__(Citation, name)
    return field
