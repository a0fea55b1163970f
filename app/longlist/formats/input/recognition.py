"""How each format is recognised from the start of a file. The file's name only settles what that leaves open.

Each function takes the start of the text, and whether the file has one of that format's suffixes.
"""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from longlist.formats.input.options import ReadOptions
from longlist.formats.input.unsupported import without_opening_comments
from longlist.formats.table.shape import Shape, find_shape

SHORTEST_ABSTRACT = 250
"""A paragraph of so many characters speaks for a dump, and against a list of papers."""

_JSON_COMMENTS = re.compile(r"\A(?:\s*+(?:#|//)[^\n]*+)++")
_JSON_OBJECT_OR_EMPTY_LIST = re.compile(
    r'\s*+(?:\[\s*+)*+(?:\{\s*+(?:"(?:[^"\\\n]|\\.)*+"\s*+:|\})|(?<=[\[\s])\]\s*+\Z)'
)
_JSON_LIST_OF_VALUES = re.compile(
    r'\s*+\[\s*+(?:"(?:[^"\\\n]|\\.)*+"|null|\d++)\s*+(?:,\s*+["\[{\dn]|\]\s*+\Z)'
)
_XML = re.compile(r"<\?xml|<!DOCTYPE|<(?:\w+:)?(?:feed|entry|xml|rss|rdf)\b")
_BIBTEX_ENTRY = re.compile(
    r"^[ \t]{0,40}@[ \t]?[A-Za-z]{2}(?:[\w-]{0,38}\s{0,9}[{(]|[A-Za-z ]{1,38}\{)"
    r"(?:[^=\n]{0,200}\s{0,40}[\w-]{1,40}\s{0,40}=|[^\s,]{0,200},|jabref)",
    re.MULTILINE,
)
_RIS_TAG = re.compile(
    r"^[ \t]{0,8}TY[ \t]{1,4}- {0,4}[A-Z]{3,8}[ \t]{0,40}$|^ER  -", re.MULTILINE | re.IGNORECASE
)
_PUBMED = re.compile(
    r"^[ \t]{0,8}(?:PMID ?- ?\d+[ \t]*|(?:OWN|FAU) - .*)\n\s{0,40}(?:[A-Z]{4}|[A-Z]{2,3}[ \t\xa0]{1,2})- ",
    re.MULTILINE,
)
_PUBMED_FIELD = re.compile(r"^[ \t]{0,8}(?:B?TI|F?AU)\s{1,2}- ", re.MULTILINE)
_WEB_OF_SCIENCE = re.compile(
    r"^[ \t]{0,8}PT (?:[A-Z]|Journal|Book|Series|Conference|Patent)[ \t]*\n\s{0,40}[A-Z][A-Z0-9] ",
    re.MULTILINE,
)
_WEB_OF_SCIENCE_HEADING = re.compile(r"\s*+FN [^\n]*\n\s*+VR 1")
_OVID = re.compile(
    r"^[ \t]{0,8}(?:VN {1,2}- Ovid"
    r"|<\d+\.? ?>[ \t]*\n\s{0,40}(?:[A-Z]{2} {1,2}- |[A-Z][A-Za-z ]{1,40}\n+[ \t]+\S))",
    re.MULTILINE,
)
_OVID_FIELD = re.compile(r"^[ \t]{0,8}(?:(?:VN|TI|SO|AU) {1,2}- |(?:Title|Source)[ \t]*$)", re.MULTILINE)
_ENDNOTE = re.compile(r"^[ \t]{0,8}%0[ \t\xa0]{1,4}[A-Za-z].*\n\s{0,40}%\S[ \t\xa0]", re.MULTILINE)
_REFER = re.compile(r"^%[A-Z] .*\n(?:[^%\n].*\n){0,5}%[A-Z] ", re.MULTILINE)
_ENDNOTE_XML = re.compile(
    r"<records>\s*+(?:<record[\s>]|</records>)|<xml>\s*+<records|<ref-type[\s>]", re.IGNORECASE
)


class Clue(IntEnum):
    """What speaks for a format, from the strongest to the weakest."""

    OPENING = auto()  # the first characters belong to no other format
    RECORD = auto()  # one of its records starts at some line
    SUFFIX = auto()
    LAYOUT = auto()  # the lines are arranged as in that format
    LINES = auto()  # the lines read as its records, which no other format claims


class FormatMatch(NamedTuple):
    """The least match wins: the strongest evidence, and then the earliest record.

    A table's cell can hold a BibTeX entry, and an entry's "title," can look like a table's header. Whichever
    comes first holds the other.
    """

    evidence: Clue
    line: int = 0


def match_json(head: str, *, has_suffix: bool) -> FormatMatch | None:
    code = _JSON_COMMENTS.sub("", head)
    if _JSON_OBJECT_OR_EMPTY_LIST.match(code) or _JSON_LIST_OF_VALUES.match(code):
        return FormatMatch(Clue.OPENING)
    # An abstract may open with a bracket or a brace too, so a single one counts only in a file named as JSON.
    if head.lstrip().startswith(("{", "[") if has_suffix else "[[["):
        return FormatMatch(Clue.OPENING)
    return None


