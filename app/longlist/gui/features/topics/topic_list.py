"""The topics as a list, with their sizes and more of their phrases."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from longlist.discovery.topics.topic_map import Topic
from longlist.gui.features.topics.painting import faded, topic_colour
from longlist.gui.widgets.labels import tooltip
from longlist.gui.widgets.painting import ModelIndex, draw_line, fill_rounded, variant
from longlist.model.names import counted


class TopicList(QListWidget):
    """The first row stands for all the topics."""

    def __init__(self) -> None:
        super().__init__()
        self.topics: Sequence[Topic] = ()
        self.listed: Sequence[int] | None = None
        self.setAccessibleName("Topics")
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_TopicDelegate(self))

    def show_topics(self, topics: Sequence[Topic], listed: Sequence[int] | None) -> None:
        """`listed` is how many papers of each topic a list holds."""
        with QSignalBlocker(self):
            self.clear()
            self.topics, self.listed = topics, listed
            if topics:
                self.addItem("All topics")
            for number, topic in enumerate(topics):
                share = "" if listed is None else f"{listed[number]} of "
                item = QListWidgetItem(f"{topic.name}: {share}{counted(len(topic.papers))}", self)
                item.setToolTip(tooltip(f"{topic.name}\n{' · '.join(topic.phrases)}".strip()))
            self.setCurrentRow(0)

    def mark(self, row: int) -> None:
        """Make a row current without announcing it; -1 for none."""
        with QSignalBlocker(self):
            self.setCurrentRow(row)


class _TopicDelegate(QStyledItemDelegate):
    def __init__(self, view: TopicList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, option.fontMetrics.height() * (2 if index.row() else 1) + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        view, palette, font = self._view, self._view.palette(), self._view.font()
        ink, muted = palette.text().color(), palette.placeholderText().color()
        height = option.fontMetrics.height()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            tint = faded(palette.accent().color(), 0.22 if view.hasFocus() else 0.12)
            fill_rounded(painter, option.rect.adjusted(4, 1, -4, -1), tint)
        line = QRect(option.rect.left() + 28, option.rect.top() + 5, option.rect.width() - 38, height)
        number = index.row() - 1
        if number < 0:
            draw_line(painter, line, "All topics", font, ink)
            draw_line(painter, line, f"{len(view.topics)}", font, muted, right=True)
        else:
            topic = view.topics[number]
            size = f"{len(topic.papers):,}"
            is_missed = view.listed is not None and not view.listed[number]
            if view.listed is not None:
                size = f"{view.listed[number]:,} of {size}"
            colour = faded(topic_colour(topic, palette), 0.3 if is_missed else 1)
            fill_rounded(painter, QRect(line.left() - 16, line.center().y() - 4, 10, 10), colour, 5)
            small, below = variant(font, 0.86), line.translated(0, height)
            draw_line(painter, line, topic.name, font, muted if is_missed else ink)
            used = draw_line(painter, below, size, small, muted if is_missed else ink, right=True)
            more = [phrase for phrase in topic.phrases if phrase.lower() not in topic.name.lower()]
            detail = "little in common" if topic.is_rest else ", ".join(more)
            draw_line(painter, below.adjusted(0, 0, -used - 8, 0), detail, small, muted)
        painter.restore()
