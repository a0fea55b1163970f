"""Reads a list of papers from text that has no markup."""

from longlist.formats.paper_list.entry import read_entry
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.model.record import Record


def lines_in(text: str) -> list[ListLine]:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            entry = read_entry(line)
            role = Role.PAPER if entry.certainty else Role.LEFT_OUT
            record = Record(entry.citation, remark=entry.remark, line=number)
            lines.append(ListLine(number, line.strip(), role, record, entry.doubt))
    return lines


def is_list(head: str) -> bool:
    """Whether the start of a text is a list of papers, and not a dump of abstracts."""
    lines = [line for line in head.splitlines() if line.strip()]
    return len(lines) > 1 and all(len(line) < 200 and not line[0].islower() for line in lines)
