"""Printing and saving as a PDF, read back with pypdf."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale
from PySide6.QtGui import QColor, QImage, QPageRanges, QPageSize, QTextDocument
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QWidget

from longlist.gui.features.exporting import printing
from longlist.gui.features.exporting.printed_text import Typesetter
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ListColumn
from longlist.model.work_type import WorkType
from tests.formats.handout.invented_plan import plan
from tests.formats.invented import accepted, listed
from tests.formats.references.test_references import bibliography, csl

FOR_READERS = ExportOptions(notes=False, tags=False)
pytestmark = pytest.mark.usefixtures("qapp")


def on_a_thread(work, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work, *arguments).result()


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def long_list():
    """Its abstracts have many lengths, so that pages end at all sorts of places, and each word is unique."""

    def item(number):
        words = " ".join(
            f"w{number}x{word}" for word in range(1500 if number == 3 else number * 37 % 120 + 1)
        )
        cell = " ".join(f"c{number}x{word}" for word in range(900 if number == 5 else 12))
        return ExportedPaper(accepted(number, title=f"Title{number}.", abstract=words), cells={"c": cell})

    sections = tuple(Section(f"Week{number}.", (item(number),)) for number in range(30))
    return Contents("Long", sections, columns=(ListColumn("c", "Finding"),))


def test_the_pdf_has_the_plan_as_text_with_links_and_a_title(tmp_path):
    on_a_thread(printing.save_pdf, plan(), FOR_READERS, tmp_path / "a.pdf")
    (text,) = texts(tmp_path / "a.pdf")
    for words in ("Tuesday 4 March 2031", "Presented by Ada Lichen", "(title is a guess)", "86.50", "1 of 1"):
        assert words in text
    assert "example.org/top_k" in text and "private" not in text
    pdf = PdfReader(tmp_path / "a.pdf")
    assert pdf.metadata.title == "Garden group"
    links = {each.get_object()["/A"]["/URI"] for each in pdf.pages[0]["/Annots"]}
    assert {"https://example.org/top_k", "https://github.com/toy/moss"} <= links
    assert "/Im" in str(pdf.pages[0]["/Resources"]["/XObject"])  # the fraction


def test_pages_lose_and_repeat_nothing_and_keep_headings_with_their_text(tmp_path):
    contents = long_list()
    on_a_thread(printing.save_pdf, contents, FOR_READERS, tmp_path / "a.pdf")
    pages = texts(tmp_path / "a.pdf")
    written = [f"{item.paper.abstract} {item.cells['c']}" for _, item in contents.items()]
    assert sorted(re.findall(r"[wc]\d+x\d+", " ".join(pages))) == sorted(" ".join(written).split())
    for number in range(30):
        *_, page = (page for page in pages if f"Week{number}." in page)  # the schedule names it too
        assert f"Title{number}." in page and f"w{number}x0" in page
        assert number == 5 or any(f"c{number}x0" in page and f"c{number}x11" in page for page in pages)
    assert all("Finding" in page for page in pages if re.search(r"c\d+x", page))


def test_a_record_that_the_style_cannot_set_is_reported(tmp_path):
    only_some = '<choose><if type="webpage" match="none"><text variable="title"/></if></choose>'
    (style := tmp_path / "own.csl").write_text(csl(bibliography(only_some)), encoding="utf-8")
    contents, options = listed(accepted(type=WorkType.WEBPAGE)), ExportOptions(style=str(style))
    (problem,) = on_a_thread(printing.save_pdf, contents, options, tmp_path / "a.pdf")
    assert "has no form for sample2031moss1" in problem.message


def test_a_failed_or_cancelled_pdf_leaves_the_old_file(tmp_path):
    def cancel(stage, done, total):
        if stage == "Printing":
            raise CancelledError

    (tmp_path / "a.pdf").write_bytes(b"old")
    with pytest.raises(CancelledError):
        on_a_thread(printing.save_pdf, plan(), FOR_READERS, tmp_path / "a.pdf", cancel)
    assert (tmp_path / "a.pdf").read_bytes() == b"old"
    with pytest.raises(LonglistError, match="does not exist"):
        printing.save_pdf(plan(), FOR_READERS, tmp_path / "gone" / "a.pdf")


def test_a_printed_document_reads_no_file(tmp_path):
    image = QImage(4, 4, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    assert image.save(str(tmp_path / "a.png"))
    typesetter, address = Typesetter(500), (tmp_path / "a.png").as_uri()
    assert QTextDocument().resource(QTextDocument.ResourceType.ImageResource, address)
    assert not typesetter.document("").resource(QTextDocument.ResourceType.ImageResource, address)
    typesetter.close()


@pytest.mark.parametrize(
    ("locale", "size"), [("en_US", "Letter"), ("es_MX", "Letter"), ("en_GB", "A4"), ("C", "A4")]
)
def test_the_paper_follows_the_locale(locale, size):
    assert printing.paper_for(QLocale(locale)).id() is QPageSize.PageSizeId[size]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's own")
def test_the_print_dialog_does_not_block_and_its_choices_are_followed(qtbot, tmp_path):
    qtbot.addWidget(parent := QWidget())
    chosen = []
    for answer in (QPrintDialog.DialogCode.Rejected, QPrintDialog.DialogCode.Accepted):
        printing.choose_printer(parent, "../Long", chosen.append)
        (dialog,) = (each for each in parent.findChildren(QPrintDialog) if each.isVisible())
        dialog.done(answer)
    (printer,) = chosen
    assert printer.docName() == "Long"
    printer.setOutputFileName(str(tmp_path / "a.pdf"))
    printer.setPageRanges(QPageRanges.fromString("2-3"))
    printer.setPageOrder(printer.PageOrder.LastPageFirst)
    on_a_thread(printing.print_document, printer, long_list(), FOR_READERS)
    assert [re.search(r"(\d+) of \d+$", page)[1] for page in texts(tmp_path / "a.pdf")] == ["3", "2"]
    printer.setPageRanges(QPageRanges.fromString("9"))
    with pytest.raises(LonglistError, match="ends on page 1"):
        printing.print_document(printer, plan(), FOR_READERS)


def test_a_pdf_of_three_sections_opens_with_their_schedule(tmp_path):
    contents = replace(plan(), sections=(*plan().sections, Section("Later", description=r"Why $k^2$?")))
    on_a_thread(printing.save_pdf, contents, FOR_READERS, tmp_path / "a.pdf")
    text = " ".join(texts(tmp_path / "a.pdf"))
    assert "Week 1: Moss Tuesday 4 March 2031 Ada Lichen Week 2: Holiday Tuesday 11 March 2031 Later" in text
    assert "Why" in text and "$" not in text
