"""Code in the window's process opens and closes the library, as a file dialog does, and nothing is lost."""

import json
import random
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

from longlist.library.importing import importer
from longlist.library.searching import browsing
from longlist.storage import copying
from tests import toy_catalogue as toy
from tests.invented import add

ROUNDS = 100


@contextmanager
def meddling(path):
    is_over = threading.Event()

    def meddle():
        chance = random.Random(1)
        while not is_over.wait(chance.uniform(0, 0.002)):
            for file in path.parent.glob(f"{path.name}*"):
                with suppress(OSError), file.open("rb") as stream:
                    stream.read(100)

    meddler = threading.Thread(target=meddle)
    meddler.start()
    try:
        yield
    finally:
        is_over.set()
        meddler.join()


def start_commands(path, rounds):
    """Each command opens and closes the library, as a process of its own would."""
    commands = [words for n in rounds for words in (["tag", "add", "kept", f"{n + 1}"], ["show", "1"])]
    words = [sys.executable, "-m", "tests.crashes.victim", json.dumps([str(path), False, commands])]
    return subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def test_nothing_is_lost_while_workers_and_commands_come_and_go(user, library):
    add(library, *map(toy.abstract, range(ROUNDS)))
    library.close()
    user.until(lambda: len(user.window.table.rows) == ROUNDS)
    session, editor = user.window.session, user.window.reader.note.editor
    commands, failures, imports = [], [], []
    session.failed.connect(failures.append)
    user.press("N")
    with meddling(library.path):
        for number in range(ROUNDS):
            if number % 20 == 0:
                assert [each.wait() for each in commands[-2:-1]] in ([], [0])
                commands.append(start_commands(library.path, range(number, number + 20)))
                text = toy.dump(toy.abstract(f"new {number}"))
                session.job("Importing", importer.import_text, text, done=imports.append)
            user.type(f"{number} ", settles=False)
            editor.flush()
            user.qtbot.waitUntil(lambda: not editor.unsaved(), timeout=60_000)
        user.settle()
        assert {each.wait() for each in commands} == {0}
    user.press("Ctrl+Q")
    assert failures == []
    with closing(sqlite3.connect(library.path)) as db:
        assert copying.faults(db) == []
    papers = browsing.load(library, range(1, 2 * ROUNDS))
    assert papers[0].note.split() == list(map(str, range(ROUNDS)))
    assert [bool(paper.tags) for paper in papers] == [True] * ROUNDS + [False] * (ROUNDS // 20)


def test_the_library_dropped_on_its_own_window_is_unharmed(user, library, cli):
    add(library, toy.abstract(1))
    library.close()
    user.until(lambda: user.paper)
    user.drop_files(library.path)
    while user.dialog:
        user.press("Escape")
    assert start_commands(library.path, [0]).wait() == 0
    user.press("N")
    user.type("kept")
    user.press("Escape", "Ctrl+Q")
    paper = cli("show", 1, "--json").json
    assert (paper["note"], paper["tags"], cli("check").status) == ("kept", ["kept"], 0)
