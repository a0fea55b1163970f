"""Reads arXiv's Atom replies and the records of its snapshot. Both describe preprints."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from xml.parsers import expat

from longlist.formats.fields import cleaning, identifiers, people
from longlist.formats.fields.cleaning import Json, line, text
from longlist.formats.input import limits
from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.model.author import Author
from longlist.model.citation import OTHER, Citation
from longlist.model.date import Date
from longlist.model.record import Problem, Record
from longlist.model.work_type import WorkType
from longlist.text.dates import parse_date
from longlist.text.links import arxiv_page, arxiv_pdf
from longlist.text.names import parse_authors
from longlist.text.tex import tex_to_text
from longlist.text.word_sets import word_set

KEYS = word_set("""
    id title authors authors_parsed abstract doi categories journal-ref comments report-no license versions
""")
"""The keys of the snapshot that are read."""


def preprint_record(citation: Citation, abstract: str, categories: Sequence[str], **others: str) -> Record:
    """The first of the `categories` is the primary one."""
    # A blank or indented line starts a paragraph; any other line break is arXiv's wrapping.
    parts = re.split(r"\n\s*\n|(?<=[.:?])\n  (?=\S)", abstract.strip())
    citation = citation.changed(
        venue="arXiv",
        date=citation.date if citation.year else _month_in(citation.arxiv),
        type=WorkType.ARTICLE,
        url=arxiv_page(citation.arxiv),
        pdf_url=arxiv_pdf(citation.arxiv),
        arxiv_category=categories[0] if categories else "",
        subjects=", ".join(categories) if len(categories) > 1 else "",
        **{OTHER + name: value for name, value in others.items()},
    )
    return Record(citation, "\n\n".join(" ".join(part.split()) for part in parts))


def _month_in(identifier: str) -> Date | None:
    """Ids start with the year and the month, as in 3101.01234 and hep-th/9901001. arXiv opened in 1991."""
    found = re.search(r"(?:^|/)(\d\d)(\d\d)", identifier)
    if not found:
        return None
    date = Date(int(found[1]) + (1900 if found[1] > "90" else 2000), int(found[2]))
    return date if date.is_valid else Date(date.year)


def matches(paper: Json) -> bool:
    return ("authors_parsed" in paper or "journal-ref" in paper) and bool(identifiers.arxiv(paper.get("id")))


def _author(parts: object) -> Author:
    """From the snapshot's [family, given, suffix], where any part may be missing."""
    family, given, suffix = [*map(line, cleaning.items(parts)), "", "", ""][:3]
    if re.search(r"Collaboration|Consortium|Team$", family):
        return Author(f"{given} {family}".strip(), is_organisation=True)
    return Author(family, given, suffix)


def record(paper: Json) -> Record:
    authors = tuple(one for one in map(_author, cleaning.items(paper.get("authors_parsed"))) if one.family)
    citation = Citation(
        title=line(paper.get("title")),
        authors=authors or parse_authors(tex_to_text(text(paper.get("authors")))),
        doi=identifiers.doi(paper.get("doi")),
        arxiv=identifiers.arxiv(paper["id"]),
        date=parse_date(text(cleaning.mapping(cleaning.first_item(paper.get("versions"))).get("created"))),
        license=line(paper.get("license")),
    )
    return preprint_record(
        citation,
        text(paper.get("abstract")),
        [name for names in cleaning.items(paper.get("categories")) for name in text(names).split()],
        journalref=line(paper.get("journal-ref")),
        arxivcomment=line(paper.get("comments")),
        reportnumber=line(paper.get("report-no")),
    )


