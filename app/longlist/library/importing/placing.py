"""Gives an imported paper the tags, lists, note, marks and attachments that came with it."""

from longlist.library.importing.nesting import ListFinder
from longlist.library.organising import notes
from longlist.model.names import folded, tidy_name
from longlist.model.record import Outline, Record
from longlist.storage import attachments, lists, marks, papers, tags
from longlist.storage.values import Db


class Placer:
    """It is used within one write to the library. Placing the same thing twice changes nothing."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self.lists = ListFinder(db)
        self._colours: dict[str, str] = {}

    def prepare(self, outline: Outline) -> None:
        """Makes a source's lists, before any of its papers are placed."""
        self.lists.prepare(outline.lists)
        self._colours |= {folded(name): colour for name, colour in outline.tag_colours}

    def place(self, paper: int, record: Record) -> None:
        """Adds what the record has to what the paper has."""
        db = self._db
        own = set(map(folded, record.own_tags))
        for name in filter(str.strip, (*record.tags, *record.keywords)):
            is_automatic = folded(name) not in own
            colour = self._colours.get(folded(name)) or (tags.KEYWORD_COLOUR if is_automatic else "")
            tag = tags.obtain(db, tidy_name(name, "tag"), colour)
            tags.attach(db, tag, [paper], is_automatic=is_automatic)
        for path in record.lists:
            if all(map(str.strip, path)):
                lists.append(db, self.lists.obtain(path), [paper])
        if record.note.strip():
            marks.set_note(db, paper, notes.both(marks.note(db, paper), record.note))
        if record.starred:
            marks.mark(db, [paper], "starred", True)
        if record.status and not papers.load(db, [paper])[0].status:
            marks.mark(db, [paper], "status", str(record.status))
        for attachment in record.attachments:
            attachments.put(db, paper, attachment)
