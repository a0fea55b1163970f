"""Opens a PDF or says why it cannot be opened, and reads what concerns the whole file.

This PDFium has no JavaScript, and forms are never set up, so nothing in a file is run or fetched.
"""

import ctypes
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from longlist.model.pdf import MOST_BYTES, MOST_PAGES, OutlineEntry, PdfError, PdfShape, Place

_MOST_MEMORY = 2 * 2**30
_MOST_PAGES_LOADED = 25
_MOST_OUTLINE_ENTRIES = 5000
_LONGEST_SIDE = 14_400  # points, as the standard says
_LETTER = 612.0, 792.0
_ENDS = 4096  # bytes in which a file must say that it starts and that it ends

if sys.platform == "linux":
    import resource

    with suppress(ValueError):  # the limit is lower already
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.pdf = _open(path)
        self.page = lru_cache(maxsize=4)(self.pdf.get_page)  # drawing a page again need not parse it again

    @property
    def is_laden(self) -> bool:
        """PDFium keeps the fonts and objects of every page that it has loaded, until the file is closed."""
        return self.page.cache_info().misses > _MOST_PAGES_LOADED

    def size(self, page: int) -> tuple[float, float]:
        """A damaged page takes up room like any other, and one that is too large is shrunk."""
        try:
            width, height = self.pdf.get_page_size(page)
        except pdfium.PdfiumError:
            return _LETTER
        shrinking = min(_LONGEST_SIDE / max(width, height, 1), 1)
        return max(width * shrinking, 1), max(height * shrinking, 1)

    def close(self) -> None:
        self.page.cache_clear()
        self.pdf.close()


_last: tuple[tuple[object, ...], Document] | None = None


@contextmanager
def opened(path: Path) -> Iterator[Document]:
    """The last file stays open for the next call, unless it has changed."""
    global _last  # noqa: PLW0603
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise PdfError("It is not a file.")
        state = path, status.st_size, status.st_mtime_ns
        if _last and (_last[0] != state or _last[1].is_laden):
            close_last()
        _last = _last or (state, Document(path))
        yield _last[1]
    except FileNotFoundError:
        raise PdfError("There is no such file.") from None
    except OSError as error:
        raise PdfError(f"It cannot be read: {(error.strerror or str(error)).lower()}.") from None
    except pdfium.PdfiumError:
        raise PdfError("A page of it is damaged.") from None
    except MemoryError:
        raise PdfError("It needs too much memory.") from None


def close_last() -> None:
    global _last  # noqa: PLW0603
    if _last:
        _last[1].close()
        _last = None


def text_from(read: Callable[[Any, int], int]) -> str:
    """What a function of PDFium's writes into a buffer of a given size. A broken character is replaced."""
    buffer = ctypes.create_string_buffer(read(None, 0))
    read(buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").replace("\0", "")


def page_count(document: Document) -> int:
    return len(document.pdf)


def shape(document: Document) -> PdfShape:
    pdf, pages = document.pdf, range(len(document.pdf))
    outline = (
        OutlineEntry(mark.level, " ".join(text_from(partial(raw.FPDFBookmark_GetTitle, mark)).split()), place)
        for mark in islice(pdf.get_toc(), _MOST_OUTLINE_ENTRIES)
        if (place := place_of(document, raw.FPDFBookmark_GetDest(pdf, mark)))
    )
    labels = tuple(label_of(document, page) for page in pages)
    return PdfShape(tuple(map(document.size, pages)), labels, tuple(outline))


def label_of(document: Document, page: int) -> str:
    return text_from(partial(raw.FPDF_GetPageLabel, document.pdf, page))[:20].strip() or str(page + 1)


def place_of(document: Document, destination: Any) -> Place | None:
    page = raw.FPDFDest_GetDestPageIndex(document.pdf, destination) if destination else -1
    if not 0 <= page < len(document.pdf):
        return None
    has, values = [ctypes.c_int() for _ in "xyz"], [ctypes.c_float() for _ in "xyz"]
    if raw.FPDFDest_GetLocationInPage(destination, *has, *values) and has[1].value:
        return Place(page, values[1].value)
    count, parameters = ctypes.c_ulong(), (ctypes.c_float * 4)()
    fits_width = raw.FPDFDest_GetView(destination, count, parameters) == raw.PDFDEST_VIEW_FITH
    return Place(page, parameters[0] if fits_width and count.value else None)


def _open(path: Path) -> Any:
    _require_whole(path)
    try:
        pdf = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise PdfError("It is encrypted. Save a copy without its password, and use that.") from None
        raise PdfError("It is damaged, or has no pages.") from None
    if (pages := len(pdf)) > MOST_PAGES:
        pdf.close()
        raise PdfError(f"It has {pages:,} pages, and the limit is {MOST_PAGES:,}.")
    return pdf


def _require_whole(path: Path) -> None:
    """PDFium opens a file that is cut off without complaint, and shows what is left of it."""
    with path.open("rb") as stream:
        start, size = stream.read(_ENDS), stream.seek(0, os.SEEK_END)
        stream.seek(max(size - _ENDS, 0))
        end = stream.read()
    if not size:
        raise PdfError("It is empty.")
    if b"%PDF-" not in start:
        is_page = any(tag in start.lower() for tag in (b"<html", b"<!doctype html"))
        raise PdfError("It is a web page, not a PDF." if is_page else "It is not a PDF.")
    if size > MOST_BYTES:
        raise PdfError(f"It has {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB.")
    # A file that is laid out for the web has an end mark near its start too, and more objects after that.
    if b"%%EOF" not in end or b" obj" in end.rpartition(b"%%EOF")[2]:
        raise PdfError("It is cut off, as by a download that did not finish.")
