"""Downloads the next few catalogues while one is being searched."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Self

from longlist.catalogues.cache import Catalogue
from longlist.catalogues.services import Service
from longlist.library import Library
from longlist.library.identifying.cataloguing import Catalogues
from longlist.model.errors import CancelledError
from longlist.model.identification import Edition
from longlist.model.progress import Progress

_MOST_AT_ONCE = 4
_PROGRESS_SECONDS = 0.1


class DownloadQueue:
    """A context manager. Downloads that are still running at its end are given up."""

    def __init__(self, library: Library, progress: Progress) -> None:
        self._library, self._progress = library, progress
        self._pool = ThreadPoolExecutor(_MOST_AT_ONCE, "catalogue")
        self._running: dict[Edition, tuple[Future[list[Catalogue]], Catalogues]] = {}
        self.notices: list[str] = []
        self._arrived = 0
        self._has_ended = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._has_ended = True
        self._pool.shutdown()

    @property
    def editions(self) -> list[Edition]:
        """In the order in which they will be taken."""
        return list(self._running)

    def add(self, edition: Edition, source: Service | None) -> bool:
        """Starts a download if there is room for it, and says whether there was."""
        # One at a time at first, since the first catalogues often have every paper.
        room = min(1 + self._arrived // 2, _MOST_AT_ONCE)
        # The years of a venue may share a file, which is then downloaded once.
        if len(self._running) >= room or any(one.venue == edition.venue for one in self._running):
            return False
        catalogues = Catalogues(self._library, self._stop_if_ended)
        self._running[edition] = self._pool.submit(catalogues.of_edition, edition, source), catalogues
        return True

    def take(self) -> list[Catalogue]:
        """Waits for the first edition. Raises what its download raised."""
        download, catalogues = self._running.pop(self.editions[0])
        self._progress("Downloading", 0, 0)
        while wait([download], _PROGRESS_SECONDS).not_done:
            self._progress("Downloading", 0, 0)
        self.notices += catalogues.notices
        found = download.result()
        self._arrived += 1
        return found

    def _stop_if_ended(self, stage: str, done: int, total: int) -> None:
        if self._has_ended:
            raise CancelledError
