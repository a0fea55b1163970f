"""The edits that identification makes to a paper. Each must be called inside a write."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from longlist.catalogues.mention_search import completed
from longlist.catalogues.sameness import identity
from longlist.library.drafts import details_of
from longlist.library.duplicates import incoming, merging
from longlist.library.organising import editing
from longlist.model.citation import Citation
from longlist.model.details import ABSTRACT, Details
from longlist.model.record import Record
from longlist.storage import mentions, papers, proposals, unidentified
from longlist.storage.values import Db
from longlist.text.fingerprint import fingerprint


def give_record(db: Db, paper: int, record: Citation, origin: str) -> None:
    """Gives a paper the record that identifies it. The user's edits and a frozen key are kept."""
    proposals.settle(db, paper)
    details = papers.details(db, paper)
    found = Details(record=record, record_origin=origin)
    editing.revise(db, paper, details.with_record(record.over(details.record), origin, found))


def complete(db: Db, paper: int, found: Record, origin: str) -> None:
    """Gives a paper that came as a title, a reference or a link its record and its abstract."""
    proposals.settle(db, paper)
    details = papers.details(db, paper)
    record = completed(details.record, found.citation)
    whole = details.with_record(record, origin, Details(found.abstract, record=record, record_origin=origin))
    editing.revise(db, paper, whole.with_imported_abstract(found.abstract))


def holder_of_completed(db: Db, paper: int, found: Record) -> int | None:
    """Another paper that is the one found, or has its record, or its title and abstract."""
    for other in papers.with_title_of(db, paper):
        if papers.details(db, other).citation == found.citation:
            return other
    same_abstract = papers.with_print(db, "fingerprint", fingerprint(papers.details(db, paper).abstract))
    titles = papers.titles(db, same_abstract)
    same = (other for other in titles if other != paper and titles[other] == titles[paper])
    return incoming.holder_of(db, paper) or next(same, None)


def absorb_completed(db: Db, holder: int, paper: int) -> None:
    """The holder gets its places, sections and remarks, but not the title that it came with."""
    proposals.drop_earlier_record(db, paper)
    absorb(db, holder, paper)


def can_remove_record(db: Db, paper: int) -> bool:
    """Whether the paper's record was added by identification, as opposed to imported with the paper."""
    details, earlier = papers.details(db, paper), proposals.earlier_record(db, paper)
    if not details.record.title or not (earlier or details.guess.title):
        return False
    if earlier and earlier.record.title:
        return True
    # Merges by older releases left a titled paper with the stand-in of the one that it absorbed.
    # Such a record comes from one of the paper's own files.
    source = details.record_origin.rpartition(", ")[0]
    return all(Path(file).name != source for file in unidentified.own_files(db, paper))


def remove_record(db: Db, paper: int) -> None:
    """Puts back what was known before `give_record`, and rejects the record."""
    details = papers.details(db, paper)
    earlier = proposals.earlier_record(db, paper) or Details()
    proposals.unsettle(db, paper)
    proposals.reject(db, paper, identity(details.record))
    before = replace(
        details, record=earlier.record, record_origin=earlier.record_origin, origins=earlier.origins
    ).with_pdf_title(details.pdf_title)
    if mentions.has(db, paper) and details.origin_of(ABSTRACT) == details.record_origin:
        before = before.with_imported_abstract("")  # it came with the record
        mentions.forget_abstracts(db, paper)
    editing.revise(db, paper, before)


def origin_today(source: str) -> str:
    return f"{source}, {date.today()}"


def move_title_into_abstract(db: Db, paper: int) -> None:
    """Puts back a first paragraph that was taken for a title."""
    details = papers.details(db, paper)
    shown, imported = (
        f"{details.record.title}\n\n{text}" for text in (details.abstract, details.unedited_abstract)
    )
    whole = details_of(Record(details.record.changed(title=""), shown), "")
    editing.revise(db, paper, replace(whole, edits=details.edits).with_abstracts(shown, imported))
    for text in (details.unedited_abstract, imported):
        papers.add_alias(db, paper, "fingerprint", fingerprint(text))


def join_paragraphs(db: Db, parts: Sequence[int]) -> int:
    """Merges papers that are the paragraphs of one abstract, and returns the paper that remains."""
    if len(parts) == 1:
        return parts[0]
    pieces = [papers.details(db, part) for part in parts]
    shown = "\n\n".join(piece.abstract for piece in pieces)
    imported = "\n\n".join(piece.unedited_abstract for piece in pieces)
    # Another dump may have had the abstract in one piece.
    in_one_piece = [
        paper for paper in papers.with_print(db, "fingerprint", fingerprint(imported)) if paper not in parts
    ]
    keeper = in_one_piece[0] if in_one_piece else parts[0]
    if in_one_piece:
        own = papers.details(db, keeper)
        keeps_its_own = own.imported_abstract is not None or shown == imported
        shown, imported = own.abstract if keeps_its_own else shown, own.unedited_abstract
    for part in parts:
        absorb(db, keeper, part)
    editing.revise(db, keeper, papers.details(db, keeper).with_abstracts(shown, imported))
    for text in (pieces[0].unedited_abstract, imported):
        papers.add_alias(db, keeper, "fingerprint", fingerprint(text))
    return keeper


def absorb(db: Db, keeper: int, other: int) -> None:
    """Merges `other` into `keeper`, and counts it as a repeat in the import that brought it."""
    if keeper != other:
        unidentified.was_a_repeat(db, other)
        merging.merge_into(db, keeper, other)


def absorb_pdf(db: Db, holder: int, paper: int) -> None:
    """Merges a paper that is only a PDF into the one that it belongs to, without the guesses of its page."""
    proposals.withdraw(db, paper)
    held, details = papers.details(db, holder), papers.details(db, paper)
    if held.title_is_guess and not (held.abstract.strip() or held.pdf_title):
        papers.update(db, holder, papers.rows_of(replace(held, guess=details.guess)))  # it is only a link
    papers.update(db, paper, papers.rows_of(replace(details, guess=Citation())))
    absorb(db, holder, paper)
