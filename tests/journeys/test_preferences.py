"""The Preferences dialog: changes take effect at once, and bad ones are refused with the reason."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit

from longlist.gui.features.importing.imports import ZOTERO_FOLDER
from longlist.gui.features.libraries.libraries import WARNED
from longlist.library.identifying import cataloguing
from longlist.library.importing.lookup import ARXIV_URL
from longlist.system import paths
from longlist.system.settings import Settings
from tests.menus import choose


def field(user, name, kind=QLineEdit):
    (found,) = [each for each in user.dialog.findChildren(kind) if each.accessibleName() == name]
    found.setFocus()
    return found


def shown(user):
    return " ".join(each.text() for each in user.dialog.findChildren(QLabel) if each.isVisible())


@pytest.fixture
def arxiv(user, monkeypatch):
    """The field for arXiv's address, with its text selected."""
    monkeypatch.delenv("LONGLIST_ARXIV_URL")
    user.command("addresses")
    made = field(user, "arXiv search")
    made.selectAll()
    return made


def test_theme_and_text_size_change_at_once_and_stay(user):
    choose(user, "Edit", "Preferences…")
    field(user, "Theme", QComboBox).setCurrentText("Dark")
    field(user, "Text size", QComboBox).setCurrentText("120%")
    assert (user.theme.is_dark, user.theme.zoom) == (True, 120)
    user.click("Close")
    user.restart()
    user.press("Ctrl+,")
    assert field(user, "Theme", QComboBox).currentText() == "Dark"


def test_an_address_is_saved_on_closing_and_can_be_reset(user, arxiv):
    user.type(" http://127.0.0.1:9/mirror ")
    user.press("Escape")
    assert user.dialog is None and Settings().get(ARXIV_URL) == "http://127.0.0.1:9/mirror"
    user.command("addresses")
    user.click("Reset arXiv search")
    assert Settings().get(ARXIV_URL) == ARXIV_URL.default


@pytest.mark.parametrize(
    "typed", ["example.org", "https://", "http://a b.example", "http://example.org:port"]
)
def test_a_bad_address_is_refused_and_not_dropped_unasked(user, arxiv, typed):
    user.answer("", typed)
    assert "Not saved. Give a whole web address" in shown(user)
    user.click("Close")
    assert "Discard what you typed under “arXiv search”?" in shown(user)
    user.click("Discard")
    assert user.dialog is None and Settings().get(ARXIV_URL) == ARXIV_URL.default


def test_a_setting_of_the_environment_says_so(user):
    user.command("addresses")
    assert not field(user, "arXiv search").isEnabled()
    assert "Set by the environment variable LONGLIST_ARXIV_URL" in shown(user)
    user.click("Close")
    assert not Settings().path.exists() or "arxiv_url" not in Settings().path.read_text(encoding="utf-8")


def test_zoteros_folder_must_hold_its_database(user, zotero, users_home):
    user.command("preferences zotero")
    user.click("Choose…")
    user.choose_path(users_home)
    assert "There is no zotero.sqlite" in shown(user) and not Settings().get(ZOTERO_FOLDER)
    field(user, "Zotero’s data folder").selectAll()
    user.answer("", "~/Zotero")
    assert Settings().get(ZOTERO_FOLDER) == str(users_home / "Zotero")


def test_a_saved_catalogue_is_removed_after_a_question(user, library):
    catalogues = cataloguing.Catalogues(library)
    catalogues.of_file(next(paths.shipped("data/sample").glob("*.json")))
    user.command("saved catalogues")
    user.click("Remove…")
    user.click("Cancel")
    assert len(catalogues.labels()) == 1
    user.click("Remove…")
    user.click("Remove")
    assert catalogues.labels() == [] and "None is saved yet" in shown(user)


def test_a_closed_warning_can_be_brought_back(user):
    user.library.settings.set(WARNED, ["/somewhere/synced.longlist"])
    user.press("Ctrl+,")
    user.click("Warn again")
    assert Settings().get(WARNED) == []


def test_a_folder_without_a_model_is_refused_in_the_dialog(user, tmp_path):
    pytest.importorskip("onnxruntime")
    (tmp_path / "empty").mkdir()
    user.command("preferences meaning")
    user.click("Use a model folder…")
    user.choose_path(tmp_path / "empty")
    user.until(lambda: "holds no .onnx file" in shown(user))
    assert "It is off." in shown(user)


def test_no_other_window_flashes_while_it_is_built(user):
    windows = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                windows.append(watched.windowTitle())
            return False

    user.app.installEventFilter(watcher := Watcher())
    user.press("Ctrl+,", settles=False)
    user.app.removeEventFilter(watcher)
    assert windows == ["Preferences"]
