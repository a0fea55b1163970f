"""Takes "by Ida Sample" off titles. Only the rest of the list tells that from "by Gradient Descent"."""

from dataclasses import replace

from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.model.citation import Citation

_FEWEST = 3


def with_bylines_read(lines: list[ListLine]) -> list[ListLine]:
    """The lines are changed only if a third of the titles end in a name."""
    papers = {index: line.record.citation for index, line in enumerate(lines) if line.role is Role.PAPER}
    found = {index: parted for index, citation in papers.items() if (parted := _parted(citation))}
    if len(found) < _FEWEST or 3 * len(found) < len(papers):
        return lines
    return [
        replace(line, record=replace(line.record, citation=found[index])) if index in found else line
        for index, line in enumerate(lines)
    ]


def _parted(citation: Citation) -> Citation | None:
    title, _, names = citation.title.rpartition(" by ")
    people = leading_authors(names.strip(" |")) if " " in title and not citation.authors else None
    return citation.changed(title=title, authors=people.authors) if people and not people.rest else None
