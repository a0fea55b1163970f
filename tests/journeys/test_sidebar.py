"""The sidebar's tree, its keywords, and New."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent

from longlist.gui.features.organising.looking import LOOK_MILLISECONDS
from longlist.gui.panes.sidebar.items import KEYWORDS_AT_ONCE
from longlist.library.organising import list_tree, reading_lists, tagging
from longlist.library.searching import browsing
from tests.invented import add, record
from tests.journeys.test_from_zotero import lists_on_show


def dragged(user, name):
    sidebar = user.window.sidebar
    return sidebar.shelves.mimeData([sidebar.indexAt(user.place_of_shelf(name))])


def drag(user, name, onto):
    data = dragged(user, name)
    user._drop(user.window.sidebar.viewport(), user.place_of_shelf(onto), data)


def under(user, heading):
    return [node.item.text for node in user.sidebar_rows if node.parent.item.text == heading]


@pytest.fixture
def teacher(library, gardener):
    for name in ("Research", "Teaching"):
        list_tree.create_inside(library, reading_lists.create(library, name), "Week 1")
    gardener.until(lambda: "Teaching / Week 1" in gardener.shelves)
    return gardener


def test_lists_nest_by_dragging_but_never_into_themselves(teacher, qtmodeltester):
    before = ["Research", "-Week 1", "Teaching", "-Week 1"]
    assert lists_on_show(teacher) == before
    qtmodeltester.check(teacher.window.sidebar.shelves)
    for onto in ("Teaching", "Teaching / Week 1", "Starred", "LISTS"):
        drag(teacher, "Teaching", onto)
    assert (lists_on_show(teacher), teacher.status) == (before, "")
    drag(teacher, "Teaching", "Research")
    assert lists_on_show(teacher) == ["Research", "-Teaching", "--Week 1", "-Week 1"]
    drag(teacher, "Teaching", "LISTS")
    assert lists_on_show(teacher) == before
    teacher.press("Ctrl+Z")
    assert lists_on_show(teacher) == ["Research", "-Teaching", "--Week 1", "-Week 1"]


def test_a_dragged_list_loses_the_name_of_its_former_parent(teacher, library):
    reading_lists.create(library, "Thesis")
    teacher.until(lambda: "Thesis" in teacher.shelves)
    drag(teacher, "Teaching / Week 1", "Thesis")
    assert lists_on_show(teacher) == ["Research", "-Week 1", "Teaching", "Thesis", "-Week 1"]
    drag(teacher, "Thesis / Week 1", "LISTS")
    assert teacher.status == "Moved “Week 1” to the top level. That name is taken, so it is now “Week 1 (2)”."


def test_moving_a_list_by_the_menu_also_says_that_it_was_renamed(teacher, library):
    list_tree.create_inside(library, reading_lists.create(library, "Thesis"), "Week 1")
    teacher.until(lambda: "Thesis" in teacher.shelves)
    teacher.click_shelf("Thesis / Week 1")
    teacher.command("Move list into")
    teacher.answer("", "The top level")
    assert teacher.status == "Moved “Week 1” to the top level. That name is taken, so it is now “Week 1 (2)”."


def test_hovering_with_a_drag_opens_a_folded_group(teacher):
    teacher.window.sidebar.setFocus()
    teacher.click_shelf("Teaching")
    teacher.press("Left")
    assert lists_on_show(teacher) == ["Research", "-Week 1", "Teaching"]
    data = dragged(teacher, "Week 1")
    how = Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDragMoveEvent):
        event = kind(QPointF(teacher.place_of_shelf("Teaching")), *how)
        teacher.app.sendEvent(teacher.window.sidebar.viewport(), event)
    teacher.until(lambda: "Teaching / Week 1" in teacher.shelves)


def test_new_lists_are_made_by_the_plus_and_inside_others(gardener):
    gardener.click("New list")
    gardener.answer("", "Teaching")
    gardener.command("New list inside")
    gardener.answer("", "Week 1")
    assert (lists_on_show(gardener), gardener.window.sidebar.item.text) == (["Teaching", "-Week 1"], "Week 1")
    gardener.click_shelf("Teaching")
    gardener.command("New list inside")
    gardener.answer("", "week 1")
    assert gardener.dialog.problem.text() == "There is already a list “week 1”."


def test_folds_are_made_by_keys_and_clicks_and_outlast_a_restart(teacher):
    teacher.click_shelf("IMPORTS")
    teacher.click_shelf("Research")
    teacher.window.sidebar.setFocus()
    teacher.press("Left", "Up")
    assert teacher.window.sidebar.item.text == "Research"  # a heading is no place
    teacher.press("Return")
    assert lists_on_show(teacher) == []
    teacher.restart()
    assert (lists_on_show(teacher), under(teacher, "IMPORTS")) == ([], [])
    teacher.click_shelf("LISTS")
    assert lists_on_show(teacher) == ["Research", "Teaching", "-Week 1"]


def test_imports_of_the_same_name_are_told_apart(gardener, library):
    add(library, record("Ivy"))
    gardener.until(lambda: under(gardener, "IMPORTS") == ["invented.txt (2)", "invented.txt"])
    gardener.click_shelf("invented.txt (2)")
    assert gardener.titles == ["Ivy"]


def test_keywords_are_folded_and_found_by_the_filter(gardener, library, qtmodeltester):
    words = tuple(f"word {number:04}" for number in range(KEYWORDS_AT_ONCE + 1))
    add(library, record("Ivy", tags=(*words, "zest")))
    gardener.until(lambda: gardener.shelves["All papers"] == 5)
    assert under(gardener, "KEYWORDS") == under(gardener, "TAGS") == []
    gardener.click_shelf("KEYWORDS")
    assert "zest" not in gardener.shelves
    gardener.click_shelf("Show more")
    assert "zest" in gardener.shelves
    gardener.click_shelf("KEYWORDS")
    gardener.click("Find a keyword")
    gardener.answer("", "ZES")
    assert (under(gardener, "KEYWORDS"), gardener.titles) == (["zest"], ["Ivy"])
    qtmodeltester.check(gardener.window.sidebar.shelves)
    gardener.command("Move keyword to Tags")
    gardener.window.sidebar.filter.clear()
    assert (under(gardener, "TAGS"), under(gardener, "KEYWORDS")) == (["zest"], [])


def test_tags_come_first_in_the_picker_and_move_to_keywords(gardener, library):
    (ivy,) = add(library, record("Ivy", tags=("aerial",)))
    for name in ("mine", "shade", "spores"):
        tagging.add(library, name, [1])
    gardener.until(lambda: "spores" in gardener.shelves)
    gardener.click_row(4)
    gardener.press("T")
    assert [each.text for each in gardener.app.activePopupWidget().shown][:4] == [
        *("mine", "shade", "spores", "aerial")
    ]
    gardener.answer("", "aerial")
    assert [tag.name for tag in browsing.paper(library, ivy).own_tags] == ["aerial"]
    drag(gardener, "aerial", "TAGS")
    gardener.command("Move several tags")
    gardener.click("Tick all")
    gardener.dialog.tags.item(1).setCheckState(Qt.CheckState.Unchecked)
    gardener.click("Move")
    assert under(gardener, "TAGS") == ["mine"]
    drag(gardener, "mine", "KEYWORDS")
    assert under(gardener, "TAGS") == []


def test_a_new_tag_is_not_completed_to_another_papers_keyword(gardener, library):
    add(library, record("Ivy", tags=("safety engineering",)))
    gardener.until(lambda: gardener.shelves["All papers"] == 5)
    gardener.click_row(0)
    gardener.press("T")
    assert gardener.app.activePopupWidget().shown == []
    gardener.type("safety")
    assert [each.text for each in gardener.app.activePopupWidget().shown] == ["safety", "safety engineering"]


def linger(user):
    user.qtbot.wait(LOOK_MILLISECONDS + 300)
    user.settle()


def test_a_paper_that_nobody_asked_for_or_that_flew_past_stays_new(gardener, library):
    linger(gardener)
    assert gardener.paper.id == 1 and gardener.shelves["New"] == 4
    before = browsing.revision(library)
    gardener.press("J", "J", settles=False)
    gardener.until(lambda: gardener.shelves["New"] == 3)
    assert [paper.is_new for paper in browsing.load(library, [1, 2, 3, 4])] == [True, True, False, True]
    assert browsing.revision(library) == before


def test_seen_papers_stay_in_new_until_it_is_left(gardener):
    gardener.click_shelf("New")
    gardener.click_row(1)
    gardener.until(lambda: not browsing.paper(gardener.library, 2).is_new)
    gardener.press("S")
    assert len(gardener.titles) == 4 and gardener.paper.id == 2
    gardener.click_shelf("Starred")
    gardener.click_shelf("New")
    assert "Ferns in Shade" not in gardener.titles
    gardener.click("Mark all as seen")
    assert (gardener.titles, gardener.shelves["New"]) == ([], 0)
    gardener.click("Undo")
    assert "Algae at Night" in gardener.titles


def test_a_paper_marked_as_new_stays_so_while_it_is_on_show(gardener):
    gardener.press("Ctrl+A")
    gardener.command("Mark as seen")
    gardener.click_row(2)
    gardener.command("Mark as new")
    gardener.click_row(2)
    linger(gardener)
    assert gardener.shelves["New"] == 1


def test_a_look_during_another_programs_import_is_saved_after_it(gardener, library):
    with library.store.write("Import"):
        gardener.press("J", settles=False)
        gardener.qtbot.wait(LOOK_MILLISECONDS + 300)
        ended = []
        gardener.window.session.edit(lambda _: None, ended.append)
        gardener.qtbot.waitUntil(lambda: bool(ended))  # so nothing is waiting for the lock
        assert gardener.shelves["New"] == 4
    gardener.until(lambda: gardener.shelves["New"] == 3)


def test_nested_names_follow_a_renamed_parent_and_may_repeat_under_another(teacher, library):
    reading_lists.rename(library, reading_lists.find(library, "Teaching").id, "Courses")
    reading_lists.rename(library, reading_lists.find(library, "Week 1").id, "Week 2")
    reading_lists.rename(library, reading_lists.find(library, "Courses / Week 1").id, "Week 2")
    teacher.until(lambda: "Courses / Week 2" in teacher.shelves)
    assert lists_on_show(teacher) == ["Courses", "-Week 2", "Research", "-Week 2"]
