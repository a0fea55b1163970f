"""The outline of the PDF and the list of its highlights, beside the pages."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QListWidgetItem,
    QStackedWidget,
    QTabBar,
    QTreeWidget,
    QTreeWidgetItem,
)

from longlist.gui.panes.reader.pdf.annotation_list import AnnotationList
from longlist.gui.panes.reader.pdf.view import PdfView
from longlist.gui.widgets.labels import label, shortened, tooltip
from longlist.gui.widgets.layouts import column, rule, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.attachment import Annotation
from longlist.model.pdf import OutlineEntry

_NO_OUTLINE = "This PDF has no outline."
_NO_HIGHLIGHTS = "Select words to highlight them, or right-click to add a note to the page."
_UNFOLDED_UP_TO = 40  # entries


class SidePanel(QFrame):
    def __init__(self, theme: Theme, view: PdfView) -> None:
        super().__init__()
        self._view = view
        self._entries: Sequence[OutlineEntry] = ()
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setAccessibleName("Outline or highlights")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.outline, self.highlights = QTreeWidget(), AnnotationList(theme)
        self.outline.setHeaderHidden(True)
        self.outline.setIndentation(12)
        self.outline.setUniformRowHeights(True)
        self._empty, self._stack = label(role="muted", wrap=True), QStackedWidget()
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._empty.setContentsMargins(12, 12, 12, 12)
        for name, rows in (("Outline", self.outline), ("Highlights", self.highlights)):
            self.tabs.addTab(name)
            styled(rows, "choices").setAccessibleName(name)
            rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._stack.addWidget(rows)
        self._stack.addWidget(self._empty)
        for signal in (self.outline.itemClicked, self.outline.itemActivated):
            signal.connect(self._go_to_entry)
        for signal in (self.highlights.itemClicked, self.highlights.itemActivated):
            signal.connect(self._go_to_annotation)
        self.tabs.currentChanged.connect(self._choose_page)
        styled(self, "side").setLayout(column(self.tabs, rule(), self._stack, spacing=0))

    def take_focus(self) -> None:
        rows = self._stack.currentWidget()
        (rows if rows and rows is not self._empty else self.tabs).setFocus()

    def show_highlights(self) -> None:
        self.tabs.setCurrentIndex(1)
        self.show()

    def show_outline(self, entries: Sequence[OutlineEntry]) -> None:
        self._entries = entries
        self.outline.clear()
        parents = [self.outline.invisibleRootItem()]
        for number, entry in enumerate(entries):
            del parents[entry.level + 1 :]
            parents.append(item := QTreeWidgetItem(parents[-1], [shortened(entry.title, 200)]))
            item.setData(0, Qt.ItemDataRole.UserRole, number)
            item.setToolTip(0, tooltip(shortened(entry.title, 400)))
        if len(entries) <= _UNFOLDED_UP_TO:
            self.outline.expandAll()
        self._choose_page()

    def show_annotations(self, annotations: Sequence[Annotation]) -> None:
        self.highlights.show_annotations(annotations)
        self._choose_page()

    def _go_to_entry(self, item: QTreeWidgetItem) -> None:
        self._view.go_to(self._entries[item.data(0, Qt.ItemDataRole.UserRole)].place)

    def _go_to_annotation(self, item: QListWidgetItem) -> None:
        self._view.go_to_annotation(self.highlights.annotations[self.highlights.row(item)])

    def _choose_page(self) -> None:
        is_outline = self.tabs.currentIndex() == 0
        self._empty.setText(_NO_OUTLINE if is_outline else _NO_HIGHLIGHTS)
        has_rows = self._entries if is_outline else self.highlights.annotations
        self._stack.setCurrentWidget(
            (self.outline if is_outline else self.highlights) if has_rows else self._empty
        )
