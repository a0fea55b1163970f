"""The open library's file is moved, replaced or deleted, as people and syncing programs do."""

import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest
from PySide6.QtWidgets import QLabel, QMessageBox, QPlainTextEdit

from longlist.gui.shell import Banner, Command
from longlist.gui.unexpected_errors import UnexpectedErrors
from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.organising import notes, reading_lists
from longlist.library.searching import browsing, indexing
from longlist.model.change import Change
from longlist.storage import backup_files, copying
from tests.invented import add, record

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file move")


def notes_in(path):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
        assert copying.faults(db) == []
        return dict(db.execute("SELECT paper, text FROM notes"))


def write_a_note(user, text):
    user.press("N")
    user.type(text)
    user.until(lambda: user.window.reader.note.state.text() == "Saved")


def type_on_in_vain(user, text):
    user.type(text)
    user.until(lambda: user.window.reader.note.state.text() == "Not saved")


def banner(user):
    return user.window.banners.text(Banner.FAILURE)


def test_a_copy_of_the_file_has_a_note_that_is_shown_as_saved(gardener, library, tmp_path):
    write_a_note(gardener, "kept")
    assert notes_in(shutil.copy(library.path, tmp_path / "copy")) == {1: "kept"}


def test_nothing_is_written_to_a_library_that_has_vanished(gardener, library, tmp_path):
    away = library.path.rename(tmp_path / "away")
    gardener.press("S")
    gardener.window.session.job("Indexing", indexing.drain)
    gardener.launcher.open(library.path)
    gardener.settle()
    assert "moved, deleted or replaced" in banner(gardener)
    assert not library.path.exists()
    away.rename(library.path)
    gardener.press("S")
    assert gardener.paper.starred and not banner(gardener)


def test_a_moved_library_is_noticed_and_found_with_the_text_that_was_not_saved(gardener, library, tmp_path):
    write_a_note(gardener, "before")
    (folder := tmp_path / "elsewhere").mkdir()
    away = library.path.rename(folder / "moved.longlist")
    gardener.until(lambda: banner(gardener))
    type_on_in_vain(gardener, " and after")
    assert notes_in(away) == {1: "before"}
    gardener.click("Find it…")
    gardener.choose_path(away)
    gardener.until(lambda: gardener.library.path == away and gardener.paper)
    assert gardener.window.reader.note.editor.text == "before and after"
    assert notes_in(away) == {1: "before and after"} and not library.path.exists()


def test_a_replacement_is_left_intact_and_reopened_and_what_it_replaced_is_kept(gardener, library, tmp_path):
    with Library(shutil.copy(library.path, tmp_path / "incoming.longlist")) as incoming:
        notes.set_note(incoming, 2, "from the laptop")
    arrived = incoming.path.read_bytes()
    write_a_note(gardener, "before")
    incoming.path.replace(library.path)
    type_on_in_vain(gardener, " and after")
    gardener.until(lambda: "kept as a backup" in banner(gardener))
    assert library.path.read_bytes() == arrived
    (kept,) = [
        each for each in backup_files.everything(library.path) if each.occasion == "before-replacement"
    ]
    assert notes_in(kept.path) == {1: "before"}
    gardener.click("Reopen")
    gardener.until(lambda: gardener.paper and not banner(gardener))
    assert notes_in(library.path) == {1: "before and after", 2: "from the laptop"}


def test_an_unsaved_remark_is_carried_over_too(gardener, library, tmp_path):
    picks = reading_lists.create(library, "Picks", [1])
    gardener.until(lambda: "Picks" in gardener.shelves)
    gardener.click_shelf("Picks")
    gardener.window.reader.remark.start_typing()
    shutil.copy(library.path, tmp_path / "incoming").replace(library.path)
    gardener.type("Ida presents")
    gardener.until(lambda: banner(gardener))
    gardener.click("Reopen")
    gardener.until(lambda: gardener.paper and not banner(gardener))
    assert reading_lists.entries(gardener.library, picks)[0].text == "Ida presents"


def kept_texts(library):
    return [
        file.read_text(encoding="utf-8") for file in backup_files.folder_of(library.path).glob("Typed text*")
    ]


@pytest.mark.parametrize("is_a_copy", [False, True])
def test_unsaved_text_is_handed_back_if_its_id_is_now_another_papers(gardener, library, tmp_path, is_a_copy):
    if is_a_copy:
        shutil.copy(library.path, tmp_path / "incoming.longlist")
    with Library(tmp_path / "incoming.longlist") as incoming:
        add(incoming, *(record(f"Kites {number}", f"Kites fly {number}.") for number in range(5)))
    add(library, record("Zebras", "Zebras graze."))
    gardener.until(lambda: len(gardener.titles) == 5)
    gardener.click_row(4)
    gardener.press("N")
    incoming.path.replace(library.path)
    type_on_in_vain(gardener, "about zebras")
    gardener.click("Reopen")
    gardener.until(lambda: gardener.dialog)
    assert gardener.dialog.findChild(QPlainTextEdit).toPlainText() == "about zebras"
    assert notes_in(library.path) == {} and kept_texts(library) == ["about zebras"]


def test_saved_notes_that_an_older_copy_wipes_out_are_kept_and_typing_stops(gardener, library, tmp_path):
    older = shutil.copy(library.path, tmp_path / "older")
    write_a_note(gardener, "first")
    gardener.press("Escape", "J")
    write_a_note(gardener, "second")
    shutil.copy(older, library.path)
    gardener.until(lambda: gardener.window.banners.text(Banner.OVERWRITTEN))
    gardener.type("stray keys")
    gardener.click("Show what I typed")
    shown = gardener.dialog.findChild(QPlainTextEdit).toPlainText()
    assert [shown] == kept_texts(library) == ["first\n\n---\n\nsecond"] and notes_in(library.path) == {}


