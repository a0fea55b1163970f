import shutil
from unittest.mock import Mock

import pytest
from PySide6.QtWidgets import QLabel

from longlist.formats.registry import ExportFormat
from longlist.gui.shell import Banner
from longlist.library.exporting import linking
from longlist.library.organising import editing, notes, reading_lists
from longlist.model.errors import SystemFaultError
from longlist.model.export import ExportOptions
from tests.invented import add, record


@pytest.fixture
def moss(library):
    return add(library, record("Moss Grows", "On stones.", ["Ida Sample"], year=2031))[0]


@pytest.fixture
def plants(library, moss, user):
    made = reading_lists.create(library, "Plants", [moss])
    user.until(lambda: "Plants" in user.shelves)
    user.click_shelf("Plants")
    return made


@pytest.fixture
def bib(library, plants, user, tmp_path):
    (tmp_path / "paper").mkdir()
    linking.link(library, plants, ExportFormat.BIBTEX, ExportOptions(), tmp_path / "paper" / "refs.bib")
    user.until(lambda: "refs.bib" in user.window.pane.header.links.text())
    return tmp_path / "paper" / "refs.bib"


def test_linking_in_the_window_says_where_the_old_text_is_kept(user, plants, tmp_path):
    user.command("keep a file up to date")
    user.click("Save…")
    # Qt would ask "Replace it?" in an event loop of its own.
    user.dialog.setOption(user.dialog.Option.DontConfirmOverwrite)
    (file := tmp_path / "refs.bib").write_text("theirs", encoding="utf-8")
    user.choose_path(file)
    user.until(lambda: "Moss" in file.read_text(encoding="utf-8"))
    assert (tmp_path / "refs.bib.bak").read_text(encoding="utf-8") == "theirs"
    assert f"{file}.bak" in user.window.banners.text((Banner.KEPT_COPY, tmp_path / "refs.bib.bak"))


def test_a_file_that_cannot_be_written_on_closing_is_logged_and_shown_next_time(
    user, library, moss, bib, caplog
):
    shutil.rmtree(bib.parent)
    editing.edit(library, moss, {"volume": "7"})
    user.restart()
    assert "paper does not exist" in caplog.text
    user.until(lambda: "paper does not exist" in user.window.banners.text((Banner.LINKED_FILES, 1)))


def test_an_error_on_closing_is_logged_and_the_file_catches_up_next_time(
    user, library, moss, bib, caplog, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(linking, "refresh", Mock(side_effect=SystemFaultError("The library is locked.")))
        editing.edit(library, moss, {"volume": "7"})
        user.press("Ctrl+Q")
    assert "The library is locked." in caplog.text
    user.start()
    user.until(lambda: "volume = {7}" in bib.read_text(encoding="utf-8"))


def test_a_link_that_failed_is_tried_once_more_on_closing(user, library, moss, bib):
    shutil.rmtree(bib.parent)
    editing.edit(library, moss, {"volume": "7"})
    user.until(lambda: user.window.banners.text((Banner.LINKED_FILES, 1)))
    bib.parent.mkdir()
    user.press("Ctrl+Q")
    assert "volume = {7}" in bib.read_text(encoding="utf-8")


def test_an_overwrite_that_fails_says_why(user, library, moss, bib):
    bib.write_text("theirs", encoding="utf-8")
    bib.chmod(0o444)
    editing.edit(library, moss, {"volume": "7"})
    user.until(lambda: user.window.banners.text((Banner.LINKED_FILES, 1)))
    user.click("Overwrite, keeping a copy")
    shown = [each.text() for each in user.window.banners.findChildren(QLabel) if each.isVisible()]
    assert any("read-only" in text for text in shown)
    assert [file.read_text(encoding="utf-8") for file in bib.parent.iterdir()] == ["theirs"]


def test_the_dialog_says_whose_notes_a_bib_leaves_out(library, moss, plants, user):
    notes.set_note(library, moss, "Mine")
    user.press("Ctrl+E")
    user.settle()
    assert "The notes of 1 paper are left out" in user.dialog.warnings.text()
    user.dialog.options["notes"].click()
    user.settle()
    assert "left out" not in user.dialog.warnings.text()
