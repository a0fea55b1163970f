"""Above a list's papers: its name, description, progress and linked files, and what can be done with it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QToolButton

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import Listing, Narrowing
from longlist.gui.widgets.buttons import button, fit_buttons
from longlist.gui.widgets.labels import ElidedLabel, joined, label, shortened, tooltip
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.model.plan import next_section
from longlist.text.days import day_in_words, distance_in_words

_LONGEST_NAME, _SHORTEST_NAME = 40, 8  # letters of a section's name


class ListHeader(QFrame):
    """Features add small buttons to `name_tools` and `tools`, and those with a text by `add_button`."""

    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self._browser = browser
        self.name, self.description = ElidedLabel("heading"), ElidedLabel("muted")
        self.progress, self.links = label(role="muted"), ElidedLabel("muted")
        self.plan = ElidedLabel()
        self.plan.setAccessibleName("Plan")
        self.name_tools, self.tools = row(spacing=0), row(spacing=0)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(44)
        self._bar.setAccessibleName("Reading progress")
        self._without_note = button("", self._show_papers_without_note, "small-link")
        self._without_note.setToolTip("Show only the papers that have no note")
        self._buttons: dict[int, QToolButton] = {}  # by rank
        self._button_row = row(None, spacing=4, margins=(0, 3, 0, 1))
        self._state = framed(row(self._without_note, self._bar, self.progress, spacing=5))
        self._top = row(self.name, self.name_tools, None, self._state, self.tools, spacing=5)
        self._second = row(self.description, spacing=10)
        self._second.setStretch(0, 1)
        parts = self._top, self._second, self.plan, self.links, self._button_row
        styled(self, "list-header").setLayout(column(*parts, spacing=0, margins=(14, 0, 10, 0)))
        self.links.hide()
        self.hide()
        for signal in (browser.moved, browser.counted, browser.arrived):
            signal.connect(self._show)

    def add_button(self, made: QToolButton, rank: int) -> None:
        """Buttons stand in the order of their ranks. In a narrow pane the last lose their text first."""
        self._buttons = dict(sorted({**self._buttons, rank: styled(made, "outlined")}.items()))
        self._button_row.insertWidget(list(self._buttons).index(rank), made)
        self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a tool may have come or gone
            self._place_state()
        return super().event(event)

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
            self.description.setText(shortened(shown.description, 1200))
            self.description.setVisible(bool(shown.description))
            self.progress.setText(f"{read:,} of {papers:,} read")
            listing = self._browser.listing
            self._show_plan(listing if listing.place.list_id == shown.id else None)
            self._bar.setMaximum(max(papers, 1))
            self._bar.setValue(read)
            lacking, letters = listing.without_note, self.width() // self.fontMetrics().height()
            self._without_note.setText(f"{len(lacking):,} without a note")
            self._without_note.setVisible(bool(lacking) and letters >= 16)
            self.progress.setVisible(bool(papers) and letters >= 24)
            self._place_state()

    def _place_state(self) -> None:
        """The name needs the room more, so beside a long one the progress goes to the line below."""
        texts = [each for each in (self.name, self._without_note, self.progress) if not each.isHidden()]
        needed = sum(each.sizeHint().width() + 5 for each in (*texts, self.name_tools, self.tools))
        spare = self.width() - needed - 24
        fits = spare >= 0
        self._bar.setVisible(not self.progress.isHidden() and spare >= self._bar.width() + 5)
        if fits != (self._top.indexOf(self._state) >= 0):
            (self._second if fits else self._top).removeWidget(self._state)
            if fits:
                self._top.insertWidget(self._top.count() - 1, self._state)
            else:
                self._second.addWidget(self._state, alignment=Qt.AlignmentFlag.AlignLeft)

    def _show_plan(self, listing: Listing | None) -> None:
        """On one line. The section's name gives way first, since its heading has that too."""
        whole = text = _plan_in_words(listing, _LONGEST_NAME) if listing else ""
        for letters in range(_LONGEST_NAME - 1, _SHORTEST_NAME - 1, -1):
            if listing and self.plan.fontMetrics().horizontalAdvance(text) > self.width() - 26:
                text = _plan_in_words(listing, letters)
        self.plan.setText(text)
        self.plan.setToolTip(tooltip(whole))
        self.plan.setVisible(bool(text))

    def _show_papers_without_note(self) -> None:
        narrowing = Narrowing("Without a note", tuple(self._browser.listing.without_note))
        self._browser.go(self._browser.place.scope, narrowing=narrowing)


def _plan_in_words(listing: Listing, letters: int) -> str:
    today, count = listing.today, listing.reading
    when = ""
    if (coming := next_section(listing.groups, today)) and (day := coming.date):
        name = shortened(coming.name, letters)
        when = f"Next: {name}, {day_in_words(day, today)}, {distance_in_words(day, today)}"
    elif last := max((group.date for group in listing.groups if group.date), default=None):
        when = f"The last date was {day_in_words(last, today)}"
    required = f"{count.required_read:,} of {count.required:,} required read" if count.required else ""
    return joined(" · ", when, required)
