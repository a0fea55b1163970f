"""The annotations in a paper's files as an export gives them: in the order of reading, with their pages."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import PureWindowsPath
from typing import NamedTuple

from longlist.formats.fields.tidying import one_line
from longlist.model.attachment import Annotation, AttachedFile
from longlist.model.paper import Paper

_WITHOUT_WORDS = {
    "highlight": "Highlight",
    "underline": "Underline",
    "image": "Marked area",
    "ink": "Drawing",
}


class Excerpt(NamedTuple):
    line: str  # plain text: "Moss grows (p. 9)", or "Note (Supplement, p. 2)" where no words are marked
    is_quotation: bool
    comment: str
    is_by_the_user: bool  # otherwise the comment is imported text, and no Markdown


def excerpts_of(paper: Paper) -> Iterator[Excerpt]:
    # The web page that Zotero keeps beside a PDF is no reason to name that PDF.
    files = [file for file in paper.files if file.is_pdf or file.annotations]
    for file in files:
        name = _name_of(file, is_first=file is files[0]) if len(files) > 1 else ""
        for excerpt, same in groupby(_excerpt(annotation, name) for annotation in file.annotations):
            # A drawing may be dozens of strokes.
            yield from same if excerpt.is_quotation or excerpt.comment else [excerpt]


def _name_of(file: AttachedFile, *, is_first: bool) -> str:
    """The first file is the paper itself, which needs no name."""
    return file.title or ("" if is_first else PureWindowsPath(file.path).name)  # it knows both slashes


def _excerpt(annotation: Annotation, file: str) -> Excerpt:
    quote, page, author = one_line(annotation.quote), annotation.page_name, annotation.author
    place = ", ".join(filter(None, (file, page and f"p. {page}", author and f"marked by {author}")))
    words = quote or _WITHOUT_WORDS.get(annotation.kind, "Note")
    line = one_line(f"{words} ({place})" if place else words)
    return Excerpt(line, bool(quote), annotation.comment, not (author or annotation.is_in_file))
