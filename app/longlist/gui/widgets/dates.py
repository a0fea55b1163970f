"""A field for a day, which is typed or picked from a calendar, and a field for how many weeks."""

from datetime import date

from PySide6.QtCore import QDate, QLocale, QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence, QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QComboBox, QFrame, QLineEdit, QToolButton, QWidget

from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import column, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.errors import InputError
from longlist.text.days import day_in_words, distance_in_words, typed_day

_MOST_WEEKS = 8


def today() -> date:
    """The one place where the window asks."""
    return date.today()


class DayField(QWidget):
    """Under the line it says how the text is read."""

    changed = Signal()

    def __init__(self, theme: Theme, day: date | None = None) -> None:
        super().__init__()
        self._theme, self._first = theme, day
        self.line = QLineEdit(
            day_in_words(day) if day else "", placeholderText="None", clearButtonEnabled=True
        )
        self.reading = label(role="small")
        self.reading.setMinimumWidth(1)
        pick = self.line.addAction(theme.icon("calendar"), QLineEdit.ActionPosition.TrailingPosition)
        pick.setText("Pick from a calendar")
        pick.setToolTip("Pick from a calendar (Alt+Down)")
        pick.setShortcut(QKeySequence("Alt+Down"))
        pick.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        pick.triggered.connect(self._show_calendar)
        self.setFocusProxy(self.line)
        self.setLayout(column(self.line, self.reading, spacing=2))
        self.line.textChanged.connect(self._show_reading)
        self._show_reading()

    def day(self) -> date | None:
        """Raises InputError if the text does not name one."""
        if self._first and self.line.text() == day_in_words(self._first):
            return self._first  # even in a year that cannot be typed
        return typed_day(self.line.text(), today())

    def day_so_far(self) -> date | None:
        try:
            return self.day()
        except InputError:
            return None

    def set_day(self, day: date | None) -> None:
        self._first = day
        self.line.setText(day_in_words(day) if day else "")

    def setAccessibleName(self, name: str) -> None:
        self.line.setAccessibleName(name)

    def _show_reading(self) -> None:
        if day := self.day_so_far():
            self.reading.setText(f"{day_in_words(day)}, {distance_in_words(day, today())}")
        else:
            self.reading.setText(f"Such as 12 March, Friday or {today().year}-03-12")
        self.changed.emit()

    def _show_calendar(self) -> None:
        popup = styled(QFrame(self, Qt.WindowType.Popup), "popup")
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        calendar, day = _calendar(self._theme), self.day_so_far() or today()
        calendar.setSelectedDate(QDate(day.year, day.month, day.day))

        def take(picked: QDate) -> None:
            self.set_day(date(picked.year(), picked.month(), picked.day()))
            popup.close()

        calendar.clicked.connect(take)
        calendar.activated.connect(take)
        popup.setLayout(column(calendar, margins=4))
        popup.adjustSize()
        corner, screen = (
            self.line.mapToGlobal(self.line.rect().bottomRight()),
            self.screen().availableGeometry(),
        )
        if corner.y() + popup.height() > screen.bottom():
            corner -= QPoint(0, popup.height() + self.line.height())
        popup.move(max(corner.x() - popup.width(), screen.left()), corner.y() + 1)
        popup.show()
        calendar.setFocus()


def _calendar(theme: Theme) -> QCalendarWidget:
    """In English like the rest of the window, with the week starting where the user's does."""
    calendar = QCalendarWidget()
    calendar.setAccessibleName("Calendar")
    calendar.setLocale(QLocale(QLocale.Language.English))
    calendar.setFirstDayOfWeek(QLocale.system().firstDayOfWeek())
    calendar.setDateRange(QDate(1, 1, 1), QDate(9999, 12, 31))
    calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
    for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
        calendar.setWeekdayTextFormat(weekend, QTextCharFormat())  # Qt's red cannot be read in the dark
    calendar.setStyleSheet(f"#qt_calendar_navigationbar {{ background: {theme.colour('raised').name()}; }}")
    for name, sign, says in (("prevmonth", "‹", "Previous month"), ("nextmonth", "›", "Next month")):
        if arrow := calendar.findChild(QToolButton, f"qt_calendar_{name}"):
            arrow.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
            arrow.setText(f" {sign} ")
            arrow.setAccessibleName(says)
    return calendar


class WeeksField(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.addItems(["Every week", *(f"Every {weeks} weeks" for weeks in range(2, _MOST_WEEKS + 1))])

    @property
    def weeks(self) -> int:
        return self.currentIndex() + 1
