"""Stores the drafts of one import, as new papers or as repeats."""

from collections.abc import Collection, Mapping

from longlist.library.drafts import Draft, EntriesOfFile
from longlist.library.duplicates.incoming import repeated_papers
from longlist.library.duplicates.namesakes import Namesakes
from longlist.library.duplicates.same_item import SameItems
from longlist.library.importing import new_work
from longlist.library.importing.arranging import Arranger
from longlist.library.importing.mentions import Mentions
from longlist.library.importing.placing import Placer
from longlist.library.importing.removals import Removals
from longlist.library.importing.repeating import Repeats
from longlist.model.overview import Provenance
from longlist.model.paper import Status
from longlist.model.record import Problem
from longlist.model.work_type import WorkType
from longlist.storage import imports, keys, mentions, papers, unseen
from longlist.storage.keys import KeyRing, Origin
from longlist.storage.values import Db, now

_MOST_IN_READING_LIST = 2000  # rows; a longer table is a bibliography


class DraftStorer:
    """Stores drafts and keeps count of what became of them. It is used within one write to the library."""

    def __init__(
        self, db: Db, name: str, contents: Mapping[str, EntriesOfFile], chosen_lists: Collection[str] = ()
    ) -> None:
        self._db = db
        self._at = now()
        self._contents = contents
        self.placer = Placer(db)
        self.repeats = Repeats(db, self.placer)
        self.removals = Removals(db)
        self._ring = KeyRing(db)
        self._file_keys: dict[int, tuple[str, str]] = {}  # by paper: the file and key that it came with
        self._any_frozen = keys.any_frozen(db)
        self.import_id = imports.begin(db, name, self._at)
        self._same_items = SameItems(db, self.import_id, contents)
        self._namesakes = Namesakes(db)
        self.mentions = Mentions(db)
        self.arranger = Arranger(db, self.import_id, chosen_lists)
        self.added: list[int] = []
        self.repeated: list[int] = []
        self.notices: list[Problem] = []

    def store(self, draft: Draft) -> None:
        """Adds a new paper, or completes the one that the draft repeats."""
        db, is_new = self._db, False
        self.removals.note_file(draft)
        # The very same record again changes nothing, unless it takes a correction back.
        paper, brought = imports.paper_from(db, draft.digest), []
        if paper is None or imports.is_outdated(db, paper, draft.item, draft.digest):
            brought = new_work.brought_by(draft.work, self.placer.lists) if draft.work else []
            is_mention = draft.listing.is_from_list and not draft.abstract.strip()
            if is_mention and (paper := paper or self.mentions.find(draft)):
                self.mentions.take(paper, draft)
                self.repeats.take_work(paper, draft)
            elif not is_mention and (paper := paper or self._same_items.find(draft)):
                self.repeats.take(paper, draft, is_same_item=True)
                if draft.source_id:
                    self.removals.note_change(paper, draft, brought)
            elif paper := self._paper_repeated_by(draft):
                self.repeats.take(paper, draft, is_same_item=False)
            elif self.removals.leaves_out(draft):
                return
            else:
                paper, is_new = self._add(draft), True
        (self.added if is_new else self.repeated).append(paper)
        self._namesakes.note_change(paper)
        self.arranger.note(paper, draft)
        if draft.listing.is_from_list:
            self.mentions.note(paper, draft, is_new=is_new)
        if draft.key:
            self._file_keys.setdefault(paper, (draft.file, draft.key))
        source = Provenance(draft.file, draft.position, draft.line)
        read = imports.Reading(draft.digest, draft.item, brought)
        imports.add_source(db, self.import_id, paper, source, read, is_new=is_new)

    def _paper_repeated_by(self, draft: Draft) -> int | None:
        for paper in repeated_papers(self._db, draft, self._namesakes):
            # One bibliography may hold a paper under two keys, and a manuscript may cite both.
            file, key = self._file_keys.get(paper, ("", ""))
            if file != draft.file or draft.key in ("", key):
                return paper
        return None

    def _add(self, draft: Draft) -> int:
        wanted = draft.key
        origin = Origin.IMPORTED if wanted else Origin.GENERATED
        key = self._ring.free(wanted or draft.suggested_key, origin)
        if wanted and key != wanted:
            message = f"Another paper has the key “{wanted}”, so this one has “{key}”."
            self.notices.append(Problem(draft.file, draft.line or None, message))
        paper = papers.add(self._db, draft.rows, key, origin, self._at)
        if self._any_frozen and not wanted:
            keys.adopt_orphan(self._db, paper, draft.rows.fingerprint, draft.rows.title_print)
        if not draft.work or draft.work.status not in (Status.READING, Status.READ):
            unseen.add(self._db, [paper])
        if draft.work:
            self.placer.place(paper, draft.work)
        if not draft.rows.fingerprint and (draft.listing.is_from_list or self._is_bare_row(draft)):
            mentions.add(self._db, paper)
        return paper

    def _is_bare_row(self, draft: Draft) -> bool:
        """Whether it is a row of somebody's table of papers to read, as opposed to a whole record."""
        if draft.item or len(self._contents.get(draft.file, ())) > _MOST_IN_READING_LIST:
            return False
        work = draft.citation
        is_cited = work.authors or work.volume or work.pages or work.publisher
        return work.type is WorkType.DOCUMENT and not is_cited
