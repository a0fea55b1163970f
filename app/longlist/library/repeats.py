"""Decides whether a record being imported is a paper that the library already has.

Only what is certain counts here. Pairs that are merely likely are left to the duplicates view.
"""

import re
from collections.abc import Iterator

from anyascii import anyascii

from longlist.domain.citation import OTHERS, Citation
from longlist.domain.details import is_published
from longlist.library.drafts import Draft
from longlist.store import keys, papers
from longlist.store.values import Db
from longlist.text.fingerprint import fingerprint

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
                and _people(old).keys() == _people(new).keys()
                and old.year == new.year
                and _same_id(old, new)
            )
        ):
            yield paper
    for paper in same_title:
        held = papers.details(db, paper)
        if _same_publication(held.record, new) and (
            _same_id(held.record, new) or not are_unrelated(held.abstract, abstract)
        ):
            yield paper


def holder_of(db: Db, paper: int) -> int | None:
    """Another paper that has the very record that this one has."""
    record = papers.details(db, paper).record
    others = (
        each for each in papers.with_print(db, "title_print", fingerprint(record.title)) if each != paper
    )
    return next((each for each in others if _same_publication(papers.details(db, each).record, record)), None)


def difference(old: Citation, new: Citation) -> str:
    """What tells apart two works that have one title and an author in common; empty if nothing does."""
    if re.findall("[+#]", old.title) != re.findall("[+#]", new.title):
        return "titles"  # C++ and C#
    ours, theirs = dict(old.extra), dict(new.extra)
    for name in ("subtitle", "chapter", "edition"):
        if _differ(ours.get(name, ""), theirs.get(name, "")):
            return f"{name}s"
    if is_published(old) == is_published(new):
        for name, label in (("volume", "volumes"), ("number", "numbers"), ("pages", "pages")):
            if _differ(getattr(old, name), getattr(new, name)):
                return label
    is_placed = any((old.venue, old.container, new.venue, new.container))
    return (
        "links" if not is_placed and _differ(old.url.partition("//")[2], new.url.partition("//")[2]) else ""
    )


def are_unrelated(abstract: str, other: str) -> bool:
    """Versions of one abstract share many of their longer words, however they were rewritten."""
    ours, theirs = (set(re.findall(r"\w{4,}", text.lower())) for text in (abstract, other))
    return len(ours & theirs) < 0.2 * min(len(ours), len(theirs))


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
        and not difference(old, new)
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
    """I. Sample may be Ida Sample, but Bo Wang is not Li Wang."""
    ours, theirs = _people(old), _people(new)
    return any(
        one.startswith(other) or other.startswith(one)
        for family in ours.keys() & theirs.keys()
        for one in ours[family]
        for other in theirs[family]
    )


def _people(citation: Citation) -> dict[str, list[str]]:
    """First names by family name: by its last word alone, because sources split "González Laiz"
    differently.
    """
    people: dict[str, list[str]] = {}
    for author in citation.authors:
        family = _letters("".join(author.family.split()[-1:]))
        if author != OTHERS and family not in ("", "anonymous"):
            first = re.split(r"[\s.-]", author.given.strip())[0]
            people.setdefault(family, []).append(
                _letters(first[:1] if first.isupper() and len(first) < 4 else first)
            )
    return people


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, anyascii(text).lower()))
