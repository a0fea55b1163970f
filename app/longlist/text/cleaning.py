"""Removes what copying from PDFs and web pages leaves in a text, before its markup is read."""

import re
import unicodedata

from longlist.text.characters import without_guards

_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# Windows-1252 punctuation that was read as Latin-1.
_MISREAD = {chr(code): bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_REPLACEMENTS = (
    _LIGATURES
    | _MISREAD
    | dict.fromkeys("\x0b\x0c\x1c\x1d\x1e\x1f\x85\u2028", " ")
    | {"\u2029": "\n\n", "\u2010": "-", "\u2011": "-"}
)
# Joiners (U+200C, U+200D) stay: they are part of the spelling of Persian words and of emoji.
_DEBRIS = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200b\u2010\u2011\u2028-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufb00-\ufb06\ufdd0-\ufdef\ufeff\ufffc\ufffe\uffff]"
)
_CONTROLS = bytes([*range(9), *range(11, 32), 127])
_BROKEN_HOST = re.compile(r"(://git(?:hub|lab)\.)\s+(com/)")
_SOFT_HYPHEN = re.compile(r"(?:\xad|\(cid:173\))\s*", re.IGNORECASE)


def cleaned(text: str) -> str:
    text = without_guards(text)
    if "\xad" in text or ":173)" in text:
        text = _SOFT_HYPHEN.sub("", text)
    if "://git" in text:
        text = _BROKEN_HOST.sub(r"\1\2", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() and len(text.encode().translate(None, _CONTROLS)) == len(text):
        return text
    text = _DEBRIS.sub(lambda found: _REPLACEMENTS.get(found[0], ""), text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)
