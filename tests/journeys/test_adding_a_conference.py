"""From the welcome page to a whole conference."""

from tests import toy_catalogue as toy
from tests.loopback import WEB_PAGE, Loopback


def test_a_conference_is_named_sized_added_and_undone(user, monkeypatch):
    with Loopback() as server:
        toy.point_at(server, monkeypatch)
        server.serve("/anthology/iclr-2024.json.gz", WEB_PAGE, toy.anthology(toy.papers(), year=2024))
        user.click("Add a conference…")
        user.until(lambda: user.dialog)
        dialog = user.dialog
        user.type("learning repr 2024")
        user.press("Down")
        assert dialog.heading.text() == "ICLR Workshop 2024"
        user.press("Up")
        assert "will be downloaded from ML Anthology" in dialog.details.text() and not server.requests
        user.press("Return")
        user.until(lambda: "web page" in dialog.problem.text())
        user.press("Return")
        user.until(lambda: dialog.heading.text() == "ICLR 2024: 6 papers")
    assert "From ML Anthology" in dialog.details.text() and not user.titles
    user.click("Add 6 papers")
    user.until(lambda: len(user.titles) == 6)
    user.press("Ctrl+Z")
    user.until(lambda: user.window.welcome.isVisible())


def test_a_year_without_an_edition_is_pointed_out(user):
    user.click("Add a conference…")
    user.until(lambda: user.dialog)
    user.type("ICCV 2024")
    assert user.dialog.details.text().startswith("ICCV is not known to have an edition in 2024.")
