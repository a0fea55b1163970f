"""Draws the manual's screenshots from the sample of invented papers.

Run it with `xvfb-run -s "-screen 0 1600x1000x24" python -m tests.screenshots`.
"""

import os
import tempfile
import time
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
from longlist.library.organising import highlighting, marking, notes, reading_lists, tagging
from longlist.library.searching import browsing, queries
from longlist.model.paper import Status
from longlist.model.scope import Scope, Shelf
from longlist.system import paths
from longlist.system.settings import Settings
from longlist.text.anchors import anchor
from longlist.text.plain import to_plain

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
        theme.set_mode(ThemeMode.DARK)
        window.banners.withdraw(Banner.IDENTIFY_OFFER)
        window.findChild(Triage).start(seminar, Candidates())
        shoot(app, window, "triage")
        window.close()
