"""Stand-in titles. Every abstract here is invented."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longlist.system import paths
from longlist.text.plain import to_plain
from longlist.text.standin import method_names_in, stand_in_title
from longlist.text.standin.choosing import LONGEST
from tests.benchmarks.standin import named, papers_of, share_with_name

BACKGROUND = "Moss grows slowly on old roofs. Counting it by hand takes weeks. "


def shown(abstract):
    return to_plain(stand_in_title(abstract))


@pytest.mark.parametrize(
    "sentence",
    [
        "We propose MossNet, a segmentation network for roof moss.",
        r"In this paper, we introduce $\texttt{MossNet}$, a novel segmentation network for roof moss.",
        "This work presents **MossNet**: a simple yet effective segmentation network for roof moss.",
        "We present MossNet---the first segmentation network for roof moss.",
        "We develop a segmentation network for roof moss, called MossNet.",
        r"We design a segmentation network for roof moss, which we call \emph{MossNet}.",
        "We propose a new segmentation network, dubbed MossNet, for roof moss.",
        r"We propose MossNet, a segmentation network (see below) for roof moss \citep{fern2030}.",
        "We propose a segmentation network for roof moss. See https://github.com/example/MossNet.",
    ],
)
def test_a_named_method_is_shown_with_what_it_is(sentence):
    assert shown(BACKGROUND + sentence) == "MossNet: a segmentation network for roof moss"


@pytest.mark.parametrize(
    "name", ["Moss++", "3D-Moss", "mossNet", "σ-Moss", "Moss Atlas", "moss_net", "lichen"]
)
def test_names_keep_their_spelling(name):
    assert shown(f"{BACKGROUND}We introduce {name}, a counter for roof moss.").startswith(f"{name}: ")


def test_initials_come_with_their_words():
    title = shown(BACKGROUND + "We propose Spore Tracing (ST), a sampling scheme for counting moss on roofs.")
    assert "Spore Tracing" in title
    assert "ST" in title
    assert "counting moss" in title


def test_a_tool_that_the_authors_only_use_is_not_their_name():
    abstract = "FernNet counts moss on roofs. We show that FernNet misses moss on wet roofs. FernNet is slow."
    assert shown(abstract) == "FernNet misses moss on wet roofs"


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("We show that shade doubles the growth of roof moss.", "Shade doubles the growth of roof moss"),
        ("We prove that, in wet years, moss outgrows lichen on roofs.", "Moss outgrows lichen on roofs"),
        ("We find that strong wind reduces moss on roofs.", "Strong wind reduces moss on roofs"),
        ("We find that rain does not significantly reduce moss.", "Rain does not significantly reduce moss"),
        ("We study the problem of counting moss on steep roofs.", "Counting moss on steep roofs"),
        ("We investigate how moss spreads across old roofs.", "How moss spreads across old roofs"),
        ("We propose to detect and remove moss on old roofs.", "Detecting and removing moss on old roofs"),
        ("We propose a novel index of roof moss and show that it works.", "An index of roof moss"),
        ("A drone survey of moss on old roofs is presented.", "A drone survey of moss on old roofs"),
        ("Can drones count the moss on old roofs?", "Can drones count the moss on old roofs?"),
    ],
)
def test_without_a_name_the_main_claim_is_shown(sentence, title):
    assert shown(BACKGROUND + sentence) == title


def test_a_long_description_is_cut_between_phrases():
    abstract = BACKGROUND + (
        "We propose MossNet, a segmentation network for counting moss on old roofs that is trained on "
        "photographs taken from kites in the course of eleven unusually wet summers."
    )
    assert shown(abstract) == "MossNet: a segmentation network for counting moss on old roofs"


def test_a_description_without_a_topic_gets_the_abstracts_own():
    abstract = (
        "Moss detection is slow. Roofers need moss detection daily. "
        "We propose Kite, a training-free sampler. Kite halves the cost of moss detection."
    )
    assert shown(abstract) == "Kite: a training-free sampler for moss detection"


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("In this paper we study the growth of moss on old roofs.", "The growth of moss on old roofs"),
        ("We derive the first bounds on the growth of roof moss.", "Bounds on the growth of roof moss"),
        ("We solve this with a kite that photographs roof moss.", "A kite that photographs roof moss"),
        ("How can we detect moss on old roofs?", "Detecting moss on old roofs"),
        ("If we use ladders, we fall. We study moss on old roofs.", "Moss on old roofs"),
        ("We propose a roof moss index and solve the model for slate.", "A roof moss index"),
        (
            "We show that moss on old roofs, shaded by trees, can grow for decades.",
            "Moss on old roofs can grow for decades",
        ),
    ],
)
def test_the_contribution_is_found_in_other_forms_of_sentence(sentence, title):
    assert shown(BACKGROUND + sentence) == title


@pytest.mark.parametrize(
    ("sentence", "ending"),
    [
        ("We propose Kite, a moss counter that introduces: (1) a lens and (2) a string.", "introduces"),
        ("We propose a roof moss counter that solves two key problems.", "problems"),
        ("We propose a roof moss counter, named 'Kite', for slate roofs.", "'"),
        (f"We propose Kite, a moss counter that enables roofers to {'very ' * 20}quickly count.", "roofers"),
    ],
)
def test_a_title_does_not_end_in_the_middle_of_a_thought(sentence, ending):
    title = shown(BACKGROUND + sentence)
    assert "moss counter" in title
    assert ending not in title


def test_a_list_is_not_cut_in_the_middle():
    abstract = BACKGROUND + (
        "We propose MossNet, a roof moss counter that achieves accurate moss detection, roof segmentation, "
        "and spore count estimation in kite photographs."
    )
    assert shown(abstract).endswith(("counter", "and spore count estimation"))


def test_a_vague_description_gets_the_subject_of_the_first_sentence():
    abstract = (
        "Counting moss on steep roofs is slow. Roofers count moss daily. "
        "We propose Kite, a novel framework that tackles these limitations."
    )
    assert shown(abstract) == "Kite: a framework for counting moss on steep roofs"


def test_a_claim_without_the_topic_follows_it():
    abstract = (
        "Roof moss detection is slow. Roofers need roof moss detection daily. "
        "We show that longer strings reduce the blur of kite photographs."
    )
    assert shown(abstract) == "Roof moss detection: longer strings reduce the blur of kite photographs"


def test_a_private_abbreviation_is_spelled_out_in_a_long_title_too():
    abstract = (
        "Aerial roof moss counting (ARMC) is slow. It is dull too. We propose Kite, a sampler for ARMC "
        "with a permanently taut and weatherproof string."
    )
    assert "aerial roof moss counting" in shown(abstract)
    assert "ARMC" not in shown(abstract)


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("We propose to infer the age of moss on roofs.", "Inferring the age of moss on roofs"),
        ("We propose a new general purpose roof moss counter.", "A general-purpose roof moss counter"),
    ],
)
def test_rewording_leaves_good_english(sentence, title):
    assert shown(BACKGROUND + sentence) == title


def test_a_condition_is_not_taken_for_the_claim():
    title = shown(BACKGROUND + "We prove that rain helps, provided that old roofs keep their moss for weeks.")
    assert not title.startswith("Old roofs keep")


def test_a_late_phrase_is_not_cut_inside_a_word():
    abstract = BACKGROUND + (
        "We address this long-standing and rather awkward difficulty, which has troubled careful owners "
        "for ages, by detecting roof moss in kite photographs."
    )
    assert shown(abstract) == "Detecting roof moss in kite photographs"


def test_a_tool_of_the_work_is_not_added_as_its_topic():
    abstract = (
        "Roofers now count moss with aerial photographs. They take aerial photographs daily. "
        "We propose Kite, a training-free moss sampler. Kite needs few aerial photographs."
    )
    assert shown(abstract) == "Kite: a training-free moss sampler"


def test_with_no_usable_statement_the_topic_is_shown_in_the_authors_words():
    abstract = (
        "Moss detection in kite photographs is slow. Moss detection needs kite photographs. "
        "We settle this. It works as they hoped. These hold too."
    )
    assert shown(abstract) == "Moss detection in kite photographs"


def test_a_short_title_gets_a_term_that_the_abstract_repeats():
    abstract = (
        "Moss detection is slow. We propose Kite, a framework for moss detection. It takes spore maps as "
        "input. We draw spore maps by hand. Such spore maps are cheap, and spore maps last. Spore maps help."
    )
    assert shown(abstract) == "Kite: a framework for moss detection with spore maps"


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("We take a closer look at the growth of moss on old roofs.", "The growth of moss on old roofs"),
        ("We propose a tool that allows us to detect moss on old roofs.", "Detecting moss on old roofs"),
        ("We propose three cheap counters of moss on old roofs.", "Cheap counters of moss on old roofs"),
        (
            "We present a computationally effective roof moss index.",
            "A computationally effective roof moss index",
        ),
        ("We show that moss is, in fact, harmless to old roofs.", "Moss is harmless to old roofs"),
        ("We propose Kite–a moss counter for old roofs.", "Kite: a moss counter for old roofs"),
    ],
)
def test_padding_goes_and_leaves_a_whole_phrase(sentence, title):
    assert shown(BACKGROUND + sentence) == title


def test_a_method_that_inspired_the_work_is_not_its_name():
    abstract = BACKGROUND + "Inspired by FernNet, a fern counter, we propose an index of moss on old roofs."
    assert shown(abstract) == "An index of moss on old roofs"


def test_a_private_abbreviation_is_spelled_out():
    abstract = "Roof moss counting (RMC) is slow. It is dull too. We derive a lower bound for RMC."
    assert shown(abstract) == "A lower bound for roof moss counting"


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        (
            "OBJECTIVE: To compare the efficacy of mossamine with that of fernazole in adults with "
            "hay fever. METHODS: Forty adults were enrolled. RESULTS: Both groups sneezed.",
            "Mossamine versus fernazole in adults with hay fever",
        ),
        (
            "To compare the efficacy of mossamine with that of fernazole in adults with hay fever.",
            "Mossamine versus fernazole in adults with hay fever",
        ),
        (
            "Hay fever is common. The aim of this study was to assess the safety of mossamine in children "
            "with hay fever. Forty children were enrolled.",
            "Safety of mossamine in children with hay fever",
        ),
        (
            "Hay fever is common in the spring. Forty adults were enrolled. Doses were raised weekly. "
            "In conclusion, mossamine is an effective treatment for hay fever.",
            "Mossamine is an effective treatment for hay fever",
        ),
        (
            "La mousse pousse lentement. Nous proposons une méthode pour compter la mousse des toits.",
            "Une méthode pour compter la mousse des toits",
        ),
        (
            "苔藓生长缓慢。本文提出了一种屋顶苔藓的自动计数方法。实验表明该方法有效。",
            "一种屋顶苔藓的自动计数方法",
        ),
    ],
)
def test_other_fields_and_languages(abstract, title):
    assert shown(abstract) == title


def test_patients_with_a_disease_are_not_compared_with_the_disease():
    title = shown(
        "To compare sneezing in patients with hay fever taking mossamine or fernazole. Forty took part."
    )
    assert "patients with hay fever" in title


def test_characters_that_look_like_markup_stay_text():
    abstract = BACKGROUND + r"We show that top\_k pruning saves \$5 \& 7\% on roof moss."
    assert shown(abstract) == "top_k pruning saves $5 & 7% on roof moss"


@pytest.mark.parametrize("verb", ["developing", "enabling"])
def test_a_sentence_that_breaks_off_after_its_verb_still_gets_a_title(verb):
    assert shown(f"{BACKGROUND}Our method involves {verb}.")


def test_only_a_blank_abstract_has_no_title():
    assert stand_in_title(" \n") == ""
    assert all(shown(abstract) for abstract in ("...", "{}", "x", "https://example.org", "We propose."))


@pytest.mark.parametrize(
    "unit",
    ["a", "A ", "(", "(AB) ", "We propose ", "we show that ", ", ", "novel and ", "to take a step ", "苔"],
)
def test_endless_repetition_gets_a_short_title(unit):
    assert 0 < len(shown("We propose " + unit * 200_000)) <= LONGEST


PIECES = (
    "We propose|we show that|To compare|MossNet|Moss Net (MN)|a|the first|novel|and|,|.|:|?|—|(|)|"
    "that|to|for|with|called|moss|counts|enables|learning|these|Our method|aims to|$x_1$|*|\\|"
    "large language models|ß|苔"
)


@given(
    st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=40).map(" ".join)
    | st.text("aA .({$é苔\n", min_size=1)
)
def test_any_text_gets_one_short_line(abstract):
    title = shown(abstract)
    assert len(title) <= LONGEST
    assert "\n" not in title
    assert title or not abstract.strip()


def test_the_sample_gets_its_names():
    papers = json.loads(paths.shipped("data/sample/toyconf-2031.json").read_text("utf-8"))["papers"]
    pairs = list(named(papers))
    assert len(pairs) >= 10
    assert share_with_name(pairs, stand_in_title) == 1


def test_most_real_names_are_found(real_data):
    pairs = list(named(papers_of(real_data, "iclr-2025")))
    assert len(pairs) > 1000
    assert share_with_name(pairs, stand_in_title) >= 0.85


def test_a_name_that_comes_late_in_the_abstract_is_found_for_matching():
    abstract = (
        "We propose a novel block for counting moss. It mixes three kinds of layer. "
        "The resulting architecture MossViT performs well on wet and dry roofs. MossViT is quick."
    )
    assert method_names_in(abstract) == ["MossViT"]
