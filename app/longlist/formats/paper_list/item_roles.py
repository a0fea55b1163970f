"""Decides what each item of a plain list is: a paper, a heading, a remark, or the e-mail around them."""

import re
from collections.abc import Callable
from dataclasses import replace

from longlist.formats.dump.title_lines import authors_in, is_title_case
from longlist.formats.paper_list.beside import read_details
from longlist.formats.paper_list.entry import Certainty, Entry, read_entry, without_mark
from longlist.formats.paper_list.items import Item
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.formats.paper_list.reference import SAME_AUTHORS
from longlist.formats.paper_list.running_text import may_name_a_paper
from longlist.model.citation import Citation
from longlist.model.record import Record
from longlist.text.venues import parse_heading

_SUBJECT = re.compile(r"Subject: (?:(?:Re|Fwd?|AW): ?)*+(.+)", re.IGNORECASE)
_MAIL_HEADER = re.compile(
    r"(?:From|To|Cc|Bcc|Date|Sent|Reply-To): |On .{5,200} wrote:$"
    r"|[- ]*+(?:(?:Begin f|F)orwarded message|Original Message)"
)
_GREETING = re.compile(r"(?:Hi|Hello|Hey|Dear|Good (?:morning|afternoon|evening))\b(?: [\w.]+,?){0,3}[,!.:]?")
_FAREWELL = re.compile(
    r"(?:(?:all the |very )?best(?: wishes| regards)?|(?:kind |warm )?regards|cheers|(?:many )?thanks"
    r"|thank you|(?:yours )?sincerely|yours|enjoy|happy reading|talk soon|see you(?: \w+){0,2})"
    r"(?:[,!.](?: \w+){0,2})?|--|sent from my .*",
    re.IGNORECASE,
)
_BIBLIOGRAPHY = re.compile(
    r"(?:\d+\.? )?(?:r ?eferences|bibliography|works cited|literature cited):?", re.IGNORECASE
)
_PART = re.compile(
    r"((?:week|day|part|session|lecture|unit|module|topic|class|meeting|section|theme) (?:\d+|[IVX]+)\b"
    r"(?: \([^()]*\))?)(?:$|(?:[:.,]| [-–—]) ?)",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"\b(?:papers|reading list|readings?$|bibliography|syllabus|references)\b", re.IGNORECASE
)
_FEWEST_ALIKE = 6  # items that show how a list is laid out
_LONGEST_HEADING = 10  # words


