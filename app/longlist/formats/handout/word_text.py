"""Adds paragraphs, links, tables and the user's Markdown to a Word document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import quote

import lxml.html  # type: ignore[import-untyped]
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.numbering import CT_Num
from docx.shared import Pt
from docx.text.run import Run

from longlist.formats.handout.markup import lines_html, markdown_html
from longlist.formats.handout.word_file import RULE
from longlist.formats.handout.word_maths import Element, element, equation, needs_equation
from longlist.text.html import formula_html
from longlist.text.tree import Formula, Prose, Span, Style
from longlist.text.urls import is_safe_link

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_ADDRESS = 2000  # Word takes a file with a much longer one for damaged
_FIRST_LINK = 100  # the numbers below are for the document's own parts
_INLINE = {"b": Style.BOLD, "strong": Style.BOLD, "i": Style.ITALIC, "em": Style.ITALIC, "code": Style.CODE}
_INLINE |= {"u": Style.UNDERLINE, "sup": Style.RAISED, "sub": Style.LOWERED}
_BLOCKS = ("p", "pre", "blockquote", "ul", "ol", "table", "hr")
_FONT = {
    Style.BOLD: "bold",
    Style.ITALIC: "italic",
    Style.UNDERLINE: "underline",
    Style.SMALL_CAPS: "small_caps",
    Style.RAISED: "superscript",
    Style.LOWERED: "subscript",
}
_STEP = 16  # points for each level of a list


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


class Text:
    """The body of one document, to which everything is added at the end."""

    def __init__(self, document: Any) -> None:
        self.document = document
        self.unlinked: set[str] = set()  # addresses that are too long for Word
        # python-docx searches all styles, links and lists each time that it adds one.
        self._styles = {style.name: style.style_id for style in document.styles}
        self._links: dict[str, str] = {}
        self._formulas: list[Formula] = []
        self._numbering = document.part.numbering_part.element
        self._kinds_of_list = {"ol": self._kind_of("List Number"), "ul": self._kind_of("List Bullet")}
        self._last_list = max(each.numId for each in self._numbering.num_lst)
        self._end = document.add_paragraph()

    def finish(self) -> None:
        """Word wants a paragraph after a table, and otherwise the spare one would be an empty line."""
        if self._end._p.getprevious().tag != qn("w:tbl"):
            self._end._p.getparent().remove(self._end._p)

    def paragraph(self, style: str, spans: Iterable[Span] = ()) -> Any:
        paragraph = self._end.insert_paragraph_before()
        self.fill(paragraph, style, spans)
        return paragraph

    def fill(self, paragraph: Any, style: str, spans: Iterable[Span]) -> None:
        paragraph._p.style = self._styles[style]
        for url, linked in groupby(spans, key=lambda span: span.url):
            link = self._link(url)
            parent = paragraph._p if link is None else link
            # A heading that leads somewhere still looks like a heading.
            is_marked = link is not None and not style.startswith("Heading")
            parent.extend(run for span in linked for run in self._runs(span, paragraph, is_marked))
            if link is not None:
                paragraph._p.append(link)

    def _link(self, url: str) -> Element | None:
        if not is_safe_link(url):
            return None
        address = quote(url, safe="%/:?#[]@!$&'()*+,;=~")
        if len(address) > _LONGEST_ADDRESS:
            self.unlinked.add(address)
            return None
        if address not in self._links:
            self._links[address] = name = f"rId{_FIRST_LINK + len(self._links)}"
            self.document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, name, True)
        link = element("w:hyperlink")
        link.set(qn("r:id"), self._links[address])
        return link

    def _runs(self, span: Span, paragraph: Any, is_link: bool) -> list[Element]:
        if isinstance(span, Prose):
            return [self._run(span, paragraph, is_link)]
        if needs_equation(span.maths):
            return [equation(span.maths)]
        parts = self._spans(_parsed(formula_html(span)), span.style)
        return [run for part in parts for run in self._runs(part, paragraph, is_link)]

    def _run(self, span: Prose, paragraph: Any, is_link: bool) -> Element:
        run = Run(element("w:r"), paragraph)
        if span.text.isprintable():  # python-docx would look at each letter
            run.add_text(span.text)
        else:
            run.text = xml_safe(span.text)
        if is_link:
            run._r.style = self._styles["Hyperlink"]
        for style in span.style:
            if style is Style.CODE:
                run.font.name = "Consolas"
            else:
                setattr(run.font, _FONT[style], True)
        return run._r

    def table(self, rows: Sequence[Sequence[Sequence[Span]]], shares: Sequence[float]) -> Any:
        """The first row is the header, which is repeated on every page. `shares` set the columns' widths."""
        page = self.document.sections[-1]
        width = page.page_width - page.left_margin - page.right_margin
        table = self.document.add_table(0, len(shares))
        self._end._p.addprevious(table._tbl)
        table.autofit = False
        rules = (element(f"w:{side}", val="single", sz=4, color=RULE) for side in ("bottom", "insideH"))
        table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(element("w:tblBorders", *rules))
        for column, share in zip(table.columns, shares, strict=True):
            column.width = int(width * share / sum(shares))
        for number, texts in enumerate(rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(element("w:cantSplit" if number else "w:tblHeader"))
            for cell, spans in zip(row.cells, texts, strict=False):
                bold = Style.NONE if number else Style.BOLD
                self.fill(cell.paragraphs[0], "Table Text", (s._replace(style=s.style | bold) for s in spans))
                cell.paragraphs[0].paragraph_format.keep_with_next = None if number else True
        return table

    def lines(self, text: str) -> list[Span]:
        """Plain text, with its formulas set and its addresses as links."""
        return list(self._spans(_parsed(lines_html(xml_safe(text), self._numbered)))) if text else []

    def markdown(self, markdown: str, style: str) -> None:
        """It goes by way of the web page's HTML, so that both read it alike."""
        if markdown.strip():
            self._blocks(_parsed(markdown_html(markdown, self._numbered)), style, 0)

    def _numbered(self, formula: Formula) -> str:
        self._formulas.append(formula)
        return f'<var id="{len(self._formulas) - 1}"></var>'

    def _blocks(self, parent: Element, style: str, depth: int) -> None:
        for block in parent:
            if block.tag in ("p", "pre"):
                paragraph = self.paragraph(style, self._spans(block))
                if depth:
                    paragraph.paragraph_format.left_indent = self._indent(style, depth)
            elif block.tag == "blockquote":
                self._blocks(block, "Quote", depth)
            elif block.tag in ("ul", "ol"):
                self._list(block, style, depth + 1)
            elif block.tag == "table":
                rows = [[list(self._spans(cell)) for cell in row] for row in block.iter("tr")]
                self.table(rows, [1] * len(rows[0]))
                self.paragraph(style)

    def _list(self, items: Element, style: str, depth: int) -> None:
        """Each list is one of its own in Word too, or its numbers would go on from the list before."""
        self._last_list += 1
        own = CT_Num.new(self._last_list, self._kinds_of_list[items.tag])  # type: ignore[no-untyped-call]
        self._numbering.append(own)
        own.add_lvlOverride(0).add_startOverride(int(items.get("start", 1)))
        for item in items:
            first = item[0] if len(item) and item[0].tag == "p" and not (item.text or "").strip() else item
            paragraph = self.paragraph(style, self._spans(first))
            numbers = paragraph._p.pPr.get_or_add_numPr()
            numbers.get_or_add_ilvl().val, numbers.get_or_add_numId().val = 0, own.numId
            layout = paragraph.paragraph_format
            layout.left_indent, layout.first_line_indent = self._indent(style, depth), Pt(-_STEP)
            layout.tab_stops.add_tab_stop(layout.left_indent)
            self._blocks([block for block in item if block is not first], style, depth)

    def _kind_of(self, style: str) -> int:
        number = self.document.styles[style].element.pPr.numPr.numId.val
        return int(self._numbering.num_having_numId(number).abstractNumId.val)

    def _indent(self, style: str, depth: int) -> int:
        return int(self.document.styles[style].paragraph_format.left_indent + Pt(_STEP * depth))

    def _spans(self, node: Element, style: Style = Style.NONE, url: str = "") -> Iterator[Span]:
        """The node's own words, without the blocks inside it."""
        style, url = style | _INLINE.get(node.tag, Style.NONE), node.get("href", url)
        if node.tag == "br":
            yield Prose("\n")
        elif node.tag == "var":
            yield self._formulas[int(node.get("id"))]._replace(style=style, url=url)
        elif words := (node.text or "").strip("\n"):
            yield Prose(words, style, url)
        for child in node:
            if child.tag == "s":  # a span cannot be struck out, so the marks stay
                yield from (Prose("~~"), *self._spans(child, style, url), Prose("~~"))
            elif child.tag not in _BLOCKS:
                yield from self._spans(child, style, url)
            if words := (child.tail or "").strip("\n"):
                yield Prose(words, style, url)


def _parsed(html: str) -> Element:
    return lxml.html.fromstring(f"<div>{xml_safe(html)}</div>")
