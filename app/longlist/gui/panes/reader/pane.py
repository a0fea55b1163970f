"""The reader: one paper with the user's work on it, or what several selected papers have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.panes.reader.abstract_page import AbstractPage
from longlist.gui.panes.reader.body import ReaderBody
from longlist.gui.panes.reader.header import FieldHits
from longlist.gui.panes.reader.no_paper import NoPaper
from longlist.gui.panes.reader.pdf.tab import PdfTab
from longlist.gui.panes.reader.record.tab import RecordTab
from longlist.gui.panes.reader.record.typed_fields import TypedField, TypedFields
from longlist.gui.panes.reader.several import TITLES_SHOWN, SeveralPapers
from longlist.gui.panes.reader.writing import WritingDock
from longlist.gui.panes.typed_cells import TypedCell, TypedCells
from longlist.gui.shell import Commands, LatestQuery, Session
from longlist.gui.shell.self_saving import SelfSavingEdit, TextKeeper
from longlist.gui.widgets.layouts import column, framed, styled
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.organising import record_sheets
from longlist.library.searching import browsing, summaries
from longlist.library.searching.browsing import Context, PaperIdentity
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError
from longlist.model.names import counted
from longlist.model.paper import Headline, Paper
from longlist.model.progress import Progress, silently
from longlist.model.query import Field
from longlist.model.scope import Scope, Shelf
from longlist.model.summary import Summary

_FEW = 500  # papers that are summed up at once, and not on a thread
_SUMMED_UP = (
    Changed.PAPERS | Changed.MARKS | Changed.TAGS | Changed.PAPER_TAGS | Changed.LISTS | Changed.LIST_ENTRIES
)


@dataclass(frozen=True, slots=True)
class Subject:
    """What the reader is asked to show."""

    row: Row | None = None
    list_id: int | None = None  # the list whose remark is shown
    sought: object = None  # what `hits` looks for
    hits: FieldHits = field(default=lambda text, field: [], compare=False)
    several: Sequence[int] = ()  # shown instead of the row


class ReaderPane(QStackedWidget):
    """Features add their parts to `under_tags`, `under_abstract` and `related`.

    A page such as triage can borrow `body`. Its paper is then the selection, for every command.
    """

    paper_shown = Signal()  # another paper, none, or the same one changed
    summed_up = Signal()  # `summary` is new
    handed_over = Signal()  # to a borrower, or back
    field_wanted = Signal()
    tag_removed = Signal(str)
    list_removed = Signal(int)
    left = Signal()  # the keyboard's focus should go back to the papers

    def __init__(
        self, session: Session, browser: Browser, cells: TypedCells, theme: Theme, commands: Commands
    ) -> None:
        super().__init__()
        styled(self, "page")
        self.paper: Paper | None = None
        self.summary = Summary()
        self.is_reading = False  # it is lent to reading mode, and still follows the selection
        self._borrower: QWidget | None = None
        self._session, self._browser, self._commands = session, browser, commands
        self._subject = self._selected = Subject()  # they differ while the reader is lent
        self._summing = LatestQuery(session)
        self.scroller = page = AbstractPage(theme, commands)
        self.header, self.abstract = page.header, page.abstract
        self.under_tags, self.under_abstract, self.related = (
            page.under_tags,
            page.under_abstract,
            page.related,
        )
        self.typed, self._cells = TypedFields(session, self), cells
        self.record, self.pdf = RecordTab(self.typed), PdfTab(session, theme, commands)
        self.several, self._dock = SeveralPapers(theme, commands), WritingDock(session, browser, cells)
        self.note, self.remark, self.form = self._dock.note, self._dock.remark, self._dock.form
        self.body = ReaderBody(theme, page, self.record, self.pdf, self._dock, self.several)
        self.tabs, self.bar, self.heading = self.body.tabs, self.body.bar, self.body.heading
        self._holder, self.no_paper = framed(column(self.body)), NoPaper(browser, theme, commands)
        self.addWidget(self.no_paper)
        self.addWidget(self._holder)
        self.setMinimumWidth(290)
        self._wire()

    def _wire(self) -> None:
        self.header.search_wanted.connect(self._browser.search_all)
        for marks in (self.header.marks, self.several.marks):
            marks.search_wanted.connect(self._browser.search_all)
            marks.list_wanted.connect(self._go_to_list)
            marks.tag_removed.connect(self.tag_removed)
            marks.list_removed.connect(self.list_removed)
        for signal in (self.note.editor.left, self.remark.left, self.record.left, self.form.left):
            signal.connect(self._leave)
        for scroller in (self.scroller, self.several):
            scroller.focus_dropped.connect(self._leave)
        self.tabs.currentChanged.connect(self._load_record)
        for signal in (self.tabs.currentChanged, self.typed.settled, self._cells.settled):
            signal.connect(self._count_refused)
        self.body.field_wanted.connect(self.field_wanted)
        self.body.refused_wanted.connect(self._go_to_refused)
        self._session.changed.connect(self._notice)

    @property
    def is_lent(self) -> bool:
        return self._borrower is not None

    @property
    def editors(self) -> tuple[SelfSavingEdit, ...]:
        return self.note.editor, self.remark

    @property
    def keepers(self) -> tuple[TextKeeper, ...]:
        return *self.editors, self.typed, self._cells

    def is_typing(self) -> bool:
        focus = self.window().focusWidget()
        is_in_field = focus is not None and (focus in self.editors or self.record.isAncestorOf(focus))
        return is_in_field or self.form.is_typing()

    def has_pdf(self) -> bool:
        return self.pdf.file is not None and self.is_in_view()

    def is_in_view(self) -> bool:
        return self.body.isVisibleTo(self.window())

    def has_remark(self) -> bool:
        return self.remark.isVisibleTo(self.window())

    def show_abstract(self) -> None:
        self.body.show_tab(self.scroller)

    def show_record(self) -> None:
        self.body.show_tab(self.record)

    @property
    def shows_pdf(self) -> bool:
        return self.body.tab is self.pdf

    def show_pdf(self, file: int | None = None, page: int | None = None) -> None:
        """One of the paper's files, at the first of the words searched for on that page."""
        if file:
            self.pdf.choose(file)
        self.body.show_tab(self.pdf)
        self.pdf.setFocus()
        if page is not None:
            self.pdf.when_open(lambda viewer: viewer.view.go_to_hits(page))

    def show_next_tab(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def edit_field(self, name: str) -> None:
        if self.paper:
            self.show_record()
            if self.body.tab is self.record:  # unless the record could not be read
                self.record.start_typing(name)

    def take_focus(self) -> None:
        first = (self.abstract, self.pdf, self.tabs, self.bar.add)
        next((each for each in first if each.isVisible()), self.tabs).setFocus()

    def show_selection(self, row: Row | None, rows: Sequence[Row]) -> None:
        """`row` is the current one of the selected `rows`."""
        listed, papers = self._browser.listing, papers_among(rows)
        several = papers if len(papers) > 1 else ()
        row = None if several else next(iter(papers), row)
        self._selected = Subject(row, listed.place.list_id, listed.found.query, listed.found.hits, several)
        if not self.is_lent or self.is_reading:
            self.show_subject(self._selected)

    def show_subject(self, subject: Subject) -> None:
        if subject == self._subject:
            return
        self._subject = subject
        is_other = not self.paper or self.paper.id != subject.row
        if is_other:
            self.flush()
        self._load()
        if is_other:
            self.scroller.verticalScrollBar().setValue(0)

    def flush(self) -> None:
        """Send what has been typed to the library, ahead of the next edit."""
        for keeper in self.keepers:
            keeper.flush()

    def lend(self, borrower: QWidget, *, for_reading: bool = False) -> QWidget:
        """The borrower lays it out, calls `show_subject` unless `for_reading`, and must call `take_back`."""
        self.is_reading = for_reading
        if for_reading:
            self.show_pdf()
        else:
            self.show_abstract()
        self._hand_to(borrower, self._selected if for_reading else Subject())
        return self.body

    def take_back(self) -> None:
        if layout := self._holder.layout():
            layout.addWidget(self.body)
        self.body.show()
        self.is_reading = False
        self._hand_to(None, self._selected)

    def _hand_to(self, borrower: QWidget | None, subject: Subject) -> None:
        self._borrower = borrower
        self.body.lay_out(is_lent=self.is_lent, is_reading=self.is_reading)
        self.flush()
        self._subject = subject
        self._load()
        self._commands.refresh()
        self.handed_over.emit()

    def _leave(self) -> None:
        if self._borrower:
            self._borrower.setFocus()
        else:
            self.left.emit()

    def _go_to_list(self, list_id: int) -> None:
        self._browser.go(Scope(Shelf.LIST, list_id), row=self.paper.id if self.paper else None)
        self._browser.opened.emit()

    def take_over_from(self, other: "ReaderPane") -> None:
        """Go on with the unsaved text of a window whose library has gone."""
        for editor, old in zip(self.editors, other.editors, strict=True):
            editor.take_over_from(old)
        self.typed.take_over_from(other.typed)
        self._cells.take_over_from(other._cells)

    def scroll_page(self, direction: int) -> None:
        areas = (self.record, self.several, *([self.pdf.reading.view] if self.pdf.reading else []))
        bar = next((area for area in areas if area.isVisible()), self.scroller).verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 3 // 4)

    def _load_record(self) -> None:
        """Only while its tab is open."""
        if not self.paper or self.body.tab is not self.record:
            return
        try:
            sheet = record_sheets.load(self._session.library, self.paper.id)
        except LonglistError as error:
            self._session.report(error)
            sheet = None
        if sheet:
            self.record.show_sheet(sheet)
        elif not self.record.sheet or self.record.sheet.paper != self.paper.id:
            self.show_abstract()  # rather than the record of the paper before

    def _refused_out_of_sight(self) -> list[TypedField | TypedCell]:
        shown = self.paper.id if self.paper and self.body.tab is self.record else None
        fields = [typed for typed in self.typed.refused() if typed.sheet.paper != shown]
        return [*fields, *(typed for typed in self._cells.refused() if not self.form.shows(typed.cell))]

    def _count_refused(self) -> None:
        self.body.warn_of(len(self._refused_out_of_sight()))

    def _go_to_refused(self) -> None:
        typed = self._refused_out_of_sight()[0]
        if isinstance(typed, TypedCell):
            self._browser.go(Scope(Shelf.LIST, typed.cell.list_id), row=typed.cell.paper)
            self._browser.opened.emit()
            self.form.unfold()
        elif self.paper and self.paper.id == typed.sheet.paper:
            self.edit_field(typed.line.name)
        else:
            self._browser.go_to_paper(typed.sheet.paper)
            self._browser.opened.emit()
            self.show_record()

    def _load(self) -> None:
        subject = self._subject
        self._summing.cancel()
        try:
            loaded = _read(self._session.library, subject.row) if isinstance(subject.row, int) else None
            if loaded:
                self._show(*loaded)
            elif subject.several:
                self._sum_up_several()
        except LonglistError as error:
            self._session.report(error)
            return
        self.paper = loaded[0] if loaded else None
        self.pdf.show_paper(self.paper, lambda text: subject.hits(text, Field.PDF))
        if loaded:
            self._load_record()
        else:
            self._dock.hide_remark()
        self.no_paper.show_row(subject.row if isinstance(subject.row, SectionRow) else None)
        self._count_refused()
        self.body.show_several(bool(subject.several))
        self.setCurrentWidget(self._holder if self.paper or subject.several else self.no_paper)
        self.paper_shown.emit()

    def _sum_up_several(self) -> None:
        papers = self._subject.several
        first = papers[:TITLES_SHOWN]

        def read(library: Library, _: Progress) -> tuple[list[Headline], Summary]:
            return browsing.headlines(library, first), summaries.load(library, papers)

        def show(found: tuple[list[Headline], Summary]) -> None:
            self.several.show_papers(*found)
            self.several.setEnabled(True)
            self._keep_summary(found[1])

        self.heading.setText(f"{counted(len(papers))} selected")
        if len(papers) <= _FEW:
            show(read(self._session.library, silently))
            return
        if len(papers) != self.summary.papers:
            self.several.setEnabled(False)  # what it shows is still true of other papers
            self._keep_summary(Summary(len(papers)))
        self._summing.run(read, show)

    def _keep_summary(self, summary: Summary) -> None:
        self.summary = summary
        self.summed_up.emit()

    def _show(self, paper: Paper, identity: PaperIdentity, context: Context, summary: Summary) -> None:
        subject = self._subject
        self.scroller.show_paper(paper, context, subject.hits, subject.sought)
        self.header.marks.show_summary(summary)
        self.note.show_paper(paper, identity, subject.hits)
        is_offered = self.is_lent and not self.is_reading
        self._dock.show_entry(identity, context, subject.list_id, is_lent=self.is_lent, is_offered=is_offered)
        self._keep_summary(summary)

    def _notice(self, change: Change) -> None:
        if change.is_replacement:
            for editor in self.editors:
                editor.interrupt()
        row = self._subject.row
        # A renamed or moved section concerns no paper in particular.
        is_placed = bool(self.summary.placements) and change.touches(Changed.LIST_ENTRIES)
        is_concerned = isinstance(row, int) and (change.concerns(row) or is_placed)
        if is_concerned or (self._subject.several and change.touches(_SUMMED_UP)):
            self._load()
        elif change.touches(Changed.FROZEN_KEYS):
            self._load_record()


def _read(library: Library, paper: int) -> tuple[Paper, PaperIdentity, Context, Summary] | None:
    with library.store.read():
        if found := browsing.load(library, [paper]):
            identity, context = browsing.identity_of(library, paper), browsing.context(library, paper)
            return found[0], identity, context, summaries.load(library, [paper])
    return None
