"""Saves a copy of a PDF that has the library's highlights and notes in it, for other readers."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from longlist.library import Library, targets
from longlist.library.pdfs import annotating, folder
from longlist.model.attachment import Annotation, position_of
from longlist.model.errors import InputError
from longlist.model.names import counted
from longlist.model.pdf import PdfError
from longlist.model.progress import Progress, silently
from longlist.pdf.reader import PdfReader
from longlist.storage import annotations, attachments
from longlist.system.files import require_writable, write_atomically

_STAGE = "Saving an annotated copy"
# In place of the user's own name, because the copy may be an anonymous review.
_AUTHOR = "Longlist"
_WRITTEN_AS = {"highlight": "highlight", "underline": "underline", "note": "note", "text": "note"}
_LEFT_OUT_AS = {"ink": "drawing", "image": "marked area"}


@dataclass(frozen=True, slots=True)
class AnnotatedCopy:
    path: Path
    written: int  # how many of the library's annotations it holds
    left_out: tuple[Annotation, ...] = ()

    @property
    def summary(self) -> str:
        saved = f"Saved {self.path.name} with {counted(self.written, 'annotation')}."
        kinds = Counter(_LEFT_OUT_AS.get(one.kind, "") for one in self.left_out)
        parts = [
            counted(count, kind) if kind else f"{counted(count, 'annotation')} with no place in this file"
            for kind, count in kinds.items()
        ]
        return f"{saved} Left out: {', '.join(parts)}." if parts else saved


def save(library: Library, file_id: int, target: Path, progress: Progress = silently) -> AnnotatedCopy:
    """The file's own annotations stay. Those that were adopted take the library's colour and comment."""
    with library.store.read() as db:
        source, held = library.path_of(attachments.require(db, file_id)), annotations.in_file(db, file_id)
    _check(library, target)
    with PdfReader(progress, _STAGE) as reader:
        try:
            pages = reader.page_count(source)
            writable = [one for one in held if _can_be_written(one, pages)]
            new, edited = _compared(reader, source, writable, pages, progress)
            content = reader.ask("annotation_writing:annotated", source, new, edited)
        except PdfError as error:
            raise PdfError(f"No copy of {source.name} was saved. {error}") from error
    write_atomically(target, content)
    # A drawing that came from the file is still in it.
    left_out = [one for one in held if not _can_be_written(one, pages) and not one.is_in_file]
    return AnnotatedCopy(target, len(held) - len(left_out), tuple(left_out))


def _check(library: Library, target: Path) -> None:
    targets.refuse_library_or_attached(library, target)
    real = Path(os.path.realpath(target))
    # A file there that no paper has may be attached again by undo, or by restoring a backup.
    if os.path.lexists(real) and real.parent == Path(os.path.realpath(folder.folder_of(library))):
        raise InputError(
            f"{target} belongs to the library, so nothing was written to it. Choose another name."
        )
    require_writable(target)


def _can_be_written(annotation: Annotation, pages: int) -> bool:
    boxes = annotation.boxes_on(annotation.page or 0)
    has_place = bool(boxes) and all(math.isfinite(edge) for box in boxes for edge in box)
    return annotation.kind in _WRITTEN_AS and has_place and 0 <= (annotation.page or 0) < pages


def _compared(
    reader: PdfReader, source: Path, held: list[Annotation], pages: int, progress: Progress
) -> tuple[list[Annotation], list[tuple[int, Annotation]]]:
    """What the file lacks, and what it has in another colour or with another comment."""
    parts: dict[int, list[Annotation]] = {}
    for annotation in held:
        for page, part in _by_page(annotation, pages):
            parts.setdefault(page, []).append(part)
    new, edited = [], []
    for done, (page, on_page) in enumerate(parts.items()):
        progress(_STAGE, done, len(parts))
        in_file = reader.annotations(source, [page])
        pairs = annotating.paired(in_file, on_page)
        adopted = {one.id for one in pairs.values()}
        new += [replace(one, author=one.author or _AUTHOR) for one in on_page if one.id not in adopted]
        for index, ours in pairs.items():
            theirs = in_file[index]
            colour = "" if ours.colour == theirs.colour else ours.colour
            if colour or ours.comment != theirs.comment:
                edited.append((index, replace(theirs, colour=colour, comment=ours.comment)))
    return new, edited


def _by_page(annotation: Annotation, pages: int) -> Iterator[tuple[int, Annotation]]:
    """In a PDF an annotation lies on one page, so one that runs on to the next becomes two."""
    page, written = annotation.page or 0, replace(annotation, kind=_WRITTEN_AS[annotation.kind])
    yield page, written
    if (rest := annotation.boxes_on(page + 1)) and page + 1 < pages:
        yield page + 1, replace(written, page=page + 1, position=position_of(page + 1, rest), comment="")
