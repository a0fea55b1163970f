"""Finds the records of one catalogue that have a link, or a title like a given one."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from longlist.catalogues.paper_links import addresses_of, telling_part
from longlist.catalogues.title_wording import Title, title_of
from longlist.model.citation import Citation
from longlist.model.lazy_records import LazyRecords
from longlist.model.record import Record

_LEAST_RATIO = 72  # of 100; low enough for a title that has lost two fifths, or gained a name
_MOST_NEAR = 4
_WORDS_LOOKED_UP = 4
_SHORTEST_START = 12  # letters
_ABSTRACTS_FOR_WORDS = 1000
_FEWEST_TO_COUNT = 300  # titles
_RAREST = 2000  # no word counts as rarer than once in so many titles


class TitleIndex:
    """Records are known by their positions, and fetched only when needed, as a library's are slow to load."""

    assumed_surprisal = 4.6  # that of a word in one title of a hundred
    is_search_result = False  # as opposed to all the papers of an edition or a library

    def __init__(
        self,
        titles: Iterable[str],
        record_at: Callable[[int], Record],
        links: Callable[[], Iterable[Citation]],
        abstracts: Sequence[str] = (),
    ) -> None:
        """`links` gives, in the order of the titles, citations that have at least their ids and links."""
        self.titles = [title_of(title) for title in titles]
        self.record_at, self._links, self.abstracts = record_at, links, abstracts
        self._letters = [title.letters for title in self.titles]
        self._in_order = sorted(range(len(self._letters)), key=self._letters.__getitem__)

    @staticmethod
    def of(records: Sequence[Record]) -> "TitleIndex":
        if isinstance(records, LazyRecords):
            return TitleIndex(records.titles, records.record_at, records.links, records.abstracts)
        titles = (record.citation.full_title for record in records)
        abstracts = [record.abstract for record in records]
        return TitleIndex(titles, records.__getitem__, lambda: (one.citation for one in records), abstracts)

    def linked(self, citation: Citation) -> list[int]:
        """Reading every record's links would be slow, so only those with a telling part of one are read."""
        wanted, (citations, text, starts) = addresses_of(citation), self._all_links
        parts = (re.escape(telling_part(*address)) for address in wanted)
        some = {
            bisect_right(starts, found.start()) - 1 for part in parts for found in re.finditer(part, text)
        }
        return [one for one in sorted(some) if not wanted.isdisjoint(addresses_of(citations[one]))]

    def starting_with(self, title: Title) -> list[int]:
        """A few, of which those with the very title come first."""
        first = bisect_left(self._in_order, title.letters, key=self._letters.__getitem__)
        agrees = str.startswith if len(title.letters) >= _SHORTEST_START else str.__eq__
        following = self._in_order[first : first + _MOST_NEAR]
        return [one for one in following if title.letters and agrees(self._letters[one], title.letters)]

    def near(self, title: Title) -> list[int]:
        """A few, among those that have one of its rarest words."""
        some = self._sharing_words(title, _WORDS_LOOKED_UP)
        found = process.extract(
            title.letters, some, scorer=fuzz.ratio, score_cutoff=_LEAST_RATIO, limit=_MOST_NEAR
        )
        return [position for _, _, position in found]

    def within(self, text: Title) -> list[int]:
        """Those whose whole title is a part of the text."""
        some = self._sharing_words(text, 2 * _WORDS_LOOKED_UP)
        return [one for one in some if len(some[one]) >= _SHORTEST_START and some[one] in text.letters]

    def surprisal(self, word: str) -> float:
        """How rare a word of one title is in the others. With few titles it is assumed."""
        if len(self.titles) < _FEWEST_TO_COUNT:
            return self.assumed_surprisal
        return math.log(min(len(self.titles) / max(len(self._with_word.get(word, ())) - 1, 1), _RAREST))

    def is_word(self, word: str) -> bool:
        return word in self._with_word or self._abstract_words[word] > 1

    def _sharing_words(self, title: Title, rarest: int) -> dict[int, str]:
        holders = sorted((self._with_word[word] for word in title.words if word in self._with_word), key=len)
        return {one: self._letters[one] for positions in holders[:rarest] for one in positions}

    @cached_property
    def _all_links(self) -> tuple[list[Citation], str, list[int]]:
        """The citations, one text of their links and ids, and where each starts in that."""
        citations = list(self._links())
        lines = [
            unquote(f"{one.url} {one.pdf_url} {one.doi} {one.arxiv} {one.openreview}\n").lower()
            for one in citations
        ]
        return citations, "".join(lines), [0, *accumulate(map(len, lines))]

    @cached_property
    def _with_word(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for position, title in enumerate(self.titles):
            for word in set(title.words):
                found[word].append(position)
        return found

    @cached_property
    def _abstract_words(self) -> Counter[str]:
        some = range(min(len(self.titles), _ABSTRACTS_FOR_WORDS))
        return Counter(
            re.findall("[a-z]{3,}", " ".join(self.record_at(one).abstract for one in some).lower())
        )
