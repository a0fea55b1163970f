"""Above a list's papers: its name, description, progress and linked files, and what can be done with it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QToolButton

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import Listing, Narrowing
from longlist.gui.widgets.buttons import button, fit_buttons
from longlist.gui.widgets.labels import ElidedLabel, OptionalLabel, joined, label, shortened
from longlist.gui.widgets.layouts import column, row, styled
from longlist.model.plan import next_section
from longlist.text.days import day_in_words, distance_in_words


class ListHeader(QFrame):
    """Features add small buttons to `name_tools` and `tools`, and those with a text by `add_button`."""

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.name, self.description = ElidedLabel("heading"), OptionalLabel("muted")
        self.progress, self.links = label(role="muted"), ElidedLabel("muted")
        self.plan = OptionalLabel("")
        self.plan.setAccessibleName("Plan")
        self.name_tools, self.tools = row(spacing=0), row(spacing=0)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(44)
        self._bar.setAccessibleName("Reading progress")
        self._without_note = button("", self._show_papers_without_note, "small-link")
        self._without_note.setToolTip("Show only the papers that have no note")
        self._buttons: dict[int, QToolButton] = {}  # by rank
        self._button_row = row(None, spacing=4, margins=(0, 2, 0, 4))
        state = self._without_note, self._bar, self.progress
        top = row(self.name, self.name_tools, None, *state, self.tools, spacing=5)
        parts = top, self.description, self.plan, self.links, self._button_row
        self.setLayout(column(*parts, spacing=2, margins=(14, 0, 10, 2)))
        self.links.hide()
        self.hide()
        for signal in (browser.moved, browser.counted, browser.arrived):
            signal.connect(self._show)

    def add_button(self, made: QToolButton, rank: int) -> None:
        """Buttons stand in the order of their ranks. In a narrow pane the last lose their text first."""
        self._buttons = dict(sorted({**self._buttons, rank: styled(made, "outlined")}.items()))
        self._button_row.insertWidget(list(self._buttons).index(rank), made)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        fit_buttons(list(self._buttons.values()), self.width() - 20 - 4 * len(self._buttons))
        self._show()

    def _show(self) -> None:
        shown, overview = self._browser.reading_list, self._browser.overview
        self.setVisible(shown is not None)
        if shown:
            papers, read = overview.counts.get(self._browser.place.scope, 0), overview.read.get(shown.id, 0)
            self.name.setText(shown.name)
            self.description.setText(shortened(" ".join(shown.description.split()), 240))
            self.progress.setText(f"{read:,} of {papers:,} read")
            listing = self._browser.listing
            self.plan.setText(_plan_in_words(listing) if listing.place.list_id == shown.id else "")
            self._bar.setMaximum(max(papers, 1))
            self._bar.setValue(read)
            lacking, letters = listing.without_note, self.width() // self.fontMetrics().height()
            self._without_note.setText(f"{len(lacking):,} without a note")
            # The name needs the room more than these do.
            self._without_note.setVisible(bool(lacking) and letters >= 16)
            self.progress.setVisible(bool(papers) and letters >= 24)
            self._bar.setVisible(bool(papers) and letters >= 28)

    def _show_papers_without_note(self) -> None:
        narrowing = Narrowing("Without a note", tuple(self._browser.listing.without_note))
        self._browser.go(self._browser.place.scope, narrowing=narrowing)


def _plan_in_words(listing: Listing) -> str:
    today, count = listing.today, listing.reading
    when = ""
    if (coming := next_section(listing.groups, today)) and (day := coming.date):
        when = f"Next: {shortened(coming.name)}, {day_in_words(day, today)}, {distance_in_words(day, today)}"
    elif last := max((group.date for group in listing.groups if group.date), default=None):
        when = f"The last date was {day_in_words(last, today)}"
    required = f"{count.required_read:,} of {count.required:,} required read" if count.required else ""
    return joined(" · ", when, required.replace(" ", "\N{NO-BREAK SPACE}"))  # it wraps as a whole
