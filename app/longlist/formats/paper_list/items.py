"""Undoes the line wraps of a list, to find its items: each is an entry, a heading or a paragraph."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from longlist.formats.dump.lines import WIDEST_WRAP, first_word
from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.paper_list import copied_text
from longlist.formats.paper_list.entry import LIST_MARK, tidied
from longlist.formats.paper_list.entry_links import LINK, separate_links
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.lines import Role
from longlist.formats.paper_list.published_in import YEAR, opens_with_source
from longlist.formats.paper_list.reference import opens_as_reference
from longlist.formats.paper_list.running_text import papers_named_in
from longlist.text.markup.broken_words import BrokenWords

_RULE = re.compile(r"(?:[-=*_~#—–─+] ?){3,}")
_UNFINISHED = re.compile(r"(?:[,&]|\w-| (?:a|an|the|of|for|in|on|to|with|via|and|from|by|In|vs\.)|[?:] An?)$")
_FINISHED = re.compile(r"(?:[.?!)\]”\"]|\d|://\S+)$")
_DATE_OR_LINK = re.compile(rf"\b{YEAR}|n\.d\.|://")
_SIGN_OF_REFERENCE = re.compile(rf"{_DATE_OR_LINK.pattern}|[a-z]{{2}}\.(?: |$)")
_MARGINS = range(60, 81)
_LOOKAHEAD = 40  # lines that a list of authors may take


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str
    indent: int
    end: int  # its offset in the text that `BrokenWords` has
    follows_gap: bool


@dataclass(slots=True)
class Item:
    line: int
    text: str
    indent: int = 0
    follows_gap: bool = False  # a blank line or a rule is above it
    is_marked: bool = False  # with a number, label or bullet
    is_underlined: bool = False
    is_page_furniture: bool = False  # a page number or a running head
    has_unsure_end: bool = False  # one of its lines is so full that a wrap could not be told from its end
    role: Role | None = None  # of a paper that was named in a longer line, and of the rest of that line


@dataclass(slots=True)
class _Growing:
    """An item whose last line is not yet known."""

    item: Item
    last: _Line
    is_reference: bool
    parts: list[str] = field(default_factory=list)
    has_year: bool = False


def items_in(text: str) -> list[Item]:
    return _Page(text).items()


class _Page:
    def __init__(self, text: str) -> None:
        written = [re.sub("\xad$", "-", line.rstrip()) for line in text.split("\n")]
        written = copied_text.without_line_numbers(written)
        texts = [tidied(line) for line in written]
        self._words = BrokenWords("\n".join(texts))
        furniture = copied_text.page_furniture(texts)
        self._furniture = [Item(index + 1, texts[index], is_page_furniture=True) for index in furniture]
        self._underlined = set()
        self._lines: list[_Line] = []
        end, has_gap, is_page_break = -1, True, False
        for index, line in enumerate(texts):
            end += len(line) + 1
            if index in furniture:
                is_page_break = True
            elif not line or _RULE.fullmatch(line[:200]):
                has_gap = True
                if line and abs(len(line) - len(texts[index - 1])) < 4:
                    self._underlined.add(index)
            else:
                indent = len(written[index].expandtabs(4)) - len(written[index].expandtabs(4).lstrip())
                self._lines.append(_Line(index + 1, line, indent, end, has_gap and not is_page_break))
                has_gap = is_page_break = False
        if self._is_double_spaced():
            self._lines = [replace(line, follows_gap=False) for line in self._lines]

    def _is_double_spaced(self) -> bool:
        """Some programs put a blank line after every line, so that it says nothing."""
        gaps = [below.follows_gap for line, below in pairwise(self._lines) if _runs_on(line.text, below.text)]
        return 2 * sum(gaps) > len(gaps) > 2 and 5 * len(gaps) > len(self._lines) and bool(self._width)

    @cached_property
    def _width(self) -> int:
        """The length of a full line if the text is wrapped, or else 0."""
        pairs = [pair for pair in pairwise(line.text for line in self._lines) if "://" not in pair[0]]
        broken = sorted(len(line) for line, following in pairs if _runs_on(line, following))
        if not broken or 20 * len(broken) < len(pairs) or self._is_lower_case:
            return 0
        width = broken[len(broken) * 3 // 4]
        if len(broken) == 1:  # which may be a title that starts with a small letter
            return width if 0.9 * max(len(line.text) for line in self._lines) < width <= 100 else 0
        is_exceeded = 4 * sum(len(line) > 1.3 * width for line, _ in pairs) > len(pairs)
        if is_exceeded or width > WIDEST_WRAP:
            return 0
        # Titles that start with a small letter follow lines of any length, and none of those is unfinished.
        is_unfinished = 10 * sum(bool(_UNFINISHED.search(line[-8:])) for line, _ in pairs) >= len(broken)
        is_even = broken[len(broken) // 4] > 0.8 * width and all(
            len(line) < 1.15 * width for line, _ in pairs
        )
        return width if is_unfinished or is_even else 0

    @cached_property
    def _margin(self) -> int:
        """The column at which a mail program or an editor may have wrapped the text, or else 0."""
        lines = [line for line in self._lines if "://" not in line.text]
        # A header or a signature may be longer.
        wrapped = (line for line in lines if not self._width or len(line.text) <= self._width + 5)
        longest = max((line.indent + len(line.text) for line in wrapped), default=0)
        return longest if longest in _MARGINS and not self._is_lower_case else 0

    @cached_property
    def _is_lower_case(self) -> bool:
        """Whether titles were typed without capitals, so that a small letter does not show a wrap."""
        first = [line.text for line in self._lines[:9]]
        return all(map(str.islower, first)) or not any(text[0].isupper() or ". " in text for text in first)

    @cached_property
    def _may_have_references(self) -> bool:
        """Among bare titles, one that opens as a reference does must not take in the lines below it."""
        return 5 * sum(bool(_SIGN_OF_REFERENCE.search(line.text)) for line in self._lines) >= len(self._lines)

    @cached_property
    def _has_gaps(self) -> bool:
        return 3 * sum(line.follows_gap for line in self._lines[1:]) >= len(self._lines)

    @cached_property
    def _marks(self) -> dict[int, int]:
        """The length of the mark of each line that opens an item with one, by its index."""
        marks = {}
        last = 0
        for index, line in enumerate(self._lines):
            mark = LIST_MARK.match(line.text)
            if not mark:
                continue
            if mark["number"]:
                # A wrapped reference may have its last page at the start of a line.
                number = int(mark["number"])
                above = self._lines[index - 1]
                may_be_first = not index or not self._is_full(above, line) or above.text.endswith((":", "."))
                is_next = last and number in (last, last + 1)
                is_inside = (
                    self._width and not line.follows_gap and not (is_next or (number == 1 and may_be_first))
                )
                is_range = index and re.search(r"(?:\d[-–]|pp\.|[Vv]ol\.)$", above.text[-5:])
                if is_range or (is_inside and not self._opens_reference(index, mark.end())):
                    continue
                last = number
            marks[index] = mark.end()
        return marks

    def items(self) -> list[Item]:
        found: list[_Growing] = []
        for index, line in enumerate(self._lines):
            if found and index not in self._marks and self._continues(found[-1], index):
                self._add(found[-1], line)
            else:
                item = Item(line.number, "", line.indent, line.follows_gap, index in self._marks)
                item.is_underlined = line.number in self._underlined
                has_key = item.is_marked and line.text.startswith("[") and bool(self._width)
                is_reference = has_key or self._opens_dated_reference(index)
                found.append(_Growing(item, line, is_reference, [line.text]))
            found[-1].has_year |= re.search(rf"\b{YEAR}|n\.d\.", line.text) is not None
        items = [item for growing in found for item in _items_in(growing)]
        return sorted(items + self._furniture, key=lambda item: item.line)

    def _opens_dated_reference(self, index: int) -> bool:
        """A title such as "Count, Sort, Repeat: ..." may pass for authors, but no year or link follows it."""
        if not self._may_have_references or not self._opens_reference(index, self._marks.get(index, 0)):
            return False
        return any(_DATE_OR_LINK.search(line.text) for line in self._lines[index : index + _LOOKAHEAD])

    def _opens_reference(self, index: int, start: int = 0) -> bool:
        """Whether authors open the line, and a year or a title follows them on it or on the next lines."""
        text = self._lines[index].text[start:]
        for line, following in pairwise(self._lines[index : index + _LOOKAHEAD]):
            is_long = len(line.text) > min(50, 0.6 * (self._width or 100))
            may_go_on = is_long or not text or (self._width and line.text.endswith((",", ".")))
            if not may_go_on or (len(text) > 200 and text[-100:].count(",") < 3):
                break
            is_broken = re.search(r"\w-$", text[-2:])
            text = text.removesuffix("-") + following.text if is_broken else f"{text} {following.text}"
        return opens_as_reference(text.lstrip(), within=len(self._lines[index].text) - start)

    def _continues(self, growing: _Growing, index: int) -> bool:
        above, line = growing.last, self._lines[index]
        if LIST_MARK.fullmatch(above.text) and len(growing.parts) == 1:
            return True  # a number on a line of its own
        if len(above.text) > WIDEST_WRAP or line.number in self._underlined:
            return False
        if growing.is_reference:
            return self._continues_reference(growing, index)
        if line.follows_gap or LINK.match(line.text):
            return False
        if not self._is_full(above, line) and not self._is_at_margin(above, line):
            return False
        if _runs_on(above.text, line.text):
            return True
        if self._may_have_references and self._opens_reference(index):
            return False
        is_set_apart = growing.item.is_marked or self._has_gaps
        may_be_subtitle = is_title_case(line.text) or line.text.startswith(("A ", "An ", "The "))
        if is_set_apart and above.text.endswith("?") and may_be_subtitle:
            return self._is_at_margin(above, line) and not _are_names(line.text)
        if _FINISHED.search(above.text):  # only prose goes on after a sentence
            return len(growing.parts) > 1 and above.text.endswith(".") and not growing.item.is_marked
        if growing.item.is_marked or ". " in line.text or line.text.endswith("."):
            return True
        if not self._is_at_margin(above, line):
            return False
        is_unsure = self._width and not is_set_apart and ":" not in line.text and len(line.text.split()) > 2
        growing.item.has_unsure_end |= bool(is_unsure)
        return self._may_end_title(index)

    def _may_end_title(self, index: int) -> bool:
        """Whether a line below a full one is the end of its title, and not the next title."""
        text = self._lines[index].text
        if self._has_gaps:
            return "," not in text or len(text.split()) < 4 or not _are_names(text)
        if not self._width:
            return ":" not in text and " " not in text
        # A title with a subtitle tends to be longer.
        return ":" not in text and len(text) <= (50 if ":" in self._lines[index - 1].text else 35)

    def _continues_reference(self, growing: _Growing, index: int) -> bool:
        above, line = growing.last, self._lines[index]
        is_finished = _FINISHED.search(above.text) is not None
        if line.follows_gap:
            # The end of a column or a page may leave a blank line inside a reference.
            is_end = line.text[0].islower() or opens_with_source(line.text[:25])
            is_cut = self._is_full(above, line) and (is_end or not (is_finished and growing.has_year))
            return is_cut and not (is_finished and self._opens_reference(index))
        if _UNFINISHED.search(above.text[-8:]) and "://" not in above.text.rsplit(" ", 1)[-1]:
            return True
        if is_finished and growing.has_year and self._heads_next_entry(index):
            return False
        if growing.item.is_marked and self._width:
            return True
        if self._opens_reference(index):
            if not is_finished and (self._width or len(above.text) > 50):
                # The authors go on, or the last word of a title passes for one.
                return not growing.has_year or re.match(r"\w{3,}\. ", line.text) is not None
            is_among_authors = len(growing.parts) == 1 or _ends_in_initial(above.text)
            return self._is_full(above, line) and is_among_authors and not growing.has_year
        if self._width:
            return True
        if line.text.endswith(".") and (not is_finished or opens_with_source(line.text[:25])):
            return True
        return not is_finished and _runs_on(above.text, line.text)

    def _heads_next_entry(self, index: int) -> bool:
        """Whether the line is a heading or a title: it has no end, and stands apart or above an entry."""
        text = self._lines[index].text
        if not text[0].isupper() or "," in text or text.endswith((".", ")", "-")) or LINK.search(text):
            return False
        if opens_with_source(text) or self._opens_reference(index):
            return False
        are_full = all(self._is_full(*pair) for pair in pairwise(self._lines[index - 1 : index + 2]))
        has_end_below = any(re.search(r"[.,\d]", line.text) for line in self._lines[index + 1 : index + 3])
        if is_title_case(text) and not (are_full and has_end_below):
            is_own_title = re.search(rf"\. {YEAR}\w?\.$|\)\.$", self._lines[index - 1].text)
            return len(text.split()) > 3 and not is_own_title
        return index + 1 == len(self._lines) or index + 1 in self._marks or self._opens_reference(index + 1)

    def _is_full(self, line: _Line, following: _Line) -> bool:
        """Whether the next word would not have fitted. Letters differ in width on a typeset page."""
        return bool(self._width) and len(line.text) + 1 + len(first_word(following.text)) >= 0.8 * self._width

    def _is_at_margin(self, line: _Line, following: _Line) -> bool:
        return 0 < self._margin < line.indent + len(line.text) + 1 + len(first_word(following.text))

    def _add(self, growing: _Growing, line: _Line) -> None:
        above = growing.last
        joint = " "
        is_after_dash = re.fullmatch(r"[\d.][-–]|\w[–—]", above.text[-2:])
        if is_after_dash or copied_text.is_broken_link("".join(growing.parts[-5:]), line.text):
            joint = ""
        elif above.text.endswith("-"):
            mended = self._words.replacement(above.end - 1)
            if mended is not None:
                growing.parts[-1] = growing.parts[-1][:-1]
                joint = mended
        growing.parts += (joint, line.text)
        growing.last = line


def _items_in(growing: _Growing) -> list[Item]:
    text = "".join(growing.parts)
    if not growing.is_reference and (named := papers_named_in(text)):
        parts = [(named.around, Role.LEFT_OUT), *((paper, Role.PAPER) for paper in named.papers)]
        return [replace(growing.item, text=part, role=role, follows_gap=True) for part, role in parts if part]
    texts = copied_text.separate_references(text) if growing.is_reference else separate_links(text)
    return [replace(growing.item, text=one) for one in texts]


def _runs_on(line: str, following: str) -> bool:
    """Whether the words show that a sentence goes on from one line to the next."""
    if line.endswith(":") or LINK.match(following):
        return False
    opens_in_lower_case = first_word(following).islower() and following[0].isalpha()
    return bool(_UNFINISHED.search(line[-8:])) or (opens_in_lower_case and not line.endswith(("?", "!")))


def _are_names(line: str) -> bool:
    people = leading_authors(line)
    is_listed = people and len(people.authors) > 1 and (people.is_plain or " " in line.partition(",")[0])
    return bool(is_listed or _DATE_OR_LINK.search(line) or " et al" in line)


def _ends_in_initial(line: str) -> bool:
    return re.search(r"\b[A-Z]\.$", line[-3:]) is not None
