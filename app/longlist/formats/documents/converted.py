"""What a document becomes, and the checks of one that is a zip archive."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from longlist.formats.input import limits
from longlist.model.errors import InputError, LonglistError

PAGE_CHARACTERS = 10_000_000
TEXT_BYTES = 64 * 2**20  # the XML of a document or a workbook, unpacked
UNPACKED_BYTES = 256 * 2**20  # with its pictures
SHEET_CELLS = 10_000_000  # with the empty ones between them

UNPLACED_BOOKMARK = "_Unplaced"
"""In Longlist's own Word document, on the heading over the papers that are in no section."""

TOO_DEEP = f"It is nested more than {limits.NESTING} levels deep, which is the limit."
ONLY_A_HANDOUT = (
    "Longlist wrote this for reading, so only its {} were imported. For the whole list, ask for a list file."
)

_MATH_OR_MARKUP = re.compile(
    r"(\$[^$]{1,400}\$|\[[^\[\]]{0,400}\])|<(?=/?[A-Za-z]\w*[ />])|&(?=#?\w+;)|__|[`\[\]]"
)


class Converted(NamedTuple):
    label: str
    plain: str = ""  # its words alone, in case it holds a dump, BibTeX or the like
    markdown: str = ""  # with its headings, lists, tables and links, in case it is a list of papers
    table: str = ""  # as CSV, in place of the other two
    notices: tuple[str, ...] = ()


def as_literal(text: str) -> str:
    """For Markdown, which would take "<s>" or "__init__" in a title for markup. TeX is left as it is."""
    return _MATH_OR_MARKUP.sub(lambda found: found[1] or "".join(f"&#{ord(one)};" for one in found[0]), text)


def check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """By the archive's directory. `zipfile` unpacks no more than that states."""
    parts = archive.infolist()
    text = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
    for some, what, limit in ((text, "Its text", TEXT_BYTES), (parts, "It", UNPACKED_BYTES)):
        if sum(part.file_size for part in some) > limit:
            raise InputError(f"{what} unpacks to more than the limit of {limit // 2**20} MiB.")


@contextmanager
def damage_reported(what: str) -> Iterator[None]:
    """The libraries raise whatever their parsers meet: errors of zip, zlib and XML, KeyError and more."""
    try:
        yield
    except LonglistError:
        raise
    except Exception as error:
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):
            raise InputError(TOO_DEEP) from error
        raise InputError(f"This {what} is damaged or cut short. Save or download it again.") from error
