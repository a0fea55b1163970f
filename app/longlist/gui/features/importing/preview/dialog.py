"""The import preview of one file or pasted text. Accepting it gives the options to import with."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from longlist.formats.input.encodings import ENCODINGS
from longlist.formats.input.options import Join, ReadOptions, Split
from longlist.formats.registry import ImportFormat
from longlist.gui.features.importing.preview.choices import ReadOptionsForm
from longlist.gui.features.importing.preview.list_panel import ListPanel
from longlist.gui.features.importing.preview.mapping import ColumnMapping
from longlist.gui.features.importing.preview.papers import RecordsTable
from longlist.gui.shell import LatestQuery, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import Dialog
from longlist.gui.widgets.labels import ElidedLabel, WarningBox, joined, label, tooltip
from longlist.gui.widgets.layouts import column, framed, row
from longlist.gui.widgets.painting import is_dark, python_offset
from longlist.gui.widgets.timers import single_shot
from longlist.library.importing import previewing
from longlist.library.importing.previewing import ImportPreview, Origin
from longlist.library.organising import reading_lists
from longlist.library.organising.field_texts import text_of
from longlist.model.errors import LonglistError
from longlist.model.names import PASTED, counted
from longlist.model.reading_list import NAME_JOINT
from longlist.model.record import Problem, Record
from longlist.text.plain import to_plain

_TYPING_MILLISECONDS = 150


class PreviewDialog(Dialog):
    chosen = Signal(ReadOptions)
    skipped = Signal()

    def __init__(self, parent: QWidget, session: Session, origin: Origin, place: str = "") -> None:
        """`place` says which of several files this is; such a file can be skipped."""
        super().__init__(parent, "Import preview")
        self._origin = origin
        self._reading = LatestQuery(session)
        self._asked = ReadOptions()
        self._columns: tuple[str, ...] = ()
        self._edits: list[Join | Split] = []
        self.preview: ImportPreview | None = None  # None while it is being read
        self._pause = single_shot(self, self._read, _TYPING_MILLISECONDS)
        self._build(origin.name if isinstance(origin, Path) else PASTED, place)
        self.choices.changed.connect(self._choices_changed)
        self.mapping.changed.connect(self._columns_changed)
        self.table.selectionModel().currentChanged.connect(self._show_paper)
        self.text.cursorPositionChanged.connect(self._enable)
        self.list.changed.connect(self._show_count)
        self._naming = LatestQuery(session)
        self._naming.run(
            lambda library, _: [each.name for each in reading_lists.everything(library)],
            self.list.offer_names,
        )
        self._read()

    def _build(self, name: str, place: str) -> None:
        self.summary, self.doubts = label("Reading…", "muted"), WarningBox()
        self.choices = ReadOptionsForm(is_pasted=isinstance(self._origin, str))
        self.mapping = ColumnMapping()
        self.mapping.hide()
        doubt_colour = QColor(255, 190, 60, 40 if is_dark(self.palette()) else 55)
        self.table = RecordsTable(doubt_colour)
        self.list = ListPanel(self, name, doubt_colour)
        self.list.hide()
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The selected paper")
        flags = Qt.TextInteractionFlag
        self.text.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.join = self._tool("Join with previous", "Ctrl+J", self._join)
        self.split = self._tool("Split at cursor", "Ctrl+K", self._split)
        self.undo = self._tool("Undo", "Ctrl+Z", self._undo)
        self.next_doubt = self._tool("Next to check", "Ctrl+G", self._go_to_doubt)
        hint = ElidedLabel("muted", "To split a paper, click in its text where the second one starts.")
        self._tools = framed(row(self.join, self.split, self.undo, self.next_doubt, 6, hint, None))
        self._tools.hide()
        papers = column(self.table, self.text, self._tools)
        papers.setStretch(0, 3)
        papers.setStretch(1, 2)
        self.problems = ElidedLabel("error")
        self.as_dump = button("Read as a dump instead", self._read_as_dump)
        self.as_dump.hide()
        buttons = self.button_box("Import", self._import, {"Skip this file": self._skip} if place else {})
        top = row(ElidedLabel("heading", name), None, label(place, "muted"))
        self._records = framed(row(self.mapping, papers))
        middle = column(self._records, self.list)
        bottom = row(self.as_dump, self.problems, None, buttons)
        body = column(top, self.summary, self.doubts, 2, self.choices, 2, middle, bottom, margins=18)
        body.setStretchFactor(middle, 1)
        self.setLayout(body)
        self.fit_on_screen(self.fontMetrics().averageCharWidth() * 150, self.fontMetrics().height() * 42)
        self.table.setFocus()

    def _tool(self, text: str, keys: str, run: Callable[[], None]) -> QPushButton:
        made = button(text, run)
        made.setShortcut(QKeySequence(keys))
        made.setToolTip(f"{text} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
        return made

    def _choices_changed(self) -> None:
        new, old = self.choices.options, self._asked
        # Joins and columns are by position, which means something else once the file is divided differently.
        if replace(new, venue="", year=None, encoding="") != replace(old, venue="", year=None, encoding=""):
            self._edits, self._columns = [], ()
        self._asked = new
        if self.preview and self.preview.lines and new == replace(old, venue=new.venue, year=new.year):
            # A list's lines do not depend on these, and a long list takes seconds to read.
            options = replace(self.preview.options, venue=new.venue, year=new.year)
            self.preview = replace(self.preview, options=options)
            return
        self._wait()
        self._pause.start()

    def _columns_changed(self) -> None:
        self._columns = self.mapping.fields
        self._read()

    def _wait(self) -> None:
        self._reading.cancel()
        self.preview = None
        self._enable()

    def _read(self) -> None:
        self._wait()
        origin, options = self._origin, replace(self._asked, columns=self._columns)
        self._reading.run(
            lambda _, progress: previewing.preview(origin, options, progress), self._show, self._fail
        )

    def _fail(self, error: LonglistError) -> None:
        self._show(ImportPreview(self._asked, problems=(Problem("", None, str(error)),)))

    def _show(self, preview: ImportPreview) -> None:
        self.preview = preview
        self.choices.reflect(preview)
        self.mapping.setVisible(preview.format is ImportFormat.TABLE)
        self.mapping.show_columns(preview.columns)
        self._tools.setVisible(preview.format is ImportFormat.DUMP)
        is_list = preview.format is ImportFormat.PAPER_LIST
        takes_focus = is_list and self.list.isHidden() and self.focusWidget() in (self.table, None)
        for part, is_shown in ((self.list, is_list), (self.as_dump, is_list), (self._records, not is_list)):
            part.setVisible(is_shown)
        if takes_focus:
            self.list.table.setFocus()
        has_content = bool(preview.records or preview.lines)
        listed = [f"Line {one.line}: {one.message}" if one.line else one.message for one in preview.problems]
        # With nothing to import, the reason is the main thing to read.
        warnings = preview.doubts + (() if has_content else tuple(listed[:1]))
        self.doubts.setText("\n".join(warnings))
        count = f"{len(listed)} problems. " if len(listed) > 1 else ""
        self.problems.setText(count + listed[0] if listed and has_content else "")
        self.problems.setToolTip(tooltip("\n".join(listed[:15])))
        if is_list:
            self.list.show_lines(preview.lines)
            self._show_count()
        else:
            self._show_papers(self.table.row)

    def _show_count(self) -> None:
        if self.preview:
            self.summary.setText(joined(" · ", self.preview.label, self.list.summary))
            self.verb.setText(f"Import {counted(self.list.papers).title()}")
        self._enable()

    def _read_as_dump(self) -> None:
        self.choices.format.setCurrentIndex(self.choices.format.findData(ImportFormat.DUMP.value))
        self.choices.format.setFocus()

    def _show_papers(self, row: int) -> None:
        preview = self.preview
        if preview is None:
            return
        records = previewing.edited(preview.records, self._edits)
        self.table.show_papers(records, row, marks_doubts=preview.format is ImportFormat.DUMP)
        papers = counted(len(records))
        encoding = ENCODINGS.get(preview.encoding, preview.encoding)
        extent = papers if preview.is_whole else f"the first {papers}"
        self.summary.setText(joined(" · ", preview.label, encoding, extent))
        self.verb.setText(f"Import {papers.title()}" if preview.is_whole and records else "Import")
        self._show_paper()

    def _show_paper(self) -> None:
        record = self.table.papers.rows[self.table.row] if self.table.row >= 0 else Record()
        can_split = self.preview is not None and self.preview.format is ImportFormat.DUMP
        # An abstract that can be split is shown alone, so that the cursor is at a position in it.
        self.text.setPlainText(record.abstract if can_split else _described(record))
        self._enable()

    def _enable(self) -> None:
        is_ready, row = self.preview is not None, self.table.row
        cursor = self.text.textCursor()
        self.verb.setEnabled(
            bool(self.preview and (self.list.papers if self.preview.lines else self.preview.records))
        )
        self.join.setEnabled(is_ready and row > 0)
        self.split.setEnabled(is_ready and not cursor.atStart() and not cursor.atEnd())
        self.undo.setEnabled(is_ready and bool(self._edits))
        self.next_doubt.setEnabled(bool(self.preview and self.preview.doubts))

    def _join(self) -> None:
        self._edits.append(Join(self.table.row + 1))
        self._show_papers(self.table.row - 1)

    def _split(self) -> None:
        abstract = self.table.papers.rows[self.table.row].abstract
        offset = python_offset(abstract, self.text.textCursor().selectionStart())
        # A click seldom lands exactly between two words.
        while 0 < offset < len(abstract) and all(map(_is_in_a_word, abstract[offset - 1 : offset + 1])):
            offset -= 1
        if abstract[:offset].strip() and abstract[offset:].strip():
            self._edits.append(Split(self.table.row + 1, offset))
            self._show_papers(self.table.row + 1)

    def _undo(self) -> None:
        self._show_papers(self._edits.pop().position - 1)

    def _go_to_doubt(self) -> None:
        papers, start = self.table.papers, self.table.row + 1
        rows = (*range(start, papers.rowCount()), *range(start))
        if (row := next(filter(papers.is_doubtful, rows), None)) is not None:
            self.table.go_to(row)
            self.table.scrollTo(self.table.currentIndex(), self.table.ScrollHint.PositionAtCenter)

    def _import(self) -> None:
        if self.preview:
            options = replace(self.preview.options, edits=tuple(self._edits))
            if self.preview.lines:
                options = self.list.with_choices(options)
            self.accept()
            self.chosen.emit(options)

    def _skip(self) -> None:
        self.accept()
        self.skipped.emit()

    def done(self, result: int) -> None:
        self._pause.stop()
        self._reading.cancel()
        self._naming.cancel()
        super().done(result)


def _is_in_a_word(character: str) -> bool:
    return character.isalpha() and character < "\u2e80"  # Chinese and Japanese have no spaces to find


def _described(record: Record) -> str:
    citation = record.citation
    facts = {
        "Title": to_plain(citation.full_title),
        "Authors": "; ".join(author.name for author in citation.authors),
        "Venue": joined(" · ", citation.venue_and_year, citation.decision.capitalize()),
        "Key": record.key,
        "Tags": ", ".join(record.tags),
        "Lists": ", ".join(NAME_JOINT.join(path) for path in record.lists),
        "Section": record.section,
        "Remark": record.remark,
        "Note": record.note,
    }
    further = (
        (field.label, text_of(field.name, value)[:300])
        for field, value in citation.fields()
        if field.name not in ("title", "subtitle", "authors", "venue", "decision")
    )
    lines = "\n".join(f"{name}: {value}" for name, value in (*facts.items(), *further) if value)
    return f"{lines}\n\n{record.abstract}".strip()
