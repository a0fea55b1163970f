"""Gives a list the plan and the own columns that an imported table or page has.

As with remarks, a value comes only once. It replaces one that an earlier import brought, but not the user's.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from longlist.formats.fields.cleaning import quoted
from longlist.model.list_column import TICKED, ColumnKind, ListColumn
from longlist.model.names import folded
from longlist.model.reading_list import Entry
from longlist.model.record import OwnCell, Plan, Problem
from longlist.storage import list_columns, lists
from longlist.storage.values import Db, new_uid


class PlannedRow(NamedTuple):
    paper: int
    line: int
    plan: Plan
    entry: Entry
    section: Entry | None  # the list's section with the name that the file gives


class PlanFiller:
    """For one list and one file. `brought` has the marks that earlier imports left on the file's papers."""

    def __init__(self, db: Db, list_id: int, file: str, brought: Collection[str], *, replaces: bool) -> None:
        self._db, self._list_id, self._file = db, list_id, file
        self._uid = lists.uid(db, list_id)
        self._brought, self._replaces = brought, replaces
        self._seen: set[str] = set()  # a table gives a section's date in each of its rows
        self._written: dict[tuple[str, str], str] = {}  # by subject and label
        self.marks: defaultdict[int, list[str]] = defaultdict(list)  # to leave on each paper
        self.notices: list[Problem] = []

    def fill(self, rows: Sequence[PlannedRow]) -> None:
        columns = self._add_columns(rows)
        for row in rows:
            db, plan, entry, paper = self._db, row.plan, row.entry, str(row.paper)
            self._fill_section(row)
            if self._takes(row, paper, "presenter", plan.presenter, entry.presenter):
                lists.set_presenter(db, entry.id, plan.presenter)
            if self._takes(row, paper, "priority", plan.priority, entry.priority):
                lists.set_priority(db, entry.id, plan.priority)
            for cell in plan.cells:
                if column := columns.get(folded(cell.column)):
                    text, present = column.stored(cell.text), entry.cells.get(column.uid, "")
                    if self._takes(row, paper, _label(column), text, _like(text, present, column)):
                        lists.set_cell(db, entry.id, column.uid, text)

    def _fill_section(self, row: PlannedRow) -> None:
        plan, section = row.plan, row.section
        day = str(plan.date or "")
        if not section:
            for label, value in (("date", day), ("description", plan.description)):
                if self._takes(row, "no section", f"{label} {value}", value, ""):
                    self._say(row, f"The {label} {quoted(value)} was left out: the list lacks its section.")
            return
        subject = f"section {section.id}"
        if self._takes(row, subject, "section’s date", day, str(section.date or "")):
            lists.set_date(self._db, section.id, plan.date)
        if self._takes(row, subject, "section’s description", plan.description, section.description):
            lists.set_description(self._db, section.id, plan.description)

    def _add_columns(self, rows: Sequence[PlannedRow]) -> dict[str, ListColumn]:
        """All of the list's, by folded name. One that the user has deleted returns only for a new value."""
        columns = {folded(column.name): column for column in list_columns.of_list(self._db, self._list_id)}
        for name, cells in _by_column(rows).items():
            first, mark = cells[0][1], self._mark("list", "column", name)
            self.marks[rows[0].paper].append(mark)
            kind = first.kind or _kind_of([cell.text for _, cell in cells if cell.text])
            column = columns.get(name) or ListColumn(new_uid(), first.column, kind)
            stored = ((str(paper), column.stored(cell.text)) for paper, cell in cells)
            new = [
                text
                for paper, text in stored
                if text and self._mark(paper, _label(column), text) not in self._brought
            ]
            if name in columns or new or mark not in self._brought:
                columns[name] = _with_choices(column, new)
        list_columns.put(self._db, self._list_id, list(columns.values()))
        return columns

    def _takes(self, row: PlannedRow, subject: str, label: str, value: str, present: str) -> bool:
        """Whether the file's value is to be written. If it has to give way, a notice says so."""
        mark = self._mark(subject, label, value)
        if not value or mark in self._seen:
            return False
        self._seen.add(mark)
        self.marks[row.paper].append(mark)
        present = self._written.get((subject, label), present)
        if mark in self._brought or value.split() == present.split():
            return False
        if present and not (self._replaces and self._mark(subject, label, present) in self._brought):
            self._say(row, f"The {label} stays {quoted(present)}. The file has {quoted(value)}.")
            return False
        self._written[subject, label] = value
        return True

    def _mark(self, subject: str, label: str, value: str) -> str:
        text = "\n".join((subject, folded(label), value))
        return f"plan:{self._uid}:{hashlib.blake2b(text.encode(errors='replace'), digest_size=8).hexdigest()}"

    def _say(self, row: PlannedRow, message: str) -> None:
        self.notices.append(Problem(self._file, row.line or None, message))


def _label(column: ListColumn) -> str:
    return f"cell under “{column.name}”"


def _by_column(rows: Sequence[PlannedRow]) -> dict[str, list[tuple[int, OwnCell]]]:
    """Each cell with its paper, by folded name. A page has only the filled cells, so no row has the order."""
    order: list[str] = []
    cells = defaultdict(list)
    for row in rows:
        following = len(order)
        for cell in reversed(row.plan.cells):
            if (name := folded(cell.column)) not in cells:
                order.insert(following, name)
            following = order.index(name)
            cells[name].append((row.paper, cell))
    return {name: cells[name] for name in order}


def _kind_of(texts: Sequence[str]) -> ColumnKind:
    if set(texts) == {TICKED}:
        return ColumnKind.TICK
    numbers = ListColumn("", "", ColumnKind.NUMBER)
    are_numbers = texts and all(numbers.number(text) is not None for text in texts)
    return ColumnKind.NUMBER if are_numbers else ColumnKind.TEXT


def _like(text: str, present: str, column: ListColumn) -> str:
    """The present cell, spelled as `text` if it is the same number: a spreadsheet makes 86.5 of 86.50."""
    number = column.number(text)
    return text if number is not None and number == column.number(present) else present


def _with_choices(column: ListColumn, texts: Sequence[str]) -> ListColumn:
    if column.kind is not ColumnKind.CHOICE:
        return column
    choices: dict[str, str] = {}
    for choice in (*column.choices, *texts):
        choices.setdefault(folded(choice), choice)
    # A column of choices needs at least one.
    return (
        replace(column, choices=tuple(choices.values())) if choices else replace(column, kind=ColumnKind.TEXT)
    )
