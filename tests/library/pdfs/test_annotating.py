"""Annotations and the place of reading last through whatever is done to their paper."""

from dataclasses import replace

import pytest

from longlist.library.backups import backups
from longlist.library.duplicates import pairs
from longlist.library.importing import importer
from longlist.library.organising import history, marking
from longlist.library.pdfs import annotating, attaching, places
from longlist.library.searching import browsing
from longlist.model.attachment import INKS, position_of
from longlist.model.errors import InputError, NotFoundError
from longlist.model.pdf import Box
from tests.library.pdfs.marking import marked, paper_with_files


def held(library, paper):
    return [one for file in browsing.paper(library, paper).files for one in file.annotations]


def test_each_edit_is_one_step_of_undo_and_redo(library):
    paper, file = paper_with_files(library)
    states = [held(library, paper)]
    first, second = annotating.add(library, file, [marked(3), marked(0, page=1)])
    for edit in (
        lambda: None,
        lambda: annotating.comment(library, first, "Why?"),
        lambda: annotating.recolour(library, first, INKS["blue"]),
        lambda: annotating.remove(library, second),
    ):
        edit()
        states.append(held(library, paper))
    assert states[-1] == [marked(3, comment="Why?", colour=INKS["blue"])]
    for state in reversed(states[:-1]):
        history.undo(library)
        assert held(library, paper) == state
    for state in states[1:]:
        history.redo(library)
        assert held(library, paper) == state


def test_an_edit_that_changes_nothing_is_no_undo_step(library):
    _, file = paper_with_files(library)
    (one,) = annotating.add(library, file, [marked(0, comment="Why?")])
    annotating.comment(library, one, "Why?")
    annotating.recolour(library, one, INKS["yellow"])
    assert "Highlight" in history.labels(library)[0]


def test_they_are_in_the_order_of_reading_and_marking_again_recolours(library):
    paper, file = paper_with_files(library)
    late, middle, early = annotating.add(
        library, file, [marked(0, page=1), marked(2, comment="Hm"), marked(1)]
    )
    assert annotating.add(library, file, [marked(2, colour=INKS["pink"])]) == [middle]
    assert [one.id for one in held(library, paper)] == [early, middle, late]
    assert held(library, paper)[1] == marked(2, colour=INKS["pink"], comment="Hm")


def test_two_writers_of_one_comment_both_keep_their_words(library):
    paper, file = paper_with_files(library)
    (one,) = annotating.add(library, file, [marked(0)])
    annotating.comment(library, one, "From one window", based_on="")
    annotating.comment(library, one, "From another", based_on="")
    assert held(library, paper)[0].comment == "From one window\n\nFrom another"


def test_a_bad_colour_or_something_that_is_gone_changes_nothing(library):
    paper, file = paper_with_files(library)
    with pytest.raises(InputError, match="not a colour"):
        annotating.add(library, file, [marked(0), marked(1, colour="red")])
    with pytest.raises(NotFoundError):
        annotating.add(library, file + 1, [marked(0)])
    with pytest.raises(NotFoundError):
        annotating.comment(library, 1, "Why?")
    assert held(library, paper) == []


def test_adopting_twice_adopts_once_and_keeps_edits(library):
    paper, file = paper_with_files(library)
    in_file = [marked(0, is_in_file=True, comment=text) for text in ("Ida's", "Tom's")]
    assert annotating.adopt(library, file, in_file) == 2
    annotating.comment(library, held(library, paper)[0].id, "Mine now")
    assert annotating.adopt(library, file, in_file) == 0
    assert annotating.adopt(library, file, [*in_file, marked(1, is_in_file=True)]) == 1
    assert history.labels(library)[0].endswith("Adopt 1 annotation")
    assert [one.comment for one in held(library, paper)] == ["Mine now", "Tom's", ""]


def test_of_two_annotations_in_one_place_the_removed_one_is_offered_again():
    idas, toms = (marked(0, is_in_file=True, comment=text) for text in ("Ida's", "Tom's"))
    assert annotating.not_adopted([idas, toms], [toms]) == [idas]


def test_zoteros_copy_is_known_although_it_rounds_differently():
    own, next_line = marked(position=position_of(0, [Box(72.5, 700, 200, 712)])), marked(3)
    copy = replace(own, position='{"rects":[[72.504,700,200,712]]}', is_in_file=True)
    assert annotating.not_adopted([own, next_line], [copy]) == [next_line]


