"""One entry of a list. All papers and people are invented."""

import pytest

from longlist.formats.paper_list.entry import Certainty, read_entry
from longlist.model.author import OTHERS, Author
from longlist.model.citation import REFERENCE
from longlist.model.work_type import WorkType

TITLE = "Counting moss from above"
IN_A_JOURNAL = {
    "apa": "Sample, I., & van Exampel, T. (2031). {}. Toy Journal, 7(2), 100–131.",
    "ieee": "[1] I. Sample and T. van Exampel, “{},” Toy Journal, vol. 7, no. 2, pp. 100–131, Mar. 2031.",
    "acm": "[12] Ida Sample and Tom van Exampel. 2031. {}. Toy Journal 7, 2 (2031), 100–131.",
    "nature": "3. Sample, I. & van Exampel, T. {}. Toy Journal 7, 100–131 (2031).",
    "vancouver": "3. Sample I, van Exampel T. {}. Toy Journal. 2031 Mar;7(2):100-31.",
    "chicago": "Sample, Ida, and Tom van Exampel. 2031. “{}.” Toy Journal 7 (2): 100–131.",
    "mla": "Sample, Ida, and Tom van Exampel. “{}.” Toy Journal, vol. 7, no. 2, 2031, pp. 100–31.",
    "harvard": "Sample, I. and van Exampel, T. (2031) ‘{}’, Toy Journal, 7(2), pp. 100–131.",
    "lncs": "3. Sample, I., van Exampel, T.: {}. Toy Journal 7(2), 100–131 (2031)",
    "springer": "Sample I, van Exampel T (2031) {}. Toy Journal 7(2):100–131",
    "plainnat": "Ida Sample and Tom van Exampel. {}. Toy Journal, 7(2):100–131, 2031a.",
    "icml": "Sample, I. and van Exampel, T. {}. Toy Journal, 7:100–131, 2031.",
    "aaai": "Sample, I.; and van Exampel, T. 2031. {}. Toy Journal, 7(2): 100–131.",
    "alpha": "[SvE31] Ida Sample and Tom van Exampel. {}. Toy Journal, 7(2):100–131, 2031.",
    "elsevier": "[4] I. Sample, T. van Exampel, {}, Toy Journal 7 (2031) 100–131.",
    "scholar": 'Sample, Ida, and Tom van Exampel. "{}." Toy Journal 7.2 (2031): 100-131.',
    "scholar gb/t": "Sample I, van Exampel T. {}[J]. Toy Journal, 2031, 7(2): 100-131.",
}
TITLES = (
    TITLE,
    "MossNet: A network that counts",
    "Is lichen all you need?",
    "Is lichen all you need? A study of walls",
    "Moss vs. fern, stone and wall in 3.5 dimensions",
)


def families(citation):
    return [author.family for author in citation.authors]


@pytest.mark.parametrize("style", IN_A_JOURNAL)
def test_a_reference_gives_its_fields_in_every_style(style):
    entry = read_entry(IN_A_JOURNAL[style].format(TITLE))
    citation = entry.citation
    assert (families(citation), citation.year) == (["Sample", "van Exampel"], 2031)
    assert (citation.container, citation.volume, citation.pages) == ("Toy Journal", "7", "100-131")
    assert (citation.type, entry.certainty, entry.remark) == (WorkType.ARTICLE_JOURNAL, Certainty.SURE, "")


@pytest.mark.parametrize("style", IN_A_JOURNAL)
def test_a_title_keeps_its_own_punctuation_in_every_style(style):
    written = [IN_A_JOURNAL[style].format(title).replace("?.", "?") for title in TITLES]
    assert tuple(read_entry(text).citation.title for text in written) == TITLES


@pytest.mark.parametrize(
    "text",
    [
        "Ida Sample. {}. In Tom Fern and Ada Moth, editors, International Conference on Machine Learning, "
        "pages 1–9. PMLR, 2031.",
        "Sample, I.: {}. In: Fern, T., Moth, A. (eds.) ICML 2031. LNCS, vol. 12, pp. 1–9. Springer (2031)",
        "Sample, I. (2031, June). {}. In International conference on machine learning (pp. 1-9). PMLR.",
        "I. Sample, {}, in: ICML, 2031, pp. 1–9.",
    ],
)
def test_a_known_conference_gets_its_short_name_and_editors_are_not_authors(text):
    citation = read_entry(text.format(TITLE)).citation
    assert (citation.title, families(citation)) == (TITLE, ["Sample"])
    assert (citation.venue, citation.year, citation.pages) == ("ICML", 2031, "1-9")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Sample, I.B., Moth, J.-P., et al.", (Author("Sample", "I. B."), Author("Moth", "J.-P."), OTHERS)),
        ("Sample, I., Moth, A., ... & Fern, T.", (Author("Sample", "I."), Author("Moth", "A."), OTHERS)),
        (
            "Sample, Ida, Moth, Ada, and Li, Bo.",
            (Author("Sample", "Ida"), Author("Moth", "Ada"), Author("Li", "Bo")),
        ),
        ("Ida Sch¨on and Tom Sam- ple Jr.", (Author("Schön", "Ida"), Author("Sample", "Tom", "Jr."))),
        ("Moss Team.", (Author("Moss Team", is_organisation=True),)),
    ],
)
def test_authors_are_those_that_the_reference_names(names, expected):
    citation = read_entry(f"{names} {TITLE}. In ICML, 2031.").citation
    assert (citation.authors, citation.title) == (expected, TITLE)


