"""Which sections are folded. It is a setting, so that folding is no edit of the library."""

from collections.abc import Iterable
from typing import Any

from longlist.library import Library
from longlist.model.reading_list import UNPLACED, Heading
from longlist.system.settings import Setting

FOLDED = Setting[dict[str, Any]]("folded_sections", {})
_LISTS_KEPT = 200


def folded_in(library: Library, list_id: int) -> set[Heading]:
    stored = library.settings.get(FOLDED).get(_key(library, list_id))
    if not isinstance(stored, list):
        return set()
    return {each if isinstance(each, int) else UNPLACED for each in stored}


def fold(library: Library, list_id: int, headings: Iterable[Heading], is_folded: bool) -> None:
    before = folded_in(library, list_id)
    after = before.union(headings) if is_folded else before.difference(headings)
    if after == before:
        return
    stored = [None if each is UNPLACED else each for each in after]
    library.settings.set_entry(FOLDED, _key(library, list_id), stored or None, _LISTS_KEPT)


def _key(library: Library, list_id: int) -> str:
    return f"{library.path}#{list_id}"
