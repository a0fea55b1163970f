"""Reads a list of papers from text that has no markup, such as an e-mail or the references of a PDF."""

import re
from collections import Counter

from longlist.formats.dump.title_lines import authors_in, is_title_case
from longlist.formats.input.recognition import SHORTEST_ABSTRACT
from longlist.formats.paper_list.arxiv_mail import is_arxiv_mail, lines_in_arxiv_mail
from longlist.formats.paper_list.entry import Certainty, read_entry, without_mark
from longlist.formats.paper_list.entry_links import LINK
from longlist.formats.paper_list.item_roles import ItemRoles
from longlist.formats.paper_list.items import items_in
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.formats.paper_list.published_in import YEAR
from longlist.formats.paper_list.reference import opens_as_reference
from longlist.text.venues import parse_heading

_QUOTING = re.compile(r"^(?:[ \t]{0,3}>)++ ?", re.MULTILINE)
_IN_SENTENCES = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his|[Tt]hese|that|which|is|are|be|can|has|have|its?)\b")
_GREETING = re.compile(r"^(?:Hi|Hello|Hey|Dear)\b", re.MULTILINE)
_ABSTRACT_LABEL = re.compile(r"^[*_# \t]{0,8}abstract[*_]{0,2}(?::|$)", re.MULTILINE | re.IGNORECASE)
# From the start of a line to a full stop at the end of one, below a title, its authors or its link.
_SENTENCE_BELOW = re.compile(
    r"(?:(?<=[^.:\n]\n)|(?<=[^.:\n]\n\n))[A-Z][^\n]*+(?:\n ?(?!http)[a-z\"(][^\n]*+)*+(?<=\.)"
)
_END_OF_A_PARAGRAPH = 200  # characters
_SAMPLE = 12_000  # characters that decide between a list and a dump


def lines_in(text: str) -> list[ListLine]:
    text = _unquoted(text)
    return list(lines_in_arxiv_mail(text)) if is_arxiv_mail(text) else ItemRoles(items_in(text)).lines()


def is_list(head: str) -> bool:
    """Whether the start of a text is a list of papers, and not a dump of abstracts."""
    sample = _unquoted(head[:_SAMPLE])
    if is_arxiv_mail(sample):
        return True
    if _ABSTRACT_LABEL.search(sample):
        return False
    lines = lines_in(sample)
    papers = [line.text for line in lines if line.role is Role.PAPER]
    prose = [line.text for line in lines if line.role in (Role.REMARK, Role.LEFT_OUT)]
    prose += (
        text for text in papers if len(text) >= SHORTEST_ABSTRACT and len(_IN_SENTENCES.findall(text)) > 3
    )
    abstracts = [text for text in prose if len(text) >= SHORTEST_ABSTRACT]
    if len(papers) <= 2 * len(abstracts) or _length(abstracts) > 2 * _length(papers):
        return False
    certainties = Counter(read_entry(text).certainty for text in papers)
    is_certain = 2 * certainties[Certainty.SURE] > len(papers)
    if _GREETING.search(sample[:1000]):
        return max(certainties) >= Certainty.LIKELY
    if _is_prose(sample, papers=len(papers)) or has_short_abstracts(sample, papers):
        return False
    if len(lines) == 1:
        return is_certain or (certainties[Certainty.LIKELY] > 0 and _is_title_or_link(papers[0]))
    if is_certain:
        return _length(prose) < 4 * _length(papers)
    # Short abstracts are sentences, whether each has a title above it or not.
    sentences = sum(map(_is_sentence, papers))
    if 2 * sentences >= len(papers):
        return not prose and len(papers) > 2 and 3 * certainties[Certainty.LIKELY] >= 2 * len(papers)
    sentences += sum(map(_is_sentence, prose))
    is_titled_dump = 2 * sentences > len(papers) and 2 * _length(prose) > _length(papers)
    return len(papers) > 1 and max(certainties) >= Certainty.LIKELY and not is_titled_dump


def has_short_abstracts(text: str, papers: list[str]) -> bool:
    """Whether most titles have a long sentence below them. A comment is shorter, or indented."""
    if _is_mostly_sentences(text, papers=len(papers)):
        return True
    below = (" ".join(found.split()) for found in _SENTENCE_BELOW.findall(text))
    sentences = [
        one
        for one in below
        if len(one.split()) > 9 and _is_sentence(one) and not re.search(rf"\b{YEAR}\b|\d[-–]\d", one[-40:])
    ]
    joined = "\n".join(sentences)
    # Not a line of a sentence, a link, or names.
    titles = [paper for paper in papers if paper not in joined and len(LINK.sub("", paper).split()) > 2]
    return 2 * len(sentences) > sum(len(authors_in(title)) < 2 for title in titles) > 0


def _is_mostly_sentences(text: str, *, papers: int) -> bool:
    """Whether most paragraphs end in a sentence of prose. Below a dump's heading, a third will do."""
    first, *others = re.split(r"\n\s*\n", text.strip())
    count = sum(map(_ends_in_prose, others))
    if "\n" not in first and parse_heading(first) and count > 1:
        return 3 * count >= len(others) and 5 * count > papers
    count += _ends_in_prose(first)
    return 2 * count > len(others) + 1 and 3 * count > papers


def _ends_in_prose(paragraph: str) -> bool:
    """As opposed to a title with a full stop, a reference, or an indented comment."""
    end = " ".join(paragraph[-_END_OF_A_PARAGRAPH:].split())
    fewest = 8 if _IN_SENTENCES.search(end) and end.endswith(".") else 13
    if sum(map(str.islower, end.split())) < fewest or not end.endswith((".", "?")):
        return False
    is_cited = opens_as_reference(without_mark(paragraph), within=len(paragraph))
    return not is_cited and not re.search(rf"\n\s|\b{YEAR}\b", paragraph)


def _is_prose(text: str, *, papers: int) -> bool:
    """Whether the words that only sentences have are as common as in abstracts, however the lines fall."""
    count = len(_IN_SENTENCES.findall(text))
    sentences = len(re.findall(r"[a-z]{2}\.(?:\s|$)", text))
    return 40 * count > len(text.split()) and count > papers and sentences >= max(4, papers)


def _unquoted(text: str) -> str:
    return _QUOTING.sub("", text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))


def _length(texts: list[str]) -> int:
    return sum(map(len, texts))


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "。")) and not is_title_case(text)


def _is_title_or_link(text: str) -> bool:
    return (is_title_case(text) and not text.endswith(".")) or text.startswith(("http://", "https://"))
