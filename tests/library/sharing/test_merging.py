"""Two libraries that keep one list by sending each other list files."""

import datetime
import json
from dataclasses import replace

import pytest

from longlist.formats.registry import ExportFormat
from longlist.library.backups import backups
from longlist.library.duplicates import pairs
from longlist.library.exporting import exporter
from longlist.library.importing import corrections, importer
from longlist.library.organising import (
    editing,
    highlighting,
    history,
    marking,
    notes,
    own_columns,
    planning,
    reading_lists,
    tagging,
)
from longlist.library.searching import browsing
from longlist.library.sharing import conflicts
from longlist.model.attachment import Annotation, Attachment
from longlist.model.date import Date
from longlist.model.errors import InputError, NotFoundError
from longlist.model.export import Selection
from longlist.model.paper import Highlight
from longlist.model.reading_list import UNPLACED
from longlist.storage import papers
from tests import furnished
from tests.invented import add, record
from tests.library.sharing.people import FORMAT, edit_by_hand, paper, swap

BARE = "We propose MossNet, a network that counts moss on stones. It beats counting by hand on three roofs."


def size(person):
    with person.library.store.read() as db:
        return papers.count(db)


def test_a_list_arrives_whole_and_goes_out_again_as_the_same_text(ida, stranger):
    ida.do(reading_lists.add, add(ida.library, BARE))
    ida.remark("Fern", "=1+1 <b>\u2028\ufeff “苔”")
    sent = ida.send()
    merge = stranger.take(sent)
    assert (merge.is_new, merge.papers, merge.new_papers, merge.notices) == (True, 5, 5, ())
    assert stranger.whole() == ida.whole()
    assert [one.key for one in stranger.contents().papers] == [one.key for one in ida.contents().papers]
    assert stranger.contents().papers[-1].title_is_guess
    assert sent.read_bytes() == ida.send().read_bytes() == stranger.send().read_bytes()
    assert history.labels(ida.library)[0] == "Edit remark"


def test_both_sides_changes_are_kept_and_described(ida, tom):
    ida.add("Clover", "Week 1")
    ida.remark("Reed", "Skim")
    editing.edit(ida.library, ida.id("Moss"), {"volume": "7"})
    tom.do(reading_lists.move_sections, [tom.section("Week 1")], UNPLACED)
    tom.do(reading_lists.remove, [tom.id("Fern")])
    tom.do(reading_lists.move_to_section, [tom.id("Lichen")], tom.section("Week 2"))
    tom.do(planning.set_presenter, [tom.id("Reed")], "Eve")
    tom.add("Sedge")
    editing.edit(tom.library, tom.id("Moss"), {"date": Date(2032)})
    merge, _ = swap(ida, tom)
    assert ida.whole() == tom.whole()
    assert list(ida.outline().items()) == [
        ("Week 2", ["Reed", "Lichen"]),
        ("Week 1", ["Moss", "Clover"]),
        ("Not placed yet", ["Sedge"]),
    ]
    assert (ida.item("Reed").remark, ida.item("Reed").presenter) == ("Skim", "Eve")
    assert (tom.item("Moss").paper.citation.volume, ida.item("Moss").paper.citation.year) == ("7", 2032)
    assert merge.summary == "1 added, 1 removed, 2 moved, 2 edited"
    assert "Lichen: From “Not placed yet” to “Week 2”" in map(str, merge.differences)
    assert size(ida) == 6  # Fern stays in the library


def test_every_conflict_of_text_can_be_settled_and_that_goes_out(ida, tom):
    for person, name in ((ida, "Ida"), (tom, "Tom")):
        (column,), week = person.do(own_columns.columns), person.section("Week 1")
        person.do(own_columns.change_column, replace(column, name=f"{name}’s column"))
        person.do(own_columns.set_cell, [person.id("Fern")], column.uid, name, as_it_is=True)
        person.do(planning.edit_section, week, f"{name}’s week", None, f"{name} leads")
        person.do(planning.set_presenter, [person.id("Fern")], name)
        person.do(reading_lists.rename, f"{name}’s seminar")
        person.do(reading_lists.describe, f"By {name}")
        person.remark("Moss", f"Ask {name}.")
    swap(ida, tom)
    assert ["Tom" in one.yours for one in tom.do(conflicts.unsettled)] == [True] * 8
    found = ida.do(conflicts.unsettled)
    for one in found:
        ida.do(conflicts.settle, one, one.both if one.paper else one.yours)
    assert (ida.item("Moss").remark, ida.item("Fern").presenter) == ("Ask Ida. Ask Tom.", "Ida; Tom")
    assert "Tom" not in str(ida.whole()[:3])
    with pytest.raises(NotFoundError, match="changed meanwhile"):
        ida.do(conflicts.settle, found[0], "Late")
    assert not tom.take(ida.send()).conflicts
    assert tom.whole() == ida.whole()
    assert tom.do(conflicts.unsettled) == ida.do(conflicts.unsettled) == []


