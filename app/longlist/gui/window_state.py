"""What a window remembers for the next start: its layout, and where the user was in each library."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from longlist.gui.panes.listing import FieldOrder, Place, Row, SectionRow
from longlist.library import Library
from longlist.model.scope import Order, Scope, Shelf
from longlist.system.settings import Setting, Settings

LAYOUT = Setting[dict[str, str]]("layout", {})
PLACES = Setting[dict[str, Any]]("places", {})
_LARGEST_ID = 2**63 - 1  # in SQLite
_LARGE_TEXT = 24  # pixels in a line, from which the reader needs its half
_USUAL_SIZE = QSize(1360, 840)


def remember_place(library: Library, place: Place, row: Row | None) -> None:
    stored_row = {"section": row.entry_id} if isinstance(row, SectionRow) else row or 0
    order = {"field": place.order.key} if isinstance(place.order, FieldOrder) else place.order
    here = [place.scope.shelf, place.scope.id, place.query, order, stored_row, place.is_reversed]
    library.settings.set_entry(PLACES, str(library.path), here)


def last_place(library: Library) -> tuple[Place, Row | None]:
    try:
        shelf, number, query, order, row, *later = library.settings.get(PLACES)[str(library.path)]
        sort = FieldOrder(str(order["field"])) if isinstance(order, dict) else Order(order)
        place = Place(Scope(Shelf(shelf), _id(number)), str(query), sort, is_reversed=later == [True])
        return place, SectionRow(_id(row["section"]) or None) if isinstance(row, dict) else _id(row) or None
    except (KeyError, TypeError, ValueError):
        return Place(), None


def _id(stored: object) -> int:
    """0 for anything else, since the file may have been edited by hand."""
    return stored if isinstance(stored, int) and 0 < stored <= _LARGEST_ID else 0


def remember_layout(settings: Settings, window: QWidget, splitters: Sequence[QSplitter]) -> None:
    states = {splitter.objectName(): splitter.saveState() for splitter in splitters}
    _keep(settings, {**states, "window": window.saveGeometry()})


def restore_layout(settings: Settings, window: QWidget, splitters: Sequence[QSplitter]) -> None:
    if not window.restoreGeometry(_saved(settings, "window")):
        room = window.screen().availableSize()
        window.resize((room * 0.92).boundedTo(_USUAL_SIZE))
        if room.height() < _USUAL_SIZE.height():
            window.setWindowState(Qt.WindowState.WindowMaximized)
    for splitter in splitters:
        splitter.restoreState(_saved(settings, splitter.objectName()))


def divide_panes(settings: Settings, panes: QSplitter, *, has_columns: bool) -> None:
    """Between the papers and the reader. A table wants more room than cards, so each has its own division."""
    if panes.objectName():
        _keep(settings, {panes.objectName(): panes.saveState()})
    panes.setObjectName("panes with table" if has_columns else "panes")
    if not panes.restoreState(_saved(settings, panes.objectName())):
        can_spare = has_columns and panes.fontMetrics().height() < _LARGE_TEXT
        panes.setSizes([6400, 4300] if can_spare else [5000, 5700])  # shares


def _keep(settings: Settings, states: Mapping[str, QByteArray]) -> None:
    texts = {name: state.toBase64().toStdString() for name, state in states.items()}
    settings.set(LAYOUT, {**settings.get(LAYOUT), **texts})


def _saved(settings: Settings, name: str) -> QByteArray:
    return QByteArray.fromBase64(str(settings.get(LAYOUT).get(name, "")).encode(errors="ignore"))
