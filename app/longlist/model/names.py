"""Tidies and compares the names of tags, lists and searches, and writes counts such as "3 papers"."""

import unicodedata
from pathlib import PurePath

from longlist.model.errors import InputError

PASTED = "Pasted text"
"""Stands for the name of the file, for text that was pasted or dropped."""


def tidy_name(name: str, of: str) -> str:
    if tidied := " ".join(name.split()):
        return tidied
    raise InputError(f"A {of} needs a name.")


def folded(name: str) -> str:
    """Names that differ only in case, spacing or Unicode form are the same name."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def list_name_for(file: str) -> str:
    """For an imported list that has no name of its own."""
    if file in ("", PASTED):
        return "Pasted list"
    return " ".join(PurePath(file.removesuffix(".gz")).stem.split()) or "Imported list"


def counted(number: int, noun: str = "paper", plural: str = "") -> str:
    plural = plural or f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
