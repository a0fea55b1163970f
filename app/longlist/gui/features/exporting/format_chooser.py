"""Asks what an export is for, and then offers only the formats for that."""

from PySide6.QtCore import QObject, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QButtonGroup,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from longlist.gui.features.exporting.purposes import CITING, PURPOSES, Offer, Purpose
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.gui.widgets.painting import ModelIndex, draw_line, draw_ring, fill_rounded, variant
from longlist.gui.widgets.theme import Theme
from longlist.system.settings import Setting, Settings

FORMAT = Setting("export_format", "bibtex")
PURPOSE = Setting("export_purpose", "")
FORMATS = Setting[dict[str, str]]("export_formats", {})  # the last one for each purpose
_HINT = Qt.ItemDataRole.AccessibleDescriptionRole


class FormatChooser(QObject):
    """The dialog lays out `question` and `formats`."""

    changed = Signal()

    def __init__(self, parent: QWidget, settings: Settings, theme: Theme) -> None:
        super().__init__(parent)
        self._settings, self._purposes = settings, QButtonGroup(self)
        answers = row(spacing=18)
        for number, purpose in enumerate(PURPOSES):
            self._purposes.addButton(answer := QRadioButton(purpose.label), number)
            answer.setAccessibleDescription(purpose.hint)
            indent = answer.fontMetrics().height() + 7
            answers.addLayout(
                column(answer, row(indent, label(purpose.hint, "small"), spacing=0), spacing=0), 1
            )
        asked = label("What is the list for?", "heading")
        self.question = framed(column(asked, answers, spacing=6, margins=(14, 10, 14, 10)), "card")
        self.formats = styled(QListWidget(), "bare")
        self.formats.setAccessibleName("Format")
        self.formats.setItemDelegate(_TwoLines(self.formats, theme))
        self.formats.setFixedWidth(self.formats.fontMetrics().averageCharWidth() * 29)
        self.formats.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._purposes.idToggled.connect(lambda _, is_on: self._list_formats() if is_on else None)
        self.formats.currentRowChanged.connect(self.changed)
        self.choose(self._last_purpose())

    @property
    def purpose(self) -> Purpose:
        return PURPOSES[self._purposes.checkedId()]

    @property
    def offer(self) -> Offer:
        return self.purpose.offers[self.formats.currentRow()]

    def choose(self, purpose: Purpose, offer: Offer | None = None) -> None:
        self._purposes.button(PURPOSES.index(purpose)).setChecked(True)
        if offer:
            self.formats.setCurrentRow(purpose.offers.index(offer))

    def take_focus(self) -> None:
        self._purposes.button(self._purposes.checkedId()).setFocus()

    def remember(self) -> None:
        self._settings.set(PURPOSE, self.purpose.name)
        self._settings.set(FORMAT, self.offer.name)
        self._settings.set_entry(FORMATS, self.purpose.name, self.offer.name)

    def _last_purpose(self) -> Purpose:
        """Settings from an older release name only the format."""
        name, format = self._settings.get(PURPOSE), self._settings.get(FORMAT)
        fitting = [each for each in PURPOSES if any(offer.name == format for offer in each.offers)]
        return next((each for each in fitting if each.name == name), fitting[0] if fitting else CITING)

    def _list_formats(self) -> None:
        names = [offer.name for offer in self.purpose.offers]
        last = self._settings.get(FORMATS).get(self.purpose.name) or self._settings.get(FORMAT)
        with QSignalBlocker(self.formats):
            self.formats.clear()
            for offer in self.purpose.offers:
                QListWidgetItem(offer.label, self.formats).setData(_HINT, offer.hint)
            self.formats.setCurrentRow(names.index(last) if last in names else 0)
        self.changed.emit()


class _TwoLines(QStyledItemDelegate):
    """A format's name above its hint."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(0, 2 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        area, colour = option.rect.adjusted(1, 1, -1, -1), self._theme.colour
        if option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, area, colour("selection"))
        if option.state & QStyle.StateFlag.State_HasFocus:
            draw_ring(painter, area, colour("accent"))
        line = QRect(area.left() + 10, area.top() + 5, area.width() - 16, option.fontMetrics.height())
        draw_line(painter, line, index.data(), variant(option.font, bold=True), colour("text"))
        below = line.translated(0, line.height())
        draw_line(painter, below, index.data(_HINT), variant(option.font, 0.9), colour("muted"))
