"""Doubtful lines in the preview of a list."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPushButton

from longlist.formats.input.options import ReadOptions
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.gui.features.importing.preview.list_panel import ListPanel
from tests.invented import record


def test_a_doubt_is_marked_found_and_confirmed(qtbot):
    panel = ListPanel(None, "plants.txt", tint := QColor("yellow"))
    qtbot.addWidget(panel)
    panel.show_lines(
        (
            ListLine(1, "Counting Moss", Role.PAPER, record("Counting Moss")),
            ListLine(2, "Ferns", Role.PAPER, record("Ferns"), "It may be a heading."),
            ListLine(3, "Contributing", Role.SECTION),
        )
    )
    buttons = {each.text(): each for each in panel.findChildren(QPushButton)}
    tints = [panel.table.lines.index(row, 0).data(Qt.ItemDataRole.BackgroundRole) for row in range(3)]
    assert tints == [None, tint, None] and panel.summary == "2 papers · 1 line left out · 1 to check"
    buttons["Next to check"].click()
    assert (panel.table.row, panel.advice.text()) == (1, "It may be a heading.")
    buttons["Paper  (P)"].click()
    assert not buttons["Next to check"].isEnabled() and "has no paper" in panel.advice.text()
    assert panel.with_choices(ReadOptions()).list_name == "plants"
    panel.makes_list.click()
    assert panel.with_choices(ReadOptions()).list_name == ""
