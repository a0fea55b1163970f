"""Where the user stopped reading each PDF. Reading is no edit, so this is outside undo and the change log."""

from longlist.library import Library
from longlist.storage import reading_places


def recall(library: Library, file: int) -> float:
    """In pages from the top of the first, such as 8.5 for the middle of the ninth."""
    with library.store.read() as db:
        return reading_places.get(db, file)


def remember(library: Library, file: int, place: float) -> bool:
    """Rather than wait for another writer, it does nothing and returns False."""
    if library.store.is_being_written():
        return False
    with library.store.housekeeping() as db:
        reading_places.put(db, file, place)
    return True
