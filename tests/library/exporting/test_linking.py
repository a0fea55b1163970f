import shutil
import sys

import pytest

from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import linking
from longlist.library.organising import editing, history, notes, reading_lists
from longlist.model.errors import InputError, SystemFaultError
from longlist.model.export import ExportOptions, LinkState
from tests.invented import add, record

OPTIONS = ExportOptions()


@pytest.fixture
def moss(library):
    return add(library, record("Moss Grows", "On stones.", ["Ida Sample"], year=2031))[0]


@pytest.fixture
def plants(library, moss):
    return reading_lists.create(library, "Plants", [moss])


@pytest.fixture
def bib(library, plants, tmp_path):
    (tmp_path / "paper").mkdir()
    linking.link(library, plants, ExportFormat.BIBTEX, OPTIONS, tmp_path / "paper" / "refs.bib")
    return tmp_path / "paper" / "refs.bib"


def change(library, moss, volume="7"):
    editing.edit(library, moss, {"volume": volume})
    (link,) = linking.refresh(library)
    return link


def test_a_change_and_its_undo_reach_the_file(library, moss, bib):
    before = bib.read_text(encoding="utf-8")
    assert change(library, moss).state is LinkState.CURRENT
    assert set(bib.read_text(encoding="utf-8").splitlines()) - set(before.splitlines()) == {"  volume = {7},"}
    history.undo(library)
    linking.refresh(library)
    assert bib.read_text(encoding="utf-8") == before


def test_a_change_that_the_file_does_not_show_leaves_it_alone(library, moss, plants, tmp_path):
    file = tmp_path / "refs.bib"
    linking.link(library, plants, ExportFormat.BIBTEX, ExportFormat.BIBTEX.defaults, file)
    before = file.stat()
    notes.set_note(library, moss, "Private")
    linking.refresh(library)
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_someone_elses_change_is_kept_until_the_user_decides(library, moss, bib):
    bib.write_text("theirs", encoding="utf-8")
    bib.with_name("refs.bib.bak").write_text("older", encoding="utf-8")
    link = change(library, moss)
    assert link.state is linking.everything(library)[0].state is LinkState.CHANGED
    assert bib.read_text(encoding="utf-8") == "theirs"
    link, copy = linking.overwrite(library, link)
    assert (link.state, copy.name, copy.read_text(encoding="utf-8")) == (
        LinkState.CURRENT,
        "refs.bib.2bak",
        "theirs",
    )
    assert "volume = {7}" in bib.read_text(encoding="utf-8")


def test_a_change_taken_back_or_new_line_ends_need_no_decision(library, moss, bib):
    ours = bib.read_bytes()
    bib.write_text("theirs", encoding="utf-8")
    change(library, moss)
    bib.write_bytes(ours.replace(b"\n", b"\r\n"))
    assert change(library, moss, "8").state is LinkState.CURRENT
    assert "volume = {8}" in bib.read_text(encoding="utf-8")


def test_a_crash_just_after_writing_is_not_taken_for_an_edit(library, moss, bib, monkeypatch):
    def write_and_die(path, data):
        path.write_bytes(data)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(linking, "write_atomically", write_and_die)
        change(library, moss)
    assert change(library, moss, "8").state is LinkState.CURRENT


def test_a_failure_stays_until_its_cause_is_gone(library, moss, bib):
    shutil.rmtree(bib.parent)
    assert change(library, moss).state is LinkState.FAILED
    assert "paper does not exist" in linking.trouble(linking.everything(library)[0])
    bib.parent.mkdir()
    assert linking.refresh(library)[0].state is LinkState.CURRENT
    assert "volume = {7}" in bib.read_text(encoding="utf-8")


def test_a_copied_library_writes_nothing_until_allowed(library, moss, bib, tmp_path):
    library.close()
    bib.unlink()
    shutil.copy(library.path, tmp_path / "copy.longlist")
    with Library(tmp_path / "copy.longlist") as copy:
        link = change(copy, moss)
        assert (link.state, bib.exists()) == (LinkState.UNCONFIRMED, False)
        bib.write_text("precious", encoding="utf-8")
        assert linking.allow(copy, link).state is LinkState.CHANGED
        assert bib.read_text(encoding="utf-8") == "precious"
        bib.unlink()
        assert linking.refresh(copy)[0].state is LinkState.CURRENT


def test_a_library_on_another_computer_writes_nothing(library, moss, bib, tmp_path, monkeypatch):
    monkeypatch.setenv("LONGLIST_HOME", str(tmp_path / "another home"))
    assert change(library, moss).state is LinkState.UNCONFIRMED
    assert "volume" not in bib.read_text(encoding="utf-8")


def test_unlinking_or_deleting_the_list_leaves_the_file_and_can_be_undone(library, plants, bib):
    for remove in (
        lambda: linking.unlink(library, linking.everything(library)[0]),
        lambda: reading_lists.delete(library, plants),
    ):
        remove()
        assert linking.refresh(library) == []
        assert "Moss" in bib.read_text(encoding="utf-8")
        history.undo(library)
        assert linking.refresh(library)[0].state is LinkState.CURRENT


def test_two_lists_cannot_share_a_file(library, bib):
    with pytest.raises(InputError, match="already linked to the list “Plants”"):
        linking.link(library, reading_lists.create(library, "Other"), ExportFormat.BIBTEX, OPTIONS, bib)


