"""Lists inside lists."""

from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.model.errors import InputError
from longlist.model.names import folded, tidy_name
from longlist.model.reading_list import in_tree_order
from longlist.storage import list_names, lists
from longlist.storage.values import Db


def create_inside(library: Library, parent: int, name: str) -> int:
    """Only the lists beside it must have other names."""
    name = tidy_name(name, "list")
    with library.store.write(f"Create list “{name}”") as db:
        return lists.create(db, _name_inside(db, parent, name), parent)


def _name_inside(db: Db, parent: int, name: str) -> str:
    outer = reading_lists.require(db, parent)
    for each, _, own_name in in_tree_order(lists.everything(db)):
        if each.parent == parent and folded(own_name) == folded(name):
            raise InputError(f"There is already a list “{own_name}” in “{outer.name}”.")
    return list_names.first_free(db, name, parent)
