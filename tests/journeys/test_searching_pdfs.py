"""Finding a phrase from inside a PDF in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from longlist.gui.features.searching.in_pdfs import SearchInPdfs
from longlist.gui.features.searching.pdf_pages import PageButton, PdfPages
from longlist.library.searching import browsing, pdf_indexing, queries
from tests.invented_pdf import pdf
from tests.library.searching.test_inside_pdfs import link, link_as_read


def test_a_phrase_from_page_9_is_found_a_day_later(gardener, library):
    assert not gardener.feature(SearchInPdfs).tick.isVisible()
    link(library, 2, "paper.pdf", pdf(*["Nothing here."] * 8, "A quiet liver-\nwort grew."))
    gardener.until(gardener.feature(SearchInPdfs).tick.isVisible)
    gardener.search("pdf:liverwort")
    gardener.until(lambda: len(gardener.titles) == 1)
    gardener.search('"quiet liverwort"')
    assert gardener.window.pane.empty.advice.text() == "Searching inside PDFs finds 1 paper."
    QTest.mouseClick(gardener.window.pane.empty._steps[0], Qt.MouseButton.LeftButton)
    gardener.settle()
    assert gardener.feature(SearchInPdfs).tick.isChecked()

    gardener.restart()
    gardener.search('"quiet liverwort"')
    table = gardener.window.table
    text, [(start, end)] = table.papers.row(0).snippet
    assert (text, text[start:end]) == ("p. 9 · A quiet liverwort grew.", "quiet liverwort")
    table.show_columns(True)
    tall = table.rowHeight(0)
    table.grab()
    gardener.click("Save search…")
    gardener.answer("", "Liverworts")
    [saved] = browsing.overview(library).searches
    assert queries.search(library, saved.query).ids == [2]
    gardener.search("")
    assert table.rowHeight(0) < tall
    gardener.command("Search inside PDFs")
    gardener.search("liverwort")
    assert (gardener.titles, gardener.feature(SearchInPdfs).tick.isChecked()) == ([], False)


def test_the_reader_lists_the_pages_and_a_click_goes_to_one(gardener, library, monkeypatch):
    def pages():
        return [each for each in listed.frame.findChildren(PageButton) if each.isVisible()]

    window, shown = gardener.window, []
    listed = gardener.feature(PdfPages)
    monkeypatch.setattr(window.reader, "show_pdf", lambda *place: shown.append(place))
    file = link_as_read(library, 2, "Nothing.", *["A liverwort grew."] * 6)
    pdf_indexing.drain(library)
    gardener.search("pdf:liverwort")
    assert [each.text() for each in pages()] == ["p. 2", "p. 3", "p. 4", "p. 5"]
    listed._more.click()
    gardener.settle()
    listed.frame.grab()
    QTest.mouseClick(pages()[-1], Qt.MouseButton.LeftButton)
    assert shown == [(file, 6)]
    gardener.search("")
    assert not pages()
