"""Papers like others, and tags that would suit a paper. Nothing here changes the library."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from longlist.library import Library
from longlist.library.discovering import comparing, triaging
from longlist.library.discovering.cached_answers import CachedAnswer
from longlist.library.organising import reading_lists
from longlist.model.change import Changed
from longlist.model.paper import Tag
from longlist.model.progress import Progress, silently
from longlist.storage import tags

if TYPE_CHECKING:  # SciPy is slow to load
    from longlist.discovery.pool import Pool
    from longlist.discovery.tag_guesses import TagGuesser

_MOST_TAGS = 3
_EXAMPLES_OF_EACH_TAG = 40
_TAGGED_PAPERS: CachedAnswer[dict[int, list[int]]] = CachedAnswer(
    lambda db, previous: tags.latest_papers(db, _EXAMPLES_OF_EACH_TAG),
    Changed.PAPER_TAGS | Changed.TAGS | Changed.MARKS,
)
_guessers: "WeakKeyDictionary[Pool, TagGuesser]" = WeakKeyDictionary()


def similar(
    library: Library,
    papers: Sequence[int],
    limit: int,
    *,
    among: Sequence[int] | None = None,
    progress: Progress = silently,
) -> list[int]:
    """The papers most like these, best first, outside the trash. A limit of 0 is none."""
    from longlist.discovery.similarity import most_like

    return most_like(comparing.pool_of(library, among, progress), papers, limit)


def like_list(library: Library, list_id: int, limit: int, progress: Progress = silently) -> list[int]:
    """The papers most like a list, without those that were rejected for it."""
    listed, rejected = reading_lists.paper_ids(library, list_id), set(triaging.rejected(library, list_id))
    found = similar(library, listed, limit + len(rejected), progress=progress)
    return [paper for paper in found if paper not in rejected][:limit]


def suggested_tags(library: Library, paper: int, progress: Progress = silently) -> list[Tag]:
    """Those of the user's tags that the paper lacks and seems to deserve, the likeliest first."""
    with library.store.read() as db:
        tagged, own = _TAGGED_PAPERS.of(library), tags.usage(db, [paper])
        known = tags.names_and_colours(db, tagged)
    if not tagged:
        return []
    from longlist.discovery.tag_guesses import TagGuesser

    pool = comparing.pool_of(library, progress=progress)
    guesser = _guessers.get(pool)
    if guesser is None or guesser.tagged != tagged:
        guesser = _guessers[pool] = TagGuesser(pool, tagged)
    return [known[tag] for tag in guesser.guess(pool, paper) if tag not in own][:_MOST_TAGS]
