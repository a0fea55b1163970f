"""The import preview, driven as a user would, down to what is then read."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from longlist.formats.input.options import ReadOptions
from longlist.formats.reading import read_file, read_text
from longlist.formats.registry import ImportFormat
from longlist.gui.features.importing.preview.deciding import decide_files, decide_text
from longlist.gui.features.importing.preview.dialog import PreviewDialog
from longlist.gui.shell.session import Session
from longlist.library import Library
from tests.formats.reading_aids import FERN, LICHEN, MOSS

RAIN = "However, it rained."


class Scene:
    def __init__(self, qtbot, session):
        self.qtbot, self.session, self.parent, self.answers = qtbot, session, QWidget(), []
        qtbot.addWidget(self.parent)

    def drop(self, *paths, always=False):
        def note(*answer):
            self.answers.append(answer)

        decide_files(self.parent, self.session, paths, note, note, always)

    def paste(self, text):
        decide_text(self.parent, self.session, text, self.answers.append)

    def dialogs(self):
        return [dialog for dialog in self.parent.findChildren(PreviewDialog) if dialog.isVisible()]

    def ready(self):
        self.qtbot.waitUntil(lambda: any(dialog.preview for dialog in self.dialogs()), timeout=20_000)
        return self.dialogs()[0]

    def click(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


@pytest.fixture
def scene(qtbot, tmp_path):
    session = Session(Library(tmp_path / "preview.longlist"))
    yield Scene(qtbot, session)
    session.close()


def saved(tmp_path, name, text, encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding)
    return tmp_path / name


def shown(dialog):
    return [record.abstract for record in dialog.table.papers.rows]


def test_a_clear_file_is_imported_without_a_dialog(scene, qtbot, tmp_path):
    path = saved(tmp_path, "dump.txt", f"{MOSS}\n\n{FERN}")
    scene.drop(path)
    qtbot.waitUntil(lambda: bool(scene.answers), timeout=20_000)
    assert (scene.answers, scene.dialogs()) == ([([path], {})], [])


def test_paragraphs_are_joined_and_split_and_imported_as_shown(scene, qtmodeltester):
    text = f"{MOSS}\n\n{RAIN}\n\n🌿 {FERN} {LICHEN}"
    scene.paste(text)
    dialog = scene.ready()
    qtmodeltester.check(dialog.table.papers)
    assert "read like the rest" in dialog.doubts.text()
    scene.click(dialog.next_doubt)
    scene.click(dialog.join)
    dialog.table.go_to(1)
    scene.click(dialog.join)
    scene.click(dialog.undo)
    dialog.text.find("3D scans")
    dialog.text.moveCursor(QTextCursor.MoveOperation.Left)
    scene.click(dialog.split)
    assert shown(dialog) == [f"{MOSS}\n\n{RAIN}", f"🌿 {FERN}", LICHEN]
    assert dialog.verb.text() == "Import 3 Papers"
    expected = shown(dialog)
    scene.click(dialog.verb)
    assert [record.abstract for record in read_text(text, "pasted", scene.answers[0])] == expected


def test_naming_the_edition_keeps_the_joins(scene, qtbot):
    scene.paste(f"{MOSS}\n\n{RAIN}")
    dialog = scene.ready()
    dialog.table.go_to(1)
    scene.click(dialog.join)
    qtbot.keyClicks(dialog.choices.year, "2031")
    dialog.choices.venue.setText("nips")
    assert not dialog.verb.isEnabled()
    (record,) = scene.ready().table.papers.rows
    assert (record.citation.venue, record.citation.year) == ("NeurIPS", 2031)


def test_columns_are_mapped(scene, qtbot, tmp_path):
    path = saved(tmp_path, "sheet.csv", f'Nr;Titel;Thema;Text\n1;Moss;green;"{MOSS}"\n2;Fern;tall;"{FERN}"\n')
    scene.drop(path)
    dialog = scene.ready()
    assert dialog.mapping.fields == ("other", "other", "other", "abstract")
    for index, typed in ((1, "Ti"), (2, "Ta")):
        qtbot.keyClicks(scene.ready().mapping.boxes[index], typed)
    scene.click(scene.ready().verb)
    ((_, options),) = scene.answers
    assert [(r.citation.title, r.tags, r.abstract) for r in read_file(path, options[path])] == [
        ("Moss", ("green",), MOSS),
        ("Fern", ("tall",), FERN),
    ]


def test_the_encoding_can_be_chosen(scene, tmp_path):
    scene.drop(saved(tmp_path, "dump.txt", "Čapek counted the moss.", "cp1250"), always=True)
    encodings = scene.ready().choices.encoding
    encodings.setCurrentIndex(encodings.findText("Central European (Windows-1250)"))
    assert shown(scene.ready()) == ["Čapek counted the moss."]


def test_every_format_of_the_registry_can_be_chosen(scene, tmp_path):
    scene.drop(saved(tmp_path, "dump.txt", MOSS), always=True)
    formats = scene.ready().choices.format
    assert [formats.itemText(n) for n in range(formats.count())] == [f.reader.label for f in ImportFormat]


def test_a_file_that_cannot_be_read_says_why_and_can_be_skipped(scene, tmp_path):
    paths = saved(tmp_path, "letter.rtf", r"{\rtf1"), saved(tmp_path, "dump.txt", MOSS)
    scene.drop(*paths, always=True)
    dialog = scene.ready()
    assert "This is a rich text" in dialog.doubts.text()
    assert not dialog.verb.isEnabled()
    scene.click(next(each for each in dialog.findChildren(QPushButton) if each.text() == "Skip this file"))
    scene.click(scene.ready().verb)
    assert scene.answers == [([paths[1]], {paths[1]: ReadOptions()})]


def test_cancelling_imports_nothing(scene, qtbot, tmp_path):
    scene.drop(saved(tmp_path, "a.txt", f"{MOSS}\n\n{RAIN}"), saved(tmp_path, "b.txt", FERN))
    qtbot.keyClick(scene.ready(), Qt.Key.Key_Escape)
    assert (scene.answers, scene.dialogs()) == ([], [])


def test_a_column_can_be_given_to_any_field_and_the_paper_shows_it(scene, qtbot, tmp_path):
    text = "Key,Item Type,Title,Put into English by\nAB12CD34,book,Moss,Ada Moth\n"
    scene.drop(saved(tmp_path, "zotero.csv", text), always=True)
    assert scene.ready().mapping.boxes[0].currentText() == "Other field"
    qtbot.keyClicks(scene.ready().mapping.boxes[3], "Transl")
    shown = scene.ready().findChild(QPlainTextEdit).toPlainText()
    assert "Translators: Ada Moth" in shown
    assert "zoterokey: AB12CD34" in shown