def test_quitting_keeps_unsaved_text_in_a_file_and_the_next_start_offers_the_backup(gardener, library):
    write_a_note(gardener, "before")
    library.path.unlink()
    type_on_in_vain(gardener, " and after")
    gardener.press("Ctrl+Q")
    assert "moved, deleted or replaced" in gardener.dialog.text() and "Typed text" in gardener.dialog.text()
    gardener.click("Close anyway")
    gardener.until(lambda: not gardener.window)
    assert kept_texts(library) == ["before and after"]
    gardener.start()
    gardener.click("Restore a backup…")
    gardener.press("Return")
    gardener.click("Restore")
    gardener.until(lambda: gardener.paper)
    assert gardener.paper.note == "before" and not gardener.window.banners.text(Banner.EARLIER_LIBRARY)


def test_one_banner_explains_all_that_fails_while_the_library_is_away(gardener, library, tmp_path):
    gardener.press("S", settles=False)
    gardener.window.session.finish_edits()
    library.path.rename(tmp_path / "away")
    gardener.until(lambda: banner(gardener))
    gardener.window.session.changed.emit(Change())
    gardener.qtbot.wait(1500)
    gardener.until(lambda: banner(gardener))
    labels = gardener.window.banners.findChildren(QLabel)
    assert sum("has been moved" in each.text() for each in labels if each.isVisible()) == 1
    assert len(gardener.window.table.rows) == 4


def test_a_library_copied_over_the_file_is_announced_and_gets_no_stray_note(gardener, library, tmp_path):
    with Library(tmp_path / "incoming.longlist") as incoming:
        add(incoming, record("Kites", "Kites fly."))
    gardener.press("N")
    gardener.type("about moss", settles=False)
    library.path.write_bytes(b"")  # as a copy begins
    gardener.window.session.notice_changes()
    shutil.copy(incoming.path, library.path)
    gardener.until(lambda: gardener.dialog)
    assert not gardener.window.banners.text(Banner.DAMAGE)
    assert gardener.dialog.findChild(QPlainTextEdit).toPlainText() == "about moss"
    assert notes_in(library.path) == {} and "overwritten" in gardener.window.banners.text(Banner.OVERWRITTEN)


def test_damage_read_while_the_file_was_copied_over_is_not_shown_afterwards(gardener, library, tmp_path):
    with Library(tmp_path / "incoming.longlist") as incoming:
        add(incoming, record("Kites", "Kites fly."))
    has_read, overviews = threading.Event(), []

    def read(library):
        try:
            return browsing.overview(library)
        finally:
            has_read.set()

    library.path.write_bytes(b"")  # as a copy begins
    gardener.window.session.query(read, overviews.append)
    has_read.wait()
    shutil.copy(incoming.path, library.path)
    gardener.until(lambda: gardener.titles == ["Kites"])
    assert overviews[0].papers == 1 and not gardener.window.banners.text(Banner.DAMAGE)


def test_a_moved_library_can_still_be_found_after_a_command_made_another(gardener, library, tmp_path, cli):
    library.path.rename(tmp_path / "away")
    cli("search", "")
    gardener.until(lambda: "kept as a backup" in banner(gardener))
    assert gardener.button("Find it…") and gardener.button("Reopen")


def test_a_deleted_library_is_brought_back_with_every_note(gardener, library):
    write_a_note(gardener, "before")
    library.path.unlink()
    type_on_in_vain(gardener, " and after")
    gardener.until(lambda: "kept as a backup" in banner(gardener))
    gardener.click("Restore that backup")
    gardener.until(lambda: not gardener.dialog and gardener.paper and not banner(gardener))
    assert notes_in(library.path) == {1: "before and after"}


def test_unsaved_text_outlasts_a_damaged_replacement(gardener, library, tmp_path):
    backups.back_up(library)
    gardener.press("N")
    (incoming := tmp_path / "incoming").write_bytes(b"half a download")
    incoming.replace(library.path)
    type_on_in_vain(gardener, "kept")
    gardener.click("Reopen")
    gardener.until(lambda: isinstance(gardener.dialog, QMessageBox))
    gardener.click("Restore the backup")
    gardener.until(lambda: not gardener.dialog and gardener.paper and not banner(gardener))
    assert notes_in(library.path) == {1: "kept"}


def test_every_command_is_harmless_while_the_library_is_away(gardener, library, tmp_path, monkeypatch):
    errors = UnexpectedErrors()
    monkeypatch.setattr(sys, "excepthook", errors.catch)
    away = library.path.rename(tmp_path / "away")
    before = away.read_bytes()
    gardener.until(lambda: banner(gardener))
    for command in list(gardener.window.commands):
        if command not in (Command.QUIT, Command.OPEN_SAMPLE):
            gardener.window.commands.run(command)
            gardener.settle()
            while front := gardener.app.activePopupWidget() or gardener.dialog:
                front.close()
            gardener.window.pages.close_page()
    gardener.until(lambda: gardener.button("Find it…"))
    assert away.read_bytes() == before and not library.path.exists() and errors.dialog is None
    away.rename(library.path)
    gardener.until(lambda: len(gardener.titles) == 4 and not banner(gardener))
    assert browsing.overview(library).papers == 4
