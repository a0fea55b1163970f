"""Choosing what a merge keeps, by mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from longlist.library.exporting import citation_keys
from longlist.library.organising import notes
from longlist.library.searching import browsing
from tests.library.duplicates.test_pairs import TEXT, versions


def selected(user):
    return {
        name: paper for (name, paper), one in user.page.comparison.options.items() if one.radio.isChecked()
    }


def choose(user, name, paper):
    QTest.mouseClick(user.page.comparison.options[name, paper], Qt.MouseButton.LeftButton)
    user.settle()


def test_a_click_chooses_the_value_that_survives(user, library):
    preprint, published = versions(library)
    citation_keys.freeze(library, [published])
    user.until(lambda: len(user.titles) == 2)
    user.press("Ctrl+Shift+D")
    usual = dict.fromkeys(("type", "date", "venue", "decision", "key", "abstract"), published)
    assert selected(user) == usual
    choose(user, "date", published)
    assert selected(user) == usual
    user.click("Choose all values of the second paper")
    assert selected(user) == dict.fromkeys(usual, preprint) | {"key": published}
    choose(user, "key", preprint)
    assert "“pub” has been exported" in user.page.key_warning.text()
    user.click("Reset choices")
    choose(user, "abstract", preprint)
    choose(user, "date", preprint)
    notes.set_note(library, preprint, "Read again.")
    user.until(lambda: user.page.preview and user.page.preview.papers[1].note)
    assert selected(user) == usual | {"abstract": preprint, "date": preprint}
    user.click("Merge")
    merged = browsing.paper(library, published)
    assert (merged.abstract, merged.citation.venue_and_year) == (TEXT, "ToyConf 2030")
    assert (merged.key, merged.note) == ("pub", "Read again.")
    user.press("Ctrl+Z")
    assert len(browsing.load(library, [preprint, published])) == 2 and len(user.page.pairs) == 1
