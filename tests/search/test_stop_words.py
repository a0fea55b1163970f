import pytest

from longlist.model.query import Field
from longlist.model.query_parser import parse
from longlist.search.plain import hits

TEXT = "The state of the art in IT is a theory of moss."


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("the theory of moss ", ["theory", "moss"]),
        ('"state of the art" of ', ["state of the art"]),
        ("of the ", ["The", "of", "the", "of"]),
        ("IT in moss ", ["IT", "moss"]),
        ("moss th", ["theory", "moss"]),
        ("moss of", ["moss"]),
    ],
)
def test_stop_words_are_marked_only_in_a_phrase_or_for_want_of_others(query, marked):
    assert [TEXT[start:end] for start, end in hits(parse(query, typing=True), TEXT)] == marked


def test_a_name_that_looks_like_a_stop_word_is_marked():
    assert hits(parse("moss do"), "Ida Do", Field.AUTHOR) == [(4, 6)]
