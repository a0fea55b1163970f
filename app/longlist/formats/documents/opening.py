"""Tells whether an input is a document, and has it converted. The converters load only then."""

import re
import zipfile
from typing import BinaryIO

from longlist.formats.documents.converted import (
    PAGE_CHARACTERS,
    Converted,
    check_unpacked_size,
    damage_reported,
)
from longlist.formats.input.input_file import InputFile
from longlist.formats.input.unsupported import without_opening_comments
from longlist.formats.registry import load
from longlist.model.errors import InputError

_OF_PAGES = (".html", ".htm", ".xhtml")
_OF_OFFICE = (".docx", ".xlsx", ".xlsm")
SUFFIXES = (*_OF_PAGES, *_OF_OFFICE)

_PAGE = re.compile(
    r"(?:<\?xml[^>]*+>\s*+)?<(?:!doctype (?:html|netscape-bookmark)|html|head|body)\b", re.IGNORECASE
)
_FRAGMENT = re.compile(r"<(ul|ol|dl|table)\b.*</\1>\s*\Z", re.IGNORECASE | re.DOTALL)
_STRUCTURE = re.compile(r"<(?:a\s[^>]{0,2000}?href|h[1-6]\b|li\b)", re.IGNORECASE)
_ITEM = re.compile(r"<(?:a\s|li\b|t[dh]\b|d[dt]\b|br\b)", re.IGNORECASE)
_LEAST_PROSE = 120  # characters


def from_office(stream: BinaryIO, name: str) -> Converted | None:
    """None for any other file."""
    is_zip = stream.read(4) == b"PK\x03\x04"
    stream.seek(0)
    if not is_zip or not (name.lower().endswith(_OF_OFFICE) or zipfile.is_zipfile(stream)):
        stream.seek(0)
        return None
    with damage_reported("file"), zipfile.ZipFile(stream) as archive:
        for start, module in (("word/document", "word"), ("xl/workbook.xml", "excel")):
            if any(part.startswith(start) for part in archive.namelist()):
                check_unpacked_size(archive)
                convert = load(f"documents.{module}:convert")
                found: Converted = convert(stream)
                return found
    stream.seek(0)
    return None


def from_page(source: InputFile) -> Converted | None:
    """None for any other text. Markdown may open with a tag too, so a tag alone is not enough."""
    start, name = without_opening_comments(source.head).lstrip(), source.name.lower().removesuffix(".gz")
    is_fragment = not name.endswith((".md", ".markdown")) and _FRAGMENT.match(start)
    if not (_PAGE.match(start) or is_fragment or (name.endswith(_OF_PAGES) and start.startswith("<"))):
        return None
    html = ""
    for chunk in source.chunks():
        html += chunk
        if len(html) > PAGE_CHARACTERS:
            break
    page = from_html(html)
    if not page.table and len(page.plain) < _LEAST_PROSE and not _ITEM.search(html):
        raise InputError("This web page holds no papers. It may be an error page that was saved instead.")
    return page


def from_html(html: str) -> Converted:
    from longlist.formats.documents import web_page

    return web_page.convert(html)


def from_clipboard(text: str, html: str) -> str:
    """As Markdown, or empty if it adds nothing: an editor copies Markdown's source as HTML too."""
    if not _STRUCTURE.search(html) or re.search(r"\]\(http|^#+ \w", text, re.MULTILINE):
        return ""
    try:
        return from_html(html).markdown
    except InputError:
        return ""  # the text is still there to read
