"""New for your lists, in the window."""

import pytest

from longlist.gui.features.new_for_lists import finder
from longlist.gui.features.new_for_lists.new_for_lists import NewForLists
from longlist.library.organising import reading_lists
from tests import subjects
from tests.invented import add, record


@pytest.fixture
def new(library, user):
    """The three new papers on bells, which another process imported, and which wait for the list."""
    reading_lists.create(library, "Bells", subjects.fill(library)["bells"][:5])
    names = ("bells", "bells", "bells", "moss")
    return add(
        library, *(record(f"No. {n}", subjects.abstract(name, 90 + n)) for n, name in enumerate(names))
    )[:3]


def suggested(user):
    return [each.paper.id for each in user.feature(NewForLists).waiting.first]


def open_list(user):
    user.until(lambda: user.window.browser.overview.suggested == {1: 3})
    assert [
        node.item.suggested for node in user.window.sidebar.shelves.root.descendants() if node.item.list_id
    ] == [3]
    user.click_shelf("Bells")


def test_suggestions_are_added_and_dismissed_in_the_list_and_outlast_a_restart(user, library, new):
    open_list(user)
    user.click("Add: No. 0")
    user.click("Dismiss: No. 1")
    assert user.titles[-1] == "No. 0" and suggested(user) == new[2:]
    user.click("Undo")
    assert sorted(suggested(user)) == new[1:]
    user.click("Dismiss: No. 1")
    user.restart()
    user.until(lambda: suggested(user) == new[2:])
    user.command("More like this list")
    assert new[2] in user.window.table.rows and new[1] not in user.window.table.rows
    assert not user.feature(NewForLists).bar.isVisible()


def test_suggestions_found_by_a_worker_are_read_and_answered_by_keys(monkeypatch, user, library, request):
    monkeypatch.setattr(finder, "MOST_IN_WINDOW", 0)
    request.getfixturevalue("new")
    open_list(user)
    first, second, third = suggested(user)
    user.command("New for this list")
    user.press("J", "K")
    assert user.paper.id == first
    user.press("Y", "N", settles=False)
    user.settle()
    assert user.paper.id == third and reading_lists.paper_ids(library, 1)[5:] == [first]
    user.press("Ctrl+Z")
    assert suggested(user) == [second, third]
    user.click("Add all")
    user.click("Show the list")
    assert user.window.table.rows[5:] == [first, second, third]
