"""Parses Markdown, with the HTML in it, into a flat row of headings, items, paragraphs and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from html.parser import HTMLParser

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from longlist.formats.input import limits
from longlist.formats.input.input_file import LineError
from longlist.formats.paper_list.markdown.marked_text import Mark, MarkedText, Style
from longlist.text.word_sets import word_set

_LONGEST_INLINE = 10_000  # characters; the time to parse a text grows faster than its length
_SUMMARY_LEVEL = 7
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:)(?:.*\n){1,50}?---$", re.MULTILINE)
_FORMULA = re.compile(r"\$`([^`\n]{1,300})`\$|\$(?=\S)((?:(?!\]\()[^$\n]){1,200})(?<=[^\s\\])\$(?!\d)")
_ITEM = re.compile(r"([ \t]*+)(?:[-*+]|\d{1,9}[.)]) ")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_STYLES = {
    "a": Style.LINK,
    "b": Style.BOLD,
    "strong": Style.BOLD,
    "papertitle": Style.BOLD,  # of a much-copied home page
    "i": Style.ITALIC,
    "em": Style.ITALIC,
    "sup": Style.RAISED,
    "sub": Style.LOWERED,
}
_DIVIDERS = word_set("p div center details summary table thead tbody dl dt dd hr blockquote section caption")
_INVISIBLE = word_set("span font u s del ins strike small big code tt kbd mark cite abbr picture source nobr")


class Kind(Enum):
    HEADING = auto()
    ITEM = auto()  # the first paragraph of a list's item
    PARAGRAPH = auto()
    HEADER = auto()  # of a table
    ROW = auto()
    CODE = auto()


@dataclass(slots=True)
class Block:
    kind: Kind
    line: int
    cells: list[MarkedText] = field(default_factory=list)  # only a table's row has more than one
    depth: int = 0  # how many items it lies in
    level: int = 0  # of a heading
    is_quoted: bool = False
    has_picture: bool = False

    @property
    def text(self) -> MarkedText:
        return self.cells[0]

    @property
    def is_folded(self) -> bool:
        """Whether it is a <summary>, which counts as the lowest of headings."""
        return self.level == _SUMMARY_LEVEL

    @property
    def shown(self) -> str:
        text = " | ".join(filter(None, (cell.shown for cell in self.cells)))
        return text or next((link.url for link in self.text.links if not link.picture), "(picture)")


def _formula(state: StateInline, silent: bool) -> bool:
    """Keeps a formula as it is written, since its backslashes and stars are no Markdown."""
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.pending += f"${found[1] or found[2]}$"
        state.pos = found.end()
    return found is not None


# People indent carelessly, and write Markdown inside HTML, so neither makes a block of its own here.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 2 * limits.LIST_NESTING + 10})
_BLOCKS.enable("table").disable(["inline", "code", "html_block"])
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_INLINE.inline.ruler.before("escape", "formula", _formula)


def blocks_in(text: str) -> list[Block]:
    """Raises LineError if the text is nested too deeply."""
    text = _without_comments(text).replace("\xa0", " ")
    # GitHub used to accept "##Heading" and "[[label]] (address)", so older pages have them.
    text = re.sub(r"(?m)^#{2,6}(?=[^\s#])", r"\g<0> ", text)
    text = re.sub(r"\]\] \((?=http)", "]](", text)
    text = re.sub(r"(?<=\.)\\ (?=\*)|(?<=\*)\\ ", " ", text)  # reStructuredText's space beside italics
    lines = list(_unindented(text.split("\n")))
    builder = _Builder(lines)
    for token in _BLOCKS.parse("\n".join(lines), builder.references):
        builder.add_block(token)
    builder.end_block()
    return builder.blocks


def _without_comments(text: str) -> str:
    """Blanks what a page does not show, and keeps the numbers of its lines."""

    def blank(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    commented, end, rest = _FRONT_MATTER.sub(blank, text).rpartition("-->")
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", blank, commented + end) + rest


def _unindented(lines: list[str]) -> Iterator[str]:
    """Moves each outermost list to the margin. The parser would run the items of an indented one together."""
    margin: str | None = None  # of the list that is open
    for line in lines:
        item = _ITEM.match(line)
        is_inside = margin is not None and line.startswith((f"{margin} ", f"{margin}\t"))
        if line.strip() and not is_inside:
            margin = item[1] if item else None
        yield line.removeprefix(margin or "")


class _Builder(HTMLParser):
    """Takes Markdown's tokens and HTML's tags alike, since each token names the tag that it stands for."""

    def __init__(self, source: list[str]) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.references: dict[str, object] = {}  # the definitions of [label][name]
        self._source = source
        self._line = 1
        self._depth = self._quotes = 0
        self._block = Block(Kind.PARAGRAPH, 0)
        self._pieces: list[str] = []
        self._length = 0
        self._marks: list[Mark] = []
        self._open: dict[Style, Mark] = {}
        self._is_in_table = False  # of Markdown's

    def add_block(self, token: Token) -> None:
        if token.map:
            self._line = token.map[0] + 1
        if token.level > 2 * limits.LIST_NESTING + 1:
            raise LineError(self._line, limits.LIST_TOO_DEEP)
        if token.tag == "table":
            self._is_in_table = token.nesting > 0
        if token.type == "tr_open":
            self._add_row(self._source[self._line - 1])
        elif token.type == "thead_close":
            self.blocks[-1].kind = Kind.HEADER
        elif self._is_in_table:
            return
        elif token.type == "inline":
            self._add_text(token.content)
        elif token.type == "fence":
            self.end_block()
            self.blocks.append(Block(Kind.CODE, self._line, [MarkedText(token.content)], self._depth))
        elif token.tag == "blockquote":
            self._quotes += token.nesting
        elif token.markup in ("-", "=") and token.type == "heading_open" and not self._is_one_line(token):
            self.end_block()  # a paragraph with a rule below it
        elif token.nesting < 0:
            self.handle_endtag(token.tag)
        else:
            self.handle_starttag(token.tag, [])

    def _is_one_line(self, heading: Token) -> bool:
        first, end = heading.map or (0, 0)
        return end - first == 2 and len(self._source[first]) < 200

    def _add_row(self, line: str) -> None:
        """From the source, because the parser drops the cells that the header lacks."""
        self._start(Kind.ROW)
        self._block.line = self._line
        cells = _CELL_BORDER.split(line.strip("> \t").removeprefix("|").removesuffix("|"))
        for cell in cells:
            self._add_inline(cell.replace("\\|", "|").strip(), is_cell=True)
            self._end_cell()
        self.blocks.append(self._block)
        self._block = Block(Kind.PARAGRAPH, 0)

    def _add_text(self, content: str) -> None:
        lines = content.split("\n")
        if all(line.strip().startswith("|") and line.count("|") > 2 for line in lines):
            for line in lines:  # a table without a header, or what follows a blank line in one
                if line.strip("|:- "):
                    self._add_row(line)
                self._line += 1
        elif len(content) <= _LONGEST_INLINE:
            self._add_inline(content)
        else:
            for line in lines:
                self._add_inline(line.removesuffix("\\").strip())
                self._line += 1
                self._break_line()

    def _add_inline(self, content: str, *, is_cell: bool = False) -> None:
        if len(content) > _LONGEST_INLINE:
            self._write(content)
            return
        for token in _INLINE.parseInline(content, self.references)[0].children or ():
            if token.type == "softbreak" and Style.LINK in self._open:
                self._line += 1
                self._write(" ")
            elif token.type in ("softbreak", "hardbreak"):
                self._line += 1
                self._break_line()
            elif token.type == "html_inline":
                name = re.match(r"</?([\w-]*)", token.content)
                if is_cell and name and re.fullmatch(r"t[rdh]|table|li|[uo]l|h\d", name[1].lower()):
                    self._break_line()
                else:
                    self.reset()  # or <script> and the like would swallow the tags after them
                    self.feed(token.content)
                self._line += token.content.count("\n")
            elif token.type == "code_inline":
                start = self._length
                self._write(token.content)
                self._marks.append(Mark(start, self._length, Style.CODE))
            elif token.type == "image":
                self.handle_starttag("img", [("alt", token.content)])
            elif token.nesting > 0:
                self.handle_starttag(token.tag, [("href", str(token.attrs.get("href", "")))])
            elif token.nesting < 0:
                self.handle_endtag(token.tag)
            else:
                self._write(token.content)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if style := _STYLES.get(tag):
            if style is not Style.LINK or values.get("href"):
                self._open.setdefault(style, Mark(self._length, 0, style, values.get("href", "").strip()))
        elif tag == "img":
            self._block.has_picture = True
            self._block.line = self._block.line or self._line
            if link := self._open.get(Style.LINK):
                self._open[Style.LINK] = link._replace(picture=values.get("alt") or "picture")
        elif tag == "tr":
            self._start(Kind.ROW)
        elif tag in ("td", "th"):
            if tag == "th" and not self._block.cells and self._block.kind is Kind.ROW:
                self._block.kind = Kind.HEADER
            elif tag == "td" and self._block.kind is Kind.HEADER:
                self._block.kind = Kind.ROW
        elif not self._divide(tag, step=1) and tag not in _INVISIBLE and not attrs:
            self._write(self.get_starttag_text() or "")  # such as the <think> of a title

    def handle_endtag(self, tag: str) -> None:
        if style := _STYLES.get(tag):
            self._close(style)
        elif tag in ("td", "th") and self._is_in_row():
            self._end_cell()
        elif tag in ("tr", "table"):
            self.end_block()
        else:
            self._divide(tag, step=-1)

    def _divide(self, tag: str, step: int) -> bool:
        """Acts on the start (1) or the end (-1) of an element that breaks the text. False for any other."""
        is_heading = re.fullmatch(r"h[1-6]", tag)
        if not (is_heading or tag in _DIVIDERS or tag in ("br", "li", "ul", "ol")):
            return False
        is_waiting = self._block.kind is Kind.ITEM and not self._length
        if tag == "br" or self._is_in_row():
            self._break_line()
        elif tag in ("ul", "ol"):
            self.end_block()
            self._depth = min(max(self._depth + step, 0), limits.LIST_NESTING)  # HTML may never close one
        elif step > 0 and tag == "li":
            self._start(Kind.ITEM)
        elif step > 0 and (is_heading or tag == "summary") and not is_waiting:
            self._start(Kind.HEADING)
            self._block.level = int(tag[1]) if is_heading else _SUMMARY_LEVEL
        elif self._length or self._marks or self._block.has_picture or tag == "li" or is_heading:
            self.end_block()
        return True

    def _is_in_row(self) -> bool:
        return self._block.kind in (Kind.ROW, Kind.HEADER)

    def _write(self, text: str) -> None:
        text = text.replace("\xa0", " ").replace("\u200b", "").replace("\n", " ")
        if not self._pieces or self._pieces[-1] == "\n":
            text = text.lstrip()
        if text:
            self._block.line = self._block.line or self._line
            self._pieces.append(text)
            self._length += len(text)

    def _break_line(self) -> None:
        if self._pieces and self._pieces[-1] != "\n":
            self._pieces.append("\n")
            self._length += 1

    def _close(self, style: Style) -> None:
        if mark := self._open.pop(style, None):
            self._marks.append(mark._replace(end=self._length))

    def _end_cell(self) -> None:
        for style in list(self._open):
            self._close(style)
        marks = sorted(self._marks, key=lambda mark: (mark.start, -mark.end))
        self._block.cells.append(MarkedText("".join(self._pieces), tuple(marks)))
        self._pieces, self._length, self._marks = [], 0, []

    def _start(self, kind: Kind) -> None:
        self.end_block()
        self._block.kind = kind

    def end_block(self) -> None:
        block = self._block
        if self._pieces or not block.cells:
            self._end_cell()
        if block.has_picture or any(cell.plain.strip() or cell.links for cell in block.cells):
            block.line, block.depth, block.is_quoted = block.line or self._line, self._depth, self._quotes > 0
            self.blocks.append(block)
        self._block = Block(Kind.PARAGRAPH, 0)
