"""Runs the real application and uses its window at random, until it is killed.

Before each edit it prints the facts that are about to change, and again once the window acknowledges them.
"""

import faulthandler
import json
import os
import random
import subprocess
import sys
import traceback
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from longlist.__main__ import main
from longlist.gui import launcher as launcher_module
from longlist.gui.shell import Banner
from longlist.system import locks
from tests import toy_catalogue as toy
from tests.crashes.facts import COMMANDS_PAPERS, IDENTIFIED, write_dump
from tests.driving import PATIENCE, User


def tell(*event):
    os.write(1, json.dumps(event).encode() + b"\n")


@contextmanager
def changing(fact, value=True):
    tell("trying", fact)
    yield
    tell("acknowledged", fact, value)


class Monkey(User):
    def __init__(self, launcher, path, seed):
        self.qtbot, self.app, self.launcher, self.path = QtBot(None), QApplication.instance(), launcher, path
        self.chance, self.seed, self.names, self.said = random.Random(seed), seed, 0, []

    def play(self):
        self.wait(lambda: self.window and self.window.has_features and self.paper)
        status = self.window.status
        say = status.say
        status.say = lambda text, *steps, **how: (self.said.append(text), say(text, *steps, **how))
        acts = {
            self.write_a_note: 6, self.tag: 3, self.star: 2, self.add_to_a_list: 2, self.trash_and_undo: 2,
            self.look_in_a_dialog: 4, self.drop_the_library: 1, self.import_while_typing: 3, self.identify: 1,
            self.export: 2, self.run_a_job: 2, self.search_around: 1, self.plan_a_list: 1,
        }  # fmt: skip
        while True:
            self.settle()
            (act,) = self.chance.choices(list(acts), list(acts.values()))
            tell("act", act.__name__)
            self.said.clear()
            act()
            assert not self.window.banners.text(Banner.FAILURE) and not self.window.banners.text(
                Banner.DAMAGE
            )

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def has_said(self, start):
        return any(text.startswith(start) for text in self.said)

    def hear(self, start):
        self.until(lambda: self.has_said(start))

    def name(self):
        self.names += 1
        self.last_name = f"w{self.seed}x{self.names}x"
        return self.last_name

    def choose_a_paper(self):
        self.click_shelf("All papers")
        rows = self.window.table.rows
        number = self.chance.choice([n for n, paper in enumerate(rows) if paper not in COMMANDS_PAPERS])
        self.click_row(number)
        self.wait(lambda: self.paper.id == rows[number])
        return self.paper

    def browse_the_folder(self):
        """The dialog opens each file that it lists, to see what kind it is."""
        self.until(lambda: isinstance(self.dialog, QFileDialog))
        self.dialog.setDirectory(str(self.path.parent))
        self.dialog.selectNameFilter("All files (*)")
        self.qtbot.wait(self.chance.randrange(50, 300))

    def type_a_word(self, paper):
        with changing(f"note {paper.id} {(word := self.name())}"):
            self.type(f" {word}", settles=False)
            self.wait(lambda: self.window.reader.note.state.text() == "Saved")

    def write_a_note(self):
        paper = self.choose_a_paper()
        self.press("N")
        for _ in range(self.chance.randint(1, 2)):
            self.type_a_word(paper)
        self.press("Escape")

    def tag(self):
        with changing(f"tag {self.choose_a_paper().id} {(name := self.name())}"):
            self.answer("T", name)
            self.hear("Tagged")

    def star(self):
        paper = self.choose_a_paper()
        with changing(f"star {paper.id}", not paper.starred):
            self.press("S")
            self.hear("Unstarred" if paper.starred else "Starred")

    def add_to_a_list(self):
        with changing(f"list {self.choose_a_paper().id} {(name := self.name())}"):
            self.answer("L", name)
            self.hear("Made the list")

    def plan_a_list(self):
        self.add_to_a_list()
        self.until(lambda: any(each.name == self.last_name for each in self.window.browser.overview.lists))
        self.answer("G", self.last_name)
        with changing(f"presenter {(name := self.name())}"):
            self.answer("Shift+S", name)
            self.hear(name)
        self.command("add a column")
        self.answer("", "Soil")
        self.until(lambda: any(each.field.is_own for each in self.window.reader.form.inputs))
        with changing(f"cell {(name := self.name())}"):
            self.press("I")
            self.type(name, settles=False)
            self.press("Return")

    def trash_and_undo(self):
        fact = f"trash {self.choose_a_paper().id}"
        # Commands share the history, so they wait meanwhile.
        with locks.locked(self.path.with_name("turn"), partial(self.qtbot.wait, 10)):
            with changing(fact):
                self.press("Shift+Del")
                self.hear("Moved")
            with changing(fact, False):
                self.press("Ctrl+Z")
                self.hear("Undone")

    def look_in_a_dialog(self):
        self.press(self.chance.choice(["Ctrl+O", "Ctrl+I"]))
        self.browse_the_folder()
        self.dialog.reject()

    def drop_the_library(self):
        self.drop_files(self.path)
        while self.dialog:
            self.press("Escape")

    def import_while_typing(self):
        paper, name = self.choose_a_paper(), self.name()
        dump = write_dump(self.path.parent, name)
        self.press("N")
        with changing(f"import {name}"):
            if self.chance.random() < 0.5:
                subprocess.Popen([sys.executable, "-m", "longlist", "--library", self.path, "open", dump])
            else:
                self.press("Ctrl+I")
                self.browse_the_folder()
                self.choose_path(dump, settles=False)
            self.wait(lambda: not self.dialog)
            for _ in range(100):
                if self.has_said("Imported"):
                    break
                self.type_a_word(paper)
            self.hear("Imported")
        self.press("Escape")

    def identify(self):
        (catalogue := self.path.with_name("catalogue.json.gz")).write_bytes(
            toy.anthology(toy.papers(IDENTIFIED))
        )
        with changing("identified"):
            self.command("find them in a catalogue file")
            self.browse_the_folder()
            self.choose_path(catalogue)
            self.until(lambda: any("identified" in text for text in self.said))

    def export(self):
        self.choose_a_paper()
        with changing(f"export {(name := self.name())}"):
            self.press("Ctrl+E")
            self.click("Save…")
            self.browse_the_folder()
            self.choose_path(self.path.with_name(f"{name}.bib"))
            self.hear("Exported")

    def run_a_job(self):
        command, answer = self.chance.choice(
            [("back up now", "Backed up"), ("check the library", "No problem was found")]
        )
        self.command(command)
        self.hear(answer)

    def search_around(self):
        self.search(self.chance.choice(toy.abstract(1).split()))
        self.search("")


def run(path, seed):
    def play(launcher):
        monkey = Monkey(launcher, path, seed)
        try:
            monkey.play()
        except BaseException:
            traceback.print_exc()
            print("The window had said:", monkey.said, file=sys.stderr, flush=True)
            print("Its jobs were:", [job.label for job in monkey.window.session.jobs], file=sys.stderr)
            faulthandler.dump_traceback()
            os._exit(1)

    class WatchedLauncher(launcher_module.Launcher):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            QTimer.singleShot(0, partial(play, self))

    faulthandler.enable()
    qt_api.set_qt_api("pyside6")
    launcher_module.Launcher = WatchedLauncher
    sys.argv = ["longlist", "--library", str(path)]
    main()


if __name__ == "__main__":
    run(Path(sys.argv[1]), int(sys.argv[2]))
