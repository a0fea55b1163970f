"""Exporting from the window, and copying citations."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from shiboken6 import isValid

from longlist.gui.features.exporting.dialog import ExportDialog
from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Pages, Session, StatusLine
from longlist.gui.shell.session import WORTH_A_JOB
from longlist.gui.widgets.buttons import Steps, tool_button
from longlist.gui.widgets.files import ALL_FILES, choose_folder, choose_new_file
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.theme import Theme
from longlist.library.exporting import exporter, linking
from longlist.model.errors import LonglistError
from longlist.model.export import Exported, Link, Selection, Snippet
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED, Heading, ReadingList
from longlist.system.settings import Setting

EXPORT_FOLDER = Setting("export_folder", "")
_PROBLEMS_SHOWN = 3
_SNIPPETS = {
    Command.COPY_CITE: Snippet.CITE,
    Command.COPY_PANDOC: Snippet.PANDOC,
    Command.COPY_LINK: Snippet.LINK,
    Command.COPY_BIBTEX: Snippet.BIBTEX,
}


@dataclass(eq=False)
class Exports(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser
    selection: PaperSelection
    pages: Pages
    theme: Theme
    header: ListHeader

    def set_up(self) -> None:
        bind = self.commands.bind
        bind(Command.EXPORT, lambda: self._open(self.choices()), self.has_choices)
        bind(Command.EXPORT_SECTION, self._open_for_section, self._current_section)
        bind(Command.LINK_FILE, self._open_for_link, lambda: self.browser.reading_list)
        button = tool_button("Export…", partial(self.commands.run, Command.EXPORT), text=True)
        button.setToolTip("Export this list, a section or the selected papers")
        self.header.add_button(self.theme.decorate(button, "export"), 4)
        for command, kind in _SNIPPETS.items():
            bind(command, partial(self._copy_selected, kind), self.selection.has_selected)

    def has_choices(self) -> bool:
        return self.pages.is_browsing() and bool(self.browser.listing.papers or self.browser.reading_list)

    def choices(self) -> dict[str, Selection]:
        """The likeliest first."""
        listing, selected = self.browser.listing, self.selection.selected()
        query = listing.place.query.strip()
        selection = {
            f"The selection: {counted(len(selected))}": Selection("Reading list", ids=tuple(selected))
        }
        choices = dict(selection) if len(selected) > 1 else {}
        if listing.papers and not listing.place.is_arranged:
            name = query or (listing.place.narrowing.label if listing.place.narrowing else self.browser.name)
            partly = "" if listing.found.is_complete else " found so far"
            text = f"{'The search' if query else shortened(name)}: {counted(len(listing.papers))}{partly}"
            choices[text] = Selection(name, ids=tuple(listing.papers))
        for each in sorted(self.browser.overview.lists, key=lambda each: each.id != listing.place.list_id):
            choices[f"The list “{each.name}”"] = Selection(each.name, each.id)
            if each.id == listing.place.list_id:
                choices |= self._sections(each)
        if isinstance(self.selection.current, SectionRow) and len(self.selection.rows()) == 1:
            choices = self._with_current_section_first(choices)
        return choices | selection if selected else choices

    def _sections(self, reading_list: ReadingList) -> dict[str, Selection]:
        choices: dict[str, Selection] = {}
        for number, group in enumerate(self.browser.listing.groups, 1):
            if group.heading is not None:
                kind = "" if group.heading is UNPLACED else "The section "
                text = f"{kind}“{shortened(group.name)}”: {counted(len(group.entries))}"
                # Two sections may have the same name.
                choices[f"{text} ({number})" if text in choices else text] = Selection.of_section(
                    reading_list, group
                )
        return choices

    def _current_section(self) -> Heading | None:
        """The selected heading, or that over the selected paper."""
        group = self.browser.listing.group_of(self.selection.current) if self.selection.is_in_list() else None
        return group.heading if group else None

    def _with_current_section_first(self, choices: dict[str, Selection]) -> dict[str, Selection]:
        section = self._current_section()
        return dict(sorted(choices.items(), key=lambda choice: choice[1].section != section))

    def _open_for_section(self) -> None:
        self._open(self._with_current_section_first(self.choices()))

    def _open_for_link(self) -> None:
        self._open({name: each for name, each in self.choices().items() if each.is_whole_list}, links=True)

    def _open(self, choices: dict[str, Selection], *, links: bool = False) -> None:
        dialog = ExportDialog(self.window, self.session, choices, self._copy, self._choose_path)
        dialog.link.setChecked(links)
        dialog.open()

    def _copy(self, dialog: ExportDialog) -> None:
        request = dialog.begin()

        def done(exported: Exported) -> None:
            QGuiApplication.clipboard().setText(exported.text)
            self._report(exported, f"Copied {counted(exported.papers)} as {request.format.label}.")

        self._run(dialog, done, exporter.as_text, request.choice, request.format, request.options)

    def _choose_path(self, dialog: ExportDialog) -> None:
        format, save = dialog.request.format, partial(self._save, dialog)
        folder = Path(self.session.library.settings.get(EXPORT_FOLDER) or Path.home())
        if format.is_folder:
            choose_folder(dialog, "A folder for the notes", save, folder)
        else:
            suggestion = folder / exporter.file_name(dialog.request.choice.title, format)
            filters = [f"{format.label} (*{format.suffix})", ALL_FILES]
            choose_new_file(dialog, "Export", save, filters, suggestion)

    def _save(self, dialog: ExportDialog, path: Path) -> None:
        request = dialog.begin()
        folder = path if request.format.is_folder else path.parent
        self.session.library.settings.set(EXPORT_FOLDER, str(folder))

        def done(result: Exported | tuple[Link, Exported]) -> None:
            exported = result[1] if isinstance(result, tuple) else result
            more = " It is kept up to date." if request.is_linked else ""
            steps: Steps = {"Show folder": partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder))}
            self._report(exported, f"Exported {counted(exported.papers)} to {path.name}.{more}", steps)
            if copy := exported.kept_as:
                self.banners.post(
                    (Banner.KEPT_COPY, copy), f"What {path.name} held before is kept as {copy}."
                )

        how = request.format, request.options, path
        if request.is_linked:
            self._run(dialog, done, linking.link, request.choice.list_id, *how)
        else:
            self._run(dialog, done, exporter.to_path, request.choice, *how)

    def _run(
        self,
        dialog: ExportDialog,
        done: Callable[[Any], None],
        work: Callable[..., object],
        *arguments: object,
    ) -> None:
        def finish(result: object) -> None:
            if isValid(dialog):
                dialog.accept()
            done(result)

        def fail(error: LonglistError) -> None:
            if isValid(dialog):
                dialog.refuse(error)
            else:
                self.session.report(error)

        choice = dialog.request.choice
        size = len(choice.ids) if choice.list_id is None else self.browser.size_of_list(choice.list_id)
        if size < WORTH_A_JOB:
            self.session.edit(lambda library: work(library, *arguments), finish, fail)
        else:
            job = self.session.job("Exporting", work, *arguments, done=finish, failed=fail)
            dialog.rejected.connect(job.cancel)

    def _report(self, exported: Exported, message: str, steps: Steps | None = None) -> None:
        self.status.say(message, steps)
        self.banners.withdraw(Banner.EXPORT)
        if lines := [str(problem) for problem in exported.problems]:
            if len(lines) > _PROBLEMS_SHOWN:
                lines[_PROBLEMS_SHOWN:] = [f"And {len(lines) - _PROBLEMS_SHOWN:,} more."]
            self.banners.post(Banner.EXPORT, "\n".join(lines), kind="warning")

    def _copy_selected(self, kind: Snippet) -> None:
        self._copy_snippet(kind, self.selection.selected())

    def _copy_snippet(self, kind: Snippet, ids: Sequence[int]) -> None:
        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.status.say(f"Copied {shortened(text, 90)}")

        if len(ids) < WORTH_A_JOB:
            self.session.edit(lambda library: exporter.snippet(library, ids, kind), done)
        else:
            self.session.job("Copying", exporter.snippet, ids, kind, done=done)
