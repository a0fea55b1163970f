"""Filters, saved searches, search tips, empty states and the trash, by mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from longlist.gui.features.searching.filter_names import filter_name
from longlist.gui.features.searching.filters import Filters
from longlist.library.organising import marking, tagging
from longlist.library.searching import browsing
from longlist.model.query_parser import parse
from longlist.model.work_type import WorkType
from tests.invented import add, record


def click_item(user, view, number):
    index = view.model().index(number, 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
    user.settle()


def open_filter(user, kind):
    panel = user.feature(Filters).panel
    if not panel.isVisible():
        user.click("Filter")
    click_item(user, panel.kinds, panel.kinds.row(panel.kinds.findItems(kind, Qt.MatchFlag.MatchExactly)[0]))
    return panel


def offered(panel):
    return {offer.name: offer.papers for offer in panel.offers.shown}


def tick(user, panel, name):
    click_item(user, panel.values, list(offered(panel)).index(name))


def saved(library):
    return {search.name: search.query for search in browsing.overview(library).searches}


def test_journals_and_types_are_filtered_and_a_click_removes_a_filter(gardener, library, qtmodeltester):
    add(library, record("Reeds", container="Moss & Fern Letters", type=WorkType.ARTICLE_JOURNAL))
    gardener.until(lambda: len(gardener.titles) == 5)
    panel = open_filter(gardener, "Venue")
    qtmodeltester.check(panel.offers)
    assert offered(panel) == {"MockMeet": 2, "ToyConf": 2, "Moss & Fern Letters": 1}
    tick(gardener, panel, "Moss & Fern Letters")
    assert gardener.titles == ["Reeds"]
    tick(gardener, panel, "ToyConf")
    assert len(gardener.titles) == 3
    tick(gardener, open_filter(gardener, "Type"), WorkType.ARTICLE_JOURNAL.label)
    assert gardener.titles == ["Reeds"]
    gardener.click("Done")
    gardener.click(f"Remove the filter Type: {WorkType.ARTICLE_JOURNAL.label}")
    assert len(gardener.titles) == 3
    gardener.click("Remove the filter Venue: Moss & Fern Letters or ToyConf")
    assert len(gardener.titles) == 5


def test_hundreds_of_keywords_fit_the_screen_and_are_found_by_typing(gardener, library):
    add(library, record("Reeds", tags=tuple(f"word {number}" for number in range(400))))
    tagging.add(library, "mine", [1, 2])
    gardener.until(lambda: len(gardener.window.browser.overview.tags) == 401)
    assert offered(open_filter(gardener, "Tag")) == {"mine": 2}
    panel = open_filter(gardener, "Keyword")
    assert len(offered(panel)) == 400 and panel.screen().availableGeometry().contains(panel.geometry())
    gardener.type("399")
    tick(gardener, panel, "word 399")
    assert gardener.titles == ["Reeds"]


def test_a_value_that_no_paper_has_stays_until_it_is_unticked(gardener):
    gardener.search("(venue:Nowhere OR venue:toyconf)")
    panel = open_filter(gardener, "Venue")
    tick(gardener, panel, "MockMeet")
    assert "Nowhere" in gardener.window.pane.search.text() and len(gardener.titles) == 4
    tick(gardener, panel, "Nowhere")
    assert "Nowhere" not in gardener.window.pane.search.text()


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("year:2030..2031", "Year: 2030 to 2031"),
        ("year:<2030", "Year: 2029 or earlier"),
        ("(status:none OR status:to-read)", "Status: None or To read"),
        ("(is:starred OR tag:mo*)", "Starred or Tag: mo…"),
        ("-is:listed", "Without “In a list”"),
        ("publisher:toy", "Publisher: toy"),
    ],
)
def test_a_filter_is_named_in_words(query, name):
    assert filter_name(parse(query)) == name


def test_a_search_is_saved_as_it_is_shown_and_changed_by_mouse(gardener, library):
    gardener.press("Ctrl+F")
    gardener.type("sha")
    shown = set(gardener.titles)
    gardener.click("Save search…")
    gardener.type("Shady")
    gardener.click("Save")
    assert saved(library) == {"Shady": "sha*"} and set(gardener.titles) == shown and len(shown) == 2
    tick(gardener, open_filter(gardener, "Year"), "2031")
    gardener.click("Done")
    gardener.click("Save changes to “Shady”")
    assert saved(library) == {"Shady": "sha* year:2031"}
    gardener.click("Edit saved search…")
    gardener.type("Damp")
    gardener.dialog.query.setText("(moss")
    gardener.click("Save")
    assert "never closed" in gardener.dialog.problem.text()
    gardener.dialog.query.setText("moss")
    gardener.click("Save")
    assert saved(library) == {"Damp": "moss"} and gardener.titles == ["Moss on Stones"]
    gardener.click("Delete saved search")
    assert saved(library) == {}


def test_a_tip_puts_an_example_into_the_box_and_the_cross_clears_it(gardener):
    gardener.click("Search tips")
    menu = gardener.app.activePopupWidget()
    (example,) = [action for action in menu.actions() if action.text().startswith("By an author")]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(example).center())
    gardener.settle()
    gardener.type("fiktiv")
    assert gardener.titles == ["Algae at Night"]
    gardener.click("Clear")
    assert len(gardener.titles) == 4


def test_a_link_leads_from_an_empty_result_to_its_paper_in_the_trash(gardener, library):
    (paper,) = add(library, record("Reeds", doi="10.5555/reeds(1)2"))
    marking.trash(library, [paper, 1])
    gardener.until(lambda: gardener.shelves["Trash"] == 2)
    gardener.click_shelf("Starred")
    gardener.search("doi.org/10.5555/REEDS(1)2.")
    gardener.click("Search all papers")
    assert gardener.button("Add this paper…")
    gardener.click("Search the trash")
    assert gardener.titles == ["Reeds"]
    gardener.click("Restore")
    assert not browsing.paper(library, paper).trashed
    gardener.click("Empty the trash…")
    gardener.click("Delete")
    gardener.until(lambda: not browsing.load(library, [1]))
    assert not gardener.button("Restore").isEnabled() and not gardener.button("Empty the trash…").isEnabled()


def test_filters_that_leave_nothing_can_be_dropped(gardener):
    gardener.search("moss year:2029")
    gardener.click("Search without the filters")
    assert gardener.titles == ["Moss on Stones"]
