"""Shows what a list file would change, before anything changes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCheckBox, QTextEdit, QWidget

from longlist.formats.list_file.differences import Difference, Effect
from longlist.gui.widgets.dialogs import Dialog
from longlist.gui.widgets.labels import WarningBox, label, shortened
from longlist.gui.widgets.layouts import Part, column
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted

if TYPE_CHECKING:
    from longlist.library.importing.reviewed_lists import Received
    from longlist.library.sharing.list_files import Merge

_MOST_SHOWN = 300  # of each kind
_NOTICES_SHOWN = 3


class MergeDialog(Dialog):
    """`take` is told whether the list should stay linked to the file, unless that `will_link` anyway."""

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        received: "Received",
        merge: "Merge",
        take: Callable[[bool], object],
        will_link: bool = False,
    ) -> None:
        super().__init__(parent, "Import a list" if merge.is_new else "Merge a list")
        self.changes = QTextEdit(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.changes.setAccessibleName("What will change")
        self.changes.document().setDocumentMargin(14)
        _write(self.changes, merge.differences, theme)
        notices = WarningBox()
        notices.setText("\n".join(merge.notices[:_NOTICES_SHOWN]))

        self.link = QCheckBox("&Keep the list linked to this file")
        about = label(
            "Your changes are then written to it, and other people’s are offered to you.", "muted", wrap=True
        )
        can_link = bool(received.path) and not (received.is_linked or will_link)
        verb = "Add the list" if merge.is_new else "Show the list" if merge.is_empty else "Take the changes"
        name = shortened(merge.name, 80)
        linking: list[Part] = [4, self.link, about] if can_link else []
        if will_link:
            about.setText("The list then stays linked to this file, and your changes are written to it.")
            linking = [4, about]
        self.setLayout(
            column(
                label(f"New list “{name}”" if merge.is_new else name, "title", wrap=True),
                label(_outlook(received.name, merge), wrap=True),
                *([self.changes] if merge.differences else []),
                notices,
                *linking,
                4,
                self.button_box(verb),
                margins=18,
            )
        )
        self.accepted.connect(lambda: take(self.link.isChecked()))
        self.fit_on_screen(*((680, 600) if merge.differences else (520, 0)))


def _outlook(file: str, merge: "Merge") -> str:
    if merge.is_empty:
        return f"Your list already has everything that is in {file}."
    if merge.is_new:
        return f"{file} has {counted(merge.papers)}, {merge.new_papers:,} of them new to your library."
    removes = any(one.effect is Effect.REMOVED for one in merge.differences)
    safe = "Your own changes are kept" + (", and removed papers stay in your library." if removes else ".")
    return f"From {file}: {merge.summary}. {safe}"


def _write(view: QTextEdit, differences: Sequence[Difference], theme: Theme) -> None:
    """Through a cursor, so that nothing in the file is taken for markup."""
    cursor = QTextCursor(view.document())

    def add(text: str, above: int, *, is_bold: bool = False, colour: str = "", indent: int = 0) -> None:
        block, letters = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(0 if cursor.atStart() else above)
        block.setLeftMargin(indent)
        letters.setFontWeight(QFont.Weight.Bold if is_bold else QFont.Weight.Normal)
        if colour:
            letters.setForeground(theme.colour(colour))
        if not cursor.atStart():
            cursor.insertBlock(block)
        cursor.insertText(text, letters)

    for effect in Effect:
        if alike := [one for one in differences if one.effect is effect]:
            is_conflict = effect is Effect.CONFLICT
            heading = "Conflicts" if is_conflict else effect.capitalize()
            add(f"{heading} ({len(alike):,})", 18, is_bold=True, colour="error_text" if is_conflict else "")
            for one in alike[:_MOST_SHOWN]:
                add(one.subject, 7, indent=12)
                for line in one.detail.splitlines():
                    add(line, 1, colour="muted", indent=28)
            if len(alike) > _MOST_SHOWN:
                add(f"And {len(alike) - _MOST_SHOWN:,} more.", 7, colour="muted", indent=12)
    view.moveCursor(QTextCursor.MoveOperation.Start)
