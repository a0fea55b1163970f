"""The parts of an Obsidian note that an export can leave out."""

from enum import StrEnum

from longlist.model.export import ExportOptions

ABSTRACT_HEADING = "## Abstract"
HIGHLIGHTS_HEADING = "## Highlights"
NOTE_HEADING = "## Note"
TAG_PROPERTIES = ("tags", "status", "starred")
PAPER_PROPERTIES = (
    *("title", "title_is_guess", "aliases", "authors", "venue", "year", "decision", "citekey", "url", "doi"),
    *TAG_PROPERTIES,
)
"""Any other property that Longlist has written is of a list's plan or columns."""


class Part(StrEnum):
    ABSTRACT = "abstract"
    NOTES = "notes"  # with highlights
    TAGS = "tags"  # with status and star
    PLAN = "plan"  # with a list's own columns; no option leaves it out, but another list's may be there


def left_out_by(options: ExportOptions) -> list[Part]:
    wanted = {Part.ABSTRACT: options.abstracts, Part.NOTES: options.notes, Part.TAGS: options.tags}
    return [part for part, is_wanted in wanted.items() if not is_wanted]


def part_of(name: str) -> Part | None:
    """The part that a property belongs to, if Longlist wrote it."""
    if name in TAG_PROPERTIES:
        return Part.TAGS
    return None if name in PAPER_PROPERTIES else Part.PLAN
