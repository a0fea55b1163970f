"""Papers like others, and tags that would suit a paper. Nothing here changes the library."""

from collections.abc import Sequence

from longlist.domain.paper import Tag
from longlist.domain.progress import Progress, silently
from longlist.library import Library, features
from longlist.library.remembering import Remembered
from longlist.store import tags
from longlist.store.values import Db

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
    from longlist.discovery.tag_guesses import TagGuesser

    with library.store.read() as db:
        tagged, own = _EXAMPLES.of(library), tags.usage(db, [paper])
        known = {tag.id: tag for tag in tags.everything(db)}
    if not tagged:
        return []
    guesser = features.built_on(library, TagGuesser, features.signals(library, progress=progress), tagged)
    return [known[tag] for tag in guesser.guess(paper) if tag not in own][:_MOST_TAGS]


def _examples(db: Db, before: object) -> dict[int, list[int]]:
    from longlist.discovery.tag_guesses import MOST_EXAMPLES

    return tags.latest_papers(db, MOST_EXAMPLES)


_EXAMPLES: Remembered[dict[int, list[int]]] = Remembered(_examples, "paper_tags", "tags", "marks")
