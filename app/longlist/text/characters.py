"""Spells any character in LaTeX that needs no package, or in the nearest Latin letters."""

import re
import unicodedata
from functools import lru_cache

from longlist.text import symbols

_ESCAPES = {char: "\\" + char for char in "%&#_$"} | {"“": "``", "”": "''", "’": "'", "–": "--", "—": "---"}
# The default font encoding has no ogonek.
_ACCENTS = {mark: command for command, mark in symbols.TEXT_ACCENTS.items() if command != "k"}
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n", strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋ₙ", "0123456789+-n", strict=True))
_COMMA_BELOW = dict(zip("șțȘȚ", "stST", strict=True))
_GUARDED_ACCENT = re.compile(
    r"\\csname\\detokenize\{([uvHcdbr])\}\\endcsname\{([A-Za-z])\}|\\([`'^\"~=.])\{\\detokenize\{([A-Za-z])\}\}"
    r"|\\(textcommabelow)\{([stST])\}"
)
_NOT_ALPHANUMERIC = re.compile(r"[^A-Za-z0-9]+")


@lru_cache(maxsize=8192)
def latin(char: str) -> str:
    """The character in ASCII. A sign never becomes letters, so that the words of a text stay the same."""
    from anyascii import anyascii

    spelling: str = anyascii(char)
    if unicodedata.category(char)[0] in "LN" or (unicodedata.category(char)[0] == "M" and char > "\u036f"):
        return "" if spelling.startswith(":") else spelling
    return "" if re.search("[A-Za-z0-9]", spelling) else spelling


@lru_cache(maxsize=8192)
def maths_command(char: str) -> str:
    """How a formula writes a character that is not ASCII, or "" if it cannot."""
    char = symbols.LOOKALIKES.get(char, char)
    if char in symbols.KERNEL_COMMANDS:
        return "\\" + symbols.KERNEL_COMMANDS[char]
    if char in symbols.BUILT_UP:
        return symbols.BUILT_UP[char]
    if char in _RAISED or char in _LOWERED:
        return f"^{{{_RAISED[char]}}}" if char in _RAISED else f"_{{{_LOWERED[char]}}}"
    base, *marks = list(unicodedata.normalize("NFKD", char))
    if marks == ["\u0338"]:
        return "\\not" + (base if base.isascii() else maths_command(base) or "=")
    if base in symbols.KERNEL_COMMANDS and not base.isascii() and all(map(unicodedata.combining, marks)):
        return "\\" + symbols.KERNEL_COMMANDS[base]
    if "DOUBLE-STRUCK" in unicodedata.name(char, "") and base.isascii() and not marks:
        return f"\\mathbf{{{base}}}"
    return ""


@lru_cache(maxsize=8192)
def prose_command(char: str) -> str:
    """How prose writes a character, or "" if it cannot. Commands are braced, as BibTeX wants them."""
    if char in _ESCAPES:
        return _ESCAPES[char]
    if char in symbols.TEXT_COMMANDS:
        return f"{{\\{symbols.TEXT_COMMANDS[char]}}}"
    if char.isascii():
        return char
    if char in _COMMA_BELOW:
        return f"{{\\textcommabelow{{{_COMMA_BELOW[char]}}}}}"
    base, *marks = list(unicodedata.normalize("NFD", char))
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        accent = _ACCENTS[marks[0]]
        if char > "\u017f":
            # biber would turn the usual spelling back into a character that pdflatex does not know.
            # It would also take a space for the end of a name's part, so there is none.
            if accent.isalpha():
                return f"{{\\csname\\detokenize{{{accent}}}\\endcsname{{{base}}}}}"
            return f"{{\\{accent}{{\\detokenize{{{base}}}}}}}"
        return f"{{\\{accent}{{{base}}}}}" if accent.isalpha() else f"{{\\{accent}{base}}}"
    return ""


def without_guards(text: str) -> str:
    """Reads back the unusual spellings of `prose_command`."""

    def letter(found: re.Match[str]) -> str:
        accent, base = filter(None, found.groups())
        return unicodedata.normalize("NFC", base + symbols.TEXT_ACCENTS.get(accent, "\u0326"))

    return _GUARDED_ACCENT.sub(letter, text) if "\\detokenize" in text or "commabelow" in text else text


def approximation(char: str) -> str:
    """ASCII for a character that LaTeX cannot set."""
    nearest = symbols.LOOKALIKES.get(char, char)
    return nearest if nearest.isascii() else latin(char)


@lru_cache(maxsize=8192)
def essence(char: str) -> str:
    """The letters and digits that a character counts as when texts are compared."""
    char = symbols.LOOKALIKES.get(char, char)
    base, *marks = list(unicodedata.normalize("NFKD", char))
    if base in symbols.KERNEL_COMMANDS and all(map(unicodedata.combining, marks)):
        char = base
    spelling = _NOT_ALPHANUMERIC.sub("", latin(char)).lower()
    return spelling or (char.casefold() if unicodedata.category(char) == "Lo" and not latin(char) else "")
