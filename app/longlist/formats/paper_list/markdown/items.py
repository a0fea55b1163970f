"""Reads one item of a page, whose links and emphasis say which of its words are the title."""

import re
from dataclasses import dataclass, field, replace

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.fields.identifiers import with_identifiers
from longlist.formats.paper_list.entry import Certainty, read_entry
from longlist.formats.paper_list.markdown.beside import GAP, ICON, Beside, read_beside, tidied, with_source
from longlist.formats.paper_list.markdown.links import Link, Target, is_button, link_to, with_links
from longlist.formats.paper_list.markdown.marked_text import Mark, MarkedText, Style
from longlist.model.citation import Citation
from longlist.model.record import Record

LONGEST_ITEM = 5_000  # characters; a longer text is prose
_LONGEST_TITLE = 300
_URL = re.compile(r"https?://(?:[^\s<>()\[\]\0]|\([^\s()]*\))+(?<![.,;:])")
_QUOTED = re.compile(r'(?<!\w)["“]([^"“”\0\n]{8,300})["”]|《([^《》\n]{2,300})》')
_WRAP = re.compile(
    r"(?<=[\w,:-])\n(?=[a-z])(?!https?:|ar[xX]iv|by )|(?:(?<=,)|(?<=\b(?:of|in|to))|(?<=\b(?:and|for|the)))\n"
)
_NUMBER_OR_LABEL = r"(?<![\w./-])\d{1,3}[.)]\s|\[[ xX\d]{1,3}\]|(?i:(?:paper )?title|paper)\s*:"
_OPENER = re.compile(rf"""[^\w"“'‘(\[【$\\¿<]+|{_NUMBER_OR_LABEL}""")  # an icon, a number or a tick box
_TAG = re.compile(r"[(\[【][^()\[\]【】]{0,60}[)\]】](?=[\s\0:(\[.,]|[A-Z]|$)")
_FIELD = re.compile(r"[^|:\0\n]{2,30}?(?: ?\||:|,(?! \d{4})| [-–—]) ")  # "2024 | ICLR | Moss"
_LAST_TAG = re.compile(r"[\s,.]*[(\[][^()\[\]]{1,60}[)\]][\s.,]*$")
_PREFERRED = {Style.LINK: 0, Style.BOLD: 1, Style.ITALIC: 2}


@dataclass(frozen=True, slots=True)
class Item:
    record: Record = field(default_factory=Record)
    certainty: Certainty = Certainty.NONE
    target: Target | None = None  # of its best link
    is_marked: bool = False  # whether markup showed where the title is
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Words:
    """A text with gaps for the links that are only buttons, such as "[pdf]"."""

    text: str
    buttons: list[Link]  # with bare addresses, and links on a venue's name
    marks: list[Mark]  # the emphasis, and the other links

    @property
    def links(self) -> list[Link]:
        return [*self.buttons, *(link_to(mark.url) for mark in self.marks if mark.url)]


def words_of(marked: MarkedText) -> Words:
    characters = list(_WRAP.sub(" ", marked.plain))
    links, marks = [], []
    for mark in marked.marks:
        label = marked.plain[mark.start : mark.end]
        if mark.style is Style.LINK:
            is_only_button = (
                is_button(label) or _is_bracketed_word(marked.plain, mark)
            ) and not _is_in_a_sentence(marked.plain, mark)
            if is_only_button or _is_edition(label):
                links.append(link_to(mark.url, f"{label} {mark.picture}"))
            else:
                marks.append(mark)
            if is_only_button and not _is_edition(label):
                characters[mark.start : mark.end] = GAP * len(label)
        elif mark.style in _PREFERRED:
            marks.append(mark)
    text = "".join(characters)
    links += (link_to(url[0]) for url in _URL.finditer(text))
    for pattern in (_URL, r"\[[\s,|/]*+\0[\s\0,|/]*+\]|\([\s,|/]*+\0[\s\0,|/]*+\)", ICON):
        text = _blanked(pattern, text)
    return Words(text, links, marks)


def _blanked(pattern: str | re.Pattern[str], text: str) -> str:
    return re.sub(pattern, lambda found: GAP * len(found[0]), text)


def _is_in_a_sentence(text: str, link: Mark) -> bool:
    """As in "see their [blog](...) for more"."""
    following = re.match(r",? ([a-z]+)", text[link.end : link.end + 20])
    if not following or is_button(following[1]) or "://" in text[link.start : link.end]:
        return False
    return re.fullmatch("[a-z] ", text[max(link.start - 2, 0) : link.start]) is not None


def _is_bracketed_word(text: str, link: Mark) -> bool:
    """As in "[[Zhihu](...)]". A nickname that opens an item is read as a tag all the same."""
    around = text[max(link.start - 1, 0) : link.end + 1]
    return re.fullmatch(r".?\[[^\s\[\]]{1,20}(?: [^\s\[\]]{1,20})?\].?", around) is not None


def details_of(marked: MarkedText) -> tuple[Beside, list[Link]]:
    """Reads a text that holds no title."""
    words = words_of(marked)
    return _beside(words, 0, 0), words.links


