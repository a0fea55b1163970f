"""A full disk, a lock, a damaged file, other writers and our own bugs, as the user meets them."""

import logging
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from longlist.gui.shell import Banner, Command
from longlist.gui.unexpected_errors import UnexpectedErrors
from longlist.library.backups import backups
from longlist.library.organising import notes
from longlist.library.searching import browsing, indexing
from longlist.model.change import NOTHING, Change
from longlist.storage import connection
from longlist.system import paths

READ_FIRST = ("changes", "meta", "papers", "details")


def command(library, *words):
    return [sys.executable, "-m", "longlist", "--library", str(library.path), *map(str, words)]


def limit_pages(user, pages):
    def limit(library):
        with library.store.exclusive() as db:
            db.execute(f"PRAGMA max_page_count = {pages}")

    user.window.session.edit(limit)


def test_a_note_stays_on_screen_while_the_disk_is_full_and_is_saved_afterwards(gardener, library):
    limit_pages(gardener, 1)
    text, editor = "long thoughts " * 2000, gardener.window.reader.note.editor
    gardener.press("N")
    editor.insertPlainText(text)
    gardener.press("Escape", "J", "K")
    assert "the disk is full" in gardener.window.banners.text(Banner.FAILURE)
    assert editor.text == text and editor.isVisible()
    gardener.press("Ctrl+Q")
    assert "could not be saved" in gardener.dialog.text()
    gardener.click("Keep open")
    limit_pages(gardener, 1_000_000)
    gardener.press("Ctrl+Q")
    assert browsing.paper(library, 1).note == text


