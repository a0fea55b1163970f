"""Previewing and taking list files, and sharing a list through one."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFileDialog

from longlist.formats.registry import ExportFormat
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Pages, Session, StatusLine
from longlist.gui.shell.session import WORTH_A_JOB
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import show_text
from longlist.gui.widgets.files import ALL_FILES, choose_new_file
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.exporting import exporter, linking
from longlist.library.organising import history
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.export import Exported, Link
from longlist.model.scope import Scope, Shelf
from longlist.system.settings import Setting

if TYPE_CHECKING:
    from longlist.library.importing.reviewed_lists import Received
    from longlist.library.sharing.list_files import Merge

SHARED_FOLDER = Setting("shared_folder", "")
_FORMAT = ExportFormat.LIST_FILE
_CHARACTERS_A_PAPER = 3000
_LINES_SHOWN = 2


@dataclass(eq=False)
class Sharing(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    theme: Theme
    browser: Browser
    pages: Pages

    def set_up(self) -> None:
        self._waiting: deque[Path | str] = deque()  # the first is being dealt with
        self.commands.bind(Command.SHARE_LIST, self._choose_file, lambda: self.browser.reading_list)

    def review(self, origin: Path | str) -> None:
        """A file or a pasted text. Each waits for the one before it, which may be of the same list."""
        if origin not in self._waiting:
            self._waiting.append(origin)
            if len(self._waiting) == 1:
                self._review_first()

    def take(self, path: Path) -> None:
        """Without a preview."""
        self.session.query(partial(_receive, origin=path), lambda found: self._take(found, False), self._fail)

    def _review_first(self) -> None:
        def fail(error: LonglistError) -> None:
            self._fail(error)
            self._review_next()

        def preview(received: "Received") -> None:
            from longlist.library.importing import reviewed_lists

            done = partial(self._ask, received)
            self._run("Comparing", _size(received), reviewed_lists.preview, received, done=done, failed=fail)

        self.session.query(partial(_receive, origin=self._waiting[0]), preview, fail)

    def _review_next(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._review_first()

    def _ask(self, received: "Received", merge: "Merge") -> None:
        from longlist.gui.features.sharing.merge_dialog import MergeDialog

        take = partial(self._take, received, afterwards=self._review_next)
        dialog = MergeDialog(self.window, self.theme, received, merge, take)
        dialog.rejected.connect(self._review_next)
        dialog.open()

    def _take(
        self, received: "Received", links: bool, afterwards: Callable[[], object] = lambda: None
    ) -> None:
        from longlist.library.importing import reviewed_lists

        def done(merge: "Merge") -> None:
            can_undo = history.is_next_to_undo(self.session.library, "Import ", "Link ")
            said = f"“{merge.name}”: {merge.summary}."
            self.status.say(said, can_undo=can_undo and (links or not merge.is_empty))
            self._tell(
                [*(f"Conflict. {one}" for one in merge.conflicts), *merge.notices], bool(merge.conflicts)
            )
            if merge.list_id and self.pages.is_browsing():
                self.browser.go(Scope(Shelf.LIST, merge.list_id))
            afterwards()

        def fail(error: LonglistError) -> None:
            self._fail(error)
            afterwards()

        self._run("Importing", _size(received), reviewed_lists.take, received, links, done=done, failed=fail)

    def _choose_file(self) -> None:
        if shared := self.browser.reading_list:
            folder = Path(self.session.library.settings.get(SHARED_FOLDER) or Path.home())
            title, filters = (
                "Share through a file in a shared folder",
                [f"{_FORMAT.label} (*{_FORMAT.suffix})", ALL_FILES],
            )
            suggestion = folder / exporter.file_name(shared.name, _FORMAT)
            dialog = choose_new_file(self.window, title, partial(self._share, shared.id), filters, suggestion)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # what is there is merged or kept

    def _share(self, list_id: int, path: Path) -> None:
        def done(result: tuple[Link, Exported]) -> None:
            _, exported = result
            said = (
                f"Shared through {path.name}, without your notes and tags. Others open it in their Longlist."
            )
            self.status.say(said, can_undo=history.is_next_to_undo(self.session.library, "Import ", "Link "))
            copy = (
                [f"What {path.name} held before is kept as {exported.kept_as}."] if exported.kept_as else []
            )
            self._tell([*map(str, exported.problems), *copy])

        self.session.library.settings.set(SHARED_FOLDER, str(path.parent))
        size, how = self.browser.size_of_list(list_id), (_FORMAT, _FORMAT.defaults, path)
        self._run("Sharing", size, linking.link, list_id, *how, done=done, failed=self._fail)

    def _run(
        self,
        label: str,
        papers: int,
        work: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], object],
        failed: Callable[[LonglistError], object],
    ) -> None:
        if papers < WORTH_A_JOB:
            self.session.edit(lambda library: work(library, *arguments), done, failed)
        else:
            self.session.job(label, work, *arguments, done=done, failed=failed)

    def _tell(self, lines: list[str], is_warning: bool = False) -> None:
        self.banners.withdraw(Banner.LIST_FILE)
        steps: Steps = {}
        if len(lines) > _LINES_SHOWN:
            steps[f"Show all {len(lines):,}"] = partial(show_text, self.window, "List file", "\n".join(lines))
            lines = [*lines[:_LINES_SHOWN], f"And {len(lines) - _LINES_SHOWN:,} more."]
        if lines:
            self.banners.post(Banner.LIST_FILE, "\n".join(lines), steps, "warning" if is_warning else "info")

    def _fail(self, error: LonglistError) -> None:
        self.status.say("Nothing was changed.")
        if not isinstance(error, CancelledError):
            self.banners.post(Banner.LIST_FILE, str(error), kind="failure")


def _receive(library: Library, origin: Path | str) -> "Received":
    from longlist.library.importing import reviewed_lists

    return reviewed_lists.receive(library, origin)


def _size(received: "Received") -> int:
    """About how many papers it has."""
    return len(received.text) // _CHARACTERS_A_PAPER
