"""Compares two titles: whether one is the other with a slip or a cut-off end, or may be another paper's."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from enum import Enum, auto
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

from longlist.text.plain import to_plain
from longlist.text.word_sets import word_set

_MARKUP = re.compile(r"[\\$&<*{]")
_WORD = re.compile(r"[A-Za-z0-9]+[+#]*|\+\++")  # C, C++ and C# are three things
_ELLIPSIS = re.compile(r"(?:\. ?\.|…)[\])]?\s*$")
_PAUSE = re.compile(r"[:?!.(—–]| - |--")
_NUMBERING = re.compile(r"\d+|[+#]+|\b(?:i{1,3}|iv|vi{0,3}|(?<=part )\w+)\b")
_NEGATION = re.compile(r"a|an|un|in|im|ir|de|non|dis")
_SEQUEL = re.compile(
    r"(?:part|v|vol|version|volume)? ?(?:\d+|i{1,3}|iv|one|two)\b|revisited|again|extended|continued|[+#]"
)
_LETTERS_A_SLIP = 15  # a title may have one slip for so many letters
_MOST_SLIPS = 3
_JOINING_WORDS = word_set(
    "a an and are as at by for from in into is its of on or the through to under using via with"
)


class Title(NamedTuple):
    written: tuple[str, ...]  # its words in ASCII, without markup and punctuation
    letters: str  # all of those together, in lower case
    text: str = ""  # as it reads

    @property
    def has_ellipsis(self) -> bool:
        return bool(_ELLIPSIS.search(self.text))

    @property
    def words(self) -> list[str]:
        return [word.lower() for word in self.written]

    @property
    def terms(self) -> list[str]:
        """The words that say something."""
        return [word for word in self.words if word not in _JOINING_WORDS]


class Likeness(Enum):
    SAME = auto()
    SLIP = auto()
    CUT = auto()  # it ends with "…", or where no title would
    PHRASE = auto()  # it is the other's first words, which go on within the same phrase
    START = auto()  # it is the other's first words, and could be a whole title
    NUMBERED = auto()  # they differ as "Part I" and "Part II" do
    OTHER_WORDS = auto()


def title_of(markup: str) -> Title:
    text = to_plain(markup) if _MARKUP.search(markup) else markup
    spelled = (text if text.isascii() else anyascii(text)).replace("&", " and ")
    written = tuple(_WORD.findall(spelled))
    return Title(written, "".join(written).lower(), text)


def likeness(given: Title, known: Title, is_word: Callable[[str], bool]) -> Likeness:
    """`is_word` tells a real word, which is unlikely to be a slip for another."""
    if given.letters == known.letters:
        return Likeness.SAME
    start = _start_of(known, len(given.letters))
    if start.letters == given.letters:
        return _kind_of_cut(given, known)
    # A slip may have made the cut-off title a letter longer or shorter.
    starts = [_start_of(known, len(given.letters) + more) for more in (0, 1, -1) if given.has_ellipsis]
    nearest = min([known, *starts], key=lambda one: OSA.distance(given.letters, one.letters))
    slips = OSA.distance(given.letters, nearest.letters)
    if _numbering(given) != _numbering(nearest) and not (slips == 1 and _is_stray_numeral(given, nearest)):
        return Likeness.NUMBERED
    if slips > min(len(given.letters) // _LETTERS_A_SLIP, _MOST_SLIPS):
        return Likeness.OTHER_WORDS
    changes = SequenceMatcher(None, given.words, nearest.words, autojunk=False).get_opcodes()
    for change, first, last, other_first, other_last in changes:
        typed, meant = given.written[first:last], nearest.written[other_first:other_last]
        if change != "equal" and not _are_slips(typed, meant, is_word):
            return Likeness.OTHER_WORDS
    return Likeness.SLIP if nearest.letters == known.letters else Likeness.CUT


def _start_of(title: Title, letters: int) -> Title:
    written = []
    for word in title.written:
        if letters > 0:
            written.append(word[:letters])
        letters -= len(word)
    return Title(tuple(written), "".join(written).lower())


def _kind_of_cut(given: Title, known: Title) -> Likeness:
    start = _start_of(known, len(given.letters)).words
    end_of_word = known.words[len(start) - 1].removeprefix(start[-1])
    if is_sequel(" ".join([end_of_word, *known.words[len(start) :]])) and not given.has_ellipsis:
        return Likeness.NUMBERED
    if given.has_ellipsis or start[-1] in _JOINING_WORDS:
        return Likeness.CUT
    if len(known.letters) - len(given.letters) == 1:
        return Likeness.SLIP
    if end_of_word:
        return Likeness.CUT
    # Another paper may add "for Graphs" or a subtitle to a whole title, but seldom the rest of a phrase.
    heads = (title_of(known.text[: pause.start()]).letters for pause in _PAUSE.finditer(known.text))
    is_whole = known.words[len(start)] in _JOINING_WORDS or given.letters in heads
    return Likeness.START if is_whole else Likeness.PHRASE


def is_sequel(ending: str) -> bool:
    """Whether words after a title, such as "Part II", make it another paper's."""
    return bool(_SEQUEL.match(ending.strip().lower()))


def _numbering(title: Title) -> list[str]:
    return _NUMBERING.findall(" ".join(title.words))


def _is_stray_numeral(given: Title, known: Title) -> bool:
    """Whether a slip made "i" of "in", or "vi" of "via"."""
    return not set(_JOINING_WORDS.intersection(known.words)).issubset(given.words)


def _are_slips(typed: tuple[str, ...], meant: tuple[str, ...], is_word: Callable[[str], bool]) -> bool:
    if len(typed) == len(meant) > 1:
        return all(_are_slips((one,), (other,), is_word) for one, other in zip(typed, meant, strict=True))
    ours, theirs = "".join(typed), "".join(meant)
    if _is_name(ours) and _is_name(theirs) and set(filter(str.isupper, ours)) - set(theirs.upper()):
        return False  # QLoRA and LoRA
    ours, theirs = ours.lower(), theirs.lower()
    slips = OSA.distance(ours, theirs)
    shorter, longer = sorted((ours, theirs), key=len)
    is_doubled = len(set(longer[:2])) == 1
    if len(shorter) > 4 and not is_doubled and _NEGATION.fullmatch(longer.removesuffix(shorter)):
        return False  # symmetric and asymmetric
    if slips == 0 or (slips == 1 and (theirs in _JOINING_WORDS or longer in (f"{shorter}s", "a"))):
        return True
    return slips == 1 and not is_word(ours)  # two make "Minimization" of "Maximization"


def _is_name(word: str) -> bool:
    """In a title that is all in capitals, a word is not taken for a name."""
    return not word.isupper() and any(letter.isupper() for letter in word[1:])
