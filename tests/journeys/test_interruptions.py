"""One thing begun in the window while another is under way."""

import os
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPlainTextEdit

from longlist.gui.features.importing.imports import Imports
from longlist.gui.features.searching.filters import Filters
from longlist.gui.features.topics.topics import Topics
from longlist.gui.panes.listing import Narrowing
from longlist.gui.shell import Command
from longlist.library.importing import importer
from longlist.library.organising import marking
from longlist.library.searching import browsing, indexing
from tests import subjects
from tests.library.duplicates.test_pairs import versions


def hold_the_lock(library, progress):
    with library.store.write("A long import"):
        progress("Storing", 0, 0)
        time.sleep(600)


def begin_a_long_import(user):
    job = user.window.session.job("Importing", hold_the_lock)
    user.qtbot.waitSignal(job.progressed, timeout=60_000).wait()


def answer_at_once(user, text):
    user.qtbot.waitUntil(lambda: user.dialog is not None)
    user.button(text).click()


def test_a_page_may_be_opened_over_another(user, library):
    versions(library)
    user.until(lambda: len(user.titles) == 2)
    user.press("Ctrl+Shift+D", "Ctrl+Shift+D")
    user.click("Not a duplicate")
    assert user.page.pairs == []
    user.press("Escape")
    assert user.page is None and Command.MERGE_PAIR not in user.window.commands


@pytest.mark.skipif(sys.platform != "linux", reason="counts open files in /proc")
def test_finished_jobs_leave_no_file_open(gardener):
    def pipes_after_a_job():
        gardener.window.session.job("Indexing", indexing.drain)
        gardener.settle()
        gardener.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return sum(os.path.realpath(file).count("pipe:") for file in Path("/proc/self/fd").iterdir())

    assert pipes_after_a_job() == pipes_after_a_job() == pipes_after_a_job()


def test_undo_is_not_offered_for_an_edit_that_changed_nothing(gardener):
    gardener.press("1")
    assert gardener.button("Undo")
    gardener.press("1")
    with pytest.raises(ValueError, match="not enough values"):
        gardener.button("Undo")


def test_delete_with_nothing_selected_leaves_the_trash_alone(gardener):
    gardener.press("Del")
    gardener.search("zebras")
    gardener.window.pane.take_focus()
    gardener.press("Del")
    assert gardener.dialog is None
    gardener.click_shelf("Trash")
    gardener.window.pane.take_focus()
    gardener.press("Del")
    assert "Delete the 1 paper in the trash?" in gardener.dialog.text()


def test_closing_during_an_import_asks_at_once_and_keeps_the_edit_that_was_waiting(gardener, library):
    begin_a_long_import(gardener)
    gardener.press("S", "Ctrl+Q", settles=False)
    assert "Importing is not finished" in gardener.dialog.text()
    answer_at_once(gardener, "Close anyway")
    gardener.until(lambda: gardener.window is None)
    assert browsing.paper(library, 1).starred


def test_closing_anyway_goes_on_to_the_library_that_was_asked_for(gardener, tmp_path):
    begin_a_long_import(gardener)
    gardener.launcher.open(other := tmp_path / "other.longlist")
    answer_at_once(gardener, "Close anyway")
    gardener.until(lambda: gardener.window and gardener.library.path == other)


def test_a_switch_that_was_called_off_does_not_happen_on_quitting(gardener, tmp_path):
    begin_a_long_import(gardener)
    gardener.launcher.open(tmp_path / "other.longlist")
    answer_at_once(gardener, "Keep open")
    with gardener.qtbot.waitSignal(gardener.launcher.finished):
        gardener.window.close_anyway()


def test_zooming_after_a_switch_of_library_concerns_only_the_new_window(gardener, tmp_path):
    gardener.answer("H", "count")
    gardener.launcher.open(tmp_path / "other.longlist")
    gardener.settle()
    gardener.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    size = gardener.app.font().pointSizeF()
    gardener.command("larger text")
    assert gardener.app.font().pointSizeF() > size


def test_a_note_on_a_paper_that_has_gone_is_handed_back(gardener, library):
    gardener.press("N")
    gardener.type("last words", settles=False)
    marking.trash(library, [1])
    marking.empty_trash(library)
    gardener.until(lambda: gardener.dialog)
    assert gardener.dialog.findChild(QPlainTextEdit).toPlainText() == "last words"
    assert gardener.window.reader.note.editor.unsaved() == []


def test_a_topic_narrows_the_filters_and_triage_too(user, library):
    subjects.fill(library)
    user.until(lambda: len(user.titles) == 40)
    user.click("Topics")
    user.press("Down")
    topic = user.feature(Topics).pane.survey.map.topics[0]
    user.press("F", "O")
    assert {offer.papers for offer in user.feature(Filters).panel.offers.shown} == {len(topic.papers)}
    user.press("Escape")
    user.answer("Ctrl+T", "anything")
    assert sorted(user.page.run.queue.ids) == sorted(topic.papers)


def test_triage_does_not_propose_a_narrowing_without_papers(user, library):
    subjects.fill(library)
    user.until(lambda: len(user.titles) == 40)
    user.window.browser.narrow(Narrowing("Gone", (9999,)))
    user.until(lambda: not user.titles)
    user.answer("Ctrl+T", "anything")
    assert len(user.page.run.queue.ids) > 1


def test_choosing_a_topic_among_similar_papers_keeps_their_map(user, library):
    subjects.fill(library)
    user.until(lambda: len(user.titles) == 40)
    user.press("Shift+M")
    similar = list(user.window.table.rows)
    user.click("Topics")
    pane = user.feature(Topics).pane
    survey = pane.survey
    user.press("Down")
    pane.refresh()
    assert pane.survey is survey and sorted(user.window.table.rows) == sorted(survey.map.topics[0].papers)
    user.press("Up")
    assert list(user.window.table.rows) == similar


def test_the_panes_fit_side_by_side_in_half_a_screen(gardener):
    window = gardener.window
    window.resize(800, 600)
    gardener.until(lambda: window.width() == 800)
    assert window.pane.geometry().right() < window.reader.geometry().left()


def test_the_reader_is_painted_again_after_following_the_selection(gardener):
    window = gardener.window
    window.table.setFocus()
    gardener.press("Down")
    gardener.until(lambda: window.reader.paper and window.reader.paper.id == window.table.rows[1])
    gardener.until(window.reader.abstract.updatesEnabled)
    assert window.reader.abstract.text == window.reader.paper.abstract


def test_an_edit_that_waits_for_a_job_says_so(gardener):
    begin_a_long_import(gardener)
    gardener.press("S", settles=False)
    gardener.qtbot.waitUntil(lambda: "will be made as soon as" in gardener.status, timeout=60_000)
    gardener.window.session.jobs[0].stop()
    gardener.until(lambda: gardener.status.startswith("Starred"))


def test_the_welcome_page_says_that_it_is_importing(user):
    begin_a_long_import(user)
    assert user.window.welcome.invitation.text() == "Importing…"
    user.window.session.jobs[0].stop()
    user.until(lambda: user.window.welcome.invitation.text().startswith("Drop files"))


def import_and_be_overtaken(library, progress):
    report = importer.import_text(library, "@misc{moss, title={Invented Moss}}")
    marking.star(library, [1])
    return report


def test_a_job_offers_no_undo_once_an_edit_has_come_after_it(gardener):
    gardener.feature(Imports)._run(import_and_be_overtaken)
    gardener.until(lambda: gardener.status.startswith("Imported"))
    with pytest.raises(ValueError, match="not enough values"):
        gardener.button("Undo")
