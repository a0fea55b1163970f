"""Reads the Markdown that Longlist itself exports, which says exactly what each of its lines is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from itertools import pairwise
from typing import NamedTuple

from longlist.formats.fields import export_marks, row_plans
from longlist.formats.fields.identifiers import with_identifiers
from longlist.formats.markdown import ABOUT, DATE, GUESS, LINE_BREAK, PRESENTER
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.model.citation import REFERENCE, Citation
from longlist.model.decision import Decision
from longlist.model.record import OwnCell, Plan, Record
from longlist.text.description import description
from longlist.text.names import parse_authors
from longlist.text.plain import to_plain
from longlist.text.venues import find_venue

_CODE_SPAN = r"(?:`[^`\n]++`|(?P<ticks>``++) .{1,500}? (?P=ticks))"
_DETAILS = re.compile(
    rf"(?:(?P<facts>.{{1,9000}}?) · )?Key: (?P<key>{_CODE_SPAN})(?: · Tags: (?P<tags>`.*))?"
)
_HEADING = re.compile(r"(#{1,3}) (.*)")
_LINK = re.compile(r"\[(.*)\]\(([^\s()]*)\)")
_VENUE = re.compile(
    r"(?P<name>.*?) ?(?P<year>\b\d{4})? ?(?:\((?P<decision>oral|spotlight|poster|rejected)\))?"
)
_REMARK = "**Remark:** "
_OF_A_SECTION = re.compile(rf"{re.escape(DATE)}\d\d? \w+ \d+(?: \w+)?|{re.escape(ABOUT)}.*")
_OF_AN_ENTRY = re.compile(rf"(?:\*\*(Required|Optional)\*\*(?: · |$))?(?:{re.escape(PRESENTER)}(.*))?")
_CELL = re.compile(r"[-*+] \*\*(.+?):\*\* (.*)")


class _Paragraph(NamedTuple):
    line: int
    text: str
    gap: str  # the blank lines above it


def is_own_export(text: str) -> bool:
    """Whether the first paper has a heading and a citation key as Longlist writes them."""
    key = re.search(r"Key:\s`", text)
    paragraphs = list(_paragraphs(text[: key.end() + 20_000])) if key else []
    return bool(_papers_at(paragraphs)) and paragraphs[0].text.startswith("#")


def lines_in(text: str) -> list[ListLine]:
    paragraphs = list(_paragraphs(text))
    papers = _papers_at(paragraphs)
    has_sections = any(paragraphs[index].text.startswith("### ") for index in papers)
    # A note may have headings too, but only its plan stands between a section's heading and its first paper.
    starts, is_above_a_paper = [], False
    told = [at for at, one in enumerate(paragraphs) if not (at and _OF_A_SECTION.fullmatch(one.text))]
    for index in reversed(told):
        is_section = has_sections and re.fullmatch("## .*", paragraphs[index].text) is not None
        is_last = index == told[-1]
        is_above_a_paper = index in papers or (is_section and (is_above_a_paper or is_last))
        if is_above_a_paper or index == 0:
            starts.append(index)
    starts.reverse()
    lines = []
    for start, end in zip(starts, [*starts[1:], len(paragraphs)], strict=True):
        (number, first, _), *rest = paragraphs[start:end]
        heading = first.partition(" ")[2]
        if start in papers:
            lines += _paper(number, heading, rest)
        elif first.startswith("# "):
            about = "".join(one.gap + one.text for one in rest).strip("\n")
            lines.append(ListLine(number, _plain(heading), Role.NAME, Record(list_description=about)))
        else:
            lines += _section(number, heading, rest, is_empty=end not in papers)
    return lines


def _section(number: int, heading: str, paragraphs: list[_Paragraph], *, is_empty: bool) -> list[ListLine]:
    """An empty section is not imported, so the lines of its plan are shown as left out."""
    plan, rest = Plan(), []
    for one in paragraphs:
        if is_empty:
            rest.append(one)
        elif one.text.startswith(ABOUT) and not plan.description:
            parts = one.text.removeprefix(ABOUT).split(LINE_BREAK)
            plan = plan._replace(description="\n".join(map(_plain, parts)))
        elif not plan.date and (day := row_plans.day_in(one.text.removeprefix(DATE))):
            plan = plan._replace(date=day)
        else:
            rest.append(one)
    return [
        ListLine(number, _plain(heading), Role.SECTION, Record(plan=plan.or_none())),
        *map(_left_out, rest),
    ]


def _paragraphs(text: str) -> Iterator[_Paragraph]:
    line = at = end = 0
    for found in re.finditer(r"^[^\S\n]*+\S.*(?:\n[^\S\n]*+\S.*)*+", text, re.MULTILINE):
        line += text.count("\n", at, found.start())
        written = found[0].rstrip(" ") if end else found[0].strip()
        if re.search(
            r"\A(?:#|\*\*(?:Remark:|Date:|About:|Presenter:|Required|Optional)|-\xa0\*\*)|Key:\s`", written
        ):
            written = written.replace("\xa0", " ")  # as a mail program or an editor leaves them
        yield _Paragraph(line + 1, written, text[end : found.start()])
        at, end = found.span()


def _papers_at(paragraphs: list[_Paragraph]) -> set[int]:
    return {
        index
        for index, (heading, details) in enumerate(pairwise(paragraphs))
        if _HEADING.fullmatch(heading.text) and _DETAILS.fullmatch(details.text.split("\n", 1)[-1])
    }


def _left_out(paragraph: _Paragraph) -> ListLine:
    return ListLine(paragraph.line, " ".join(paragraph.text.split()), Role.LEFT_OUT)


def _paper(number: int, heading: str, paragraphs: list[_Paragraph]) -> list[ListLine]:
    details, *rest = paragraphs
    is_guess = heading.endswith(GUESS)
    title = heading.removesuffix(GUESS).strip()
    link = _LINK.fullmatch(title)
    record = _details(details.text, _markup(link[1] if link else title), link[2] if link else "")
    plan = Plan()
    if rest and (found := _OF_AN_ENTRY.fullmatch(rest[0].text)):
        plan, rest = (
            Plan(presenter=_plain(found[2] or ""), priority=row_plans.priority_in(found[1])),
            rest[1:],
        )
    if rest and rest[0].text.startswith(_REMARK):
        record = replace(record, remark=_plain(rest.pop(0).text.removeprefix(_REMARK)))
    if rest and all(cells := [_CELL.fullmatch(line) for line in rest[0].text.split("\n")]):
        own = tuple(OwnCell(_plain(cell[1]), _plain(cell[2])) for cell in cells if cell)
        plan, rest = plan._replace(cells=own), rest[1:]
    record = replace(record, plan=plan.or_none())
    if rest and rest[0].text.startswith(">"):
        record = replace(record, abstract=_markup(re.sub(r"(?m)^>[ \xa0]?", "", rest.pop(0).text)))
    if rest and rest[0].text in ("**Note**", "**Highlights**"):
        # Highlights come back as quotations in the note, as they do from the other formats.
        note = "".join(one.gap + one.text for one in rest[1:] if one.text != "**Highlights**")
        record, rest = replace(record, note=note.strip("\n")), []
    shown = to_plain(record.citation.title)
    if is_guess:
        record = export_marks.without_stand_in(record)
    elif not record.abstract and _is_description(shown, record.citation):
        record = replace(record, citation=record.citation.changed(title="", **{REFERENCE: shown}))
    return [ListLine(number, shown, Role.PAPER, record), *map(_left_out, rest)]


def _details(text: str, title: str, url: str) -> Record:
    authors, _, last = text.rpartition("\n")
    found = _DETAILS.fullmatch(last)
    assert found
    citation = Citation(title, parse_authors(_plain(authors)), url=url)
    venue = []
    for fact in (found["facts"] or "").split(" · "):
        if (link := _LINK.fullmatch(fact)) and link[1] in ("PDF", "Code"):
            citation = citation.changed(**{f"{link[1].lower()}_url": link[2]})
        else:
            venue.append(fact)
    tags = tuple(_in_code(tag[0]) for tag in re.finditer(_CODE_SPAN, found["tags"] or ""))
    citation = with_identifiers(citation.over(_venue(_plain(" · ".join(venue)))))
    return Record(citation, key=_in_code(found["key"]), tags=tags, manual_tags=tags)


def _venue(text: str) -> Citation:
    found = _VENUE.fullmatch(text)
    assert found
    unpublished, standing = export_marks.standing(found["name"])
    name = unpublished or found["name"]
    is_short = find_venue(name) or len(name.split()) == 1 or standing or found["decision"]
    return Citation(
        year=int(found["year"] or 0),
        decision=Decision(found["decision"]) if found["decision"] else standing,
        venue=name if is_short else "",
        container="" if is_short else name,
    )


def _is_description(shown: str, citation: Citation) -> bool:
    """Whether it only describes a work that has no title: "Sample and Moth, Toy Letters 12, 345"."""
    if citation.authors:
        who = to_plain(description(Citation(authors=citation.authors)))
        return shown == who or shown.startswith(f"{who}, ")
    where = citation.venue or citation.container
    is_place = bool(where) and re.fullmatch(rf"{re.escape(where)}[\d ,-]*", shown)
    is_address = shown.removeprefix("arXiv:") in (citation.url, citation.doi, citation.arxiv, "Untitled")
    return bool(is_place or is_address or re.fullmatch(r"https?://\S+", shown))


def _in_code(span: str) -> str:
    return span.strip("`")[1:-1] if span.startswith("``") else span.strip("`")


def _markup(markdown: str) -> str:
    """Longlist's markup includes this Markdown, except for GitHub's way to write a formula."""
    return re.sub(r"\$`([^`\n]*)`\$", r"$\1$", markdown)


def _plain(markdown: str) -> str:
    return re.sub(r"\\([^\w\s]|_)|&#?\w+;", lambda found: found[1] or unescape(found[0]), markdown).strip()
