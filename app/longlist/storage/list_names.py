"""The names of nested lists.

A list's name is unique in the library, since queries and commands find it by that. A nested list whose own
name is taken is therefore called "Teaching / Week 1", and the tree shows only the last part.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from longlist.model.errors import InputError
from longlist.model.names import folded
from longlist.model.reading_list import NAME_JOINT, in_tree_order
from longlist.storage import lists, named
from longlist.storage.values import Db


def candidates(db: Db, name: str, parent: int | None) -> Iterator[str]:
    """What a list may be called, in order of preference. There is no end to them."""
    yield name
    if parent and (outer := lists.load(db, parent)):
        name = f"{outer.name}{NAME_JOINT}{name}"
        yield name
    yield from (f"{name} ({number})" for number in count(2))


def first_free(db: Db, name: str, parent: int | None, own: int | None = None) -> str:
    """`own` is the list that is to be called so, if it exists."""
    return next(one for one in candidates(db, name, parent) if named.find(db, "lists", one) in (None, own))


def shown(db: Db) -> dict[int, str]:
    """What the tree calls each list."""
    return {each.id: own_name for each, _, own_name in in_tree_order(lists.everything(db))}


def chosen(db: Db, name: str, parent: int | None, own: int | None = None) -> str:
    """The name to store for one that the user typed. It is refused if the tree could not show it so."""
    free = first_free(db, name, parent, own)
    if folded(name) in _shown_beside(db, parent, own) or not free.endswith(name):
        raise InputError(f"There is already a list “{name}”.")
    return free


@contextmanager
def kept_right(db: Db) -> Iterator[None]:
    """Around renaming, moving or deleting lists: no name is left with a former parent's in front.

    A list that arrives beside another of its name gets a number.
    """
    before = {each.id: (each, own_name) for each, _, own_name in in_tree_order(lists.everything(db))}
    yield
    renamed: set[int | None] = set()
    for each, _, _ in in_tree_order(lists.everything(db)):
        old, own_name = before.get(each.id, (each, each.name))
        if each.name != old.name:
            renamed.add(each.id)
            continue
        has_moved = each.parent != old.parent
        if has_moved:
            beside = _shown_beside(db, each.parent, each.id)
            own_name = next(one for one in candidates(db, own_name, None) if folded(one) not in beside)
        if own_name != old.name and (has_moved or each.parent in renamed):
            _rename(db, each.id, old.name, first_free(db, own_name, each.parent, each.id))
            renamed.add(each.id)


def _shown_beside(db: Db, parent: int | None, own: int | None) -> set[str]:
    return {
        folded(own_name)
        for each, _, own_name in in_tree_order(lists.everything(db))
        if each.parent == parent and each.id != own
    }


def _rename(db: Db, list_id: int, old: str, new: str) -> None:
    named.rename(db, "lists", list_id, new)
    # The user did not choose this name, so the list still follows a renaming in Zotero.
    db.execute("UPDATE source_lists SET name = ? WHERE list = ? AND name = ?", (new, list_id, old))
