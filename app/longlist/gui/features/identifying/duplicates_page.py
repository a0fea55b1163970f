"""The page that lists likely duplicates, to be merged or told apart."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from longlist.gui.features.identifying.merge_view import MergeView
from longlist.gui.shell import Command, Commands, Edits, LatestQuery, Page, Session, StatusLine
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.labels import WarningBox, shortened
from longlist.gui.widgets.layouts import rule, styled
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.duplicates import pairs as duplicates
from longlist.library.duplicates import previewing
from longlist.library.duplicates.merging import Choices
from longlist.library.duplicates.pairs import Pair
from longlist.library.duplicates.previewing import MergePreview
from longlist.library.organising import history
from longlist.library.searching import browsing
from longlist.model.change import Change, Changed
from longlist.model.details import KEY
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.names import counted
from longlist.text.plain import to_plain


class DuplicatesPage(Page):
    def __init__(
        self, session: Session, commands: Commands, edits: Edits, status: StatusLine, theme: Theme
    ) -> None:
        super().__init__("Duplicates", commands, theme)
        self._session, self._edits, self._status = session, edits, status
        self.pairs: list[Pair] = []
        self._scanned: list[Pair] | None = None
        self.preview: MergePreview | None = None  # None while a decision is on its way
        self._choices: dict[Pair, Choices] = {}
        self._checking = LatestQuery(session)
        self.rows, self.comparison = styled(QListWidget(), "choices"), MergeView(theme)
        self.rows.setAccessibleName("Likely pairs")
        self.rows.setUniformItemSizes(True)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.currentRowChanged.connect(self._compare)
        self.comparison.choices_changed.connect(self._choose)
        self.key_warning = WarningBox(
            margins=(22, 7, 22, 7)
        )  # beside Merge, since the key may be scrolled away
        for part in (self.rows, rule(), self.comparison, self.key_warning):
            self.body.addWidget(part)
        self.add_button(Command.MERGE_PAIR, self._merge, "primary")
        self.add_button(Command.KEEP_PAIR, self._tell_apart)
        self.add_button(Command.PREVIOUS_ON_PAGE, partial(self._step, -1))
        self.add_button(Command.NEXT_ON_PAGE, partial(self._step, 1))
        self.buttons.addStretch()
        self.add_button(Command.MERGE_ALL_PAIRS, self._ask_all)
        self.show_empty(
            "search", "Looking for duplicates…", "You can go back to your papers while this runs."
        )
        self._job = session.job(
            "Looking for duplicates", duplicates.scan, done=self._arrive, failed=self._fail, upkeep=True
        )
        self.setFocusProxy(self.comparison)
        session.changed.connect(self._notice)

    def leave(self) -> None:
        super().leave()
        self._checking.cancel()
        self._session.changed.disconnect(self._notice)
        if self._scanned is None:
            self._job.cancel()

    def _fail(self, error: LonglistError) -> None:
        if self.is_open:
            reason = "" if isinstance(error, CancelledError) else str(error)
            self.show_empty("alert", "The search for duplicates was stopped", reason)

    def _arrive(self, pairs: list[Pair]) -> None:
        if self.is_open:
            self._scanned = pairs
            self._notice(Change())

    def _notice(self, change: Change) -> None:
        scanned = self._scanned
        if scanned is not None and change.touches(Changed.PAPERS | Changed.DISTINCT_PAIRS):
            self._checking.run(lambda library, _: _open_pairs(library, scanned), self._list)
        elif self.preview:
            self._compare(self.rows.currentRow())

    def _list(self, found: tuple[list[Pair], list[str]]) -> None:
        pairs, lines = found
        number, self.pairs = self.rows.currentRow(), pairs
        self.rows.clear()
        self.rows.addItems(lines)
        self.detail.setText(counted(len(pairs), "likely pair") if pairs else "")
        if pairs:
            self.rows.setFixedHeight(min(len(pairs), 3) * self.rows.sizeHintForRow(0) + 10)
            self.rows.setCurrentRow(min(max(number, 0), len(pairs) - 1))
            self.show_work()
        else:
            advice = "No two papers share an id, a title and an author, or most of an abstract."
            self.show_empty("check", "No duplicates", advice)

    def _step(self, by: int) -> None:
        self.rows.setCurrentRow(min(max(self.rows.currentRow() + by, 0), len(self.pairs) - 1))

    def _compare(self, number: int) -> None:
        self.preview = None
        if 0 <= number < len(self.pairs):
            pair = self.pairs[number]
            self.preview = previewing.preview(self._session.library, pair, self._choices.get(pair, {}))
        if self.preview:
            self.comparison.show_preview(self.preview)
            self.key_warning.setText(_key_warning(self.preview))

    def _choose(self, choices: Choices) -> None:
        if self.preview:
            self._choices[self.preview.pair] = choices
            self._compare(self.rows.currentRow())

    def _merge(self) -> None:
        if shown := self.preview:
            self.preview = None
            message = "Merged. The notes, tags, lists and highlights of both are kept."
            self._edits.make(message, previewing.merge, shown, failed=self._refuse)

    def _tell_apart(self) -> None:
        if shown := self.preview:
            self.preview = None
            message = "Both are kept, and will not be offered again."
            self._edits.make(message, duplicates.tell_apart, shown.pair, failed=self._refuse)

    def _refuse(self, error: LonglistError) -> None:
        self._session.report(error)
        if self.is_open:
            self._notice(Change())

    def _ask_all(self) -> None:
        def done(merged: int) -> None:
            can_undo = history.is_next_to_undo(self._session.library, "Merge ")
            self._status.say(f"Merged {counted(merged, 'pair')}.", can_undo=can_undo)

        sure = [pair for pair in self.pairs if not pair.doubt]
        if not sure:
            self._status.say("Nothing was merged: each of these pairs has a warning. Merge them one by one.")
            return
        detail = "Each merged paper gets the values that Longlist preselects. It can be undone."
        if any(self._choices.get(pair) for pair in sure):
            detail += " The values that you have clicked are not used: merge those pairs one by one first."
        if doubtful := len(self.pairs) - len(sure):
            detail = (
                f"{counted(doubtful, 'pair has', 'pairs have')} a warning and will not be merged. {detail}"
            )
        merge = partial(self._session.job, "Merging", duplicates.merge, sure, done=done)
        ask(self, f"Merge {counted(len(sure), 'pair')}?", detail, {"Merge": merge})


def _key_warning(preview: MergePreview) -> str:
    kept = preview.fields[KEY].result
    return " ".join(
        f"The citation key “{key}” has been exported or copied, and will be replaced by “{kept}”. "
        "Change it wherever you have cited it."
        for key in preview.exported_keys
        if key != kept
    )


def _open_pairs(library: Library, scanned: list[Pair]) -> tuple[list[Pair], list[str]]:
    """The pairs that are not decided yet, and a line of text for each."""
    pairs = duplicates.still_open(library, scanned)
    titles = browsing.titles(library, [pair.first for pair in pairs])
    return pairs, [
        f"{shortened(to_plain(titles.get(pair.first, '')), 80)}  —  {pair.reason}" for pair in pairs
    ]
