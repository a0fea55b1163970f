"""Importing a corrected file again, and reviewing what differs."""

import pytest

from longlist.gui.shell import Banner
from longlist.library.organising import editing
from longlist.library.searching import browsing

BIB = """% Invented papers.
@article{moss, title = {Moss on Stones}, author = {Ida Sample}, journal = {Toy Letters}, year = 2031,
  volume = VOLUME, pages = {PAGES}, comment = {Read twice.}}
@book{ferns, title = {Ferns in Shade}, author = {Tom Fern}, publisher = {PUBLISHER}, year = 2030}
"""


def import_bib(user, path, volume, pages, publisher):
    path.write_text(
        BIB.replace("VOLUME", volume).replace("PAGES", pages).replace("PUBLISHER", publisher),
        encoding="utf-8",
    )
    user.drop_files(path)


def paper(user, key):
    return browsing.paper(user.library, browsing.find(user.library, key))


def rows(user):
    return [(offer.label, offer.old, offer.new) for offer in user.page.offers.rows]


@pytest.fixture
def corrected(user, tmp_path):
    import_bib(user, tmp_path / "refs.bib", "1", "3--17", "Toy Press")
    import_bib(user, tmp_path / "refs.bib", "7", "3--19", "Moss House")
    return user


def test_corrections_are_offered_and_decided_one_by_one(corrected, tmp_path):
    user = corrected
    assert user.window.banners.text(Banner.CORRECTIONS_OFFER).startswith("3 values")
    user.click("Review corrections")
    assert rows(user) == [
        ("Volume", "1", "7"),
        ("Pages", "3-17", "3-19"),
        ("Publisher", "Toy Press", "Moss House"),
    ]
    user.press("Y", "N")
    assert (user.page.values.old.toPlainText(), user.page.values.new.toPlainText()) == (
        "Toy Press",
        "Moss House",
    )
    user.press("Ctrl+Z")
    assert len(rows(user)) == 2
    user.press("N", "Y", "Escape")
    moss = paper(user, "moss")
    assert (moss.citation.volume, moss.citation.pages, moss.note) == ("7", "3-17", "Read twice.")
    assert paper(user, "ferns").citation.publisher == "Moss House"
    import_bib(user, tmp_path / "refs.bib", "7", "3--19", "Moss House")
    assert user.window.banners.text(Banner.CORRECTIONS_OFFER) == ""


def test_a_selection_is_decided_at_once(corrected):
    corrected.command("Review corrections")
    corrected.press("J", "Shift+Down", "Y")
    assert (corrected.status, rows(corrected)) == ("Accepted 2 corrections.", [("Volume", "1", "7")])


def test_accepting_all_warns_of_the_users_own_edits(corrected):
    editing.edit(corrected.library, paper(corrected, "moss").id, {"volume": "4"})
    corrected.command("Review corrections")
    assert "your own edit" in corrected.page.values.warning.text()
    corrected.press("Shift+Y")
    assert "replaces 1 of your own edits" in corrected.dialog.text()
    corrected.click("Accept all")
    assert paper(corrected, "moss").citation.volume == "7"


def test_they_still_wait_after_a_restart(corrected):
    corrected.restart()
    corrected.click("Review corrections")
    assert len(rows(corrected)) == 3
