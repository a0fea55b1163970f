"""Gives a paper its PDFs, and takes them away. The copies stay in their folder, for undo to bring back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from longlist.library import Library
from longlist.library.pdfs import folder
from longlist.library.pdfs.folder import Checked
from longlist.model.attachment import AttachedFile
from longlist.model.errors import NotFoundError
from longlist.model.first_page import SUPPLEMENT
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.pdf import PdfError
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem
from longlist.pdf.reader import PdfReader
from longlist.storage import attachments, papers
from longlist.storage.values import Db
from longlist.text.plain import to_plain

KEPT_BOTH = "The paper’s earlier copy of it has been changed by another application, so both are kept."
_PAGES_LOOKED_AT = 3  # a thesis or a report may open with a cover
_TITLE_LETTERS = 25  # a preprint's title often ends differently


@dataclass(slots=True)
class AttachReport:
    attached: list[AttachedFile] = field(default_factory=list)  # also those that were missing until now
    already_there: list[AttachedFile] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # the files that were refused, and why
    notices: list[Problem] = field(default_factory=list)  # about files that were attached all the same
    is_doubtful: bool = False  # an attached file may be another paper's


class Earlier(NamedTuple):
    """A paper's files that had certain bytes when they were attached, by what has become of them."""

    intact: AttachedFile | None
    missing: AttachedFile | None
    altered: AttachedFile | None


class Copy(NamedTuple):
    """A file that is in the library's folder, and is yet to be recorded."""

    file: AttachedFile  # it has an id if it stands for one that is missing
    url: str = ""


def attach(
    library: Library, paper_id: int, paths: Sequence[Path], progress: Progress = silently
) -> AttachReport:
    """One undo step. A file that the paper has already is not attached again, whatever its name."""
    report, paper = AttachReport(), require_paper(library, paper_id)
    held = with_digests(library, paper)
    copies: dict[str, Copy] = {}
    with PdfReader(progress, "Attaching PDFs") as reader:
        for done, path in enumerate(paths):
            progress("Attaching PDFs", done, len(paths))
            try:
                pdf = folder.checked(reader, path)
            except PdfError as error:
                report.problems.append(Problem(str(path), None, str(error)))
                continue
            earlier = earlier_of(library, held, pdf.digest)
            if earlier.intact:
                report.already_there.append(earlier.intact)
            elif pdf.digest in copies:
                continue
            elif earlier.missing:
                copies[pdf.digest] = copy_for(library, paper, pdf, earlier.missing.title, earlier.missing.id)
            elif earlier.altered:
                copies[pdf.digest] = copy_for(library, paper, pdf, earlier.altered.title)
                report.notices.append(Problem(str(path), None, KEPT_BOTH))
            else:
                text = _opening_text(reader, pdf)
                title = _title_for(path, text) if paper.files or copies else ""
                copies[pdf.digest] = copy_for(library, paper, pdf, title)
                doubts = _doubts(library, paper, pdf, text, title)
                report.is_doubtful |= bool(doubts)
                report.notices += [Problem(str(path), None, one) for one in (*doubts, *_flaws(text))]
    if copies:
        label = "Attach a PDF" if len(copies) == 1 else f"Attach {counted(len(copies), 'PDF')}"
        with library.store.write(label) as db:
            report.attached = [record(library, db, paper_id, copy) for copy in copies.values()]
    return report


def remove(library: Library, files: Sequence[int]) -> None:
    """With their annotations. The files themselves stay where they are."""
    with library.store.write("Remove a PDF" if len(files) == 1 else "Remove PDFs") as db:
        for file in files:
            attachments.remove(db, attachments.require(db, file).id)


def are_attached(library: Library, files: Iterable[int]) -> bool:
    with library.store.read() as db:
        return all(attachments.paper_of(db, file) is not None for file in files)


def require_paper(library: Library, paper_id: int) -> Paper:
    """Or the paper that it has been merged into."""
    with library.store.read() as db:
        found = papers.load(db, [paper_id]) or papers.load(db, [papers.heir(db, paper_id) or 0])
    if not found:
        raise NotFoundError("That paper is no longer in the library.")
    return found[0]


