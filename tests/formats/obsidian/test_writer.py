import errno
import os
import re
import shutil
import sys
from dataclasses import replace
from unittest.mock import Mock

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from longlist.formats.obsidian.composing import paper_note
from longlist.formats.obsidian.writer import write_folder
from longlist.model.author import Author
from longlist.model.decision import Decision
from longlist.model.errors import SystemFaultError
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.paper import Highlight
from tests.formats.invented import EVERYTHING, HOSTILE, accepted, hostile_contents, listed, paper, syllabus


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


def export(vault, *papers, title="Moss"):
    return write_folder(vault, listed(*papers, title=title), EVERYTHING)


def read(file):
    _, front, body = re.split(r"(?m)^---\n", file.read_text("utf-8"), maxsplit=2)
    return yaml.safe_load(front), body


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def names(vault):
    return sorted(file.name for file in vault.iterdir())


def test_the_index_links_each_note_in_order(vault):
    write_folder(vault, syllabus(), EVERYTHING)
    links = re.findall(r"\[\[(.*?)\|", read(vault / "Moss reading group.md")[1])
    assert links == ["sample2031moss1", "toyconf2031fernnet2"]
    assert all((vault / f"{link}.md").is_file() for link in links)


@pytest.mark.parametrize("title", [r"Moss: on $\beta$", "yes", "2031-01-01", '"a" #b [c] \\ 🌿', "---"])
def test_a_yaml_reader_returns_the_title_unchanged(vault, title):
    for year in (2031, 2032):
        export(vault, paper(title=title, year=year))
        assert read(vault / "toy1.md")[0]["title"] == title


def test_tags_are_spelled_as_obsidian_allows(vault):
    export(vault, paper(tags=["to read!", "2031", "ml/théorie", "C++", "?"]))
    assert read(vault / "toy1.md")[0]["tags"] == ["to-read", "_2031", "ml/théorie", "Cpp"]


def test_hand_edits_survive_a_corrected_author_and_an_edited_key(vault):
    export(vault, accepted(key="old"))
    edit(vault / "old.md", "---\n", "---\nrating: 5 # out of 5\n")
    edit(vault / "old.md", "## Abstract", "In the middle.\n\n## Abstract")
    with (vault / "old.md").open("a", encoding="utf-8") as note:
        note.write("\nAt the end.\n")
    export(vault, accepted(key="new", authors=(Author("Corrected", "Ida"),)))
    assert names(vault) == ["Moss.md", "new.md"]
    properties, body = read(vault / "new.md")
    assert (properties["rating"], properties["authors"], properties["citekey"]) == (
        5,
        ["Ida Corrected"],
        "new",
    )
    assert re.search(r"Ida Corrected\n.*In the middle\.\n\n## Abstract.*many\.\n\nAt the end\.", body, re.S)
    assert "Tom Fern" not in body
    assert "# out of 5" in (vault / "new.md").read_text(encoding="utf-8")
    assert "[[new|" in (vault / "Moss.md").read_text(encoding="utf-8")


def test_edits_to_what_longlist_wrote_are_kept(vault):
    export(vault, accepted(key="a", tags=["ours", "dropped", "unwanted"]))
    edit(vault / "a.md", 'venue: "ToyConf"', "venue: My venue")
    edit(vault / "a.md", '"unwanted"', "mine")
    edit(vault / "a.md", 'decision: "oral"', "decision: oral")
    edit(vault / "a.md", "the stones", "==the stones==")
    for year in (2032, 2033):
        export(
            vault, accepted(key="a", tags=["ours", "unwanted", "added"], decision=Decision.POSTER, year=year)
        )
        properties, body = read(vault / "a.md")
        assert (properties["venue"], properties["decision"], properties["year"]) == (
            "My venue",
            "poster",
            year,
        )
        assert properties["tags"] == ["ours", "mine", "added"]
        assert body.count("We count") == body.count("==the stones==") == 1


def test_exporting_again_touches_no_file(vault):
    write_folder(vault, hostile_contents(), EVERYTHING)
    before = {file: file.stat().st_ino for file in vault.iterdir()}
    assert write_folder(vault, hostile_contents(), EVERYTHING) == []
    assert {file: file.stat().st_ino for file in vault.iterdir()} == before
    assert len(before) == len(HOSTILE) + 1
    assert all("title" in read(file)[0] for file in before)


