"""Makes papers that the index does not hold yet look like more of its documents to the ranking."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from longlist.model.query import Query, Words, leaves
from longlist.model.query_texts import PaperTexts
from longlist.search.documents import PAPER_ZONES, Zone
from longlist.search.matching import Worths
from longlist.search.pattern import Pattern, pattern_of
from longlist.search.plain import Document

_document = lru_cache(maxsize=128)(Document)  # the same few papers are matched again at each keystroke


class Unindexed:
    """Goes through the papers once and keeps only what `query` needs, so that any number of them fits."""

    def __init__(self, query: Query, papers: Iterable[PaperTexts]) -> None:
        patterns = {pattern_of(leaf) for leaf, _ in leaves(query) if isinstance(leaf, Words)}
        self._found: dict[tuple[Pattern, Zone], list[tuple[int, int]]] = defaultdict(list)
        ids, lengths = [], []
        for number, paper in enumerate(papers):
            texts = _document(paper).texts
            ids.append(paper.id)
            lengths.append([texts[zone].length for zone in PAPER_ZONES])
            for zone, text in texts.items():
                for pattern in patterns:
                    if worth := sum(occurrence.worth for occurrence in text.find(pattern)):
                        self._found[pattern, zone].append((number * len(PAPER_ZONES) + zone.number, worth))
        self.ids = np.array(ids, np.int64)
        self.lengths = np.array(lengths, np.uint32).reshape(-1, len(PAPER_ZONES)).T

    def tally(self, pattern: Pattern, zones: tuple[Zone, ...]) -> Worths:
        found = np.array([row for zone in zones for row in self._found[pattern, zone]], np.intp)
        return Worths(*found.reshape(-1, 2).T)