def copy_for(
    library: Library, paper: Paper, pdf: Checked, title: str = "", replaces: int = 0, url: str = ""
) -> Copy:
    path = folder.copy_in(library, pdf, paper.citation, title)
    return Copy(AttachedFile(path, pdf.pages, replaces, title, "application/pdf", pdf.digest), url)


def record(library: Library, db: Db, paper_id: int, copy: Copy) -> AttachedFile:
    """Inside a write. Another window may have attached the same file, or merged the paper, meanwhile."""
    file = copy.file
    if not papers.existing(db, [paper_id]) and not (paper_id := papers.heir(db, paper_id) or 0):
        raise NotFoundError("That paper is no longer in the library.")
    same = [held for paper, held in attachments.with_digest(db, file.digest) if paper == paper_id]
    replaced = [attachments.require(db, file.id)] if attachments.paper_of(db, file.id) == paper_id else []
    for held in (*replaced, *same):
        # A file that is there keeps its row: the user may have written in it with another application.
        if held.path == file.path or not folder.is_there(library, held):
            attachments.move(db, held.id, file.path, file.pages, file.digest)
            return attachments.require(db, held.id)
        if folder.is_intact(library.path_of(held), file.digest):
            return held
    return attachments.require(db, attachments.add(db, paper_id, file, copy.url))


def with_digests(library: Library, paper: Paper) -> list[tuple[str, AttachedFile]]:
    return [(known_digest(library, file), file) for file in paper.files]


def earlier_of(library: Library, held: Sequence[tuple[str, AttachedFile]], digest: str) -> Earlier:
    """`held` is what `with_digests` returns."""
    same = [file for known, file in held if known == digest]
    there = [file for file in same if folder.is_there(library, file)]
    intact = [file for file in there if folder.is_intact(library.path_of(file), digest)]
    return Earlier(
        intact=next(iter(intact), None),
        missing=next((file for file in same if file not in there), None),
        altered=next((file for file in there if file not in intact), None),
    )


def known_digest(library: Library, file: AttachedFile) -> str:
    """A linked file may not have been read yet."""
    if not file.digest and file.is_pdf and folder.is_there(library, file):
        with suppress(OSError):
            return folder.digest_of(library.path_of(file))
    return file.digest


def _opening_text(reader: PdfReader, pdf: Checked) -> str | None:
    """None if those pages are damaged."""
    try:
        return "\n".join(reader.texts(pdf.path, range(min(pdf.pages, _PAGES_LOOKED_AT))))
    except PdfError:
        return None


def _title_for(path: Path, text: str | None) -> str:
    """What tells a further file from the paper itself."""
    opening = (text or "")[:200].lower()
    is_supplement = re.search(r"supp(?![a-z])|supple|suppl(?![a-z])|appendix", path.stem.lower())
    return SUPPLEMENT if is_supplement or "supplementa" in opening else ""


def _doubts(library: Library, paper: Paper, pdf: Checked, text: str | None, title: str) -> list[str]:
    """The signs that it is another paper's file."""
    with library.store.read() as db:
        others = [other for other, _ in attachments.with_digest(db, pdf.digest) if other != paper.id]
        titles = [other.citation.title for other in papers.load(db, others) if not other.trashed]
    doubts = [f"It is also attached to “{to_plain(other)}”." for other in titles]
    should_have_title = not (title or paper.title_is_guess)
    if should_have_title and text and text.strip() and not _has_title(text, paper.citation.title):
        doubts.append("Its first pages do not have this paper’s title.")
    return doubts


def _flaws(text: str | None) -> list[str]:
    if text is None:
        return ["One of its first pages is damaged."]
    return [] if text.strip() else ["It is a scan without text, so it cannot be searched or highlighted."]


def _has_title(text: str, title: str) -> bool:
    return _letters(to_plain(title))[:_TITLE_LETTERS] in _letters(text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
