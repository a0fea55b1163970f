"""Reading a list of papers."""

from collections.abc import Iterator

from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import ReadOptions
from longlist.formats.paper_list import plain_text
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.model.record import Problem, Record


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    return (line.record for line in lines_of(source, options) if line.role is Role.PAPER)


def lines_of(source: InputFile, options: ReadOptions) -> list[ListLine]:
    """How each thing in the file was read, before the user's corrections."""
    return plain_text.lines_in("\n".join(line for _, line in source.lines()))
