"""Gives a compound one spelling, so that "fine-tuning", "fine tuning" and "finetuning" count as one."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from longlist.discovery.arrays import Text

Tokens = list[str]

# Any of Unicode's hyphens, or one at which a line was broken. "Pre- and post-training" keeps its space.
_HYPHEN = re.compile(r"[‐‑‒–−]|(?<=[^\W\d])-\s+(?!(?:and|or|to)\b)(?=[a-z])")
_WITH_OF = re.compile(r"\b\w++-of-\w+")
_LOOSE_WITH_OF = re.compile(r"\b\w++ of \w+")


def plain_hyphens(text: str) -> str:
    return _HYPHEN.sub("-", text)


def hyphenate_of(texts: Sequence[Text]) -> list[Text]:
    """If some papers write "mixture-of-experts", the "of" does not break the phrase in the others."""
    compounds = {found.lower() for _, text in texts if "-of-" in text for found in _WITH_OF.findall(text)}

    def join(match: re.Match[str]) -> str:
        joined = match[0].replace(" ", "-")
        return joined if joined.lower() in compounds else match[0]

    return [(_LOOSE_WITH_OF.sub(join, title), _LOOSE_WITH_OF.sub(join, text)) for title, text in texts]


def spelt_alike(texts: Sequence[Tokens]) -> list[Tokens]:
    """Each pair of words that some text joins with a hyphen, joined as most of them do."""
    lowered = [[token.lower() for token in tokens] for tokens in texts]
    words = Counter(word for text in lowered for word in text)
    compounds = {(parts[0], parts[1]) for word in words if len(parts := word.split("-")) == 2 and all(parts)}
    spaced = Counter(pair for text in lowered for pair in pairwise(text) if pair in compounds)
    joints: dict[tuple[str, str], str] = {}  # what usually stands between the two words
    parts_of: dict[str, tuple[str, str]] = {}
    for pair in sorted(compounds):
        uses = {"-": words["-".join(pair)], "": words["".join(pair)], " ": spaced[pair]}
        joints[pair] = max(uses, key=uses.__getitem__)
        parts_of |= {joint.join(pair): pair for joint in ("-", "") if joint != joints[pair]}
    return [_respelt(tokens, lower, joints, parts_of) for tokens, lower in zip(texts, lowered, strict=True)]


def _respelt(
    tokens: Tokens, lowered: Tokens, joints: dict[tuple[str, str], str], parts_of: dict[str, tuple[str, str]]
) -> Tokens:
    written: Tokens = []
    previous = ""
    for token, word in zip(tokens, lowered, strict=True):
        if (joint := joints.get((previous, word), " ")) != " ":
            written[-1] += joint + (token if joint else word)
            previous = ""  # it is not also the start of the next compound
        elif pair := parts_of.get(word):
            first, second = pair
            written += joints[pair].join((token[: len(first)], token[-len(second) :])).split()
            previous = ""
        else:
            written.append(token)
            previous = word
    return written