def test_a_merge_keeps_those_of_both_papers_and_undo_parts_them(library):
    (moss, file), (fern, other) = paper_with_files(library), paper_with_files(library, "Fern")
    annotating.add(library, file, [marked(0)])
    (moved,) = annotating.add(library, other, [marked(1)])
    pairs.merge(library, [pairs.Pair(moss, fern, "")])
    assert held(library, moss) == [marked(0), marked(1)]
    annotating.comment(library, moved, "Still here")
    history.undo(library)
    history.undo(library)
    assert (held(library, moss), held(library, fern)) == ([marked(0)], [marked(1)])


def test_undoing_an_emptied_trash_brings_back_annotations_and_the_place(library):
    paper, file = paper_with_files(library)
    annotating.add(library, file, [marked(0, comment="Why?")])
    places.remember(library, file, 8.5)
    marking.trash(library, [paper])
    marking.empty_trash(library)
    with pytest.raises(NotFoundError):
        annotating.remove(library, 1)
    history.undo(library)
    assert (held(library, paper), places.recall(library, file)) == ([marked(0, comment="Why?")], 8.5)


def test_an_archive_holds_annotations_and_the_place(library, tmp_path):
    paper, file = paper_with_files(library)
    written = [marked(0, comment="Why?", tags=("a",)), marked(1, kind="note", is_in_file=True, author="Tom")]
    first, _ = annotating.add(library, file, written)
    places.remember(library, file, 8.5)
    backups.write_archive(library, tmp_path / "all.json")
    annotating.remove(library, first)
    places.remember(library, file, 2)
    backups.restore_open(library, tmp_path / "all.json")
    assert (held(library, paper), places.recall(library, file)) == (written, 8.5)


def test_reading_is_no_edit_and_waits_for_no_writer(library):
    _, file, other = paper_with_files(library, files=("", "Supplement"))
    before = browsing.revision(library), history.labels(library)
    assert places.remember(library, file, 8.5)
    assert (browsing.revision(library), history.labels(library)) == before
    with library.store.write("Something long"):
        assert not places.remember(library, file, 9)
    assert (places.recall(library, file), places.recall(library, other)) == (8.5, 0)


def test_importing_zotero_again_keeps_the_users_edits_and_removals(library, zotero):
    file = zotero.attachment(zotero.item(title="Moss"), "/papers/moss.pdf")
    for page, quote in enumerate(("Edited", "Removed", "Only looked at")):
        zotero.highlight(file, quote, "Old", page)
    importer.import_files(library, [zotero.folder])
    edited, removed, looked_at = held(library, 1)
    annotating.comment(library, edited.id, "Mine")
    annotating.remove(library, removed.id)
    annotating.comment(library, looked_at.id, "Old")
    zotero.sql("UPDATE itemAnnotations SET comment = 'New'")
    zotero.highlight(file, "Added", page=3)
    importer.import_files(library, [zotero.folder])
    assert [(one.quote, one.comment) for one in held(library, 1)] == [
        ("Edited", "Mine"),
        ("Only looked at", "New"),
        ("Added", ""),
    ]


def test_a_removed_file_does_not_come_back_when_its_item_changes(library, zotero):
    item = zotero.item(title="Moss")
    zotero.attachment(item, "/papers/moss.pdf")
    importer.import_files(library, [zotero.folder])
    attaching.remove(library, [browsing.paper(library, 1).files[0].id])
    zotero.attachment(item, "/papers/slides.pdf")
    importer.import_files(library, [zotero.folder])
    assert [one.path for one in browsing.paper(library, 1).files] == ["/papers/slides.pdf"]


def test_zoteros_annotations_are_in_the_order_of_reading_whenever_they_came(library, zotero):
    file = zotero.attachment(zotero.item(title="Moss"), "/papers/moss.pdf")
    zotero.highlight(file, "Last")
    zotero.sql("UPDATE itemAnnotations SET sortIndex = '00000|000900|00600'")
    importer.import_files(library, [zotero.folder])
    annotating.add(library, held(library, 1)[0].file, [marked(2, quote="Middle")])
    zotero.highlight(file, "First")
    importer.import_files(library, [zotero.folder])
    assert [one.quote for one in held(library, 1)] == ["First", "Middle", "Last"]
