"""Prints a handout, or saves it as a PDF.

Qt's fonts need the window's process, so `save_pdf` and `print_document` run on a thread and not in a job.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QDialog, QWidget

from longlist.model.errors import InputError, SystemFaultError
from longlist.model.export import Contents, ExportOptions
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem
from longlist.system.files import safe_name, write_atomically

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

    from longlist.gui.features.exporting.pagination import Pages

_MARGINS = QMarginsF(22, 18, 22, 12)  # millimetres; the page number is inside them
_PIXELS_PER_INCH = 96  # as in HTML
# Where the Unicode CLDR gives Letter as the usual paper.
_USE_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


def save_pdf(
    contents: Contents, options: ExportOptions, path: Path, progress: Progress = silently
) -> tuple[Problem, ...]:
    """Returns what the style could not set. Raises LonglistError, leaving an older file as it was."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Longlist")
    writer.setPageSize(paper_for(QLocale.system()))
    writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    with _pages(writer, contents, options, progress) as pages:
        writer.setTitle(pages.title)
        _paint(writer, pages, list(range(1, len(pages) + 1)), progress)
    write_atomically(path, bytes(buffer.data().data()))
    return pages.problems


def choose_printer(parent: QWidget, title: str, chosen: Callable[["QPrinter"], None]) -> None:
    """Opens the system's print dialog without waiting for it. `chosen` is not called if it is cancelled."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(safe_name(title))  # Qt proposes it as the path to print to
    printer.setCreator("Longlist")
    if not printer.printerName():  # a real printer knows what paper it holds
        printer.setPageSize(paper_for(QLocale.system()))
    printer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    dialog = QPrintDialog(printer, parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.finished.connect(lambda is_accepted: chosen(printer) if is_accepted else None)
    QDialog.open(dialog)


def print_document(
    printer: "QPrinter", contents: Contents, options: ExportOptions, progress: Progress = silently
) -> tuple[Problem, ...]:
    """As `save_pdf`, with the pages and copies that were asked for in `choose_printer`."""
    with _pages(printer, contents, options, progress) as pages:
        # Too late to cancel: the printer would get the pages so far, as if they were all.
        _paint(printer, pages, _asked_for(printer, len(pages)), silently)
    if printer.printerState() is printer.PrinterState.Error:
        raise SystemFaultError("The printer did not take the list. Check it, or save the list as a PDF.")
    return pages.problems


def _asked_for(printer: "QPrinter", last: int) -> list[int]:
    """The numbers of the pages, in the order in which they are to be printed."""
    ranges = printer.pageRanges()
    numbers = [number for number in range(1, last + 1) if ranges.isEmpty() or ranges.contains(number)]
    if not numbers:
        raise InputError(f"Nothing was printed, because the list ends on page {last}.")
    if printer.pageOrder() is printer.PageOrder.LastPageFirst:
        numbers.reverse()
    if not printer.supportsMultipleCopies():
        copies = printer.copyCount()
        numbers = numbers * copies if printer.collateCopies() else [n for n in numbers for _ in range(copies)]
    return numbers


def paper_for(locale: QLocale) -> QPageSize:
    is_letter = QLocale.territoryToCode(locale.territory()) in _USE_LETTER
    return QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)


@contextmanager
def _pages(
    device: QPagedPaintDevice, contents: Contents, options: ExportOptions, progress: Progress
) -> Iterator["Pages"]:
    from longlist.formats.handout.outline import outline_of
    from longlist.gui.features.exporting.pagination import Pages
    from longlist.gui.features.exporting.printed_text import Typesetter

    area = device.pageLayout().paintRectPixels(_PIXELS_PER_INCH)
    with closing(Typesetter(area.width())) as typesetter:
        yield Pages(outline_of(contents, options), typesetter, area.height(), progress)


def _paint(device: QPagedPaintDevice, pages: "Pages", numbers: list[int], progress: Progress) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise SystemFaultError("Printing could not start. Check the printer, or the file to print to.")
    try:
        painter.scale(device.logicalDpiX() / _PIXELS_PER_INCH, device.logicalDpiY() / _PIXELS_PER_INCH)
        for done, number in enumerate(numbers):
            progress("Printing", done, len(numbers))
            if done and not device.newPage():
                raise SystemFaultError(f"Printing stopped before page {number}.")
            pages.paint(painter, number)
    finally:
        painter.end()
