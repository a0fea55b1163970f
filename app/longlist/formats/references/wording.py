"""Capitals and initials as a style asks for them, in strings that may hold marks."""

import re

from longlist.text.word_sets import word_set

_WORD = re.compile(r"[^\W_][\w’]*(?:\.\w+)*")
_SMALL_WORDS = word_set("""
    a about an and as at but by de down for from in into nor of on onto or over so the till to up van via von
    with yet
""")
_OPENS_CLAUSE = re.compile(r"[:.?!]\W* \W*$")
_GIVEN_NAME = re.compile(r"(-?)([^\s.-]+)(\.?)")


def cased(text: str, case: str) -> str:
    """CSL's `text-case`. Only "uppercase" changes a word with capitals of its own: "BERT", "iPhone"."""
    if case == "uppercase":
        return text.upper()
    words = list(_WORD.finditer(text))

    def changed(found: re.Match[str]) -> str:
        word, is_first = found[0], found.start() == words[0].start()
        before = text[max(found.start() - 6, 0) : found.start()]
        opens = is_first or bool(_OPENS_CLAUSE.search(before))
        if word[1:] != word[1:].lower():
            return word
        if case == "lowercase" or (case == "sentence" and not opens):
            return word.lower() if len(word) > 1 or word == "A" else word
        if case == "title":
            is_last = found.end() == words[-1].end()
            is_symbol = len(word) == 1 and word != "a"  # the k of "k-means"
            is_raised = not is_symbol and (opens or is_last or word not in _SMALL_WORDS)
        else:
            is_raised = is_first or case == "capitalize-all"
        return word[0].upper() + word[1:] if is_raised else word

    return _WORD.sub(changed, text)


def initials(given: str, mark: str, *, hyphen: bool, shorten: bool) -> str:
    """With ". " as the mark, "Jean-Luc Marie" gives "J.-L. M."; unless `shorten`, only initials get it."""
    written = ""
    for joint, word, stop in _GIVEN_NAME.findall(given):
        letter = next(filter(str.isalpha, word), "")
        if not letter or (word.startswith("(") and shorten and written):  # a nickname
            continue
        is_particle = letter.islower() and not joint and written and not stop
        has_no_case = letter.lower() == letter.upper()
        if joint and (hyphen or not shorten):
            written = written.rstrip() + "-"
        if is_particle or has_no_case or not (shorten or len(word) == 1):
            written += ("" if written.endswith((" ", "-")) else " ") + f"{word}{stop} "
        else:  # "Yu." and "Th." are initials already
            written += (word if stop and len(word) == 2 and word.istitle() else letter.upper()) + mark
    return written.strip()
