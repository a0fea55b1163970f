"""Reading a list of papers: Longlist's own export, other Markdown, or plain text."""

from collections.abc import Iterator

from longlist.formats.input import limits
from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.formats.paper_list import plain_text
from longlist.formats.paper_list.bylines import with_bylines_read
from longlist.formats.paper_list.lines import ListLine
from longlist.formats.paper_list.markdown import own_export, page
from longlist.formats.paper_list.recognition import is_markdown
from longlist.formats.paper_list.records import corrected, records_of
from longlist.model.record import Problem, Record


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    return records_of(corrected(lines_of(source, options), options.line_edits), options, source)


def lines_of(source: InputFile, options: ReadOptions) -> list[ListLine]:
    """How each thing in the file was read, before the user's corrections."""
    text = _text_of(source)
    if own_export.is_own_export(source.head):
        source.label = "Longlist's Markdown"
        return own_export.lines_in(text)
    return with_bylines_read(page.lines_in(text) if is_markdown(source.head) else plain_text.lines_in(text))


def _text_of(source: InputFile) -> str:
    """A list is read whole, because each line is judged by the others."""
    lines, size = [], 0
    for number, line in source.lines():
        size += len(line) + 1
        if size > limits.LIST_CHARACTERS or number > limits.LIST_LINES:
            source.cut = LineError(number, limits.LIST_TOO_LONG)
            break
        lines.append(line)
    return "\n".join(lines)
