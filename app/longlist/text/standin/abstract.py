"""An abstract taken apart into sentences, abbreviations and the words that carry its topic."""

import re
from dataclasses import dataclass, field

from longlist.text.standin.english import FUNCTION_WORDS, VAGUE

_LONGEST_SENTENCE = 600
_MOST_SENTENCES = 30
_LINK = re.compile(r"(?:https?://|www\.)\S*[^\s.,;)]")
_CITATION = re.compile(r" \[[^\[\]]{1,120}\]")
_TIGHT_BRACKET = re.compile(r"\((?<=\w{3}\()(?=[A-Z][\w-]+[ )])")
_DASHES = ("––", " – ", " - ", "—")
_SENTENCE_END = re.compile(
    r"([.?!。？！])(?:(?<=[。？！])|(?<!\bal\.)(?<!\bvs\.)(?<!\.[a-z]\.)(?<!\bcf\.)(?<!\bresp\.)"
    r"(?: (?![a-z]+\b)|(?<=[a-z]{2}\.)(?=[A-Z][a-z]+,? )))"
)
_SECTION_LABEL = re.compile(
    r"^(?:[A-Z][A-Z /&]{2,30}|Abstract|Background|Context|Objectives?|Aims?|Purpose|Methods?|Results?|"
    r"Conclusions?) ?: (?=[A-Z])"
)
_ABBREVIATION = re.compile(r"\(([^\s(),;]{2,24})(?:\)|[,;] )")
_WORD = re.compile(r"[^\W\d_]{2,}")


def _spaced(text: str) -> str:
    text = text.lower()
    for mark in "-,.():'’":
        text = text.replace(mark, " ")
    return f" {text} "


def _mentions(word: str, spaced: str) -> int:
    """Count a word with its inflections, taking six letters for its stem."""
    stem = word.removesuffix("s")
    if len(stem) >= 6:
        return spaced.count(" " + stem[:6])
    return spaced.count(f" {stem} ") + spaced.count(f" {stem}s ")


_WEIGHTLESS = FUNCTION_WORDS | VAGUE | {word + "s" for word in VAGUE}


@dataclass(frozen=True)
class Abstract:
    sentences: list[str]
    text: str
    links: str
    long_forms: dict[str, str]
    """What each abbreviation defined in the abstract stands for."""
    spaced: str
    """The text in lower case, with a space on both sides of every word."""
    opening: str
    _weights: dict[str, float] = field(default_factory=dict)

    def weight(self, word: str) -> float:
        """Say how much a lower-case word tells about this paper's topic, from 0 to about 2."""
        weight = self._weights.get(word)
        if weight is None:
            weight = self._weights[word] = 0.0 if word in _WEIGHTLESS else self._weigh(word)
        return weight

    def _weigh(self, word: str) -> float:
        if not word.isalpha():
            parts = sorted((self.weight(part) for part in _WORD.findall(word) if part != word), reverse=True)
            return parts[0] + sum(parts[1:2]) / 2 if parts else 0.0
        mentions = _mentions(word, self.spaced)
        for short, long in self.long_forms.items():
            # A term used through its abbreviation is as much the topic as one spelled out each time.
            if mentions < 5 and word in long.lower():
                mentions += self.text.count(short.removesuffix("s")) - 1
        return 0.15 + 0.25 * min(mentions, 5) + (0.55 if _mentions(word, self.opening) else 0.0)


def take_apart(plain: str) -> Abstract:
    links = ""
    if "http" in plain or "www." in plain:
        links = " ".join(_LINK.findall(plain)).lower().replace("-", "").replace("_", "")
        plain = _LINK.sub("", plain)
    plain = _TIGHT_BRACKET.sub(" (", _CITATION.sub("", plain) if "[" in plain else plain)
    for dash in _DASHES:
        if dash in plain:
            plain = " ".join(plain.replace(dash, " — ").split())
    for quote in '"“”':
        plain = plain.replace(quote, "")
    pieces = _SENTENCE_END.split(plain)
    sentences = []
    for piece, mark in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        label = _SECTION_LABEL.match(piece.strip())
        if body := piece.strip()[label.end() if label else 0 :][:_LONGEST_SENTENCE].rstrip(". "):
            sentences.append(body + "?" if mark == "?" else body)
    sentences = sentences[:_MOST_SENTENCES]
    text = ". ".join(sentences)
    opening = _spaced(sentences[0] if sentences else "")
    return Abstract(sentences, text, links, _long_forms(text), _spaced(text), opening)


def _long_forms(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for match in _ABBREVIATION.finditer(text):
        short = match[1]
        if short not in found and not short.islower():
            before = text[max(match.start() - 140, 0) : match.start()]
            for boundary in (". ", ": ", "; ", ") ", "(", " — "):
                before = before.rpartition(boundary)[2]
            if long := spelled_out(short, before.split()):
                found[short] = long
    return found


def spelled_out(short: str, words: list[str]) -> str:
    """Return the last of the words if the abbreviation can be read from them, or else ""."""
    letters = [letter for letter in short.removesuffix("s").lower() if letter.isalpha()]
    if len(letters) < 2:
        return ""
    best, best_fit = "", 0.0
    for start in range(len(words) - 1, max(len(words) - len(letters) - 5, -1), -1):
        first = words[start].lower()
        if first in ("we", "propose", "introduce", "present", "called", "named", "termed", "dubbed"):
            break
        if first in FUNCTION_WORDS or (first[0] != letters[0] and f"-{letters[0]}" not in first):
            continue
        phrase = " ".join(words[start:])
        rest = iter(phrase.lower())
        if all(letter in rest for letter in letters):
            initials = [part[0] for part in _WORD.findall(phrase.lower()) if part not in FUNCTION_WORDS]
            shared = sum(min(initials.count(letter), letters.count(letter)) for letter in set(letters))
            fit = shared - 0.6 * (len(initials) - shared) + (0.5 if phrase[0].isupper() else 0.0)
            if fit > best_fit:
                best, best_fit = phrase, fit
    return best
