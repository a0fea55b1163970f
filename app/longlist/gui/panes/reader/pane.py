"""The reader: one paper with the user's work on it, or what several selected papers have in common."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QTabBar, QWidget

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.panes.reader.header import FieldHits, PaperHeader
from longlist.gui.panes.reader.pdf.tab import PdfTab
from longlist.gui.panes.reader.record.inputs import TypingGuard
from longlist.gui.panes.reader.record.tab import RecordTab
from longlist.gui.panes.reader.record.typed_fields import TypedField, TypedFields
from longlist.gui.panes.reader.scroller import SteadyScroller
from longlist.gui.panes.reader.several import TITLES_SHOWN, SeveralPapers
from longlist.gui.panes.reader.top_bar import TopBar
from longlist.gui.panes.reader.writing import WritingDock
from longlist.gui.shell import Commands, LatestQuery, Session
from longlist.gui.shell.self_saving import SelfSavingEdit, TextKeeper
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.empty_state import EmptyState
from longlist.gui.widgets.labels import OptionalLabel, label, shortened
from longlist.gui.widgets.layouts import centred, column, framed, row, rule, styled
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.typeset.view import TypesetView
from longlist.library import Library
from longlist.library.organising import early_remarks, reading_lists, record_sheets
from longlist.library.searching import browsing, summaries
from longlist.library.searching.browsing import Context, PaperIdentity
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError, NotFoundError
from longlist.model.names import counted
from longlist.model.paper import Headline, Paper
from longlist.model.progress import Progress, silently
from longlist.model.query import Field
from longlist.model.reading_list import UNPLACED, ReadingList
from longlist.model.scope import Scope, Shelf
from longlist.model.summary import Summary

_LINE = 96  # characters
_LENT_LINE = 112  # a page has less height to give
_SOURCES_NAMED = 4
_FEW = 500  # papers that are summed up at once, and not on a thread
_SUMMED_UP = (
    Changed.PAPERS | Changed.MARKS | Changed.TAGS | Changed.PAPER_TAGS | Changed.LISTS | Changed.LIST_ENTRIES
)
_ABOUT_SECTION = (
    "Drag papers onto this section’s heading. Its … button renames, moves, exports or deletes it."
)
_ABOUT_UNPLACED = "These papers are in no section yet. Drag them onto one, or use “Add to list” to choose it."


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

    def __init__(self, session: Session, browser: Browser, theme: Theme, commands: Commands) -> None:
        super().__init__()
        styled(self, "page")
        self.paper: Paper | None = None
        self.summary = Summary()
        self.is_reading = False  # it is lent to reading mode, and still follows the selection
        self._borrower: QWidget | None = None
        self._session, self._browser, self._commands = session, browser, commands
        self._subject = self._selected = Subject()  # they differ while the reader is lent
        self._typeset: tuple[Paper, object] | None = None
        self._summing = LatestQuery(session)
        self.header, self.several = PaperHeader(theme, commands), SeveralPapers(theme, commands)
        self.abstract = TypesetView("Abstract", "prose")
        self.typed = TypedFields(session, self)
        self.record = RecordTab(self.typed)
        self.pdf = PdfTab(session, theme, commands)
        self._dock = WritingDock(session)
        self.note, self.remark = self._dock.note, self._dock.remark
        self._compose_abstract()
        self._compose(theme)
        self._wire(theme)
        self._count_refused()
        self._fit()

    def _compose_abstract(self) -> None:
        self._no_abstract = label("This paper has no abstract.", "muted", wrap=True)
        self.keywords, self.sources = OptionalLabel("muted"), OptionalLabel("muted")
        for text in (self.keywords, self.sources):
            text.setMinimumWidth(1)
        self.under_tags, self.under_abstract, self.related = column(), column(), column()
        self._footer = framed(column(rule(), self.related, self.sources, spacing=12))
        self._text = framed(
            column(
                column(self.header, self.under_tags, spacing=2), rule(), self.abstract, self._no_abstract,
                self.under_abstract, self.keywords, self._footer, None, spacing=10,
            )
        )  # fmt: skip
        self.scroller = SteadyScroller("Reader")
        self.scroller.setWidget(framed(centred(self._text, margins=(22, 14, 22, 16)), "page"))
        self.scroller.hold_still(self.abstract)

    def _compose(self, theme: Theme) -> None:
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Reader’s tabs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages = QStackedWidget()
        for name, page in (("Abstract", self.scroller), ("Record", self.record), ("PDF", self.pdf)):
            self.tabs.addTab(name)
            self._pages.addWidget(page)
        self.heading = label(role="heading")
        self.heading.setContentsMargins(10, 4, 0, 4)
        self._add_field = button("+ Add field", self.field_wanted.emit, "link")
        self._add_field.installEventFilter(TypingGuard(self))
        self.bar = TopBar(theme, self.tabs, self.heading, self._add_field)
        self._not_saved = button("", self._go_to_refused, "link")
        self._warning = framed(row(self._not_saved, None, margins=(16, 3, 16, 3)), "warning")
        self._rule = rule()
        self._tabs_and_dock = column(self._pages, self._rule, self._dock, spacing=0)
        self._one = framed(self._tabs_and_dock)
        self.body = framed(
            column(self.bar, rule(), self._warning, self._one, self.several, spacing=0), "page"
        )
        self.body.installEventFilter(self)
        self._holder, self._empty = framed(column(self.body)), EmptyState(theme)
        self.addWidget(self._empty)
        self.addWidget(self._holder)
        self.setMinimumWidth(290)

    def _wire(self, theme: Theme) -> None:
        self.header.search_wanted.connect(self._browser.search_all)
        for marks in (self.header.marks, self.several.marks):
            marks.search_wanted.connect(self._browser.search_all)
            marks.list_wanted.connect(self._go_to_list)
            marks.tag_removed.connect(self.tag_removed)
            marks.list_removed.connect(self.list_removed)
        for signal in (self.note.editor.left, self.remark.left, self.record.left):
            signal.connect(self._leave)
        for scroller in (self.scroller, self.several):
            scroller.focus_dropped.connect(self._leave)
        self.tabs.currentChanged.connect(self._show_tab)
        self.typed.settled.connect(self._count_refused)
        self._session.changed.connect(self._notice)
        theme.changed.connect(self._fit)

    @property
    def is_lent(self) -> bool:
        return self._borrower is not None

    @property
    def editors(self) -> tuple[SelfSavingEdit, ...]:
        return self.note.editor, self.remark

    @property
    def keepers(self) -> tuple[TextKeeper, ...]:
        return *self.editors, self.typed

    def is_typing(self) -> bool:
        focus = self.window().focusWidget()
        return focus is not None and (focus in self.editors or self.record.isAncestorOf(focus))

    def has_pdf(self) -> bool:
        return self.pdf.file is not None and self.is_in_view()

    def is_in_view(self) -> bool:
        return self.body.isVisibleTo(self.window())

    def has_remark(self) -> bool:
        return self.remark.isVisibleTo(self.window())

    def show_abstract(self) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(self.scroller))

    def show_record(self) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(self.record))

    @property
    def shows_pdf(self) -> bool:
        return self._pages.currentWidget() is self.pdf

    def show_pdf(self, file: int | None = None, page: int | None = None) -> None:
        """One of the paper's files, at the first of the words searched for on that page."""
        if file:
            self.pdf.choose(file)
        self.tabs.setCurrentIndex(self._pages.indexOf(self.pdf))
        self.pdf.setFocus()
        if page is not None:
            self.pdf.when_open(lambda viewer: viewer.view.go_to_hits(page))

    def show_next_tab(self) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + 1) % self.tabs.count())

    def edit_field(self, name: str) -> None:
        if self.paper:
            self.show_record()
            if self._pages.currentWidget() is self.record:  # unless the record could not be read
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
        self._footer.setVisible(not self.is_lent)
        self.bar.offer_adding(self.is_reading or not self.is_lent)
        ways = QBoxLayout.Direction
        self._tabs_and_dock.setDirection(ways.LeftToRight if self.is_reading else ways.TopToBottom)
        self._rule.setVisible(not self.is_reading)
        self._dock.stand_beside(self.is_reading)
        self._fit()
        self.flush()
        self._subject = subject
        self._load()
        self._commands.refresh()
        self.handed_over.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self._dock.fit(event.size())
        return False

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

    def scroll_page(self, direction: int) -> None:
        areas = (self.record, self.several, *([self.pdf.reading.view] if self.pdf.reading else []))
        bar = next((area for area in areas if area.isVisible()), self.scroller).verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 3 // 4)

    def _show_tab(self, number: int) -> None:
        """The focus is not left to Qt, which would put it in the new tab's first field."""
        focus = self.window().focusWidget()
        if focus and self._pages.isAncestorOf(focus):
            self.tabs.setFocus()
        self._pages.setCurrentIndex(number)
        self._choose_parts()
        self._load_record()
        self._count_refused()

    def _load_record(self) -> None:
        """Only while its tab is open."""
        if not self.paper or self._pages.currentWidget() is not self.record:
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

    def _refused_out_of_sight(self) -> list[TypedField]:
        shown = self.paper.id if self.paper and self._pages.currentWidget() is self.record else None
        return [typed for typed in self.typed.refused() if typed.sheet.paper != shown]

    def _count_refused(self) -> None:
        if refused := len(self._refused_out_of_sight()):
            self._not_saved.setText(f"Show {counted(refused, 'field')} not saved")
        self._warning.setVisible(bool(refused))

    def _go_to_refused(self) -> None:
        typed = self._refused_out_of_sight()[0]
        if self.paper and self.paper.id == typed.sheet.paper:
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
        elif isinstance(subject.row, SectionRow):
            is_section = isinstance(subject.row.entry_id, int)
            self._empty.say(
                "section",
                "A section" if is_section else UNPLACED.value,
                _ABOUT_SECTION if is_section else _ABOUT_UNPLACED,
            )
        else:
            self._empty.say("papers", "No paper selected", "Choose one to read it, tag it and write a note.")
        self._count_refused()
        self._choose_parts()
        self.setCurrentWidget(self._holder if self.paper or subject.several else self._empty)
        self.paper_shown.emit()

    def _choose_parts(self) -> None:
        is_several = bool(self._subject.several)
        for part in (self.tabs, self._one):
            part.setVisible(not is_several)
        for part in (self.heading, self.several):
            part.setVisible(is_several)
        self.bar.setVisible(not (self.is_reading and self.shows_pdf))
        self._add_field.setVisible(not is_several and self._pages.currentWidget() is self.record)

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
        hits, sought = self._subject.hits, self._subject.sought
        if (paper, sought) != self._typeset:  # a large change reloads the paper even if it is the same
            self._typeset = paper, sought
            self.header.show_paper(paper, hits)
            self.abstract.show_markup(paper.abstract, lambda text: hits(text, Field.ABSTRACT))
        self.header.marks.show_summary(summary)
        self.abstract.setVisible(bool(paper.abstract.strip()))
        self._no_abstract.setVisible(not paper.abstract.strip())
        keywords = ", ".join(tag.name for tag in paper.tags if tag.is_automatic)
        self.keywords.setText(f"Keywords: {keywords}" if keywords else "")
        self.sources.setText(_origins(context))
        self.note.show_paper(paper, identity, hits)
        self._show_remark(identity, context)
        self._keep_summary(summary)

    def _show_remark(self, identity: PaperIdentity, context: Context) -> None:
        list_id = self._subject.list_id
        if place := next((place for place in context.places if place[0].id == list_id), None):
            holder, entry = place
            advice = "Why this paper, or who presents it"
            save = early_remarks.set_remark if self.is_lent else reading_lists.set_remark
            self._dock.show_remark(identity, holder, entry.text, save, advice)
        elif wanted := self._offered_for():
            text = early_remarks.text(self._session.library, wanted.id, identity.id)
            advice = "Shown in the list if you say yes"
            self._dock.show_remark(identity, wanted, text, early_remarks.set_remark, advice)
        else:
            self._dock.hide_remark()

    def _offered_for(self) -> ReadingList | None:
        """The list that a borrower's paper may join, unless it has been deleted."""
        with suppress(NotFoundError):
            if self.is_lent and self._subject.list_id:
                return reading_lists.load(self._session.library, self._subject.list_id)
        return None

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

    def _fit(self) -> None:
        line = _LENT_LINE if self.is_lent else _LINE
        for page in (self._text, self.record.form):
            page.setMaximumWidth(self.fontMetrics().averageCharWidth() * line)
        self._dock.fit(self.body.size())


def _read(library: Library, paper: int) -> tuple[Paper, PaperIdentity, Context, Summary] | None:
    with library.store.read():
        if found := browsing.load(library, [paper]):
            identity, context = browsing.identity_of(library, paper), browsing.context(library, paper)
            return found[0], identity, context, summaries.load(library, [paper])
    return None


def _source(file: PurePath, position: int) -> str:
    return shortened(file.name, 44) + ("" if file.suffix.lower() == ".pdf" else f" (no. {position})")


def _origins(context: Context) -> str:
    named = [_source(PurePath(each.file), each.position) for each in context.sources]
    more = f" and {len(named) - _SOURCES_NAMED} more" if len(named) > _SOURCES_NAMED else ""
    lines = [f"Imported from {', '.join(named[:_SOURCES_NAMED])}{more}."] if named else []
    if context.record_origin:
        lines.append(f"Title and authors from {shortened(context.record_origin, 90)}.")
    return "\n".join(lines)
