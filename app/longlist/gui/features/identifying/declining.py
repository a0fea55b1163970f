"""Remembers for each library that an offer was dismissed, until a paper with a higher id arrives."""

from pathlib import Path

from longlist.library import Library
from longlist.system.settings import Setting


def decline(library: Library, offer: Setting[dict[str, int]], newest: int) -> None:
    others = {path: seen for path, seen in library.settings.get(offer).items() if Path(path).exists()}
    library.settings.set(offer, {**others, str(library.path): newest})


def is_declined(library: Library, offer: Setting[dict[str, int]], newest: int) -> bool:
    declined = library.settings.get(offer).get(str(library.path), 0)
    return isinstance(declined, int) and newest <= declined
