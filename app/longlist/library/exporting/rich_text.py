"""Formatted text for the clipboard. No key is frozen, since none is in it."""

from dataclasses import replace
from typing import NamedTuple

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.library import Library
from longlist.library.exporting import exporter
from longlist.model.export import Exported, ExportOptions, Selection
from longlist.model.progress import Progress, silently

FORMATS = (ExportFormat.RICH_TEXT, ExportFormat.REFERENCES)


class RichText(NamedTuple):
    exported: Exported  # its text is for a program that takes no formatting
    html: str


def of(
    library: Library,
    choice: Selection,
    format: ExportFormat,
    options: ExportOptions,
    progress: Progress = silently,
) -> RichText:
    from longlist.formats.handout.plain_text import plain_text
    from longlist.formats.references.writer import as_html

    contents = exporter.gather(library, choice)
    exported = write(contents, format, options, progress)
    if format is ExportFormat.REFERENCES:
        return RichText(exported, as_html(contents, options))
    return RichText(replace(exported, text=plain_text(contents, options)), exported.text)
