"""Reads linked PDFs for their digests and pages. That is no edit, and no undo step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from longlist.library import Library
from longlist.library.pdfs import folder
from longlist.model.attachment import AttachedFile
from longlist.model.pdf import PdfError
from longlist.model.progress import Progress, silently
from longlist.pdf.reader import PdfReader
from longlist.storage import attachments, changes

Held = tuple[int, AttachedFile]  # a file after its paper

_BATCH = 50  # files a commit
_STAGE = "Reading linked PDFs"


def unread(library: Library, papers: Sequence[int] | None = None) -> list[Held]:
    """Those that are there to be read, without those on a network share other than the library's."""
    with library.store.read() as db:
        found = attachments.without_digest(db, papers)
    near = [(paper, file) for paper, file in found if file.is_pdf and folder.may_look_unasked(library, file)]
    return [(paper, file) for paper, file in near if folder.is_there(library, file)]


def catch_up(library: Library, papers: Sequence[int] | None = None, progress: Progress = silently) -> int:
    """Reads the unread files of these papers, or of all. Returns how many there were."""
    files = unread(library, papers)
    read(library, files, progress)
    return len(files)


def read(library: Library, files: Sequence[Held], progress: Progress = silently) -> None:
    """A file that is no sound PDF gets a digest and no pages, so that it is not tried again."""
    with PdfReader(progress, _STAGE) as reader:
        for start in range(0, len(files), _BATCH):
            batch, known = files[start : start + _BATCH], []
            for done, (_paper, file) in enumerate(batch, start):
                progress(_STAGE, done, len(files))
                path, pages = library.path_of(file), None
                with suppress(PdfError):
                    pages = reader.page_count(path)
                with suppress(OSError):
                    known.append(replace(file, pages=pages, digest=folder.digest_of(path)))
            if known:
                with library.store.housekeeping() as db:
                    for file in known:
                        attachments.note_contents(db, file)
                    changes.announce(db, ["attachments"], {paper for paper, _file in batch})
