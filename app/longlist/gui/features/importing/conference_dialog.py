"""Asks for a conference and a year, and shows its size and source before it is added."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from longlist.catalogues.services import known_editions, sources_of
from longlist.gui.shell import Session
from longlist.gui.shell.jobs import Job
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import caption, label
from longlist.gui.widgets.layouts import row
from longlist.library.identifying import cataloguing
from longlist.library.importing import editions
from longlist.model.errors import LonglistError
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.text.venues import find_venue

_LOOK_UP = "Show its size"
_MOST_ROWS = 200
_RECENT_YEARS = 3  # these come first, with the largest venues before the others
_EDITION = Qt.ItemDataRole.UserRole
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class ConferenceDialog(FormDialog):
    """Its button first fetches the catalogue, and then hands the edition to `add`."""

    def __init__(self, parent: QWidget, session: Session, add: Callable[[Edition], object]) -> None:
        super().__init__(parent, "Add a conference")
        self._session, self._add = session, add
        self._job: Job | None = None
        self._is_looked_up = False
        self.field = QLineEdit(placeholderText="ICML 2025, NeurIPS’24, Findings of ACL 2023…")
        self.field.installEventFilter(self)
        self.choices = QTreeWidget()
        self.choices.setRootIsDecorated(False)
        self.choices.setHeaderHidden(True)
        self.choices.setAccessibleName("Editions")
        self.choices.setColumnCount(2)
        self.choices.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.heading, self.details = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.details.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.again = button("Download it again", partial(self._look_up, refresh=True), "link")
        prompt = caption("&Conference or journal, and year", self.field)
        result = row(self.heading, self.again)
        result.setStretch(0, 1)
        self.show_fields(_LOOK_UP, prompt, self.field, self.choices, 4, result, self.details)
        self.fit_on_screen(self.fontMetrics().averageCharWidth() * 92, self.fontMetrics().lineSpacing() * 32)
        self.field.textChanged.connect(self._list_choices)
        self.choices.currentItemChanged.connect(self._explain)
        self.choices.itemDoubleClicked.connect(lambda: None if self._is_looked_up else self.verb.click())
        self.finished.connect(self._stop)
        self._list_choices()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys move through the editions while the user goes on typing."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            QApplication.sendEvent(self.choices, event)
            return True
        return False

    def submit(self) -> None:
        if not self._is_looked_up:
            self._look_up()
        elif edition := self._edition():
            self.accept()
            self._add(edition)

    def _edition(self) -> Edition | None:
        item = self.choices.currentItem()
        return item.data(0, _EDITION) if item else None

    def _list_choices(self) -> None:
        self.choices.clear()
        for edition in _editions_like(self.field.text())[:_MOST_ROWS]:
            venue = find_venue(edition.venue)
            item = QTreeWidgetItem(self.choices, [f"{edition}  ", venue.full_name if venue else ""])
            item.setData(0, _EDITION, edition)
            item.setSizeHint(1, QSize(0, self.fontMetrics().lineSpacing() + 8))
        if self.field.text().strip() and (first := self.choices.topLevelItem(0)):
            self.choices.setCurrentItem(first)
        self._explain()

    def _explain(self) -> None:
        self._stop()
        self._is_looked_up, edition = False, self._edition()
        self.problem.setText("")
        self.again.hide()
        self.verb.setText(_LOOK_UP)
        self.verb.setEnabled(edition is not None)
        self.heading.setText(str(edition or ""))
        if edition and (plan := cataloguing.download_plan(self._session.library, edition)):
            self.details.setText(
                f"{_doubt(edition)}{plan} Nothing of yours is sent, and nothing is added yet."
            )
        elif edition:
            self.details.setText("Its catalogue is saved on this computer, so nothing is downloaded.")
        elif self.choices.topLevelItemCount():
            self.details.setText("Pick an edition, or type its name.")
        else:
            self.details.setText(_why_none(self.field.text().strip()))

    def _look_up(self, refresh: bool = False) -> None:
        self._explain()
        if not (edition := self._edition()):
            return
        self.verb.setEnabled(False)
        self.details.setText("Getting its catalogue…")

        def if_current(then: Callable[..., object], *values: object) -> None:
            if self._job is job:
                then(*values)

        job = self._job = self._session.job(
            f"Looking up {edition}",
            editions.look_up,
            edition,
            refresh,
            done=partial(if_current, self._show_size),
            failed=partial(if_current, self._fail),
            quiet=True,
        )
        job.progressed.connect(partial(if_current, self._show_progress))

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self.details.setText(f"{stage}… {done / total:.0%}" if total else f"{stage}…")

    def _show_size(self, size: editions.EditionSize) -> None:
        self._job, self._is_looked_up = None, True
        self.heading.setText(f"{self._edition()}: {counted(size.papers)}")
        source = f"From {size.label.source}, downloaded on {size.label.fetched}."
        repeats = "No paper that you have is added twice."
        self.details.setText("\n".join((f"{source} {repeats}", *size.notes)))
        self.again.show()
        self.verb.setText(f"Add {counted(size.papers)}")
        self.verb.setEnabled(True)

    def _fail(self, error: LonglistError) -> None:
        self._job = None
        self._explain()
        self.details.setText("")
        self.refuse(error)

    def _stop(self) -> None:
        if self._job in self._session.jobs:
            self._job.cancel()
        self._job = None


def _editions_like(text: str) -> list[Edition]:
    """The edition that the text names, and then those whose names have words that start like its words."""
    typed = re.findall(r"[^\W_]+", text.casefold())
    named, whole = cataloguing.edition_named(text), find_venue(text, is_expected=True)
    found = []
    for edition in known_editions():
        venue = find_venue(edition.venue)
        words = re.findall(r"[^\W_]+", f"{edition} {' '.join(venue.names if venue else ())}".casefold())
        if venue is whole or all(any(word.startswith(part) for word in words) for part in typed):
            is_own_name = venue is whole or edition.venue.casefold().startswith(tuple(typed))
            size = venue.papers if venue else 0
            is_old = edition.year <= date.today().year - _RECENT_YEARS
            rank = (venue is not whole, not is_own_name, is_old, -size, edition.venue, -edition.year)
            found.append((rank, edition))
    listed = [edition for _, edition in sorted(found) if edition != named]
    # A name that is only half typed, as in "neur 2024", is not offered as an unknown venue.
    return [named, *listed] if named and (find_venue(named.venue) or not listed) else listed


def _doubt(edition: Edition) -> str:
    """It can be looked up all the same, because our table of venues may be out of date."""
    venue = find_venue(edition.venue)
    if venue and venue.years and edition not in known_editions():
        return f"{venue.name} is not known to have an edition in {edition.year}. "
    return ""


def _why_none(text: str) -> str:
    venue = find_venue(text, is_expected=True)
    if venue and not sources_of(Edition(venue.name, 0)):
        return f"No catalogue of {venue.name} is known. Import a file from its publisher instead."
    return "No edition is known by that name. Type a short name and a year, such as “ICML 2025”."
