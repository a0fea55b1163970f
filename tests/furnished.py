"""A library with every kind of user data in it, and everything that a library holds, for comparing."""

from longlist import places
from longlist.domain.export import Format, Link
from longlist.domain.paper import Highlight, Status
from longlist.domain.triage import Verdict
from longlist.library import (
    browsing,
    duplicates,
    editing,
    highlighting,
    identifying,
    importing,
    keys,
    listing,
    marking,
    noting,
    reviewing,
    saved_searches,
    tagging,
    triaging,
)
from longlist.store import history, links
from tests.invented import add, record


def furnish(library):

    sample = places.shipped("data/sample")
    for dump in sorted(sample.glob("*.txt")):
        importing.import_text(library, dump.read_text(encoding="utf-8"))
    identifying.identify_from_files(library, [sample / "toyconf-2031.json"])
    identifying.forget(library, 9)
    assert reviewing.waiting(library)
    twins = add(library, *(record(title, authors=["Ida Sample"], doi="10.1000/toy") for title in "ABC"))
    duplicates.merge(library, [duplicates.Pair(*twins[:2], "")])
    duplicates.tell_apart(library, duplicates.Pair(twins[0], twins[2], ""))
    noting.set_note(library, 1, "A note with $x_i$, “quotes” and 苔.")
    highlighting.add(
        library, 1, Highlight(browsing.paper(library, 1).abstract[:24], colour="green", comment="Why?")
    )
    tagging.add(library, "Safety & more", [1, 2])
    tagging.set_colour(library, "Safety & more", "pink")
    marking.star(library, [2])
    marking.set_status(library, [3], Status.READING)
    marking.trash(library, [4])
    editing.edit(library, 5, {"title": "My own title", "year": 2032}, "mykey")
    seminar = listing.create(library, "Seminar", [3, 1])
    listing.describe(library, seminar, "Six weeks")
    listing.move_to_section(library, seminar, [1], "Week 2")
    listing.set_remark(library, seminar, 3, "Ida presents")
    triaging.record(library, seminar, {Verdict.YES: [6], Verdict.MAYBE: [7], Verdict.NO: [8]}, words="noise")
    saved_searches.save(library, "Recent", "year:2031 -survey")
    keys.freeze(library, [1, 3])
    with library.store.write("Link") as db:
        links.put(db, Link(0, seminar, "/invented/refs.bib", Format.BIBTEX, Format.BIBTEX.defaults))


def contents(library, without=()):
    """The rows of every table that holds the user's data."""
    with library.store.read() as db:
        tables = [name for name in (*history.covered_tables(db), "frozen_keys") if name not in without]
        return {name: db.execute(f"SELECT * FROM {name} ORDER BY rowid").fetchall() for name in tables}
