"""Reads the text of a page, where each of its characters lies, and its links."""

import ctypes
import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any

from pypdfium2 import raw

from longlist.model.pdf import Box, PageContent, PageLink
from longlist.pdf.document import Document, place_of

_MOST_CHARACTERS = 100_000  # of a page; a dense one has 10,000
_MOST_LINKS = 2000
_LONGEST_ADDRESS = 4096
TEX_LIGATURES = dict(zip(range(0x1B, 0x20), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))  # in bitmap fonts
_SPELLED = {
    **dict.fromkeys((*range(0x20), 0xFFFF), " "),
    **dict(zip(range(0xFB00, 0xFB07), ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True)),
    **TEX_LIGATURES,
    **dict.fromkeys((0x02, 0xFFFE), "-\n"),  # how PDFium gives a hyphen at the end of a line
    **dict.fromkeys((0x00, 0x0D), ""),
    0x0A: "\n",
}
_NEEDS_SPELLING = re.compile("[\0-\t\x0b-\x1f\ufb00-\ufb06\ufffe\uffff]")


def texts(document: Document, pages: Sequence[int]) -> list[str]:
    """A damaged page has no text."""
    return [_text(document, page) for page in pages]


def content(document: Document, number: int) -> PageContent:
    page = document.page(number)
    parts, edges, box = [], array("f"), raw.FS_RECTF()
    with closing(page.get_textpage()) as text_page:
        handle = text_page.raw
        for index in range(min(text_page.count_chars(), _MOST_CHARACTERS)):
            code = raw.FPDFText_GetUnicode(handle, index)
            if 0xDC00 <= code < 0xE000:
                continue  # the second half of a pair of surrogates
            if 0xD800 <= code < 0xDC00:
                code = 0x10000 + ((code & 0x3FF) << 10) + (raw.FPDFText_GetUnicode(handle, index + 1) & 0x3FF)
            letters = _SPELLED[code] if code in _SPELLED else chr(min(code, 0x10FFFF))
            has_box = raw.FPDFText_GetLooseCharBox(handle, index, box)
            parts.append(letters)
            edges.extend(((box.left, box.bottom, box.right, box.top) if has_box else (0,) * 4) * len(letters))
    return PageContent("".join(parts), edges, tuple(_links(document, page)), _matrix(document, number))


def _text(document: Document, number: int) -> str:
    """Without pypdfium2's objects, which cost a simple page a good part of its time."""
    with ExitStack() as stack:
        if not (page := raw.FPDF_LoadPage(document.pdf, number)):
            return ""
        stack.callback(raw.FPDF_ClosePage, page)
        if not (text_page := raw.FPDFText_LoadPage(page)):
            return ""
        stack.callback(raw.FPDFText_ClosePage, text_page)
        count = min(max(raw.FPDFText_CountChars(text_page), 0), _MOST_CHARACTERS)
        units = (ctypes.c_ushort * (2 * count + 1))()  # a character may take two, and a zero ends them
        written = max(raw.FPDFText_GetText(text_page, 0, count, units) - 1, 0)
    text = bytes(units)[: 2 * written].decode("utf-16-le", "ignore").replace("\r", "")
    return _NEEDS_SPELLING.sub(lambda found: _SPELLED[ord(found[0])], text)


def _links(document: Document, page: Any) -> Iterator[PageLink]:
    """Only those to a place in the file or to an address. One that would start a program is left out."""
    position, link, box = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while position.value < _MOST_LINKS and raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = raw.FPDFLink_GetAction(link)
        kind = raw.FPDFAction_GetType(action) if action else raw.PDFACTION_GOTO
        address = ctypes.create_string_buffer(_LONGEST_ADDRESS)
        if kind == raw.PDFACTION_URI:
            raw.FPDFAction_GetURIPath(document.pdf, action, address, _LONGEST_ADDRESS)
        destination = raw.FPDFLink_GetDest(document.pdf, link) if kind == raw.PDFACTION_GOTO else None
        target = place_of(document, destination) or address.value.decode("utf-8", "replace")
        if target and raw.FPDFLink_GetAnnotRect(link, box):
            yield PageLink(box_of(box), target)


def box_of(rect: Any) -> Box:
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return Box(left, bottom, right, top)


def _matrix(document: Document, number: int) -> tuple[float, float, float, float, float, float]:
    page = document.page(number)
    left, bottom, right, top = page.get_bbox()
    scale = max(document.size(number)) / max(*page.get_size(), 1)
    a, b, c, d, e, f = {
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }.get(page.get_rotation(), (1, 0, 0, -1, -left, top))
    return a * scale, b * scale, c * scale, d * scale, e * scale, f * scale
