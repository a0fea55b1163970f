"""Draws the manual's screenshots from the sample of invented papers.

Run it with `xvfb-run -s "-screen 0 1600x1000x24" python -m tests.screenshots`.
"""

import os
import re
import tempfile
import textwrap
import time
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtWidgets import QApplication

from longlist.gui.features.triage.run import Candidates
from longlist.gui.features.triage.triage import Triage
from longlist.gui.launcher import Launcher
from longlist.gui.shell import Banner, Command
from longlist.gui.widgets.theme import Theme, ThemeMode
from longlist.library import Library
from longlist.library.identifying import identifier, reviewing
from longlist.library.importing import importer
from longlist.library.organising import (
    highlighting,
    marking,
    notes,
    own_columns,
    planning,
    reading_lists,
    tagging,
)
from longlist.library.pdfs import annotating
from longlist.library.searching import browsing, queries
from longlist.model.attachment import INKS, Annotation, position_of
from longlist.model.list_column import TICKED, ColumnKind
from longlist.model.paper import Status
from longlist.model.reading_list import Priority
from longlist.model.scope import Scope, Shelf
from longlist.pdf.reader import PdfReader
from longlist.system import paths
from longlist.system.settings import Settings
from longlist.text.anchors import anchor
from longlist.text.page_text import boxes_of, quotation
from longlist.text.plain import to_plain
from tests import invented_pdf

IMAGES = Path(__file__).parent.parent / "docs/images"


def curate(library):
    sample = paths.shipped("data/sample")
    importer.import_files(library, sorted(sample.glob("*.txt")))
    identifier.identify_from_files(library, [sample / "toyconf-2031.json"])
    reviewing.accept_all(library)
    seminar = reading_lists.create(library, "Reading group")
    reading_lists.describe(library, seminar, "Invented papers from the sample, Thursdays at four.")
    for section, word, tag in (
        ("Week 1: attacks", "backdoor OR jailbreak", "safety"),
        ("Week 2: diffusion", "diffusion", "generative"),
    ):
        ids = queries.search(library, word).ids[:3]
        reading_lists.move_to_section(library, seminar, ids, section)
        tagging.add(library, tag, ids)
    first, second, *rest = reading_lists.paper_ids(library, seminar)
    reading_lists.set_remark(library, seminar, first, "The clearest way in. Start here.")
    marking.star(library, [first])
    marking.set_status(library, [first], Status.READ)
    marking.set_status(library, [second, *rest], Status.TO_READ)
    notes.set_note(library, first, r"Does it hold when the poisoning rate is below $\frac{1}{1000}$?")
    text = to_plain(browsing.paper(library, first).abstract)
    highlighting.add(library, first, anchor(text, start := text.index(". ") + 2, text.index(". ", start) + 1))
    reading_lists.add(library, seminar, queries.search(library, "language -is:listed").ids[:3])
    tagging.add(library, "to discuss", rest[:2])
    return seminar


def plan(library, seminar):
    """Dates from next Thursday on, presenters, and two columns."""
    papers, today = reading_lists.paper_ids(library, seminar), date.today()
    reading_lists.move_to_section(library, seminar, papers[5:], "Week 3: language")
    thursday = today + timedelta((2 - today.weekday()) % 7 + 1)
    planning.fill_dates(library, seminar, thursday)
    first = reading_lists.sections(library, seminar)[0].id
    planning.plan_section(library, seminar, first, thursday, "Room 4. What does an attacker need to know?")
    kind = own_columns.add_column(library, seminar, "Kind", ColumnKind.CHOICE, ["Method", "Theory"])
    code = own_columns.add_column(library, seminar, "Code released", ColumnKind.TICK)
    planning.set_priority(library, seminar, papers, Priority.OPTIONAL)
    planning.set_priority(library, seminar, papers[::3], Priority.REQUIRED)
    for paper, name in zip(papers[::3], ("Ida", "Tom", "Uma"), strict=False):
        planning.set_presenter(library, seminar, [paper], name)
    own_columns.set_cell(library, seminar, papers, kind.uid, "Method")
    own_columns.set_cell(library, seminar, papers[2::4], kind.uid, "Theory")
    own_columns.set_cell(library, seminar, papers[::2], code.uid, TICKED)


def attach_pdf(library, paper_id, folder):
    """An invented paper, made of the sample's abstracts, with two highlights."""
    paper = browsing.paper(library, paper_id)
    others = browsing.load(library, queries.search(library, "").ids)
    text = [line for one in others for line in (*textwrap.wrap(to_plain(one.abstract), 100), "")]
    authors = ", ".join(author.name for author in paper.citation.authors)
    pages = ("\n".join(text[start : start + 46]) for start in range(0, 4 * 46, 46))
    content = invented_pdf.paper(paper.citation.title, to_plain(paper.abstract), *pages, authors=authors)
    file = invented_pdf.attach(library, paper_id, path := invented_pdf.saved(folder / "paper.pdf", content))
    with PdfReader() as reader:
        page = reader.content(path, 0)
    sentences = list(re.finditer(r"(?<=\.\s)[A-Z][^.]+\.", page.text))
    for found, colour, comment in zip(sentences, ("yellow", "green"), ("", "The main claim."), strict=False):
        position, quote = position_of(0, boxes_of(page, *found.span())), quotation(page.text, *found.span())
        marked = Annotation(page=0, quote=quote, comment=comment, colour=INKS[colour], position=position)
        annotating.add(library, file, [marked])


def shoot(app, window, name):
    for _ in range(200):
        app.processEvents()
        time.sleep(0.015)
    window.grab().save(str(IMAGES / f"{name}.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LONGLIST_HOME"] = folder
        IMAGES.mkdir(exist_ok=True)
        with Library(path := Path(folder, "Invented papers.longlist")) as library:
            seminar = curate(library)
            attach_pdf(library, reading_lists.paper_ids(library, seminar)[0], Path(folder))
        app, settings = QApplication([]), Settings()
        launcher = Launcher(settings, theme := Theme(app, settings))
        launcher.open(path)
        window = launcher.window
        window.showNormal()
        window.resize(1280, 760)
        window.activateWindow()
        shoot(app, window, "window")
        window.banners.withdraw(Banner.IDENTIFY_OFFER)
        window.browser.go(Scope(Shelf.LIST, seminar))
        window.commands.run(Command.SHOW_TABLE)
        shoot(app, window, "window")
        window.commands.run(Command.READ_PDF)
        window.reader.pdf.viewer.side.show_highlights()
        while not window.reader.pdf.reading:
            shoot(app, window, "reading")
        shoot(app, window, "reading")
        window.pages.close_page()
        theme.set_mode(ThemeMode.DARK)
        window.banners.withdraw(Banner.IDENTIFY_OFFER)
        window.findChild(Triage).start(seminar, Candidates())
        shoot(app, window, "triage")
        window.pages.close_page()
        theme.set_mode(ThemeMode.LIGHT)
        with Library(path) as library:
            plan(library, seminar)
        window.status.say("")
        shoot(app, window, "plan")
        window.close()
