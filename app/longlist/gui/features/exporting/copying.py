"""Copying citations and formatted references of the selected papers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from longlist.formats.registry import ExportFormat
from longlist.gui.features.exporting import styles
from longlist.gui.panes import PaperSelection
from longlist.gui.shell import Command, Commands, Feature, Session, StatusLine
from longlist.gui.shell.session import WORTH_A_JOB
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.exporting import exporter, rich_text
from longlist.model.export import Selection, Snippet
from longlist.model.names import counted

_SNIPPETS = {
    Command.COPY_CITE: Snippet.CITE,
    Command.COPY_PANDOC: Snippet.PANDOC,
    Command.COPY_LINK: Snippet.LINK,
    Command.COPY_BIBTEX: Snippet.BIBTEX,
}


def copy_rich_text(copied: rich_text.RichText) -> None:
    data = QMimeData()
    data.setText(copied.exported.text)
    data.setHtml(copied.html)
    QGuiApplication.clipboard().setMimeData(data)


@dataclass(eq=False)
class Copying(Feature):
    session: Session
    commands: Commands
    status: StatusLine
    pick: Pick
    selection: PaperSelection

    def set_up(self) -> None:
        self._settings = self.session.library.settings
        for command, kind in _SNIPPETS.items():
            self.commands.bind(command, partial(self._copy_snippet, kind), self.selection.has_selected)
        self.commands.bind(Command.COPY_REFERENCES, self._copy_references, self.selection.has_selected)
        self.commands.bind(Command.REFERENCE_STYLE, partial(self._pick_style, self._say_style))

    def _copy_snippet(self, kind: Snippet) -> None:
        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.status.say(f"Copied {shortened(text, 90)}")

        ids = self.selection.selected()
        self._run(len(ids), done, exporter.snippet, ids, kind)

    def _copy_references(self) -> None:
        self._copy_references_of(Selection("References", ids=tuple(self.selection.selected())))

    def _copy_references_of(self, papers: Selection) -> None:
        format, style = ExportFormat.REFERENCES, styles.chosen(self._settings)
        name = styles.known(self._settings)[style]

        def done(copied: rich_text.RichText) -> None:
            copy_rich_text(copied)
            said = [f"Copied {counted(copied.exported.papers, 'reference')} in the style {name}."]
            again = partial(self._pick_style, partial(self._copy_references_of, papers))
            self.status.say(
                " ".join([*said, *map(str, copied.exported.problems[:1])]), {"Another style": again}
            )

        self._run(len(papers.ids), done, rich_text.of, papers, format, replace(format.defaults, style=style))

    def _pick_style(self, then: Callable[[], object]) -> None:
        def use(style: str) -> None:
            self._settings.set(styles.STYLE, style)
            then()

        chosen = styles.chosen(self._settings)
        choices = [
            Choice(name, partial(use, style), "check" if style == chosen else "")
            for style, name in styles.known(self._settings).items()
        ]
        own = partial(styles.ask_for_file, self.window, self.session, use, self.session.report)
        self.pick("Style of references", [*choices, Choice(styles.ANOTHER, own, "file")])

    def _say_style(self) -> None:
        name = styles.known(self._settings)[styles.chosen(self._settings)]
        self.status.say(f"References are now set in the style {name}.")

    def _run(
        self, size: int, done: Callable[[Any], None], work: Callable[..., object], *arguments: object
    ) -> None:
        if size < WORTH_A_JOB:
            self.session.edit(lambda library: work(library, *arguments), done)
        else:
            self.session.job("Copying", work, *arguments, done=done)