def read_item(marked: MarkedText) -> Item:
    if len(marked.plain) > LONGEST_ITEM:
        return Item()
    words = words_of(marked)
    mention = None
    span = _marked_title(words) or (mention := _mentioned_title(words))
    if span:
        start, end = span
        beside = _beside(words, start, end)
        citation, remark = with_source(beside)
        citation, doubt = citation.changed(title=marked.markup(start, end)), ""
        certainty = Certainty.LIKELY if _size(words.text[start:end]) >= 3 else Certainty.POSSIBLE
        if beside.is_bibliographic or (citation.year and (citation.authors or citation.container)):
            certainty = Certainty.SURE
    else:
        citation, remark, certainty, doubt = _read_unmarked(words)
    links = _links(words, span)
    target = min((link.target for link in links), default=None)
    citation = with_links(citation, links)
    if target and target <= Target.DOCUMENT and (certainty or not citation.title):
        certainty = Certainty.SURE
        if _size(citation.title) == 1 and (citation.arxiv or citation.doi or citation.openreview):
            # A model's name is seldom its paper's title, and the identifier will bring that.
            citation, remark = citation.changed(title=""), ": ".join(filter(None, (citation.title, remark)))
    if mention:
        return Item(Record(citation, remark=remark), Certainty.LIKELY, target)
    return Item(Record(citation, remark=remark), certainty, target, span is not None, doubt)


def _links(words: Words, title: tuple[int, int] | None) -> list[Link]:
    """The title's own link first. One on other words may be to an author, or to a paper that they mention."""
    if not title:
        return words.links
    start, end = title
    own = [link_to(mark.url) for mark in words.marks if mark.url and mark.start < end and mark.end > start]
    known = [*own, *words.buttons]
    is_found = any(link.target <= Target.PAGE for link in known)
    others = (link for link in words.links if link not in known)
    return known + [
        link._replace(target=Target.OTHER) if is_found or link.target is Target.PAGE else link
        for link in others
    ]


def _size(text: str) -> int:
    """In words. Two Chinese or Japanese characters count as one."""
    return len(re.findall(r"[\u3040-\u9fff]{1,2}|[^\s\0\u3040-\u9fff]*\w[^\s\0\u3040-\u9fff]*", text))


def _marked_title(words: Words) -> tuple[int, int] | None:
    """Where the title is, if a link, emphasis or quotation marks cover the whole of it."""
    text = words.text
    quoted = [Mark(*found.span(found.lastindex or 0), Style.BOLD) for found in _QUOTED.finditer(text)]
    short = None
    for mark in sorted([*words.marks, *quoted], key=lambda mark: (mark.start, _PREFERRED[mark.style]))[:12]:
        start, end = _trimmed(text, mark.start, mark.end)
        inner = [one for one in words.marks if one.url and start <= one.start and one.end < end - 1]
        if mark.style is not Style.LINK and any(_size(text[one.start : one.end]) > 2 for one in inner):
            continue  # bold around a linked title and its venue
        title = text[start:end]
        if not _size(title) or len(title) > _LONGEST_TITLE or _is_a_detail(title, mark, text):
            continue
        if not _is_only_a_lead(text[: mark.start], mark):
            break
        if _runs_on(text[start:end], text[mark.end :], mark):
            continue
        if _size(title) >= 3:
            return start, end
        is_better = short is None or (mark.url and link_to(mark.url).target <= Target.DOCUMENT)
        short = (start, end) if is_better else short
    # Two words before a longer text are a nickname or a label, unless that text is no title.
    if (
        short
        and (rest := _first_words(text[short[1] :]))
        and not re.match(r"[.?!]| *[(\n]", text[short[1] :])
    ):
        is_linked = any(mark.url and mark.start <= short[0] < mark.end for mark in words.marks)
        if not is_linked and _size(read_beside(rest).remark) >= 3:
            return None
    return short


def _mentioned_title(words: Words) -> tuple[int, int] | None:
    """A link to a paper in the middle of other words, as in "Start with [Counting Moss from Above](...)"."""
    for mark in words.marks:
        is_paper = mark.url and link_to(mark.url).target <= Target.DOCUMENT
        label = words.text[mark.start : mark.end]
        if is_paper and 4 <= _size(label) <= 35 and not _is_a_detail(label, mark, words.text):
            return _trimmed(words.text, mark.start, mark.end)
    return None