def test_a_removed_column_is_reported_with_its_cells(ida, tom):
    tom.do(own_columns.delete_column, tom.do(own_columns.columns)[0].uid)
    assert list(map(str, ida.take(tom.send()).differences)) == ["Column “Habitat”: With its 1 filled cell"]


def test_a_list_file_is_not_given_a_librarys_ending(ida, tmp_path):
    with pytest.raises(InputError, match=r"Call the file g1\.llist"):
        exporter.to_path(
            ida.library, Selection("", ida.list), FORMAT, FORMAT.defaults, tmp_path / "g1.longlist"
        )
    assert not (tmp_path / "g1.longlist").exists()


def test_a_conflict_keeps_both_and_says_so_until_somebody_settles_it(ida, tom):
    for person, word, day in ((ida, "Ida’s", 5), (tom, "Tom’s", 6)):
        person.remark("Moss", word)
        person.do(planning.plan_section, person.section("Week 2"), datetime.date(2031, 4, day), "")
        editing.edit(person.library, person.id("Reed"), {"title": f"{word} Reed"})
    for merge in swap(ida, tom):
        said = " ".join(map(str, merge.conflicts))
        assert len(merge.conflicts) == 3
        assert all(text in said for text in ("“Ida’s”", "“Tom’s”", "2031-04-05", "2031-04-06", "Tom’s Reed"))
    assert ida.whole() == tom.whole()
    assert ida.item("Moss").remark == "Ida’s / Tom’s"
    (offer,) = corrections.waiting(tom.library)
    assert {offer.old, offer.new} == {"Ida’s Reed", "Tom’s Reed"}
    tom.remark("Moss", "Ours")
    corrections.accept(tom.library, [offer.id])
    assert not ida.take(tom.send()).conflicts
    assert (ida.item("Moss").remark, ida.outline()["Week 2"]) == ("Ours", [offer.new])


def test_a_removal_gives_way_to_an_edit(ida, tom):
    (habitat,) = tom.do(own_columns.columns)
    ida.do(reading_lists.remove, [ida.id("Moss")], [ida.section("Week 2")])
    ida.do(own_columns.delete_column, habitat.uid)
    editing.edit(tom.library, tom.id("Moss"), {"volume": "2"})
    tom.do(own_columns.set_cell, [tom.id("Fern")], habitat.uid, "Bog")
    tom.add("Clover", "Week 2")
    hers, his = swap(ida, tom)
    assert "Moss: You removed it, and the other side edited it. It is kept." in map(str, hers.conflicts)
    assert "Moss: The other side removed it, and you edited it. It is kept." in map(str, his.conflicts)
    assert ida.whole() == tom.whole()
    assert (ida.item("Moss").remark, ida.item("Fern").cells) == ("Start here", {habitat.uid: "Bog"})
    assert sorted(ida.outline()["Not placed yet"]) == ["Clover", "Lichen", "Reed"]


def test_a_paper_that_an_edit_brings_out_of_the_trash_keeps_what_was_not_sent(ida, tom):
    ida.remark("Moss", "Not sent")
    marking.trash(ida.library, [ida.id("Moss")])
    tom.do(planning.set_presenter, [tom.id("Moss")], "Eve")
    ida.take(tom.send())
    assert (ida.item("Moss").remark, ida.item("Moss").presenter) == ("Start here / Not sent", "Eve")
    tom.take(ida.send())
    assert tom.whole() == ida.whole()


def test_a_restored_library_catches_up_and_undoes_nothing(ida, tom, tmp_path):
    backups.write_archive(ida.library, archive := tmp_path / "archive.json")
    ida.remark("Moss", "Newer")
    ida.do(reading_lists.remove, [ida.id("Fern")])
    tom.take(ida.send())
    backups.restore_open(ida.library, archive)
    assert [merge.summary for merge in swap(ida, tom)] == ["1 removed, 1 edited", "no changes"]
    assert ida.whole() == tom.whole()


def test_what_both_sides_add_is_there_once(ida, tom):
    for person, key in ((ida, "hers"), (tom, "his")):
        person.do(reading_lists.add_sections, ["Week 3"])
        clover = person.add("Clover", "Week 3", key=key)
        person.remark("Clover", key)
        person.do(own_columns.set_cell, [clover], person.do(own_columns.add_column, "Data").uid, "MNIST")
    ida.do(reading_lists.add, add(ida.library, BARE))
    tom.add("MossNet", abstract=BARE)
    swap(ida, tom)
    assert ida.whole() == tom.whole()
    assert (size(ida), size(tom)) == (6, 6)
    assert (ida.outline()["Week 3"], ida.outline()["Not placed yet"]) == (["Clover"], ["Lichen", "MossNet"])
    assert [column.name for column in tom.do(own_columns.columns)] == ["Habitat", "Data"]
    assert [(one.remark, one.paper.key) for one in (ida.item("Clover"), tom.item("Clover"))] == [
        ("hers / his", "hers"),
        ("hers / his", "his"),
    ]
    assert all(merge.is_empty for merge in swap(ida, tom))


