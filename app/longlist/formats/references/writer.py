"""Writes a list of references, as plain text for a file and as HTML for the clipboard."""

from collections.abc import Iterator
from html import escape

from longlist.formats.fields import facts
from longlist.formats.fields.tidying import printable
from longlist.formats.references.setting import each_reference
from longlist.model.export import Contents, ExportOptions
from longlist.model.paper import Paper
from longlist.model.record import Problem
from longlist.text.html import paragraph_html
from longlist.text.markup import parse
from longlist.text.notes import note_to_html
from longlist.text.plain import span_text

_DEFAULT_STYLE = "apa"
_INDENT = "    "
_HANGING = "margin:0 0 8px 36px;text-indent:-36px"
_BELOW = "margin:0 0 8px 36px"


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    """A reference is one line. What the options add is indented below it, as in an annotated bibliography."""
    papers = {paper.id: paper for paper in contents.papers}
    gap = ""
    for reference in each_reference(contents.papers, options.style or _DEFAULT_STYLE):
        paper = papers[reference.paper]
        added = ["".join(map(span_text, each)) for each in parse(paper.abstract)] if options.abstracts else []
        if private := _private(paper, options):
            added.append(f"Note: {private}" if paper.note.strip() else private)
        lines = "\n\n".join(added).splitlines()
        yield gap + reference.plain + "\n" + "".join(f"{_INDENT}{line}".rstrip() + "\n" for line in lines)
        gap = "\n"
        if reference.problem:
            yield Problem("", None, reference.problem)


def as_html(contents: Contents, options: ExportOptions) -> str:
    """The same with its italics and links, and with a hanging indent that word processors keep."""
    papers = {paper.id: paper for paper in contents.papers}
    blocks = []
    for reference in each_reference(contents.papers, options.style or _DEFAULT_STYLE):
        paper = papers[reference.paper]
        line = f"{escape(reference.label)} {paragraph_html(reference.text)}".strip()
        blocks.append(f'<p style="{_HANGING}">{line}</p>')
        if options.abstracts:
            blocks += (f'<p style="{_BELOW}">{paragraph_html(each)}</p>' for each in parse(paper.abstract))
        if private := _private(paper, options):
            blocks.append(f'<div style="{_BELOW}">{note_to_html(private)}</div>')
    body = "\n".join(blocks)
    return f'<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head><body>\n{body}\n</body></html>\n'


def _private(paper: Paper, options: ExportOptions) -> str:
    return printable(facts.annotations_of(paper)).strip() if options.notes else ""
