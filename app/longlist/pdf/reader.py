"""Reads PDFs in a process of its own, so that a bad file can crash or hang only that."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from longlist.model.attachment import Annotation
from longlist.model.errors import SystemFaultError
from longlist.model.pdf import PageContent, PdfError, PdfShape, Tile
from longlist.model.progress import Progress, silently
from longlist.system.workers import Worker, WorkerEndedError, WorkerNotStartedError

PATIENCE_SECONDS = 30.0
"""How long one call may take."""


class PdfReader:
    """A context manager, for one thread at a time. Every call raises PdfError if the file cannot be read.

    The process starts with the first call, and again after a file has brought it down.
    """

    def __init__(self, progress: Progress = silently, stage: str = "Reading a PDF") -> None:
        """`progress` is called while a call is slow, and may raise to give it up."""
        self._progress, self._stage = progress, stage
        self._worker: Worker[Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def process_id(self) -> int | None:
        return self._worker.process_id if self._worker else None

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.close()

    def let_go(self) -> None:
        """Closes the last file until it is needed again. Windows would not let an open one be moved."""
        if self._worker:
            with suppress(PdfError):
                self._run(_let_go)

    def page_count(self, path: Path) -> int:
        count: int = self.ask("document:page_count", path)
        return count

    def shape(self, path: Path) -> PdfShape:
        shape: PdfShape = self.ask("document:shape", path)
        return shape

    def texts(self, path: Path, pages: Sequence[int]) -> list[str]:
        """Each as `PageContent.text`. Ask for no more than about a hundred pages at a time."""
        texts: list[str] = self.ask("pages:texts", path, pages)
        return texts

    def content(self, path: Path, page: int) -> PageContent:
        content: PageContent = self.ask("pages:content", path, page)
        return content

    def annotations(self, path: Path, pages: Sequence[int]) -> list[Annotation]:
        """The highlights, underlines and notes that the file itself holds."""
        found: list[Annotation] = self.ask("annotations:in_file", path, pages)
        return found

    def draw(self, path: Path, tile: Tile) -> bytes:
        """Rows of pixels as blue, green, red and a spare byte. What `annotations` gives is not drawn."""
        pixels: bytes = self.ask("drawing:draw", path, tile)
        return pixels

    def ask(self, function: str, path: Path, *arguments: object) -> Any:
        """Calls "module:function" of this package with the open `Document` and the arguments."""
        return self._run(_call, function, path, arguments)

    def _run(self, work: Callable[..., list[Any]], *arguments: object) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS

        def waiting() -> None:
            self._progress(self._stage, 0, 0)
            if time.monotonic() > deadline:
                raise PdfError(f"Reading it took more than {PATIENCE_SECONDS:g} seconds, so it was given up.")

        if self._worker:
            self._worker.call_next(work, *arguments)
        else:
            self._worker = Worker("Reading a PDF", work, *arguments, takes_more=True)
            self._worker.start()
        try:
            (answer,) = self._worker.results(waiting=waiting)
        except WorkerNotStartedError as error:
            self.close()
            raise SystemFaultError(f"The reader of PDFs could not start: {error}.") from error
        except WorkerEndedError as error:
            self.close()
            raise PdfError("It is damaged or needs too much memory: the reader of PDFs stopped.") from error
        except BaseException:
            self.close()  # it may still be at work
            raise
        if isinstance(answer, PdfError):
            raise answer
        return answer


def _let_go(progress: Progress) -> list[None]:
    from longlist.pdf.document import close_last

    close_last()
    return [None]


def _call(function: str, path: Path, arguments: Sequence[object], progress: Progress) -> list[Any]:
    """What the process does. A refusal is a result, since the process can go on after it."""
    from longlist.pdf.document import opened

    module, name = function.split(":")
    try:
        with opened(path) as document:
            return [getattr(import_module(f"longlist.pdf.{module}"), name)(document, *arguments)]
    except PdfError as error:
        return [error]
