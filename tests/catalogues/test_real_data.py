"""A quick part of the identification benchmark, as tests."""

import json
from collections import Counter

from longlist.catalogues.matching import PaperToMatch
from longlist.library.identifying import identifier
from longlist.library.importing import importer
from tests.benchmarks.identify import catalogue, everything, outcomes, versions_by_catalogue, without


def test_the_sample_dumps_get_their_true_titles_and_authors(library, real_data):
    importer.import_files(library, [real_data / f"dumps/iclr-2025-{part}.txt" for part in "ab"])
    identifier.identify_from_files(library, [real_data / "catalogues/iclr-2025.json.gz"])
    truth = json.loads((real_data / "dumps/truth.json").read_text("utf-8"))
    found = {
        one.citation.title: [author.name for author in one.citation.authors] for one in everything(library)
    }
    assert found == {one["title"]: one["authors"] for one in truth}


def test_preprints_are_matched_and_never_given_anothers_title(real_data):
    grouped = versions_by_catalogue(real_data)
    present, removed = Counter(), Counter()
    # CVPR 2025 files one paper's abstract under another's title.
    for name in ("cvpr-2025", "eccv-2024"):
        records = catalogue(real_data, name)
        papers = [PaperToMatch(version["preprint_abstract"]) for version in grouped[name]]
        titles = [version["published_title"] for version in grouped[name]]
        present += outcomes(papers, titles, records)
        removed += outcomes(papers, titles, without(records, titles))
    assert present["automatic right"] >= 0.92 * present.total()
    assert present["automatic right"] + present["review right"] >= 0.98 * present.total()
    assert present["automatic wrong"] == removed["automatic wrong"] == 0
