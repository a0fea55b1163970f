"""Evaluates a query on the text itself: for unindexed papers, for marking hits, and as the index's oracle."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from longlist.model.query import And, Condition, Ending, Field, Not, Or, Query, Words, wanted_words
from longlist.model.query_texts import PaperTexts
from longlist.search.analysis import BREAK, Term, stem, terms
from longlist.search.documents import ZONES_OF, texts_of
from longlist.search.passages import searchable
from longlist.search.pattern import Kind, Pattern, Step, pattern_of
from longlist.text.word_sets import word_set

_STOP_WORDS = word_set("""
    a about an and are as at be been but by can do does for from has have how if in into is it its nor not of
    on or our so than that the their then there these they this those to via was we were what when where which
    while who why will with
""")


class Occurrence(NamedTuple):
    start: int
    end: int
    worth: int

    def joined(self, other: "Occurrence") -> "Occurrence":
        return Occurrence(
            min(self.start, other.start), max(self.end, other.end), max(self.worth, other.worth)
        )


class Text:
    """Plain text, cut into terms."""

    def __init__(self, text: str) -> None:
        self.length = 0
        self._by_stem: dict[str, list[Term]] = defaultdict(list)
        for term in terms(text):
            if term.text != BREAK:
                self.length = term.position + term.width
                self._by_stem[stem(term.text)].append(term)

    def _candidates(self, step: Step) -> Iterable[Term]:
        if step.kind is Kind.PREFIX:
            return (
                term for group in self._by_stem.values() for term in group if term.text.startswith(step.text)
            )
        return self._by_stem.get(stem(step.text), ())

    def find(self, pattern: Pattern) -> list[Occurrence]:
        """One occurrence for each position at which the pattern can end."""
        # For each place in the pattern: the positions in the text that have been reached, and how.
        reached: dict[int, dict[int, Occurrence]] = {}
        for step in pattern.steps:
            before = reached.get(step.start)
            if step.start and not before:
                continue
            for term in self._candidates(step):
                if (before and term.position not in before) or not (worth := step.worth(term.text)):
                    continue
                start = before[term.position].start if before else term.start
                found = Occurrence(start, term.end, worth)
                after = reached.setdefault(step.end, {})
                # The index knows only where a short prefix starts, and both must count alike.
                position = term.position + (1 if step.is_short_prefix else term.width)
                after[position] = found.joined(after.get(position, found))
        return list(reached.get(pattern.end, {}).values())


_on_screen = lru_cache(maxsize=64)(Text)  # the same papers are marked again after each keystroke


class Document:
    def __init__(self, paper: PaperTexts) -> None:
        self.id = paper.id
        self.texts = {zone: Text(text) for zone, text in texts_of(paper).items()}

    def has(self, words: Words) -> bool:
        return any(self.texts[zone].find(pattern_of(words)) for zone in ZONES_OF[words.field])


def matches(query: Query, document: Document, holds: Callable[[Condition, int], bool]) -> bool:
    """Whether the paper answers the query. `holds` says whether a filter is true of a paper's id."""
    if isinstance(query, Words):
        return document.has(query)
    if isinstance(query, Not):
        return not matches(query.part, document, holds)
    if isinstance(query, And):
        return all(matches(part, document, holds) for part in query.parts)
    if isinstance(query, Or):
        return any(matches(part, document, holds) for part in query.parts)
    return holds(query, document.id)


def marked_words(query: Query, field: Field) -> list[Words]:
    """Those meant for `field`. A stop word outside a phrase is left out, unless there are no others."""
    wanted = wanted_words(query)
    if field is Field.PDF:
        wanted = [words for words in wanted if words.field is Field.PDF]
    if field is not Field.AUTHOR:
        wanted = [words for words in wanted if not _is_stop_word(words.text)] or wanted
    return [words for words in wanted if not field or words.field in (field, Field.ANY)]


def hits(query: Query, plain: str, field: Field = Field.ANY) -> list[tuple[int, int]]:
    """The stretches of `plain` to mark, in order and apart."""
    if not (marked := marked_words(query, field)):
        return []
    text = _on_screen(searchable(plain) if field is Field.PDF else plain)
    skips = field is not Field.AUTHOR and not all(_is_stop_word(words.text) for words in marked)
    spans = sorted(
        (start, end)
        for words in marked
        for start, end, _ in text.find(pattern_of(words))
        if not (skips and words.ending is not Ending.WHOLE and _is_stop_word(plain[start:end]))
    )
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _is_stop_word(word: str) -> bool:
    """In capitals it is a name, such as IT or WHO."""
    return word.strip(".,;:?! ").lower() in _STOP_WORDS and not (len(word) > 1 and word.isupper())
