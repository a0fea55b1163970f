"""Reads arXiv's daily e-mail: new papers and cross-lists with their abstracts, and replacements without."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from longlist.formats.arxiv import preprint_record
from longlist.formats.fields import identifiers
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.model.citation import Citation
from longlist.model.record import Record
from longlist.text.dates import parse_date
from longlist.text.identifiers import ARXIV_ID, plain_arxiv_id
from longlist.text.names import parse_authors
from longlist.text.tex import tex_to_text

_OPENING = re.compile(
    rf"^[ \t]{{0,8}}(?:arXiv:|Paper(?: \(\*cross-listing\*\))?: ?){ARXIV_ID}[^\n]{{0,200}}\n"
    r"(?:[^\n]{0,200}\n){0,8}?[ \t]{0,8}Title: ",
    re.MULTILINE,
)
_FIELD = re.compile(
    r"(Date|Title|Authors?|Categories|Comments|Journal-ref|DOI|Report-no|[A-Z]{3}-class|License): "
)
_END = re.compile(r"\\\\? ?\( ?http|-{20}|%[%-]{10}")
_AFFILIATION = re.compile(r"\((?:[^()]|\([^()]*\))*+\)")


def is_arxiv_mail(text: str) -> bool:
    return "\\\\" in text and _OPENING.search(text) is not None


def lines_in_arxiv_mail(text: str) -> Iterator[ListLine]:
    starts = [found.start() for found in _OPENING.finditer(text)]
    preamble = text[: starts[0]]
    if words := " ".join(re.sub(r"[-\\]{2,}", "", preamble).split()):
        yield ListLine(1, words, Role.LEFT_OUT)
    parts = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    has_sections = len(set(map(_section_of, parts))) > 1
    number, section = preamble.count("\n") + 1, ""
    for part in parts:
        if has_sections and _section_of(part) != section:
            section = _section_of(part)
            yield ListLine(number, section, Role.SECTION)
        record = replace(_record(part), line=number)
        yield ListLine(number, record.citation.title, Role.PAPER, record)
        number += part.count("\n")


def _section_of(part: str) -> str:
    heading = part.partition("Title: ")[0]
    if "replaced with" in heading:
        return "Replacements"
    return "Cross-lists" if "cross-listing" in heading else "New submissions"


def _record(part: str) -> Record:
    opening, *lines = map(str.rstrip, part.split("\n"))
    fields: dict[str, list[str]] = {}
    value: list[str] = []
    for line in lines:
        if _END.match(line.lstrip()):
            break
        label = _FIELD.match(line.lstrip())
        if line.strip() == "\\\\":
            value = fields.setdefault("Abstract", [])
        elif label and "Abstract" not in fields:
            value = fields.setdefault(label[1].replace("Authors", "Author"), [])
            value.append(line.lstrip()[label.end() :])
        else:
            value.append(line)

    def field(name: str) -> str:
        return " ".join(" ".join(fields.get(name, ())).split())

    day = re.search(r"\d\d? \w{3} \d{4}", field("Date"))
    citation = Citation(
        title=field("Title"),
        authors=parse_authors(tex_to_text(_AFFILIATION.sub("", field("Author")[:100_000]))),
        date=parse_date(day[0]) if day else None,
        doi=identifiers.doi(field("DOI")),
        arxiv=plain_arxiv_id(re.findall(ARXIV_ID, opening)[0]),
    )
    return preprint_record(
        citation,
        "\n".join(fields.get("Abstract", ())),
        field("Categories").split(),
        journalref=field("Journal-ref"),
        arxivcomment=field("Comments"),
        reportnumber=field("Report-no"),
    )
