"""Turns the lines of a list, with the user's corrections, into records that have a section and a remark."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from longlist.formats.fields import plans
from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import ReadOptions
from longlist.formats.paper_list.entry import read_entry
from longlist.formats.paper_list.lines import LineEdit, ListLine, Role
from longlist.model.citation import Citation
from longlist.model.names import counted, list_name_for
from longlist.model.record import Plan, Problem, Record

_LINES_NAMED = 8
_LINKS = ("url", "pdf_url", "code_url", "doi", "arxiv", "openreview")


def corrected(lines: Sequence[ListLine], edits: Iterable[LineEdit]) -> list[ListLine]:
    result = list(lines)
    for edit in edits:
        # A joined line is a part of the paper above, until that edit is taken back.
        if not 0 <= edit.index < len(result) or result[edit.index].role is Role.JOINED:
            continue
        if edit.parts:
            result[edit.index : edit.index + 1] = _split(result[edit.index], edit.parts)
            continue
        if edit.role is Role.JOINED:
            if (above := paper_to_join(result, edit.index)) is None:
                continue
            result[above] = _joined(result[above], result[edit.index])
        result[edit.index] = _corrected(result[edit.index], edit)
    return result


def paper_to_join(lines: Sequence[ListLine], index: int) -> int | None:
    """The index of the paper that a line follows, unless the line is a part of it already."""
    above = next((at for at in reversed(range(index)) if lines[at].role is not Role.JOINED), None)
    is_possible = above is not None and lines[above].role is Role.PAPER
    return above if is_possible and lines[index].role is not Role.JOINED else None


def _joined(paper: ListLine, rest: ListLine) -> ListLine:
    """The two are read again as one. What only the markup of either said, such as a link, is kept."""
    text, first, second = f"{_words_of(paper)} {_words_of(rest)}", paper.record, rest.record
    entry = read_entry(text)
    citation = entry.citation.over(first.citation.over(second.citation).changed(subtitle=""))
    remarks = [one for one in (first.remark, second.remark) if one not in entry.remark]
    remark = " ".join(filter(None, (*remarks, entry.remark)))
    record = replace(first, citation=citation, remark=remark, abstract=first.abstract or second.abstract)
    return ListLine(paper.line, text, Role.PAPER, record)


def _split(line: ListLine, parts: Sequence[str]) -> list[ListLine]:
    """The first keeps what only the line's markup said, such as a link."""
    as_paper = LineEdit(0, Role.PAPER)
    first, *others = (_corrected(ListLine(line.line, part, Role.PAPER), as_paper) for part in parts)
    free = [name for name in _LINKS if not any(one.record.citation.get(name) for one in others)]
    links = Citation().changed(**{name: line.record.citation.get(name) for name in free})
    citation = first.record.citation.over(links)
    record = replace(line.record, citation=citation, remark=first.record.remark or line.record.remark)
    section = line.record.section
    return [
        replace(first, record=record),
        *(replace(one, record=replace(one.record, section=section)) for one in others),
    ]


def _words_of(line: ListLine) -> str:
    """Its text, or the title if the user has typed another."""
    title = line.record.citation.title
    return line.text if title in line.text else title


def _corrected(line: ListLine, edit: LineEdit) -> ListLine:
    """A line keeps its record in any role, so that making it a paper again brings back its links."""
    role, record, text = edit.role or line.role, line.record, line.text
    if role is Role.PAPER and record.citation == Citation() and not record.abstract:
        entry = read_entry(text)
        citation = Citation(text) if entry.citation == Citation() else entry.citation
        record = replace(record, citation=citation, remark=entry.remark)
    if edit.title is not None and role is Role.PAPER:
        record = replace(record, citation=record.citation.changed(title=edit.title, subtitle=""))
    elif edit.title is not None:
        text = edit.title
    if edit.remark is not None:
        record = replace(record, remark=edit.remark)
    return ListLine(line.line, text, role, record)


def name_of(lines: Iterable[ListLine], file: str) -> str:
    """What the list is called unless the user says otherwise."""
    names = (" ".join(line.text.split()) for line in lines if line.role is Role.NAME)
    return next(filter(None, names), list_name_for(file))


def records_of(
    lines: Sequence[ListLine], options: ReadOptions, source: InputFile
) -> Iterator[Record | Problem]:
    """The papers. If no list is to be made, a remark and a plan are kept as the paper's note."""
    name = name_of(lines, source.name) if options.list_name is None else options.list_name.strip()
    about = lines[0].record.list_description if lines else ""
    for paper in papers_in(lines):
        if name:
            yield replace(paper, lists=(*paper.lists, (name,)), list_description=about)
            about = ""
        else:
            note = "\n\n".join(filter(None, (paper.note, paper.remark, _in_lines(paper.plan or Plan()))))
            yield replace(paper, section="", remark="", plan=None, note=note)
    if not options.is_previewed:
        yield from _notices(lines, source)


def _in_lines(plan: Plan) -> str:
    labels = plans.DATE, plans.DESCRIPTION, plans.PRESENTER, plans.PRIORITY
    said = [*zip(labels, plan, strict=False), *((cell.column, cell.text) for cell in plan.cells)]
    return "  \n".join(f"{label}: {value}" for label, value in said if value)


def papers_in(lines: Iterable[ListLine]) -> list[Record]:
    """Each with the section that it stands in, and the remarks below it."""
    papers: list[Record] = []
    section, takes_remarks = "", False
    above: Plan | None = None  # the section's
    for line in lines:
        if line.role is Role.SECTION:
            section, takes_remarks = " ".join(line.text.split()), False
            above = line.record.plan if line.record.citation == Citation() else None
        elif line.role is Role.PAPER:
            own = line.record.section or section  # a table may have a column for it
            opens = not (takes_remarks or line.record.section)
            plan = line.record.plan
            if above:
                plan = (plan or Plan())._replace(date=above.date, description=above.description)
            papers.append(
                replace(
                    line.record, line=line.line, section=own, opens_section=opens, from_list=True, plan=plan
                )
            )
            takes_remarks = True
        elif line.role is Role.REMARK and takes_remarks:
            papers[-1] = replace(papers[-1], remark=f"{papers[-1].remark} {line.text}".strip())
    return papers


def unused(lines: Sequence[ListLine]) -> set[int]:
    """The indexes of the sections without a paper, and of the remarks with no paper above them."""
    found: set[int] = set()
    section, has_paper = None, False
    for index, line in enumerate(lines):
        if line.role is Role.SECTION:
            section, has_paper = index, False
            found.add(index)
        elif line.role is Role.PAPER:
            found.discard(section)
            has_paper = True
        elif line.role is Role.REMARK and not has_paper:
            found.add(index)
    return found


def _notices(lines: Sequence[ListLine], source: InputFile) -> Iterator[Problem]:
    """What the preview would have shown."""
    idle = unused(lines)
    left_out = [
        line
        for index, line in enumerate(lines)
        if line.role is Role.LEFT_OUT or (line.role is Role.REMARK and index in idle)
    ]
    doubtful = [line for line in lines if line.doubt and line.role is Role.PAPER]
    for some, what in ((left_out, "Left out {} without a paper"), (doubtful, "Unsure of the paper on {}")):
        if some:
            numbers = ", ".join(str(line.line) for line in some[:_LINES_NAMED])
            end = ", …" if len(some) > _LINES_NAMED else "."
            message = f"{what.format(counted(len(some), 'line'))}: {numbers}{end}"
            yield source.notice(None, f"{message} The window's import preview can correct this.")
