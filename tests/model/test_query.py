import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longlist.model.errors import UsageError
from longlist.model.query import (
    EVERYTHING,
    NOTHING,
    Address,
    And,
    Ending,
    Facet,
    Field,
    FieldFilter,
    Filter,
    Not,
    Or,
    Words,
    Years,
    term,
)
from longlist.model.query_editing import chosen, with_choice
from longlist.model.query_parser import MAX_LENGTH, MAX_NESTING, MAX_TERMS, parse

a, b, c = Words("a"), Words("b"), Words("c")
seeded = settings(derandomize=True, max_examples=200, deadline=None)
PIECES = [
    "a",
    "bc",
    " ",
    " ",
    "(",
    ")",
    '"',
    "-",
    "*",
    "OR",
    "NOT",
    "AND",
    "\\",
    "tag:",
    "year:",
    "20",
    "title:",
]
scribbles = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("", EVERYTHING),
        ("*", EVERYTHING),
        ("???", NOTHING),
        ("a AND b", And((a, b))),
        ("a b OR c", Or((And((a, b)), c))),
        ("a (b OR c)", And((a, Or((b, c))))),
        ("a -b NOT c", And((a, Not(b), Not(c)))),
        ("a OR NOT b", Or((a, Not(b)))),
        ("NOT NOT a", a),
        ("-(a b)", Not(And((a, b)))),
        ("a or b", And((a, Words("or"), b))),
        ("a - b", And((a, b))),
        ("(a)-b", And((a, Words("-b")))),
        ("ORCA", Words("ORCA")),
        ("“a b”", Words("a b")),
        ("diffus*", Words("diffus", ending=Ending.PREFIX)),
        ('"neural net*"', Words("neural net", ending=Ending.PREFIX)),
        ('"neural net"*', Words("neural net", ending=Ending.PREFIX)),
        ('"A*"', Words("A*")),
        ('Title:"a b"', Words("a b", Field.TITLE)),
        ("author:(a OR note:b)", Or((Words("a", Field.AUTHOR), Words("b", Field.NOTE)))),
        ('-tag:"two words"', Not(Filter(Facet.TAG, "two words"))),
        ("tag:saf*", Filter(Facet.TAG, "saf", is_prefix=True)),
        ("year:2024", Years(2024, 2024)),
        ("year:2024..2025", Years(2024, 2025)),
        ("year:..2020", Years(0, 2020)),
        ("year:>2020", Years(2021, 9999)),
        ('status:"To read"', Filter(Facet.STATUS, "to-read")),
        ("Note: a", And((Words("Note:"), a))),
        ("DyAug:a", Words("DyAug:a")),
        ("title:https://example.org/a", Words("https://example.org/a", Field.TITLE)),
        ("10.5555/a(1)2", Or((Words("10.5555/a(1)2"), Address("10.5555/a(1)2")))),
        ("Container_Title:moss*", FieldFilter("container", "moss", is_prefix=True)),
        ("fit()", Words("fit")),
    ],
)
def test_a_query_means_what_it_says(text, tree):
    assert parse(text) == tree


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('"a b', "quotation mark is never closed"),
        ("(a", "bracket is never closed"),
        ("a)", "no opening one"),
        ("a ()", "brackets are empty"),
        ("a OR", "OR needs a term"),
        ("OR a", "OR needs a term"),
        ("NOT OR x", "NOT needs a term"),
        ("tag:", "tag: needs a value"),
        ("year:soon", "takes a year"),
        ("year:2025..2024", "run backwards"),
        ("is:great", "starred, unidentified"),
    ],
)
def test_a_malformed_query_is_refused_with_its_fault(text, fault):
    with pytest.raises(UsageError, match=fault):
        parse(text)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("a b", And((a, Words("b", ending=Ending.TYPED)))),
        ("a b ", And((a, b))),
        ('"a b', Words("a b", ending=Ending.TYPED)),
        ('"a b ', Words("a b ")),
        ('"a b"', Words("a b")),
        ("a (b OR", And((a, b))),
        ("a -", a),
        ("a NOT", a),
        ("a tag:", a),
        ("tag:sa", Filter(Facet.TAG, "sa", is_prefix=True)),
        ("is:st", Filter(Facet.IS, "starred")),
        ("year:202", Years(2020, 2029)),
        ("year:2024..20", Years(2024, 9999)),
    ],
)
def test_a_half_typed_query_means_what_it_says_so_far(text, tree):
    assert parse(text, typing=True) == tree


@pytest.mark.parametrize(
    "text", ["a" * (MAX_LENGTH + 1), "a " * (MAX_TERMS + 1), "(" * (MAX_NESTING + 1) + "a", "(" * 9_000]
)
@pytest.mark.parametrize("typing", [False, True])
def test_a_query_beyond_the_limits_is_refused(text, typing):
    with pytest.raises(UsageError, match="the limit is"):
        parse(text, typing=typing)


@seeded
@given(scribbles)
def test_typing_forgives_anything_and_agrees_with_a_finished_query(text):
    parse(text, typing=True)
    try:
        strict = parse(text + " ")
    except UsageError:
        return
    assert strict in (parse(text + " ", typing=True), NOTHING)


@seeded
@given(st.text('ab "“\\*()-:é', min_size=1).filter(str.strip))
def test_any_value_can_be_quoted(value):
    assert parse(term(Facet.TAG, value)) == Filter(Facet.TAG, value)


@pytest.mark.parametrize(
    ("text", "facet", "values", "result"),
    [
        ("", Facet.VENUE, ["ICLR"], "venue:ICLR "),
        ("moss venue:iclr", Facet.VENUE, ["ICLR", "Toy Conf"], 'moss (venue:ICLR OR venue:"Toy Conf") '),
        ("(venue:A OR venue:B) moss -venue:C", Facet.VENUE, [], "moss -venue:C "),
        ("moss OR fern", Facet.YEAR, ["2031"], "(moss OR fern) year:2031 "),
        ("tag:a year:2031", Facet.TAG, ["a", "b"], "year:2031 tag:a tag:b "),
        ('("moss fe', Facet.TAG, ["a"], '("moss fe") tag:a '),
        ("moss NOT", Facet.TAG, ["a"], "moss tag:a "),
    ],
)
def test_choosing_values_rewrites_only_their_part_of_the_query(text, facet, values, result):
    assert with_choice(text, facet, values) == result


def test_a_range_chooses_each_of_its_years():
    assert chosen("moss year:2030..2031", Facet.YEAR, ["2029", "2030", "2031"]) == ["2030", "2031"]


@seeded
@given(scribbles)
def test_a_choice_takes_effect_whatever_was_typed_before(text):
    assert chosen(with_choice(text, Facet.VENUE, ["A", "B c"]), Facet.VENUE, ["A", "B c", "D"]) == [
        "A",
        "B c",
    ]


@pytest.mark.parametrize("text", ["has:moss", "has:", "pdf:", "has:pdfs"])
def test_the_prefixes_for_pdfs_leave_other_text_with_a_colon_as_words(text):
    assert parse(text) == Words(text)


@pytest.mark.parametrize("text", ["has:pdf", "HAS:PDF", 'has:"pdf"', "has:(pdf)", "has:p*", "(has:pdf)"])
def test_has_pdf_is_a_filter(text):
    assert parse(text) == Filter(Facet.HAS, "pdf")
