"""Answers that take a pass over the library, kept until the tables that they come from change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar
from weakref import WeakKeyDictionary

from longlist.library import Library, browsing
from longlist.store import papers
from longlist.store.changes import Revision
from longlist.store.values import Db

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")


class Remembered(Generic[T]):
    """`read` is given the answer that is out of date, if there is one. Nobody may change an answer."""

    def __init__(self, read: Callable[[Db, T | None], T], *tables: str) -> None:
        self._read, self._tables = read, tables
        self._answers: WeakKeyDictionary[Library, tuple[Revision, T]] = WeakKeyDictionary()

    def of(self, library: Library) -> T:
        seen, answer = self._answers.get(library, ((0, 0), None))
        with library.store.read() as db:
            seen, change = browsing.changes_since(library, seen)
            if answer is None or (change is not None and change.touches(*self._tables)):
                answer = self._read(db, answer)
        self._answers[library] = seen, answer
        return answer


def _stamps(db: Db, before: NDArray[np.int64] | None) -> NDArray[np.int64]:
    import numpy as np

    now = np.array(papers.text_stamps(db), dtype=np.int64).reshape(-1, 2).T.copy()
    return before if before is not None and np.array_equal(before, now) else now


STAMPS = Remembered(_stamps, "papers")
"""Every paper's id, ascending, and text stamp, as two rows. It is the same object while they are the same."""
