"""Decides whether a record being imported is a paper that the library already has.

Only what is certain counts here. Pairs that are merely likely are left to the duplicates view.
"""

from collections.abc import Iterator

from longlist.catalogues.sameness import (
    are_unrelated,
    differs_in_edition,
    have_other_dois,
    people_of,
    same_id,
    same_publication,
    share_an_author,
)
from longlist.library.drafts import Draft
from longlist.library.duplicates.namesakes import Namesakes
from longlist.model.citation import Citation
from longlist.model.details import is_published
from longlist.model.work_type import WorkType
from longlist.storage import duplicates, keys, papers
from longlist.storage.values import Db
from longlist.text.fingerprint import fingerprint

# A shared abstract is no evidence if it is as short as "No abstract available.", or if many papers have it.
_SHORTEST_REAL_ABSTRACT = 200  # characters
_PAPERS_WITH_A_PLACEHOLDER = 12


def repeated_papers(db: Db, draft: Draft, namesakes: Namesakes) -> Iterator[int]:
    """The papers that the draft repeats, the surest first."""
    for paper in _alike(db, draft, namesakes):
        if not _are_two_publications(papers.details(db, paper).record, draft.citation):
            yield paper


def _are_two_publications(old: Citation, new: Citation) -> bool:
    """A conference paper and its journal version may have the same title, authors and abstract."""
    if old.doi and new.doi:
        return have_other_dois(old, new)
    types = {old.type, new.type} == {WorkType.PAPER_CONFERENCE, WorkType.ARTICLE_JOURNAL}
    places = {fingerprint(one.venue or one.container) for one in (old, new)} - {""}
    return types and len(places) == 2 and is_published(old) and is_published(new)


def _alike(db: Db, draft: Draft, namesakes: Namesakes) -> Iterator[int]:
    same_abstract = papers.with_print(db, "fingerprint", draft.rows.fingerprint, _PAPERS_WITH_A_PLACEHOLDER)
    title = draft.rows.title_print
    if draft.abstract.strip() and not (same_abstract or papers.with_print(db, "title_print", title, 1)):
        return
    new, abstract = draft.citation, draft.abstract
    if not new.title.strip():
        yield from sorted(
            same_abstract, key=lambda paper: differs_in_edition(papers.details(db, paper).citation, new)
        )
        # An unidentified paper that was exported without its abstract has only its key left.
        is_bare = not (abstract.strip() or new.authors or new.editors or new.container or new.doi or new.url)
        if is_bare and (paper := keys.holder(db, draft.key)):
            yield paper
        return
    is_placeholder = len(same_abstract) == _PAPERS_WITH_A_PLACEHOLDER
    if is_placeholder:
        # The search by abstract was cut short, so look among the papers with this title instead.
        titled = namesakes.candidates(title, new, of_any_year=True)
        same_abstract = [one for one in titled if papers.has_fingerprint(db, one, draft.rows.fingerprint)]
    is_evidence = len(abstract) >= _SHORTEST_REAL_ABSTRACT and not is_placeholder
    for paper in same_abstract:
        old, same_title = papers.details(db, paper).record, title in papers.title_prints(db, paper)
        if _records_agree(old, new, same_title=same_title, abstract_is_evidence=is_evidence):
            yield paper
    for paper in namesakes.candidates(title, new):
        held = papers.details(db, paper)
        if same_publication(held.record, new) and (
            same_id(held.record, new) or not are_unrelated(held.abstract, abstract)
        ):
            yield paper


def _records_agree(old: Citation, new: Citation, *, same_title: bool, abstract_is_evidence: bool) -> bool:
    """Whether two records with one abstract are one paper. Real catalogues have such records that are not."""
    if not old.title or (same_title and share_an_author(old, new)):
        return True
    if not abstract_is_evidence:
        return False
    if same_title and not (old.authors and new.authors):
        return True
    # The title may have been changed, if all else is the same.
    same_authors = bool(old.authors) and people_of(old).keys() == people_of(new).keys()
    return same_authors and old.year == new.year and same_id(old, new)


def holder_of(db: Db, paper: int, namesakes: Namesakes | None = None) -> int | None:
    """Another paper that has the very record that this one has. Give `namesakes` when asking for many."""
    record = papers.details(db, paper).record
    for other in (namesakes or Namesakes(db)).candidates(fingerprint(record.full_title), record):
        if other != paper and same_publication(papers.details(db, other).record, record):
            return other
    return None


def may_merge_unasked(db: Db, holder: int, paper: int) -> bool:
    """Whether two papers with one record may be merged without the user's review."""
    # A manuscript may cite either of two fixed keys, and an export would then have only one.
    if not (keys.may_improve(db, holder) or keys.may_improve(db, paper)):
        return False
    held, other = papers.load(db, [holder, paper])
    return not (
        held.trashed
        or duplicates.are_distinct(db, holder, paper)
        or (are_unrelated(held.abstract, other.abstract) and not same_id(held.citation, other.citation))
    )
