"""Matching, on invented papers."""

import textwrap

import pytest

from longlist.catalogues import matching
from longlist.catalogues.matching import PaperToMatch
from longlist.catalogues.prefilter import Prefilter
from longlist.catalogues.sameness import identity
from longlist.model.decision import Decision
from longlist.model.identification import Edition, Ground
from longlist.text.standing import accepted_type
from tests.toy_catalogue import abstract, paper, papers, reworded, sentences

ICLR = Edition("ICLR", 2031)


def match(dump, records, runs=()):
    to_match = [PaperToMatch(one) if isinstance(one, str) else one for one in dump]
    return matching.match(dict(enumerate(to_match)), records, runs)


def grounds(one):
    return {reason.ground for reason in one.reasons}


def verdicts(matches):
    return [(one.papers, one.record, one.is_certain) for one in matches]


@pytest.mark.parametrize(
    "disguise", [str, str.upper, lambda text: textwrap.fill(text, 40), lambda text: rf"\emph{{{text}}}"]
)
def test_the_same_abstract_is_certain_whatever_its_case_wrapping_and_markup(disguise):
    (found,) = match([disguise(abstract(3))], papers())
    assert (found.record, found.is_certain, grounds(found)) == (3, True, {Ground.SAME_TEXT})


@pytest.mark.parametrize(("changed", "expected"), [(1, [True]), (2, [True]), (5, [False]), (8, [])])
def test_certainty_falls_as_an_abstract_is_reworded(changed, expected):
    found = match([reworded(3, changed)], papers())
    assert verdicts(found) == [((0,), 3, certain) for certain in expected]


def introducing(name, text):
    return f"We introduce {name}, a counter for moss. {text}"


@pytest.mark.parametrize(
    ("name", "venue", "is_certain"),
    [
        ("MossNet", "ICLR", True),
        ("MossNet", "TMLR", True),
        ("MossNet", "JMLR", False),  # it may be the long version
        ("MossNet++", "ICLR", False),
        ("FernNet", "ICLR", False),
    ],
)
def test_a_reworded_abstract_is_certain_if_it_introduces_the_same_method(name, venue, is_certain):
    record = paper(3, abstract=introducing(name, abstract(3)), venue=venue, type=accepted_type(venue))
    text = introducing("MossNet", reworded(3, 4))
    (found,) = match([text], [record, *papers(120)[4:]])
    assert found.is_certain is is_certain
    assert not match([text], [record])[0].is_certain  # among a few records, a sequel looks as close


@pytest.mark.parametrize(
    ("title", "is_certain"),
    [("MossNet: Counting Moss", True), ("MossNet V2: Counting Moss", False), ("Beyond MossNet", False)],
)
def test_the_title_may_name_the_method_that_a_reworded_abstract_introduces(title, is_certain):
    record = paper(3, title=title, abstract=f"{introducing('FernBench', abstract(3))} MossNet wins.")
    (found,) = match([introducing("MossNet", reworded(3, 4))], [record, *papers(120)[4:]])
    assert found.is_certain is is_certain


def test_a_much_longer_rewording_may_be_the_journal_version_unless_a_heading_says_otherwise():
    records = [paper(3, type=accepted_type("ICLR")), *papers(120)[4:]]
    more = " ".join(sentences("proofs", 4))
    longer, padded = f"{reworded(3, 1)} {more}", f"{abstract(3)} {more}"
    found = match([longer, PaperToMatch(longer, ICLR), padded], records)
    assert verdicts(found) == [((0,), 0, False), ((1,), 0, True), ((2,), 0, True)]
    assert Ground.OTHER_VERSION in grounds(found[0])


def test_a_reworded_abstract_does_not_prove_its_heading_wrong():
    text = introducing("MossNet", reworded(3, 4))
    records = [paper(3, abstract=introducing("MossNet", abstract(3)), year=2032)]
    (found,) = match([PaperToMatch(text, ICLR)], records)
    assert Ground.OTHER_EDITION in grounds(found)


@pytest.mark.parametrize(
    ("title", "size", "is_certain"),
    [("Counting Moss", 120, True), ("Counting Wet Moss", 120, False), ("Counting Moss", 6, False)],
)
def test_without_a_name_it_takes_the_same_terms_and_title_words_in_a_large_catalogue(title, size, is_certain):
    words = abstract(200).split()
    text = " ".join(["Counting moss.", *words[:40], *reversed(words[40:])])
    records = [*papers(size), paper(200, title=title, abstract=f"Counting wet moss. {abstract(200)}")]
    assert verdicts(match([text], records)) == [((0,), size, is_certain)]


def test_a_catalogue_of_one_paper_does_not_claim_another():
    assert match([abstract(1)], [paper(2)]) == []


def test_different_papers_with_one_abstract_both_go_to_review():
    records = [*papers(), paper(9, abstract=abstract(3))]
    for text in (abstract(3), reworded(3, 1)):
        found = match([text], records)
        assert {one.record for one in found} == {3, 6}
        assert all(Ground.RIVAL in grounds(one) and not one.is_certain for one in found)


