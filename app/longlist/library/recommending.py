"""Papers like others, and tags that would suit a paper. Nothing here changes the library."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from longlist.domain.paper import Tag
from longlist.domain.progress import Progress, silently
from longlist.library import Library, features
from longlist.store import tags

if TYPE_CHECKING:
    from longlist.discovery.signals import Signals
    from longlist.discovery.tag_guesses import TagGuesser

_MOST_TAGS = 3


def similar(
    library: Library,
    papers: Sequence[int],
    limit: int,
    *,
    among: Sequence[int] | None = None,
    without: Sequence[int] = (),
    progress: Progress = silently,
) -> list[int]:
    """The papers most like these, best first, outside the trash. A limit of 0 is none."""
    from longlist.discovery.similarity import most_like

    return most_like(features.signals(library, among, progress), papers, limit, without)


def suggested_tags(library: Library, paper: int, progress: Progress = silently) -> list[Tag]:
    """Those of the user's tags that the paper lacks and seems to deserve, the likeliest first."""
    from longlist.discovery.tag_guesses import MOST_EXAMPLES

    with library.store.read() as db:
        tagged, own = tags.latest_papers(db, MOST_EXAMPLES), tags.usage(db, [paper])
        known = {tag.id: tag for tag in tags.everything(db)}
    if not tagged:
        return []
    examples = tuple((tag, tuple(papers)) for tag, papers in tagged.items())
    guesses = _guesser(features.signals(library, progress=progress), examples).guess(paper)
    return [known[tag] for tag in guesses if tag not in own][:_MOST_TAGS]


@lru_cache(maxsize=1)
def _guesser(signals: Signals, tagged: tuple[tuple[int, tuple[int, ...]], ...]) -> TagGuesser:
    from longlist.discovery.tag_guesses import TagGuesser

    return TagGuesser(signals, dict(tagged))
