"""Two libraries whose list is linked to one file."""

import sys

import pytest

from longlist.library.organising import history, notes, reading_lists
from longlist.model.errors import InputError
from longlist.model.export import LinkState
from tests.library.sharing.people import edit_by_hand


@pytest.fixture
def shared(ida, tom, tmp_path):
    for person in (ida, tom):
        person.link(tmp_path / "shared.llist")
    return tmp_path / "shared.llist"


def assert_settled(path, *people):
    for person in people:
        person.refresh()
    written = path.stat().st_mtime_ns, path.read_bytes()
    for person in (*people, *people):
        assert person.refresh().state is LinkState.CURRENT
        assert (path.stat().st_mtime_ns, path.read_bytes()) == written
    assert people[0].whole() == people[1].whole()


def test_changes_are_offered_and_never_written_over(ida, tom, shared, cli):
    tom.add("Clover")
    tom.refresh()
    his = shared.read_bytes()
    ida.remark("Reed", "Hers")
    assert (ida.refresh().state, ida.refresh().message) == (LinkState.INCOMING, "1 added")
    assert (shared.read_bytes(), cli("links", "show", "--json").json[0]["state"]) == (his, "incoming")
    assert "added: Clover" in cli("links", "take", shared).out
    history.undo(ida.library)
    assert ida.refresh().state is LinkState.INCOMING
    ida.take(shared)
    assert tom.refresh().message == "1 edited"
    tom.take(shared)
    assert_settled(shared, ida, tom)


def test_a_plain_export_does_not_write_over_them_either(ida, tom, shared, cli):
    export = "export", "--list", "Seminar", "--format", "list", "-o", shared
    tom.remark("Moss", "His")
    tom.refresh()
    his = shared.read_bytes()
    assert "changes from someone else: 1 edited" in cli(*export).err
    assert shared.read_bytes() == his
    ida.take(shared)
    assert cli(*export).status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Making a symbolic link needs a privilege there")
def test_a_link_put_in_the_files_place_makes_no_file_elsewhere(ida, shared, tmp_path):
    shared.unlink()
    shared.symlink_to(elsewhere := tmp_path / "elsewhere")
    assert "a file that does not exist" in ida.refresh().message
    assert not elsewhere.exists()


def test_a_lost_update_is_made_again(ida, tom, shared):
    before = shared.read_bytes()
    ida.remark("Reed", "Hers")
    ida.refresh()
    shared.write_bytes(before)
    tom.remark("Fern", "His")
    tom.refresh()
    for person in (ida, tom):
        assert person.refresh().state is LinkState.INCOMING
        person.take(shared)
        person.refresh()
    assert (tom.item("Reed").remark, ida.item("Fern").remark) == ("Hers", "His")
    shared.write_bytes(before)
    assert_settled(shared, ida, tom)
    assert b"Hers" in shared.read_bytes()


def test_a_half_written_file_is_waited_for(ida, shared):
    whole = shared.read_bytes()
    ida.remark("Reed", "Hers")
    for part, reason in ((b"", "empty"), (whole[:900], "cut short")):
        shared.write_bytes(part)
        assert reason in ida.refresh().message
        assert shared.read_bytes() == part
    shared.write_bytes(whole)
    assert ida.refresh().state is LinkState.CURRENT
    assert b"Hers" in shared.read_bytes()


def test_links_with_other_options_and_an_edit_by_hand_settle(ida, tom, shared):
    notes.set_note(ida.library, ida.id("Moss"), "For all")
    ida.link(shared, notes=True)
    tom.link(shared, abstracts=False)
    assert tom.item("Moss").paper.note == "For all"
    edit_by_hand(shared, lambda document: document.update(description="By hand"))
    for person in (ida, tom):
        person.take(shared)
    assert_settled(shared, ida, tom)
    ida.link(shared)
    assert b"For all" not in shared.read_bytes()


def test_linking_merges_the_same_list_and_spares_another(ida, tom):
    tom.add("Clover")
    ida.add("Sedge")
    _, exported = ida.link(path := tom.send())
    assert "1 added" in exported.problems[0].message
    assert b"Clover" in path.read_bytes()
    assert b"Sedge" in path.read_bytes()
    history.undo(ida.library)
    assert ida.outline()["Not placed yet"] == ["Lichen", "Sedge"]

    tom.do(reading_lists.delete)
    reading_lists.create(tom.library, "Seminar")
    with pytest.raises(InputError, match="holds another list"):
        tom.link(path)
