"""The export dialog's preview."""

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.gui.features.exporting.preview import Preview
from longlist.gui.features.exporting.purposes import Offer
from tests.formats.planned import awkward_group, reading_group


def test_a_sheet_is_shown_with_short_cells_in_its_own_order(qtbot):
    qtbot.addWidget(preview := Preview())
    for contents in awkward_group(), reading_group():
        preview.show_export(write(contents, ExportFormat.EXCEL).text, Offer(ExportFormat.EXCEL, ""))
        cells = preview.toPlainText().strip().split("\n")
        assert cells[:4] == ["Title", "Section", "Section date", "Presenter"]
        assert max(map(len, cells)) <= 28
    assert "FernNet:… (title is a guess)" in cells
