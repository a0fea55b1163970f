"""Dropping PDFs on a row of the table or on the reader, to attach them to that paper."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QDropEvent, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from longlist.gui.panes import ReaderPane
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Feature, StatusLine
from longlist.gui.widgets.files import local_files
from longlist.gui.widgets.painting import chip_width, draw_chip, draw_ring, fill_rounded, variant
from longlist.gui.widgets.theme import Theme
from longlist.model.paper import Paper

# Rows fill most of the window, so more than a paper and its supplement are meant for the library.
_MOST_ON_A_ROW = 2
_MOST_ON_THE_READER = 5
_ATTACH = "Drop to attach to this paper. To import instead, drop on the sidebar."
_IMPORT = "Drop to import."
_Type = QEvent.Type


class _Target(NamedTuple):
    paper: Paper
    widget: QWidget
    area: QRect
    row: int | None = None


class DropOutline(QWidget):
    """Lies over the paper that a drop would go to."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        text, font = "Attach to this paper", variant(self.font(), 0.94, bold=True)
        accent, area = self._theme.colour("accent"), self.rect().adjusted(1, 0, -1, -1)
        wash = QColor(accent)
        wash.setAlpha(28)
        chip = QRect(0, 0, chip_width(text, font), min(QFontMetrics(font).height() + 8, area.height() - 4))
        chip.moveCenter(area.center())
        if area.height() < 6 * chip.height():  # a row, whose title stays in view
            chip.moveRight(area.right() - 10)
        with QPainter(self) as painter:
            fill_rounded(painter, area, wash)
            draw_ring(painter, area, accent)
            draw_chip(painter, chip, text, font, (self._theme.colour("on_accent"), accent))


@dataclass(eq=False)
class PdfDrops(Feature):
    """Anything else that is dropped is left to the window, which imports it."""

    status: StatusLine
    theme: Theme
    table: PapersTable
    reader: ReaderPane

    dropped = Signal(object, object)  # a paper, and paths
    import_wanted = Signal(object)  # paths

    def set_up(self) -> None:
        self.outline = DropOutline(self.window, self.theme)
        self._rows = self.table.viewport()
        self.reader.setAcceptDrops(True)
        for widget in (self._rows, self.reader):
            widget.installEventFilter(self)
        self._watch_text_fields()

    def _watch_text_fields(self) -> None:
        """They would take the file's address as text. The Record tab makes its own when it is first shown."""
        for child in self.reader.findChildren(QWidget):
            if child.acceptDrops():
                child.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == _Type.DragLeave:
            self._stop_hinting()
        if not isinstance(event, QDropEvent) or not (paths := _pdfs_in(event.mimeData())):
            return False
        if event.type() == _Type.DragEnter:
            self._watch_text_fields()
        target = self._row_under(event, paths) if watched is self._rows else self._whole_reader(paths)
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would make the file manager delete the file
        event.accept()
        if event.type() != _Type.Drop:
            self._hint(target)
            return True
        self._stop_hinting()
        if not target:
            self.import_wanted.emit(paths)
            return True
        if target.row is not None:
            self.table.go_to(target.row)
        self.dropped.emit(target.paper, paths)
        return True

    def _row_under(self, event: QDropEvent, paths: list[Path]) -> _Target | None:
        number = self.table.rowAt(event.position().toPoint().y())
        if len(paths) > _MOST_ON_A_ROW or number < 0 or not (row := self.table.papers.row(number)):
            return None
        return _Target(row.paper, self._rows, self.table.row_area(number) & self._rows.rect(), number)

    def _whole_reader(self, paths: list[Path]) -> _Target | None:
        if len(paths) > _MOST_ON_THE_READER or not self.reader.paper:
            return None
        return _Target(self.reader.paper, self.reader, self.reader.rect().adjusted(3, 4, -3, -3))

    def _hint(self, target: _Target | None) -> None:
        if (hint := _ATTACH if target else _IMPORT) != self.status.message.text():
            self.status.say(hint)
        self.outline.setVisible(target is not None)
        if target:
            corner = target.widget.mapTo(self.window, target.area.topLeft())
            self.outline.setGeometry(QRect(corner, target.area.size()))
            self.outline.raise_()

    def _stop_hinting(self) -> None:
        self.outline.hide()
        if self.status.message.text() in (_ATTACH, _IMPORT):
            self.status.say("")


def _pdfs_in(data: QMimeData) -> list[Path]:
    """Nothing unless all are PDFs."""
    paths = local_files(data)
    are_pdfs = all(path.suffix.lower() == ".pdf" for path in paths)
    return paths if are_pdfs and not any(map(Path.is_dir, paths[:_MOST_ON_THE_READER])) else []
