"""Splits an abstract into sentences, finds its abbreviations, and weighs its words."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain

from longlist.text.standin.author_phrases import authors_speak
from longlist.text.standin.english import FUNCTION_WORDS, VAGUE
from longlist.text.word_sets import word_set

_LONGEST_SENTENCE = 600
_MOST_SENTENCES = 30
_LINK = re.compile(r"(?:https?://|www\.)\S*[^\s.,;)]")
_CITATION = re.compile(r" \[[^\[\]]{1,120}\]")  # " [moss2030]"
_UNSPACED_BRACKET = re.compile(r"\((?<=\w{3}\()(?=[A-Z][\w-]+[ )])")  # "Moss Net(MN)"
_UNSPACED_DASH = re.compile(r"–(?:(?=an? |the )|(?<=[a-z]{4}–)(?=[A-Z][a-z]+ [A-Z]|[a-z]+ing ))")
_DASHES = ("––", " – ", " - ", "—")
_SENTENCE_END = re.compile(
    r"([.?!。？！])(?:(?<=[。？！])"  # Chinese and Japanese put no space after it
    r"|(?<!\bal\.)(?<!\bvs\.)(?<!\.[a-z]\.)(?<!\bcf\.)(?<!\bresp\.)"  # not "et al." or "e.g."
    r"(?: (?![a-z]+\b)|(?<=[a-zA-Z][a-zA-Z)]\.)(?=[A-Z][a-z]+,? )))"  # no small letter next; "roofs.We "
)
_SECTION_LABEL = re.compile(
    r"^(?:[A-Z][A-Z /&]{2,30}|Abstract|Background|Context|Objectives?|Aims?|Purpose|Methods?|Results?|"
    r"Conclusions?) ?: (?=[A-Z])"
)
_ABBREVIATION = re.compile(r"\(([^\s(),;]{2,24})(?:\)|[,;] )")  # "(RMC)" or "(RMC, "
_PROPOSES = re.compile("(?:propose|introduce|present)s? ")
_WORD = re.compile(r"[^\W\d_]{2,}")
_WORD_OR_NUMBER = re.compile(r"[^\W_]{2,}")
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|e[ds]?|s)$")
_BEFORE_LONG_FORM = word_set("we propose introduce present called named termed dubbed")
# Words that papers on any topic repeat.
_COMMONPLACE = word_set("""
    data dataset information training function feature quality accuracy input output computational complex
    research user target cost real-world practical domain level standard available
""")
_WEIGHTLESS = FUNCTION_WORDS | VAGUE | {word + "s" for word in VAGUE}


@lru_cache(maxsize=16384)
def stems(word: str) -> tuple[str, ...]:
    """What each part of a lower-case word shares with its inflections, unless it is true of any paper."""
    if not word.isalnum():
        return tuple(chain.from_iterable(map(stems, _WORD_OR_NUMBER.findall(word))))
    if word in _WEIGHTLESS or len(word) < 2:
        return ()
    return ("langua",) if word.endswith(("llm", "llms")) else (_ENDING.sub("", word)[:6],)


def stems_in(text: str) -> Iterator[str]:
    return chain.from_iterable(map(stems, text.lower().split()))


_COMMONPLACE_STEMS = frozenset(stems_in(" ".join(_COMMONPLACE)))


def _spaced(text: str) -> str:
    """The text in lower case with a space before every word, so that a search for " " + stem finds it."""
    return " " + text.lower().replace("-", " ").replace("(", " ").replace("llm", " language")


class _Weights(dict[str, float]):
    """Points for each stem: for how often it occurs, and for standing where the topic is likely to."""

    def __init__(self, text: str, key_parts: list[tuple[str, float]]) -> None:
        self._text = _spaced(text)
        self._key_parts = [(_spaced(part), points) for part, points in key_parts]

    def __missing__(self, stem: str) -> float:
        start = " " + stem
        weight = 0.2 * min(self._text.count(start), 6)
        for part, points in self._key_parts:
            if start in part:
                weight += points
        weight = self[stem] = weight * 0.6 if stem in _COMMONPLACE_STEMS else weight
        return weight


class Abstract:
    def __init__(self, plain: str) -> None:
        self.links = ""  # its URLs in lower case, without hyphens and underscores
        # Here and throughout the package, a substring test before a regular expression is there for speed.
        if "http" in plain or "www." in plain:
            self.links = " ".join(_LINK.findall(plain)).lower().replace("-", "").replace("_", "")
            plain = _LINK.sub("", plain)
        self.sentences = _sentences(_normalised(plain))  # without links, citations and full stops
        self.text = ". ".join(self.sentences)
        self.long_forms = _long_forms(self.text)
        self.lower_text = self.text.lower()
        # The sentence in which the background ends and the authors turn to their own work.
        self.turn = next((n for n, sentence in enumerate(self.sentences) if authors_speak(sentence)), 0)
        # The one in which they first propose something.
        proposals = (n for n, text in enumerate(self.sentences) if n >= self.turn and _PROPOSES.search(text))
        self.proposal = next(proposals, self.turn)

    def weight(self, word: str) -> float:
        """How much a lower-case word says about this paper's topic, from 0 to about 3."""
        parts = stems(word)
        if len(parts) == 1:
            return self.weights[parts[0]]
        weights = sorted([0.0, 0.0, *map(self.weights.__getitem__, parts)])
        return weights[-1] + weights[-2] / 2  # "roof-moss" is its weightiest part and half of the next

    def mentions(self, term: str) -> int:
        """How often a lower-case term occurs, spelled out or abbreviated."""
        count = self.lower_text.count(term.removesuffix("s"))
        for long, uses in self._uses_of_abbreviation.items():
            if term in long:
                count += uses
        return count

    @cached_property
    def _uses_of_abbreviation(self) -> dict[str, int]:
        """A term used through its abbreviation is as much the topic as one spelled out each time."""
        pairs = self.long_forms.items()
        return {long.lower(): self.text.count(short.removesuffix("s")) - 1 for short, long in pairs}

    @cached_property
    def weights(self) -> _Weights:
        spelled_out = "".join(f" {long}" * min(uses, 6) for long, uses in self._uses_of_abbreviation.items())
        defined_terms = " ".join(self.long_forms.values())
        key_parts = [(self.sentences[0], 0.3), (self.sentences[self.proposal], 0.5), (defined_terms, 0.2)]
        return _Weights(self.text + spelled_out, key_parts)