def match_atom(head: str, *, has_suffix: bool) -> FormatMatch | None:
    """Any XML matches, so that the reader can say if it is not a feed."""
    return FormatMatch(Clue.OPENING) if _XML.match(without_opening_comments(head).lstrip()) else None


def match_bibtex(head: str, *, has_suffix: bool) -> FormatMatch | None:
    if match := _first_record(_BIBTEX_ENTRY, head):
        # The comments above the first entry often hold a blank one, whose fields look like a table's header.
        return FormatMatch(Clue.RECORD) if re.match(r"\s*%(?!0 )", head) else match
    return FormatMatch(Clue.SUFFIX) if has_suffix and head.lstrip().startswith(("%", "@")) else None


def match_ris(head: str, *, has_suffix: bool) -> FormatMatch | None:
    return _first_record(_RIS_TAG, head)


def match_pubmed(head: str, *, has_suffix: bool) -> FormatMatch | None:
    """A dump may give a paper's ids in the same way, but not its title or authors."""
    return _first_record(_PUBMED, head) if _PUBMED_FIELD.search(head) else None


def match_web_of_science(head: str, *, has_suffix: bool) -> FormatMatch | None:
    """Its RIS may have the same heading, so that counts for less than a record."""
    has_heading = _WEB_OF_SCIENCE_HEADING.match(head)
    return _first_record(_WEB_OF_SCIENCE, head) or (FormatMatch(Clue.LAYOUT) if has_heading else None)


def match_ovid(head: str, *, has_suffix: bool) -> FormatMatch | None:
    """Ovid numbers the records of its RIS too, and a dump may number its abstracts in the same way."""
    match = _first_record(_OVID, head)
    return match if match and _OVID_FIELD.search(head) and not _RIS_TAG.search(head) else None


def match_endnote(head: str, *, has_suffix: bool) -> FormatMatch | None:
    """To BibTeX these lines are comments, and a .bib may have them above an entry that was made from them."""
    match = _first_record(_ENDNOTE, head)
    if not match and re.search(r"^%T ", head, re.MULTILINE):
        match = _first_record(_REFER, head)
    return match if match and (has_suffix or not _BIBTEX_ENTRY.search(head)) else None


def match_endnote_xml(head: str, *, has_suffix: bool) -> FormatMatch | None:
    is_xml = without_opening_comments(head).lstrip().startswith("<")
    has_fields = re.search(r"<(?:titles|ref-type|reference_type)[\s>]|<xml>", head, re.IGNORECASE)
    return FormatMatch(Clue.OPENING) if is_xml and has_fields and _ENDNOTE_XML.search(head) else None


def match_acl_xml(head: str, *, has_suffix: bool) -> FormatMatch | None:
    is_xml = without_opening_comments(head).lstrip().startswith("<")
    is_collection = re.search(r"""<collection\s+id\s*=\s*["'](?:\d{4}\.\w|[A-Z]\d\d\b)""", head[:2000])
    return FormatMatch(Clue.OPENING) if is_xml and is_collection else None


def match_table(head: str, *, has_suffix: bool) -> FormatMatch | None:
    shape = find_shape(head, ReadOptions())
    if shape.is_named and (has_suffix or _rows_fit_header(shape, head)):
        return FormatMatch(Clue.RECORD, shape.first_line)
    if shape.is_regular and (has_suffix or _has_cells(shape, head)):
        return FormatMatch(Clue.LAYOUT)
    return None


def _first_record(pattern: re.Pattern[str], head: str) -> FormatMatch | None:
    found = pattern.search(head)
    return FormatMatch(Clue.RECORD, head.count("\n", 0, found.start()) + 1) if found else None


def _rows_fit_header(shape: Shape, head: str) -> bool:
    if shape.width > 1:
        return 2 * sum(len(row) == shape.width for row in shape.rows) >= len(shape.rows)
    # A dump may open with the word "Abstract" too, but does not quote the text below it.
    return not shape.caption and re.match(r'[^\n]*\n\s*"', head.lstrip()) is not None


def _has_cells(shape: Shape, head: str) -> bool:
    """Whether lines that all have the same number of delimiters are a table's rows, and not a dump's."""
    is_numbered_dump = shape.width <= 2 and shape.rows and shape.rows[0][0].rstrip(".)").isdigit()
    if is_numbered_dump:
        return False
    if shape.delimiter == "\t":
        return all(row[0] for row in shape.rows)  # otherwise the tabs indent paragraphs
    # Prose has a space after its commas.
    is_unspaced = re.search(rf"{re.escape(shape.delimiter)}[^\s\d]", head)
    opens_like_prose = re.match(r'[^"\n]*, ', head.lstrip())
    return bool(shape.headers and is_unspaced and not opens_like_prose)
