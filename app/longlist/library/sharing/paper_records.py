"""Gives the library the papers of a merged list, and the changes to their records."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from pathlib import PurePath

from longlist.formats.list_file import records
from longlist.formats.list_file.content import (
    AS_WRITTEN,
    GUESSED_TITLE,
    RECORD,
    TITLE,
    Fields,
    digest,
    is_bibliographic,
    papers_in,
    uid_of,
)
from longlist.library import drafts
from longlist.library.organising import editing
from longlist.library.sharing.merge_plan import MergePlan
from longlist.model.citation import Citation
from longlist.model.correction import Correction
from longlist.model.details import ABSTRACT, KEY, Details
from longlist.model.overview import Provenance
from longlist.model.progress import Progress
from longlist.model.record import Record
from longlist.storage import corrections, imports, keys, marks, mentions, papers, shared_lists, unseen
from longlist.storage.keys import KeyRing, Origin
from longlist.storage.values import Db, now
from longlist.text.keys import suggest_key


class PaperStorer:
    """It is used within one write to the library."""

    def __init__(self, db: Db, plan: MergePlan, file: str) -> None:
        self._db, self._plan, self._file = db, plan, file
        self._origin, self._at = f"{PurePath(file).name}, {date.today()}", now()
        self._ring = KeyRing(db)
        self._own_values = {plan.ids[row_id]: own for row_id, own in plan.local.ledger.own_values.items()}
        self.papers = dict(plan.papers)
        self.import_id: int | None = None  # only if papers have joined the list
        self.added: list[int] = []
        self.restored: list[int] = []  # from the trash
        self.identified = self.updated = 0

    def store(self, progress: Progress) -> None:
        db, plan = self._db, self._plan
        rows = papers_in(plan.after)
        for number, row_id in enumerate(rows, 1):
            progress("Storing", number, len(rows))
            fields = plan.after[row_id].fields
            if is_new := row_id not in self.papers:
                self.papers[row_id] = self._add(row_id, fields)
            elif row_id not in plan.before or plan.before[row_id].fields != fields:
                self._update(row_id, fields)
            if row_id not in plan.before:
                self._note_source(row_id, number, is_new=is_new)
        unseen.add(db, self.added)
        # A paper in the trash counts as removed, so leaving it there would take it out of everybody's list.
        self.restored = sorted(set(marks.trashed(db)).intersection(self.papers.values()))
        marks.mark(db, self.restored, "trashed", False)
        for row_id, name in plan.conflicts:
            if name.startswith(RECORD) or name == ABSTRACT:
                self._offer_rival(row_id, name)

    def _add(self, row_id: str, fields: Fields) -> int:
        citation, abstract = records.citation_in(fields), fields.get(ABSTRACT, "")
        details = drafts.details_of(Record(citation, abstract), self._origin)
        details = _with_guess(details, fields.get(GUESSED_TITLE, ""))
        origin = Origin.IMPORTED if KEY in fields else Origin.GENERATED
        key = self._ring.free(fields.get(KEY) or suggest_key(details.citation), origin)
        paper = papers.add(self._db, papers.rows_of(details), key, origin, self._at)
        shared_lists.set_uid(self._db, "papers", paper, uid_of(row_id))
        if citation.title and not (abstract.strip() or citation.authors):
            mentions.add(self._db, paper)  # so that it is completed like any other bare title
        self.added.append(paper)
        return paper

    def _update(self, row_id: str, fields: Fields) -> None:
        db, plan, paper = self._db, self._plan, self.papers[row_id]
        old = papers.details(db, paper)
        if row_id in plan.before:
            shared = plan.before[row_id].fields
            changed = {name for name in {*shared, *fields} if shared.get(name) != fields.get(name)}
        else:
            changed = self._meet(row_id, fields)
        names = set(filter(is_bibliographic, changed))
        # The other side has never seen these edits of the user's, so cannot have meant to replace them.
        protected = set(self._own_values.get(row_id, ()))
        if row_id in plan.twice_added:
            protected = set(names)
            names -= {ABSTRACT} if old.abstract.strip() else set()
        if names - {KEY}:
            details = _changed(papers.details(db, paper), fields, names, protected, self._origin)
            editing.revise(db, paper, details)
        if KEY in names and KEY in fields:
            self._take_key(paper, fields[KEY], is_edit=KEY not in protected)
        if (new := papers.details(db, paper)) != old:
            earlier = papers.rows_of(old)
            papers.add_alias(db, paper, "fingerprint", earlier.fingerprint)
            papers.add_alias(db, paper, "title_print", earlier.title_print)
            is_identified = old.title_is_guess and not new.title_is_guess
            self.identified += is_identified
            self.updated += not is_identified and (old.citation, old.abstract) != (new.citation, new.abstract)

    def _meet(self, row_id: str, fields: Fields) -> set[str]:
        """Fills the gaps of a paper that joins the list. Returns the fields in which it is out of date."""
        db, paper = self._db, self.papers[row_id]
        ours, item = records.fields_of(papers.load(db, [paper])[0]), self._plan.state[row_id]
        differing = {name: value for name, value in ours.items() if value != fields.get(name)}
        outdated = {name for name, value in differing.items() if item.get(name).has_replaced(value)}
        if TITLE in fields:
            editing.apply_record(db, paper, records.citation_in(fields), self._origin)
        if KEY in fields:
            self._take_key(paper, fields[KEY], is_edit=False)
        return outdated | ({ABSTRACT} & fields.keys() - ours.keys())

    def _take_key(self, paper: int, key: str, *, is_edit: bool) -> None:
        """A key that has left this library stays, because a manuscript may cite it."""
        db = self._db
        may_change = keys.may_improve(db, paper) or (is_edit and not keys.is_frozen(db, paper))
        if may_change and self._ring.free(key, Origin.IMPORTED, paper) == key:
            keys.assign(db, paper, key, Origin.IMPORTED)

    def _note_source(self, row_id: str, position: int, *, is_new: bool) -> None:
        self.import_id = self.import_id or imports.begin(self._db, PurePath(self._file).name, self._at)
        read = imports.Reading(int(digest(row_id, 15), 16), "", [])
        source = Provenance(self._file, position, 0)
        imports.add_source(self._db, self.import_id, self.papers[row_id], source, read, is_new=is_new)

    def _offer_rival(self, row_id: str, name: str) -> None:
        """A record's field cannot hold two values, so the one that it does not show waits for review."""
        shown = records.fields_of(papers.load(self._db, [self.papers[row_id]])[0]).get(name)
        rival = next(one for one in self._plan.state[row_id].get(name).rivals if one != shown)
        record = Record(abstract=rival) if name == ABSTRACT else Record(records.citation_in({name: rival}))
        correction = Correction(self.papers[row_id], name.removeprefix(RECORD), record, self._origin)
        corrections.offer(self._db, correction)


