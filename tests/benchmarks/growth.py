"""How costs grow with what a user can have many of: `python -m tests.benchmarks.growth [NAME...]`.

Each is measured at a usual size and at ten times that, in a new library of invented papers.
"""

import os
import random
import sys
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from longlist.formats.list_file import writer
from longlist.formats.registry import ExportFormat
from longlist.gui.features.organising.highlights import Highlights
from longlist.library import Library
from longlist.library.importing import importer
from longlist.library.organising import highlighting, own_columns, reading_lists, tagging
from longlist.library.pdfs import annotating
from longlist.library.sharing import list_files
from longlist.model.attachment import Annotation, position_of
from longlist.model.pdf import Box
from longlist.text.anchors import anchor
from tests.driving import User
from tests.invented import add, record
from tests.invented_pdf import attach, pdf, saved


def words(count, seed=0):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("abcdefghiklmnoprstu", k=7)) for _ in range(count))


def name(number):
    return words(2, f"name {number}").title()


def works(count):
    return [record(words(6, n), words(120, -n - 1), [name(n)], year=2031) for n in range(count)]


def timed(work):
    """Milliseconds of processor time, in all threads."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def longest_stall(user, work):
    """The most milliseconds of processor time that the window's thread went without serving a timer."""
    ticks, timer = [time.thread_time()], QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.thread_time()))
    timer.start()
    work()
    user.settle()
    timer.stop()
    ticks.append(time.thread_time())
    return 1000 * max(later - earlier for earlier, later in pairwise(ticks))


def namesakes(library, count, fields):
    records = [record("Editorial", year=2031, **fields(n)) for n in range(count)]
    return {"import": timed(lambda: importer.import_records(library, "many", [("many", records)]))}


def pasted_lines(library, count):
    text = "\n".join(f"- {name(n)} (2031). {words(6, n).capitalize()}. ToyConf." for n in range(count))
    return {"import": timed(lambda: importer.import_text(library, text))}


def list_file(library, count):
    list_id = reading_lists.create(library, "Seminar", add(library, *works(count)))
    texts = []

    def export():
        texts.append(
            writer.text_of(list_files.outgoing(library, list_id, ExportFormat.LIST_FILE.defaults)[0])
        )

    with Library(library.path.with_name("other.longlist")) as other:
        add(other, record("Moss"))
        return {
            "export": timed(export),
            "import": timed(lambda: importer.import_text(other, texts[0])),
            "import again": timed(lambda: importer.import_text(other, texts[0])),
        }


def in_window(library, paper, then=None):
    """Going to the paper from another, and starring it."""
    with User(QtBot(None), library.path) as user:
        row = user.titles.index(paper)
        user.click_row(1 if row == 0 else 0)
        stalls = {
            "show the paper": longest_stall(user, lambda: user.click_row(row)),
            "star it": longest_stall(user, lambda: user.press("S")),
        }
        return stalls | {step: longest_stall(user, work) for step, work in (then(user) if then else ())}


def one_paper(library, **fields):
    return add(library, record("Moss", words(250), **fields), record("Ferns", words(250, 1)))[0]


def tags(library, count):
    paper = one_paper(library)
    with library.store.write("Tag"):
        for tag in words(count).split():
            tagging.add(library, tag, [paper])
    return in_window(
        library, "Moss", lambda user: [("add one", partial(edit, user, tagging.add, "new", [paper]))]
    )


def edit(user, operation, *arguments):
    """As the window makes it: in the background."""
    user.feature(Highlights).edits.make("Done.", operation, *arguments)


def highlights(library, count):
    paper, text = one_paper(library), words(250)
    with library.store.write("Highlight"):
        first, *_ = [highlighting.add(library, paper, anchor(text, 8 * n, 8 * n + 7)) for n in range(count)]
    return in_window(
        library,
        "Moss",
        lambda user: [("recolour one", partial(edit, user, highlighting.recolour, first, "blue"))],
    )


def authors(library, count):
    one_paper(library, authors=[name(n) for n in range(count)])
    return in_window(library, "Moss")


