"""Turns a Word document into HTML, and that into Markdown.

python-docx opens it and resolves its styles and links. Its `paragraphs` and `runs` skip content controls,
fields and tracked insertions, where reference managers put a bibliography, so the elements are walked here.
"""

import csv
import html
import io
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, BinaryIO, NamedTuple

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from longlist.formats.documents import equations, web_page
from longlist.formats.documents.converted import ONLY_A_HANDOUT, UNPLACED_BOOKMARK, Converted
from longlist.formats.fields import columns
from longlist.formats.fields.export_marks import GUESSES
from longlist.formats.input import limits
from longlist.formats.input.recognition import SHORTEST_ABSTRACT
from longlist.model.reading_list import UNPLACED

Element = Any  # of lxml

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _VALUE = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r", "w:val"))
_FALLBACK = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a text box's second copy
)
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), _FALLBACK)
_HEADER_WITHIN = 3  # rows, since a caption may stand above it
_LONGEST_HEADER = 4  # words
_FIELD_LINK = re.compile(r'HYPERLINK\s+"?(https?://[^"\s]+)')
_NOT_READ = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}


class _Look(NamedTuple):
    link: str
    is_bold: bool
    is_italic: bool


def convert(stream: BinaryIO) -> Converted:
    document = _Document(docx.Document(stream))
    if document.is_handout:
        notice = ONLY_A_HANDOUT.format("sections, titles, links and remarks")
        return Converted("Word document", table=document.handout(), notices=(notice,))
    markdown = web_page.convert("".join(document.blocks(document.body))).markdown
    unread = [
        what for tag, what in _NOT_READ.items() if document.body.find(f".//{qn(f'w:{tag}')}") is not None
    ]
    notices = tuple(f"The document’s {what} were left out." for what in unread)
    return Converted("Word document", _plain(document.lines), markdown, notices=notices)


def _plain(lines: list[str]) -> str:
    """Paragraphs get a blank line between them, unless the writer has typed those."""
    typed = sum(not text for text, _ in groupby("\n".join(lines).strip().split("\n"), key=str.strip))
    is_spaced = 2 * typed > sum(len(line) > SHORTEST_ABSTRACT for line in lines) and typed
    return ("\n" if is_spaced else "\n\n").join(lines)


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost of those elements, without deleted text."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _within(child, *tags)


def _value(element: Element | None, *path: str) -> str | None:
    """That of a property; "true" for one that is only present, and None for one that is not."""
    found = None if element is None else element.find("/".join(qn(f"w:{name}") for name in path))
    return None if found is None else str(found.get(_VALUE, "true"))


