"""From pasted titles to papers with abstracts, against a server on loopback."""

from longlist.catalogues import likely_editions
from longlist.gui.shell import Banner
from longlist.library.searching import browsing
from longlist.model.identification import Edition
from tests import toy_catalogue as toy
from tests.invented import add
from tests.library.identifying.test_completing import PAPERS, TITLES, crossref, named, server  # noqa: F401
from tests.library.importing.test_lookup import entry, feed


def test_one_step_after_another_completes_a_list(server, user, library):  # noqa: F811
    def offer():
        return user.window.banners.text(Banner.COMPLETE_OFFER)

    server.serve("/anthology/iclr-2023.json.gz", toy.anthology(PAPERS[:2], year=2023))
    server.serve("/arxiv", feed(entry(title=TITLES[2], summary="From arXiv.").replace("2031", "2023")))
    server.serve("/crossref/works", crossref())
    titles = (TITLES[0].lower(), f"{TITLES[1]}, Part II", TITLES[2])
    ids = add(library, *(named(title, venue="ICLR", year=2023) for title in titles))
    user.until(offer)
    assert offer().startswith("3 papers have no abstract yet. Longlist downloads ICLR 2023: about 2 MB")
    assert server.requests == []
    user.click("Find abstracts")
    assert user.status == "1 identified, 1 to review, 1 not found."
    assert "arXiv (127.0.0.1)" in offer() and len(server.requests) == 1
    user.click("Ask arXiv and Crossref")
    user.click("Review")
    comparison = user.page.comparison
    assert "Only your title has “Part II”." in comparison.reason.text()
    assert comparison.theirs.abstract.toPlainText().startswith(toy.abstract(1))
    user.press("Y", "Escape")
    assert [one.abstract for one in browsing.load(library, ids)] == [
        *map(toy.abstract, (0, 1)),
        "From arXiv.",
    ]
    assert not offer()


def test_more_editions_searches_all_that_the_first_run_left(server, user, library, monkeypatch):  # noqa: F811
    editions = [Edition("ACL", 2023), Edition("ACL", 2022), Edition("AAAI", 2020)]
    monkeypatch.setattr(likely_editions, "likely_editions", lambda *_: editions)
    monkeypatch.setattr(likely_editions, "_MOST_READ_WHOLE", 1900)
    server.serve("/anthology/aaai-legacy.jsonl.gz", toy.legacy(("aaai", 2011, PAPERS[:1])))
    (paper,) = add(library, named(TITLES[0]))
    user.until(lambda: user.window.banners.text(Banner.COMPLETE_OFFER))
    user.click("Find abstracts")
    user.click("More editions…")
    assert "up to 2 likely catalogues" in user.dialog.text()
    user.click("Search them")
    assert browsing.paper(library, paper).abstract == toy.abstract(0)
