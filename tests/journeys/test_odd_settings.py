"""A settings file that was edited by hand, or by another version, never stops the window."""

import json

import pytest

from longlist.gui.panes.sidebar.folding import FOLDED
from longlist.library.organising import reading_lists
from longlist.system.settings import Settings
from tests.driving import User
from tests.invented import add, record

HUGE = 10**30


@pytest.fixture
def start(qtbot, library):
    """Starts with these settings, in a library whose list 1 has one paper."""
    add(library, record("Moss on Stones"))
    reading_lists.create(library, "Bogs", [1])

    def run(**values):
        Settings().path.parent.mkdir(parents=True, exist_ok=True)
        Settings().path.write_text(json.dumps({"table": True, **values}), encoding="utf-8")
        return User(qtbot, library.path)

    return run


@pytest.mark.parametrize(
    "layout",
    [
        {"shown": "title", "widths": {}},
        {"shown": ["title", "gone"], "widths": {"gone": 3, "title": float("nan")}},
    ],
)
def test_odd_columns_leave_the_title_in_view(start, library, layout):
    with start(columns={str(library.path): {"all 0": layout}}) as user:
        assert user.titles == ["Moss on Stones"] and not user.window.table.isColumnHidden(0)


@pytest.mark.parametrize(
    "place",
    [
        ["list", float("inf"), "", "title", 0],
        ["list", HUGE, "", "title", 0],
        ["all", 0, "", "title", HUGE],
        ["all", 0, "", "remark", 0, True],
        ["all", 0, "", "relevance", 0, True],
        ["list", 1, "", "relevance", {"section": []}],
        "list",
    ],
)
def test_an_odd_last_place_still_shows_the_papers(start, library, place):
    with start(places={str(library.path): place}) as user:
        assert user.titles == ["Moss on Stones"]


@pytest.mark.parametrize("odd", [3, "x", {"a": 1}, [[], {}, None, HUGE]])
def test_odd_folds_and_sizes_still_show_a_list(start, library, odd):
    path = str(library.path)
    folds = {"sidebar_folded": {path: odd}, "folded_sections": {f"{path}#1": odd}}
    with start(**folds, layout={"window": odd, "whole": odd}, columns={path: odd}) as user:
        user.click_shelf("Bogs")
        assert user.titles == ["Moss on Stones"]


def test_what_another_window_has_remembered_is_kept(start, library):
    with start() as user:
        Settings().set(FOLDED, {"/other.longlist": ["LISTS"]})
        sidebar = user.window.sidebar
        sidebar.collapse(sidebar.shelves.index_of(next(node for node in user.sidebar_rows if node.children)))
    assert set(Settings().get(FOLDED)) == {"/other.longlist", str(library.path)}