def test_a_line_under_an_index_entry_moves_with_it(vault):
    export(vault, paper(1), paper(2), paper(3))
    edit(vault / "Moss.md", "Paper 1]]\n", "Paper 1]]\n\t- mine\n")
    edit(vault / "Moss.md", "Paper 3]]\n", "Paper 3]]\n\t- last\n")
    export(vault, paper(3), paper(2), paper(1), title="Renamed")
    assert "Moss.md" not in names(vault)
    assert (
        "1. [[toy3|Toy Paper 3]]\n\t- last\n2. [[toy2|Toy Paper 2]]\n3. [[toy1|Toy Paper 1]]\n\t- mine"
        in (read(vault / "Renamed.md")[1])
    )


def test_a_note_that_was_there_first_keeps_its_text(vault):
    vault.mkdir()
    (vault / "toy1.md").write_text("My own words.\n", encoding="utf-8")
    export(vault, paper())
    assert read(vault / "toy1.md")[1].startswith("# Toy Paper 1\n\nMy own words.\n")


def test_a_note_renamed_by_the_user_keeps_its_name(vault):
    export(vault, paper())
    (vault / "toy1.md").rename(vault / "My name.md")
    export(vault, paper(year=2032))
    assert names(vault) == ["Moss.md", "My name.md"]
    assert read(vault / "My name.md")[0]["year"] == 2032


def test_a_reused_key_does_not_inherit_another_papers_note(vault):
    export(vault, paper(1, "same"))
    export(vault, paper(2, "same"))
    assert [read(vault / name)[0]["title"] for name in ("same.md", "same 2.md")] == [
        "Toy Paper 1",
        "Toy Paper 2",
    ]


def test_keys_and_list_names_stay_inside_the_folder(vault):
    export(vault, paper(1, "../a/b"), paper(2, "a:b"), paper(3, "X y"), title="../x: y?")
    assert names(vault) == ["X y.md", "a b 2.md", "a b.md", "x y 2.md"]
    assert list(vault.parent.iterdir()) == [vault]


@pytest.mark.parametrize("damage", [b"---\na: [\n---\nMine", b"\xff\xfeM\0"])
def test_a_note_that_cannot_be_read_is_left_and_reported(vault, damage):
    export(vault, paper(1))
    (vault / "toy1.md").write_bytes(damage)
    (problem,) = export(vault, paper(1), paper(2))
    assert problem.file.endswith("toy1.md")
    assert (vault / "toy1.md").read_bytes() == damage
    assert (vault / "toy2.md").exists()


def test_a_note_says_nothing_of_the_list(vault):
    export(vault, paper())
    before = (vault / "toy1.md").read_text(encoding="utf-8")
    write_folder(vault, Contents("Other", (Section("Week 1", (ExportedPaper(paper(), "Why"),)),)), EVERYTHING)
    assert (vault / "toy1.md").read_text(encoding="utf-8") == before
    assert names(vault) == ["Moss.md", "Other.md", "toy1.md"]


notes = st.lists(st.sampled_from(["alpha", "beta", "", "- x", "---", "## Note"]), max_size=6).map("\n".join)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(notes, st.integers(0, 99)), min_size=1, max_size=4))
def test_no_line_by_the_user_is_lost_and_none_by_longlist_is_doubled(steps):
    text = paper_note(accepted(), EVERYTHING).as_new_file()
    for step, (words, place) in enumerate(steps):
        front, body = text.split("\n---\n", 1)
        lines = body.split("\n")
        lines.insert(place % (len(lines) + 1), f"mine {step}")
        note = paper_note(replace(accepted(year=2000 + step), note=words), EVERYTHING)
        text = note.merged_into(f"{front}\n---\n" + "\n".join(lines))
        lines = [line for line in text.split("\n---\n", 1)[1].splitlines()[:-1] if line]
        assert sorted(line for line in lines if "mine" in line) == [f"mine {n}" for n in range(step + 1)]
        assert [line for line in lines if "mine" not in line] == list(filter(None, note.body.splitlines()))


def test_a_read_only_note_is_reported_and_the_others_are_written(vault):
    export(vault, paper(1), paper(2))
    (vault / "toy1.md").chmod(0o444)
    (problem,) = export(vault, paper(1, note="Changed"), paper(2, note="Changed"))
    assert (problem.file, "read-only" in problem.message) == (str(vault / "toy1.md"), True)
    assert ["Changed" in read(vault / name)[1] for name in ("toy1.md", "toy2.md")] == [False, True]


def test_a_note_that_cannot_be_renamed_is_reported_and_renamed_next_time(vault, monkeypatch):
    export(vault, paper(1))
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.rename", Mock(side_effect=PermissionError(errno.EACCES, "In use")))
        (problem,) = export(vault, paper(1, key="fern"))
    assert "cannot be renamed" in problem.message
    assert export(vault, paper(1, key="fern")) == []
    assert (vault / "fern.md").exists()


