"""A list of papers, from the paste or the drop to the open list. All the papers are invented."""

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtTest import QTest

from longlist.gui.widgets.files import to_import
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from longlist.model.scope import Scope, Shelf

MOSS, FERN = "Counting Moss on Wet Roofs", "How Ferns Unroll at Night"
ALGA, PEAT = "Learning from Pond Algae", "Scaling Laws for Peat Bogs"
TITLES = (MOSS, FERN, ALGA, PEAT)


def preview_of(user):
    user.until(lambda: user.dialog and user.dialog.preview)
    return user.dialog.list


def roles(panel):
    return [panel.table.lines.index(row, 1).data() for row in range(len(panel.lines))]


def test_a_copied_page_is_corrected_by_keys_and_opens_as_a_list(user, library, qtmodeltester):
    items = (f'<li><a href="https://arxiv.org/abs/3101.0000{n}">{one}</a>' for n, one in enumerate(TITLES))
    data = QMimeData()
    data.setText("\n".join(("Old", *TITLES)))
    data.setHtml(f"<h2>Old</h2><ul>{''.join(items)}</ul>")
    user.app.clipboard().setMimeData(data)
    user.press("Ctrl+V")
    panel = preview_of(user)
    user.app.clipboard().clear()
    qtmodeltester.check(panel.table.lines)
    assert panel.name.text() == "Old"
    user.press("Up", "S")
    assert roles(panel) == ["Section", *["Paper"] * 4] and panel.name.text() == "Pasted list"
    user.press("Shift+Down", "Shift+Down", "X")
    assert roles(panel)[1:] == [*["Left out"] * 3, "Paper"] and user.dialog.verb.text() == "Import 1 Paper"
    user.press("Ctrl+Z")
    user.answer("Shift+F2", "Start here.")
    user.press("Down", "R", "S", "Up")
    user.answer("F2", "New")
    user.press("Down")
    user.answer("F2", "Scaling Laws for Bogs")
    panel.name.setFocus()
    user.press("Ctrl+A")
    user.answer("", "Plants")
    user.until(lambda: "Plants" in user.shelves)
    plants = reading_lists.find(library, "Plants").id
    assert user.window.browser.place.scope == Scope(Shelf.LIST, plants)
    found = [
        (group.name, paper.citation.title, paper.citation.arxiv, entry.text)
        for group in reading_lists.groups(library, plants)
        for entry in group.entries
        for paper in browsing.load(library, [entry.paper])
    ]
    assert found == [
        ("Old", MOSS, "3101.00000", f"Start here. {FERN}"),
        ("New", "Scaling Laws for Bogs", "3101.00003", ""),
    ]


def test_a_dropped_list_is_corrected_by_mouse_and_added_to_a_list(user, library, tmp_path):
    plants = reading_lists.create(library, "Plants", [])
    (file := tmp_path / "Plants.txt").write_text("\n".join(TITLES), encoding="utf-8")
    user.drop_files(file)
    panel = preview_of(user)
    user.click("Read as a dump instead")
    user.until(lambda: user.dialog.preview and user.dialog.preview.records)
    assert not panel.isVisible() and user.dialog.table.isVisible()
    user.dialog.choices.format.setCurrentText("List of papers")
    user.until(panel.isVisible)
    for row, keys in ((0, Qt.KeyboardModifier.NoModifier), (2, Qt.KeyboardModifier.ControlModifier)):
        place = QPoint(200, panel.table.rowViewportPosition(row) + 4)
        QTest.mouseClick(panel.table.viewport(), Qt.MouseButton.LeftButton, keys, place)
    user.click("Leave out")
    assert not panel.adds.isChecked()
    panel.adds.click()
    user.dialog.choices.venue.setText("icml")
    user.click("Import 2 Papers")
    user.until(lambda: user.titles == [FERN, PEAT])
    added = browsing.load(library, reading_lists.paper_ids(library, plants))
    assert [paper.citation.venue for paper in added] == ["ICML", "ICML"]


def test_all_the_links_of_a_drop_are_taken():
    links = ["https://arxiv.org/abs/3101.00001", "https://example.org/moss"]
    data = QMimeData()
    data.setUrls([QUrl(link) for link in links])
    data.setText(links[0])
    assert to_import(data).split() == links
    data.setText(abstract := "We count the moss on a thousand roofs.")
    assert to_import(data) == abstract


def test_a_title_that_was_wrapped_is_joined_again(user, library):
    user.app.clipboard().setText(
        "\n".join((MOSS, "How Ferns Unroll", "When Nobody Watches Them", ALGA, PEAT))
    )
    user.press("Ctrl+V")
    panel = preview_of(user)
    assert not user.button("Join above").isEnabled()
    user.press("Down", "Down", "J")
    assert roles(panel)[1:3] == ["Paper", "Joined"] and panel.summary.startswith("4 papers")
    user.click("Import 4 Papers")
    user.until(lambda: "Pasted list" in user.shelves)
    (group,) = reading_lists.groups(library, reading_lists.find(library, "Pasted list").id)
    titles = [paper.citation.title for paper in browsing.load(library, [one.paper for one in group.entries])]
    assert titles == [MOSS, "How Ferns Unroll When Nobody Watches Them", ALGA, PEAT]


def test_two_titles_on_one_line_are_split_and_later_corrections_follow(user, library):
    user.app.clipboard().setText("\n".join((f"{MOSS} {FERN}", ALGA, PEAT)))
    user.press("Ctrl+V")
    panel = preview_of(user)
    user.click("Split…")
    user.dialog.field.setPlainText(f"{MOSS};\n\n{FERN}")
    user.click("Split")
    user.until(lambda: len(panel.lines) == 4)
    user.press("Down", "Down", "X")
    user.click("Import 3 Papers")
    user.until(lambda: "Pasted list" in user.shelves)
    (group,) = reading_lists.groups(library, reading_lists.find(library, "Pasted list").id)
    papers = browsing.load(library, [one.paper for one in group.entries])
    assert [paper.citation.title for paper in papers] == [MOSS, FERN, PEAT]
