"""Tells PDFs from the files that are read as text, and says which of a folder's are taken."""

import re
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

SIGNATURE = rb"\s{0,8}%PDF-"


class FromFolders(Enum):
    """What is taken from a folder that holds both PDFs and other files."""

    USUAL = auto()  # its PDFs only if its other files hold no papers
    EVERYTHING = auto()
    PDFS = auto()
    OTHERS = auto()


class Contents(NamedTuple):
    pdfs: list[Path]
    others: list[Path]

    def taken(self, from_folders: FromFolders) -> "Contents":
        """Without what the user has ruled out."""
        if from_folders is FromFolders.PDFS and self.pdfs:
            return Contents(self.pdfs, [])
        if from_folders is FromFolders.OTHERS and self.others:
            return Contents([], self.others)
        return self


def is_pdf(path: Path) -> bool:
    """By its suffix or its first bytes. Whether it is a whole PDF shows when it is read."""
    try:
        if not path.is_file():
            return False
        if path.suffix.lower() == ".pdf":
            return True
        with path.open("rb") as stream:
            return bool(re.match(SIGNATURE, stream.read(16)))
    except (OSError, ValueError):
        return False
