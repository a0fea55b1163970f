import pytest

from longlist.model.query_hint import hint_and_filter


@pytest.mark.parametrize(
    ("query", "hint", "restriction"),
    [
        ("", "", ""),
        ("moss  fern*", "moss fern", ""),
        ('"bell tower" year:2031 -survey', "bell tower", "year:2031 -survey"),
        ('title:moss AND author:"Ida Sample"', "moss", 'author:"Ida Sample"'),
        ("(moss OR fern) (venue:A OR venue:B) NOT (x y)", "moss fern", "(venue:A OR venue:B) NOT (x y)"),
        ("moss OR tag:plants", "moss", ""),
        ("tag:a OR tag:b", "", "tag:a OR tag:b"),
        ('year:2031 (moss "fern', "moss fern", "year:2031"),
        ("moss ) NOT", "moss", ""),
    ],
)
def test_words_hint_and_the_rest_restricts(query, hint, restriction):
    assert hint_and_filter(query) == (hint, restriction)
