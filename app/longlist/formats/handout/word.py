"""Writes a handout as a Word document, with real headings, links and equations."""

from collections.abc import Iterator, Sequence
from typing import Any

from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt

from longlist.formats.documents.converted import UNPLACED_BOOKMARK
from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.formats.handout import word_file
from longlist.formats.handout.outline import Item, Outline, Part, outline_of
from longlist.formats.handout.word_maths import element
from longlist.formats.handout.word_text import Text, xml_safe
from longlist.model.export import Contents, ExportOptions
from longlist.model.list_column import ColumnKind
from longlist.model.record import Problem
from longlist.text.tree import Prose, Span, Style

_MOST_UPRIGHT = 4  # columns; with more, the page is turned
_MOST_IN_A_TABLE = 7  # columns; more go on in another table
_FOR_TITLES = 33  # letters


def write(contents: Contents, options: ExportOptions) -> Iterator[bytes | Problem]:
    """Gives b"" for each paper, which is the progress, and then the file."""
    outline = outline_of(contents, options)
    text = Text(word_file.new_document(xml_safe(outline.title)))
    text.paragraph("Title", [Prose(outline.title)])
    text.paragraph("Subtitle", [Prose(outline.summary)])
    text.markdown(outline.description, "Normal")
    if outline.needs_schedule:
        _contents(text, outline.parts)
    for number, part in enumerate(outline.parts):
        if part.name:
            _section(text, part, number)
        for item in part.items:
            _paper(text, item)
            yield b""
    if outline.columns and any(outline.items()):
        _comparison(text, outline)
    text.finish()
    yield from outline.problems
    for address in sorted(text.unlinked):
        yield Problem("", None, f"The link to {address[:60]}… is too long for Word, and was left out.")
    yield word_file.as_bytes(text.document)


def _bookmark(part: Part, number: int) -> str:
    """Word hides a name that starts with "_"."""
    return UNPLACED_BOOKMARK if part.is_unplaced else f"_Section{number}"


def _contents(text: Text, parts: Sequence[Part]) -> None:
    """The sections with their dates. Word's own table would need the reader's leave to fill itself in."""
    named = [(number, part) for number, part in enumerate(parts) if part.name]
    for number, part in named:
        line = text.paragraph("toc 1", [Prose(f"{part.name}\t{part.when}".strip())])
        line._p.append(element("w:hyperlink", *(run._r for run in line.runs), anchor=_bookmark(part, number)))
        line.paragraph_format.space_before = Pt(12) if number == named[0][0] else None


def _section(text: Text, part: Part, number: int) -> None:
    heading = text.paragraph("Heading 1", [Prose(part.name)])._p
    heading.insert(1, element("w:bookmarkStart", id=number, name=_bookmark(part, number)))
    heading.append(element("w:bookmarkEnd", id=number))
    if part.when:
        text.paragraph("Date", [Prose(part.when)])
    if part.description:
        description = text.paragraph("Normal", text.lines(part.description))
        description.paragraph_format.keep_with_next = bool(part.items)


def _paper(text: Text, item: Item) -> None:
    text.paragraph("Heading 2", [span._replace(url=item.url) for span in item.title])
    head, details = [], _details(item)
    links: list[Prose] = []
    if item.reference:
        label = [Prose(f"{item.label} ")] if item.label else []
        head.append(text.paragraph("Bibliography", [*label, *item.reference]))
    elif item.byline:
        if all(span.url for span in details[::2]):  # "PDF" is too little for a line
            links, details = details and [Prose(" · "), *details], []
        head.append(text.paragraph("Byline", [Prose(item.byline), *links]))
    if details:
        head.append(text.paragraph("Details", details))
    for line in head if item.remark or item.abstract else head[:-1]:
        line.paragraph_format.keep_with_next = True
    if item.remark:
        text.paragraph("Remark", text.lines(item.remark))
    for paragraph in item.abstract:
        text.paragraph("Abstract", paragraph)
    _private(text, item)


def _details(item: Item) -> list[Prose]:
    details = (
        Prose("" if item.reference else item.guess, Style.ITALIC),  # a reference says so itself
        Prose(item.priority, Style.BOLD),
        Prose(item.presenter and f"Presented by {item.presenter}"),
        *(Prose(link.label, url=link.url) for link in item.links),
        Prose(f"Tags: {', '.join(item.tags)}" if item.tags else ""),
    )
    return [span for detail in details if detail.text for span in (Prose(" · "), detail)][1:]


def _private(text: Text, item: Item) -> None:
    if item.note:
        text.paragraph("Note Heading", [Prose("Note")])
        text.markdown(item.note, "Note")
    if item.highlights:
        text.paragraph("Note Heading", [Prose("Highlights")])
    for excerpt in item.highlights:
        text.paragraph("Quote" if excerpt.is_quotation else "Note", [Prose(excerpt.line)])
        if excerpt.is_by_the_user:
            text.markdown(excerpt.comment, "Note")
        elif excerpt.comment:
            text.paragraph("Note", text.lines(excerpt.comment))


def _comparison(text: Text, outline: Outline) -> None:
    if len(outline.columns) > _MOST_UPRIGHT:
        _turn_page(text)
    text.paragraph("Heading 1", [Prose("Comparison")])
    places = range(len(outline.columns))
    for start in places[::_MOST_IN_A_TABLE]:
        if start:
            text.paragraph("Normal")  # or Word would join the tables
        _table(text, outline, places[start : start + _MOST_IN_A_TABLE])


def _turn_page(text: Text) -> None:
    """A section's page is described in its last paragraph, and the last section's at the document's end."""
    page: Any = text.document.sections[-1]
    text.paragraph("Normal")._p.set_sectPr(page._sectPr.clone())
    page.orientation = WD_ORIENT.LANDSCAPE
    page.page_width, page.page_height = page.page_height, page.page_width


def _table(text: Text, outline: Outline, places: range) -> None:
    items, columns = list(outline.items()), [outline.columns[place] for place in places]
    rows: list[list[Sequence[Span]]] = [[[Prose("Paper")], *([Prose(column.name)] for column in columns)]]
    for item in items:
        title = [*item.title, *([Prose(f" {AFTER_A_GUESS}", Style.ITALIC)] if item.guess else [])]
        rows.append([title, *(text.lines(item.cells[place].text) for place in places)])
    shares = [_FOR_TITLES, *map(outline.width_of, places)]
    numbers = [at for at, column in enumerate(columns, 1) if column.kind is ColumnKind.NUMBER]
    for row in text.table(rows, shares).rows:
        cells = row.cells
        for at in numbers:
            cells[at].paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.RIGHT
