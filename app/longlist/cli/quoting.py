"""Writes a command so that it can be pasted into this system's shells."""

import re
import shlex
import sys
from collections.abc import Sequence

_PLAIN = re.compile(r"[\w\\/:.-]+")
# Between double quotes cmd still acts on the first of these, and PowerShell on the others.
_ACTIVE_IN_QUOTES = re.compile("[%$`“”„]")


def to_paste(words: Sequence[str]) -> str:
    """One line; on Windows one for each shell, if no quoting suits both."""
    if sys.platform != "win32":
        return shlex.join(words)
    for_cmd = " ".join(map(_for_cmd, words))
    if not any(map(_ACTIVE_IN_QUOTES.search, words)):
        return for_cmd
    return f"In cmd:\n{for_cmd}\nIn PowerShell:\n{' '.join(map(_for_powershell, words))}"


def _for_cmd(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    # With quotes around it, the NAME in %NAME% is no variable. A backslash before a quote must be doubled.
    return "%".join('"' + re.sub(r"\\+$", r"\g<0>\g<0>", part) + '"' for part in word.split("%"))


def _for_powershell(word: str) -> str:
    # PowerShell takes typographic quotes for plain ones.
    return word if _PLAIN.fullmatch(word) else "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
