"""From dumps to an exported reading list."""

import bibtexparser
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from longlist.gui.shell import Banner
from longlist.library.searching import browsing, indexing
from tests.formats.invented import with_bibtex


def curate(user, tmp_path, query):
    user.search(query)
    user.answer("T", "safety")
    user.press("N")
    user.type("Read for **week 2**: $x_i$")
    user.press("Escape", "Ctrl+N")
    user.answer("", "Reading group")
    user.click_shelf("All papers")
    user.search(query)
    first, second = user.titles
    user.click_row(0)
    user.click_row(1, Qt.KeyboardModifier.ShiftModifier)
    user.drag_to_shelf("Reading group")
    user.click_shelf("Reading group")
    user.click_row(1)
    user.drag_above_row(0)
    assert user.titles == [second, first]
    for purpose, format, name in (("Citing", "BibTeX", "refs.bib"), ("Notes", "Markdown", "list.md")):
        user.click("Export")
        user.choose_format(purpose, format)
        assert "2 of 2 papers not identified" in user.dialog.warnings.text()
        assert "Reading group" in user.dialog.preview.toPlainText()
        user.click("Save…")
        user.choose_path(tmp_path / name)
        assert user.status == f"Exported 2 papers to {name}."
    keys = [paper.key for paper in browsing.load(user.library, user.window.table.rows)]
    bib = (tmp_path / "refs.bib").read_text(encoding="utf-8")
    assert [entry.key for entry in bibtexparser.parse_string(bib).entries] == keys
    markdown = (tmp_path / "list.md").read_text(encoding="utf-8")
    assert markdown.startswith("# Reading group") and "Read for **week 2**: $x_i$" in markdown
    shelves, current = user.shelves, user.paper
    user.restart()
    assert (user.titles, user.shelves, user.paper) == ([second, first], shelves, current)
    assert (shelves["Reading group"], shelves["safety"]) == (2, 1)
    user.search("note:week")
    assert user.paper.note == "Read for **week 2**: $x_i$"
    return bib


def test_the_story_on_the_sample(user, sample_dumps, tmp_path):
    assert user.window.welcome.isVisible()
    user.drop_files(*sample_dumps)
    assert user.status == "Imported: 24 read, 21 new, 3 already here."
    curate(user, tmp_path, "key:" + " OR key:".join(p.key for p in browsing.load(user.library, [2, 5])))


def test_the_story_on_the_real_dumps(user, real_data, tmp_path):
    dumps = sorted(real_data.glob("dumps/iclr-2025-?.txt"))
    user.drop_files(*dumps)
    assert user.status == "Imported: 38 read, 34 new, 4 already here."
    user.drop_files(*dumps)
    assert user.status == "Imported: 38 read, 0 new, 38 already here."
    user.click_shelf("All papers")
    bbl, _ = with_bibtex(tmp_path, curate(user, tmp_path, "backdoor"))
    assert bbl.count(r"\bibitem") == 2


def test_bad_files_are_named_and_the_rest_is_imported(user, sample_dumps, tmp_path):
    folder = tmp_path / "dropped"
    folder.mkdir()
    (folder / "empty.txt").touch()
    (folder / "noise.txt").write_bytes(bytes(range(256)) * 20)
    (folder / "good.txt").write_bytes(sample_dumps[0].read_bytes())
    user.drop_files(folder)
    assert user.shelves["All papers"] == 12
    trouble = user.window.banners.text(Banner.IMPORT)
    assert "empty.txt: The file is empty." in trouble and "noise.txt" in trouble


def test_importing_by_menu_and_by_pasting_can_be_undone(user, sample_dumps):
    user.click("Choose files…")
    user.choose_path(sample_dumps[0])
    QGuiApplication.clipboard().setText(sample_dumps[1].read_text(encoding="utf-8"))
    user.press("Ctrl+V")
    assert user.shelves["All papers"] == 21
    user.click("Undo")
    assert user.shelves["All papers"] == len(user.titles) == 12
    user.press("Ctrl+Z")
    assert user.window.welcome.isVisible()
    user.press("Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert len(user.titles) == 21


def test_cancelling_an_import_leaves_nothing(user, sample_dumps, tmp_path):
    body = sample_dumps[0].read_text(encoding="utf-8").split("\n\n")[1]
    (big := tmp_path / "big.txt").write_text(
        "\n\n".join(f"Take {n}. {body}" for n in range(20_000)), encoding="utf-8"
    )
    user.window.import_wanted.emit([big])
    user.qtbot.waitUntil(lambda: bool(user.window.session.jobs), timeout=60_000)
    user.qtbot.wait(10)
    user.click("Cancel: Importing")
    assert (user.status, user.shelves["All papers"]) == ("The import was cancelled.", 0)


def test_the_sample_is_identified_offline_and_thrown_away(user):
    user.click("Try a sample of invented papers")
    user.until(lambda: len(user.titles) == 21)
    sample = user.library.path
    user.click("Find titles and authors")
    assert user.status == "19 identified, 1 to review, 1 not found."
    user.click("Leave the sample")
    user.until(lambda: user.library.path == user.path)
    assert user.window.welcome.isVisible() and not sample.parent.exists()


def test_searching_as_you_type_marks_hits_and_respells(gardener):
    gardener.press("/")
    gardener.type("spor")
    assert gardener.titles == ["Ferns in Shade"]
    row = gardener.window.table.papers.row(0)
    assert [row.snippet.text[a:b] for a, b in row.snippet.hits] == ["spores"]
    assert [mark.cursor.selectedText() for mark in gardener.window.reader.abstract.marks("hits")] == [
        "spores"
    ]
    gardener.type(" ")
    assert gardener.titles == []
    indexing.drain(gardener.library)
    gardener.search("lihcen")
    gardener.click("Did you mean lichen?")
    assert gardener.titles == ["Lichen Maps"]


@pytest.mark.parametrize("query", ['"moss', "(moss OR ", "moss tag:", "moss -", "moss NOT "])
def test_a_half_typed_query_finds_what_it_has_so_far(gardener, query):
    gardener.press("/")
    gardener.type(query)
    assert gardener.titles == ["Moss on Stones"] and gardener.dialog is None


def test_the_models_keep_their_contracts(gardener, qtmodeltester):
    gardener.press("Ctrl+A")
    gardener.answer("L", "All four")
    gardener.click_shelf("All four")
    gardener.answer("Ctrl+Shift+N", "Week 1")
    for model in (gardener.window.table.papers, gardener.window.sidebar.shelves):
        qtmodeltester.check(model)
        gardener.press("Ctrl+Z", "Ctrl+Shift+Z")
