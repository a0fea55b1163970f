"""Rewrites linked exports shortly after a change, and shows their trouble until it is dealt with."""

import logging
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal

from longlist.formats.registry import ExportFormat
from longlist.gui.panes import Browser
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.shell import Banner, Banners, Command, Commands, Edits, Feature, Job, Session, StatusLine
from longlist.gui.shell.banners import Kind
from longlist.gui.shell.session import WORTH_A_JOB
from longlist.gui.widgets.buttons import Steps, button
from longlist.gui.widgets.labels import joined
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.timers import single_shot
from longlist.library.exporting import linking
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError
from longlist.model.export import Link, LinkState

_PAUSE_MILLISECONDS = 1200
_RETRY_MILLISECONDS = 30_000
_WATCH_MILLISECONDS = 1500
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class LinkedFiles(Feature):
    session: Session
    commands: Commands
    edits: Edits
    banners: Banners
    status: StatusLine
    pick: Pick
    browser: Browser
    header: ListHeader

    # For a linked list file that has someone else's changes, with its path.
    review_wanted = Signal(object)
    take_wanted = Signal(object)

    def set_up(self) -> None:
        self._links: list[Link] = []
        self._is_running = self._is_stale = self._is_held = False
        self._job: Job | None = None
        self._timer = single_shot(self, self._begin)
        # Polled, because a watcher loses a file that is replaced, and hears nothing from a network folder.
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._look_at_files)
        self._is_looking, self._stamps = False, list[object]()
        self.commands.bind(Command.UNLINK_FILE, self._pick_link, self._links_here)
        self.commands.bind(Command.REVIEW_SHARED, self._review, self._waiting_here)
        self._review_button = button("Review changes…", self._review, "small-link")
        self.header.tools.insertWidget(0, self._review_button)
        self._review_button.hide()
        self.session.changed.connect(self._notice)
        self.browser.moved.connect(self._name_files)
        self._notice(Change())

    def hold(self, is_held: bool) -> None:
        """Changes are written once the hold ends."""
        if self._is_held and not is_held and self._is_stale:
            self._timer.start(_PAUSE_MILLISECONDS)
        self._is_held = is_held

    def finish(self) -> None:
        """A note may have been saved on closing. The next start tries again, and shows what still fails."""
        self.session.notice_changes()
        has_failed = any(link.state is LinkState.FAILED for link in self._links)
        if not (self._is_stale or self._is_running or has_failed):
            return
        if self._job:
            self._job.stop()
        try:
            troubles = [linking.trouble(link) for link in linking.refresh(self.session.library)]
        except LonglistError as error:
            troubles = [str(error)]
        for trouble in filter(None, troubles):
            _log.warning("A linked file was not updated on closing. %s", trouble)

    def _links_here(self) -> list[Link]:
        return [link for link in self._links if link.list_id == self.browser.place.list_id]

    def _waiting_here(self) -> list[Link]:
        return [link for link in self._links_here() if link.state is LinkState.INCOMING]

    def _review(self) -> None:
        for link in self._waiting_here():
            self.review_wanted.emit(Path(link.path))

    def _notice(self, change: Change) -> None:
        if change.is_visible:
            self._is_stale = True
            if not self._timer.isActive() or self._timer.remainingTime() > _PAUSE_MILLISECONDS:
                self._timer.start(0 if change.touches(Changed.LINKED_EXPORTS) else _PAUSE_MILLISECONDS)

    def _look_at_files(self) -> None:
        def compare(stamps: list[object]) -> None:
            self._is_looking = False
            if stamps != self._stamps:
                self._stamps, self._is_stale = stamps, True
                self._begin()

        if not self._is_looking:
            self._is_looking, paths = True, self._shared_files()
            self.session.query(lambda _: list(map(_stamp, paths)), compare)

    def _shared_files(self) -> list[Path]:
        """A path that came with the library is not even looked at until the user allows it."""
        allowed = (link for link in self._links if link.state is not LinkState.UNCONFIRMED)
        return [Path(link.path) for link in allowed if link.format == ExportFormat.LIST_FILE]

    def _begin(self) -> None:
        if not (self._is_running or self._is_held):
            self._is_running, self._is_stale = True, False
            self.session.query(linking.everything, self._refresh, self._fail)

    def _refresh(self, links: list[Link]) -> None:
        if not links:
            self._show(links)
        elif sum(self.browser.size_of_list(link.list_id) for link in links) < WORTH_A_JOB:
            self.session.query(linking.refresh, self._show, self._fail)
        else:
            self._job = self.session.job(
                "Updating linked files", linking.refresh, done=self._show, failed=self._fail, quiet=True
            )

    def _fail(self, error: LonglistError) -> None:
        self._is_running, self._is_stale = False, True
        self.banners.post(Banner.LINKED_FILES, f"Linked files are not being updated. {error}", kind="failure")
        self._timer.start(_RETRY_MILLISECONDS)

    def _show(self, links: list[Link]) -> None:
        old, self._links, self._is_running = self._links, links, False
        troubled = {link.id: link for link in links if linking.trouble(link)}
        self.banners.withdraw(Banner.LINKED_FILES)
        for link in old:
            if link.id not in troubled:
                self.banners.withdraw((Banner.LINKED_FILES, link.id))
        for link in troubled.values():
            self._post(link)
        self._name_files()
        if not self._shared_files():
            self._watch.stop()
        elif not self._watch.isActive():
            self._watch.start()
        # Waiting changes stay as they are until the file or the library changes, and both are watched.
        if self._is_stale or any(link.state is not LinkState.INCOMING for link in troubled.values()):
            self._timer.start(_PAUSE_MILLISECONDS if self._is_stale else _RETRY_MILLISECONDS)

    def _post(self, link: Link) -> None:
        text = linking.trouble(link)
        kind: Kind = "failure" if link.state is LinkState.FAILED else "warning"
        if link.state is LinkState.INCOMING:
            text, kind = linking.trouble(replace(link, path=Path(link.path).name)), "info"
        self.banners.post((Banner.LINKED_FILES, link.id), text, self._steps(link), kind)

    def _steps(self, link: Link) -> Steps:
        if link.state is LinkState.INCOMING:
            path = Path(link.path)
            return {
                "Review…": partial(self.review_wanted.emit, path),
                "Take": partial(self.take_wanted.emit, path),
            }
        stop: Steps = {"Stop updating it": partial(self._unlink, link)}
        if link.state is LinkState.CHANGED:
            overwrite = partial(self.session.edit, partial(linking.overwrite, link=link), self._overwritten)
            return {"Overwrite, keeping a copy": overwrite, **stop}
        if link.state is LinkState.UNCONFIRMED:
            allow = partial(self.session.edit, partial(linking.allow, link=link), lambda _: self._begin())
            return {"Allow": allow, **stop}
        return {"Try again": self._begin, **stop}

    def _overwritten(self, result: tuple[Link, Path | None]) -> None:
        link, copy = result
        if copy:
            self.status.say(f"The other version was kept as {copy.name}.")
        if link.state is LinkState.FAILED:
            # The next refresh finds the file still changed, and would not say why.
            self.session.report(LonglistError(link.message))
        self._begin()

    def _name_files(self) -> None:
        here = self._links_here()
        shared = ", ".join(_described(link) for link in here if link.format == ExportFormat.LIST_FILE)
        exported = ", ".join(_described(link) for link in here if link.format != ExportFormat.LIST_FILE)
        self.header.links.setText(
            joined(" · ", shared and f"Shared through {shared}", exported and f"Exported to {exported}")
        )
        self.header.links.setVisible(bool(here))
        self._review_button.setVisible(bool(self._waiting_here()))
        self.commands.refresh()

    def _pick_link(self) -> None:
        choices = [
            Choice(link.path, partial(self._unlink, link), "file", detail=ExportFormat(link.format).label)
            for link in self._links_here()
        ]
        self.pick("Stop updating", choices)

    def _unlink(self, link: Link) -> None:
        message = f"{Path(link.path).name} stays as it is, and is no longer updated."
        self.edits.make(message, linking.unlink, link)


def _described(link: Link) -> str:
    name = Path(link.path).name
    if link.state is LinkState.INCOMING:
        return f"{name}: changes are waiting"
    if linking.trouble(link):
        return f"{name}: not up to date"
    return name if link.format == ExportFormat.LIST_FILE else f"{name}: kept up to date"


def _stamp(path: Path) -> object:
    """It changes when the file is written or replaced."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
