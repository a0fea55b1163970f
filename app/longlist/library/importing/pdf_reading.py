"""Reads the PDFs of an import before the library is locked."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from longlist.catalogues.page_rules import Page
from longlist.catalogues.page_title import first_page_of
from longlist.library.pdfs import folder
from longlist.model.pdf import PdfError
from longlist.model.progress import Progress
from longlist.model.record import Problem
from longlist.pdf.reader import PdfReader

_STAGE = "Reading PDFs"


class ReadPdf(NamedTuple):
    file: folder.Checked
    page: Page


def read_pdfs(paths: Sequence[Path], progress: Progress) -> tuple[list[ReadPdf], list[Problem]]:
    read, problems = [], []
    with PdfReader(progress, _STAGE) as reader:
        for done, path in enumerate(map(Path.absolute, paths)):
            progress(_STAGE, done, len(paths))
            try:
                file = folder.checked(reader, path)
                read.append(ReadPdf(file, Page(first_page_of(reader.ask("first_page:read", path)))))
            except PdfError as error:
                problems.append(Problem(str(path), None, str(error)))
    return read, problems
