"""Highlighting words of the abstract, and the list of highlights with their comments under it."""

import re
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from longlist.gui.panes import PaperSelection, ReaderPane
from longlist.gui.shell import Command, Commands, Edits, Feature
from longlist.gui.widgets.buttons import button, popup_menu, tool_button
from longlist.gui.widgets.dialogs import TextQuestion
from longlist.gui.widgets.labels import label, shortened
from longlist.gui.widgets.layouts import add_all, clear, column, framed, row
from longlist.gui.widgets.pager import Pager
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.organising import highlighting
from longlist.model.paper import COLOURS, Highlight
from longlist.system.settings import Setting, Settings
from longlist.text.anchors import anchor, locate, whole_words

COLOUR = Setting("highlight_colour", "yellow")
_OFFERED = ("yellow", "green", "blue", "pink", "purple", "orange")
_CARDS_AT_ONCE = 10  # each takes a few milliseconds
_SENTENCE = re.compile(r"\S.*?(?:(?<!e\.g)(?<!i\.e)(?<!\bal)[.!?](?=\s+[^a-z\s])|$)", re.MULTILINE)


@dataclass(eq=False)
class Highlights(Feature):
    settings: Settings
    commands: Commands
    edits: Edits
    theme: Theme
    pick: Pick
    reader: ReaderPane
    selection: PaperSelection

    def set_up(self) -> None:
        self._view = self.reader.abstract
        self._clicked: Highlight | None = None  # the one that the floating bar is about
        self._listed: object = None
        bar = row(spacing=0, margins=3)
        for colour in _OFFERED:
            swatch = tool_button(f"Highlight in {colour}", partial(self._paint, colour))
            bar.addWidget(self.theme.decorate(swatch, "swatch", colour))
        self._remover = button("Remove", self._remove_clicked, "link")
        for link in (button("Comment…", self._comment, "link"), self._remover):
            link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            bar.addWidget(link)
        self._bar = framed(bar, "floating")
        self._bar.setParent(self.reader.scroller.widget())
        self._bar.hide()
        self._cards = column(spacing=6)
        self._pager = Pager("highlights", _CARDS_AT_ONCE)
        self._pager.turned.connect(self._show_again)
        self._frame = framed(column(self._pager, self._cards, spacing=6))
        self._frame.hide()
        self.reader.under_abstract.addWidget(self._frame)
        for command in (Command.HIGHLIGHT, Command.COMMENT):
            self.commands.bind(command, partial(self._highlight, command is Command.COMMENT), self._has_words)
        self.reader.paper_shown.connect(self._show)
        self.theme.changed.connect(self._show_again)
        self._view.rendered.connect(self._mark)
        self._view.selectionChanged.connect(self._forget_click)
        self._view.installEventFilter(self)  # for the menu key
        self._view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent):
            self._notice_click(event.pos())
            self._show_menu(event.globalPos())
            return True
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            self._notice_click(event.position().toPoint())
        return False

    def _has_words(self) -> bool:
        return self.selection.has_shown() and bool(self.reader.pdf.reading or self._view.text)

    def _highlight(self, with_comment: bool) -> None:
        if self.reader.pdf.reading:
            self.reader.pdf.highlight_wanted.emit(with_comment)
        elif with_comment:
            self._comment()
        else:
            self._add()

    def _show_again(self) -> None:
        self._listed = None
        self._show()

    def _notice_click(self, point: QPoint) -> None:
        """A click on a highlight offers to recolour it, comment on it or remove it."""
        view, self._clicked = self._view, None
        if self.reader.paper and not view.textCursor().hasSelection() and not view.anchorAt(point):
            at, _ = view.stretch_of(view.cursorForPosition(point))
            for each in self.reader.paper.highlights:
                if (place := locate(view.text, each)) and place[0] <= at <= place[1]:
                    self._clicked = each
        self._place_bar()

    def _forget_click(self) -> None:
        self._clicked = None
        self._place_bar()

    def _place_bar(self) -> None:
        """The colours float above the start of the words, or below their end if the top is out of sight."""
        view, page = self._view, self._bar.parentWidget()
        place = self._clicked and locate(view.text, self._clicked)
        cursor = view.cursor_over(*place) if place else view.textCursor()
        self._remover.setVisible(bool(place))
        self._bar.setVisible(cursor.hasSelection())
        if cursor.hasSelection() and page:
            size, ends = self._bar.sizeHint(), []
            for position in (cursor.selectionStart(), cursor.selectionEnd()):
                cursor.setPosition(position)
                ends.append(view.cursorRect(cursor).translated(view.mapTo(page, QPoint())))
            left = max(min(ends[0].left(), page.width() - size.width() - 8), 0)
            top = ends[0].top() - size.height() - 3
            if top < self.reader.scroller.verticalScrollBar().value():
                top = ends[1].bottom() + 4
            self._bar.setGeometry(left, top, size.width(), size.height())
            self._bar.raise_()

    def _show_menu(self, point: QPoint) -> None:
        menu, has_selection = popup_menu(self._view), self._view.textCursor().hasSelection()
        menu.addAction("Copy", self._view.copy).setEnabled(has_selection)
        menu.addSeparator()
        for colour in _OFFERED if has_selection or self._clicked else ():
            icon = self.theme.icon("swatch", colour)
            menu.addAction(icon, f"Highlight in {colour}", partial(self._paint, colour))
        if self._clicked:
            menu.addAction("Comment…", self._comment)
            menu.addAction("Remove the highlight", self._remove_clicked)
        else:
            menu.addActions([self.commands[Command.HIGHLIGHT], self.commands[Command.COMMENT]])
        menu.popup(point)

    def _paint(self, colour: str) -> None:
        if self._clicked:
            self._recolour(self._clicked, colour)
        else:
            self._add(colour)

    def _comment(self) -> None:
        if self._clicked:
            self._ask_comment(self._clicked, *self.selection.shown())
        else:
            self._add(with_comment=True)

    def _recolour(self, words: Highlight, colour: str) -> None:
        self.edits.make(f"The highlight is {colour}.", highlighting.recolour, words.id, colour)

    def _remove_clicked(self) -> None:
        if self._clicked:
            self._remove(self._clicked)

    def _remove(self, words: Highlight) -> None:
        message = "Removed the highlight and its comment." if words.comment else "Removed the highlight."
        self.edits.make(message, highlighting.remove, words.id)

    def _add(self, colour: str = "", with_comment: bool = False) -> None:
        """Without a selection the user picks a sentence, which needs no mouse."""
        if colour:
            self.settings.set(COLOUR, colour)
        colour = self.settings.get(COLOUR) if self.settings.get(COLOUR) in COLOURS else COLOUR.default
        text, cursor = self._view.text, self._view.textCursor()
        (paper,) = self.selection.shown()

        def highlight(start: int, end: int) -> None:
            words = replace(anchor(text, *whole_words(text, start, end)), colour=colour)
            if with_comment:
                self._ask_comment(words, paper)
            else:
                self.edits.make("Highlighted.", highlighting.add, paper, words)

        if cursor.hasSelection():
            highlight(*self._view.stretch_of(cursor))
            cursor.clearSelection()
            self._view.setTextCursor(cursor)
        else:
            choices = [
                Choice(found[0], partial(highlight, *found.span())) for found in _SENTENCE.finditer(text)
            ]
            self.pick("Highlight a sentence, or select words in the abstract first", choices)

    def _ask_comment(self, words: Highlight, paper: int) -> None:
        def save(library: Library, text: str) -> None:
            if words.id:
                highlighting.comment(library, words.id, text, based_on=words.comment)
            else:
                highlighting.add(library, paper, replace(words, comment=text))

        prompt = f"A comment on “{shortened(words.quote, 160)}”"
        message = "Saved the comment." if words.id else "Highlighted."
        self.edits.ask_text(TextQuestion("Comment", prompt, "Save", words.comment), message, save)

    def _mark(self) -> None:
        marks = []
        for each in self.reader.paper.highlights if self.reader.paper else ():
            if place := locate(self._view.text, each):
                marks.append((place, self.theme.tint(each.colour)[1]))
        self._view.set_marks("highlights", marks)

    def _show(self) -> None:
        paper = self.reader.paper
        if paper and (paper.id, paper.abstract, paper.highlights) != self._listed:
            self._listed = paper.id, paper.abstract, paper.highlights
            self._mark()
            clear(self._cards)
            places = {each: locate(self._view.text, each) for each in paper.highlights}
            in_order = sorted(places, key=lambda each: places[each] or (len(self._view.text), 0))
            shown = in_order[self._pager.page_of([each.id for each in in_order])]
            add_all(self._cards, [self._card(each, paper.id, is_placed=bool(places[each])) for each in shown])
            self._frame.setVisible(bool(places))
            self._forget_click()

    def _card(self, words: Highlight, paper: int, *, is_placed: bool) -> QWidget:
        recolour, remove = partial(self._recolour, words), partial(self._remove, words)
        colours = [Choice(each.capitalize(), partial(recolour, each), "swatch", each) for each in _OFFERED]
        swatch = tool_button("Change the colour", partial(self.pick, "Colour", colours))
        tools = row(
            self.theme.decorate(swatch, "swatch", words.colour),
            self.theme.decorate(tool_button("Comment", partial(self._ask_comment, words, paper)), "edit"),
            self.theme.decorate(tool_button("Remove the highlight", remove), "close"),
            spacing=0,
        )
        texts = [label(f"“{shortened(words.quote, 110) if is_placed else words.quote}”", "muted", wrap=True)]
        if not is_placed:
            texts.append(label("No longer found in the abstract", "caption", wrap=True))
        if words.comment:
            texts.append(label(words.comment, wrap=True))
        for text in texts:
            text.setMinimumWidth(1)
        layout = row(column(*texts, spacing=2), column(tools, None), margins=(10, 6, 4, 6))
        layout.setStretch(0, 1)
        return framed(layout, "card")
