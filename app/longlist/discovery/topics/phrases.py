"""Finds the phrases, of one to four words, that a set of papers has in common."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from longlist.discovery.arrays import Floats, Text
from longlist.discovery.topics.acronyms import spell_out
from longlist.discovery.topics.boilerplate import BOILERPLATE, VAGUE
from longlist.discovery.topics.compounds import Tokens, hyphenate_of, plain_hyphens, spelt_alike
from longlist.discovery.words.terms import UNSPACED
from longlist.model.progress import Progress, silently

Phrase = tuple[str, ...]  # words in lower case and in the singular

_MOST_WORDS = 4
_ROOT_LETTERS = 6
_MAX_CHARACTERS = 4000  # of one abstract, so that a pasted book costs no more than a paper
_LINK = re.compile(r"(?:https?://|www\.)\S+")
_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963])"
_TOKEN = re.compile(rf"[{UNSPACED}]|{_LETTER}{{1,40}}(?:-{_LETTER}{{1,40}}){{0,4}}|\S")
_UNSPACED_START = re.compile(rf"[{UNSPACED}]")


class _Run(NamedTuple):
    """A stretch of words between punctuation and boilerplate. No phrase reaches beyond one."""

    words: Phrase  # as counted
    tokens: list[str]  # as written
    is_title: bool


@dataclass(frozen=True, slots=True)
class Phrases:
    """Column i of each array is about `phrases[i]`; the matrices have a row for each paper."""

    phrases: list[Phrase]
    spellings: list[str]
    counts: sparse.csr_array
    in_title: sparse.csr_array
    completeness: Floats  # 0 to 1: how well it stands alone, as "graph neural" does not

    def burstiness(self) -> Floats:
        """For each phrase, up to 1: how often a paper that uses it does so again.

        Authors repeat what their paper is about, and use other words once.
        """
        counts = self.counts + self.in_title
        users = np.bincount(counts.indices, minlength=len(self.phrases))
        repeaters = np.bincount(counts.indices[counts.data > 1], minlength=len(self.phrases))
        expected = np.array([0.35 if len(phrase) == 1 else 0.2 for phrase in self.phrases])
        return np.asarray(np.clip((repeaters + 0.2) / (users + 1) / expected, 0.2, 1), np.float32)

    def vectors(self) -> sparse.csr_array:
        """TF-IDF rows of unit length, for many papers."""
        papers = self.counts.shape[0]
        idf = np.log((1 + papers) / np.bincount(self.counts.indices, minlength=len(self.phrases)))
        return _unit_rows(self.counts + self.in_title, idf * self._weights() * self.burstiness())

    def root_vectors(self) -> sparse.csr_array:
        """Rows of unit length for a few papers, with one column for "watermark" and "watermarking".

        There is no IDF: the words that a third of a short list uses are its subjects, not noise.
        """
        to_root = self.to_root()
        counts = self.counts + 2 * self.in_title
        uses = counts.sum(axis=0)
        mean_weights = (uses * self._weights() * self.burstiness() ** 2) @ to_root / (uses @ to_root)
        return _unit_rows(counts @ to_root, mean_weights)

    def to_root(self) -> sparse.csr_array:
        """A row for each phrase, with a 1 in the column that it shares with its other forms."""
        roots = [tuple(word[:_ROOT_LETTERS] for word in parts_of(phrase)) for phrase in self.phrases]
        columns = {root: column for column, root in enumerate(dict.fromkeys(roots))}
        return sparse.eye_array(len(columns), dtype=np.float32, format="csr")[
            [columns[root] for root in roots]
        ]

    def _weights(self) -> NDArray[np.floating]:
        weights = np.array([0.3 if is_vague(phrase) else 1.0 for phrase in self.phrases])
        # Fragments are damped, or a long phrase would count once more for each of them.
        weights *= np.where([len(phrase) > 1 for phrase in self.phrases], 0.8 * self.completeness, 1)
        return weights


def _unit_rows(counts: sparse.csr_array, weights: NDArray[np.floating]) -> sparse.csr_array:
    """The logarithms of the counts, weighted by column, in rows of length 1."""
    if not len(weights):
        return sparse.csr_array((counts.shape[0], 1), dtype=np.float32)
    matrix = counts.astype(np.float32)
    matrix.data = ((1 + np.log(matrix.data)) * weights[matrix.indices]).astype(np.float32)
    return normalize(matrix)


def parts_of(phrase: Phrase) -> list[str]:
    """The phrase's words, with hyphenated ones split."""
    return [part for word in phrase for part in word.split("-") if part]


def is_vague(phrase: Phrase) -> bool:
    return all(word in VAGUE for word in phrase)


