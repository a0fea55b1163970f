"""Reads EndNote's XML, which Zotero, Mendeley and some databases write too.

Each record is parsed by itself. So a broken one costs no other, and no parser ever sees a DOCTYPE.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from longlist.formats.endnote.reading import endnote_record
from longlist.formats.endnote.reference_types import ris_type
from longlist.formats.input import limits, xml_pieces
from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.formats.tagged.lines import checked
from longlist.formats.tagged.tags import Tags, named
from longlist.model.record import Problem, Record

_START = re.compile(r"<record[\s>]", re.IGNORECASE)
_RECORD = re.compile(r"<record[\s>].*?(?:</record\s*>|(?=<record[\s>]))", re.IGNORECASE | re.DOTALL)
_RIS_TAGS = named(
    "authors AU, secondary-authors A2, tertiary-authors A3, subsidiary-authors A4, translated-authors TA,"
    "auth-address AD, title TI, secondary-title T2, tertiary-title T3, alt-title J2, short-title ST,"
    "translated-title TT, full-title JF, abbr-1 JA, abbr-2 JA, abbr-3 JA, pages SP, volume VL, number IS,"
    "issue IS, secondary-volume SV, num-vols NV, edition ET, section SE, reprint-edition RP, keyword KW,"
    "year PY, pub-dates DA, pub-location CY, publisher PB, orig-pub OP, isbn SN, accession-num AN,"
    "call-num CN, electronic-resource-num DO, abstract AB, label LB, caption CA, notes N1, research-notes RN,"
    "work-type M3, reviewed-item RI, availability AV, remote-database-name DB, remote-database-provider DP,"
    "language LA, web-urls UR, related-urls UR, pdf-urls L1, text-urls L2, image-urls L4, access-date Y2,"
    "custom1 C1, custom2 C2, custom3 C3, custom4 C4, custom5 C5, custom6 C6, custom7 C7, custom8 C8,"
    "misc1 M1, rec-number record-number, urls UR, dates DA, keywords KW, periodical JF,"
    # EndNote 7 and earlier
    "secondary_authors A2, tertiary_authors A3, subsidiary_authors A4, author_address AD, secondary_title T2,"
    "tertiary_title T3, alternate_title J2, short_title ST, place_published CY, type_of_work M3,"
    "accession_number AN, call_number CN, number_of_volumes NV, refnum record-number"
)
_ITEMS = {"author": "AU", "url": "UR", "date": "DA"}  # these take the tag of the list that they stand in
_ABOUT_THE_FILE = ("database", "source-app", "foreign-keys")
_STYLES = {"italic": "i", "bold": "b", "superscript": "sup", "subscript": "sub"}


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    if "<!DOCTYPE" in _START.split(source.head, maxsplit=1)[0]:
        raise LineError(
            1, "This XML has a DOCTYPE, which can define entities; Longlist does not expand them."
        )
    for line, text in _records_in(source):
        try:
            record = xml_pieces.parsed(text)
        except ElementTree.ParseError as error:
            yield source.problem(line, f"This record was skipped: {xml_pieces.why_broken(text, error)}.")
        else:
            yield checked(endnote_record(_tags(record), line), source)


def _records_in(source: InputFile) -> Iterator[tuple[int, str]]:
    """The first line and the text of each record. EndNote writes them all on one line."""
    line, rest = 1, ""
    for chunk in source.chunks():
        text, done = rest + chunk, 0
        for found in _RECORD.finditer(text):
            line += text.count("\n", done, found.start())
            yield line, found[0].strip()
            line, done = line + found[0].count("\n"), found.end()
        rest = text[done:]
        if len(rest) > limits.RECORD_CHARACTERS:
            raise LineError(line, limits.too_long("This record") + " The rest was not read.")
    if unfinished := _START.search(rest):
        yield line + rest.count("\n", 0, unfinished.start()), rest[unfinished.start() :]


def _tags(record: Element) -> Tags:
    tags = Tags(())
    unread = [(element, "") for element in reversed(record)]
    while unread:
        element, parent = unread.pop()
        name = element.tag.rpartition("}")[2].lower()
        if name == "ref-type":  # by its name if it has one, since Mendeley has numbers of its own
            tags.add("TY", ris_type(element.get("name") or element.text or ""))
        elif name in _ABOUT_THE_FILE:
            continue
        elif _is_group(element):
            unread += [(child, name) for child in reversed(element)]
        else:
            tag = _RIS_TAGS.get(parent, _ITEMS[name]) if name in _ITEMS else _RIS_TAGS.get(name, name)
            tags.add(tag, _text(element, tag))
    if "TY" not in tags:
        tags.add("TY", "JOUR" if "JF" in tags or {"T2", "VL"} <= set(tags.order) else "GEN")
    return tags


def _is_group(element: Element) -> bool:
    """Whether it holds fields, and not text with styles."""
    is_styled = any(child.tag.lower() in ("style", "styles", *_STYLES.values()) for child in element)
    return len(element) > 0 and not is_styled and not (element.text or "").strip()


def _text(element: Element, tag: str) -> str:
    """With HTML for the styles of a title or an abstract, as RIS has it."""
    parts = [element.text or ""]
    for child in element:
        text = "".join(child.itertext())
        for face in child.get("face", "").split() if tag in ("TI", "AB") and text.strip() else ():
            text = f"<{_STYLES[face]}>{text}</{_STYLES[face]}>" if face in _STYLES else text
        parts += [text, child.tail or ""]
    # A line break between two styles is the file's own layout. EndNote's own are carriage returns.
    text = "".join(part for part in parts if not re.fullmatch(r"\n\s*", part))
    return re.sub(r"\r\n?", "\n\n" if tag == "AB" else "\n", text)
