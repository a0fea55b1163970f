"""Markup, paths and SQL in every field that a user or a file can fill."""

import datetime
import re
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QTextEdit, QWidget

from longlist.formats.registry import ExportFormat
from longlist.gui.panes.reader.header import links_of
from longlist.library.exporting import exporter
from longlist.library.organising import highlighting, own_columns, planning, reading_lists, saved_searches
from longlist.library.searching import browsing, queries
from longlist.model.author import Author
from longlist.model.export import Selection
from longlist.model.list_column import ColumnKind
from longlist.model.paper import Highlight
from longlist.model.query import term
from longlist.text.plain import to_plain
from tests.invented import add, record

NASTY = "<h1>x</h1><img src='/a.png'> ![i](file:///a.png) "
NASTY += '\\input{x} =2+3 "q" & ../a\\b\'; DROP TABLE papers;-- %s'


def fill(library):
    fields = dict.fromkeys(("venue", "container", "volume", "pages", "publisher", "doi", "note"), NASTY)
    links = {
        "url": "javascript:alert(1)",
        "pdf_url": "file:///a.png",
        "code_url": "https://example.org/<img src=a>",
    }
    hostile = record(NASTY, NASTY, tags=(NASTY,), lists=((NASTY,),), key=NASTY, year=2031, **fields, **links)
    hostile = replace(hostile, citation=hostile.citation.changed(authors=(Author(NASTY, NASTY),)))
    add(
        library,
        hostile,
        replace(hostile, citation=hostile.citation.changed(title=f"{NASTY} 2"), key=""),
        file=NASTY,
    )
    reading_lists.describe(library, 1, NASTY)
    reading_lists.set_remark(library, 1, 1, NASTY)
    section = reading_lists.add_section(library, 1, NASTY)
    planning.plan_section(library, 1, section, datetime.date(2031, 3, 12), NASTY)
    planning.set_presenter(library, 1, [1], NASTY)
    for name, kind in ((NASTY, ColumnKind.CHOICE), (f"{NASTY} 2", ColumnKind.TEXT)):
        own_columns.set_cell(
            library, 1, [1], own_columns.add_column(library, 1, name, kind, [NASTY]).uid, NASTY
        )
    highlighting.add(library, 1, Highlight(NASTY, comment=NASTY))
    saved_searches.save(library, NASTY, term("tag", NASTY))


def assert_inert(html):
    document = QTextDocument()
    document.setHtml(html)
    assert not re.search("<(img|h1)", document.toHtml()), html


def inspect(user):
    for top in user.app.topLevelWidgets():
        for widget in (top, *top.findChildren(QWidget)):
            assert_inert(widget.toolTip())
            if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
                assert_inert(widget.text())
            if isinstance(widget, QTextEdit):
                assert_inert(widget.toHtml())


def test_every_view_shows_it_as_text(user, library):
    fill(library)
    user.until(lambda: len(user.titles) == 2)
    shelves = user.window.sidebar.shelves
    for node in shelves.root.descendants():
        assert_inert(shelves.index_of(node).data(Qt.ItemDataRole.ToolTipRole) or "")
    assert list(user.shelves.values()).count(2) >= 3
    assert all(url.startswith("https://") for url in links_of(user.paper).values())
    user.answer("G", "DROP")
    for keys in ("T", "L", "E", "D", "Ctrl+E", "Ctrl+K", "Ctrl+Shift+D", "Ctrl+T"):
        user.press(keys)
        inspect(user)
        user.press("Escape")
    assert (
        "<h1>x</h1>" in user.window.reader.abstract.text and "<h1>x</h1>" in user.window.reader.note.view.text
    )


def test_queries_file_names_and_exports_keep_it_as_text(library, tmp_path):
    fill(library)
    for name, value in (
        dict.fromkeys(("tag", "list", "venue", "author"), NASTY) | {"title": to_plain(NASTY)}
    ).items():
        assert sorted(queries.search(library, term(name, value)).ids) == [1, 2], name
    (folder := tmp_path / "out").mkdir()
    for format in ExportFormat:
        path = folder / exporter.file_name(NASTY, format)
        exporter.to_path(library, Selection("", 1), format, format.defaults, path)
        assert path.parent == folder
        if format.is_bib:
            typeset = [
                line
                for line in path.read_text(encoding="utf-8").splitlines()
                if re.match(r"\s*(title|author|abstract) ", line)
            ]
            assert typeset and not any("\\input" in line for line in typeset)
    assert {each.name for each in tmp_path.iterdir() if "longlist" not in each.name} <= {"out", "home"}
    assert browsing.paper(library, 1).note == NASTY
