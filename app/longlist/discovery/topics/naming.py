"""Names groups of papers by the phrases that most of them use and the other papers do not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from longlist.discovery.arrays import Floats, Rows, highest
from longlist.discovery.topics.phrases import Phrase, Phrases, is_vague, parts_of
from longlist.text.standin.english import may_end_phrase

_MOST_KEY_PHRASES = 6
_CANDIDATES = 80
_MOST_UNDIVIDED = 50  # papers on one subject that may be a single topic
_NAME_LENGTH = 46  # characters
_QUALITY_BY_WORDS = {1: 1.0, 2: 1.9, 3: 2.1, 4: 1.7}  # two or three words say more than one


class KeyPhrase(NamedTuple):
    column: int
    score: float


class Namer:
    """Phrases are known by their columns in `Phrases`, and papers by their rows."""

    def __init__(self, phrases: Phrases, *, is_few: bool = False) -> None:
        self._phrases, self._spellings = phrases.phrases, phrases.spellings
        # How much each paper is about each phrase: a third for each use, and fully if it is in the title.
        self._salience = phrases.counts + 2 * phrases.in_title
        self._salience.data = np.minimum(self._salience.data, 3) / 3
        completeness = phrases.completeness
        if is_few:
            # A few papers seldom agree on one form, so "jailbreaking" counts for "jailbreak", if a bit less.
            to_root = phrases.to_root()
            in_any_form = (self._salience @ to_root).minimum(1) @ to_root.T
            self._salience = 0.7 * in_any_form + 0.3 * self._salience
            # A few titles may have "protein" only before other nouns, and it is a whole name all the same.
            is_word = np.array([len(phrase) == 1 for phrase in phrases.phrases], dtype=bool)
            is_title_word = is_word & (phrases.in_title.sum(axis=0) >= 3)
            completeness = np.maximum(completeness, np.where(is_title_word, 0.4, 0))
        self._total_salience = self._salience.sum(axis=0)
        # How good a name each phrase would make. Only those of several words can be above 1.
        by_form = np.array([_quality_of_form(phrase) for phrase in phrases.phrases])
        self._quality = completeness * phrases.burstiness() * by_form
        self._is_usable = self._quality > (0.3 if is_few else 0.2)
        # What nearly all the papers are about divides nothing, and would merge the groups that it led.
        is_divided = is_few and self._salience.shape[0] > _MOST_UNDIVIDED
        self._is_everywhere = is_divided & ((self._salience > 0).sum(axis=0) > 0.85 * self._salience.shape[0])

    def key_phrases(self, members: Rows) -> list[KeyPhrase]:
        """The phrases that describe a group best, none repeating another."""
        rows = self._salience[members]
        inside = rows.sum(axis=0)
        users = np.bincount(rows.indices, minlength=len(inside))
        recall, precision = inside / len(members), inside / self._total_salience
        # A name must be true of the group, so a phrase loses if under 30% of its papers use it.
        breadth = np.minimum(users / len(members) / 0.3, 1)
        scores = recall * breadth * precision**0.6 * self._quality
        scores[self._is_everywhere] *= 0.4
        scores[(users < min(2, len(members))) | ~self._is_usable] = 0
        best = highest(scores, scores > 0, _CANDIDATES).tolist()
        chosen: list[KeyPhrase] = []
        for column in best:
            full = self._full_form(column, best, users)
            if not any(_repeats(self._phrases[full], self._phrases[other.column]) for other in chosen):
                chosen.append(KeyPhrase(full, float(scores[column])))
                if len(chosen) == _MOST_KEY_PHRASES:
                    break
        return chosen

    def about(self, column: int) -> Floats:
        """How much each paper is about the phrase, from 0 to 1."""
        return np.asarray(self._salience[:, [column]].toarray().ravel())

    def spelt_out(self, column: int, others: Sequence[int]) -> int:
        """The one of the others that this phrase is the acronym of, or else itself."""
        phrase = self._phrases[column]
        longer = (other for other in others if len(phrase) == 1 < len(self._phrases[other]))
        return next((other for other in longer if _abbreviates(phrase, self._phrases[other])), column)

    def spell(self, key_phrases: Sequence[KeyPhrase]) -> tuple[str, ...]:
        return tuple(self._spellings[phrase.column] for phrase in key_phrases)

    def names(self, groups: Sequence[Sequence[KeyPhrase]]) -> list[str]:
        """A different name for each group, from its first key phrases. Each must have one at least."""
        leads = [key_phrases[0].column for key_phrases in groups]
        names: list[str] = []
        for lead, key_phrases in zip(leads, groups, strict=True):
            takes_two = len(key_phrases) > 1 and (
                leads.count(lead) > 1 or self._go_together(*key_phrases[:2])
            )
            spelt = self.spell(key_phrases)
            options = [_join(spelt[:count]) for count in range(2 if takes_two else 1, len(spelt) + 1)]
            unused = [option for option in options if option not in names]
            names.append(unused[0] if unused else f"{options[0]} ({len(names) + 1})")
        return names

    def _go_together(self, first: KeyPhrase, second: KeyPhrase) -> bool:
        """Whether the second phrase is good enough to join the first in a name. One word needs it more."""
        is_one_word = len(parts_of(self._phrases[first.column])) == 1
        return (
            second.score >= (0.15 if is_one_word else 0.4) * first.score
            and len(_join(self.spell([first, second]))) <= _NAME_LENGTH
            and bool(self._quality[second.column] >= 0.75)
        )

    def _full_form(self, column: int, candidates: list[int], users: Rows) -> int:
        """The longer phrase, or the spelt-out acronym, that most of this phrase's users mean by it."""
        phrase = self._phrases[column]
        for other in candidates:
            longer = self._phrases[other]
            if (
                users[other] >= 0.5 * users[column]
                and self._quality[other] >= 0.6 * self._quality[column]
                and len(longer) > len(phrase)
                and (set(phrase) < set(longer) or _abbreviates(phrase, longer))
            ):
                return other
        return column


