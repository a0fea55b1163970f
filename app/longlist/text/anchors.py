"""Finds a quotation in a text by its letters and digits, so that a change of rendering does not move it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice

from longlist.model.paper import Highlight

_CONTEXT = 48  # how many characters are kept from either side of a quotation
# A quotation with fewer letters could stand anywhere, so some of the letters around it must agree too.
_DISTINCTIVE_LENGTH = 12
_LEAST_AGREEMENT = 6
_MOST_CANDIDATES = 2000
_WORD = re.compile(r"\w+(?:(?:['’\xad]|(?<=\d)[.,](?=\d))\w+)*")  # also "model's" and "86.5"
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER")


@lru_cache(maxsize=4096)
def _folded(char: str) -> str:
    """The letters and digits that a character counts as: "e" for "É", and "" for a sign."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", char).casefold()))


def _letters(text: str) -> str:
    return "".join(map(_folded, text))


@lru_cache(maxsize=2)  # all the highlights of a paper are sought in one text
def _letters_with_offsets(text: str) -> tuple[str, Sequence[int]]:
    """The text's letters, and where in it each stands."""
    return _letters(text), [at for at, char in enumerate(text) for _ in _folded(char)]


def anchor(text: str, start: int, end: int) -> Highlight:
    """A highlight of that stretch of the text, without the spaces at its edges."""
    start, end = _without_edge_spaces(text, start, end)
    return Highlight(text[start:end], text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT])


def whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """The stretch without the spaces at its edges, and with all of each word that it cuts."""
    start, end = _without_edge_spaces(text, start, end)
    if start < end:
        for word in _WORD.finditer("".join(map(_as_letter, text))):
            if word.start() < end and start < word.end():
                start, end = min(start, word.start()), max(end, word.end())
    return start, end


def _as_letter(char: str) -> str:
    """An accent belongs to its word. Scripts written without spaces have no words to find."""
    if unicodedata.name(char, "").startswith(_UNSPACED):
        return " "
    return "a" if unicodedata.category(char).startswith("M") else char


def locate(text: str, highlight: Highlight) -> tuple[int, int] | None:
    """Where the highlight's words stand in the text; of several places, the one with the same neighbours."""
    has_letters = bool(_letters(highlight.quote))
    fold = _letters if has_letters else str  # a quotation of signs alone is sought as it is
    quote, before, after = fold(highlight.quote), fold(highlight.before), fold(highlight.after)
    if not quote:
        return None
    letters, offsets = _letters_with_offsets(text) if has_letters else (text, range(len(text)))

    def agreement(at: int) -> int:
        """How many letters next to that place are the same as those next to the highlight."""
        end = at + len(quote)
        same_before = _common_start(letters[max(0, at - len(before)) : at][::-1], before[::-1])
        return same_before + _common_start(letters[end : end + len(after)], after)

    best = max(islice(_occurrences(quote, letters), _MOST_CANDIDATES), key=agreement, default=None)
    if best is None:
        return None
    if len(quote) < _DISTINCTIVE_LENGTH and agreement(best) < min(_LEAST_AGREEMENT, len(before + after)):
        return None
    return _with_punctuation(text, offsets[best], offsets[best + len(quote) - 1] + 1, highlight.quote)


def carried_over(highlight: Highlight, old: str, new: str) -> Highlight:
    """With its neighbours in an edited text, if its words are still there but the old neighbours are not."""
    place = locate(old, highlight)
    if place is None or locate(new, highlight):
        return highlight
    start, end = place
    before, after = (re.findall(r"\w+|\W+", text) for text in (old, new))
    for in_old, in_new, size in SequenceMatcher(
        lambda part: not part.strip(), before, after
    ).get_matching_blocks():
        offset = len("".join(before[:in_old]))
        if offset <= start and end <= offset + len("".join(before[in_old : in_old + size])):
            shift = len("".join(after[:in_new])) - offset
            moved = anchor(new, start + shift, end + shift)
            return replace(highlight, before=moved.before, after=moved.after)
    return highlight


def _occurrences(part: str, text: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


def _common_start(shorter: str, longer: str) -> int:
    """How many characters two texts begin with in common."""
    return next((at for at, char in enumerate(shorter) if char != longer[at]), len(shorter))


def _with_punctuation(text: str, start: int, end: int, quote: str) -> tuple[int, int]:
    """Widens a match of letters over the signs with which the quotation begins and ends."""
    lettered = [at for at, char in enumerate(quote) if _folded(char)]
    if not lettered:
        return start, end
    for _ in quote[: lettered[0]]:
        if start and not _folded(text[start - 1]):
            start -= 1
    for _ in quote[lettered[-1] + 1 :]:
        if end < len(text) and not _folded(text[end]):
            end += 1
    return _without_edge_spaces(text, start, end)


def _without_edge_spaces(text: str, start: int, end: int) -> tuple[int, int]:
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip())
    return start, start + len(stretch.strip())
