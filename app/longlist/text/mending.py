"""Decides what a hyphen before a space was: a word broken at a line's end, a compound, or meant as written.

There is no dictionary. The text's own spellings decide first, then how English compounds are built.
"""

import re
from functools import cached_property

from longlist.text.word_sets import word_set

_LEFT_HANGING = word_set(
    "and or nor to vs versus but than the a an we which that with while rather instead i e"
)
"""After these a hyphen is left as it is: `cost- and time-efficient`, or a hyphen used as a dash."""
BROKEN_WORD_GAP = rf"(?<=\w-)(?=\s+(?!(?:{'|'.join(sorted(_LEFT_HANGING))})(?![\w-]))\w)"
"""A pattern for the place after a hyphen that would be mended, for writers that have to prevent it."""
_HEADS = word_set("""
    self non semi multi cross low high fine coarse real well zero few one two three first second third single
    long short large small open closed black white worst best full half end state meta quasi pseudo ground
    data task model time fully top left right post user human domain image text graph world cost hand
""")
_TAILS = word_set("""
    wise based aware driven free level scale specific dimensional world agnostic like shot time art order term
    supervised grained trained tuning tuned dependent independent invariant efficient oriented centric guided
    related known quality resolution rank case box range source step stage view language modal making world
    valued defined series domain purpose intensive friendly preserving consuming critic scale layer agent
    training learning attention task label class policy horizon form up off down
""")
_ENDINGS = re.compile(
    r"(?:[a-z]?(?:ing|ed|er|ly|ion|ity|ities|ive|al|ally|able|ably|ible|ous|ously|ance|ence|ent|ant|ic|ical"
    r"|ically|ize|ized|izing|ization|ise|ised|ate|ated|ating|ation|ational|ional|ively|ure|ist|ism|ian|ary"
    r"|ory|age|ility)|less|ness|ful|fully|ship|hood|work|ward|mentally|mental|ability|abilities)(?:e?s)?"
)
_WHOLE_WORD = re.compile(
    r"[a-z]{3,}(?:ly|ing|tion|sion|ment|ness|ity|ance|ence|ture|ware|ous|ive|ed|ial|age|ge|ce)"
)
_CLOSED = word_set("""
    likewise otherwise pairwise piecewise sometime sometimes lifetime runtime dataset datasets database
    databases metadata nonetheless background likelihood topology topological highlight highlights realize
    reality realistic multiple multiply multitude semidefinite context texture textual lower higher longer
    smaller larger shortest statement blackboard posterior handle handles endow setup unlike dislike biased
""")
_LEFT = re.compile(r"(-?)([^\W_]+)$")
_RIGHT = re.compile(r"\s+([^\W_]+)(-?)")
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*(?:-(?=\s)\s+[^\W_]+)?")
_LONGEST_WORD = 40


class Mender:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _spellings(self) -> frozenset[str]:
        """The unbroken words of the text, and each pair that a hyphen joins."""
        found: set[str] = set()
        for word in set(_WORD.findall(self._text.lower())):
            if "-" not in word:
                found.add(word)
                continue
            parts = word.split("-")
            if parts[-1][0].isspace():
                del parts[-2:]
            found.update(parts, map("-".join, zip(parts, parts[1:], strict=False)))  # noqa: RUF007
        return frozenset(found)

    def joint(self, hyphen: int) -> str | None:
        """What stands for the hyphen at that offset and the space after it; None leaves both."""
        before = _LEFT.search(self._text[max(0, hyphen - _LONGEST_WORD) : hyphen])
        after = _RIGHT.match(self._text, hyphen + 1)
        if not before or not after:
            return None
        left, right = before[2], after[1]
        chained = bool(before[1] or after[2])
        if right in _LEFT_HANGING:
            return "-" if after[2] else None  # state-of- the-art
        if not (left[1:].islower() or left.islower()) or not (left + right).isalpha() or not right.islower():
            return "" if (left + right).lower() in self._spellings else "-"
        return "-" if self._is_compound(left.lower(), right, chained) else ""

    def _is_compound(self, left: str, right: str, chained: bool) -> bool:
        if left + right in self._spellings or left + right in _CLOSED:
            return False
        if f"{left}-{right}" in self._spellings or len(left) == 1:
            return True
        if _ENDINGS.fullmatch(right) and right not in _TAILS:
            return False
        if (left in _HEADS and len(right) > 2) or (right in _TAILS and len(left) > 2):
            return True
        if chained and (left in ("of", "to", "the", "by") or right in ("of", "in", "by", "on")):
            return True
        left_is_word = left in self._spellings or _WHOLE_WORD.fullmatch(left)
        right_is_word = right in self._spellings or _WHOLE_WORD.fullmatch(right)
        if len(left) > 3 and left_is_word and len(right) > 3:
            return left not in ("over", "under", "with", "there", "where", "through", "inter", "further")
        return len(left) > 5 and len(right) > 5 and bool(right_is_word)
