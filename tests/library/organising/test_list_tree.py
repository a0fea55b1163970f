"""Lists inside lists."""

import pytest

from longlist.library.organising import history, list_tree, reading_lists
from longlist.library.searching import browsing
from longlist.model.reading_list import in_tree_order


def tree(library):
    return ["-" * depth + name for _, depth, name in in_tree_order(browsing.overview(library).lists)]


@pytest.mark.parametrize(("moved", "into"), [(0, 1), (1, 0)])
def test_a_list_that_is_moved_beside_its_namesake_gets_a_number(library, moved, into):
    parents = [reading_lists.create(library, name) for name in ("Moss", "Ferns")]
    weeks = [list_tree.create_inside(library, parent, "Week") for parent in parents]
    before = tree(library)
    assert list_tree.move(library, weeks[moved], parents[into]) == ("Week", "Week (2)")
    assert [name for name in tree(library) if "Week" in name] == ["-Week", "-Week (2)"]
    history.undo(library)
    assert tree(library) == before


def test_so_does_one_that_moves_up_when_its_parent_is_deleted(library):
    outer = reading_lists.create(library, "Moss")
    inner = list_tree.create_inside(library, outer, "Spring")
    for parent in (inner, outer):
        list_tree.create_inside(library, parent, "Week")
    reading_lists.delete(library, inner)
    assert tree(library) == ["Moss", "-Week", "-Week (2)"]
