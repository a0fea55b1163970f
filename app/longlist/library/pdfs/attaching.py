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

_OTHER_TITLE = "Its first pages do not have this paper’s title."
_ALSO = "It is also attached to"
_PAGES_LOOKED_AT = 3  # a thesis or a report may open with a cover
_TITLE_LETTERS = 25  # a preprint's title often ends differently


@dataclass(slots=True)
class AttachReport:
    attached: list[AttachedFile] = field(default_factory=list)  # also those that were missing until now
    already_there: list[AttachedFile] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # the files that were refused, and why
    notices: list[Problem] = field(default_factory=list)  # about files that were attached all the same

    @property
    def is_doubtful(self) -> bool:
        """Whether an attached file may be another paper's."""
        return any(notice.message.startswith((_OTHER_TITLE, _ALSO)) for notice in self.notices)


class Copy(NamedTuple):
    """A file that is in the library's folder, and is yet to be recorded."""

    file: AttachedFile  # it has an id if it stands for one that is missing
    url: str = ""


def attach(
    library: Library, paper_id: int, paths: Sequence[Path], progress: Progress = silently
) -> AttachReport:
    """One undo step. A file that the paper has already is not attached again, whatever its name."""
    report, paper = AttachReport(), require_paper(library, paper_id)
    held = {digest_of(library, file): file for file in reversed(paper.files)}
    copies: dict[str, Copy] = {}
    with PdfReader(progress, "Attaching PDFs") as reader:
        for done, path in enumerate(paths):
            progress("Attaching PDFs", done, len(paths))
            try:
                pdf = folder.checked(reader, path)
            except PdfError as error:
                report.problems.append(Problem(str(path), None, str(error)))
                continue
            same = held.get(pdf.digest)
            if same and folder.is_intact(library.path_of(same), pdf.digest):
                report.already_there.append(same)
            elif pdf.digest not in copies:
                text = _opening_text(reader, pdf)
                is_further = bool(paper.files or copies)
                title = same.title if same else _title_for(path, text) if is_further else ""
                copies[pdf.digest] = copy_for(library, paper, pdf, title, same.id if same else 0)
                notices = [] if same else _notices(library, paper, pdf, text, title)
                report.notices += [Problem(str(path), None, notice) for notice in notices]
    if copies:
        label = "Attach a PDF" if len(copies) == 1 else f"Attach {counted(len(copies), 'PDF')}"
        with library.store.write(label) as db:
            report.attached = [record(db, paper_id, copy) for copy in copies.values()]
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


def record(db: Db, paper_id: int, copy: Copy) -> AttachedFile:
    """Inside a write. Another window may have attached the same file, or merged the paper, meanwhile."""
    file = copy.file
    if not papers.existing(db, [paper_id]) and not (paper_id := papers.heir(db, paper_id) or 0):
        raise NotFoundError("That paper is no longer in the library.")
    twins = [held.id for paper, held in attachments.with_digest(db, file.digest) if paper == paper_id]
    if attachments.paper_of(db, file.id) == paper_id:
        twins = [file.id]
    if twins:
        attachments.move(db, twins[0], file.path, file.pages, file.digest)
    return attachments.require(db, twins[0] if twins else attachments.add(db, paper_id, file, copy.url))


def digest_of(library: Library, file: AttachedFile) -> str:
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


def _notices(library: Library, paper: Paper, pdf: Checked, text: str | None, title: str) -> list[str]:
    with library.store.read() as db:
        others = [other for other, _ in attachments.with_digest(db, pdf.digest) if other != paper.id]
        titles = [other.citation.title for other in papers.load(db, others) if not other.trashed]
    notices = [f"{_ALSO} “{to_plain(other)}”." for other in titles]
    if text is None:
        notices.append("One of its first pages is damaged.")
    elif not text.strip():
        notices.append("It is a scan without text, so it cannot be searched or highlighted.")
    elif not (title or paper.title_is_guess or _has_title(text, paper.citation.title)):
        notices.append(_OTHER_TITLE)
    return notices


def _has_title(text: str, title: str) -> bool:
    return _letters(to_plain(title))[:_TITLE_LETTERS] in _letters(text)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
