"""The export dialog's purposes, and what reaches other people. All the papers are invented."""

import datetime
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog

from longlist.formats.registry import ExportFormat
from longlist.gui.features.exporting.dialog import OPTIONS
from longlist.gui.features.exporting.format_chooser import FORMAT
from longlist.gui.features.exporting.purposes import PURPOSES, SENDING, Way
from longlist.library.organising import editing, highlighting, notes, planning, reading_lists, tagging
from longlist.model.paper import Highlight
from longlist.model.work_type import WorkType
from longlist.system import paths
from tests.formats.invented import text_in

PRIVATE = "Unconvincing", "Ask the referee", "rival-lab"


@pytest.fixture
def organiser(gardener, library):
    seminar = reading_lists.create(library, "Seminar", [1, 2])
    week = reading_lists.move_to_section(library, seminar, [1, 2], "Week 1")
    planning.plan_section(library, seminar, week, datetime.date(2031, 3, 12), "")
    planning.set_presenter(library, seminar, [1], "Uma")
    notes.set_note(library, 1, PRIVATE[0])
    highlighting.add(library, 1, Highlight("Moss grows", comment=PRIVATE[1]))
    tagging.add(library, PRIVATE[2], [1])
    gardener.until(lambda: PRIVATE[2] in gardener.shelves)
    gardener.click_shelf("Seminar")
    return gardener


def text_of(path):
    if path.suffix == ".pdf":
        return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())
    return text_in(path.read_bytes())


def send(user, offer, folder):
    """What the reader gets."""
    if offer.way is Way.CLIPBOARD:
        user.click("Copy")
        copied = QGuiApplication.clipboard().mimeData()
        assert "<" not in copied.text() and "<h2" in copied.html()
        return copied.text() + copied.html()
    user.press("Alt+S")
    user.until(lambda: user.dialog.windowTitle() == "Export" and not hasattr(user.dialog, "chooser"))
    user.choose_path(path := folder / f"sent{offer.suffix}")
    assert user.status.startswith(f"Exported 2 papers to {path.name}.")
    return text_of(path)


def test_every_format_is_offered_for_some_purpose():
    assert {offer.format for purpose in PURPOSES for offer in purpose.offers} == set(ExportFormat)


def test_whatever_is_sent_has_the_plan_and_nothing_private(organiser, tmp_path):
    for offer in SENDING.offers:
        organiser.command("send this list")
        organiser.choose_format("Sending", offer.label)
        assert "Uma" in organiser.dialog.preview.toPlainText(), offer
        included, left_out = organiser.dialog.summary.text().split("Left out")
        assert "Included: sections, the plan" in included and "your notes and highlights" in left_out
        sent = send(organiser, offer, tmp_path)
        assert "Moss on Stones" in sent and "Uma" in sent, offer
        assert [words for words in PRIVATE if words in sent] == [], offer


def test_notes_are_sent_only_on_the_occasion_that_they_are_ticked(organiser, tmp_path):
    settings = organiser.library.settings  # as an older release left them
    settings.set(FORMAT, "markdown")
    settings.set(OPTIONS, {"markdown": ["notes"]})
    organiser.press("Ctrl+E")
    assert organiser.dialog.request.offer.format is ExportFormat.MARKDOWN
    assert PRIVATE[0] not in organiser.dialog.preview.toPlainText()
    organiser.choose_format("Notes", "Markdown")
    assert PRIVATE[0] in organiser.dialog.preview.toPlainText()
    organiser.choose_format("Sending", "Web page")
    organiser.dialog.options["notes"].click()
    organiser.dialog.options["abstracts"].click()
    organiser.settle()
    assert "can read your notes and highlights on 1 paper" in organiser.dialog.warnings.text()
    sent = send(organiser, organiser.dialog.request.offer, tmp_path)
    assert PRIVATE[0] in sent and PRIVATE[1] in sent
    organiser.press("Ctrl+E")
    again = organiser.dialog.request
    assert (again.offer.format, again.options.switched_on) == (ExportFormat.PAGE, [])


def test_notes_ticked_for_another_program_do_not_go_with_a_manuscript(organiser):
    organiser.press("Ctrl+E")
    organiser.choose_format("Another program", "BibTeX")
    organiser.dialog.options["notes"].click()
    organiser.click("Copy")
    organiser.press("Ctrl+E")
    assert organiser.dialog.request.options.notes
    organiser.choose_format("Citing", "BibTeX")
    assert not organiser.dialog.request.options.notes
    organiser.choose_format("Sending", "E-mail")
    organiser.click("Copy")
    organiser.command("keep a file up to date")
    assert organiser.dialog.request.is_linked  # which an e-mail cannot be


def test_references_are_copied_in_a_bundled_style_or_the_users_own(organiser, library, tmp_path):
    clipboard = QGuiApplication.clipboard()
    editing.edit(library, 1, {"type": WorkType.ARTICLE_JOURNAL, "container": "Toy Journal"})
    organiser.click_row(1)
    organiser.command("copy formatted references")
    assert clipboard.text().startswith("Sample, I. (2031). Moss on Stones.")
    assert "<i>Toy Journal</i>" in clipboard.mimeData().html()
    organiser.click("Another style")
    organiser.answer("", "ieee")
    assert clipboard.text().startswith("[1] I. Sample, “Moss on Stones")

    organiser.press("Ctrl+E")
    organiser.choose_format("Citing", "Formatted references")
    dialog = organiser.dialog
    assert dialog.styles.currentText() == "IEEE"
    (broken := tmp_path / "broken.csl").write_text("<html/>", encoding="utf-8")
    (own := tmp_path / "own.csl").write_bytes(paths.shipped("data/styles/nature.csl").read_bytes())
    for file, style in ((broken, "ieee"), (own, str(own))):
        dialog.styles.setFocus()
        organiser.press("End")
        organiser.choose_path(file)
        assert dialog.request.options.style == style
        assert ("broken.csl" in dialog.problem.text()) == (file is broken)
    organiser.click("Copy")
    assert clipboard.text().startswith("1. Sample, I. Moss on Stones.")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's own")
def test_printing_goes_through_the_systems_dialog_and_never_over_the_library(organiser, library, tmp_path):
    organiser.press("Ctrl+P")
    dialog = organiser.dialog
    for path in (library.path, tmp_path / "printed.pdf"):
        organiser.click("Print…")
        assert isinstance(organiser.dialog, QPrintDialog)
        organiser.dialog.printer().setOutputFileName(str(path))
        organiser.dialog.done(QPrintDialog.DialogCode.Accepted)
        organiser.settle()
        if path == library.path:
            assert "is a Longlist library" in dialog.problem.text()
    assert organiser.status == "Printed 2 papers." and "Ferns in Shade" in text_of(path)
