"""Reading JSON and JSON Lines: recognising each record's shape and handing it to its reader."""

from collections.abc import Iterator
from dataclasses import replace

from longlist.domain.record import Problem, Record
from longlist.formats.readers import ml_anthology, paper_copilot
from longlist.formats.readers.json_stream import JsonStream
from longlist.formats.readers.options import ReadOptions
from longlist.formats.readers.source import Source
from longlist.text.venues import Heading, edition_in


def read(source: Source, options: ReadOptions) -> Iterator[Record | Problem]:
    named = edition_in(source.name)
    edition = Heading(options.venue or named.venue, options.year or named.year)
    for item in JsonStream(source, lambda value: isinstance(value, dict) and "title" in value):
        if isinstance(item, Problem):
            yield item
        elif not isinstance(item.value, dict) or "title" not in item.value:
            yield source.problem(item.line, "This record has no title and no abstract.")
        elif paper_copilot.matches(item.value):
            yield replace(paper_copilot.record(item.value, edition), line=item.line)
        else:
            yield replace(ml_anthology.record(item.value, item.envelope), line=item.line)
