"""Reads one entry of a list: a title, a formatted reference or a link, perhaps with a comment."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import IntEnum

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.paper_list.beside import read_details
from longlist.formats.paper_list.entry_links import names_a_paper, without_links
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.published_in import edition_at
from longlist.formats.paper_list.reference import read_reference
from longlist.formats.paper_list.title_entry import read_titled
from longlist.model.citation import REFERENCE, Citation
from longlist.text.cleaning import cleaned
from longlist.text.markup.broken_words import BrokenWords
from longlist.text.venues import find_venue

LIST_MARK = re.compile(
    r"(?:\.\. \[[#\w-]{1,60}\](?: ?:)? "  # reStructuredText's
    r"|\[\d{1,4}\] ?|\[(?P<label>[^\W\d][\w+ ]{0,9}?\d\d[a-z]?"
    r"|[^\[\]]{2,60}\(\d{4}[a-z]?\)[^\[\]]*)\] "
    r"|[(#]?(?P<number>\d{1,3})(?:[.):](?: |$|(?=[A-Z][a-z]))|\t| [-–] )|\(?[a-z]\) "
    r"|(?:(?:[-*+–—] )?\[[ xX]\] |[-*+–] |— (?!and |\(\d)|[•◦▪‣·●○■☐☑✓\uf0b7] ?))\s*"
)
"""The number, label or bullet of an item."""

_UNCLEAR = "This looks like a reference, but its title could not be told from the rest."
_LONGEST = 8000  # characters; a reference may have hundreds of authors
# A PDF made by TeX has an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip("`¨´ˆ˜ˇ¸˘˚˝", "\u0300\u0308\u0301\u0302\u0303\u030c\u0327\u0306\u030a\u030b", strict=True)
)
_LOOSE_ACCENT = re.compile(
    r"(?:(?<=[a-z]) (?=[¨´ˆ˜ˇ] [a-z]))?([¨´ˆ˜ˇ¸˘˚˝]|(?<=\w)`(?=[aeiou]))(?: (?=[a-z]))?(?![st]\b)([A-Za-zı])"
)
_STRAY_ACCENT = re.compile(r" ?[¨´ˆ˜ˇ](?: ?(?=[,.])|(?= ))")
ADDRESSED = re.compile(
    r"^(?:We|Our|Here|Below|These|This (?:is|paper|work|list|week|one)|In this|It|There|Let|Please"
    r"|Thanks?|Hope|Also|As (?:promised|discussed|requested)|See|Feel|Enjoy|Happy|Sorry|Note|Any|Sent"
    r"|P\.? ?S|FYI|If you|here (?:is|are)|What do you"
    r"|(?i:can|could|would|will|did|do|have) (?:you|anyone|someone))\b(?!-)"
    r"|\b(?:please|thanks|let me|let us know|we['’](?:ll|ve)|pull requests?)\b"
    r"|(?:^|[a-z,] )I(?:['’][a-z]+)? [a-z]|\S@\w+\.\w"
)
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|can|will|may|should|we|our|this|these|it)\b")


class Certainty(IntEnum):
    """How sure it is that a text names a paper."""

    NONE = 0  # prose, a greeting, a label
    POSSIBLE = 1  # a few words, which may as well be a heading, or one short sentence
    LIKELY = 2  # shaped like a title, or a link to an unknown site
    SURE = 3  # it has authors, a venue with a year, or a paper's link or identifier


@dataclass(frozen=True, slots=True)
class Entry:
    citation: Citation = field(default_factory=Citation)
    remark: str = ""
    certainty: Certainty = Certainty.NONE
    doubt: str = ""  # why the user should check this reading


def read_entry(text: str, *, expects_title: bool = False) -> Entry:
    """`text` has no Markdown, but may have a list's number or bullet, and bare links.

    If it `expects_title` at the start, only what plainly is a list of names is taken for one there.

    The citation has the best guess at a title even if the text is no paper, for a user who says that it is.
    """
    text = without_mark(tidied(text)).replace("\t", " | ")
    if len(text) > _LONGEST:
        return Entry(Citation(text))
    words, links = without_links(_mended(text))
    has_link = bool(links.values())
    if links.code_url and not links.url and not words:
        links = Citation(url=links.code_url)
    if not re.search(r"[^\W\d]", words):
        return Entry(links if has_link else Citation(words), certainty=_certainty_of_link(links))
    may_be_cited = not expects_title or opens_with_plain_names(words)
    if may_be_cited and (reference := read_reference(words, has_link=has_link)):
        citation, after = reference
        citation, remark = _with_remark(citation, after)
        if citation.title or citation.container or has_link:
            doubt = "" if citation.title or has_link else "This reference has no title."
            if re.match(r"(?:and|&) |\w\b(?:\.|$)", citation.title):
                doubt = _UNCLEAR
            return Entry(_whole(citation, links, text), remark, Certainty.SURE, doubt)
    citation, remark = read_titled(words)
    certainty = _certainty_of_title(citation.title, words)
    if names_a_paper(links) and _is_beside_a_link(citation.title, certainty):
        details, remark = read_details(words)
        return Entry(links.over(details), remark, Certainty.SURE)
    is_described = bool(citation.authors or (citation.year and (citation.venue or citation.container)))
    if certainty and (is_described or names_a_paper(links)):
        certainty = Certainty.SURE
    elif certainty and (links.url or citation.year or remark):
        certainty = Certainty.LIKELY
    doubt = ""
    if certainty and re.search(r"\. .*\b(?:19|20)\d\d\b|\b(?:pp|[Vv]ol)\. ?\d", citation.title):
        doubt = _UNCLEAR
    is_cut_out = is_described or (remark and not has_link)
    citation = _whole(citation, links, text) if is_cut_out else links.over(citation)
    return Entry(citation, remark, certainty, doubt)


def opens_with_plain_names(text: str) -> bool:
    people = leading_authors(text)
    return people is not None and people.is_plain


def tidied(text: str) -> str:
    """The text on one line, without what copying leaves in it. Tabs stay, because they part cells."""
    text = _LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _ACCENTS[found[1]], cleaned(text))
    text = unicodedata.normalize("NFC", _STRAY_ACCENT.sub("", text))
    cells = (" ".join(cell.split()) for cell in text.split("\t"))
    return "\t".join(filter(None, cells))


def _mended(text: str) -> str:
    """The text without the spaces that line ends have left in its words and links: "compu- tation"."""
    words = BrokenWords(text)

    def joint(hyphen: re.Match[str]) -> str:
        found = words.replacement(hyphen.start())
        return hyphen[0] if found is None else found

    return re.sub(r"(?<=\w)- (?=\w)", joint, text).replace(": //", "://").replace(".- ", ".-")


def without_mark(text: str) -> str:
    mark = LIST_MARK.match(text)
    return text[mark.end() :] if mark and not _is_venue(mark["label"] or "") else text


def _is_venue(label: str) -> bool:
    """Tells "[ICML24]" from the label "[SM24]"."""
    edition = edition_at(label)
    return edition is not None and (" " in label or find_venue(edition[0].venue) is not None)


def _with_remark(citation: Citation, after_title: str) -> tuple[Citation, str]:
    """Takes a comment from the end of a reference."""
    comment = re.search(r"(?:^| )(?:[-–—]{1,2}|<-+|←|//) (?=[^\W\d])", after_title)
    if not comment:
        return citation, ""
    details, remark = read_details(after_title[comment.end() :])
    if not remark or (is_title_case(remark) and comment.start()):
        return citation, ""
    source, _ = read_details(after_title[: comment.start()])
    return source.over(details).over(citation.changed(container="")), remark


def _whole(citation: Citation, links: Citation, text: str) -> Citation:
    return links.over(citation).changed(**{REFERENCE: text})


def _certainty_of_link(links: Citation) -> Certainty:
    if names_a_paper(links):
        return Certainty.SURE
    return Certainty.LIKELY if links.url else Certainty.NONE


def _is_beside_a_link(title: str, certainty: Certainty) -> bool:
    """Whether the words beside a paper's link are a comment or a file's name, and not its title."""
    if len(title) > 200:
        return False  # an abstract that has a link in it
    is_few_words = certainty is Certainty.POSSIBLE and (title[:1].islower() or title.endswith(".pdf"))
    return is_few_words or not certainty or title.lower() in ("paper", "pdf", "link", "arxiv")


def _certainty_of_title(title: str, whole: str) -> Certainty:
    words = title.split()
    if not words or len(words) > 35 or len(title) > 300 or "。" in title or whole.endswith((":", ",")):
        return Certainty.NONE
    if not is_title_case(title):
        if ADDRESSED.search(title) or re.search(r"[a-z]{3}[.!] [A-Z].* .* ", title):
            return Certainty.NONE
        is_sentence = whole.endswith(".") or (whole.endswith("!") and ": " not in title)
        if is_sentence and whole.startswith(title) and len(whole) <= len(title) + 1:
            if len(words) > 20:
                return Certainty.NONE
            if len(words) > 14 or _VERB.search(title) or whole.endswith("!"):
                return Certainty.POSSIBLE
    is_long = (
        len(words) > 3 or (len(words) == 3 and ":" in title) or (len(title) > 8 and title[0] >= "\u2e80")
    )
    return Certainty.LIKELY if is_long else Certainty.POSSIBLE