def test_of_two_titles_for_one_abstract_the_one_it_speaks_of_comes_first():
    title = " ".join(abstract(3).split()[1:5])
    found = match([abstract(3)], [paper(9, abstract=abstract(3)), paper(3, title=title)])
    assert [one.record for one in found] == [1, 0]


def test_one_paper_in_two_catalogues_is_no_rivalry():
    assert verdicts(match([abstract(3)], papers() + papers())) == [((0,), 3, True)]


def test_the_accepted_resubmission_wins_unless_the_heading_names_the_rejected_one():
    records = [paper(3, decision=Decision.REJECTED), paper(3, year=2032, decision=Decision.POSTER)]
    assert verdicts(match([abstract(3), PaperToMatch(abstract(3), ICLR)], records)) == [
        ((0,), 1, True),
        ((1,), 0, True),
    ]


def test_a_journal_version_is_not_applied_to_a_conference_paper():
    dump = [PaperToMatch(abstract(seed), ICLR) for seed in range(10)]
    (found,) = match(dump, [paper(3, title="The Long Version", venue="JMLR")])
    assert Ground.OTHER_EDITION in grounds(found)
    assert not found.is_certain


def test_a_heading_that_all_its_papers_contradict_is_what_is_wrong():
    dump = [PaperToMatch(abstract(seed), Edition("ICML", 2030)) for seed in range(4)]
    assert [one.is_certain for one in match(dump, papers())] == [True] * 4


def test_an_abstract_filed_under_another_coined_name_goes_to_review():
    opening = "We introduce FernBench, a benchmark. "
    for title, is_certain in (("MossEval: A Benchmark", False), ("FernBench: A Benchmark", True)):
        (found,) = match([opening + reworded(3, 1)], [paper(3, title=title, abstract=opening + abstract(3))])
        assert found.is_certain is is_certain


def test_a_title_from_the_file_that_disagrees_goes_to_review():
    found = match(
        [PaperToMatch(abstract(3), title="Quite Different"), PaperToMatch(abstract(2), title="moss study 2")],
        papers(),
    )
    assert verdicts(found) == [((0,), 3, False), ((1,), 2, True)]


@pytest.mark.parametrize("text", ["", "Abstract Unavailable", "$$ {}", "the of and with"])
def test_a_placeholder_matches_nothing(text):
    assert not [
        one for one in match([text + " ", "..."], [paper(1, abstract=text[:11]), paper(2)]) if one.is_certain
    ]


def test_a_rejected_record_is_not_offered_again():
    rejected = {identity(paper(3).citation)}
    assert (
        match([PaperToMatch(text, rejected=rejected) for text in (abstract(3), reworded(3, 4))], papers())
        == []
    )


def test_a_text_without_spaces_is_compared_by_character():
    text = "".join(chr(0x4E00 + number * 37 % 5000) for number in range(200))
    assert verdicts(match([text[:180]], [*papers(), paper(7, abstract=text)])) == [((0,), 6, True)]


def paragraphs(seed, *cuts):
    parts = sentences(seed)
    return [" ".join(parts[start:end]) for start, end in zip((0, *cuts), (*cuts, 8), strict=True)]


@pytest.mark.parametrize("cuts", [(4,), (7,), (1,), (1, 2, 7), (1, 2, 3, 4, 5, 6, 7)])
def test_consecutive_paragraphs_of_one_abstract_are_rejoined(cuts):
    texts = [abstract(1), *paragraphs(3, *cuts), abstract(40)]
    found = match(texts, papers(), [range(len(texts))])
    assert verdicts(found) == [((0,), 1, True), (tuple(range(1, len(cuts) + 2)), 3, True)]


def test_a_last_paragraph_of_two_words_is_rejoined():
    records = [paper(3, abstract=f"{abstract(3)}\n\nCode follows.")]
    assert verdicts(match([abstract(3), "Code follows."], records, [[0, 1]])) == [((0, 1), 0, True)]


def test_paragraphs_that_did_not_follow_each_other_are_not_joined():
    assert all(len(one.papers) == 1 for one in match(paragraphs(3, 4), papers()))


def test_two_versions_in_a_row_are_not_taken_for_paragraphs():
    found = match([reworded(3, 1), reworded(3, 2)], papers(), [[0, 1]])
    assert verdicts(found) == [((0,), 3, True), ((1,), 3, True)]


def test_the_prefilter_keeps_versions_and_drops_the_rest():
    prefilter = Prefilter([abstract(1), abstract(2)])
    assert [prefilter.may_match(text) for text in (reworded(2, 4), abstract(3))] == [True, False]


def test_the_prefilter_drops_a_text_that_has_a_little_of_each_of_many():
    texts = [abstract(seed) for seed in range(20)]
    patchwork = " ".join(word for text in texts for word in text.split()[:8])
    assert not Prefilter(texts).may_match(patchwork)
