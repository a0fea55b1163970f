"""Names the few first pages that a record may belong to, at a cost that does not grow with their number."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from longlist.catalogues.page_rules import Page
from longlist.catalogues.title_wording import title_of

_RUN = 4  # words
_WORDS_PROBED = 120  # of an abstract
_LEAST_SHARE = 0.14  # of its runs. Punctuation counts here, so fewer agree than of the rules' shingles
_MOST_PAGES_A_RUN = 12  # a commoner one is a stock phrase
_MOST_PAGES_A_TITLE = 50
_NEEDS_PARSING = re.compile(r"[\\$&<*{+#]|[^ -~]")
_NO_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())


class PageFinder:
    def __init__(self, pages: Mapping[int, Page]) -> None:
        self._pages = pages
        self._by_title: defaultdict[str, list[int]] = defaultdict(list)
        self._by_id: defaultdict[str, list[int]] = defaultdict(list)
        for number, page in pages.items():
            for letters in page.titles:
                self._by_title[letters].append(number)
            for name in filter(None, (page.clues.doi, page.clues.arxiv)):
                self._by_id[name.lower()].append(number)

    def with_title(self, letters: str) -> list[int]:
        return self._by_title.get(letters, [])[:_MOST_PAGES_A_TITLE]

    def with_id(self, name: str) -> list[int]:
        return self._by_id.get(name.lower(), [])

    def with_abstract(self, abstract: str) -> list[int]:
        words = abstract.lower().split(None, _WORDS_PROBED)
        found = self._by_run.keys() & _runs(words, stride=_RUN)
        least = max(_LEAST_SHARE * len(words) / _RUN, 2)
        if len(found) < least:
            return []
        shared = Counter(number for run in found for number in self._by_run[run])
        return [number for number, count in shared.items() if count >= least]

    @cached_property
    def _by_run(self) -> dict[int, tuple[int, ...]]:
        found: dict[int, tuple[int, ...]] = {}
        for number, page in self._pages.items():
            text = unicodedata.normalize("NFKC", page.first.text).lower().replace("-\n", "").replace("’", "'")
            alone = (number,)
            for run in set(_runs(text.split(), stride=1)):
                known = found.get(run, ())
                if len(known) < _MOST_PAGES_A_RUN:
                    found[run] = known + alone
        return found


def letters_in(title: str) -> str:
    """As `title_of(title).letters`, and several times as quick for most."""
    if _NEEDS_PARSING.search(title):
        return title_of(title).letters
    return title.encode().translate(None, _NO_LETTERS).lower().decode()


def _runs(words: list[str], stride: int) -> Iterator[int]:
    return map(hash, zip(*(words[offset::stride] for offset in range(_RUN)), strict=False))