def _normalised(plain: str) -> str:
    """The text without citations and quotation marks, and with one spelling for dashes and brackets."""
    if "[" in plain:
        plain = _CITATION.sub("", plain)
    plain = _UNSPACED_BRACKET.sub(" (", plain)
    plain = _UNSPACED_DASH.sub(" — ", plain)
    for dash in _DASHES:
        if dash in plain:
            plain = " ".join(plain.replace(dash, " — ").split())
    for quote in '"“”':
        plain = plain.replace(quote, "")
    return plain


def _sentences(text: str) -> list[str]:
    pieces = _SENTENCE_END.split(text)  # a sentence, the mark that ends it, the next sentence, and so on
    sentences = []
    for piece, mark in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        sentence = piece.strip()
        if label := _SECTION_LABEL.match(sentence):
            sentence = sentence[label.end() :]
        if sentence := sentence[:_LONGEST_SENTENCE].rstrip(". "):
            sentences.append(sentence + "?" if mark == "?" else sentence)
    return sentences[:_MOST_SENTENCES]


def _long_forms(text: str) -> dict[str, str]:
    """Reads each "roof moss counting (RMC)" as {"RMC": "roof moss counting"}."""
    found: dict[str, str] = {}
    for match in _ABBREVIATION.finditer(text):
        short = match[1]
        if short not in found and not short.islower():
            before = text[max(match.start() - 140, 0) : match.start()]
            for boundary in (". ", ": ", "; ", ") ", " (", " — "):
                before = before.rpartition(boundary)[2]
            if long := long_form_in(short, before.split()):
                found[short] = long
    return found


def long_form_in(short: str, words: list[str]) -> str:
    """The last few of the words, as many as fit the abbreviation best; "" if it cannot be read from them."""
    letters = [letter for letter in short.removesuffix("s").lower() if letter.isalpha()]
    if len(letters) < 2:
        return ""
    best, best_fit = "", 0.0
    for start in range(len(words) - 1, max(len(words) - len(letters) - 5, -1), -1):
        first = words[start].lower()
        if first in _BEFORE_LONG_FORM:
            break
        if first in FUNCTION_WORDS or (first[0] != letters[0] and f"-{letters[0]}" not in first):
            continue
        phrase = " ".join(words[start:])
        unread = iter(phrase.lower())  # each `in` reads on from the last, so the letters must be in order
        if not all(letter in unread for letter in letters):
            continue
        initials = [part[0] for part in _WORD.findall(phrase.lower()) if part not in FUNCTION_WORDS]
        shared = sum(min(initials.count(letter), letters.count(letter)) for letter in set(letters))
        fit = shared - 0.6 * (len(initials) - shared) + (0.5 if phrase[0].isupper() else 0.0)
        if fit > best_fit:
            best, best_fit = phrase, fit
    return best
