"""Writes a handout as simple HTML that e-mail programs and Qt both show, in the reader's font and colours."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from html import escape
from typing import NamedTuple

from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.formats.handout.markup import highlight_html, lines_html, markdown_html
from longlist.formats.handout.outline import Item, Outline, Part, outline_of
from longlist.model.export import Contents, ExportOptions
from longlist.model.list_column import ColumnKind
from longlist.model.record import Problem
from longlist.text.html import FormulaWriter, formula_html, paragraph_html

CELL_PADDING = 5
_TABLE = "border-collapse:collapse;margin-bottom:12px"
_RULE = "1px solid #999999"  # shows on white and on black
_LETTERS = 90  # in a line of a table
_LEAST_FOR_TITLES = 30  # letters
_INDENTED = "margin:6px 0 0 18px"


class Kind(Enum):
    HEADER = auto()
    SECTION = auto()
    PAPER = auto()  # its title and the lines that say what it is
    TEXT = auto()  # its abstract, or its note and highlights
    TABLE = auto()


class Piece(NamedTuple):
    """Printing needs to know what each piece is, to end a page in the right place."""

    kind: Kind
    html: str


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    outline = outline_of(contents, options)
    yield from outline.problems
    yield (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(outline.title)}</title></head><body>\n"
    )
    waiting = ""
    for piece in pieces(outline):
        if piece.kind is Kind.PAPER:
            yield waiting
            waiting = ""
        waiting += piece.html + "\n"
    yield waiting + "</body></html>\n"


def pieces(
    outline: Outline, write_formula: FormulaWriter = formula_html, *, on_paper: bool = False
) -> Iterator[Piece]:
    """On paper it has a schedule and each title's address, and the classes are given fonts and colours."""
    yield Piece(
        Kind.HEADER,
        f'<h1 style="margin:0 0 4px 0">{escape(outline.title)}</h1>'
        + _line("facts", escape(outline.summary), "margin:0")
        + markdown_html(outline.description, write_formula),
    )
    if on_paper and outline.needs_schedule:
        yield Piece(Kind.TABLE, _schedule(outline))
    level = 3 if outline.has_sections else 2
    for part in outline.parts:
        if part.name:
            yield Piece(Kind.SECTION, _section(part, write_formula))
        for item in part.items:
            yield Piece(Kind.PAPER, _paper(item, level, write_formula, on_paper))
            abstract = (paragraph_html(paragraph, write_formula) for paragraph in item.abstract)
            if item.abstract:
                yield Piece(Kind.TEXT, "".join(_line("abstract", html, _INDENTED) for html in abstract))
            if private := _private(item, write_formula):
                yield Piece(Kind.TEXT, private)
    if outline.column_groups:
        yield Piece(Kind.SECTION, _heading("Comparison"))
    for group in outline.column_groups:
        yield Piece(Kind.TABLE, _comparison(outline, group, write_formula))


def _line(role: str, html: str, style: str = "margin:2px 0 0 0") -> str:
    return f'<p class="{role}" style="{style}">{html}</p>' if html else ""


def _link(html: str, url: str) -> str:
    return f'<a href="{escape(url)}">{html}</a>' if url else html


def _heading(text: str) -> str:
    return f'<h2 style="margin:26px 0 2px 0">{escape(text)}</h2>'


def _section(part: Part, write_formula: FormulaWriter) -> str:
    when = _line("facts", part.when and f"<b>{part.when}</b>")
    about = _line("text", lines_html(part.description, write_formula), "margin:4px 0 0 0")
    return _heading(part.name) + when + about


def _title(item: Item, write_formula: FormulaWriter, url: str = "") -> str:
    title = _link(paragraph_html(item.title, write_formula), url)
    return title + (f' <i style="font-weight:normal">{AFTER_A_GUESS}</i>' if item.guess else "")