def lists(library, count):
    paper = one_paper(library)
    with library.store.write("Add lists"):
        for n in range(count):
            reading_lists.create(library, name(n), [paper])
    return in_window(
        library, "Moss", lambda user: [("add one", partial(edit, user, reading_lists.create, "New", [paper]))]
    )


def open_list(user):
    yield "open the list", lambda: user.click_shelf("Seminar")
    yield "star in it", lambda: user.press("S")
    yield "as a table", lambda: user.press("Ctrl+2")
    yield "star in the table", lambda: user.press("S")


def sections(library, count):
    papers = [one_paper(library), *add(library, *works(3 * count))]
    list_id = reading_lists.create(library, "Seminar", papers)
    with library.store.write("Add sections"):
        for n in range(count):
            reading_lists.move_to_section(library, list_id, papers[3 * n : 3 * n + 3], f"Week {n}")
    return in_window(library, "Moss", open_list)


def columns(library, count):
    papers = [one_paper(library), *add(library, *works(30))]
    list_id = reading_lists.create(library, "Seminar", papers)
    with library.store.write("Add columns"):
        for n in range(count):
            own_columns.set_cell(
                library, list_id, papers, own_columns.add_column(library, list_id, name(n)).uid, "yes"
            )
    return in_window(library, "Moss", open_list)


def annotations(library, count):
    path = saved(library.path.with_name("moss.pdf"), pdf(*(f"Page {n}" for n in range(30))))
    file = attach(library, one_paper(library), path)

    def mark(n):
        boxes = [Box(70, 700 - 20 * (n // 30), 400, 710 - 20 * (n // 30))]
        return Annotation(
            page=n % 30, colour="#ffd400", quote=words(20, n), offset=n, position=position_of(n % 30, boxes)
        )

    annotating.adopt(library, file, [mark(n) for n in range(count)])

    def read(user):
        tab = user.window.reader.pdf
        yield "open the PDF", lambda: (user.press("P"), user.until(lambda: tab.reading))
        side = tab.viewer.side

        def list_all():
            side.show_highlights()
            user.until(lambda: side.highlights.visualItemRect(side.highlights.item(count - 1)).isValid())

        yield "list them", list_all
        first = user.paper.files[0].annotations[0].id
        yield "recolour one", partial(edit, user, annotating.recolour, first, "#2ea8e5")

    return in_window(library, "Moss", read)


CASES = {
    "namesakes": (250, partial(namesakes, fields=lambda n: {"authors": [name(n)], "abstract": words(80, n)})),
    "namesakes-placeholder": (
        250,
        partial(namesakes, fields=lambda n: {"authors": [name(n)], "abstract": "None."}),
    ),
    "namesakes-dois": (
        250,
        partial(namesakes, fields=lambda n: {"authors": [name(0)], "doi": f"10.1000/{n}"}),
    ),
    "namesakes-anonymous": (250, partial(namesakes, fields=lambda n: {"pages": str(n + 1)})),
    "pasted-lines": (100, pasted_lines),
    "list-file": (100, list_file),
    "tags": (40, tags),
    "highlights": (20, highlights),
    "authors": (300, authors),
    "lists": (30, lists),
    "sections": (15, sections),
    "columns": (5, columns),
    "annotations": (90, annotations),
}


def measure(case, count):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LONGLIST_HOME"] = str(Path(folder, "home"))
        with Library(Path(folder, "growth.longlist")) as library:
            return case(library, count)


def main(names):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication([])
    qt_api.set_qt_api("pyside6")
    for each in names or CASES:
        usual, case = CASES[each]
        measure(case, 2)  # modules and fonts are loaded once
        small, large = measure(case, usual), measure(case, 10 * usual)
        for step in small:
            figures = f"{small[step]:,.0f} ms, {large[step]:,.0f} ms, {large[step] / small[step]:.1f} times"
            print(f"{each} ({usual:,}, {10 * usual:,}), {step}: {figures}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
