"""The suggestions that wait for one list, kept up to date, and the user's answers to them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from longlist.gui.panes import Browser
from longlist.gui.shell import Edits, LatestQuery, Session
from longlist.library import Library
from longlist.library.discovering import suggesting
from longlist.library.discovering.suggesting import Suggestion
from longlist.model.errors import LonglistError
from longlist.model.names import counted
from longlist.model.scope import Scope, Shelf

_MOST_LOADED = 60  # the others follow as these are answered


class Waiting(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, session: Session, edits: Edits, browser: Browser) -> None:
        super().__init__(parent)
        self.list_id = 0
        self._session, self._edits, self._browser = session, edits, browser
        self._loaded: list[Suggestion] = []
        self._unsaved: set[int] = set()  # answered, so a quick second key goes to the next paper
        self._loading = LatestQuery(session)
        browser.moved.connect(self._follow)
        browser.counted.connect(self._load)
        self._follow()

    @property
    def first(self) -> list[Suggestion]:
        return [each for each in self._loaded if each.paper.id not in self._unsaved]

    @property
    def count(self) -> int:
        return self._browser.overview.suggested.get(self.list_id, 0)

    @property
    def list_name(self) -> str:
        return self._browser.name_of(Scope(Shelf.LIST, self.list_id))

    def accept(self, papers: Sequence[int]) -> None:
        self._answer(f"Added {counted(len(papers))} to “{self.list_name}”.", suggesting.accept, papers)

    def dismiss(self, papers: Sequence[int]) -> None:
        message = f"Dismissed {counted(len(papers), 'suggestion')} for “{self.list_name}”."
        self._answer(message, suggesting.dismiss, papers)

    def all_papers(self) -> list[int]:
        stored = suggesting.reasons(self._session.library, self.list_id)
        return [paper for paper in stored if paper not in self._unsaved]

    def _answer(
        self, message: str, work: Callable[[Library, int, Sequence[int]], None], papers: Sequence[int]
    ) -> None:
        def done(_: None) -> None:
            self._loaded = [each for each in self._loaded if each.paper.id not in papers]
            self._unsaved.difference_update(papers)
            self._load()

        def fail(error: LonglistError) -> None:
            self._unsaved.difference_update(papers)
            self.changed.emit()
            self._session.report(error)

        self._unsaved.update(papers)
        self.changed.emit()
        self._edits.make(message, work, self.list_id, papers, done=done, failed=fail)

    def _follow(self) -> None:
        if (list_id := self._browser.place.list_id or 0) != self.list_id:
            self.list_id = list_id
            self._show([])
            self._load()

    def _load(self) -> None:
        if self.count:
            list_id = self.list_id
            self._loading.run(
                lambda library, _: suggesting.waiting(library, list_id, _MOST_LOADED), self._show
            )
        else:
            self._loading.cancel()
            self._show([])

    def _show(self, loaded: list[Suggestion]) -> None:
        self._loaded = loaded
        self.changed.emit()