def test_a_link_that_cannot_be_written_is_not_made(library, plants, tmp_path):
    with pytest.raises(SystemFaultError):
        linking.link(library, plants, ExportFormat.RIS, OPTIONS, tmp_path / "gone" / "a.ris")
    assert linking.everything(library) == []


def test_a_linked_vault_keeps_hand_edits_and_is_not_remade_when_it_vanishes(library, moss, plants, tmp_path):
    vault = tmp_path / "vault"
    linking.link(library, plants, ExportFormat.OBSIDIAN, OPTIONS, vault)
    note = vault / "sample2031moss.md"
    note.write_text(note.read_text(encoding="utf-8") + "\nBy hand.\n", encoding="utf-8")
    notes.set_note(library, moss, "In Longlist.")
    assert linking.refresh(library)[0].state is LinkState.CURRENT
    assert "In Longlist.\n\nBy hand." in note.read_text(encoding="utf-8")
    vault.rename(tmp_path / "moved")
    assert (change(library, moss).state, vault.exists()) == (LinkState.FAILED, False)


@pytest.mark.parametrize("format", [ExportFormat.BIBTEX, ExportFormat.MARKDOWN, ExportFormat.CSV])
def test_linking_keeps_what_the_file_held(library, plants, tmp_path, format):
    (file := tmp_path / "refs").write_bytes(b"% by hand \xff\r\n")
    _, exported = linking.link(library, plants, format, OPTIONS, file)
    assert (tmp_path / "refs.bak").read_bytes() == b"% by hand \xff\r\n"
    assert (exported.kept_as, "Moss" in file.read_text("utf-8")) == (tmp_path / "refs.bak", True)


def test_linking_again_keeps_an_edit_but_not_longlists_own_text(library, moss, plants, bib):
    notes.set_note(library, moss, "Private")
    linking.refresh(library)
    linking.link(library, plants, ExportFormat.BIBTEX, ExportFormat.BIBTEX.defaults, bib)
    assert list(bib.parent.iterdir()) == [bib]
    bib.write_text("theirs", encoding="utf-8")
    _, exported = linking.link(library, plants, ExportFormat.BIBTEX, OPTIONS, bib)
    assert exported.kept_as.read_text(encoding="utf-8") == "theirs"


def test_a_file_that_was_unlinked_is_the_users_again(library, moss, plants, bib):
    before = bib.read_text(encoding="utf-8")
    linking.unlink(library, linking.everything(library)[0])
    editing.edit(library, moss, {"volume": "7"})
    assert (
        linking.link(library, plants, ExportFormat.BIBTEX, OPTIONS, bib)[1].kept_as.read_text(
            encoding="utf-8"
        )
        == before
    )


def test_a_file_that_cannot_be_replaced_gets_its_copy_only_when_it_can(library, plants, bib):
    bib.write_text("theirs", encoding="utf-8")
    bib.chmod(0o444)
    with pytest.raises(SystemFaultError, match="read-only"):
        linking.link(library, plants, ExportFormat.BIBTEX, OPTIONS, bib)
    assert list(bib.parent.iterdir()) == [bib]
    bib.chmod(0o600)
    assert linking.refresh(library)[0].state is LinkState.CHANGED
    _, exported = linking.link(library, plants, ExportFormat.BIBTEX, OPTIONS, bib)
    assert exported.kept_as.read_text(encoding="utf-8") == "theirs"
    assert sys.platform == "win32" or exported.kept_as.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["sample2031moss.md", "Plants.md"])
@pytest.mark.parametrize(
    "remove", [lambda file: file.unlink(), lambda file: file.write_text("", encoding="utf-8")]
)
def test_a_deleted_or_emptied_note_is_written_again(library, plants, tmp_path, name, remove):
    linking.link(library, plants, ExportFormat.OBSIDIAN, OPTIONS, vault := tmp_path / "vault")
    before = (vault / name).read_text("utf-8")
    remove(vault / name)
    assert linking.refresh(library)[0].state is LinkState.CURRENT
    assert (vault / name).read_text("utf-8") == before


def test_two_linked_lists_with_different_options_agree_on_a_shared_note(library, moss, plants, tmp_path):
    vault, note = tmp_path / "vault", tmp_path / "vault" / "sample2031moss.md"
    notes.set_note(library, moss, "In Longlist.")
    other = reading_lists.create(library, "Other", [moss])
    linking.link(library, other, ExportFormat.OBSIDIAN, ExportOptions(notes=False), vault)
    linking.link(library, plants, ExportFormat.OBSIDIAN, OPTIONS, vault)
    note.unlink()
    linking.refresh(library)
    before = note.stat().st_mtime_ns
    assert [link.state for link in linking.refresh(library)] == [LinkState.CURRENT] * 2
    assert ("In Longlist." in note.read_text("utf-8"), note.stat().st_mtime_ns) == (True, before)


def test_a_folder_that_nobody_touched_is_not_read_again(library, plants, tmp_path):
    linking.link(library, plants, ExportFormat.OBSIDIAN, OPTIONS, tmp_path / "vault")
    stages = []
    linking.refresh(library, lambda stage, done, total: stages.append(stage))
    assert stages == []
