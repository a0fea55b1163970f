"""Reads a first page with the size of each line's type."""

import math
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from pypdfium2 import raw

from longlist.model.first_page import TypeLine, TypesetPage
from longlist.pdf.document import Document
from longlist.pdf.pages import TEX_LIGATURES, texts

_MOST_CHARACTERS = 10_000
_MOST_ON_A_COVER = 1500  # characters
_WORDS_MEASURED = 8  # of a line
_LINE_ENDS = {0x0A: "", 0x02: "-", 0xFFFE: "-"}


def read(document: Document) -> TypesetPage:
    (text,) = texts(document, [0])
    lines: tuple[TypeLine, ...] = ()
    if text.strip():
        with closing(document.pdf[0]) as page, closing(page.get_textpage()) as text_page:
            lines = tuple(_lines(page, text_page))
    if len(text) < _MOST_ON_A_COVER and len(document.pdf) > 1 and "abstract" not in text.lower():
        text += "\n" + texts(document, [1])[0]
    title = ""
    with suppress(UnicodeError):
        title = document.pdf.get_metadata_value("Title")
    return TypesetPage(lines, text[:_MOST_CHARACTERS].strip(), title)


def _lines(page: Any, text_page: Any) -> Iterator[TypeLine]:
    letters: list[str] = []
    word_starts: list[int] = []
    handle, count, box = text_page.raw, min(text_page.count_chars(), _MOST_CHARACTERS), page.get_bbox()
    for index in range(count + 1):
        code = raw.FPDFText_GetUnicode(handle, index) if index < count else 0x0A
        if code in _LINE_ENDS:
            if word_starts:
                text = " ".join("".join(letters).split()) + _LINE_ENDS[code]
                yield TypeLine(text, *_measure(handle, word_starts[:_WORDS_MEASURED], box))
            letters, word_starts = [], []
            continue
        letter = TEX_LIGATURES.get(code) or chr(min(code, 0x10FFFF))
        if letter.isalnum() and not (letters and letters[-1].isalnum()):
            word_starts.append(index)
        letters.append(letter if letter.isprintable() else " ")


def _measure(handle: Any, characters: list[int], page_box: tuple[float, ...]) -> tuple[float, float]:
    """The size and the depth of a line."""
    matrix, sizes = raw.FS_MATRIX(), []
    for index in characters:
        raw.FPDFText_GetMatrix(handle, index, matrix)
        is_upright = abs(matrix.b) <= abs(matrix.a) / 10
        sizes.append(raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.c, matrix.d) * is_upright)
    box = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(handle, characters[0], box)
    _, bottom, _, top = page_box
    # Not the very largest, which may be an initial that spans two lines.
    size = sorted(sizes)[-2 if len(sizes) > 2 else -1]
    return round(size, 1), (top - box.top) / max(top - bottom, 1)
