"""Makes a copy of a PDF with annotations written into it, as every reader of PDFs knows them."""

import ctypes
import html
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

from pypdfium2 import raw

from longlist.model.attachment import INKS, Annotation
from longlist.model.pdf import Box, PdfError
from longlist.pdf.annotations import KINDS
from longlist.pdf.document import Document

_SUBTYPES = {kind: subtype for subtype, kind in KINDS.items()}
_NOTE_SIDE = 20.0  # points
_HIGHLIGHT_OPACITY = 128  # of 255; text is hard to read under the full colour

_Point = tuple[float, float]


def annotated(
    document: Document, new: Sequence[Annotation], edited: Sequence[tuple[int, Annotation]]
) -> bytes:
    """`edited` has the colours and comments for annotations that the file holds.

    Each comes after its index among those that `annotations.in_file` finds on its page.
    One without a colour keeps its look.
    """
    # Opened afresh, because drawing and reading alter the annotations of the open document.
    with closing(Document(document.path)) as copy:
        for number in sorted({one.page or 0 for one in (*new, *(one for _, one in edited))}):
            with closing(copy.pdf[number]) as page, closing(page.get_textpage()) as text:
                for index, one in _edits_on(page, {at: one for at, one in edited if one.page == number}):
                    with _closed(raw.FPDFPage_GetAnnot(page, index)) as handle:
                        _update(handle, one, text)
                for one in new:
                    if one.page == number:
                        with _closed(raw.FPDFPage_CreateAnnot(page, _SUBTYPES[one.kind])) as handle:
                            _create(handle, one, text)
                _add_missing_appearances(page)
        made = io.BytesIO()
        copy.pdf.save(made)
    return made.getvalue()


def _edits_on(page: Any, edited: dict[int, Annotation]) -> Iterator[tuple[int, Annotation]]:
    """Each after its index among all of the page's annotations, which include its links."""
    seen = 0
    for index in range(raw.FPDFPage_GetAnnotCount(page) if edited else 0):
        with _closed(raw.FPDFPage_GetAnnot(page, index)) as handle:
            subtype = raw.FPDFAnnot_GetSubtype(handle)
        if subtype in _SUBTYPES.values():
            if seen in edited:
                yield index, edited[seen]
            seen += 1


@contextmanager
def _closed(handle: Any) -> Iterator[Any]:
    try:
        yield handle
    finally:
        raw.FPDFPage_CloseAnnot(handle)


def _create(handle: Any, annotation: Annotation, text: Any) -> None:
    if not handle:
        raise PdfError(f"Its page {annotation.page_name} does not take annotations.")
    boxes = _boxes_of(annotation)
    if annotation.kind == "note":
        left, top = boxes[0].left, boxes[0].top
        is_icon = 0 < boxes[0].right - left <= 2 * _NOTE_SIDE and 0 < top - boxes[0].bottom <= 2 * _NOTE_SIDE
        boxes = [boxes[0] if is_icon else Box(left, top - _NOTE_SIDE, left + _NOTE_SIDE, top)]
    else:
        for box in boxes:
            edges = [edge for corner in _corners(box, text) for edge in corner]
            raw.FPDFAnnot_AppendAttachmentPoints(handle, raw.FS_QUADPOINTSF(*edges))
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    raw.FPDFAnnot_SetRect(handle, raw.FS_RECTF(min(lefts), max(tops), max(rights), min(bottoms)))
    raw.FPDFAnnot_SetFlags(handle, raw.FPDF_ANNOT_FLAG_PRINT)
    _set_text(handle, b"T", annotation.author)
    _set_text(handle, b"CreationDate", _now())
    _set_comment(handle, annotation.comment)
    _paint(handle, annotation, boxes, text)


def _update(handle: Any, annotation: Annotation, text: Any) -> None:
    _set_comment(handle, annotation.comment)
    if raw.FPDFAnnot_HasKey(handle, b"RC"):  # the comment as rich text, which some readers prefer
        paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in annotation.comment.splitlines())
        _set_text(handle, b"RC", f'<body xmlns="http://www.w3.org/1999/xhtml">{paragraphs}</body>')
    if annotation.colour:
        _paint(handle, annotation, _boxes_of(annotation), text)


