"""What has been read of the PDF on show, and the asking for more."""

import re
from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from longlist.gui.panes.reader.pdf.loader import PdfLoader, Question, Urgency
from longlist.model.attachment import Annotation
from longlist.model.errors import LonglistError
from longlist.model.pdf import PageContent, PdfShape, Tile
from longlist.pdf.reader import PdfReader

_MOST_TILE_BYTES = 24 * 2**20  # of the tiles that are not needed now
_MOST_CONTENTS = 120  # pages
_PAGES_A_QUESTION = 10  # few, since a page that comes into view waits for the answer


class OpenPdf:
    """`arrived` is called when there is more to show, and `surveyed` when more is known of the whole."""

    def __init__(
        self,
        loader: PdfLoader,
        path: Path,
        shape: PdfShape,
        arrived: Callable[[], object],
        surveyed: Callable[[], object],
    ) -> None:
        self.shape = shape
        self.tiles: OrderedDict[Tile, QImage] = OrderedDict()  # the one shown last at the end
        self.contents: OrderedDict[int, PageContent] = OrderedDict()
        self.faults: dict[int, str] = {}  # by page: why it cannot be shown
        self.own_annotations: list[Annotation] = []  # those that the file itself holds
        self.is_scan = False
        self._loader, self._path, self._arrived, self._surveyed = loader, path, arrived, surveyed
        self._needed: set[Tile] = set()
        self._texts: dict[range, list[str]] = {}  # only the loader's thread uses it
        pages = range(len(shape.sizes))
        self._batches = [pages[at : at + _PAGES_A_QUESTION] for at in pages[::_PAGES_A_QUESTION]]

    def survey(self) -> None:
        """Goes through the whole file when nothing else is waiting."""
        first = self._batches[0]
        has_text = Question(
            (self, "text"), lambda reader: self._texts_of(first, reader), self._judge, _ignore
        )
        marked = (
            Question((self, batch), partial(_annotations, self._path, batch), self._keep_annotations, _ignore)
            for batch in self._batches
        )
        self._loader.ask(Urgency.LATER, [has_text, *marked])

    def need(self, in_view: list[Tile], pages: Iterable[int], near: list[Tile]) -> None:
        """Asks for what is missing of these, in this order, and no longer for anything else."""
        self._needed = {*in_view, *near}
        for tile in filter(self.tiles.__contains__, (*near, *in_view)):
            self.tiles.move_to_end(tile)
        questions = [*map(self._tile, in_view), *map(self._content, pages), *map(self._tile, near)]
        self._loader.ask(Urgency.IN_VIEW, filter(None, questions))

    def find(self, pattern: re.Pattern[str] | None, counted: Callable[[dict[int, int]], object]) -> None:
        """`counted` gets the number of matches on each page, a few pages at a time."""

        def count(batch: range, reader: PdfReader) -> dict[int, int]:
            texts = zip(batch, self._texts_of(batch, reader), strict=True)
            return {page: len(pattern.findall(text)) for page, text in texts if pattern}

        def skip(batch: range, error: LonglistError) -> None:
            counted(dict.fromkeys(batch, 0))

        questions = (
            Question((counted, batch), partial(count, batch), counted, partial(skip, batch))
            for batch in self._batches
        )
        self._loader.ask(Urgency.FINDING, questions if pattern else ())

    def _texts_of(self, batch: range, reader: PdfReader) -> list[str]:
        if batch not in self._texts:
            self._texts[batch] = reader.texts(self._path, batch)
        return self._texts[batch]

    def _tile(self, tile: Tile) -> Question | None:
        def draw(reader: PdfReader) -> QImage:
            pixels = reader.draw(self._path, tile)
            return QImage(pixels, tile.width, tile.height, QImage.Format.Format_RGB32).copy()

        def keep(image: QImage) -> None:
            self.tiles[tile] = image
            spare = [one for one in self.tiles if one not in self._needed]
            while sum(self.tiles[one].sizeInBytes() for one in spare) > _MOST_TILE_BYTES:
                del self.tiles[spare.pop(0)]
            self._arrived()

        if tile in self.tiles or tile.page in self.faults:
            return None
        return Question((self, tile), draw, keep, partial(self._fail, tile.page))

    def _content(self, page: int) -> Question | None:
        def keep(content: PageContent) -> None:
            self.contents[page] = content
            if len(self.contents) > _MOST_CONTENTS:
                self.contents.popitem(last=False)
            self._arrived()

        if page in self.contents:
            self.contents.move_to_end(page)
        if page in self.contents or page in self.faults:
            return None
        return Question(
            (self, page), lambda one: one.content(self._path, page), keep, partial(self._fail, page)
        )

    def _fail(self, page: int, error: LonglistError) -> None:
        self.faults[page] = str(error)
        self._arrived()

    def _judge(self, texts: list[str]) -> None:
        self.is_scan = not any(map(str.strip, texts))
        self._surveyed()

    def _keep_annotations(self, found: list[Annotation]) -> None:
        if found:
            self.own_annotations += found
            self._surveyed()


def _annotations(path: Path, batch: range, reader: PdfReader) -> list[Annotation]:
    return reader.annotations(path, batch)


def _ignore(error: LonglistError) -> None:
    """The page that is at fault says so when it is shown."""
