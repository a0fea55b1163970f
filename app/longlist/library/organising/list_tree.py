"""Lists inside lists."""

from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.model.names import tidy_name
from longlist.storage import list_names, lists


def create_inside(library: Library, parent: int, name: str) -> int:
    """Only the lists beside it must have other names."""
    name = tidy_name(name, "list")
    with library.store.write(f"Create list “{name}”") as db:
        reading_lists.require(db, parent)
        return lists.create(db, list_names.chosen(db, name, parent), parent)


def move(library: Library, list_id: int, parent: int | None) -> tuple[str, str]:
    """Return what the tree called it before and calls it now, which differ if the name is taken there."""
    with reading_lists.writing(library, list_id, "Move list") as db:
        before = list_names.shown(db)[list_id]
        reading_lists.nest(library, list_id, parent)
        return before, list_names.shown(db)[list_id]