def _set_comment(handle: Any, comment: str) -> None:
    _set_text(handle, b"Contents", comment)
    _set_text(handle, b"M", _now())


def _paint(handle: Any, annotation: Annotation, boxes: Sequence[Box], text: Any) -> None:
    red, green, blue = _parts_of(annotation.colour)
    # PDFium sets the colour only of an annotation that has no appearance.
    raw.FPDFAnnot_SetAP(handle, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    opacity = _HIGHLIGHT_OPACITY if annotation.kind == "highlight" else 255
    raw.FPDFAnnot_SetColor(handle, raw.FPDFANNOT_COLORTYPE_Color, red, green, blue, opacity)
    ink = f"{red / 255:.3f} {green / 255:.3f} {blue / 255:.3f}"
    if annotation.kind == "underline":
        lines = " ".join(_line(*_corners(_inset(box), text)[2:]) for box in boxes)
        drawing = f"{ink} RG 1 w {lines} S"
    elif annotation.kind == "note":
        drawing = _note_icon(boxes[0], ink)
    else:
        return  # only the appearance that PDFium makes itself lets the text show through
    raw.FPDFAnnot_SetAP(handle, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, _wide(drawing))


def _inset(box: Box) -> Box:
    """By half a line's width, because what is drawn outside an annotation's box is cut off."""
    return Box(box.left + 0.5, box.bottom + 0.5, box.right - 0.5, box.top - 0.5)


def _note_icon(box: Box, ink: str) -> str:
    width, height = box.right - box.left, box.top - box.bottom
    writing = " ".join(_line((0.25, y), (0.75, y)) for y in (0.3, 0.5, 0.7))
    unit_square = f"{width:.2f} 0 0 {height:.2f} {box.left:.2f} {box.bottom:.2f} cm"
    return f"q {unit_square} {ink} rg 0.2 G 0.04 w 0.05 0.05 0.9 0.9 re B {writing} S Q"


def _line(start: _Point, end: _Point) -> str:
    return f"{start[0]:.2f} {start[1]:.2f} m {end[0]:.2f} {end[1]:.2f} l"


def _corners(box: Box, text: Any) -> tuple[_Point, _Point, _Point, _Point]:
    """Upper left, upper right, lower left and lower right as the text is read, however it runs."""
    left, bottom, right, top = box
    middle, reach = ((left + right) / 2, (bottom + top) / 2), ((right - left) / 2, (top - bottom) / 2)
    character, matrix = raw.FPDFText_GetCharIndexAtPos(text, *middle, *reach), raw.FS_MATRIX()
    is_known = character >= 0 and raw.FPDFText_GetMatrix(text, character, matrix)
    turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) if is_known else 0
    around = [(left, top), (left, bottom), (right, bottom), (right, top)]
    upper_left, lower_left, lower_right, upper_right = (around[(turns + step) % 4] for step in range(4))
    return upper_left, upper_right, lower_left, lower_right


def _add_missing_appearances(page: Any) -> None:
    """PDFium makes them when it draws a page. The part drawn lies beside the page, so that this is quick."""
    bitmap = raw.FPDFBitmap_Create(1, 1, 0)
    raw.FPDF_RenderPageBitmap(bitmap, page, 1000, 1000, 10, 10, 0, raw.FPDF_ANNOT)
    raw.FPDFBitmap_Destroy(bitmap)


def _boxes_of(annotation: Annotation) -> list[Box]:
    return [
        Box(min(left, right), min(bottom, top), max(left, right), max(bottom, top))
        for left, bottom, right, top in annotation.boxes_on(annotation.page or 0)
    ]


def _parts_of(colour: str) -> tuple[int, int, int]:
    try:
        red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    except ValueError:  # it is another program's
        return _parts_of(INKS["yellow"])
    return red, green, blue


def _now() -> str:
    return f"D:{datetime.now(UTC):%Y%m%d%H%M%S}Z"


def _set_text(handle: Any, key: bytes, text: str) -> None:
    raw.FPDFAnnot_SetStringValue(handle, key, _wide(text))


def _wide(text: str) -> Any:
    return ctypes.cast(
        ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le", "replace")), raw.FPDF_WIDESTRING
    )
