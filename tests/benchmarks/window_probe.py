"""Runs the real window with a script in it, and prints what that measured as JSON."""

import json
import os
import sys
import time
import traceback
from collections import defaultdict
from functools import partial
from pathlib import Path


def say(result):
    print(json.dumps(result), flush=True)


def empty_qt_window():
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Empty(QMainWindow):
        def paintEvent(self, event):
            say({"painted": time.time()})
            os._exit(0)

    app, window = QApplication([]), Empty()
    window.resize(1280, 720)
    window.show()
    app.exec()


class Probe:
    """A script is a generator, which yields whenever the window should have its turn."""

    def __init__(self, window, script, arguments):
        from PySide6.QtCore import QTimer

        self.window = window
        self.stall = 0.0
        self.clock = time.perf_counter
        self._beat = time.perf_counter()
        window.first_painted.connect(lambda: setattr(self, "_painted", time.time()))
        self._script = getattr(self, script)(*arguments)
        self._timer = QTimer(window, interval=1)
        self._timer.timeout.connect(self._turn)
        self._timer.start()

    def _turn(self):
        now = time.perf_counter()
        self.stall, self._beat = max(self.stall, now - self._beat), now
        try:
            next(self._script)
        except StopIteration as end:
            self._timer.stop()
            self.window.close_anyway()
            say(end.value)
        except Exception:
            traceback.print_exc()
            os._exit(1)

    def wait(self, seconds=0.0, until=lambda: True):
        end = time.perf_counter() + seconds
        yield
        while time.perf_counter() < end or not until():
            yield

    def rest(self, seconds=3):
        for _ in range(2):
            yield from self.wait(seconds, lambda: self.window.session.is_idle)
        self.stall = 0.0

    def timed(self, act):
        """From the act until its result is on the screen."""
        listing, start = self.window.browser.listing, self.clock()
        act()
        yield from self.wait(until=lambda: self.window.browser.listing is not listing)
        self.window.table.viewport().repaint()
        seconds = self.clock() - start
        yield from self.wait(0.08)
        return seconds

    def keystrokes(self, query):
        from PySide6.QtTest import QTest

        self.window.pane.search.start_typing()
        times = []
        for letter in query:
            times.append(
                (yield from self.timed(lambda key=letter: QTest.keyClicks(self.window.pane.search, key)))
            )
        return times

    def scroll(self, frames=60):
        bar = self.window.table.verticalScrollBar()
        times = []
        for frame in range(frames):
            start = self.clock()
            bar.setValue(
                (bar.value() + 120 if frame % 10 else bar.maximum() * frame // frames) % (bar.maximum() + 1)
            )
            self.window.table.viewport().repaint()
            times.append(self.clock() - start)
            yield from self.wait(0.016)
        return times

    def start(self):
        yield from self.wait(until=lambda: self.window.has_features)
        return {"painted": self._painted, "ready": time.time()}

    def browse(self, *queries):
        from longlist.library.organising import history, tagging
        from longlist.model.scope import Order, Scope, Shelf

        browser, session = self.window.browser, self.window.session
        browser.go(Scope())
        yield from self.rest()
        times = {"tag": [], "view": [], "sort": [], "key": []}
        for turn in range(9):
            paper = self.window.table.rows[turn]
            tag = lambda paper=paper: session.edit(lambda library: tagging.add(library, "bench", [paper]))  # noqa: E731
            times["tag"].append((yield from self.timed(tag)))
        for _ in range(9):
            session.edit(history.undo)
        yield from self.rest(0.3)
        for turn in range(10):
            scope = Scope() if turn % 2 else Scope(Shelf.NEW)
            times["view"].append((yield from self.timed(lambda scope=scope: browser.go(scope))))
        for order in (Order.TITLE, Order.YEAR, Order.ADDED, Order.RELEVANCE) * 3:
            times["sort"].append((yield from self.timed(lambda order=order: browser.sort(order))))
        times["scroll"] = yield from self.scroll()
        for query in queries:
            times["key"] += yield from self.keystrokes(query)
        browser.go(Scope())
        yield from self.rest(0.3)
        return times

    def scroll_only(self):
        yield from self.wait(2, lambda: self.window.table.rows)
        for job in self.window.session.jobs:
            job.stop()
        return {"scroll": (yield from self.scroll())}

    def cards_and_table(self):
        """Processor time, of all threads, for the same acts in both."""
        from longlist.model.scope import Order, Scope, Shelf

        browser, table = self.window.browser, self.window.table
        yield from self.wait(2, lambda: self.window.has_features)
        while self.window.session.jobs:  # they would compete
            self.window.session.jobs[0].cancel()
            yield from self.wait(1)
        self.clock, found = time.process_time, {}
        for mode in ("cards", "table"):
            table.show_columns(mode == "table")
            times = found[mode] = defaultdict(list)
            for _ in range(5):
                yield from self.timed(lambda: browser.go(Scope(Shelf.TRASH)))
                times["Showing all papers"].append((yield from self.timed(lambda: browser.go(Scope()))))
                start = self.clock()
                table.selectAll()
                self.window.repaint()
                times["Selecting all"].append(self.clock() - start)
                yield from self.wait(0.1)
                table.go_to(0)
            times["A frame of scrolling"] = yield from self.scroll()
            for order in [each for each in Order if each not in (Order.RELEVANCE, Order.REMARK)]:
                for is_reversed in (True, False) * 2:
                    seconds = yield from self.timed(partial(browser.sort, order, is_reversed))
                    times[f"Sorting by {order}"].append(seconds)
            yield from self.timed(partial(browser.sort, Order.RELEVANCE))
        table.show_columns(False)
        return found

    def tag_all(self):
        from longlist.gui.features.organising.tags import Tags
        from longlist.gui.shell import Command

        yield from self.rest()
        tags = self.window.findChild(Tags)
        for act in (
            lambda: self.window.commands.run(Command.SELECT_ALL),
            lambda: tags.add("everything", tags.selection.selected()),
            lambda: self.window.commands.run(Command.UNDO),
        ):
            act()
            yield from self.wait(0.5, lambda: self.window.session.is_idle)
        return {"stall": self.stall}

    def import_while_working(self, folder, *queries):
        from longlist.gui.features.similar.suggestions import Suggestions
        from longlist.library.searching import indexing

        yield from self.rest(1)
        suggestions = self.window.findChild(Suggestions)
        self.window.import_wanted.emit([Path(folder)])
        yield from self.wait(until=lambda: self.window.session.jobs)
        # It goes on through what follows an import: the backup, and reading the papers to compare them.
        while (
            self.window.session.jobs
            or indexing.pending(self.window.session.library)
            or not suggestions.similar
        ):
            for query in queries[:3]:
                yield from self.keystrokes(query)
            yield from self.timed(lambda: self.window.browser.search(""))
            yield from self.scroll(30)
            yield from self.wait(3)
        return {"stall": self.stall}


def main(script, library=None, *arguments):
    if library is None:
        return empty_qt_window()
    import longlist.cli  # noqa: F401 (the real start loads it)
    from longlist.gui import application, launcher

    show, probes = launcher.Launcher._show, []

    def show_and_probe(self, *given, **named):
        probes.append(Probe(window := show(self, *given, **named), script, arguments))
        return window

    launcher.Launcher._show = show_and_probe
    return application.run(Path(library), ())


if __name__ == "__main__":
    main(*sys.argv[1:])
