"""Which fields of a record a list file holds: always, only with the sender's notes, or never."""

import re
from typing import Any

from longlist.model.citation import OTHER, field_named
from longlist.model.fields import FieldKind

# Fields that the table lacks, but that a style prints or a catalogue gives.
_PUBLISHED = frozenset(
    """addendum afterword annotator archiveprefix award bookpagination booksubtitle booktitle booktitleaddon
    coden collaboration commentator editora editoratype editorb editorbtype editorc editorctype editortype
    entrysubtype eprint eprinttype eventtitleaddon foreword holder hyphenation introduction isan ismn isrn
    issuesubtitle issuetitle iswc itemtype journal journalsubtitle langid lccn mainsubtitle maintitle
    maintitleaddon nameaddon openalex origlanguage pagination primary_area removed reprinttitle retracted
    shortauthor shorteditor shorthand shortseries sortkey sortname sorttitle supp titleaddon tldr
    track""".split()  # noqa: SIM905
)
# What other programs call stars, reading status, tags and lists.
_MARKS = ("ranking", "relevance", "priority", "readstatus", "groups", "mendeley-groups", "mendeley-tags")
_NAMES_A_FILE = re.compile(r"(?i)(?<![a-z])(?:files?|path|filename|attachments?|local-?url)(?![a-z])")
_PATH = re.compile(r"(?i)\s*(?:file:|[~.]{0,2}[/\\][^\s/\\]+[/\\]|\\\\|[a-z]:[/\\])")
_ADDRESS = re.compile(r"(?i)\s*(?:(?:https?|ftps?)://|mailto:|www\.|doi:|urn:|(?:[\w-]+\.)+[a-z]{2,}/)")


def is_private(name: str) -> bool:
    """Whether the field may hold the user's own words, as Zotero's Extra and JabRef's `owner` do."""
    return name == "extra" or (name.startswith(OTHER) and _label(name) not in _PUBLISHED)


def is_withheld(name: str, value: Any) -> bool:
    """Whether the field says where a file lies on somebody's computer, or how they have marked the paper."""
    if name.startswith(OTHER):
        return bool(_label(name) in _MARKS or _NAMES_A_FILE.search(name) or _PATH.match(value))
    if name == "how_published":  # where BibTeX's @misc has its address
        return bool(_PATH.match(value))
    kind = field_named(name).kind
    return kind is FieldKind.PATH or (kind is FieldKind.LINK and not _ADDRESS.match(value))


def _label(name: str) -> str:
    return name.removeprefix(OTHER).lower()
