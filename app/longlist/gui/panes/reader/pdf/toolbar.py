"""The row above the pages: the page's number, the zoom and the commands."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy

from longlist.gui.panes.reader.pdf.view import PdfView
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import action_button, menu_button, tool_button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import row
from longlist.gui.widgets.theme import Theme
from longlist.model.pdf import Place

_IN_MENU = (
    (Command.DARK_PAGES, Command.NOTE_ON_PAGE, Command.ADOPT_ANNOTATIONS, Command.SAVE_ANNOTATED_COPY),
    (Command.OPEN_PDF_ELSEWHERE, Command.SHOW_PDF_FOLDER),
    (Command.ATTACH_PDF, Command.REMOVE_PDF),
)
_OFFERED_ZOOMS = (0.5, 1.0, 1.25, 1.5, 2.0, 3.0)
_ROOM_FOR_ALL = 64  # characters


class PdfToolbar(QFrame):
    def __init__(self, theme: Theme, commands: Commands, view: PdfView) -> None:
        super().__init__()
        self._view = view
        self.back = theme.decorate(tool_button("Back to where you were (Alt+Left)", view.go_back), "back")
        self.page, self._pages = QLineEdit(maxLength=20), label(role="muted")
        self.page.setAccessibleName("Page")
        self.page.setToolTip("Go to a page (Shift+G)")
        self.page.returnPressed.connect(self._go_to_typed)
        self.page.editingFinished.connect(self._show_place)
        self.zoom = menu_button("Zoom")
        self.zoom.setText("Fit")
        self.zoom.menu().addAction("Fit the width\tCtrl+0", partial(view.set_zoom, None))
        for zoom in _OFFERED_ZOOMS:
            self.zoom.menu().addAction(f"{zoom:.0%}", partial(view.set_zoom, zoom))
        self._steps = (
            theme.decorate(tool_button("Zoom out (Ctrl+-)", partial(view.step_zoom, -1)), "minus"),
            theme.decorate(tool_button("Zoom in (Ctrl++)", partial(view.step_zoom, 1)), "plus"),
        )
        more = theme.decorate(menu_button("More"), "more")
        more.setToolButtonStyle(self.back.toolButtonStyle())
        more.setToolTip("More")
        for group in _IN_MENU:
            more.menu().addSeparator()
            more.menu().addActions([commands[command] for command in group])
        outline, find, self.read = (
            action_button(commands[one])
            for one in (Command.PDF_OUTLINE, Command.FIND_IN_PDF, Command.READ_PDF)
        )
        self.setLayout(
            row(
                outline, self.back, 4, self.page, 2, self._pages, None, self._steps[0], self.zoom,
                self._steps[1], None, find, self.read, more, spacing=2, margins=(8, 3, 8, 3),
            )
        )  # fmt: skip
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        view.moved.connect(self._show_place)

    def ask_for_page(self) -> None:
        self.page.selectAll()
        self.page.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        letter = self.fontMetrics().averageCharWidth()
        self.page.setFixedWidth(4 * letter + 22)
        for part in (*self._steps, self._pages):
            part.setVisible(self.width() >= _ROOM_FOR_ALL * letter)

    def _show_place(self) -> None:
        view = self._view
        self.back.setEnabled(view.can_go_back)
        if view.pdf:
            labels, number = view.pdf.shape.labels, str(view.page + 1)
            if not self.page.hasFocus():
                self.page.setText(labels[view.page])
            self._pages.setText(
                f"of {len(labels):,}" if labels[view.page] == number else f"({number} of {len(labels):,})"
            )
            self.zoom.setText(f"{view.magnification:.0%}" if view.zoom else "Fit")

    def _go_to_typed(self) -> None:
        """The printed numbers count before the pages' own."""
        labels = [one.casefold() for one in self._view.pdf.shape.labels] if self._view.pdf else []
        typed = self.page.text().strip().casefold()
        self._view.setFocus()
        if typed in labels:
            self._view.go_to(Place(labels.index(typed)))
        elif labels and typed.isdecimal():
            self._view.go_to(Place(min(max(int(typed), 1), len(labels)) - 1))
