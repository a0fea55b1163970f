"""Reading and annotating a PDF in the window. All the papers are invented."""

import os
import signal

import pytest
from pypdf import PdfReader
from pypdf.annotations import Highlight
from pypdf.generic import ArrayObject, FloatObject
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from longlist.gui.features.searching.pdf_pages import PageButton
from longlist.library.searching import browsing
from longlist.model.pdf import Place
from tests.invented import add, record
from tests.invented_pdf import LEADING, LEFT, TOP, WIDTH, attach, changed, pdf, saved

COLUMNS = "Moss grows by slow compu-\ntation on every", "northern roof. Ferns do not.\nLichen waits."


def furnish(canvas, page):
    canvas.bookmarkPage(f"p{page}", fit="XYZ", top=760)
    canvas.addOutlineEntry(f"Part {page + 1}", f"p{page}")
    if page == 0:
        canvas.linkRect("", "p8", (LEFT, 660, LEFT + 60, 680))


LONG = pdf(
    COLUMNS,
    *(f"Page {n} has peat.\nA bog is {'wet' if n != 9 else 'well-'}\nknown." for n in range(2, 13)),
    draw=furnish,
)


class Reader:
    """Somebody at the window, with the first paper's PDF open."""

    def __init__(self, user):
        self.user = user

    @property
    def viewer(self):
        return self.user.window.reader.pdf.viewer

    @property
    def view(self):
        return self.viewer.view

    @property
    def annotations(self):
        return self.user.paper.files[0].annotations

    def press(self, *keys):
        self.user.press(*keys)
        self.wait()

    def wait(self):
        def is_drawn():
            self.view.viewport().repaint()
            return self.viewer.loader.is_idle

        self.user.until(is_drawn)

    def point(self, x, line, page=0):
        transform = self.view.transform(page, self.view.content_of(page))
        return transform.map(QPointF(x, TOP + 3 - line * LEADING)).toPoint()

    def click(self, point):
        QTest.mouseClick(self.view.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.wait()

    def drag(self, start, end):
        QTest.mousePress(self.view.viewport(), Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(self.view.viewport(), end)
        QTest.mouseRelease(self.view.viewport(), Qt.MouseButton.LeftButton, pos=end)


def opened(user, library, tmp_path, *contents):
    papers = add(library, *(record(f"Moss Study {n}", f"We count moss {n}.") for n in range(len(contents))))
    for paper, content in zip(papers, contents, strict=True):
        if content:
            attach(library, paper, saved(tmp_path / f"{paper}.pdf", content))
    user.until(lambda: user.paper and user.paper.files)
    reader = Reader(user)
    reader.press("P")
    return reader


@pytest.fixture
def reader(user, library, tmp_path):
    return opened(user, library, tmp_path, LONG, None)


def test_words_are_copied_and_highlighted_across_lines_and_columns(reader, user):
    across = reader.point(LEFT + 68, 0), reader.point(WIDTH / 2 + 71, 0)
    reader.drag(*across)
    user.press("Ctrl+C")
    assert user.app.clipboard().text() == "slow computation on every northern roof."
    user.click("Highlight in green")
    (marked,) = reader.annotations
    assert (marked.quote, marked.page_name, marked.colour) == (user.app.clipboard().text(), "1", "#5fb236")
    assert len(marked.boxes_on(0)) == 3
    colour = (
        reader.view.viewport()
        .grab()
        .toImage()
        .pixelColor(
            reader.view.rects_of(0, marked.boxes_on(0))[0].topLeft().toPoint() + QPointF(2, 1).toPoint()
        )
    )
    assert colour.green() > colour.blue() + 20
    reader.click(reader.point(LEFT + 10, 1))
    user.click("Comment…")
    user.answer("", "Is it?")
    assert [one.comment for one in reader.annotations] == ["Is it?"]
    reader.click(reader.point(LEFT + 10, 1))
    user.press("Del")
    assert reader.annotations == () and not user.paper.trashed
    user.press("Ctrl+Z")
    assert [one.comment for one in reader.annotations] == ["Is it?"]


def test_a_link_the_outline_and_a_typed_number_lead_to_their_pages_and_back_returns(reader, user):
    reader.click(reader.point(LEFT + 20, 4))
    assert reader.view.page == 8 and reader.viewer.toolbar.page.text() == "9"
    user.answer("Shift+G", "4")
    assert reader.view.page == 3
    reader.press("Shift+O", "Down", "Return")
    assert reader.view.page == 1
    reader.press("Shift+O", "Alt+Left", "Alt+Left")
    assert reader.view.page == 8
    reader.press("Alt+Left")
    assert reader.view.place == 0


def test_by_keys_alone_a_phrase_is_found_highlighted_and_reached_again_from_the_abstract(reader, user):
    reader.press("Ctrl+F")
    user.type("has PEAT")
    user.until(lambda: reader.viewer.find_bar.count.text() == "1 of 11")
    reader.press("Shift+Return")
    assert (reader.viewer.find_bar.count.text(), reader.view.selection.anchor.page) == ("11 of 11", 11)
    reader.press("Ctrl+A")
    user.type("is wellknown")
    user.until(lambda: reader.viewer.find_bar.count.text() == "1 of 1")
    reader.wait()
    reader.press("Escape", "H", "Home")
    user.answer("Shift+W", "Ask Tom.")
    assert [(one.kind, one.page, one.quote, one.comment) for one in reader.annotations] == [
        ("note", 0, "", "Ask Tom."),
        ("highlight", 8, "is well-known", ""),
    ]
    user.press("V")
    user.click("p. 9")
    reader.wait()
    assert reader.view.clicked == reader.annotations[1] and reader.view.viewport().rect().contains(
        reader.view.chosen_rects()[0].toRect()
    )


def test_a_search_of_the_library_leads_to_the_words_on_their_page(reader, user):
    user.press("V")
    user.search('pdf:"page 9 has"')
    user.until(lambda: [one for one in user.window.findChildren(PageButton) if one.isVisible()])
    reader.press("Return")
    assert reader.view.page == 8
    reader.press("Home", "V")
    user.click("p. 9")
    reader.wait()
    (hit,) = reader.view.rects_of(8, reader.view.hits_on(8, reader.view.content_of(8)))
    assert reader.view.viewport().rect().contains(hit.toRect())


def test_del_in_the_list_removes_the_highlight_and_a_changed_file_is_read_again(reader, user, library):
    user.answer("H", "Lichen")
    reader.viewer.side.show_highlights()
    rows = reader.viewer.side.highlights
    user.settle()
    QTest.mouseClick(
        rows.viewport(), Qt.MouseButton.LeftButton, pos=rows.visualItemRect(rows.item(0)).center()
    )
    user.press("Del")
    assert reader.annotations == () and not user.paper.trashed
    library.path_of(user.paper.files[0]).write_bytes(pdf("Only one page now."))
    user.press("V")
    reader.press("P")
    assert reader.view.content_of(0).text == "Only one page now."


def test_reading_mode_fills_the_window_steps_through_the_papers_and_remembers_the_place(
    reader, user, library
):
    reader.press("Shift+R", "Space", "Space", "Ctrl++", "Shift+D")
    place, note = reader.view.place, user.window.reader.note
    assert place > 0.5 and reader.view.zoom and not user.window.sidebar.isVisible()
    assert (
        note.mapTo(user.window, note.rect().topLeft()).x()
        > reader.view.mapTo(user.window, reader.view.rect().topRight()).x()
    )
    assert {tile.is_dark for tile in list(reader.view.pdf.tiles)[-1:]} == {True}
    user.press("N")
    user.type("Worth it.")
    user.press("Escape", "J")
    assert (user.page.title.text(), user.window.reader.pdf.empty.title.text()) == (
        "Moss Study 1",
        "No PDF yet",
    )
    reader.press("K")
    assert reader.view.place == pytest.approx(place, abs=0.01)
    user.press("Escape")
    assert user.page is None and user.window.sidebar.isVisible() and user.paper.note == "Worth it."
    user.restart()
    reader.press("P")
    assert reader.view.place == pytest.approx(place, abs=0.01) and reader.view.is_dark


def test_a_files_own_highlight_is_adopted_once_and_a_copy_is_saved(user, library, tmp_path):
    corners = ArrayObject(map(FloatObject, (70, 730, 126, 730, 70, 717, 126, 717)))
    own = Highlight(rect=(70, 717, 126, 730), quad_points=corners)
    reader = opened(
        user, library, tmp_path, changed(pdf(COLUMNS), lambda writer: writer.add_annotation(0, own))
    )
    assert reader.viewer.notice.text() == "The PDF has 1 highlight or note of its own."
    user.click("Adopt")
    assert [one.quote for one in reader.annotations] == [
        "Moss grows"
    ] and not reader.viewer.notice.isVisible()
    user.answer("H", "Lichen")
    user.command("Save an annotated copy")
    user.choose_path(tmp_path / "copy.pdf")
    assert len(PdfReader(tmp_path / "copy.pdf").pages[0].annotations) == 2


def test_a_scan_a_missing_file_a_damaged_file_and_a_crash_each_get_a_message(user, library, tmp_path):
    reader = opened(user, library, tmp_path, pdf(""), pdf("Gone"), pdf("Cut"), LONG)
    assert "scan" in reader.viewer.notice.text() and reader.viewer.notice.isVisible()
    _, gone, cut, _ = (library.path_of(one.files[0]) for one in browsing.load(library, [1, 2, 3, 4]))
    gone.unlink()
    os.truncate(cut, 500)
    empty = user.window.reader.pdf.empty
    reader.press("J")
    assert empty.isVisible() and empty.title.text() == "The PDF is missing"
    reader.press("J")
    assert "cut off" in empty.advice.text()
    reader.press("J")
    os.kill(reader.viewer.loader.process_id, signal.SIGTERM)
    reader.press("End")
    assert ["stopped" in cause for cause in reader.view.pdf.faults.values()] == [True]
    assert not reader.view.content_of(5)
    reader.view.go_to(Place(5, None))  # not a page near the end, since the crash is blamed on one of those
    reader.wait()
    assert "Page 6 has peat" in reader.view.content_of(5).text