class _Document:
    def __init__(self, document: Any) -> None:
        self.body = document.element.body
        self.lines: list[str] = []  # the text of the paragraphs and rows that `blocks` has passed
        self._targets = {name: one.target_ref for name, one in document.part.rels.items() if one.is_external}
        self._styles = {style.style_id: style.element for style in document.styles}
        self._unmarked = _numberings_without_a_mark(document)
        self._of_style = cache(self._look_up)
        self._fields: list[str] = []  # the instructions of those that are open; one may span paragraphs
        self._has_title = any(self._style_name(one) == "title" for one in _within(self.body, _PARAGRAPH))
        names = {_value(style, "name") for style in self._styles.values()}
        # Whether Longlist wrote it. Its other lines would pass for papers.
        self.is_handout = self._has_title and names >= {"Byline", "Details", "Remark"}

    def handout(self) -> str:
        """Its papers as CSV."""
        rows, section = [["Title", "URL", "Section", "Remark", "Title is a guess"]], ""
        for block in self.body.iterchildren(_PARAGRAPH):
            style, pieces = self._style_name(block), list(self._pieces(block))
            text = equations.joined(text for _, text in pieces)
            if style == "heading 1":
                is_unplaced = UNPLACED_BOOKMARK in block.xpath("w:bookmarkStart/@w:name")
                section = UNPLACED.value if is_unplaced else text
            elif style == "heading 2" and pieces:
                rows.append([text, pieces[0][0].link, section, "", ""])
            elif style == "remark" and rows[1:]:
                rows[-1][3] = f"{rows[-1][3]} {text}".strip()
            elif style in ("details", "bibliography") and rows[1:] and any(mark in text for mark in GUESSES):
                rows[-1][4] = "yes"
        csv.writer(table := io.StringIO()).writerows(rows)
        return table.getvalue()

    def blocks(self, parent: Element) -> Iterator[str]:
        depth = 0  # of the lists that are open
        for block in _within(parent, _PARAGRAPH, _TABLE):
            tag, content = ("table", self._rows(block)) if block.tag == _TABLE else self._paragraph(block)
            if content.strip() and tag == "div" and depth:
                yield f"<p>{content}</p>"
            elif content.strip():
                wanted = min(self._list_level(block), depth + 1) if tag == "li" else 0
                yield "</li></ul>" * (depth - wanted) + (
                    "<ul>" if wanted > depth else "</li>" if wanted else ""
                )
                yield f"<li>{content}" if wanted else f"<{tag}>{content}</{tag}>"
                depth = wanted
        yield "</li></ul>" * depth

    def _rows(self, table: Element) -> str:
        rows: list[str] = []
        lines = []
        above: dict[int, str] = {}  # by column, for cells that are merged downwards
        for row in _within(table, _ROW):
            cells, spans, texts = [], [], []
            for column, cell in enumerate(_within(row, _CELL)):
                start = len(self.lines)
                contents = (self._paragraph(one)[1] for one in _within(cell, _PARAGRAPH))
                content = "<br>".join(filter(str.strip, contents))
                if _value(cell, "tcPr", "vMerge") in (None, "restart"):
                    above[column] = content
                cells.append(above.get(column, ""))
                spans.append(html.escape(_value(cell, "tcPr", "gridSpan") or "1"))
                texts.append(" ".join(" ".join(self.lines[start:]).split()))
                del self.lines[start:]
            cells = _with_private_notes(cells, texts) if len(rows) < _HEADER_WITHIN else cells
            rows.append("<tr>" + "".join(map('<td colspan="{}">{}</td>'.format, spans, cells)) + "</tr>")
            lines.append("\t".join(texts))
        self.lines.append("\n".join(lines))
        return "".join(rows)

    def _paragraph(self, paragraph: Element) -> tuple[str, str]:
        """Its tag and its content. A "div" goes on with the item of a list above it, if there is one."""
        style = self._style_name(paragraph)
        pieces = list(self._pieces(paragraph))
        if style.startswith("toc "):
            return "p", ""
        self.lines.append(text := "".join(text for _, text in pieces))
        level = self._property(paragraph, "p", "outlineLvl") or ""
        if style == "title":
            return "h1", html.escape(text)
        content = _inline(pieces)
        if level.isdecimal() and int(level) < 9:  # which stands for ordinary text
            plain = [(look._replace(is_bold=False, is_italic=False), text) for look, text in pieces]
            return f"h{min(int(level) + 1 + self._has_title, 6)}", _inline(plain)
        numbering = self._property(paragraph, "p", "numPr", "numId")
        if numbering not in (None, "0", *self._unmarked):
            return "li", content
        is_indented = numbering in self._unmarked or style.startswith(("list continue", "list paragraph"))
        return "div" if is_indented else "p", content

    def _pieces(self, parent: Element, link: str = "") -> Iterator[tuple[_Look, str]]:
        maths = qn("m:oMath" if self.is_handout else "m:t")
        for part in _within(parent, _RUN, qn("w:hyperlink"), qn("w:fldSimple"), maths):
            if part.tag == maths:
                text = f"${equations.as_tex(part).strip()}$" if self.is_handout else part.text or ""
                yield _Look(link, is_bold=False, is_italic=False), text
            elif part.tag != _RUN:
                target = self._targets.get(part.get(qn("r:id"))) or _link_in(part.get(qn("w:instr"), ""))
                yield from self._pieces(part, target or link)
            else:
                self._follow_fields(part)
                if not self._is_on(part, "vanish"):
                    target = link or next(filter(None, map(_link_in, self._fields)), "")
                    look = _Look(target, self._is_on(part, "b"), self._is_on(part, "i"))
                    yield look, equations.with_script(part) if self.is_handout else part.text
                    for boxed in _within(part, _PARAGRAPH):
                        yield look, "\n"
                        yield from self._pieces(boxed)

    def _follow_fields(self, run: Element) -> None:
        for mark in run.iterchildren(qn("w:fldChar"), qn("w:instrText")):
            kind = mark.get(qn("w:fldCharType"))
            if kind == "begin":
                self._fields.append("")
            elif kind == "end":
                del self._fields[-1:]
            elif self._fields:
                self._fields[-1] += mark.text or ""

    def _list_level(self, paragraph: Element) -> int:
        """From 1. The style "List Bullet 2" is a list of its own, and only indented like a second level."""
        styled = re.fullmatch(r"list \w+ (\d)", self._style_name(paragraph))
        level = self._property(paragraph, "p", "numPr", "ilvl") or ""
        return int(styled[1]) if styled else int(level) + 1 if level.isdecimal() else 1

    def _style_name(self, paragraph: Element) -> str:
        return (_value(self._styles.get(_value(paragraph, "pPr", "pStyle")), "name") or "").lower()

    def _is_on(self, run: Element, name: str) -> bool:
        return self._property(run, "r", name) in ("true", "1", "on")

    def _property(self, element: Element, kind: str, *path: str) -> str | None:
        """Of a paragraph ("p") or a run ("r"), or else of its style."""
        own = element.find(qn(f"w:{kind}Pr"))
        found = _value(own, *path)
        return self._of_style(_value(own, f"{kind}Style"), f"{kind}Pr", *path) if found is None else found

    def _look_up(self, style: str | None, *path: str) -> str | None:
        for _ in range(limits.NESTING):  # styles may be based on each other in a circle
            element = self._styles.get(style)
            if element is None or (found := _value(element, *path)) is not None:
                return None if element is None else found
            style = _value(element, "basedOn")
        return None


