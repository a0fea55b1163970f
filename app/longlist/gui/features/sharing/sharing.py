"""Previewing and taking list files, and sharing a list through one."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFileDialog

from longlist.formats.registry import ExportFormat
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Pages, Session, StatusLine
from longlist.gui.shell.banners import Kind
from longlist.gui.shell.session import WORTH_A_JOB, Failed
from longlist.gui.widgets.dialogs import show_text
from longlist.gui.widgets.files import ALL_FILES, choose_new_file
from longlist.gui.widgets.labels import joined
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.exporting import exporter, linking
from longlist.library.organising import history
from longlist.model.change import Change
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.export import Exported, ExportOptions, Link
from longlist.model.names import counted
from longlist.model.scope import Scope, Shelf
from longlist.system.settings import Setting

if TYPE_CHECKING:
    from longlist.library.importing.reviewed_lists import Received
    from longlist.library.sharing.list_files import Merge

SHARED_FOLDER = Setting("shared_folder", "")
_FORMAT = ExportFormat.LIST_FILE
_CHARACTERS_A_PAPER = 3000
_LONGEST_SHOWN = 160  # characters, which is a banner of two lines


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
        self._told_of = ""  # the undo step that the banner is about
        self.session.changed.connect(self._notice_undo)
        self.commands.bind(Command.SHARE_LIST, self._choose_file, lambda: self.browser.reading_list)

    def review(self, origin: Path | str) -> None:
        """A file or a pasted text. Each waits for the one before it, which may be of the same list."""
        if origin not in self._waiting:
            self._waiting.append(origin)
            if len(self._waiting) == 1:
                self._review_first()

    def take(self, path: Path) -> None:
        """Without a preview."""
        self.session.query(partial(_receive, origin=path), lambda found: self._take(found, None), self._fail)

    def share(self, list_id: int, options: ExportOptions, path: Path) -> None:
        """Links the list to the file, after a preview of any changes to it that the file has."""
        from longlist.gui.features.sharing.merge_dialog import MergeDialog
        from longlist.library.importing import reviewed_lists

        def ask(received: "Received", merge: "Merge") -> None:
            if merge.list_id != list_id or merge.is_empty:  # linking refuses another list's file
                self._link(list_id, options, path)
            else:
                take = partial(self._take, received, options)
                MergeDialog(self.window, self.theme, received, merge, lambda _: take(), will_link=True).open()

        def look(received: "Received | None") -> None:
            if received:
                self._preview(received, ask, self._fail)
            else:
                self._link(list_id, options, path)

        self.session.query(partial(reviewed_lists.already_at, path=path), look, self._fail)

    def _review_first(self) -> None:
        def fail(error: LonglistError) -> None:
            self._fail(error)
            self._review_next()

        preview = partial(self._preview, ask=self._ask, fail=fail)
        self.session.query(partial(_receive, origin=self._waiting[0]), preview, fail)

    def _preview(
        self, received: "Received", ask: Callable[["Received", "Merge"], object], fail: Failed
    ) -> None:
        from longlist.library.importing import reviewed_lists

        done = partial(ask, received)
        self._run("Comparing", _size(received), reviewed_lists.preview, received, done=done, failed=fail)

    def _review_next(self) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._review_first()

    def _ask(self, received: "Received", merge: "Merge") -> None:
        from longlist.gui.features.sharing.merge_dialog import MergeDialog

        def take(links: bool) -> None:
            self._take(received, _FORMAT.defaults if links else None, self._review_next)

        dialog = MergeDialog(self.window, self.theme, received, merge, take)
        dialog.rejected.connect(self._review_next)
        dialog.open()

    def _take(
        self,
        received: "Received",
        link: ExportOptions | None,
        afterwards: Callable[[], object] = lambda: None,
    ) -> None:
        from longlist.library.importing import reviewed_lists

        def done(merge: "Merge") -> None:
            can_undo = history.is_next_to_undo(self.session.library, "Import ", "Link ")
            said = f"“{merge.name}”: {merge.summary}."
            self.status.say(said, can_undo=can_undo and bool(link or not merge.is_empty))
            # Conflicts of text have a bar above their list.
            self._tell([str(one) for one in merge.conflicts if not one.joins_texts], merge.notices)
            if merge.list_id and self.pages.is_browsing():
                self.browser.go(Scope(Shelf.LIST, merge.list_id))
            afterwards()

        def fail(error: LonglistError) -> None:
            self._fail(error)
            afterwards()

        self._run("Importing", _size(received), reviewed_lists.take, received, link, done=done, failed=fail)

    def _choose_file(self) -> None:
        def use(list_id: int, path: Path) -> None:
            self.session.library.settings.set(SHARED_FOLDER, str(path.parent))
            self.share(list_id, _FORMAT.defaults, path)

        if shared := self.browser.reading_list:
            folder = Path(self.session.library.settings.get(SHARED_FOLDER) or Path.home())
            title, filters = (
                "Share through a file in a shared folder",
                [f"{_FORMAT.label} (*{_FORMAT.suffix})", ALL_FILES],
            )
            suggestion = folder / exporter.file_name(shared.name, _FORMAT)
            dialog = choose_new_file(self.window, title, partial(use, shared.id), filters, suggestion)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # what is there is merged or kept

    def _link(self, list_id: int, options: ExportOptions, path: Path) -> None:
        def done(result: tuple[Link, Exported]) -> None:
            _, exported = result
            private = "" if options.notes or options.tags else ", without your notes and tags"
            said = f"Shared through {path.name}{private}. Others open it in their Longlist."
            self.status.say(said, can_undo=history.is_next_to_undo(self.session.library, "Import ", "Link "))
            copy = (
                [f"What {path.name} held before is kept as {exported.kept_as}."] if exported.kept_as else []
            )
            self._tell([], [*map(str, exported.problems), *copy])

        size, how = self.browser.size_of_list(list_id), (_FORMAT, options, path)
        self._run("Sharing", size, linking.link, list_id, *how, done=done, failed=self._fail)

    def _run(
        self,
        label: str,
        papers: int,
        work: Callable[..., object],
        *arguments: object,
        done: Callable[[Any], object],
        failed: Failed,
    ) -> None:
        if papers < WORTH_A_JOB:
            self.session.edit(lambda library: work(library, *arguments), done, failed)
        else:
            self.session.job(label, work, *arguments, done=done, failed=failed)

    def _tell(self, conflicts: Sequence[str], notices: Sequence[str]) -> None:
        """One short thing is said in full. Anything more is counted, and shown on request."""
        self.banners.withdraw(Banner.LIST_FILE)
        said = [*(f"Conflict. {one}" for one in conflicts), *notices]
        self._told_of = history.labels(self.session.library)[0] if said else ""
        kind: Kind = "warning" if conflicts else "info"
        if len(said) == 1 and len(said[0]) <= _LONGEST_SHOWN and "\n" not in said[0]:
            self.banners.post(Banner.LIST_FILE, said[0], kind=kind)
        elif said:
            decided = f"Longlist decided {counted(len(conflicts), 'conflict')} for you." if conflicts else ""
            noted = f"The list file brought {counted(len(notices), 'notice')}." if notices else ""
            show = partial(show_text, self.window, "List file", "\n\n".join(said))
            self.banners.post(Banner.LIST_FILE, joined(" ", decided, noted), {"Details…": show}, kind)

    def _notice_undo(self, _: Change) -> None:
        if self._told_of and history.labels(self.session.library)[1] == self._told_of:
            self._tell([], [])

    def _fail(self, error: LonglistError) -> None:
        self._told_of = ""
        self.status.say("Nothing was changed.")
        if not isinstance(error, CancelledError):
            self.banners.post(Banner.LIST_FILE, str(error), kind="failure")


def _receive(library: Library, origin: Path | str) -> "Received":
    from longlist.library.importing import reviewed_lists

    return reviewed_lists.receive(library, origin)


def _size(received: "Received") -> int:
    """About how many papers it has."""
    return len(received.text) // _CHARACTERS_A_PAPER
