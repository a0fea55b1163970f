"""Finds the paper that an earlier version of a record gave, when its file has been corrected since."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache
from pathlib import PurePath

from longlist.catalogues.sameness import are_unrelated, have_other_dois, share_an_author
from longlist.library.drafts import Draft, EntriesOfFile, item_with_key
from longlist.model.citation import Citation
from longlist.model.details import Details, is_published
from longlist.storage import attachments, imports, keys, papers
from longlist.storage.imports import EarlierSource
from longlist.storage.values import Db
from longlist.text.description import description
from longlist.text.plain import to_plain

_PLACE = ("venue", "container", "volume", "issue", "number", "pages", "edition", "chapter")
_NUMBER = re.compile(r"\d+|\b[ivx]+\b|[+#]")  # what tells "Part I" from "Part II", and C from C++
_ALIKE = 0.85  # of a title or a name, and its corrected spelling
_FEWEST_KEYS = 3  # that two files may not share by chance
_MOST_NAMESAKES = 50
_FEWEST_WORDS = 3  # a shorter title, such as "Editorial", may be that of many papers by one author


class SameItems:
    """It is used within one import, whose files have these `contents`."""

    def __init__(self, db: Db, import_id: int, contents: Mapping[str, EntriesOfFile]) -> None:
        self._db, self._import_id, self._contents = db, import_id, contents
        self._has_keys_of = cache(self._compare_keys)

    def find(self, draft: Draft) -> int | None:
        """The paper that an earlier import read from this very item.

        An id in Zotero settles it. A key, a DOI or the name of the file may be shared by chance, so the
        records must also be alike.
        """
        db = self._db
        if draft.source_id:
            return next(iter(imports.papers_from_item(db, draft.item)), None)
        for paper, clues in _candidates(db, draft):
            earlier = imports.earlier_sources(db, paper)
            if self._is_another_entry(paper, earlier, draft):
                continue
            if clues:
                is_from_file = any(self._is_same_file(draft.file, one) for one in earlier)
            else:  # Many files are called export.ris, and format 1 did not note enough to tell entries apart.
                is_from_file = any(one.file == draft.file and one.read.brought is not None for one in earlier)
            held = papers.details(db, paper)
            if any(_is_corrected(old, held.abstract, draft, clues + is_from_file) for old in _versions(held)):
                return paper
        return self._with_same_files(draft)

    def _with_same_files(self, draft: Draft) -> int | None:
        """A record's digest counts where its files lie, which format 1 left out and which a move changes."""
        if not (draft.work and draft.work.attachments):
            return None
        db, new = self._db, draft.citation
        naming = attachments.papers_naming(db, draft.work.attachments[0].source_id)
        for paper in (
            *naming,
            *papers.with_print(db, "title_print", draft.rows.title_print, _MOST_NAMESAKES),
        ):
            earlier, old = imports.earlier_sources(db, paper), papers.details(db, paper).record
            is_known = paper in naming or any(
                one.file == draft.file and one.read.brought is None for one in earlier
            )
            is_same = (old.title, old.authors, old.year) == (new.title, new.authors, new.year)
            if is_known and is_same and not self._is_another_entry(paper, earlier, draft):
                return paper
        return None

    def _is_another_entry(self, paper: int, earlier: list[EarlierSource], draft: Draft) -> bool:
        """Whether another entry of the file, before or after the draft, stands for the paper."""
        # After a merge a paper is several entries, and each of them has its key.
        with_key = [one for one in earlier if draft.key and one.read.item == draft.item]
        if any(one.import_id == self._import_id and one.file == draft.file for one in with_key or earlier):
            return True
        if with_key or keys.state(self._db, paper).key == draft.key:  # an export has the suffixed key
            return False
        return any({one.read.digest, one.read.item} & self._contents[draft.file] for one in earlier)

    def _is_same_file(self, file: str, earlier: EarlierSource) -> bool:
        has_its_name = PurePath(earlier.file).name == PurePath(file).name
        return has_its_name or self._has_keys_of(file, earlier.import_id, earlier.file)

    def _compare_keys(self, file: str, import_id: int, earlier_file: str) -> bool:
        """Whether the file has most keys of an earlier one, as a renamed copy does."""
        items = [item_with_key(key) for key in imports.keys_from(self._db, import_id, earlier_file)]
        shared = len(self._contents[file].intersection(items))
        return shared >= _FEWEST_KEYS and shared > len(items) / 2


def _candidates(db: Db, draft: Draft) -> Iterator[tuple[int, int]]:
    """Papers, each with how many of its key and DOI are the draft's."""
    by_key = imports.papers_from_item(db, draft.item)
    if draft.key and (holder := keys.holder(db, draft.key)):
        by_key.append(holder)
    by_doi = papers.with_doi(db, draft.rows.derived["doi"])
    by_title = papers.with_print(db, "title_print", draft.rows.title_print, limit=2)
    if len(by_title) > 1 or (by_title and len(draft.citation.full_title.split()) < _FEWEST_WORDS):
        by_title = []
    for paper in dict.fromkeys((*by_key, *by_doi, *by_title)):
        yield paper, (paper in by_key) + (paper in by_doi)


def _versions(held: Details) -> Iterator[Citation]:
    """The record as imported and, since an export may come back, as edited. A stand-in is no title."""
    yield held.unedited.changed(title=held.record.title)
    if held.edits:
        yield held.citation.changed(title="") if held.title_is_guess else held.citation


def _is_corrected(old: Citation, abstract: str, draft: Draft, clues: int) -> bool:
    """Each clue that two records are one item allows them to differ in one more respect."""
    new = draft.citation
    if not clues or bool(old.title) != bool(new.title) or (not new.title and draft.abstract.strip()):
        return False
    if are_unrelated(abstract, draft.abstract):
        return False
    differences = sum(old.get(name) != new.get(name) for name in _PLACE if old.get(name) and new.get(name))
    differences += (old.year != new.year) + have_other_dois(old, new)
    ours, theirs = (to_plain(one.full_title or description(one)).lower()[:500] for one in (old, new))
    if old.title and _NUMBER.findall(ours) != _NUMBER.findall(theirs):
        return False
    if _likeness(ours, theirs) < _ALIKE:
        # The same authors may have written "Moss" and then "Moss and Ferns", so nothing else may differ.
        return clues > 1 and not differences and share_an_author(old, new) and _is_extended(ours, theirs)
    if clues < 2 and (
        _have_other_authors(old, new) or have_other_dois(old, new) or is_published(old) != is_published(new)
    ):
        return False
    return differences <= clues or (bool(old.doi) and old.doi.lower() == new.doi.lower())


def _have_other_authors(old: Citation, new: Citation) -> bool:
    """A misspelt name is not another author."""
    if not (old.authors and new.authors) or share_an_author(old, new):
        return False
    return _likeness(old.authors[0].name.lower(), new.authors[0].name.lower()) < _ALIKE


def _is_extended(title: str, other: str) -> bool:
    """Whether one has all the words of the other."""
    ours, theirs = (set(re.findall(r"\w+", one)) for one in (title, other))
    return ours <= theirs or theirs <= ours


def _likeness(one: str, other: str) -> float:
    return 1 if one == other else SequenceMatcher(None, one, other, autojunk=False).ratio()
