"""Selected words, which may run over lines, columns and pages."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from longlist.model.pdf import PageContent
from longlist.text.page_text import Span, quotation

_MOST_PAGES = 100


class Spot(NamedTuple):
    """A gap between two characters."""

    page: int
    position: int


_START = Spot(0, 0)


@dataclass(frozen=True, slots=True)
class TextSelection:
    anchor: Spot = _START
    end: Spot = _START

    def __bool__(self) -> bool:
        return self.anchor != self.end

    @staticmethod
    def of(page: int, span: Span) -> "TextSelection":
        return TextSelection(Spot(page, span[0]), Spot(page, span[1]))

    @property
    def pages(self) -> range:
        first, last = sorted((self.anchor.page, self.end.page))
        return range(first, last + 1) if self else range(0)

    def extended_to(self, spot: Spot) -> "TextSelection":
        return TextSelection(self.anchor, spot) if abs(spot.page - self.anchor.page) < _MOST_PAGES else self

    def span_on(self, page: int, content: PageContent) -> Span:
        first, last = sorted((self.anchor, self.end))
        if page not in self.pages:
            return 0, 0
        start = first.position if page == first.page else 0
        return start, last.position if page == last.page else len(content.text)

    def text(self, contents: Mapping[int, PageContent]) -> str:
        read = ((page, contents[page]) for page in self.pages if page in contents)
        return " ".join(quotation(one.text, *self.span_on(page, one)) for page, one in read).strip()
