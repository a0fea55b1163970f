"""What of a paper the words of a query are matched against."""

from typing import NamedTuple


class PaperTexts(NamedTuple):
    id: int
    title: str = ""  # markup
    title_is_guess: bool = False
    abstract: str = ""  # markup
    authors: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # the note, comments on highlights, annotations in PDFs, and remarks in lists


class PdfText(NamedTuple):
    id: int  # names the file, whichever paper has it
    stamp: int  # names the state in which the file was read
    pages: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # each page's number as it is printed
