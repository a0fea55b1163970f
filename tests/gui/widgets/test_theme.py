import json

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QToolButton,
)

from longlist.gui.widgets.buttons import button, tool_button
from longlist.gui.widgets.files import choose_file
from longlist.gui.widgets.layouts import column, framed
from longlist.gui.widgets.theme import ThemeMode
from longlist.system import paths

GROUNDS = ("window", "base", "raised", "info", "warning", "error")
MODES = (ThemeMode.LIGHT, ThemeMode.DARK)


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        linear = [
            v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in QColor(colour).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("mode", MODES)
def test_outlines_and_text_stand_out_from_every_ground(mode):
    colours = json.loads(paths.shipped(f"resources/palettes/{mode}.json").read_bytes())
    for ground in GROUNDS:
        for ink, least in (("outline", 3), ("accent", 3), ("text", 7), ("muted", 4.5), ("link", 4.5)):
            assert contrast(colours[ink], colours[ground]) >= least, (ink, ground)
    assert all(contrast(*pair) >= 4.5 for pair in colours["colours"].values())


@pytest.mark.parametrize("mode", MODES)
def test_a_focused_control_has_a_ring_of_two_pixels_and_keeps_its_size(user, qtbot, mode):
    user.theme.set_mode(mode)
    controls = [
        button("Go", print),
        tool_button("Go"),
        QLineEdit(),
        QPlainTextEdit(),
        QComboBox(),
        QCheckBox("Go"),
    ]
    qtbot.addWidget(frame := framed(column(first := QLineEdit(), *controls)))
    frame.show()
    frame.activateWindow()
    qtbot.waitUntil(first.hasFocus)
    for control in controls:
        size = control.size()
        control.setFocus()
        QApplication.processEvents()
        picture = control.grab().toImage()
        ring = [picture.pixelColor(picture.width() // 2, y) for y in (0, 1)]
        assert ring == [user.theme.colour("accent")] * 2 and control.size() == size, control


@pytest.mark.parametrize("mode", MODES)
def test_the_file_dialogs_arrows_can_be_seen(user, mode):
    user.theme.set_mode(mode)
    dialog = choose_file(user.window, "Open", print)
    for name in ("backButton", "forwardButton", "toParentButton"):
        arrow = dialog.findChild(QToolButton, name).icon().pixmap(24).toImage()
        middle = arrow.pixelColor(arrow.rect().center())
        assert middle.alpha() == 255 and contrast(middle, user.theme.colour("window")) >= 3


@pytest.mark.parametrize("mode", MODES)
def test_a_submenus_arrow_grows_with_the_text(user, qtbot, mode):
    def arrow_height(zoom):
        user.theme.set_zoom(zoom)
        qtbot.addWidget(menu := QMenu())
        row = menu.actionGeometry(menu.addMenu(" ").menuAction())
        picture, ground = menu.grab().toImage().copy(row), user.theme.colour("raised")
        return sum(
            any(contrast(picture.pixelColor(x, y), ground) >= 3 for x in range(row.width()))
            for y in range(row.height())
        )

    user.theme.set_mode(mode)
    assert arrow_height(200) >= 1.7 * arrow_height(100) >= 10
