import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longlist.discovery.topics import layout, mapping
from longlist.discovery.topics.acronyms import spell_out
from longlist.discovery.topics.phrases import find_phrases
from tests.subjects import FIELDS, field_abstracts, loose_abstracts
from tests.word_features import features_of


def map_of(texts):
    return mapping.lay_out(mapping.group_papers(range(len(texts)), [("", text) for text in texts]))


def test_a_few_papers_fall_into_topics_named_for_their_subject():
    papers = field_abstracts(6)
    found = map_of([text for _, text in papers])
    assert sorted(topic.name for topic in found.topics) == sorted(field.capitalize() for field in FIELDS)
    for topic in found.topics:
        assert [papers[paper][0] for paper in topic.papers] == [topic.name.lower()] * 6


FORMS = {
    "coral reefs": ["coral reefs", "coral reefs", "coral"],
    "steam engines": ["steam engines", "steam engines", "steam engineering"],
    "sourdough bread": ["sourdough bread", "sourdough bread", "sourdough starters"],
}


@pytest.mark.parametrize(("fields", "each"), [(3, 9), (2, 14), (3, 25)])
def test_a_list_gets_as_many_topics_as_it_has_subjects_and_leaves_no_paper_out(fields, each):
    chosen = list(FORMS)[:fields]
    found = map_of([text for field in chosen for text in loose_abstracts(field, FORMS[field], each)])
    assert {topic.name.split(",")[0].lower(): sorted(topic.papers) for topic in found.topics} == {
        field: list(range(place * each, (place + 1) * each)) for place, field in enumerate(chosen)
    }


def test_titles_are_grouped_by_a_word_that_only_stands_before_others_or_changes_its_ending():
    titles = [f"Lichen {noun}" for noun in ("Growth", "Dyes", "Maps", "Spores", "Ages")]
    titles += ["Watermarks in Linen", "Watermarking Vellum", "On Watermarks", "Watermarked Deeds"]
    grouping = mapping.group_papers(range(9), [(title, "") for title in titles])
    assert [grouping.names[group] for group in grouping.groups] == ["Lichen"] * 5 + ["Watermarks"] * 4


def test_hundreds_of_papers_get_unmixed_topics_with_different_names():
    papers = field_abstracts(50)
    found = map_of([text for _, text in papers])
    assert all(len({papers[paper][0] for paper in topic.papers}) == 1 for topic in found.topics)
    assert len({topic.name for topic in found.topics}) == len(found.topics) >= 4
    assert not any("method" in topic.name or "novel" in topic.name for topic in found.topics)
    sizes = [len(topic.papers) for topic in found.topics if not topic.is_rest]
    assert sizes == sorted(sizes, reverse=True)


def test_a_paper_unlike_the_others_is_not_forced_into_a_topic():
    texts = [text for _, text in field_abstracts(4)] + ["Comets shed dust. Telescopes watch the comets."]
    rest = map_of(texts).topics[-1]
    assert (rest.name, rest.is_rest, list(rest.papers)) == ("Other papers", True, [16])


@pytest.mark.parametrize("each", [5, 45])
def test_the_map_is_the_same_every_time_and_hides_nothing(each):
    texts = [text for _, text in field_abstracts(each)]
    found = map_of(texts)
    assert found == map_of(texts)
    assert list(found.papers) == [paper for topic in found.topics for paper in topic.papers]
    places = dict(zip(found.papers, zip(found.x, found.y, strict=True), strict=True))
    assert min(math.dist(a, b) for a, b in combinations(places.values(), 2)) > 0.9
    for topic in found.topics:
        assert all(math.dist(places[paper], (topic.x, topic.y)) < topic.radius for paper in topic.papers)
    for a, b in combinations(found.topics, 2):
        assert math.dist((a.x, a.y), (b.x, b.y)) >= a.radius + b.radius


def test_alike_topics_lie_closer_than_unlike_ones():
    kinds = np.arange(24) % 3
    centroids = np.eye(3)[kinds] + np.random.default_rng(1).normal(0, 0.05, (24, 3))
    centres = layout.place_islands(centroids, np.full(24, 3.0))
    distances = np.linalg.norm(centres[:, None] - centres, axis=2)
    same = kinds[:, None] == kinds
    assert distances[same].mean() < 0.6 * distances[~same].mean()


