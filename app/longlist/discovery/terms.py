"""Turns plain text into the terms that papers are compared by: word stems, and pairs of words."""

import re
import threading
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from longlist.text.stemming import new_stemmer

# A term's column is a hash, so that a paper's terms never depend on which other papers are there.
WORD_COLUMNS = 1 << 20
COLUMNS = 1 << 22

# They are counted, as "we randomised" tells a trial from a survey, but never shown as a reason.
STOP_WORDS = frozenset(
    """a about above across after again against all along also although among an and another any are as at be
    because been before being between both but by can could did do does doing due during e each eg either et
    etc even for from further furthermore g had has have having he hence her here his how however i ie if in
    into is it its itself may might moreover most much must neither no nor not of on once only onto or other
    our ours over own per s same shall she should since so some still such t than that the their them
    themselves then there thereby therefore these they this those though through thus to too toward towards
    under until upon us very via was we were what when where whereas whether which while who whom whose why
    will with within without would yet you your""".split()  # noqa: SIM905
)

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: each character counts as a word
_LINK = re.compile(r"https?://\S+")
_LETTERS = rf"[^\W_{_UNSPACED}]"
_TOKEN = re.compile(rf"{_LETTERS}+(?:[\u0300-\u036f]+{_LETTERS}*)*\+*|[{_UNSPACED}.,;:!?()\[\]]")
_FORM_BITS = 31
_FORM = (1 << _FORM_BITS) - 1
Codes = TypeVar("Codes", int, NDArray[np.int64])
_stemmer = new_stemmer()
_stemming = threading.Lock()  # a stemmer has state


def columns_of(texts: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every occurrence of a term: which text it is in, and its column."""
    found: list[int] = []
    ends = []
    for text in texts:
        found += map(_code, _TOKEN.findall(_LINK.sub(".", text)))
        found.append(0)
        ends.append(len(found))
    codes = np.array(found, dtype=np.int64)
    rows = np.repeat(np.arange(len(texts)), np.diff(np.array([0, *ends])))
    words = np.flatnonzero(codes)
    pairs = words[codes[words + 1] != 0]
    columns = np.concatenate([_word(codes[words]), _pair(codes[pairs], codes[pairs + 1])])
    return np.concatenate([rows[words], rows[pairs]]), columns


def telling_terms(text: str) -> Iterator[tuple[int, int, int]]:
    """The terms that mean something by themselves, as (column, start, end)."""
    previous = start = 0
    for match in _TOKEN.finditer(_LINK.sub(lambda link: "." * len(link[0]), text)):
        word = match[0].casefold()
        code = 0 if word in STOP_WORDS or word.isdigit() else _code(match[0])
        if code:
            yield _word(code), match.start(), match.end()
            if previous:
                yield _pair(previous, code), start, match.end()
        previous, start = code, match.start()


@lru_cache(maxsize=1 << 17)
def _code(token: str) -> int:
    """The hashes of a word's stem and of its singular, side by side; 0 for punctuation."""
    if not token[0].isalnum():
        return 0
    word = token.casefold()
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    with _stemming:
        stem = _stemmer(word)
    return zlib.crc32(stem.encode()) << _FORM_BITS | zlib.crc32(_singular(word).encode()) & _FORM or 1


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" else word


def _word(code: Codes) -> Codes:
    return (code >> _FORM_BITS) % WORD_COLUMNS


def _pair(first: Codes, second: Codes) -> Codes:
    mixed: Codes = (first & _FORM) * 2654435761 + (second & _FORM)
    return WORD_COLUMNS + mixed % (COLUMNS - WORD_COLUMNS)
