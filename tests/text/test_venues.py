"""Venues are recognised in headings, proceedings titles and file names, and not in titles or prose."""

import pytest

from longlist.formats.reading import read_text
from longlist.text.venues import Heading, edition_in, find_venue, parse_heading, venue_of, venues


@pytest.mark.parametrize(
    ("line", "venue", "year"),
    [
        ("ICLR 2025 Papers", "ICLR", 2025),
        ("# NeurIPS'24 accepted papers", "NeurIPS", 2024),
        ("iclr2025", "ICLR", 2025),
        ("NIPS 2017", "NeurIPS", 2017),
        ("AAAI-25 Main Track", "AAAI", 2025),
        ("=== ACL 2023 (long papers) ===", "ACL", 2023),
        ("Papers from the International Conference on Machine Learning 2024", "ICML", 2024),
        ("ICLR 2025 Conference Submissions", "ICLR", 2025),
        ("2025 ICLR papers", "ICLR", 2025),
        ("ICLR 2025 highlights", "ICLR", 2025),
        ("NeurIPS 2024 Workshop on Moss", "NeurIPS Workshop", 2024),
        ("ToyConf 2031 Papers (invented sample)", "ToyConf", 2031),
        ("Toy Conference 2031", "Toy Conference", 2031),
        ("NeurIPS papers", "NeurIPS", None),
        ("Oral Session 3: Moss", "", None),
    ],
)
def test_headings(line, venue, year):
    assert parse_heading(line) == Heading(venue, year)


@pytest.mark.parametrize(
    "line",
    [
        "The NeurIPS 2023 Competition on Moss: Results",
        "A MossNet for the 2030s",
        "Moss in 2031",
        "We review the papers of ICLR 2025.",
        "Learning to Summarise Papers",
    ],
)
def test_titles_and_sentences_are_not_headings(line):
    assert parse_heading(line) is None


def test_a_proceedings_title_names_its_venue_but_a_workshop_does_not():
    assert (
        venue_of("Proceedings of the Thirty-First AAAI Conference on Artificial Intelligence").name == "AAAI"
    )
    assert (
        venue_of("5th International Conference on Learning Representations, ICLR 2017, Toulon").name == "ICLR"
    )
    assert venue_of("International Conference on Machine Learning and Gardening") is None
    assert venue_of("ICLR 2025, Workshop on Moss") is None


def test_a_name_made_of_ordinary_words_counts_only_where_a_venue_is_expected():
    assert [find_venue(name) for name in ("log", "Clear", "Machine Learning")] == [None, None, None]
    assert venue_of("Moss, Machine Learning, and Bogs") is None
    assert parse_heading("Machine Learning 2031 papers") == Heading("Machine Learning", 2031)
    assert find_venue("LoG").name == find_venue("log", is_expected=True).name == "LoG"


def test_file_names():
    assert edition_in("downloads/nips2024.json") == Heading("NeurIPS", 2024)
    assert edition_in("export-2024.json") == Heading()


def test_no_name_in_the_table_belongs_to_two_venues():
    for venue in venues():
        names = (venue.name, venue.full_name, venue.ml_anthology, venue.paper_copilot, *venue.aliases)
        assert {find_venue(name, is_expected=True) for name in names if name} == {venue}


@pytest.mark.parametrize("title", ["WMT14", "Distill", "CLeaR", "LoG", "PGM-20"])
def test_a_venue_with_a_catalogue_does_not_make_a_title_in_a_dump_a_heading(title):
    abstracts = [f"We count the {plant} on a thousand roofs after rain. " * 8 for plant in ("moss", "ferns")]
    _, paper = read_text(f"LREC 2031 Papers\n\n{abstracts[0]}\n\n{title}\n{abstracts[1]}", "")
    assert (paper.citation.title, paper.citation.venue, paper.citation.year) == (title, "LREC", 2031)
