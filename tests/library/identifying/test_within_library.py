"""A titled record and an untitled version of its abstract become one paper on import."""

import pytest

from longlist.library.exporting import citation_keys
from longlist.library.identifying import within_library
from longlist.library.importing import importer
from longlist.library.organising import history, tagging
from longlist.library.searching import browsing, indexing, queries
from tests import toy_catalogue as toy
from tests.invented import add
from tests.toy_catalogue import abstract, dump, reworded


def everything(library):
    return browsing.load(library, list(queries.search(library, "").ids))


def test_a_titled_record_identifies_an_earlier_untitled_version(library):
    importer.import_text(library, dump(reworded(1, 1), abstract(50)))
    tagging.add(library, "mine", [1])
    before = everything(library)
    report = importer.import_records(
        library, "a.bib", [("a.bib", [toy.paper(1, key="theirs", tags=("bib",))])]
    )
    assert (report.added, report.identified) == (0, 1)
    first, _ = everything(library)
    assert (first.id, first.key, first.citation.title, first.abstract) == (
        1,
        "theirs",
        "Moss Study 1",
        reworded(1, 1),
    )
    assert [tag.name for tag in first.tags] == ["bib", "mine"]
    history.undo(library)
    assert everything(library) == before


def test_an_exported_key_outlasts_the_records(library):
    importer.import_text(library, dump(reworded(1, 1)))
    citation_keys.freeze(library, [1])
    cited = browsing.paper(library, 1).key
    add(library, toy.paper(1, key="theirs"))
    assert (browsing.paper(library, 1).key, browsing.find(library, "theirs")) == (cited, 1)


@pytest.mark.parametrize("most_read", [10_000, 2])
def test_an_untitled_version_of_an_earlier_record_is_a_repeat(library, monkeypatch, most_read):
    monkeypatch.setattr(within_library, "_MOST_READ", most_read)
    add(library, *toy.papers())
    indexing.drain(library)
    before = everything(library)
    assert importer.import_text(library, dump(reworded(1, 1), abstract(50))).added == 1
    assert everything(library)[:6] == before


def test_both_in_one_import_make_one_paper(library):
    assert len(set(add(library, reworded(1, 1), toy.paper(1), reworded(1, 2)))) == 1


def test_what_is_only_likely_stays_two_papers(library):
    add(library, reworded(1, 5))
    add(library, toy.paper(1))
    assert [paper.title_is_guess for paper in everything(library)] == [True, False]
