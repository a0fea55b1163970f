"""Attaching, fetching, locating and tidying PDFs in the window."""

import shutil
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent

from longlist.gui.features.attaching.drops import PdfDrops
from longlist.gui.shell import Banner
from longlist.library.importing import importer
from longlist.library.pdfs import folder
from longlist.library.searching import browsing
from tests import invented_pdf
from tests.invented_pdf import saved
from tests.loopback import WEB_PAGE, Loopback

MOSS = invented_pdf.paper("Counting Moss", "We count moss.")


@pytest.fixture
def server(library):
    with Loopback() as running:
        importer.import_text(
            library,
            f"""@article{{moss, title={{Counting Moss}}, pdf={{{running.url}/moss}}, groups={{Plants}}}}
            @article{{fern, title={{Weighing Ferns}}, pdf={{{running.url}/fern}}, groups={{Plants}}}}
            @article{{reed, title={{Bending Reeds}}, groups={{Plants}}}}""",
        )
        yield running


def drop(user, target, point, path):
    """Returns whether a paper was outlined meanwhile."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for kind in (QDragEnterEvent, QDragMoveEvent):
        user.app.sendEvent(target, kind(QPointF(point), *how))
    was_outlined = user.feature(PdfDrops).outline.isVisible()
    user.app.sendEvent(target, QDropEvent(QPointF(point), *how))
    user.settle()
    return was_outlined


def test_a_pdf_is_dropped_on_the_wrong_paper_then_on_the_right_one_then_lost_and_located(
    server, user, tmp_path
):
    table, reader, banners = user.window.table, user.window.reader, user.window.banners
    download = saved(tmp_path / "download (7).pdf", MOSS)
    ferns = table.row_area(user.titles.index("Weighing Ferns")).center()
    assert drop(user, table.viewport(), ferns, download)
    assert user.status == "Attached download (7).pdf to “Weighing Ferns”."
    assert "do not have this paper’s title" in banners.text(Banner.ATTACHED)
    user.click("Undo")
    assert not (user.paper.files or banners.text(Banner.ATTACHED))

    user.click_row(user.titles.index("Counting Moss"))
    assert drop(user, reader, reader.rect().center(), download)
    user.until(lambda: reader.pdf.reading)
    assert not banners.text(Banner.ATTACHED)

    shutil.rmtree(folder.folder_of(user.library))
    user.restart()
    assert "1 PDF is missing" in user.window.banners.text(Banner.MISSING_PDFS)
    user.window.reader.show_pdf()
    user.until(lambda: user.window.reader.pdf.empty.isVisible())
    user.click("Locate the missing PDF…")
    user.choose_path(download)
    user.until(lambda: user.window.reader.pdf.reading)
    assert not user.window.banners.text(Banner.MISSING_PDFS)


def test_selecting_a_paper_does_not_wait_for_the_disk(server, user, tmp_path, monkeypatch):
    invented_pdf.attach(user.library, 1, saved(tmp_path / "moss.pdf", MOSS))
    user.restart()
    threads = []
    monkeypatch.setattr(folder, "is_there", lambda *_: threads.append(threading.current_thread()))
    for title in ("Weighing Ferns", "Counting Moss"):
        user.click_row(user.titles.index(title))
    user.window.commands.refresh()
    assert user.paper.files
    assert threading.main_thread() not in threads


def test_a_list_is_fetched_only_after_the_user_has_seen_the_hosts(server, user):
    server.serve("/moss", MOSS)
    server.serve("/fern", WEB_PAGE)
    user.click_shelf("Plants")
    user.command("Fetch the PDFs of this list")
    assert "Fetch 2 PDFs?\n\nLonglist asks 127.0.0.1 for 2." in user.dialog.text()
    assert "1 paper has no link" in user.dialog.text()
    assert not server.requests
    user.click("Fetch")
    user.until(lambda: user.status == "Fetched 1 of 2 PDFs.")
    assert "“Weighing Ferns” was not fetched. 127.0.0.1 sent a web page" in user.window.banners.text(
        Banner.FETCHED
    )
    assert browsing.paper(user.library, 1).files


@pytest.mark.skipif(sys.platform != "linux", reason="only here can the trash be kept in the test's folder")
def test_tidying_asks_and_then_moves_unused_copies_to_the_trash(server, user, users_home, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(users_home))
    stray = saved(folder.folder_of(user.library) / "Stray.pdf", MOSS)
    user.command("Tidy the folder of PDFs")
    assert "Stray.pdf" in user.dialog.text()
    assert stray.exists()
    user.click("Move to the trash")
    user.until(lambda: not stray.exists())
    assert (users_home / "Trash" / "files" / "Stray.pdf").read_bytes() == MOSS
