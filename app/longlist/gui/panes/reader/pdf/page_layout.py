"""Where the pages lie in one tall column, at one scale."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from statistics import median_low

from PySide6.QtCore import QRect
from PySide6.QtGui import QTransform

from longlist.model.pdf import PageContent, Tile

GAP = 10  # pixels around each page
_TILE = 1024  # pixels

Sizes = Sequence[tuple[float, float]]


def scale_to_fit(sizes: Sizes, width: int) -> float:
    """For the usual page, so that one that lies on its side does not shrink all the others."""
    return max(width - 2 * GAP, 50) / median_low(size[0] for size in sizes)


class PageLayout:
    """`scale` is in pixels a point. A place is in pages from the top, such as 8.5."""

    def __init__(self, sizes: Sizes, scale: float, least_width: int) -> None:
        self.scale, self._sizes = scale, sizes
        self._tops = [0, *accumulate(round(height * scale) + GAP for _, height in sizes)]
        self.width = max(round(max(width for width, _ in sizes) * scale) + 2 * GAP, least_width)
        self.height = self._tops[-1] + GAP

    def area(self, page: int) -> QRect:
        width, height = (round(side * self.scale) for side in self._sizes[page])
        return QRect((self.width - width) // 2, self._tops[page] + GAP, width, height)

    def page_at(self, y: float) -> int:
        return min(max(bisect_right(self._tops, y) - 1, 0), len(self._sizes) - 1)

    def pages_in(self, area: QRect) -> range:
        return range(self.page_at(area.top()), self.page_at(area.bottom()) + 1)

    def place_at(self, y: float) -> float:
        page = self.page_at(y)
        return page + (y - self._tops[page]) / (self._tops[page + 1] - self._tops[page])

    def y_of(self, place: float) -> int:
        page = min(max(int(place), 0), len(self._sizes) - 1)
        return round(self._tops[page] + min(place - page, 1) * (self._tops[page + 1] - self._tops[page]))

    def transform(self, page: int, content: PageContent) -> QTransform:
        """From the page's own coordinates to the column's."""
        corner = self.area(page).topLeft()
        return QTransform(*content.matrix) * QTransform(self.scale, 0, 0, self.scale, corner.x(), corner.y())

    def tiles_in(self, area: QRect, density: float, is_dark: bool) -> Iterator[Tile]:
        """`density` is the screen's pixels for each of Qt's."""
        scale = self.scale * density
        for page in self.pages_in(area):
            whole = self.area(page)
            part = area.intersected(whole).translated(-whole.topLeft())
            if part.isEmpty():
                continue
            width, height = (round(side * scale) for side in self._sizes[page])
            for top in _starts(part.top() * density, min((part.bottom() + 1) * density, height)):
                for left in _starts(part.left() * density, min((part.right() + 1) * density, width)):
                    yield Tile(
                        page, scale, left, top, min(_TILE, width - left), min(_TILE, height - top), is_dark
                    )


def _starts(first: float, end: float) -> range:
    return range(int(first // _TILE * _TILE), int(end), _TILE)