@pytest.mark.parametrize(
    "texts",
    [
        [""],
        ["", ""],
        ["one paper"],
        ["the of and"] * 200,
        ["Tidal mills grind tidal mills."] * 200,
        ["$" * 10_000] * 3,
    ],
    ids=["empty", "two empty", "one", "no words", "identical", "symbols"],
)
def test_degenerate_sets_still_place_every_paper(texts):
    found = map_of(texts)
    assert sorted(found.papers) == list(range(len(texts)))
    assert np.isfinite([*found.x, *found.y]).all()


@settings(max_examples=25)
@given(
    st.lists(
        st.lists(st.sampled_from(["ab", "Cd", "(AC)", "AC", "-", "é", "神", "经", ".", "İs"])), min_size=1
    )
)
def test_any_text_gives_each_paper_one_topic(papers):
    found = map_of([" ".join(words) for words in papers])
    assert sorted(paper for topic in found.topics for paper in topic.papers) == list(range(len(papers)))
    assert all(topic.name for topic in found.topics)


def test_papers_beyond_the_sample_join_the_topic_of_their_subject():
    papers = field_abstracts(60)
    ids = list(range(len(papers)))
    sample = mapping.sample_of(ids, 60)
    assert sample == mapping.sample_of(ids[::-1], 60)
    grouping = mapping.group_papers(sample, [("", papers[paper][1]) for paper in sample])
    features = features_of(ids, [("", text) for _, text in papers])
    found = mapping.lay_out(mapping.extend(grouping, ids, features))
    assert sorted(found.papers) == ids
    assert all(len({papers[paper][0] for paper in topic.papers}) == 1 for topic in found.topics)


def test_an_acronym_counts_as_the_phrase_that_it_stands_for():
    texts = [("", "On tidal flour mills (TFMs). A TFM turns."), ("Old TFMs", "The TFM and its API (v2).")]
    assert spell_out(texts) == [
        ("", "On tidal flour mills,. A tidal flour mills turns."),
        ("Old tidal flour mills", "The tidal flour mills and its API (v2)."),
    ]


def test_phrases_keep_the_capitals_of_names_only():
    texts = [("Gaussian Tide Tables", "On Gaussian tide tables."), ("", "With Gaussian tide tables.")]
    assert "Gaussian tide tables" in find_phrases(texts).spellings


@pytest.mark.parametrize(("papers", "most"), [(10, 3), (27, 5), (60, 7), (200, 13)])
def test_a_small_set_gets_few_topics(papers, most):
    texts = [f"On mill{n // 2} wheels{n // 2}. We study mill{n // 2} wheels{n // 2}." for n in range(papers)]
    assert 2 <= sum(not topic.is_rest for topic in map_of(texts).topics) <= most


@pytest.mark.parametrize("each", [3, 40])
@pytest.mark.parametrize("joint", ["\u2011", "\u2010", "\u2013", "- ", "-\n", " ", ""])
def test_a_name_is_a_whole_phrase_however_its_hyphen_is_written(joint, each):
    joints = ["-", "-", joint] if joint in (" ", "") else [joint] * 3
    ours = [f"We study harmful fine{j}tuning. It is harmful fine{j}tuning." for j in joints] * (each // 3)
    found = map_of(ours + [text for _, text in field_abstracts(each)])
    (topic,) = [topic for topic in found.topics if 0 in topic.papers]
    assert (topic.name, sorted(topic.papers)) == ("Harmful fine-tuning", list(range(len(ours))))


def test_a_stray_hyphen_does_not_change_the_usual_spelling():
    texts = [("", "On tide tables."), ("", "With tide tables."), ("", "Of tide-tables.")]
    found = find_phrases(texts)
    assert found.counts[:, [found.spellings.index("tide tables")]].sum() == 3


def test_a_name_does_not_end_in_an_adjective():
    texts = [
        f"We study tidal optimal experimental {noun}. It is tidal optimal." for noun in ("mills", "dams")
    ]
    names = [topic.name for topic in map_of(texts + [text for _, text in field_abstracts(2)][:5]).topics]
    assert not any(name.endswith("optimal") for name in names)


def test_titles_with_an_acronym_join_those_that_spell_it_out():
    titles = [
        f"{name} for {use}" for name in ("Tidal Flour Mills", "TFMs") for use in ("Rye", "Oats", "Spelt")
    ]
    titles += [f"Coral Reefs of {place}" for place in ("Here", "Yonder", "Afar", "Old", "Late", "Note")]
    grouping = mapping.group_papers(range(12), [(title, "") for title in titles])
    assert {grouping.names[group] for group in grouping.groups[:6]} == {"Tidal Flour Mills"}
