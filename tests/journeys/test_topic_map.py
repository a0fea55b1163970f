from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from longlist.gui.features.topics.topics import Topics
from tests import subjects


def open_map(user, library):
    subjects.fill(library)
    user.until(lambda: len(user.titles) == 40)
    user.click("Topics")
    return user.feature(Topics).pane


def test_in_a_small_window_the_map_has_the_readers_place_until_a_paper_is_clicked(user, library):
    pane = open_map(user, library)
    assert user.window.reader.isHidden() and pane.map.height() > 450 and pane.map.width() > 550
    user.press("Down")
    chosen = list(user.window.table.rows)
    user.click_row(1)
    assert pane.isHidden() and user.window.reader.isVisible()
    assert list(user.window.table.rows) == chosen and user.paper.id == chosen[1]
    survey = pane.survey
    user.click("Topics")
    assert pane.isVisible() and pane.survey is survey


def test_escape_leaves_the_map_for_the_papers_and_the_reader(user, library):
    pane = open_map(user, library)
    user.press("Down", "Esc")
    assert pane.isHidden() and user.window.reader.isVisible() and user.window.table.hasFocus()


def test_a_wide_window_shows_the_map_beside_the_reader(user, library):
    user.window.resize(2000, 1000)
    pane = open_map(user, library)
    user.click_row(1)
    assert pane.isVisible() and user.window.reader.isVisible()


def test_the_arrows_move_a_map_that_is_zoomed_in(user, library):
    pane = open_map(user, library)
    user.click("Zoom in (+)")
    centre = pane.map.camera.centre
    QTest.keyClick(pane.map, Qt.Key.Key_Down)
    user.settle()
    assert pane.map.camera.centre != centre and len(user.titles) == 40
