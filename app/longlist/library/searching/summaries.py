"""What the user has done with the selected papers."""

from collections.abc import Sequence

from longlist.library import Library
from longlist.model.summary import Summary
from longlist.storage import summaries


def load(library: Library, papers: Sequence[int]) -> Summary:
    with library.store.read() as db:
        return summaries.load(db, papers)
