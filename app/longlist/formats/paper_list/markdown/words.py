"""Takes the links that are only buttons, such as "[pdf]", out of a text, and leaves gaps for them."""

import re
from dataclasses import dataclass

from longlist.formats.paper_list.beside import GAP, ICON, is_edition, size
from longlist.formats.paper_list.markdown.links import Link, is_button, link_to
from longlist.formats.paper_list.markdown.marked_text import Mark, MarkedText, Style

_URL = r"https?://(?:[^\s<>()\[\]\0\u3000-\u9fff\uff00-\uffef]|\([^\s()]*\))+(?<![.,;:])"
_ADDRESS = re.compile(rf"(?:^(?P<label>[^\n:：\0]{{1,30}}+)[:：] ?)?(?P<url>{_URL})", re.MULTILINE)
_AROUND_A_GAP = r"\[[\s,|/]*+\0[\s\0,|/]*+\]|\([\s,|/]*+\0[\s\0,|/]*+\)"
_CITED = re.compile(r"^.{2,60}\(\d{4}\)$")
_WRAP = re.compile(
    r"(?<=[\w,:-])\n(?=[a-z])(?![a-z]+:|ar[xX]iv|by )"
    r"|(?:(?<=,)|(?<=\b(?:of|in|to))|(?<=\b(?:and|for|the)))\n"
)


@dataclass(frozen=True, slots=True)
class Words:
    text: str  # as long as the text that it was made from
    buttons: list[Link]  # with bare addresses, and links on a venue's name
    marks: list[Mark]  # the emphasis, and the other links
    tags: list[Mark]  # what is bold or set as code, and links such as "Sample (2031)"

    @property
    def links(self) -> list[Link]:
        return [*self.buttons, *(link_to(mark.url) for mark in self.marks if mark.url)]


def words_of(marked: MarkedText) -> Words:
    characters = list(_WRAP.sub(" ", marked.plain))
    links, marks = [], []
    rows = _rows_of_buttons(marked)
    for mark in marked.marks:
        label = marked.plain[mark.start : mark.end]
        if mark.style is Style.LINK:
            is_in_row = marked.plain.count("\n", 0, mark.start) in rows
            is_only_button = is_in_row or _is_a_button(marked.plain, mark)
            if is_only_button or is_edition(label):
                links.append(link_to(mark.url, f"{label} {mark.picture}"))
            else:
                marks.append(mark)
            if is_only_button and not is_edition(label):
                characters[mark.start : mark.end] = GAP * len(label)
        elif mark.style in (Style.BOLD, Style.ITALIC):
            marks.append(mark)

    def take(address: re.Match[str]) -> str:
        label = address["label"] or ""
        says = label if is_button(label) or (size(label) < 7 and label[-1:] >= "\u2e80") else ""
        links.append(link_to(address["url"], says))
        return (address[0].removesuffix(address["url"]) if not says else "").ljust(len(address[0]), GAP)

    text = _ADDRESS.sub(take, "".join(characters))
    tags = [mark for mark in marked.marks if mark.style in (Style.BOLD, Style.CODE)]
    tags += (link for link in marked.links if _CITED.search(marked.plain[link.start : link.end]))
    return Words(blanked(ICON, blanked(_AROUND_A_GAP, text)), links, marks, tags)


def blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: GAP * len(found[0]), text)


def _is_a_button(text: str, link: Mark) -> bool:
    label = text[link.start : link.end]
    following = re.match(r",? ([a-z]+)", text[link.end : link.end + 20])
    follows_a_word = re.fullmatch("[a-z] ", text[max(link.start - 2, 0) : link.start])
    if following and follows_a_word and not is_button(following[1]) and "://" not in label:
        return False  # "see their [blog](...) for more"
    # Any word or two in brackets, as in "[[Zhihu](...), [Weibo](...)]", or a few more after a button's word.
    before, after = text[max(link.start - 40, 0) : link.start], text[link.end : link.end + 40]
    is_listed = re.search(r"\[(?:[^\[\]]+[,|/] ?)?$", before) and re.match(r"(?: ?[,|/][^\[\]]+)?\]", after)
    inside = re.fullmatch(r"\[([^\[\]]{1,50})\]", f"[{label}]" if is_listed else label)
    words = re.findall(r"\w\S*", inside[1]) if inside else []
    has_button_word = 0 < len(words) <= 5 and any(map(is_button, (words[0], words[-1])))
    return is_button(label) or 0 < len(words) <= 2 or has_button_word


def _rows_of_buttons(marked: MarkedText) -> set[int]:
    """The lines, from 0, that are links and nothing else, and open with a button."""
    rows = set()
    for number, line in enumerate(marked.lines() if len(marked.links) > 1 else ()):
        labels = [line.plain[link.start : link.end] for link in line.links]
        unlinked = _letters(blanked(ICON, line.plain)) - _letters("".join(labels))
        first_words = " ".join(re.findall(r"\w+", " ".join(labels[:1]))[:2])
        opens_with_button = first_words and (is_button(first_words) or is_button(labels[0]))
        if opens_with_button and unlinked <= 0 and any(map(is_button, labels)):
            rows.add(number)
    return rows


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))