def test_merging_duplicates_travels_and_so_does_undoing_it(ida, tom):
    tom.remark("Fern", "His")
    pairs.merge(ida.library, [pairs.Pair(ida.id("Moss"), ida.id("Fern"), "")])
    tom.take(ida.send())
    assert len(tom.outline()["Week 1"]) == 1
    assert "His" in tom.contents().sections[0].items[0].remark
    history.undo(ida.library)
    tom.take(ida.send())
    ida.take(tom.send())
    assert ida.outline() == tom.outline()
    assert sorted(tom.outline()["Week 1"]) == ["Fern", "Moss"]
    assert size(tom) == 4


def test_the_receivers_own_paper_and_work_stay_as_they_are(ida, stranger):
    moss, _ = add(stranger.library, paper("Moss", key="mine"), paper("Other", key=ida.item("Fern").paper.key))
    editing.edit(stranger.library, moss, {"date": Date(2030)})
    notes.set_note(stranger.library, moss, "Private")
    tagging.add(stranger.library, "Mine", [moss])
    marking.star(stranger.library, [moss])
    before = browsing.paper(stranger.library, moss)
    merge = stranger.take(ida.send())
    assert browsing.paper(stranger.library, moss) == before
    assert (merge.new_papers, len(merge.notices)) == (3, 3)
    back = stranger.send()
    assert b"Private" not in back.read_bytes()
    assert ida.take(back).is_empty

    editing.edit(ida.library, ida.id("Reed"), {}, "renamed")
    assert "Yours stays" in str(stranger.take(ida.send()).differences[0])
    assert stranger.item("Reed").paper.key == "reedson2031reed"  # it has left his library


def test_one_undo_takes_a_merge_back_and_an_old_file_undoes_nothing(ida, tom):
    old = tom.send()
    tom.add("Clover", "Week 1")
    tom.do(reading_lists.remove, [tom.id("Fern")])
    tom.remark("Moss", "Changed")
    ida.remark("Reed", "Not sent yet")
    new, before = tom.send(), furnished.contents(ida.library)
    ida.take(new)
    after = ida.whole()
    assert ida.take(old).is_empty
    assert ida.take(new).is_empty
    assert history.undo(ida.library) == f"Import {new.name}"
    assert furnished.contents(ida.library) == before
    ida.take(new)
    assert ida.whole() == after


def test_undoing_what_has_gone_out_is_a_new_edit(ida, tom):
    ida.do(reading_lists.remove, [ida.id("Moss")])
    tom.take(ida.send())
    history.undo(ida.library)
    tom.take(ida.send())
    assert tom.whole() == ida.whole()
    assert tom.item("Moss").remark == "Start here"


def test_a_deleted_list_comes_back_whole_and_a_namesake_is_left_alone(ida, tom):
    sent = ida.send()
    tom.do(reading_lists.delete)
    marking.trash(tom.library, [1])
    namesake = reading_lists.create(tom.library, "Seminar")
    merge = tom.take(sent)
    assert (merge.name, merge.new_papers, len(merge.notices)) == ("Seminar (2)", 0, 2)
    assert len(reading_lists.paper_ids(tom.library, merge.list_id)) == 4
    assert not reading_lists.paper_ids(tom.library, namesake)
    assert ida.take(tom.send(Selection("", merge.list_id))).is_empty


def test_a_section_or_a_search_is_a_list_of_its_own(ida, tom):
    before = tom.whole()
    for part in (Selection("Week", ida.list, section=ida.section("Week 2")), Selection("Yew", ids=(1, 2))):
        merge = tom.take(ida.send(part))
        assert (merge.is_new, merge.new_papers) == (True, 0)
        assert tom.take(ida.send(part)).is_empty
    assert tom.whole() == before


def test_a_file_without_abstracts_removes_none_and_keeps_a_guess_a_guess(ida, stranger):
    ida.do(reading_lists.add, add(ida.library, BARE))
    stranger.take(brief := ida.send(abstracts=False))
    assert b"three roofs" not in brief.read_bytes()
    guessed = [person.contents().papers[-1] for person in (ida, stranger)]
    assert (guessed[1].citation.title, guessed[1].title_is_guess) == (guessed[0].citation.title, True)
    assert ida.take(stranger.send()).is_empty
    stranger.take(ida.send())
    assert stranger.whole() == ida.whole()


