"""What every format says about a paper: its title, its type, its links and the user's words."""

import re
from dataclasses import replace

from longlist.formats.fields.excerpts import excerpts_of
from longlist.formats.fields.export_marks import GUESS, GUESS_FROM_PDF, YES_FROM_PDF, split_guess_mark
from longlist.formats.fields.tidying import one_line, paragraphs
from longlist.model.citation import OTHER, Citation
from longlist.model.decision import Decision
from longlist.model.paper import Paper
from longlist.model.work_type import WorkType
from longlist.text.links import code_link
from longlist.text.standing import standing_of, type_of
from longlist.text.tex_fields import AS_BIBTEX, DEGREES, type_of_entry

_DECISIONS_SHOWN = (Decision.ORAL, Decision.SPOTLIGHT, Decision.POSTER, Decision.REJECTED)
_LINKS = ("url", "pdf_url", "code_url", "how_published")
_ON_THIS_COMPUTER = re.compile(r"(?i)file:|internal-pdf:|zotero:|[a-z]:[/\\]|(?:~|\.\.?)?[/\\]")


def is_guess(paper: Paper) -> bool:
    return bool(guess_mark(paper))


def guess_mark(paper: Paper) -> str:
    """What an export says of a guessed title, even after an export without the abstract and an import."""
    if paper.title_is_from_pdf:
        return GUESS_FROM_PDF
    if paper.title_is_guess and paper.abstract.strip():
        return GUESS
    return "" if paper.citation.authors else split_guess_mark(paper.citation.citation_note)[1]


def guess_cell(paper: Paper) -> str:
    """For the column "Title is a guess"."""
    return {GUESS: "yes", GUESS_FROM_PDF: YES_FROM_PDF}.get(guess_mark(paper), "")


def venue_of(citation: Citation) -> str:
    """Where the paper appeared, as in "ICLR 2025 (oral)" or "Submitted to ICLR 2025"."""
    standing = standing_of(citation) if citation.decision.is_unpublished else ""
    venue = standing or citation.venue_and_year
    return one_line(f"{venue} ({citation.decision})" if citation.decision in _DECISIONS_SHOWN else venue)


def title_of(paper: Paper) -> str:
    """The title for a bibliography. A record without one is shown by a description, which is no title."""
    is_described = paper.title_is_guess and not (paper.abstract.strip() or paper.title_is_from_pdf)
    return "" if is_described else paper.citation.title


def for_readers(paper: Paper) -> Paper:
    """Without the fields that may be private: paths, Zotero's Extra, and unknown ones such as `owner`."""
    citation = paper.citation
    paths = [name for name in _LINKS if _ON_THIS_COMPUTER.match(citation.get(name))]
    private = ("file", "extra", *paths, *(OTHER + label for label in citation.others()))
    return replace(paper, citation=citation.changed(**dict.fromkeys(private, "")))


def entry_type_of(citation: Citation, *, biblatex: bool = False) -> str:
    """The BibTeX type: the one that the paper came with, while that still fits it."""
    work_type = type_of(citation)
    written = citation.as_written.get(f"{AS_BIBTEX}@", "")
    if written and written not in DEGREES and type_of_entry(written) is work_type:
        return written
    if work_type is WorkType.THESIS and re.search(r"(?i)master|\bm\.? ?(?:sc|phil|a\b|s\b)", citation.genre):
        return "mastersthesis"
    if written == "mastersthesis" and work_type is WorkType.THESIS and citation.genre != DEGREES["phdthesis"]:
        return written  # such as one whose `type` is "Diplomarbeit"
    return (work_type.biblatex if biblatex else work_type.bibtex)[0]


def code_of(paper: Paper) -> str:
    return paper.citation.code_url or code_link(paper.abstract)


def highlights_of(paper: Paper) -> str:
    """Those in the abstract, and then the annotations in the paper's files."""
    in_files = (
        paragraphs((f"> {one.line}" if one.is_quotation else one.line, one.comment))
        for one in excerpts_of(paper)
    )
    return paragraphs((highlights_in_abstract(paper), *in_files))


def highlights_in_abstract(paper: Paper) -> str:
    """Each highlight as a quotation, followed by its comment."""
    return paragraphs(
        paragraphs((f"> {one_line(highlight.quote)}", highlight.comment)) for highlight in paper.highlights
    )


def annotations_of(paper: Paper) -> str:
    """The note and the highlights, for a format that has one field for both."""
    return paragraphs((paper.note, highlights_of(paper)))
