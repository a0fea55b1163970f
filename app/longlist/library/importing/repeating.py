"""What a record changes about a paper that the library already has."""

from dataclasses import replace
from pathlib import PurePath

from longlist.library.drafts import Draft
from longlist.library.importing import corrections as reviewing
from longlist.library.importing import new_work, removed_files
from longlist.library.importing.conflicts import conflicts, source_in
from longlist.library.importing.placing import Placer
from longlist.library.organising import editing
from longlist.model.correction import WORK, Correction
from longlist.model.details import ABSTRACT, Details, is_published
from longlist.model.names import folded
from longlist.model.paper import Status
from longlist.model.record import Problem, Record
from longlist.storage import corrections, imports, keys, lists, marks, papers
from longlist.storage.imports import EarlierSource
from longlist.storage.values import Db

Sources = list[EarlierSource]


class Repeats:
    """Fills a paper's gaps at once, and offers other values as corrections. It is used within one write."""

    def __init__(self, db: Db, placer: Placer) -> None:
        self._db, self._placer = db, placer
        self.identified = 0  # untitled papers that got a title
        self.updated: set[int] = set()  # papers that followed a change in Zotero
        self.notices: list[Problem] = []
        self._offered: set[tuple[int, str]] = set()  # corrections, by paper and field

    def take(self, paper: int, draft: Draft, *, is_same_item: bool) -> None:
        """`is_same_item` says that an earlier import read an earlier version of the draft."""
        earlier = imports.earlier_sources(self._db, paper)
        is_same_item = is_same_item and _speaks_for(papers.details(self._db, paper), draft, earlier)
        own = [one for one in earlier if is_same_item and _is_version(one, draft)]
        has_new_key = draft.key and keys.holder(self._db, draft.key) is None
        self._fill_gaps(paper, draft, is_same_item=is_same_item)
        if has_new_key and (kept := keys.state(self._db, paper).key) != draft.key:
            message = f"“{draft.key}” is already here as “{kept}”. Exports use that key until you edit it."
            self.notices.append(Problem(draft.file, draft.line or None, message))
        if draft.citation.title.strip() or not draft.abstract.strip():
            self._correct(paper, draft, is_same_item=is_same_item)
        if draft.work:
            self._add_work(paper, draft, draft.work, earlier, own)

    def take_work(self, paper: int, draft: Draft) -> None:
        """Only its tags, note and marks."""
        if draft.work:
            self._add_work(paper, draft, draft.work, imports.earlier_sources(self._db, paper), [])

    def waiting(self) -> list[reviewing.Offer]:
        """The corrections that it has offered."""
        found = corrections.waiting(self._db) if self._offered else []
        return reviewing.describe(self._db, [one for one in found if (one.paper, one.field) in self._offered])

    def _fill_gaps(self, paper: int, draft: Draft, *, is_same_item: bool) -> None:
        db, citation = self._db, draft.citation
        found = Details(draft.abstract, record=citation, record_origin=draft.origin)
        details = papers.details(db, paper)
        if not details.unedited_abstract.strip() and draft.abstract.strip():
            origins = {**details.origins, ABSTRACT: draft.origin}
            editing.revise(
                db, paper, replace(details.with_imported_abstract(draft.abstract), origins=origins)
            )
            details = papers.details(db, paper)
        if is_same_item:
            # Even if its year or venue has been corrected, which would otherwise make it another edition.
            whole = details.record.over(citation)
            if is_published(citation) != is_published(whole):
                citation = whole  # that it is published now is a correction like any other
            editing.revise(
                db, paper, details.with_record(whole, details.record_origin or draft.origin, found)
            )
        if citation.title.strip():
            self.identified += not (details.record.title or is_same_item)
            editing.apply_record(db, paper, citation, draft.origin, draft.key)
        elif not (is_same_item or details.guess.venue or details.guess.year):
            guess = details.guess.changed(venue=citation.venue, date=citation.date)
            editing.revise(db, paper, replace(details, guess=guess))
        papers.add_alias(db, paper, "fingerprint", draft.rows.fingerprint)
        papers.add_alias(db, paper, "title_print", draft.rows.title_print)

    def _correct(self, paper: int, draft: Draft, *, is_same_item: bool) -> None:
        """A value that Zotero gave follows Zotero without asking, under any edit of the user's."""
        held, source = papers.details(self._db, paper), source_in(draft.origin)
        found = conflicts(held, Record(draft.citation, draft.abstract), source, is_same_item=is_same_item)
        if is_same_item:
            corrections.withdraw_all_but(self._db, paper, source, [*found, WORK])
        for name, record in found.items():
            correction = Correction(paper, name, record, draft.origin)
            if is_same_item and draft.source_id and source_in(held.origin_of(name)) == source:
                reviewing.apply(self._db, correction, over_edit=False)
                self.updated.add(paper)
            else:
                self._offer(correction)

    def _add_work(self, paper: int, draft: Draft, work: Record, earlier: Sources, own: Sources) -> None:
        """`own` are those of the earlier sources that were versions of the draft."""
        db, name = self._db, PurePath(draft.file).name
        from_file = [source for source in earlier if PurePath(source.file).name == name]
        if from_file and all(source.read.brought is None for source in from_file):
            # Format 1 did not note what a file brought, so only the user knows what they have removed since.
            self._offer_missing(paper, work, draft.origin)
            self._placer.place(paper, Record(attachments=work.attachments))  # it had none of those
            return
        brought = _brought_by(earlier)
        work = removed_files.left_out_of(db, work, brought)
        self._placer.place(paper, new_work.not_brought(work, brought, self._placer.lists))
        if work.note.strip():
            stored, follows = marks.note(db, paper), bool(own and draft.source_id)
            note = new_work.merged_note(stored, work.note, brought, _brought_by(own), follows=follows)
            marks.set_note(db, paper, note)
            if follows and note != stored:
                self.updated.add(paper)

    def _offer_missing(self, paper: int, work: Record, origin: str) -> None:
        (held,) = papers.load(self._db, [paper])
        tags = {folded(tag.name) for tag in held.tags}
        in_lists = {folded(name) for name in lists.names_by_paper(self._db, [paper]).get(paper, ())}
        missing = Record(
            tags=tuple(name for name in work.tags if folded(name) not in tags),
            manual_tags=tuple(name for name in work.own_tags if folded(name) not in tags),
            lists=tuple(path for path in work.lists if folded(path[-1]) not in in_lists),
            note=new_work.new_paragraphs(held.note, work.note),
            starred=work.starred and not held.starred,
            status=Status.NONE if held.status else work.status,
        )
        if missing != Record():
            self._offer(Correction(paper, WORK, missing, origin))

    def _offer(self, correction: Correction) -> None:
        if corrections.offer(self._db, correction):
            self._offered.add((correction.paper, correction.field))


def _speaks_for(held: Details, draft: Draft, earlier: Sources) -> bool:
    """Whether the paper's record is the draft's to correct. After a merge it may be another item's."""
    records = {(one.import_id, one.file, one.read.digest) for one in earlier}
    if len(records) > len({(one.import_id, one.file) for one in earlier}):
        return False  # several records of one file are this paper
    has_own_type = source_in(held.origin_of("type")) == source_in(draft.origin)
    return has_own_type or is_published(draft.citation) or not is_published(held.record)


def _is_version(source: EarlierSource, draft: Draft) -> bool:
    """A colleague's file may have the same name and keys, so only the whole path will do."""
    return source.read.item == draft.item if draft.source_id else source.file == draft.file


def _brought_by(sources: Sources) -> set[str]:
    return {text for source in sources for text in source.read.brought or ()}
