"""A library with every kind of user data in it, and everything that a library holds, for comparing."""

import datetime

from longlist.formats.registry import ExportFormat
from longlist.library.discovering import suggesting, triaging
from longlist.library.duplicates import pairs
from longlist.library.exporting import citation_keys
from longlist.library.identifying import identifier, reviewing
from longlist.library.importing import importer
from longlist.library.organising import (
    early_remarks,
    editing,
    highlighting,
    marking,
    notes,
    own_columns,
    planning,
    reading_lists,
    saved_searches,
    tagging,
)
from longlist.library.searching import browsing
from longlist.library.sharing import list_files
from longlist.model.attachment import Annotation, Attachment
from longlist.model.date import Date
from longlist.model.export import Link
from longlist.model.list_column import ColumnKind
from longlist.model.paper import Highlight, Status
from longlist.model.reading_list import Priority
from longlist.model.record import Outline, SourceList
from longlist.model.triage import Verdict
from longlist.storage import links
from longlist.storage.schema import tables
from longlist.system import paths
from tests.invented import add, record


def furnish(library):
    sample = paths.shipped("data/sample")
    for dump in sorted(sample.glob("*.txt")):
        importer.import_text(library, dump.read_text(encoding="utf-8"))
    identifier.identify_from_files(library, [sample / "toyconf-2031.json"])
    identifier.forget(library, 9)
    assert reviewing.waiting(library)
    versions = add(library, *(record(title, authors=["Ida Sample"], doi="10.1000/toy") for title in "ABC"))
    pairs.merge(library, [pairs.Pair(*versions[:2], "")])
    pairs.tell_apart(library, pairs.Pair(versions[0], versions[2], ""))
    notes.set_note(library, 1, "A note with $x_i$, “quotes” and 苔.")
    highlighting.add(
        library, 1, Highlight(browsing.paper(library, 1).abstract[:24], colour="green", comment="Why?")
    )
    tagging.add(library, "Safety & more", [1, 2])
    tagging.set_colour(library, "Safety & more", "pink")
    marking.star(library, [2])
    marking.set_status(library, [3], Status.READING)
    editing.edit(library, 5, {"title": "My own title", "date": Date(2032)}, "mykey")
    editing.edit(library, versions[2], {"abstract": "My own abstract."})
    seminar = reading_lists.create(library, "Seminar", [3, 1])
    reading_lists.describe(library, seminar, "Six weeks")
    week = reading_lists.move_to_section(library, seminar, [1], "Week 2")
    planning.plan_section(library, seminar, week, datetime.date(2031, 3, 12), "Counting moss")
    planning.set_presenter(library, seminar, [1], "Tom")
    planning.set_priority(library, seminar, [1], Priority.REQUIRED)
    habitat = own_columns.add_column(library, seminar, "Habitat", ColumnKind.CHOICE, ["Bog", "Roof"])
    own_columns.set_cell(library, seminar, [1], habitat.uid, "roof")
    reading_lists.set_remark(library, seminar, 3, "Ida presents")
    triaging.record(library, seminar, {Verdict.YES: [6], Verdict.MAYBE: [7], Verdict.NO: [8]}, words="noise")
    early_remarks.set_remark(library, seminar, 7, "If there is time")
    reading_lists.add(library, seminar, [10])
    reading_lists.remove(library, seminar, [10])
    saved_searches.save(library, "Recent", "year:2031 -survey")
    add(library, record("Only a Title So Far", from_list=True))
    _add_from_zotero(library)
    marking.trash(library, add(library, record("Deleted", source_id="zotero:user/GONE")))
    marking.empty_trash(library)
    marking.trash(library, [4])
    for volume in "17":
        add(library, record("Corrected", key="corrected", volume=volume, tags=("moss",)))
    suggesting.catch_up(library)
    citation_keys.freeze(library, [1, 3])
    editing.edit(library, 3, {}, "afterexport")
    list_files.outgoing(library, seminar, ExportFormat.LIST_FILE.defaults)
    with library.store.write("Link") as db:
        links.put(
            db, Link(0, seminar, "/invented/refs.bib", ExportFormat.BIBTEX, ExportFormat.BIBTEX.defaults)
        )


def _add_from_zotero(library):
    highlight = Annotation(
        "zotero:user/MARK", page=2, quote="Moss", position='{"pageIndex":2}', tags=("why",)
    )
    file = Attachment("zotero:user/FILE", "/invented/moss.pdf", annotations=(highlight,))
    week = ("Teaching", "Week 1")
    item = record(
        "Moss", source_id="zotero:user/MOSS", keywords=("Botany",), lists=(week,), attachments=(file,)
    )
    outline = Outline(
        (SourceList(week[:1], "zotero:user/collections/A"), SourceList(week, "zotero:user/collections/B"))
    )
    add(library, outline, item, file="zotero.sqlite")


def contents(library, without=()):
    """The rows of every table that holds the user's data."""
    names = [table.name for table in tables.current() if table.undo or table.name == "frozen_keys"]
    with library.store.read() as db:
        return {
            name: db.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall()
            for name in names
            if name not in without
        }