@pytest.mark.parametrize(
    "title",
    [
        "Mosses, Ferns, and Lichens: A Survey",
        "Moss and Fern: Two Small Plants",
        "“Moss” Is Not a Word: A Study of Names",
        "Counting Moss (and How to Avoid It)",
        "MossNet - A Network That Counts Moss",
        "Learning to Count by Hidden Ferns",
        "1000 Layer Networks for Moss",
        "Counting Moss from Above with...",
        "Do we need hundreds of mosses to cover a wall?",
    ],
)
def test_a_title_alone_stays_whole_and_gets_no_authors(title):
    entry = read_entry(title)
    assert (entry.citation.values(), entry.remark, entry.certainty) == (
        {"title": title},
        "",
        Certainty.LIKELY,
    )


@pytest.mark.parametrize(
    ("text", "authors", "venue", "year", "remark"),
    [
        ("1. {} (Sample et al., 2031)", ["Sample", "others"], "", 2031, ""),
        ("• “{}” by Ida Sample and Ada Moth", ["Sample", "Moth"], "", None, ""),
        ("{} (Sample & Moth, 2031) - start here", ["Sample", "Moth"], "", 2031, "start here"),
        ("{}. Ida Sample, Ada Moth. NeurIPS 2031.", ["Sample", "Moth"], "NeurIPS", 2031, ""),
        ("{}. ToyConf 2031", [], "ToyConf", 2031, ""),
        ("[ICML24] {}", [], "ICML", 2024, ""),
        ("{} (CVPR'31 Oral) [pdf]", [], "CVPR", 2031, ""),
        ("Sample et al. (2031): {} - a good start", ["Sample", "others"], "", 2031, "a good start"),
        ("- {} (skim section 3)", [], "", None, "skim section 3"),
        ("{} – the one that Tom mentioned", [], "", None, "the one that Tom mentioned"),
    ],
)
def test_what_stands_beside_a_title_is_no_part_of_it(text, authors, venue, year, remark):
    entry = read_entry(text.format("Hidden Ferns"))
    citation = entry.citation
    assert (citation.title, families(citation)) == ("Hidden Ferns", authors)
    assert (citation.venue, citation.year, entry.remark) == (venue, year, remark)


@pytest.mark.parametrize(
    ("text", "title", "field", "value"),
    [
        ("3101.01234v2", "", "arxiv", "3101.01234"),
        ("arxiv.org/abs/3101.01234 - the one I mentioned", "", "arxiv", "3101.01234"),
        ("[3101.01234v2] Hidden Ferns", "Hidden Ferns", "arxiv", "3101.01234"),
        ("10.5555/toy(2)7.", "", "doi", "10.5555/toy(2)7"),
        (
            "https://openreview.net/forum?id=aB3 | Hidden Ferns | OpenReview",
            "Hidden Ferns",
            "openreview",
            "aB3",
        ),
        ("Hidden Ferns (https://example.org/a).", "Hidden Ferns", "url", "https://example.org/a"),
        ("Sample, I. (2031). Ferns. arXiv preprint arXiv:3101.01234.", "Ferns", "arxiv", "3101.01234"),
        (
            "I. Sample. Hidden ferns, 2031. URL https://example.org/a.",
            "Hidden ferns",
            "url",
            "https://example.org/a",
        ),
        ("I. Sample, “Ferns,” in ICML, 2031, doi: 10.5555/toy.2.", "Ferns", "doi", "10.5555/toy.2"),
    ],
)
def test_links_and_identifiers_are_taken_out(text, title, field, value):
    entry = read_entry(text)
    assert (entry.citation.title, entry.citation.get(field)) == (title, value)
    assert entry.certainty >= Certainty.LIKELY


def test_the_whole_reference_is_kept_for_a_later_match():
    text = "Ida Sample. 2031. Hidden Ferns. In ToyConf (Toyland) (TOY ’31). Toy Press, Toytown, 12 pages."
    assert read_entry(f"[7] {text}").citation.get(REFERENCE) == text


def test_a_reference_without_a_title_gets_none_and_a_doubt():
    entry = read_entry("I. Sample and A. Moth, Toy Rev. Lett. 12, 345 (2031).")
    assert (entry.citation.title, entry.citation.container) == ("", "Toy Rev. Lett.")
    assert entry.doubt == "This reference has no title."


@pytest.mark.parametrize(
    "text",
    [
        "Here are the papers for Monday:",
        "Let me know what you think",
        "Moss grows. It is green and soft.",
        "",
        "7",
    ],
)
def test_prose_is_no_paper(text):
    assert read_entry(text).certainty is Certainty.NONE


@pytest.mark.parametrize("source", ["Journal of Toys, 7:1–9, 2031.", " InProceedings of ICML, 2031."])
def test_a_space_that_a_pdf_lost_before_italics_is_put_back(source):
    assert read_entry(f"Ida Sample and Ada Moth. {TITLE}.{source}").citation.title == TITLE


@pytest.mark.parametrize("title", ["Hidden Ferns", "Moss Learning: A Survey", "Steps toward Counting Moss"])
def test_a_title_between_commas_is_no_author(title):
    citation = read_entry(f"Ida Sample, Ada Moth, Bo Stone, {title}, ICML, 2031.").citation
    assert (citation.title, families(citation)) == (title, ["Sample", "Moth", "Stone"])
