"""Triage, similar papers, suggested tags, topics and meaning, in the window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from longlist.gui.features.similar.suggestions import Suggestions
from longlist.gui.features.topics.topics import Topics
from longlist.gui.panes.rows import plain_title
from longlist.library.discovering import embedding, meaning
from longlist.library.organising import reading_lists, tagging
from tests import subjects
from tests.invented import add


@pytest.fixture
def ids(library, user):
    found = subjects.fill(library)
    user.until(lambda: len(user.titles) == 40)
    return found


def test_triage_learns_takes_back_and_later_offers_only_new_papers(user, library, ids):
    user.answer("Ctrl+T", "bell tower")
    page = user.page
    for _ in range(8):
        assert page.run.paper in ids["bells"] and page.side.words.text()
        user.press("Y")
    assert sorted(reading_lists.paper_ids(library, 1)) == ids["bells"]
    rejected = page.run.paper
    user.press("N", "U")
    assert page.run.paper == rejected and page.side.plot.finds[-1] == 8
    user.press("M", *["N"] * 26)
    assert page.hint.isVisible()
    user.press(*["N"] * 5, "Escape")
    kite, bell = add(library, subjects.abstract("kites", 90), subjects.abstract("bells", 90))
    user.answer("Ctrl+T", "")
    assert user.page.run.queue.ids == [bell, kite]


def test_similar_papers_and_a_suggested_tag_that_waits_to_be_accepted(user, library, ids):
    tagging.add(library, "bogs", ids["moss"][1:6])
    offers = user.feature(Suggestions)
    user.until(lambda: offers.similar and offers.tags)
    assert {paper.id for paper in offers.similar} <= set(ids["moss"]) and user.paper.tags == ()
    user.press("Shift+T")
    assert [tag.name for tag in user.paper.tags] == ["bogs"]
    user.press("Shift+M")
    assert sorted(user.window.table.rows[:7]) == ids["moss"][1:]
    user.press("Alt+Left")
    assert len(user.titles) == 40


def test_a_similar_paper_is_gone_to_by_a_click(user, ids):
    suggestions = user.feature(Suggestions)
    user.until(lambda: suggestions.similar)
    first = suggestions.similar[0]
    user.click(plain_title(first))
    assert user.paper == first and user.window.table.hasFocus()


def test_a_click_on_the_map_chooses_a_topic_and_a_paper_or_all_papers_again(user, ids):
    user.click("Topics")
    view = user.feature(Topics).pane.map
    island = view.islands[1]
    paper, position = island.nearest(island.centre)
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.pixel_of(position).toPoint())
    user.settle()
    assert sorted(user.window.table.rows) == sorted(island.topic.papers) and user.paper.id == paper
    QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=QPoint(2, 2))
    user.settle()
    assert len(user.titles) == 40


def test_a_topic_or_a_lasso_filters_the_table(user, ids):
    user.click("Topics")
    pane = user.feature(Topics).pane
    user.press("Down")
    topic = pane.survey.map.topics[0]
    assert sorted(user.window.table.rows) == sorted(topic.papers) in ids.values()
    user.click("Show all")
    box = pane.map.camera.transform.mapRect(pane.map.islands[1].bounds).toRect()
    QTest.mousePress(pane.map, Qt.MouseButton.LeftButton, pos=box.topLeft())
    for corner in (box.topRight(), box.bottomRight(), box.bottomLeft()):
        QTest.mouseMove(pane.map, corner)
    QTest.mouseRelease(pane.map, Qt.MouseButton.LeftButton, pos=box.bottomLeft())
    user.settle()
    assert set(pane.survey.map.topics[1].papers) <= set(user.window.table.rows) and len(user.titles) < 20


def test_a_lists_coverage_and_near_repeats_are_shown(user, library, ids):
    (duplicate,) = add(library, subjects.abstract("moss", 0) + " We also count it twice.")
    reading_lists.create(library, "Picks", [ids["moss"][0], ids["tides"][0], duplicate])
    user.until(lambda: "Picks" in user.shelves)
    user.click_shelf("Picks")
    user.click("Topics")
    pane = user.feature(Topics).pane
    pane.within.setCurrentIndex(1)
    user.settle()
    assert "the list covers 2" in pane.summary.text()
    pane.pairs.setCurrentRow(0)
    user.settle()
    assert list(user.window.table.rows) == [ids["moss"][0], duplicate]


def test_search_by_meaning_with_a_model_folder(gardener, library, model_folder):
    gardener.search("bioluminescent plankton in the ocean")
    assert gardener.titles == []
    gardener.press("Ctrl+Shift+M")
    assert meaning.offer().repository in gardener.dialog.text()
    gardener.click("Use a model folder…")
    gardener.choose_path(model_folder)
    gardener.until(lambda: embedding.readiness(gardener.library).embedded == 4)
    assert gardener.titles[0] == "Algae at Night"
