"""Messages that stay above the work until they are dealt with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from longlist.gui.widgets.buttons import Steps, button, tool_button
from longlist.gui.widgets.labels import label, shortened
from longlist.gui.widgets.layouts import column, framed, row
from longlist.gui.widgets.theme import Theme

Kind = Literal["info", "warning", "failure"]  # roles of the style sheet
_LONGEST = 700


class Banner(Enum):
    """What a banner is about. A new one replaces the last about the same thing."""

    FAILURE = auto()
    DAMAGE = auto()
    OVERWRITTEN = auto()
    EARLIER_LIBRARY = auto()
    SYNCED_FOLDER = auto()
    SAMPLE = auto()
    BACKUP = auto()
    IMPORT = auto()
    CORRECTIONS_OFFER = auto()
    INDEX = auto()
    PDF_INDEX = auto()
    MEANING = auto()
    IDENTIFY_OFFER = auto()
    IDENTIFY_RESULT = auto()
    COMPLETE_OFFER = auto()
    COMPLETE_RESULT = auto()
    REVIEW_OFFER = auto()
    EXPORT = auto()
    ZOTERO = auto()
    KEPT_COPY = auto()
    LINKED_FILES = auto()
    LIST_FILE = auto()
    ATTACHED = auto()
    FETCHED = auto()
    MISSING_PDFS = auto()


BannerId = Banner | tuple[Banner, object]
"""A pair where several can show at once, such as one for each linked file."""


@dataclass(slots=True)
class _Shown:
    frame: QFrame
    text: str
    kind: Kind
    steps: Steps


class _Body(QWidget):
    """The buttons stand beside the message, or below it where they would take most of the width."""

    def __init__(self, message: QWidget, buttons: Sequence[QWidget]) -> None:
        super().__init__()
        self._buttons = row(*buttons)
        self._both = row(message, self._buttons)
        self._both.setStretchFactor(message, 1)
        self._both.setAlignment(self._buttons, Qt.AlignmentFlag.AlignRight)
        self.setLayout(self._both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_tight = self._buttons.sizeHint().width() > 0.45 * self.width()
        direction = QBoxLayout.Direction
        self._both.setDirection(direction.TopToBottom if is_tight else direction.LeftToRight)
        self.setFixedHeight(self._both.heightForWidth(self.width()))
        self._both.setGeometry(self.rect())  # Qt does not lay out again for a resize inside a resize


class Banners(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._shown: dict[BannerId, _Shown] = {}
        self._are_offers_hidden = False
        self._cause: tuple[Banner, str] | None = None  # a banner, and the error that it explains
        self._column = column(spacing=0)
        self.setLayout(self._column)
        self.hide()

    def post(
        self,
        banner: BannerId,
        text: str,
        steps: Steps | None = None,
        kind: Kind = "info",
        dismissed: Callable[[], object] | None = None,
        has_main_step: bool = True,
    ) -> None:
        """`steps` become buttons, of which the first is the main one."""
        steps, text = steps or {}, shortened(text, _LONGEST)
        if self._cause and self._cause[1] in text and banner != self._cause[0]:
            return
        shown = self._shown.get(banner)
        if shown and (shown.text, list(shown.steps)) == (text, list(steps)):
            shown.steps = steps  # the buttons stay, since replacing them could lose a click
            return
        self.withdraw(banner)

        def dismiss() -> None:
            self.withdraw(banner)
            if dismissed:
                dismissed()

        icon = tool_button(kind.capitalize())
        icon.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        icon.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        colour = "error_text" if kind == "failure" else "muted"
        self._theme.decorate(icon, "info" if kind == "info" else "alert", colour)
        message = label(text, wrap=True)
        message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = [
            button(
                step,
                partial(self._take_step, banner, step),
                "primary" if has_main_step and not number else "",
            )
            for number, step in enumerate(steps)
        ]
        close = self._theme.decorate(tool_button("Dismiss", dismiss), "close")
        layout = row(icon, body := _Body(message, buttons), close, margins=(8, 7, 8, 7))
        layout.setStretchFactor(body, 1)
        self._shown[banner] = _Shown(framed(layout, kind), text, kind, steps)
        self._column.addWidget(self._shown[banner].frame)
        self.hide_offers(self._are_offers_hidden)
        self.show()

    def explain_once(self, banner: Banner, error: str) -> None:
        """While that banner shows, no other repeats the error, however many things fail because of it."""
        self._cause = banner, error
        for other in [each for each in self._shown if each != banner and error in self.text(each)]:
            self.withdraw(other)

    def hide_offers(self, are_hidden: bool) -> None:
        """A page needs the room, so only warnings and failures show above it."""
        self._are_offers_hidden = are_hidden
        for shown in self._shown.values():
            shown.frame.setVisible(not are_hidden or shown.kind != "info")

    def withdraw(self, banner: BannerId) -> None:
        if shown := self._shown.pop(banner, None):
            if self._cause and self._cause[0] == banner:
                self._cause = None
            shown.frame.hide()
            shown.frame.deleteLater()
            self.setVisible(bool(self._shown))

    def text(self, banner: BannerId) -> str:
        """Empty if it is not shown."""
        return self._shown[banner].text if banner in self._shown else ""

    def steps(self) -> Steps:
        """Every banner's buttons, for the command palette."""
        return {text: run for shown in self._shown.values() for text, run in shown.steps.items()}

    def _take_step(self, banner: BannerId, step: str) -> None:
        self._shown[banner].steps[step]()
