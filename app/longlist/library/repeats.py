"""Decides whether a record being imported is a paper that the library already has.

Only what is certain counts here. Pairs that are merely likely are left to the duplicates view.
"""

from collections.abc import Iterator

from anyascii import anyascii

from longlist.domain.citation import OTHERS, Citation
from longlist.domain.details import is_published
from longlist.library.drafts import Draft
from longlist.store import keys, papers
from longlist.store.values import Db

_TELLING_ABSTRACT = 200  # characters; "No abstract available." tells nothing


def repeated_papers(db: Db, draft: Draft) -> Iterator[int]:
    """The papers that the draft repeats, the surest first."""
    same_abstract = papers.with_print(db, "fingerprint", draft.rows.fingerprint)
    same_title = papers.with_print(db, "title_print", draft.rows.title_print)
    if not (same_abstract or same_title) and draft.abstract.strip():
        return
    new, abstract = draft.citation, draft.abstract
    if not new.title.strip():
        yield from sorted(
            same_abstract, key=lambda paper: _differs_in_edition(papers.details(db, paper).citation, new)
        )
        # An unidentified paper that was exported without its abstract has only its key left.
        if not abstract.strip() and (paper := keys.holder(db, draft.key)):
            yield paper
        return
    for paper in same_abstract:
        old = papers.details(db, paper).record
        telling = len(abstract) >= _TELLING_ABSTRACT
        if (
            not old.title
            or (
                paper in same_title
                and (share_an_author(old, new) or (telling and not (old.authors and new.authors)))
            )
            or (
                telling
                and old.authors
                and _families(old) == _families(new)
                and old.year == new.year
                and _same_id(old, new)
            )
        ):
            yield paper
    yield from (paper for paper in same_title if _same_publication(papers.details(db, paper).record, new))


def _same_publication(old: Citation, new: Citation) -> bool:
    """For two records with one title."""
    if old.doi and new.doi:
        return old.doi.lower() == new.doi.lower()
    if is_published(old) != is_published(new) and old.kind and new.kind:
        return False
    if _same_id(old, new):
        return True
    return (
        share_an_author(old, new)
        and old.year == new.year
        and not _differs_in_edition(old, new)
        and not _differ(old.volume, new.volume)
        and not _differ(old.number, new.number)
        and not _differ(old.pages, new.pages)
        and (bool(old.venue and new.venue) or not _differ(old.container, new.container))
    )


def _same_id(old: Citation, new: Citation) -> bool:
    ids = ((old.doi, new.doi), (old.arxiv, new.arxiv), (old.openreview, new.openreview))
    return any(a and a.lower() == b.lower() for a, b in ids)


def _differs_in_edition(old: Citation, new: Citation) -> bool:
    return _differ(old.venue, new.venue) or _differ(str(old.year or ""), str(new.year or ""))


def _differ(a: str, b: str) -> bool:
    return bool(a and b) and _letters(a) != _letters(b)


def share_an_author(old: Citation, new: Citation) -> bool:
    return not _families(old).isdisjoint(_families(new))


def _families(citation: Citation) -> set[str]:
    # The last word alone, because sources split "González Laiz" differently.
    names = {_letters(a.family.split()[-1]) for a in citation.authors if a != OTHERS and a.family.strip()}
    return names - {"", "anonymous"}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, anyascii(text).lower()))