def test_a_lock_held_by_another_program_is_named(gardener, library, monkeypatch):
    monkeypatch.setattr(connection, "_FOREIGN_LOCK_SECONDS", 0.05)
    with closing(sqlite3.connect(library.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        gardener.press("S")
        assert "another program has locked it" in gardener.window.banners.text(Banner.FAILURE)
    gardener.press("S")
    assert gardener.paper.starred and not gardener.window.banners.text(Banner.FAILURE)


def test_closing_says_so_if_the_last_edit_failed(gardener, library):
    limit_pages(gardener, 1)
    gardener.window.session.edit(lambda library: notes.set_note(library, 2, "long thoughts " * 2000))
    gardener.press("Ctrl+Q")
    assert "could not be saved" in gardener.dialog.text() and "disk is full" in gardener.dialog.text()


def test_the_window_does_not_wait_for_a_large_commit(gardener, library):
    with library.store.exclusive(), library.store.committing():
        gardener.window.session.changed.emit(Change(NOTHING, frozenset({2, 3})))
        gardener.window.table.setFocus()
        gardener.press("Down", settles=False)
        gardener.qtbot.wait(600)
        assert (gardener.paper.id, gardener.titles[1]) == (1, "")
    gardener.until(lambda: gardener.paper.id == 2 and gardener.titles[1] == "Ferns in Shade")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on file size")
def test_a_command_on_a_full_disk_names_the_cause_and_changes_nothing(sample_library, cli):
    import resource

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    sample_library.close()
    words = command(sample_library, "note", 1, "--set", "x" * 100_000)
    done = subprocess.run(words, preexec_fn=fill_up, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 1 and "full" in done.stderr and "Traceback" not in done.stderr
    assert (cli("note", 1).out, cli("check").status) == ("", 0)


def test_the_window_and_commands_write_at_once_without_a_lost_update(gardener, library):
    writers = [
        subprocess.Popen(command(library, "tag", "add", f"t{n}", 1), stderr=subprocess.DEVNULL)
        for n in range(4)
    ]
    for number in range(4):
        gardener.answer("T", f"w{number}")
    assert [writer.wait() for writer in writers] == [0] * 4
    gardener.until(lambda: len(gardener.paper.tags) == 8)


def test_when_two_edit_one_note_both_texts_are_kept(gardener, library):
    gardener.press("N")
    gardener.type("from the window", settles=False)
    notes.set_note(library, 1, "from a command")
    gardener.press("Escape")
    assert gardener.paper.note == "from the window\n\n---\n\nfrom a command"


def test_damaged_settings_and_a_lost_cache_mend_themselves(gardener, library):
    indexing.drain(library)
    gardener.press("Ctrl+Q")
    shutil.rmtree(paths.cache_folder())
    for damaged in (
        '{"layout": {"whole": 5}, "places": {"%s": [1]}, "zoom": 9999, "recent_libraries": [3]}',
        "\0{",
    ):
        (paths.config_folder() / "settings.json").write_text(
            damaged.replace("%s", library.path.as_posix()), encoding="utf-8"
        )
        gardener.start()
        gardener.search("spores")
        assert gardener.titles == ["Ferns in Shade"]
        gardener.press("Ctrl+Q")


def test_a_damaged_library_offers_its_backup(gardener, library):
    gardener.command("back up now")
    gardener.press("Ctrl+Q")
    library.close()
    library.path.write_bytes(b"ruined" * 1000)
    gardener.start()
    gardener.until(lambda: isinstance(gardener.dialog, QMessageBox))
    assert "is damaged" in gardener.dialog.text()
    gardener.click("Restore the backup")
    gardener.until(lambda: gardener.window and len(gardener.titles) == 4)
    assert next(library.path.parent.glob("*damaged*.longlist")).read_bytes() == b"ruined" * 1000


def test_damage_to_any_table_or_index_is_met_by_a_window_or_an_offer_of_backups(gardener, library):
    gardener.command("back up now")
    gardener.press("Ctrl+Q")
    with library.store.read() as db:
        roots = dict(
            db.execute("SELECT name, rootpage FROM sqlite_master WHERE tbl_name IN (?, ?, ?, ?)", READ_FIRST)
        )
    library.close()
    sound = library.path.read_bytes()
    for name, page in roots.items():
        library.path.write_bytes(sound[: (page - 1) * 4096] + b"\xa5" * 4096 + sound[page * 4096 :])
        gardener.start()
        if gardener.window:
            assert gardener.titles[:1] == ["Moss on Stones"] or gardener.window.banners.text(Banner.DAMAGE), (
                name
            )
            gardener.window.close_anyway()
        else:
            gardener.until(lambda: isinstance(gardener.dialog, QMessageBox))
            assert gardener.button("Restore the backup"), name
            gardener.click("Quit")


def test_a_damaged_library_without_a_backup_can_be_set_aside_for_a_new_one(user, library):
    user.press("Ctrl+Q")
    library.close()
    library.path.write_bytes(b"ruined" * 1000)
    user.start()
    user.until(lambda: isinstance(user.dialog, QMessageBox))
    user.click("Start a new library")
    user.until(lambda: user.window)
    (kept,) = library.path.parent.glob("*damaged*.longlist")
    assert kept.read_bytes() == b"ruined" * 1000 and kept.name in user.status


def test_an_older_backup_can_be_chosen_for_a_damaged_library(gardener, library):
    older = backups.back_up(library)
    notes.set_note(library, 1, "later")
    backups.back_up(library)
    gardener.press("Ctrl+Q")
    library.close()
    library.path.write_bytes(b"ruined" * 1000)
    gardener.start()
    gardener.until(lambda: isinstance(gardener.dialog, QMessageBox))
    gardener.click("Choose a backup…")
    assert Path(gardener.dialog.directory().path()) == older.path.parent
    gardener.choose_path(older.path)
    gardener.until(lambda: gardener.window and gardener.paper)
    assert gardener.paper.note == ""


def test_a_backup_is_restored_from_the_window(gardener, library):
    backups.back_up(library)
    gardener.press("Ctrl+A", "Del")
    gardener.command("restore a backup")
    gardener.press("Return")
    gardener.click("Restore")
    gardener.until(lambda: len(gardener.titles) == 4)
    assert not gardener.window.banners.text(Banner.OVERWRITTEN)
    gardener.command("check the library")
    assert gardener.status == "No problem was found in the library or its search index."


def test_a_second_start_hands_its_files_to_the_window(gardener, library, sample_dumps):
    with subprocess.Popen(command(library, "open", sample_dumps[0])) as second:
        gardener.until(lambda: second.poll() is not None)
    gardener.until(lambda: gardener.shelves["All papers"] == 16)
    assert second.returncode == 0


def test_an_unexpected_error_is_shown_and_logged_and_work_goes_on(gardener, monkeypatch, caplog):
    errors = UnexpectedErrors()
    monkeypatch.setattr(sys, "excepthook", errors.catch)
    gardener.window.commands.bind(Command.SHORTCUTS, lambda: 1 / 0)
    gardener.press("F1")
    gardener.click("Copy")
    assert "ZeroDivisionError" in gardener.app.clipboard().text()
    assert caplog.record_tuples[-1][1] == logging.ERROR
    gardener.press("Escape", "S")
    assert gardener.paper.starred
