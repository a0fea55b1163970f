"""How the window answers while a long PDF is scrolled: `python -m tests.benchmarks.pdf_scrolling`.

The file is the real papers of LONGLIST_TEST_DATA, again and again up to 500 pages. Linux only.
"""

import gc
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

# The rest is imported in the functions, since the process that reads the PDF loads this module too.
PAGES = 500


def long_file(path):
    from pypdf import PdfWriter

    writer = PdfWriter()
    for file in cycle(sorted(Path(os.environ["LONGLIST_TEST_DATA"], "pdfs").glob("*.pdf"))):
        writer.append(file)
        if len(writer.pages) >= PAGES:
            break
    del writer.pages[PAGES:]
    writer.write(path)
    return path


def megabytes(process):
    pages = int(Path(f"/proc/{process}/statm").read_text(encoding="utf-8").split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def run(step, milliseconds):
    """Calls `step` until it returns true. Returns the longest that a call came late, in milliseconds."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, last, longest = QEventLoop(), QTimer(interval=milliseconds), time.perf_counter(), 0

    def tick():
        nonlocal last, longest
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
        if step():
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return 1000 * longest


def scroll(window, name, pixels, before):
    viewer = window.reader.pdf.viewer
    bar, most = viewer.view.verticalScrollBar(), 0

    def step():
        nonlocal most
        bar.setValue(bar.value() + pixels)
        most = max(most, megabytes("self") + megabytes(viewer.loader.process_id))
        return bar.value() == bar.maximum()

    bar.setValue(0)
    stall = run(step, 16)
    print(
        f"{name}: longest time between frames {stall:.0f} ms; {most - before:.0f} MB more, in both processes"
    )


def main(folder):
    from PySide6.QtWidgets import QApplication

    from longlist.gui.launcher import Launcher
    from longlist.gui.shell import Command
    from longlist.gui.widgets.theme import Theme
    from longlist.library import Library
    from longlist.system.settings import Settings
    from tests.invented import add, record
    from tests.invented_pdf import attach

    os.environ["LONGLIST_HOME"] = str(folder)
    with Library(path := folder / "long.longlist") as library:
        attach(library, add(library, record("A Long File"))[0], long_file(folder / "long.pdf"))
    app, settings = QApplication(sys.argv), Settings()
    gc.collect()
    gc.freeze()
    launcher = Launcher(settings, Theme(app, settings))
    launcher.open(path)
    window = launcher.window
    window.resize(1280, 720)
    run(lambda: window.reader.paper and window.session.is_idle, 50)
    before, start = megabytes("self"), time.perf_counter()
    window.commands.run(Command.READ_PDF)
    stall = run(lambda: window.reader.pdf.reading and window.reader.pdf.viewer.view.pdf.tiles, 5)
    print(f"First page after {time.perf_counter() - start:.2f} s; longest time between frames {stall:.0f} ms")
    scroll(window, "Fitting the width, 250 pixels a frame", 250, before)
    window.reader.pdf.viewer.view.set_zoom(2)
    window.commands.run(Command.DARK_PAGES)
    scroll(window, "Dark at 200%, 700 pixels a frame", 700, before)
    window.close_anyway()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        main(Path(made))