def _with_private_notes(cells: list[str], texts: list[str]) -> list[str]:
    """Only in a header. Notes on a page are public, but here they are the user's own, as in a sheet."""
    if any("<a " in cell for cell in cells) or any(len(text.split()) > _LONGEST_HEADER for text in texts):
        return cells
    names = columns.with_list_columns(tuple(texts))
    return [
        "Private notes" if name == "note" and ("title" in names or len(text.split()) == 1) else cell
        for cell, text, name in zip(cells, texts, names, strict=True)
    ]


def _numberings_without_a_mark(document: Any) -> set[str]:
    """Their ids. Pandoc indents the further paragraphs of an item with one."""
    parts = (
        one.target_part for one in document.part.rels.values() if one.reltype == RELATIONSHIP_TYPE.NUMBERING
    )
    blank = "w:abstractNum[w:lvl[1]/w:lvlText/@w:val = ' ']/@w:abstractNumId"
    query = f"w:num[w:abstractNumId/@w:val = ../{blank}]/@w:numId"
    return {str(found) for part in parts for found in part.element.xpath(query)}


def _link_in(instruction: str) -> str:
    found = _FIELD_LINK.search(instruction)
    return found[1] if found else ""


def _inline(pieces: list[tuple[_Look, str]]) -> str:
    """Word splits a text into runs anywhere, so those that look the same are joined."""
    parts = []
    for link, linked in groupby((piece for piece in pieces if piece[1]), key=lambda piece: piece[0].link):
        content = ""
        for look, same in groupby(linked, key=lambda piece: piece[0]):
            text = html.escape("".join(text for _, text in same)).replace("\n", "<br>")
            text = f"<i>{text}</i>" if look.is_italic else text
            content += f"<b>{text}</b>" if look.is_bold else text
        parts.append(f'<a href="{html.escape(link)}">{content}</a>' if link else content)
    return "".join(parts)