def test_a_full_disk_ends_the_export(vault, monkeypatch):
    export(vault, paper(1))
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(SystemFaultError, match="no space"):
        export(vault, paper(1, note="Changed"))


def as_released(index):
    """Earlier releases recorded only the title among an index's properties."""
    index.write_text(re.sub(r"( p:.{6})\S*", r"\1", index.read_text("utf-8")), "utf-8")


OBSTACLES = {
    "link into a missing folder": lambda file: file.symlink_to(file.parent.parent / "gone" / "a.md"),
    "link to a missing file": lambda file: file.symlink_to(file.parent.parent / "gone.md"),
    "link through a file": lambda file: file.symlink_to(f"{__file__}/a.md"),
    "link to itself": lambda file: file.symlink_to(file),
    "folder": lambda file: file.mkdir(),
    "pipe": lambda file: os.mkfifo(file),
    "UTF-16 without a mark": lambda file: file.write_text("Mine", "utf-16-le"),
}


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and pipes")
@pytest.mark.timeout(20)
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_something_else_in_a_notes_place_is_reported_and_stops_no_other_note(vault, obstacle):
    vault.mkdir()
    OBSTACLES[obstacle](vault / "toy1.md")
    before = (vault / "toy1.md").lstat()
    (problem,) = export(vault, paper(1), paper(2))
    assert problem.file == str(vault / "toy1.md")
    assert names(vault) == ["Moss.md", "toy1.md", "toy2.md"]
    assert (vault / "toy1.md").lstat().st_ino == before.st_ino
    assert list(vault.parent.iterdir()) == [vault]


@pytest.mark.parametrize("number", [errno.EBUSY, errno.EIO, errno.ENAMETOOLONG])
@pytest.mark.parametrize(("step", "key"), [("replace", "toy1"), ("rename", "fern")])
def test_a_fault_with_one_file_stops_no_other_note(vault, monkeypatch, number, step, key):
    export(vault, paper(1))
    real = getattr(type(vault), step)

    def fail_for_one(source, target):
        if target.stem == key:
            raise OSError(number, os.strerror(number))
        return real(source, target)

    monkeypatch.setattr(type(vault), step, fail_for_one)
    (problem,) = export(vault, paper(1, key, year=2032), paper(2))
    assert problem.file == str(vault / "toy1.md")
    assert names(vault) == ["Moss.md", "toy1.md", "toy2.md"]


def annotated(id=1, **values):
    own = {
        "note": "First.\n\n\n## Abstract\nSecond.",
        "highlights": (Highlight("many", comment="How many?"),),
    }
    return accepted(id, **{"key": f"toy{id}", "tags": ["moss", "stone"], "starred": True, **own, **values})


def export_other(vault, *papers, **options):
    other = replace(listed(*papers, title="Other"), identity="list 2")
    assert write_folder(vault, other, ExportOptions(**options)) == []


LEFT_OUT = [{"notes": False}, {"abstracts": False}, {"tags": False}]
LEFT_OUT.append({"notes": False, "abstracts": False, "tags": False})


@pytest.mark.parametrize("is_from_a_release", [False, True])
@pytest.mark.parametrize("options", LEFT_OUT)
def test_a_list_that_leaves_something_out_takes_nothing_from_another_lists_note(
    vault, options, is_from_a_release
):
    export(vault, annotated())
    if is_from_a_release:
        as_released(vault / "Moss.md")
    edit(vault / "toy1.md", "First.\n", "First.\n\nBy hand.\n")
    before = (vault / "toy1.md").read_text(encoding="utf-8")
    export_other(vault, annotated(), **options)
    assert (vault / "toy1.md").read_text(encoding="utf-8") == before


@pytest.mark.parametrize("options", LEFT_OUT)
def test_what_was_kept_for_another_list_is_still_updated_by_that_list(vault, tmp_path, options):
    alone = tmp_path / "alone"
    last = annotated(
        key="fern", year=2033, note="Third.", abstract="New.", tags=["stone", "x"], starred=False
    )
    for folder in (vault, alone):
        export(folder, annotated())
        edit(folder / "toy1.md", '  - "stone"\n', "")
        edit(folder / "toy1.md", "How many?", "How few?")
    for year in (2032, 2033):
        export_other(vault, annotated(key="fern", year=year), **options)
        properties, body = read(vault / "fern.md")
        assert (properties["year"], properties["tags"], properties["starred"]) == (year, ["moss"], True)
        assert re.search(r"We count.*How few\?.*First\.\n\n\n## Abstract\nSecond", body, re.S)
    for folder in (vault, alone):
        export(folder, last)
    assert read(vault / "fern.md")[0] == read(alone / "fern.md")[0]
    assert read(vault / "fern.md")[1].split() == read(alone / "fern.md")[1].split()