def test_notes_travel_only_when_asked_and_replace_nothing(ida, tom):
    marked = Annotation("zotero:user/MARK", page=2, quote="Marked words")
    file = Attachment("zotero:user/FILE", "/invented/secret.pdf", annotations=(marked,))
    ida.add("Clover", attachments=(file,), file="/invented/a.pdf", pdf_url="file:///invented/b.pdf")
    notes.set_note(ida.library, ida.id("Moss"), "Hers")
    highlighting.add(ida.library, ida.id("Moss"), Highlight("likes rain", comment="Why?"))
    tagging.add(ida.library, "Botany", [ida.id("Moss")])
    notes.set_note(tom.library, tom.id("Moss"), "His")
    plain = ida.send().read_text(encoding="utf-8")
    assert not any(word in plain for word in ("Hers", "Why?", "Botany", "Marked words"))
    full = ida.send(notes=True, tags=True)
    assert b"invented/" not in full.read_bytes()
    tom.take(full)
    moss = tom.item("Moss").paper
    assert (moss.note, moss.highlights[0].comment, moss.keywords[0].name) == (
        "His\n\n---\n\nHers",
        "Why?",
        "Botany",
    )
    assert "Marked words" in tom.item("Clover").paper.note
    assert "p. 3" in tom.item("Clover").paper.note
    assert "Marked words" not in str(ida.take(tom.send(notes=True)).differences)
    assert (ida.item("Moss").paper.note, ida.item("Clover").paper.note) == ("Hers\n\n---\n\nHis", "")
    notes.set_note(tom.library, moss.id, "")
    assert tom.take(full).is_empty


def test_an_edit_in_a_text_editor_is_an_edit(ida, tom):
    def change(document):
        first, second = document["sections"]
        first["papers"][0] |= {"remark": "By hand", "path": "/tmp/x"}
        first["papers"][0]["record"] |= {"date": 2030, "file": "/etc/passwd"}
        first["papers"].reverse()
        second["papers"] = [{"title": "Typed in"}]
        document["columns"][0]["name"] = "Place"

    ida.do(planning.set_presenter, [ida.id("Moss")], "Eve")
    merge = ida.take(edited := edit_by_hand(tom.send(), change))
    assert ida.outline() == {"Week 1": ["Fern", "Moss"], "Week 2": ["Typed in"], "Not placed yet": ["Lichen"]}
    moss = ida.item("Moss")
    assert (moss.remark, moss.presenter, [*moss.cells.values()]) == ("By hand", "Eve", ["Roof"])
    assert (moss.paper.citation.year, moss.paper.citation.file, moss.paper.files) == (2030, "", ())
    assert (len(merge.notices), merge.conflicts) == (2, [])
    assert ida.take(edited).is_empty
    tom.take(edited)
    assert not tom.take(ida.send()).conflicts
    assert tom.whole() == ida.whole()


def test_a_bibliography_is_the_same_on_both_sides(library, stranger, ida):
    entry = (
        r"@online{k, title={{BERT} \& $x^2$}, author={{The Moss Trust} and van Fern, Jr., Tom}, owner={me}}"
    )
    importer.import_text(library, entry)
    ida.do(reading_lists.add, [browsing.find(library, "k"), *add(library, record(doi="10.1000/untitled"))])
    stranger.take(ida.send(notes=True))
    options = replace(ExportFormat.BIBLATEX.defaults, tags=False)
    hers, his = (
        exporter.as_text(one.library, Selection("", one.list), ExportFormat.BIBLATEX, options).text
        for one in (ida, stranger)
    )
    assert hers == his


def test_the_command_reports_the_merge(ida, tom, cli, tmp_path):
    ida.remark("Moss", "Hers")
    tom.remark("Moss", "His")
    tom.add("Clover")
    # Renamed, and saved as Windows does.
    (renamed := tmp_path / "list.json").write_bytes(
        b"\xef\xbb\xbf" + tom.send().read_bytes().replace(b"\n", b"\r\n")
    )
    report = cli("import", renamed, "--json").json
    assert (report["read"], report["added"], report["repeats"]) == (5, 1, 4)
    assert [(one["name"], one["added"], one["conflicts"]) for one in report["lists"]] == [("Seminar", 1, 1)]
    assert "Yours: “Hers” Theirs: “His”" in report["notices"][0]["message"]
    assert "“Seminar”: no changes" in cli("import", renamed).out
    exported = json.loads(cli("export", "--list", "Seminar", "--format", "list").out)
    assert exported["sections"][0]["papers"][0]["remark"] == "Hers / His"
    assert cli("check").status == 0
