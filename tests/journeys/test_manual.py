"""The manual, in its own window and without the network."""

import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor, QTextDocument

from longlist.gui.features.help import manual_pages
from longlist.gui.features.help.manual_pages import PAGES
from longlist.system import paths
from tests.menus import choose


@pytest.fixture
def manual(user):
    choose(user, "Help", "Manual")
    return user.dialog


def top_line(manual):
    view, block = manual.view, manual.view.document().begin()
    while view.cursorRect(QTextCursor(block)).bottom() < 0:
        block = block.next()
    return block.text()


def test_it_has_every_page_for_users():
    assert {each.stem for each in paths.shipped("docs").glob("*.md")} - set(PAGES) == {"architecture"}


def test_every_link_and_picture_resolves():
    pages = [manual_pages.read(name) for name in PAGES]
    places = [section.url for page in pages for section in page.sections]
    assert len(set(places)) == len(places)
    html = "".join(page.html for page in pages)
    links = [each for each in re.findall(r'href="([^"]*)"', html) if not each.startswith("https://")]
    assert len(links) > 30 and [each for each in links if each not in places] == []
    pictures = re.findall(r'<img src="images/([^"/]*)"', html)
    assert len(pictures) == html.count("<img") > 0
    assert all(paths.shipped(f"docs/images/{each}").is_file() for each in pictures)


def test_a_link_leads_to_its_heading_and_back_returns(user, manual):
    manual.view.anchorClicked.emit(QUrl("manual:import-formats#encodings"))
    assert (top_line(manual), manual.contents.currentItem().text(0)) == ("Encodings", "Encodings")
    user.click("Back")
    assert top_line(manual) == manual.contents.currentItem().text(0) == "Using Longlist"
    assert not user.button("Back").isEnabled()


def test_searching_lists_sections_and_marks_the_words(user, manual):
    user.answer("", "ENCODINGS")
    assert top_line(manual) == "Encodings"
    assert {each.cursor.selectedText().lower() for each in manual.view.extraSelections()} == {"encodings"}
    user.type(" xylophone")
    assert manual.found.text() == "Nothing found"


def test_a_change_of_theme_keeps_the_page(user, manual):
    manual.view.go(QUrl("manual:import-formats#encodings"))
    user.theme.set_mode(type(user.theme.mode).DARK)
    user.settle()
    assert top_line(manual) == "Encodings"
    assert user.theme.colour("link").name() in manual.view.toHtml()


def test_web_links_go_to_the_browser_and_other_pictures_are_not_loaded(manual, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    manual.view.anchorClicked.emit(QUrl("https://example.org/page"))
    assert opened == ["https://example.org/page"]
    kind = QTextDocument.ResourceType.ImageResource.value
    assert not manual.view.loadResource(kind, QUrl("images/triage.png")).isNull()
    assert manual.view.loadResource(kind, QUrl("http://127.0.0.1:9/other.png")).isNull()


def test_the_shortcuts_lead_to_it_and_it_opens_once(user):
    user.press("F1")
    user.click("Open the manual")
    first = user.dialog
    assert first.windowTitle() == "Longlist manual" and not first.isModal()
    choose(user, "Help", "Manual")
    assert user.window.findChildren(type(first)) == [first]
