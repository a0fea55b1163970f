"""Lets a module's tests share one reader of PDFs, since starting its process is most of their time."""

from contextlib import nullcontext

import pytest

from longlist.library.pdfs import attaching, fetching, linked, locating
from longlist.pdf.reader import PdfReader


@pytest.fixture(scope="module", autouse=True)
def one_reader():
    with PdfReader() as reader, pytest.MonkeyPatch.context() as patch:
        for module in (attaching, fetching, linked, locating):
            patch.setattr(module, "PdfReader", lambda *_: nullcontext(reader))
        yield
