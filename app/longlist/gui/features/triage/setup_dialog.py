"""Asks which list to fill, from which papers, starting from which words."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget
from shiboken6 import isValid

from longlist.gui.features.triage.run import Candidates
from longlist.gui.shell import Session
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import form, label, shortened
from longlist.library.discovering import triaging
from longlist.model.errors import LonglistError
from longlist.model.names import counted
from longlist.model.overview import Overview
from longlist.model.query_parser import parse
from longlist.model.scope import Scope, Shelf

_NEW = 0
_LONGEST_NAME = 60
_INTRO = (
    "Fill a list by answering yes, maybe or no to one paper at a time. "
    "The likeliest papers come first, and each answer improves the order. You can stop at any time."
)


class SetupDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        overview: Overview,
        list_id: int | None,
        source: Candidates,
        hint: str,
        start: Callable[[int, Candidates], object],
    ) -> None:
        super().__init__(parent, "Triage")
        self._session, self._overview, self._start = session, overview, start
        self.lists, self.sources = QComboBox(), QComboBox()
        self.name = QLineEdit()
        self.words = QLineEdit(hint, placeholderText="A few words, such as: backdoor attacks, data poisoning")
        self.words.setModified(bool(hint))
        self.words.textChanged.connect(self._suggest_name)
        self.query = QLineEdit(source.query, placeholderText="Optional, such as year:2025 -survey")
        for each in overview.lists:
            self.lists.addItem(shortened(each.name, 60), each.id)
        self.lists.addItem("A new list", _NEW)
        self.lists.setCurrentIndex(self.lists.findData(list_id or _NEW))
        self._sources = _sources(overview, source)
        for offered in self._sources:
            count = overview.counts.get(offered.scope, 0) if offered.among is None else len(offered.among)
            self.sources.addItem(f"{shortened(offered.name, 60)} ({count:,})")
            if (offered.scope, offered.among) == (source.scope, source.among):
                self.sources.setCurrentIndex(self.sources.count() - 1)
        self._advice = label(role="muted", wrap=True)
        self._form = form(
            {
                "What is it about?": self.words,
                "List to fill": self.lists,
                "Name of the list": self.name,
                "Papers to go through": self.sources,
                "Only those matching": self.query,
            },
            spacing=8,
        )
        self._form.insertRow(1, "", self._advice)
        self.show_fields("Start", label(_INTRO, wrap=True), 6, self._form)
        self.words.setMinimumWidth(self.fontMetrics().averageCharWidth() * 56)
        self.lists.currentIndexChanged.connect(self._show_list)
        self._show_list()
        self.words.setFocus()

    def submit(self) -> None:
        words = self.words.text()
        target = self.lists.currentData() or self.name.text().strip() or words.strip()[:_LONGEST_NAME]
        source = replace(self._sources[self.sources.currentIndex()], query=self.query.text().strip())
        parse(source.query)  # to refuse a faulty one before the list is made

        def begun(list_id: int) -> None:
            if isValid(self) and self.isVisible():
                self.accept()
                self._start(list_id, source)

        def refused(error: LonglistError) -> None:
            if isValid(self):
                self.refuse(error)

        self.verb.setEnabled(False)
        self._session.edit(lambda library: triaging.begin(library, target, words), begun, refused)

    def _show_list(self) -> None:
        list_id = self.lists.currentData()
        self._form.setRowVisible(self.name, list_id == _NEW)
        if not (self.words.isModified() and self.words.text().strip()):
            self.words.setText(triaging.words_of(self._session.library, list_id))
        papers = self._overview.counts.get(Scope(Shelf.LIST, list_id), 0)
        self._advice.setText(
            f"Optional: papers like the list’s {counted(papers)} come first."
            if papers
            else "Papers with these words come first, and the others follow."
        )
        self._suggest_name()

    def _suggest_name(self) -> None:
        self.name.setPlaceholderText(self.words.text().strip()[:_LONGEST_NAME] or "Such as: Spring seminar")


def _sources(overview: Overview, proposed: Candidates) -> list[Candidates]:
    sources = [Candidates(), Candidates("New papers", Scope(Shelf.NEW))]
    sources += [
        Candidates(f"Import: {each.label}", Scope(Shelf.IMPORT, each.id)) for each in overview.imports
    ]
    sources += [Candidates("To read", Scope(Shelf.TO_READ)), Candidates("Starred", Scope(Shelf.STARRED))]
    sources += [Candidates(f"List: {each.name}", Scope(Shelf.LIST, each.id)) for each in overview.lists]
    sources += [Candidates(f"Tag: {each.name}", Scope(Shelf.TAG, each.id)) for each in overview.own_tags]
    if proposed.among is not None or proposed.scope not in {each.scope for each in sources}:
        sources.append(proposed)
    return [s for s in sources if s.scope in (Scope(), proposed.scope) or overview.counts.get(s.scope)]