def _changed(
    details: Details, fields: Fields, names: Collection[str], protected: set[str], origin: str
) -> Details:
    """With the list's values of these fields, in place of the user's edits of them unless `protected`."""
    new, shown = records.citation_in(fields), details.citation
    inner = [name.removeprefix(RECORD) for name in names if name.startswith(RECORD)]
    values = {name: vars(new).get(name) for name in inner}
    if new.title and not details.record.title:
        # A record with a title no longer shows what was only guessed.
        values = {name: shown.get(name) for name in ("venue", "date") if name not in details.edits} | values
    is_guessed = not (new.title or details.record.title) and bool(details.abstract.strip())
    guessed = {name: values.pop(name) for name in ("venue", "date") if is_guessed and name in values}
    emptied = {name: None for name in ("venue", "date") if name in values and not values[name]}
    details = replace(
        details.without_edits([name for name in inner if RECORD + name not in protected]),
        record=details.record.changed(**dict.fromkeys(guessed), **values),
        guess=details.guess.changed(**guessed, **emptied),
        origins={**details.origins, **{name: origin for name in inner if RECORD + name != AS_WRITTEN}},
    )
    if ABSTRACT in names and not (ABSTRACT in protected and details.imported_abstract is not None):
        abstract = fields.get(ABSTRACT, "")
        details = details.with_abstracts(abstract, details.unedited_abstract or abstract)
    return _with_guess(details, fields.get(GUESSED_TITLE, "")) if GUESSED_TITLE in names else details


def _with_guess(details: Details, title: str) -> Details:
    if not title:
        return details
    details = replace(details, guess=Citation(title).over(details.guess))
    # Without an abstract, a guess is only kept, and marked as one, in the place of a PDF's title.
    return details if details.abstract.strip() else details.with_pdf_title(title)
