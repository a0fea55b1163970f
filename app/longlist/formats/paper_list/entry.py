"""Reads one entry of a list: a title, a formatted reference or a link, perhaps with a comment."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from longlist.formats.fields.identifiers import with_identifiers
from longlist.model.citation import OTHER, Citation

REFERENCE = f"{OTHER}reference"
"""The field that keeps an entry as it was written, if its title was cut out of a longer text."""


class Certainty(IntEnum):
    """How sure it is that a text names a paper."""

    NONE = 0  # prose, a greeting, a label
    POSSIBLE = 1  # a few words, which may as well be a heading
    LIKELY = 2  # shaped like a title, or a link to an unknown site
    SURE = 3  # it has authors, a venue with a year, or a paper's link or identifier


@dataclass(frozen=True, slots=True)
class Entry:
    citation: Citation = field(default_factory=Citation)
    remark: str = ""
    certainty: Certainty = Certainty.NONE
    doubt: str = ""  # why the user should check this reading


def read_entry(text: str) -> Entry:
    """`text` has no Markdown, but may have a list's number or bullet, and bare links."""
    links = re.findall(r"https?://\S+", text)
    title, _, remark = " ".join(re.sub(r"https?://\S+", "", text).split()).partition(" - ")
    citation = with_identifiers(Citation(title.strip(" .-–"), url=links[0] if links else ""))
    is_likely = bool(links) or 3 <= len(title.split()) <= 25
    return Entry(citation, remark, Certainty.LIKELY if is_likely else Certainty.NONE)
