import pytest

from longlist.library.organising import marking, reading_lists, tagging
from longlist.library.searching import browsing, queries
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.paper import Status
from longlist.model.record import Record
from longlist.model.scope import Order, Scope, Shelf
from longlist.model.work_type import WorkType
from longlist.storage import orders
from tests.invented import add, record


@pytest.fixture
def seminar(library):
    """Four invented papers, of which the first lacks whatever a paper can lack."""
    add(
        library,
        record("Bare", "It says nothing."),
        record("moss", "It grows.", ["Ann Zeta"], venue="toyConf", year=2031, decision=Decision.POSTER),
        record("“Algae”", "It glows.", ["Zoe Ábel"], venue="Workshop", year=2029, decision=Decision.REJECTED),
        Record(
            Citation(
                title="Ferns",
                editors=(Author("de Mock", "Max"),),
                container="Journal of Toys",
                year=2030,
                decision=Decision.ORAL,
                type=WorkType.BOOK,
            ),
            "It unrolls.",
        ),
    )
    for paper, status, name in ((2, Status.READ, "b"), (3, Status.TO_READ, "C"), (4, Status.READING, "a")):
        marking.set_status(library, [paper], status)
        tagging.add(library, name, [paper])
        reading_lists.create(library, name, [paper])
    marking.star(library, [3])
    return library


@pytest.mark.parametrize("few", [0, 5000])
@pytest.mark.parametrize(
    ("order", "forwards", "backwards"),
    [
        (Order.NATURAL, [1, 2, 3, 4], [4, 3, 2, 1]),
        (Order.TITLE, [3, 1, 4, 2], [2, 4, 1, 3]),
        (Order.AUTHORS, [3, 4, 2, 1], [2, 4, 3, 1]),
        (Order.YEAR, [2, 4, 3, 1], [3, 4, 2, 1]),
        (Order.VENUE, [4, 2, 3, 1], [3, 2, 4, 1]),
        (Order.DECISION, [4, 2, 3, 1], [3, 2, 4, 1]),
        (Order.TYPE, [4, 2, 1, 3], [1, 3, 2, 4]),
        (Order.STATUS, [3, 4, 2, 1], [2, 4, 3, 1]),
        (Order.STAR, [3, 1, 2, 4], [1, 2, 4, 3]),
        (Order.TAGS, [4, 2, 3, 1], [3, 2, 4, 1]),
        (Order.LISTS, [4, 2, 3, 1], [3, 2, 4, 1]),
        (Order.ADDED, [4, 3, 2, 1], [1, 2, 3, 4]),
    ],
)
def test_empty_values_come_last_both_ways(seminar, monkeypatch, few, order, forwards, backwards):
    monkeypatch.setattr(orders, "_FEW_PAPERS", few)
    assert queries.search(seminar, "", order=order).ids == forwards
    assert browsing.arranged(seminar, [2, 1, 4, 3], Scope(), order, reverse=True) == backwards
    marking.trash(seminar, [4])
    assert queries.search(seminar, "", order=order).ids == [paper for paper in forwards if paper != 4]


def test_a_list_is_sorted_by_its_own_remarks_and_the_rest_keep_their_places(seminar):
    ours, other = (reading_lists.create(seminar, name, [4, 3, 2, 1]) for name in ("Ours", "Other"))
    for list_id, paper, text in ((ours, 1, "ana presents"), (ours, 2, "Bo presents"), (other, 3, "Aside")):
        reading_lists.set_remark(seminar, list_id, paper, text)
    assert queries.search(seminar, "", Scope(Shelf.LIST, ours), Order.REMARK).ids == [1, 2, 4, 3]


def test_keywords_are_not_sorted_as_tags(seminar):
    tagging.move_to_keywords(seminar, ["a"])
    assert queries.search(seminar, "", order=Order.TAGS).ids == [2, 3, 1, 4]


def test_the_command_sorts_what_words_find(seminar, cli):
    found = cli("search", "grows OR glows OR nothing", "--sort", "authors", "--json").json
    assert [paper["id"] for paper in found] == [3, 2, 1]


@pytest.mark.parametrize("order", [Order.LISTS, Order.REMARK])
def test_a_section_is_not_sorted_in_place_of_the_one_paper_without_a_value(seminar, monkeypatch, order):
    monkeypatch.setattr(orders, "_FEW_PAPERS", 0)
    ours = reading_lists.create(seminar, "Ours", [2, 3, 4] if order is Order.LISTS else [1, 2, 3, 4])
    reading_lists.add_sections(seminar, ours, ["Week 1"])
    for paper in (2, 3, 4):
        reading_lists.set_remark(seminar, ours, paper, "Good")
    scope = Scope() if order is Order.LISTS else Scope(Shelf.LIST, ours)
    assert queries.search(seminar, "", scope, order).ids[3:] == [1]


def test_a_title_of_signs_alone_comes_before_the_letters(seminar):
    add(seminar, record("???"))
    assert queries.search(seminar, "", order=Order.TITLE).ids == [5, 3, 1, 4, 2]