def _first_words(text: str) -> str:
    return next((piece for piece in re.split(r"[\0\n]", text) if _size(piece)), "")


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the tags, icons, quotation marks and last full stop that the markup took in."""
    start = _after_openers(text, start, end)
    if (gap := text.find(GAP, start, end)) >= 0:
        end = gap
    while (tag := _LAST_TAG.search(text, max(start, end - 80), end)) and (
        _is_edition(tag[0]) or is_button(tag[0])
    ):
        end = tag.start()
    title = text[start:end]
    if quoted := re.fullmatch(r'["“\[]([^"“”\[\]]+)["”\]][\s.,]*', title):
        start, title = start + 1, quoted[1]
    return start, start + len(title.rstrip(" \n.,;:") if not title.endswith("...") else title)


def _after_openers(text: str, start: int, end: int) -> int:
    for _ in range(12):
        found = _OPENER.match(text, start, end)
        if not found and (found := _TAG.match(text, start, end)):
            found = found if _is_a_tag(found[0], text[found.end() : end]) else None
        elif not found and (found := _FIELD.match(text, start, end)):
            found = found if _is_edition(found[0]) and re.search(r"\d|\|", found[0]) else None
        if not found:
            break
        start = found.end()
    return start


def _is_a_tag(bracketed: str, rest: str) -> bool:
    """As opposed to the start of "(Un)fair Moss" or "(Almost) Free Ferns", or a whole title in brackets."""
    if bracketed.startswith("("):
        return _is_edition(bracketed) or (rest[:1] == " " and sum(map(str.isupper, bracketed)) > 1)
    return _size(bracketed) <= 3 or _is_edition(bracketed)


def _is_edition(text: str) -> bool:
    """Whether it gives a year or a venue, and at most one more word."""
    found = read_beside(text) if len(text) < 100 else Beside()
    return bool(found.year or found.venue) and _size(found.remark) < 2 and not found.may_be_a_title


def _is_a_detail(label: str, mark: Mark, text: str) -> bool:
    """Whether the marked words are the authors, the venue or a label such as "Authors:"."""
    if text[mark.start : mark.end + 1].rstrip().endswith(":") and _size(label) == 1 and not mark.url:
        return label.lower() in ("authors", "author", "venue", "year", "abstract", "summary", "note", "code")
    found = read_beside(label)
    if found.remark and not (found.year and _size(found.remark) == 1):
        return False
    if found.may_be_a_title:
        return mark.style is Style.ITALIC
    if found.authors and not found.year:  # "Moss, Ferns and Lichen" reads as names too
        has_more = _size(read_beside(text[mark.end :]).remark) >= 3
        return has_more or mark.style is Style.ITALIC or bool(re.search(r"\b[A-Z]\.|\bet al", label))
    return True


def _is_only_a_lead(before: str, title: Mark) -> bool:
    """Whether what stands before a title is no more than tags, details and a nickname."""
    if not re.search(r"\w", before):
        return True
    found = read_beside(_TAG.sub(GAP, before), expects_authors=True)
    if title.style is Style.ITALIC or (found.authors and "," in before):
        return not found.remark  # in a reference, what follows the title may be marked instead
    return _size(found.remark) <= (4 if re.search(r"[:\-–—|,)\]][\s\0\"“]*$", before[-30:]) else 1)


def _runs_on(title: str, after: str, mark: Mark) -> bool:
    """Whether the marked words are only a part of a title or a sentence."""
    if mark.url:
        return False
    is_mid_sentence = re.match(r"\w|-\w| (?!by |in |at |ar[xX]iv|et al)[a-z]", after)
    return bool(is_mid_sentence) and not title.endswith(("?", "!"))


def _beside(words: Words, start: int, end: int) -> Beside:
    """What stands around the title. Italics are a detail of their own, and most often the authors."""
    before = _blanked(_NUMBER_OR_LABEL, words.text[:start].rstrip('"“《'))
    text = before.ljust(end, GAP) + _blanked(r'^[.,]?["”》]|^ ?[(\[](?i:paper|pdf)[)\]]', words.text[end:])
    italics = Beside()
    for mark in words.marks:
        if mark.style is Style.ITALIC and not italics.authors:
            found = read_beside(text[mark.start : mark.end], expects_authors=True)
            if found.authors and not found.remark:
                italics = found
                text = text[: mark.start].ljust(mark.end, GAP) + text[mark.end :]
    found = read_beside(text)
    return replace(
        found,
        authors=italics.authors or found.authors,
        venue=italics.venue or found.venue,
        year=italics.year or found.year,
    )


def _read_unmarked(words: Words) -> tuple[Citation, str, Certainty, str]:
    """The first run of words is read as a title or a reference, and the rest as details."""
    text = words.text
    start = _after_openers(text, 0, len(text))
    end = start + len(re.split(r"[\0\n]", text[start:], maxsplit=1)[0])
    while (tag := _LAST_TAG.search(text, max(start, end - 80), end)) and _is_edition(tag[0]):
        end = tag.start()
    if _is_edition(text[start:end]) and not read_beside(text[start:end]).remark:
        end = start  # "Sample et al., 2031"
    elif text[start:end].islower() and words.links and read_beside(text[:start]).authors:
        end = start  # and a comment after that
    beside = _beside(words, start, end)
    if not _size(text[start:end]):
        return beside.citation, beside.remark, Certainty.NONE, ""
    first = text[start:end].rstrip(" ([|,")
    entry = read_entry(first.removesuffix(":") if is_title_case(first) else first)
    citation = with_identifiers(entry.citation.over(beside.citation))
    certainty = entry.certainty
    if certainty and beside.is_bibliographic:
        certainty = Certainty.SURE
    return citation, tidied(f"{entry.remark}{GAP}{beside.remark}"), certainty, entry.doubt
