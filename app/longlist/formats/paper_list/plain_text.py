"""Reads a list of papers from text that has no markup, such as an e-mail or the references of a PDF."""

import re

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.paper_list.arxiv_mail import is_arxiv_mail, lines_in_arxiv_mail
from longlist.formats.paper_list.entry import Certainty, read_entry
from longlist.formats.paper_list.item_roles import ItemRoles
from longlist.formats.paper_list.items import items_in
from longlist.formats.paper_list.lines import ListLine, Role

_QUOTING = re.compile(r"^(?:[ \t]{0,3}>)++ ?", re.MULTILINE)
_IN_SENTENCES = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his|[Tt]hese|that|which|is|are|be|can|has|have|its?)\b")
_SHORTEST_ABSTRACT = 250
_SAMPLE = 12_000  # characters that decide between a list and a dump


def lines_in(text: str) -> list[ListLine]:
    text = _unquoted(text)
    return list(lines_in_arxiv_mail(text)) if is_arxiv_mail(text) else ItemRoles(items_in(text)).lines()


def is_list(head: str) -> bool:
    """Whether the start of a text is a list of papers, and not a dump of abstracts."""
    sample = _unquoted(head[:_SAMPLE])
    if is_arxiv_mail(sample):
        return True
    lines = lines_in(sample)
    papers = [line.text for line in lines if line.role is Role.PAPER]
    prose = [line.text for line in lines if line.role in (Role.REMARK, Role.LEFT_OUT)]
    abstracts = [text for text in prose if len(text) >= _SHORTEST_ABSTRACT]
    if _is_prose(sample, papers=len(papers)):
        return False
    if len(papers) <= 2 * len(abstracts) or _length(abstracts) > 2 * _length(papers):
        return False
    certainties = [read_entry(text).certainty for text in papers[:40]]
    if Certainty.SURE in certainties and _length(prose) < 4 * _length(papers):
        return True
    if len(lines) == 1:
        return (
            certainties == [Certainty.LIKELY] and not _is_sentence(papers[0]) and _is_title_or_link(papers[0])
        )
    # Short abstracts are sentences, whether each has a title above it or not.
    sentences = sum(map(_is_sentence, papers))
    if 2 * sentences >= len(papers):
        return (
            len(papers) > 2 and 3 * certainties.count(Certainty.LIKELY) >= 2 * len(certainties) and not prose
        )
    is_mail = bool(prose) and prose[0].endswith(",")
    is_titled_dump = 2 * (sentences + sum(map(_is_sentence, prose))) > len(papers) and not is_mail
    is_titled_dump = is_titled_dump and _length(prose) > _length(papers) // 2
    return not is_titled_dump and (len(papers) > 1 or is_mail) and Certainty.LIKELY in certainties


def _is_prose(text: str, *, papers: int) -> bool:
    """Whether the words that only sentences have are as common as in abstracts, however the lines fall."""
    count = len(_IN_SENTENCES.findall(text))
    sentences = len(re.findall(r"[a-z]{2}\.(?:\s|$)", text))
    is_addressed = re.search(r"^(?:Hi|Hello|Hey|Dear)\b", text[:1000], re.MULTILINE)
    return (
        not is_addressed and 40 * count > len(text.split()) and count > papers and sentences >= max(4, papers)
    )


def _unquoted(text: str) -> str:
    return _QUOTING.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _length(texts: list[str]) -> int:
    return sum(map(len, texts))


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "。")) and not is_title_case(text)


def _is_title_or_link(text: str) -> bool:
    return is_title_case(text) or text.startswith(("http://", "https://"))