class _Feed:
    """Collects each entry's texts by element name, as the parser reports them."""

    def __init__(self) -> None:
        self.parser = expat.ParserCreate(namespace_separator=" ")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.parser.StartDoctypeDeclHandler = self._refuse_doctype
        self.finished: list[tuple[int, dict[str, list[str]]]] = []
        self.size = 0  # of the text fed since the last entry ended
        self._path: list[str] = []
        self._entry: dict[str, list[str]] | None = None
        self._line = 0
        self._text: list[str] = []

    def _refuse_doctype(self, *declaration: object) -> None:
        message = "This XML has a DOCTYPE, which can define entities; Longlist does not expand them."
        raise LineError(self.parser.CurrentLineNumber, message)

    def _start(self, qualified: str, attributes: dict[str, str]) -> None:
        name = qualified.rpartition(" ")[2]
        if not self._path and name not in ("feed", "entry"):
            message = f"This XML holds <{name}>, not an arXiv Atom feed. Export BibTeX or RIS instead."
            raise LineError(self.parser.CurrentLineNumber, message)
        if len(self._path) >= limits.NESTING:
            raise LineError(self.parser.CurrentLineNumber, limits.TOO_DEEP)
        if name == "entry":
            self._entry, self._line = {}, self.parser.CurrentLineNumber
        if self._is_at_field():
            self._text = []
        if value := attributes.get("term") or attributes.get("href"):
            self._text.append(value)
        self._path.append(name)

    def _is_at_field(self) -> bool:
        """Whether the open element is one whose children are an entry's fields."""
        return bool(self._path) and self._path[-1] in ("entry", "author")

    def _characters(self, data: str) -> None:
        if self._entry is not None:
            self._text.append(data)

    def _end(self, qualified: str) -> None:
        name = self._path.pop()
        if self._entry is None:
            self._text = []
        elif name == "entry":
            self.finished.append((self._line, self._entry))
            self._entry, self.size = None, 0
        elif self._is_at_field():
            self._entry.setdefault(name, []).append("".join(self._text))
            self._text = []


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    feed = _Feed()
    chunks = source.chunks()
    chunk = next(chunks, "").lstrip()  # XML allows no space before its declaration
    blank_lines = source.head[: len(source.head) - len(source.head.lstrip())].count("\n")
    while True:
        fault = None
        feed.size += len(chunk)
        try:
            feed.parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code) if chunk else "it ends too early"
            fault = LineError(
                error.lineno + blank_lines, f"The XML is broken ({cause}); the rest was not read."
            )
        for number, entry in feed.finished:
            yield _entry(entry, number + blank_lines, source)
        feed.finished.clear()
        if fault:
            raise fault
        if feed.size > limits.RECORD_CHARACTERS:
            raise LineError(feed.parser.CurrentLineNumber, limits.too_long("This entry"))
        if not chunk:
            return
        chunk = next(chunks, "")


def _entry(entry: dict[str, list[str]], number: int, source: InputFile) -> Record | Problem:
    address, summary = text(entry.get("id")), text(entry.get("summary"))
    if "/api/errors" in address:
        return source.problem(number, f"arXiv answered with an error: {line(summary).rstrip('.')}.")
    citation = Citation(
        title=line(entry.get("title")),
        authors=people.authors(entry.get("name") or text(entry.get("creator"))),
        date=parse_date(text(entry.get("published"))),
        license=line(entry.get("rights")),
        doi=identifiers.doi(entry.get("doi") or entry.get("DOI")),
        arxiv=identifiers.arxiv(address.replace("oai:arXiv.org:", "arXiv:")),
    )
    if not citation.arxiv or not citation.title:
        return source.problem(number, "This entry was skipped: it has no arXiv id or no title.")
    summary = re.sub(r"^arXiv:\S+ +Announce Type: \S+\s+Abstract: ", "", summary)  # the daily feeds
    updated = parse_date(text(entry.get("updated")))
    found = preprint_record(
        citation,
        summary,
        cleaning.unique([*entry.get("primary_category", ()), *entry.get("category", ())]),
        journalref=line(entry.get("journal_ref") or entry.get("journal_reference")),
        arxivcomment=line(entry.get("comment")),
        affiliation="; ".join(cleaning.unique(entry.get("affiliation", ()))),
        updated=updated.iso if updated and updated != citation.date else "",
    )
    return replace(found, line=number)