def _paper(item: Item, level: int, write_formula: FormulaWriter, on_paper: bool) -> str:
    reference = f"{escape(item.label)} {paragraph_html(item.reference, write_formula)}".strip()
    links = [_link(link.label, link.url) for link in item.links]
    byline = [reference or escape(item.byline)]
    facts = [
        f"<b>{item.priority}</b>" if item.priority else "",
        f"Presented by {escape(item.presenter)}" if item.presenter else "",
        _link(escape(item.url), item.url) if on_paper and item.url not in reference else "",
        f"Tags: {escape(', '.join(item.tags))}" if item.tags else "",
    ]
    (facts if any(facts) else byline).extend(links)  # "PDF" is too little for a line
    remark = lines_html(item.remark, write_formula)
    # Qt sizes a heading by its level, whatever its style says.
    title = f'<span style="font-size:medium">{_title(item, write_formula, item.url)}</span>'
    return (
        f'<h{level} style="margin:16px 0 0 0;font-size:medium">{title}</h{level}>'
        + _line("byline", " · ".join(filter(None, byline)))
        + _line("facts", " · ".join(filter(None, facts)))
        + _line("text", remark and f"<i>{remark}</i>", "margin:4px 0 0 0")
    )


def _private(item: Item, write_formula: FormulaWriter) -> str:
    note = markdown_html(item.note, write_formula) if item.note else ""
    highlights = "".join(highlight_html(excerpt, write_formula) for excerpt in item.highlights)
    html = "".join(
        _line("facts", f"<b>{label}</b>", "margin:8px 0 0 0") + body
        for label, body in (("Note", note), ("Highlights", highlights))
        if body
    )
    html = html.replace("<p>", '<p style="margin:4px 0 0 0">')
    html = html.replace("<blockquote>", f'<blockquote style="{_INDENTED};font-style:italic">')
    return html and f'<div style="margin-left:18px">{html}</div>'


def _schedule(outline: Outline) -> str:
    parts = [part for part in outline.parts if part.name]
    columns = {
        "Section": [part.name for part in parts],
        "Date": [part.when for part in parts],
        "Presented by": [part.presenters for part in parts],
    }
    filled = {name: texts for name, texts in columns.items() if any(texts)}
    rows = ("".join(_cell("td", escape(text)) for text in row) for row in zip(*filled.values(), strict=True))
    return _table("".join(_cell("th", name) for name in filled), rows)


def _comparison(outline: Outline, group: slice, write_formula: FormulaWriter) -> str:
    def row(item: Item) -> str:
        own = (
            _cell("td", lines_html(text, write_formula), column.kind) for column, text in item.cells[group]
        )
        return _cell("td", _title(item, write_formula)) + "".join(own)

    # The titles get all that the columns do not need.
    needs = [outline.width_of(place) for place in range(len(outline.columns))[group]]
    letters = max(_LETTERS, sum(needs) + _LEAST_FOR_TITLES)
    shares = [100 * need // letters for need in needs]
    names = (
        _cell("th", escape(column.name), column.kind, share)
        for column, share in zip(outline.columns[group], shares, strict=True)
    )
    return _table(_cell("th", "Paper", share=100 - sum(shares)) + "".join(names), map(row, outline.items()))


def _cell(tag: str, html: str, kind: ColumnKind = ColumnKind.TEXT, share: int = 0) -> str:
    # A number stands at the right, where it would run into the next column's text.
    side, gap = ("right", ";padding-right:20px") if kind is ColumnKind.NUMBER else ("left", "")
    level, width = "bottom" if tag == "th" else "top", f' width="{share}%"' if share else ""
    return f'<{tag} align="{side}" valign="{level}"{width} style="border-bottom:{_RULE}{gap}">{html}</{tag}>'


def _table(head: str, rows: Iterable[str]) -> str:
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return (
        f'<table width="100%" cellspacing="0" cellpadding="{CELL_PADDING}" style="{_TABLE}">\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>"
    )
