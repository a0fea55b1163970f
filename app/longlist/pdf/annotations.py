"""Reads the highlights, underlines and notes that a PDF holds."""

import ctypes
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from longlist.model.attachment import INKS, Annotation, position_of
from longlist.model.pdf import Box
from longlist.pdf import pages
from longlist.pdf.document import Document, label_of, text_from
from longlist.text.page_text import position_at, quotation, span_within

KINDS = {
    raw.FPDF_ANNOT_HIGHLIGHT: "highlight",
    raw.FPDF_ANNOT_UNDERLINE: "underline",
    raw.FPDF_ANNOT_TEXT: "note",
}
_MOST_ON_A_PAGE = 2000
_LONGEST_COMMENT = 100_000


def in_file(document: Document, numbers: Sequence[int]) -> list[Annotation]:
    found: list[Annotation] = []
    for number in numbers:
        with suppress(pdfium.PdfiumError):
            found += _on_page(document, number)
    return found


def hide(page: Any) -> None:
    """Keeps PDFium from drawing them, since the window does. Only the copy in memory changes."""
    for _, annotation in _each(page):
        raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)


def _on_page(document: Document, number: int) -> Iterator[Annotation]:
    content = None
    for kind, annotation in _each(document.page(number)):
        content = content or pages.content(document, number)
        boxes = _boxes(annotation)
        span = span_within(content, boxes) if kind != "note" else None
        position = position_of(number, boxes)
        yield Annotation(
            source_id=f"pdf:{hashlib.sha256(f'{kind}{position}'.encode()).hexdigest()[:16]}",
            kind=kind,
            page=number,
            page_label=label_of(document, number),
            quote=quotation(content.text, *span) if span else "",
            comment=_text(annotation, b"Contents"),
            colour=_colour(annotation),
            position=position,
            author=_text(annotation, b"T"),
            is_in_file=True,
            offset=span[0] if span else position_at(content, boxes[0].left, boxes[0].top),
        )


def _each(page: Any) -> Iterator[tuple[str, Any]]:
    for index in range(min(raw.FPDFPage_GetAnnotCount(page), _MOST_ON_A_PAGE)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if kind := KINDS.get(raw.FPDFAnnot_GetSubtype(annotation)):
                yield kind, annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _boxes(annotation: Any) -> list[Box]:
    boxes, quad, rect = [], raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        across, up = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(Box(min(across), min(up), max(across), max(up)))
    raw.FPDFAnnot_GetRect(annotation, rect)
    return boxes or [pages.box_of(rect)]


def _text(annotation: Any, key: bytes) -> str:
    def read(buffer: Any, size: int) -> int:
        return int(
            raw.FPDFAnnot_GetStringValue(annotation, key, ctypes.cast(buffer, raw.FPDF_WIDESTRING), size)
        )

    return text_from(read)[:_LONGEST_COMMENT].replace("\r\n", "\n").replace("\r", "\n").strip()


def _colour(annotation: Any) -> str:
    # PDFium tells the colour only of an annotation that has no drawing of its own.
    raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    parts = [ctypes.c_uint() for _ in "rgba"]
    has_colour = raw.FPDFAnnot_HasKey(annotation, b"C")
    if not (has_colour and raw.FPDFAnnot_GetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *parts)):
        return INKS["yellow"]
    return "#" + "".join(f"{min(part.value, 255):02x}" for part in parts[:3])
