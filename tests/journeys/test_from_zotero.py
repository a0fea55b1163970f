"""Moving in from Zotero."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from longlist.library.organising import reading_lists


def test_zotero_is_found_and_its_collections_nest_in_the_sidebar(user, zotero):
    moss = zotero.item(title="Moss")
    for name in ("Research", "Teaching"):
        zotero.collection("Week 1", moss, parent=zotero.collection(name))
    zotero.tag(moss, "to teach")
    zotero.tag(moss, "Botany", automatic=True)
    user.click("Import from Zotero")
    assert user.titles == ["Moss"]
    rows = [(node.item.short_text or node.item.text, node.depth) for node in user.sidebar_rows]
    assert rows[rows.index(("LISTS", 0)) + 1 :] == [
        *(("Research", 0), ("Week 1", 1), ("Teaching", 0), ("Week 1", 1)),
        *(("TAGS", 0), ("to teach", 0), ("KEYWORDS", 0), ("IMPORTS", 0), ("Zotero", 0)),
    ]
    user.click_shelf("KEYWORDS")
    user.click_shelf("Botany")
    assert user.titles == ["Moss"]


def test_a_folder_that_is_not_found_is_asked_for_once(user, zotero, tmp_path):
    zotero.item(title="Moss")
    zotero.close()
    portable = zotero.folder.rename(tmp_path / "Portable")
    user.command("Import from Zotero")
    assert "was not found" in user.dialog.text()
    for folder in (tmp_path, portable):
        user.click("Choose the folder…")
        user.choose_path(folder)
    assert user.titles == ["Moss"]
    user.command("Import from Zotero")
    assert "1 read, 0 new" in user.status


def test_the_database_can_be_dropped_on_the_window(user, zotero):
    zotero.item(title="Moss")
    user.drop_files(zotero.path)
    assert user.titles == ["Moss"]


def lists_on_show(user):
    return ["-" * node.depth + node.item.short_text for node in user.sidebar_rows if node.item.list_id]


def test_a_list_is_shown_by_its_own_name_after_its_parent_is_renamed(user, library, zotero):
    for name in ("Research", "Teaching"):
        parent = zotero.collection(name)
        zotero.collection("Week 1", zotero.item(title=name), parent=parent)
    zotero.collection("In / Out", parent=parent)
    user.click("Import from Zotero")
    zotero.sql("UPDATE collections SET collectionName = 'Courses' WHERE collectionName = 'Teaching'")
    user.command("Import from Zotero")
    assert lists_on_show(user) == ["Courses", "-In / Out", "-Week 1", "Research", "-Week 1"]
    reading_lists.rename(library, reading_lists.find(library, "Courses").id, "Classes")
    user.until(lambda: "Classes" in lists_on_show(user))
    assert lists_on_show(user) == ["Classes", "-In / Out", "-Week 1", "Research", "-Week 1"]


def test_nested_lists_fold_move_and_outlive_their_parent(user, zotero):
    teaching = zotero.collection("Teaching", zotero.item(title="Moss"))
    for name in ("Week 10", "Week 2"):
        zotero.collection(name, parent=teaching)
    user.click("Import from Zotero")
    unfolded = ["Teaching", "-Week 2", "-Week 10"]
    assert lists_on_show(user) == unfolded

    arrow = QPoint(14, user.place_of_shelf("Teaching").y())
    QTest.mouseClick(user.window.sidebar.viewport(), Qt.MouseButton.LeftButton, pos=arrow)
    assert lists_on_show(user) == ["Teaching"]
    user.answer("G", "Week 10")
    assert (lists_on_show(user), user.window.sidebar.item.text) == (unfolded, "Week 10")

    user.command("Move list into")
    user.answer("", "Week 2")
    assert lists_on_show(user) == ["Teaching", "-Week 2", "--Week 10"]
    user.click_shelf("Week 2")
    user.window.sidebar.setFocus()
    user.press("Left")
    assert lists_on_show(user) == ["Teaching", "-Week 2"]
    user.press("Right")
    user.command("Delete list")
    assert lists_on_show(user) == ["Teaching", "-Week 10"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert lists_on_show(user) == unfolded
