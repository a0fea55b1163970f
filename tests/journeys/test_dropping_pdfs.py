"""Dropping a folder of downloaded PDFs on the window. All papers are invented."""

from PySide6.QtWidgets import QLabel

from tests import invented_pdf
from tests import toy_catalogue as toy
from tests.library.importing.test_pdfs import PAPERS, TITLES, pdf_of
from tests.loopback import Loopback


def test_downloaded_pdfs_become_their_papers(user, tmp_path, monkeypatch):
    content = pdf_of(0, "Published as a conference paper at ICLR 2023")
    folder = invented_pdf.saved(tmp_path / "Downloads/download (7).pdf", content).parent
    (folder / "notes.txt").write_text(toy.abstract(8), encoding="utf-8")
    with Loopback() as server:
        toy.point_at(server, monkeypatch)
        server.serve("/anthology/iclr-2023.json.gz", toy.anthology(PAPERS, year=2023))
        user.drop_files(folder)
        user.click("Only the PDFs")
        user.until(lambda: user.titles == [TITLES[0]])
        user.click_row(0)
        shown = [label.text() for label in user.window.findChildren(QLabel) if label.isVisible()]
        assert "TITLE GUESSED FROM THE PDF" in shown
        user.click("Find abstracts")
    assert (user.paper.abstract, len(user.paper.files)) == (PAPERS[0].abstract, 1)