def _quality_of_form(phrase: Phrase) -> float:
    """How good a name a phrase makes, judged by its words alone."""
    quality = _QUALITY_BY_WORDS[len(phrase)]
    if is_vague(phrase):
        quality *= 0.15 if len(phrase) == 1 else 0.5
    if not may_end_phrase(phrase[-1]) or (phrase[0].endswith("ly") and not may_end_phrase(phrase[0])):
        quality *= 0.15  # probably not a noun phrase
    if len(phrase) == 1 and len(phrase[0]) < 3:
        quality *= 0.4  # often a unit or a symbol
    return quality


def _abbreviates(short: Phrase, long: Phrase) -> bool:
    """Whether a word of one phrase is an acronym of the other."""
    initials = "".join(part[0] for part in parts_of(long))
    if len(initials) < 2:
        return False
    # Some acronyms take two letters of a word: LoRA.
    loose = "".join(
        f"{re.escape(part[0])}{re.escape(part[1:2])}?" for part in parts_of(long) if len(part) > 1
    )
    return any(word in (initials, initials[1:], initials[:-1]) or re.fullmatch(loose, word) for word in short)


def _repeats(first: Phrase, second: Phrase) -> bool:
    """Whether half of one phrase's words are in the other, or one is the other's acronym."""
    ours, theirs = _roots(first), _roots(second)
    is_half_shared = 2 * len(ours & theirs) >= min(len(ours), len(theirs))
    return is_half_shared or _abbreviates(first, second) or _abbreviates(second, first)


def _roots(phrase: Phrase) -> set[str]:
    """Rough stems of the phrase's words, without the vague ones unless it has no others."""
    return {part.removesuffix("ing")[:6] for part in parts_of(phrase) if not is_vague((part,))} or set(phrase)


def _join(spellings: Sequence[str]) -> str:
    """Phrases as a name, which starts with a capital unless its first word has its own, as "mRNA" does."""
    name = ", ".join(spellings)
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
