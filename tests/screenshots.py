"""Draws the manual's screenshots from the sample of invented papers: `xvfb-run python -m
tests.screenshots`.
"""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from longlist import places
from longlist.domain.paper import Status
from longlist.domain.scope import Scope, Shelf
from longlist.gui.launching import Launcher
from longlist.gui.theme import Theme
from longlist.gui.triage.page import TriagePage
from longlist.gui.triage.sitting import Source
from longlist.library import (
    Library,
    browsing,
    highlighting,
    identifying,
    importing,
    listing,
    marking,
    noting,
    reviewing,
    searching,
    tagging,
)
from longlist.library.settings import Settings
from longlist.text.anchors import anchor
from longlist.text.plain import to_plain

IMAGES = Path(__file__).parent.parent / "docs/images"


def curate(library):
    sample = places.shipped("data/sample")
    importing.import_files(library, sorted(sample.glob("*.txt")))
    identifying.identify_from_files(library, [sample / "toyconf-2031.json"])
    reviewing.accept_all(library)
    seminar = listing.create(library, "Reading group")
    listing.describe(library, seminar, "Invented papers from the sample, Thursdays at four.")
    for section, word, tag in (
        ("Week 1: attacks", "backdoor OR jailbreak", "safety"),
        ("Week 2: diffusion", "diffusion", "generative"),
    ):
        ids = searching.search(library, word).ids[:3]
        listing.move_to_section(library, seminar, ids, section)
        tagging.add(library, tag, ids)
    first, second, *rest = listing.paper_ids(library, seminar)
    listing.set_remark(library, seminar, first, "The clearest way in. Start here.")
    marking.star(library, [first])
    marking.set_status(library, [first], Status.READ)
    marking.set_status(library, [second, *rest], Status.TO_READ)
    noting.set_note(library, first, r"Does it hold when the poisoning rate is below $\frac{1}{1000}$?")
    text = to_plain(browsing.paper(library, first).abstract)
    highlighting.add(library, first, anchor(text, start := text.index(". ") + 2, text.index(". ", start) + 1))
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
        window, desk = launcher.window, launcher.window.desk
        window.showNormal()
        window.resize(1280, 760)
        window.activateWindow()
        shoot(app, window, "window")
        desk.banners.withdraw("identify")
        desk.browser.go(Scope(Shelf.LIST, seminar))
        shoot(app, window, "window")
        theme.set_mode("dark")
        desk.banners.withdraw("identify")
        desk.open_page(lambda desk: TriagePage(desk, seminar, Source()))
        shoot(app, window, "triage")
        window.close()