def test_an_export_without_notes_never_writes_newer_note_text(vault):
    export(vault, annotated())
    export_other(vault, annotated(year=2032, note="Secret"), notes=False)
    body = read(vault / "toy1.md")[1]
    assert ("First." in body, "Secret" in body, "2032" in body) == (True, False, True)


def test_note_text_is_taken_out_once_no_list_in_the_folder_asks_for_it(vault):
    export(vault, annotated(1))
    export_other(vault, annotated(1), annotated(2))
    export_other(vault, annotated(1), annotated(2), notes=False)
    assert ["First." in read(vault / name)[1] for name in ("toy1.md", "toy2.md")] == [True, False]
    write_folder(vault, listed(annotated(1)), ExportOptions(notes=False))
    assert "First." not in read(vault / "toy1.md")[1]


def updated(vault, *years):
    """The notes that exports with these years reach."""
    for year in years:
        assert export(vault, paper(year=year)) == []
    return [name for name in names(vault) if read(vault / name)[0].get("year") == years[-1]]


@pytest.mark.parametrize("copy", ["A copy", "My name 1", "my name", "Zed"])
@pytest.mark.parametrize("is_exported_between", [False, True])
def test_the_copy_of_a_renamed_note_is_left_alone(vault, copy, is_exported_between):
    export(vault, paper())
    (vault / "toy1.md").rename(vault / "My name.md")
    if (vault / f"{copy}.md").exists():
        pytest.skip("this file system ignores case")
    os.utime(vault / "My name.md", (1e9, 1e9))
    if is_exported_between:
        export(vault, paper())
    shutil.copy(vault / "My name.md", vault / f"{copy}.md")
    assert updated(vault, 2032, 2033) == ["My name.md"]


@pytest.mark.parametrize("copy", ["toy1 1", "toy1 copy", "toy1 - Copy (2)", "Copy of toy1"])
def test_a_note_that_is_copied_and_then_renamed_is_still_the_one_updated(vault, copy):
    export(vault, paper())
    shutil.copy(vault / "toy1.md", vault / f"{copy}.md")
    os.utime(vault / f"{copy}.md", (1e9, 1e9))
    (vault / "toy1.md").rename(vault / "zed.md")
    assert updated(vault, 2032, 2033) == ["zed.md"]


def test_a_copy_that_an_export_has_seen_stays_a_copy_when_the_original_is_renamed(vault):
    export(vault, paper())
    shutil.copy(vault / "toy1.md", vault / "Draft.md")
    os.utime(vault / "Draft.md", (1e9, 1e9))
    assert updated(vault, 2032) == ["toy1.md"]
    (vault / "toy1.md").rename(vault / "Zed.md")
    assert updated(vault, 2033, 2034) == ["Zed.md"]


def test_the_original_is_the_note_that_obsidian_made_the_index_follow(vault):
    export(vault, paper())
    shutil.copy(vault / "toy1.md", vault / "Draft.md")
    os.utime(vault / "Draft.md", (1e9, 1e9))
    (vault / "toy1.md").rename(vault / "zed.md")
    edit(vault / "Moss.md", "[[toy1|", "[[zed|")
    assert updated(vault, 2032, 2033) == ["zed.md"]


def test_the_copy_of_a_renamed_index_is_left_alone(vault):
    export(vault, paper(1))
    (vault / "Moss.md").rename(vault / "Plan.md")
    export(vault, paper(1))
    shutil.copy(vault / "Plan.md", vault / "Last term.md")
    for id in (2, 3):
        export(vault, paper(id))
    assert ["[[toy3" in read(vault / name)[1] for name in ("Plan.md", "Last term.md")] == [True, False]


def test_a_new_key_does_not_replace_a_file_whose_name_differs_only_in_case(vault):
    export(vault, paper(key="fern"))
    if (vault / "Fern.md").exists():
        pytest.skip("this file system ignores case")
    (vault / "Fern.md").write_text("Mine", encoding="utf-8")
    export(vault, paper(key="Fern"))
    assert (vault / "Fern.md").read_text(encoding="utf-8") == "Mine"