class ItemRoles:
    def __init__(self, items: list[Item]) -> None:
        self._furniture = [item for item in items if item.is_page_furniture]
        self._items = [item for item in items if not item.is_page_furniture]
        self._entries = [read_entry(item.text) for item in self._items]
        # How most entries are written tells the others from them.
        self._are_marked = self._share(lambda item, _: item.is_marked) >= 0.5
        self._are_references = self._share(lambda _, entry: _is_reference(entry)) >= 0.75
        self._are_in_blocks = self._share(lambda item, _: item.follows_gap) <= 0.5
        self._have_full_stops = self._share(lambda item, _: item.text.endswith(".")) > 0.5
        self._lines: list[ListLine] = []
        self._paper: Item | None = None  # the paper that the last line was, or was a remark on
        self._may_be_named = True
        self._is_in_signature = False

    def _share(self, has: Callable[[Item, Entry], bool]) -> float:
        pairs = zip(self._items, self._entries, strict=True)
        found = [has(item, entry) for item, entry in pairs if entry.certainty and entry.citation.title]
        return sum(found) / len(found) if len(found) > 1 else 0

    def lines(self) -> list[ListLine]:
        for index in range(len(self._items)):
            if not self._joins_paper_above(index):
                self._add(index)
        furniture = [ListLine(item.line, item.text, Role.LEFT_OUT) for item in self._furniture]
        return sorted(self._lines + furniture, key=lambda line: line.line)

    def _add(self, index: int) -> None:
        item, entry = self._items[index], self._entries[index]
        role = self._role_in_mail(item, entry) or item.role or self._heading(index) or self._role(index)
        text = item.text
        part = _PART.match(without_mark(text))
        if role is Role.SECTION and part and self._is_own_paper(index, part.string[part.end() :]):
            self._lines.append(ListLine(item.line, part[1], role))
            text = part.string[part.end() :]
            entry, role = read_entry(text), Role.PAPER
        self._may_be_named &= role is Role.LEFT_OUT
        if role is Role.PAPER:
            self._add_paper(item, text, entry)
            return
        if role is not Role.REMARK:
            self._paper = None
        is_unsure = role is Role.SECTION and not (part or self._are_marked or text.endswith(":"))
        if role is not Role.LEFT_OUT:
            text = _SUBJECT.sub(r"\1", without_mark(text)).removesuffix(":")
        doubt = "This may be a title." if is_unsure else ""
        if role is Role.LEFT_OUT and not self._role_in_mail(item, entry) and may_name_a_paper(text):
            doubt = "This sentence may name a paper. Split takes it out."
        self._lines.append(ListLine(item.line, text, role, doubt=doubt))

    def _add_paper(self, item: Item, text: str, entry: Entry) -> None:
        citation = entry.citation
        if SAME_AUTHORS.match(without_mark(text)) and self._lines:
            citation = citation.changed(authors=self._lines[-1].record.citation.authors)
        is_unsure = entry.certainty < (Certainty.POSSIBLE if item.is_marked else Certainty.LIKELY)
        is_unsure |= self._are_references and entry.certainty < Certainty.SURE and not item.is_marked
        doubt = "This may be a heading or a comment." if is_unsure else entry.doubt
        if item.has_unsure_end:
            doubt = doubt or "The lines are wrapped, so this title may be cut or joined to the next."
        record = Record(citation, remark=entry.remark, line=item.line)
        self._lines.append(ListLine(item.line, text, Role.PAPER, record, doubt))
        self._paper = item

    def _role_in_mail(self, item: Item, entry: Entry) -> Role | None:
        """The role of a line that belongs to the e-mail or the document around the list."""
        if _SUBJECT.match(item.text):
            return Role.NAME if self._may_be_named else Role.LEFT_OUT
        text = item.text
        if _MAIL_HEADER.match(text) or _GREETING.fullmatch(text) or _BIBLIOGRAPHY.fullmatch(text):
            self._is_in_signature = False
            return Role.LEFT_OUT
        if _FAREWELL.fullmatch(item.text):
            self._is_in_signature = True
        elif re.match(r"P\.? ?S\b", item.text) or (item.is_marked and entry.certainty > Certainty.POSSIBLE):
            self._is_in_signature = False
        is_paper = entry.certainty is Certainty.SURE and (entry.citation.year or not entry.citation.authors)
        return Role.LEFT_OUT if self._is_in_signature and not is_paper else None

    def _heading(self, index: int) -> Role | None:
        """The role of the item if it heads what follows it."""
        item, entry = self._items[index], self._entries[index]
        if _PART.match(without_mark(item.text)):
            return Role.SECTION
        words = len(item.text.split())
        if index + 1 == len(self._items) or words > _LONGEST_HEADING or entry.certainty is Certainty.SURE:
            return None
        if item.text.endswith(":"):
            return Role.SECTION if words <= 6 and read_entry(item.text[:-1]).certainty else Role.LEFT_OUT
        if not entry.certainty or entry.citation.url or item.text.endswith((".", "?", "!")):
            return None
        is_caption = (
            words < 7 and not item.is_marked and (_CAPTION.search(item.text) or parse_heading(item.text))
        )
        if is_caption and index == 0:
            return Role.NAME
        is_edition = is_caption and parse_heading(item.text) and (item.follows_gap or not self._paper)
        return Role.SECTION if is_edition or self._stands_out(index) else None

    def _stands_out(self, index: int) -> bool:
        """Whether the layout sets a short line apart from the entries below it."""
        item, following = self._items[index : index + 2]
        is_few_words = self._entries[index].certainty is Certainty.POSSIBLE
        below = self._entries[index + 1 : index + 3]
        if item.is_marked:
            is_parent = following.is_marked and following.indent > item.indent
            has_papers = below[0].citation.authors or is_title_case(below[0].citation.title)
            return is_parent and is_few_words and bool(has_papers) and not self._details(following).values()
        if item.is_underlined:
            return True
        if self._are_marked and following.is_marked:
            return item.follows_gap or is_few_words
        if _is_link(below[0]):
            return len(below) > 1 and _is_link(below[1]) and "github.com" not in below[1].citation.url
        if not is_few_words or self._details(following).values():
            return False
        is_one_block = index == 0 and not any(later.follows_gap for later in self._items[1:40])
        return self._are_references or (item.follows_gap and self._are_in_blocks and not is_one_block)

    def _role(self, index: int) -> Role:
        item, entry = self._items[index], self._entries[index]
        if entry.certainty is Certainty.SURE or (not entry.certainty and self._is_in_line(index)):
            return Role.PAPER
        is_title = is_title_case(item.text)
        has_end = item.text.endswith(".") or (item.text.endswith("!") and ": " not in item.text)
        is_sentence = has_end and not (self._have_full_stops or is_title)
        if self._paper and not item.follows_gap:
            is_plain = not item.is_marked
            if item.indent > self._paper.indent + 1 and (not is_title or (is_plain and self._are_marked)):
                return Role.REMARK
            if is_plain and (not entry.certainty or (is_sentence and entry.certainty is Certainty.POSSIBLE)):
                return Role.REMARK
        if not entry.certainty:
            return Role.LEFT_OUT
        if item.is_marked or entry.citation.url or entry.doubt:
            return Role.PAPER
        if self._are_marked or self._are_references:
            return Role.PAPER if is_title and entry.certainty is Certainty.LIKELY else Role.LEFT_OUT
        is_apart = item.follows_gap and self._are_in_blocks
        is_prose = is_sentence and (is_apart or entry.certainty is Certainty.POSSIBLE)
        return Role.LEFT_OUT if is_prose else Role.PAPER

    def _is_in_line(self, index: int) -> bool:
        """Whether the item stands among titles as one of them, though it is worded as a remark is."""
        item, title = self._items[index], self._entries[index].citation.title
        if len(item.text) > 200 or item.text.endswith((".", ":", ",")) or not title:
            return False
        others = [at for at in (index - 1, index + 1) if 0 <= at < len(self._items)]
        alike = [
            self._entries[at].certainty > Certainty.POSSIBLE
            and (self._items[at].is_marked, self._items[at].indent) == (item.is_marked, item.indent)
            for at in others
        ]
        return any(alike) if item.is_marked else sum(alike) == 2 and not self._are_references

    def _is_own_paper(self, index: int, text: str) -> bool:
        """Whether the text after "Week 1:" is the paper of that week, since none is listed below it."""
        certainty = read_entry(text).certainty
        is_last = index + 1 == len(self._items) or not self._entries[index + 1].certainty
        is_empty = is_last or _PART.match(without_mark(self._items[index + 1].text)) is not None
        return certainty is Certainty.SURE or (is_empty and certainty is Certainty.LIKELY)

    def _joins_paper_above(self, index: int) -> bool:
        """Adds a line of authors, a venue or a link to the paper right above it, and a title to its link."""
        item = self._items[index]
        if not self._paper or item.follows_gap or (item.is_marked and item.indent <= self._paper.indent):
            return False
        # A link may follow the paper's remark.
        at = -2 if self._lines[-1].role is Role.REMARK and _is_link(self._entries[index]) else -1
        above = self._lines[at]
        known = above.record.citation
        added = self._addition(index, known)
        if above.role is not Role.PAPER or not added.values():
            return False
        if any(added.get(name) and known.get(name) for name in ("authors", "date", "url")):
            return False
        record = replace(above.record, citation=known.over(added))
        self._lines[at] = replace(above, text=f"{above.text} {item.text}", record=record, doubt="")
        return True

    def _addition(self, index: int, known: Citation) -> Citation:
        entry = self._entries[index]
        if not known.title:
            # Links and titles take turns, and the link comes first.
            is_turn = index + 1 == len(self._items) or _is_link(self._entries[index + 1])
            is_after_link = len(self._lines) > 1 and self._lines[-2].record.citation.url
            is_in_row = is_after_link and not self._lines[-2].record.citation.title
            is_title = entry.certainty > Certainty.POSSIBLE and entry.citation.title
            return entry.citation if is_turn and is_title and not is_in_row else Citation()
        if not _is_link(entry):
            return Citation() if self._is_title_among_titles(index) else self._details(self._items[index])
        link = entry.citation
        return Citation(code_url=link.url) if known.url and "github.com" in link.url else link

    def _is_title_among_titles(self, index: int) -> bool:
        """Whether a line only passes for authors or a venue, as "Moss, Ferns, and Small Stones" does."""
        text = self._items[index].text
        details = self._details(self._items[index])
        if not details.values() or re.match(r"(?:Authors?|Venue): |[Bb]y |In ", without_mark(text)):
            return False
        people = leading_authors(text)
        are_names = people and (" et al" in text or all(author.given for author in people.authors))
        is_plain = re.search(r"\b[A-Z]\.| et al", text) or len(details.authors) > 3
        if are_names and ":" not in text and (is_plain or len(self._items) < _FEWEST_ALIKE):
            return False
        if not details.authors and not re.search(r": .* [^\W\d]+ [^\W\d]", text):
            return False
        near = self._items[max(index - 4, 0) : index] + self._items[index + 1 : index + 5]
        return not any(self._details(item).values() for item in near)

    @staticmethod
    def _details(item: Item) -> Citation:
        """The authors, venue and year of an item that holds nothing else."""
        text = re.sub(r"^(?:Authors?|Venue): ", "", without_mark(item.text))
        details, remark = read_details(text)
        if not details.values() and "," in text:
            return Citation(authors=authors_in(text))
        entry = read_entry(text)
        has_title = entry.certainty is Certainty.SURE and entry.citation.title and not details.authors
        return Citation() if remark or _is_reference(entry) or (has_title and not details.venue) else details


def _is_link(entry: Entry) -> bool:
    return bool(entry.certainty) and not entry.citation.title and not entry.citation.authors


def _is_reference(entry: Entry) -> bool:
    return bool(entry.citation.authors) and len(entry.citation.title.split()) > 2