@lru_cache(maxsize=1 << 16)
def _word(token: str) -> str:
    """The form that a word is counted under; empty for what ends a phrase."""
    word = token.casefold()
    if _UNSPACED_START.match(word):
        return word
    if word in BOILERPLATE or len(word) < 2 or not any(c.isalpha() for c in word):
        return ""
    if token.endswith("s") and token[-2].isupper():  # LLMs
        return word[:-1]
    if len(word) < 4 or word.endswith(("ss", "us", "is", "ias", "series")):
        return word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    if word.endswith(("sses", "ches", "shes", "xes", "iases")):
        return word[:-2]
    return word.removesuffix("s")


def _tokens(text: str) -> Tokens:
    return _TOKEN.findall(_LINK.sub(".", text))


def _runs(tokens: Tokens, *, is_title: bool = False) -> Iterator[_Run]:
    words = (*map(_word, tokens), "")
    start = 0
    for end, word in enumerate(words):
        if not word:
            if end > start:
                yield _Run(words[start:end], tokens[start:end], is_title)
            start = end + 1


def words_of(text: str) -> list[str]:
    """The words that carry the text's subject, as they are counted."""
    return [word for run in _runs(_tokens(plain_hyphens(text[:_MAX_CHARACTERS]))) for word in run.words]


def _phrases_in(runs: list[_Run]) -> list[Phrase]:
    """Every phrase in these runs, as often as it occurs."""
    phrases = []
    for words, _, _ in runs:
        for length in range(1, _MOST_WORDS + 1):
            phrases += [words[start : start + length] for start in range(len(words) - length + 1)]
    return phrases


def find_phrases(texts: Sequence[Text], progress: Progress = silently, fewest_papers: int = 2) -> Phrases:
    """The phrases that at least so many of the papers share."""
    texts = [
        (plain_hyphens(title[:_MAX_CHARACTERS]), plain_hyphens(abstract[:_MAX_CHARACTERS]))
        for title, abstract in texts
    ]
    tokens = spelt_alike([_tokens(part) for text in hyphenate_of(spell_out(texts)) for part in text])
    papers: list[list[_Run]] = []
    for done, (title, abstract) in enumerate(zip(tokens[::2], tokens[1::2], strict=True)):
        if done % 200 == 0:
            progress("Reading phrases", done, len(texts))
        papers.append([*_runs(title, is_title=True), *_runs(abstract)])
    counter = CountVectorizer(analyzer=_phrases_in, min_df=fewest_papers, dtype=np.float32)
    try:
        counts = sparse.csr_array(counter.fit_transform(papers)).sorted_indices()
    except ValueError:  # the papers have no phrase in common
        nothing = sparse.csr_array((len(papers), 0), dtype=np.float32)
        return Phrases([], [], nothing, nothing, np.zeros(0, np.float32))
    titles = [[run for run in runs if run.is_title] for runs in papers]
    in_title = sparse.csr_array(counter.transform(titles)).sign()
    phrases = sorted(counter.vocabulary_)  # which is the order of the columns
    spellings, completeness = _usage([run for runs in papers for run in runs], phrases)
    return Phrases(phrases, spellings, counts, in_title, completeness)


def _usage(runs: list[_Run], phrases: list[Phrase]) -> tuple[list[str], Floats]:
    """How each phrase is usually written, and how complete it is.

    A whole noun phrase often opens a run and often closes one; an adjective or a fragment seldom does both.
    This stands in for a grammar.
    """
    columns = {phrase: column for column, phrase in enumerate(phrases)}
    seen, opens, closes = ([0] * len(phrases) for _ in range(3))
    written: list[dict[tuple[str, ...], float]] = [{} for _ in phrases]
    for words, tokens, is_title in runs:
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MOST_WORDS, len(words)) + 1):
                column = columns.get(words[start:end])
                if column is None:
                    break  # a longer phrase is rarer still
                seen[column] += 1
                if start == 0:
                    opens[column] += 1
                # A noun before another noun is always singular, and titles capitalise everything,
                # so neither says much about the usual spelling.
                vote = 0.1
                if end == len(words):
                    closes[column] += 1
                    vote = 1.0
                spelling = tuple(tokens[start:end])
                written[column][spelling] = written[column].get(spelling, 0) + (0.01 if is_title else vote)
    # Smoothed shares, with full marks for closing half of its runs and opening two fifths.
    total = np.array(seen) + 1.0
    closing = np.minimum((np.array(closes) + 0.2) / total / 0.5, 1)
    opening = np.minimum((np.array(opens) + 0.5) / total / 0.4, 1)
    return [_spelling(votes) for votes in written], (closing * opening).astype(np.float32)


def _spelling(votes: dict[tuple[str, ...], float]) -> str:
    usual = max(votes, key=lambda spelling: votes[spelling])
    if _UNSPACED_START.match(usual[0]):
        return "".join(usual)
    # A capital stays only if hardly anybody leaves it out: "Gaussian", but not "Large Language Models".
    words = []
    for place, word in enumerate(usual):
        lower = sum(vote for spelling, vote in votes.items() if spelling[place].islower())
        words.append(word.lower() if lower > 0.15 * sum(votes.values()) else word)
    return " ".join(words)
