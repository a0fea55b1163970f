"""Highlighting words of a PDF, adding notes to its pages, and changing either."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, Qt

from longlist.gui.features.reading.colour_bar import ColourBar
from longlist.gui.panes import ReaderPane
from longlist.gui.panes.reader.pdf.selection import TextSelection
from longlist.gui.shell import Command, Commands, Edits, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps, popup_menu
from longlist.gui.widgets.dialogs import TextQuestion
from longlist.gui.widgets.files import choose_new_file
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.pdfs import annotating
from longlist.model.attachment import INKS, Annotation, position_of
from longlist.model.errors import InputError
from longlist.model.names import counted
from longlist.model.pdf import Box
from longlist.system.settings import Setting
from longlist.text.page_text import boxes_of, position_at, quotation, whole_words

if TYPE_CHECKING:
    from longlist.gui.panes.reader.pdf.view import PdfView
    from longlist.gui.panes.reader.pdf.viewer import PdfViewer

COLOUR = Setting("pdf_highlight_colour", "yellow")
_NOTE_SIZE = 18  # points
_SENTENCE = re.compile(r"\S.*?(?:(?<!e\.g)(?<!i\.e)(?<!\bal)[.!?](?=\s+[^a-z\s])|\Z)", re.DOTALL)


@dataclass(eq=False)
class Annotating(Feature):
    session: Session
    commands: Commands
    edits: Edits
    status: StatusLine
    theme: Theme
    pick: Pick
    reader: ReaderPane

    def set_up(self) -> None:
        bind, tab = self.commands.bind, self.reader.pdf
        bind(Command.NOTE_ON_PAGE, self._add_note, lambda: tab.reading)
        bind(Command.ADOPT_ANNOTATIONS, self._adopt_all, lambda: tab.reading and tab.reading.not_adopted)
        bind(Command.SAVE_ANNOTATED_COPY, self._ask_for_copy, self.reader.has_pdf)
        tab.highlight_wanted.connect(lambda with_comment: self._comment() if with_comment else self._paint())
        tab.viewer_made.connect(self._set_up_view)

    @property
    def _viewer(self) -> "PdfViewer":
        assert self.reader.pdf.viewer
        return self.reader.pdf.viewer

    @property
    def _view(self) -> "PdfView":
        return self._viewer.view

    @property
    def _file(self) -> int:
        return self.reader.pdf.file.id if self.reader.pdf.file else 0

    def _set_up_view(self) -> None:
        steps: Steps = {
            "Comment…": self._comment,
            "Copy": self._copy,
            "Remove": self._remove,
            "Adopt": self._adopt,
        }
        self.bar = ColourBar(self.theme, self._view, self._paint, steps)
        self._view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._view.customContextMenuRequested.connect(self._show_menu)
        self._viewer.delete_wanted.connect(self._remove)

    def _show_menu(self, point: QPoint) -> None:
        view, menu = self._view, popup_menu(self._view)
        if not view.selection:
            view.choose(clicked=view.annotation_at(QPointF(point)) or view.clicked)
        is_editable = view.selection or (view.clicked and view.clicked.id)
        menu.addAction("Copy", self._copy).setEnabled(bool(view.selection or view.clicked))
        menu.addSeparator()
        for colour in INKS if is_editable else ():
            menu.addAction(
                self.theme.icon("swatch", colour), f"Highlight in {colour}", partial(self._paint, colour)
            )
        if is_editable:
            menu.addAction("Comment…", self._comment)
        if view.clicked:
            menu.addAction(*(("Remove", self._remove) if view.clicked.id else ("Adopt", self._adopt)))
        menu.addSeparator()
        menu.addAction("Add a note here…", partial(self._add_note, QPointF(point)))
        menu.addActions([self.commands[Command.FIND_IN_PDF], self.commands[Command.DARK_PAGES]])
        menu.popup(view.viewport().mapToGlobal(point))

    def _copy(self) -> None:
        self._view.copy()
        self._view.choose()
        self.status.say("Copied.")

    def _paint(self, colour: str = "") -> None:
        if colour:
            self.session.library.settings.set(COLOUR, colour)
        if (clicked := self._view.clicked) and clicked.id:
            self.edits.make("Changed the colour.", annotating.recolour, clicked.id, self._ink)
        else:
            self._highlight(with_comment=False)

    def _comment(self) -> None:
        if not ((clicked := self._view.clicked) and clicked.id):
            self._highlight(with_comment=True)
            return

        def save(library: Library, text: str) -> None:
            annotating.comment(library, clicked.id, text, based_on=clicked.comment)

        self.edits.ask_text(_question(clicked), "Saved the comment.", save)

    def _remove(self) -> None:
        if (clicked := self._view.clicked) and clicked.id:
            what = (
                "note"
                if clicked.kind == "note"
                else "highlight and its comment"
                if clicked.comment
                else "highlight"
            )
            stays = " The PDF itself still has it." if clicked.is_in_file else ""
            self.edits.make(f"Removed the {what}.{stays}", annotating.remove, clicked.id)

    def _adopt(self) -> None:
        if clicked := self._view.clicked:
            self._adopt_these([clicked])

    def _adopt_all(self) -> None:
        self._adopt_these(self._viewer.not_adopted)

    def _adopt_these(self, in_file: list[Annotation]) -> None:
        def message(count: int) -> str:
            return f"Adopted {counted(count, 'highlight or note', 'highlights and notes')}."

        self.edits.make(message, annotating.adopt, self._file, in_file)

    @property
    def _ink(self) -> str:
        return INKS.get(self.session.library.settings.get(COLOUR), INKS[COLOUR.default])

    def _highlight(self, *, with_comment: bool) -> None:
        """Without a selection the user picks a sentence of the page, which needs no mouse."""
        view, file, pdf = self._view, self._file, self._view.pdf

        def highlight(selection: TextSelection) -> None:
            if view.pdf is not pdf:  # a fetch may end while a sentence is being picked
                self.status.say("Another file is on show now, so nothing was highlighted.")
                return
            marked = list(filter(None, (self._highlight_on(page, selection) for page in selection.pages)))
            view.choose()
            if marked and with_comment:
                self._ask_comment(file, marked, "Highlighted.")
            elif marked:
                self.edits.make("Highlighted.", annotating.add, file, marked)

        if view.selection:
            highlight(view.selection)
        elif (content := view.content_of(view.page)) and content.text.strip():
            spans = (found.span() for found in _SENTENCE.finditer(content.text))
            choices = [
                Choice(quotation(content.text, *span), partial(highlight, TextSelection.of(view.page, span)))
                for span in spans
            ]
            self.pick("Highlight a sentence of this page, or select words first", choices)
        else:
            self.status.say("This page has no text to highlight. You can add a note to it.")

    def _highlight_on(self, page: int, selection: TextSelection) -> Annotation | None:
        if not (content := self._view.content_of(page)):
            return None
        start, end = whole_words(content.text, *selection.span_on(page, content))
        if not (boxes := boxes_of(content, start, end)):
            return None
        return replace(self._new(page, boxes, start), quote=quotation(content.text, start, end))

    def _add_note(self, position: QPointF | None = None) -> None:
        """Without a position it goes in the left margin, as high as the view is."""
        view = self._view
        corner = view.layout_of_pages.area(view.page).topLeft() - view.offset
        margin = _NOTE_SIZE * view.layout_of_pages.scale
        if point := view.point_at(
            position or QPointF(max(corner.x(), 0) + margin, max(corner.y(), 0) + 2 * margin)
        ):
            half = _NOTE_SIZE / 2
            box = Box(point.x - half, point.y - half, point.x + half, point.y + half)
            note = self._new(point.page, [box], position_at(point.content, point.x, point.y))
            self._ask_comment(self._file, [replace(note, kind="note")], "Added the note.")

    def _new(self, page: int, boxes: list[Box], offset: int) -> Annotation:
        label = self._view.pdf.shape.labels[page] if self._view.pdf else ""
        return Annotation(
            page=page, page_label=label, colour=self._ink, position=position_of(page, boxes), offset=offset
        )

    def _ask_comment(self, file: int, marked: list[Annotation], message: str) -> None:
        def save(library: Library, text: str) -> None:
            if not text and marked[0].kind == "note":
                raise InputError("Write something, or cancel.")
            annotating.add(library, file, [replace(marked[0], comment=text), *marked[1:]])

        self.edits.ask_text(_question(marked[0]), message, save)

    def _ask_for_copy(self) -> None:
        from longlist.library.pdfs import annotated_copy

        def save(file: int, target: Path) -> None:
            self.session.job(
                "Saving the copy",
                annotated_copy.save,
                file,
                target,
                done=lambda one: self.status.say(one.summary),
            )

        if file := self.reader.pdf.file:
            suggestion = Path.home() / f"{Path(file.path).stem} (annotated).pdf"
            choose_new_file(
                self.window, "Save an annotated copy", partial(save, file.id), ["PDF (*.pdf)"], suggestion
            )


def _question(annotation: Annotation) -> TextQuestion:
    if annotation.quote:
        return TextQuestion(
            "Comment", f"A comment on “{shortened(annotation.quote, 160)}”", "Save", annotation.comment
        )
    return TextQuestion("Note", f"A note on page {annotation.page_name}", "Save", annotation.comment)
