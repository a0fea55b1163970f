"""Stores the PDFs of one import, each with its paper or as a new one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from longlist.catalogues import page_clues
from longlist.catalogues.page_rules import Page
from longlist.catalogues.title_wording import title_of
from longlist.library import Library
from longlist.library.duplicates import incoming
from longlist.library.identifying import applying, pdf_papers
from longlist.library.importing.pdf_reading import ReadPdf
from longlist.library.organising import editing
from longlist.library.pdfs import folder
from longlist.model.attachment import AttachedFile
from longlist.model.citation import Citation
from longlist.model.details import Details
from longlist.model.first_page import SUPPLEMENT, FirstPage
from longlist.model.overview import Provenance
from longlist.model.progress import Progress
from longlist.model.record import Problem
from longlist.storage import attachments, first_pages, imports, mentions, papers, unseen
from longlist.storage.keys import KeyRing, Origin
from longlist.storage.values import Db, now, storable
from longlist.system.files import write_atomically
from longlist.text.keys import suggest_key
from longlist.text.markup import as_markup

_NO_TEXT = "It has no text, as a scan has none, so it can be neither identified nor searched."
_MOST_OF_A_TITLE = 8  # files that are compared
# As proceedings name them: fern31a.pdf and fern31a-supp.pdf, or 0a1b-Paper.pdf and 0a1b-Supplemental.pdf.
_NAME = re.compile(
    r"(?i)(.+?)(?:[-_ .](?:paper|main|(supp(?:l|lement(?:al|ary)?)?|appendix)))?(-conference)?"
)


@contextmanager
def copies_removed_on_failure() -> Iterator[list[Path]]:
    """Yields a list for the files that an import makes, so that one which is cancelled leaves none."""
    copies: list[Path] = []
    try:
        yield copies
    except BaseException:
        for copy in copies:
            with suppress(OSError):
                copy.unlink()
        with suppress(OSError, IndexError):
            copies[0].parent.rmdir()  # only if it is empty
        raise


class PdfStorer:
    """It is used within one write to the library."""

    def __init__(self, library: Library, db: Db, import_id: int, copies: list[Path]) -> None:
        self._library, self._db, self._import_id, self._copies = library, db, import_id, copies
        self._ring, self._at = KeyRing(db), now()
        self._by_title: defaultdict[str, list[int]] = defaultdict(list)  # files, by their title's letters
        self._by_arxiv_id: dict[str, int] = {}  # files of this import
        self._by_name: dict[Path, int] = {}  # the same, by what their supplements' names start with
        self._in_folder: set[str] = set()
        self._reserved: dict[str, set[str]] = {}
        self.added: list[int] = []
        self.repeated: list[int] = []
        self.attached = 0  # files that joined a paper
        self.notices: list[Problem] = []

    def store(self, pdfs: Sequence[ReadPdf], progress: Progress) -> None:
        db = self._db
        with suppress(OSError):
            self._in_folder = {file.name for file in folder.folder_of(self._library).iterdir()}
        self._reserved = folder.reserved_names(self._library)
        for file, title in first_pages.titles(db):
            self._by_title[Page(FirstPage(title, "")).title.letters].append(file)
        unknown = {
            number: pdf.page
            for number, pdf in enumerate(pdfs)
            if not attachments.with_digest(db, pdf.file.digest)
        }
        found = pdf_papers.find(db, unknown, progress)
        for done, number in enumerate(sorted(range(len(pdfs)), key=lambda one: _is_supplement(pdfs[one]))):
            progress("Storing PDFs", done, len(pdfs))
            self._store(pdfs[number], found.get(number, pdf_papers.Found(None, [])))
        progress("Storing PDFs", len(pdfs), len(pdfs))

    def _store(self, pdf: ReadPdf, found: pdf_papers.Found) -> None:
        db, is_new = self._db, False
        if same := attachments.with_digest(db, pdf.file.digest):
            paper, file = same[0]
            self._by_name.setdefault(_name_of_paper(pdf), file.id)
            self._restore(pdf, file)
        else:
            holder = found.paper and (papers.heir(db, found.paper) or found.paper)
            related = self._papers_with_related_file(pdf)
            if holder or len(related) == 1 or (related and not _is_supplement(pdf)):
                paper = holder or related[0]
                self._join(paper, pdf, related)
            else:
                paper, is_new = self._add(pdf), True
                self._attach(paper, pdf)
                pdf_papers.offer(db, paper, found.offers)
        (self.added if is_new else self.repeated).append(paper)
        read = imports.Reading(int.from_bytes(bytes.fromhex(pdf.file.digest)[:8], signed=True), "", [])
        imports.add_source(
            db, self._import_id, paper, Provenance(str(pdf.file.path), 1, 0), read, is_new=is_new
        )

    def _papers_with_related_file(self, pdf: ReadPdf) -> list[int]:
        """Those with another version of it, with its supplement, or with the file that it supplements."""
        db, page = self._db, pdf.page
        titled = self._by_title[page.title.letters][-_MOST_OF_A_TITLE:] if page.title.letters else []
        files = [file for file in titled if page.is_of_same_paper(Page(first_pages.of_file(db, file)))]
        files.append(self._by_arxiv_id.get(page.clues.arxiv, 0))
        if _is_supplement(pdf) and not any(files):
            files.append(self._by_name.get(_name_of_paper(pdf), 0))
        return list(dict.fromkeys(filter(None, (attachments.paper_of(db, file) for file in files if file))))

    def _join(self, paper: int, pdf: ReadPdf, related: list[int]) -> None:
        db = self._db
        if self._has_as_link(paper, pdf):
            return
        self.attached += 1
        (held,) = papers.load(db, [paper])
        is_first = not _is_supplement(pdf) and all(file.title == SUPPLEMENT for file in held.files)
        if held.title_is_guess and not held.abstract.strip() and (is_first or not held.files):
            details, own = papers.details(db, paper), _details_of(pdf)
            self._attach(paper, pdf, own.citation)
            whole = replace(
                details, guess=own.guess.over(details.guess), record=details.record.over(own.record)
            )
            editing.revise(db, paper, whole.with_pdf_title(own.pdf_title))
        else:
            self._attach(paper, pdf, held.citation)
            title = title_of(held.citation.full_title)
            if not held.title_is_guess and title.letters != pdf.page.title.letters:
                self.notices.append(Problem("", None, f"{pdf.file.path.name} joined “{title.text}”."))
        for other in related:
            is_loose = other != paper and first_pages.is_unidentified(db, other)
            if is_loose and incoming.may_merge_unasked(db, paper, other):
                applying.absorb_pdf(db, paper, other)
                if other in self.added:
                    self.added.remove(other)
                    self.repeated.append(paper)

    def _add(self, pdf: ReadPdf) -> int:
        details = _details_of(pdf)
        key = self._ring.free(suggest_key(details.citation), Origin.GENERATED)
        paper = papers.add(self._db, papers.rows_of(details), key, Origin.GENERATED, self._at)
        unseen.add(self._db, [paper])
        mentions.add(self._db, paper)
        return paper

    def _attach(self, paper: int, pdf: ReadPdf, citation: Citation | None = None) -> None:
        title = SUPPLEMENT if _is_supplement(pdf) else ""
        citation = citation or _details_of(pdf).citation
        stored = folder.copy_in(self._library, pdf.file, citation, title, self._reserved)
        if (copy := self._library.path.parent / stored).name not in self._in_folder:
            self._copies.append(copy)
        file = attachments.add(
            self._db, paper, AttachedFile(stored, pdf.file.pages, title=title, digest=pdf.file.digest)
        )
        first_pages.put(self._db, file, pdf.page.first)
        self._by_title[pdf.page.title.letters].append(file)
        if pdf.page.clues.arxiv:
            self._by_arxiv_id.setdefault(pdf.page.clues.arxiv, file)
        if not title:
            self._by_name[_name_of_paper(pdf)] = file
        if not pdf.page.first.text:
            self.notices.append(Problem(str(pdf.file.path), None, _NO_TEXT))

    def _has_as_link(self, paper: int, pdf: ReadPdf) -> bool:
        """A file that Zotero or a bibliography names has no digest until it has been read."""
        for file in attachments.files_by_paper(self._db, [paper]).get(paper, ()):
            path = self._library.path_of(file)
            with suppress(OSError, ValueError):
                if not file.digest and path.is_file() and folder.digest_of(path) == pdf.file.digest:
                    return True
        return False

    def _restore(self, pdf: ReadPdf, file: AttachedFile) -> None:
        """Puts back a copy that has gone from the library's folder."""
        path = self._library.path_of(file)
        if path.parent == folder.folder_of(self._library) and not path.exists():
            with suppress(OSError):
                path.parent.mkdir(exist_ok=True)
                write_atomically(path, pdf.file.path.read_bytes())


def _details_of(pdf: ReadPdf) -> Details:
    """Only arXiv's stamp is beyond doubt. The rest is a guess, which any record replaces."""
    page, path = pdf.page, pdf.file.path
    guess = Citation(doi=page.clues.doi) if page_clues.is_submission(page.first.text) else page.clues
    name = path.stem if path.suffix.lower() == ".pdf" else path.name
    title = as_markup(storable(page.first.title or name))
    return Details(
        guess=guess.changed(title=title, arxiv=""),
        record=Citation(arxiv=page.clues.arxiv),
        origins={"arxiv": f"{path.name}, {date.today()}"} if page.clues.arxiv else {},
    ).with_pdf_title(title)


def _is_supplement(pdf: ReadPdf) -> bool:
    found = _NAME.fullmatch(pdf.file.path.stem)
    return pdf.page.is_supplement or bool(found and found[2])


def _name_of_paper(pdf: ReadPdf) -> Path:
    found = _NAME.fullmatch(pdf.file.path.stem)
    return pdf.file.path.parent / (found[1] if found else "").lower()
