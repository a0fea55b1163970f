"""Refusing the kinds of file that cannot be imported, with advice on what to do instead."""

import re

from longlist.formats.fields.html_text import COMMENT
from longlist.formats.input import pdf_files
from longlist.model.errors import InputError

_AS_CSV = "Save it as CSV and import that."
_AS_WORD = "Save it as .docx or plain text and import that."
_UNPACK = "Unpack it and import the files inside."
_EXPORT_RIS = "Export RIS or BibTeX instead."
_BY_FIRST_BYTES = (
    (pdf_files.SIGNATURE, "a PDF. Import it as a file of its own, not compressed, to add its paper."),
    (
        rb"PK\x03\x04.*(?:xl/workbook\.bin|opendocument\.spreadsheet)",
        "a spreadsheet. Save it as .xlsx or CSV.",
    ),
    (rb"PK\x03\x04.*opendocument\.text", f"a word processor's document. {_AS_WORD}"),
    (rb"PK(?:\x03\x04|\x05\x06)", f"a zip archive. {_UNPACK}"),
    (
        rb"\xd0\xcf\x11\xe0",
        "an old or encrypted Excel or Word file. Save it as .xlsx or .docx, without a password.",
    ),
    (rb"\{\\rtf", f"a rich text (RTF) document. {_AS_WORD}"),
    (rb"SQLite format 3\x00", "a database. Open it if it is a Longlist library; else export BibTeX from it."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "an image, not text."),
    (rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[ \x00]", f"an archive. {_UNPACK}"),
    (rb"\x1f\x8b", f"compressed more than once. {_UNPACK}"),
    (rb"PAR1[\x00-\x1f]", f"a Parquet table. {_AS_CSV}"),
    (rb"version https://git-lfs", "a Git LFS pointer, not the data. Download the raw file it stands for."),
)
_BY_FIRST_TEXT = (
    (r"\s*+<\?xml.*<PubmedArticle", "PubMed's XML. Save the records in the PubMed format instead."),
    (r"\s*+RT [A-Z][\w ,/]+\n(?:SR|ID|A1|T1) ", f"in RefWorks' tagged format. {_EXPORT_RIS}"),
    (r"\s*+\\(?:documentclass|begin\{thebibliography\})", "a LaTeX document. Import its .bib file instead."),
    (r"\s*+\[?\s*+\{\s*+'\w+':", "printed Python, not JSON: its names are in single quotes."),
)
_OPENING_COMMENTS = re.compile(rf"\A(?:{COMMENT})++")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def refuse_by_first_bytes(sample: bytes) -> None:
    for signature, what in _BY_FIRST_BYTES:
        if re.match(signature, sample[:65536], re.DOTALL):
            raise InputError(f"This is {what}")


def refuse_by_first_text(head: str) -> None:
    start = without_opening_comments(head)[:2000]
    for pattern, what in _BY_FIRST_TEXT:
        if re.match(pattern, start, re.IGNORECASE | re.DOTALL):
            raise InputError(f"This is {what}")


def without_opening_comments(text: str) -> str:
    """Markdown can open with <!-- comments --> just as HTML and XML can, so they say nothing of a format."""
    return _OPENING_COMMENTS.sub("", text)


def is_binary(text: str) -> bool:
    """Whether more than one in a hundred of the first characters are control characters."""
    start = text[:8192]
    return len(_CONTROL.findall(start)) > len(start) // 100
