import subprocess
import sys

import pytest

from tests.invented import add, record


@pytest.fixture(autouse=True)
def papers(library):
    add(
        library, record("Ferns", "Moss and heather."), record("Moss", "On stones."), record("Algae", "Ponds.")
    )


def titles(outcome):
    assert outcome.status == 0
    return [paper["title"] for paper in outcome.json]


def test_results_come_best_first_up_to_the_limit(cli):
    assert titles(cli("search", "moss", "--json")) == ["Moss", "Ferns"]
    assert titles(cli("search", "moss", "--limit", "1", "--json")) == ["Moss"]
    assert titles(cli("search", "", "--limit", "0", "--json")) == ["Ferns", "Moss", "Algae"]
    assert titles(cli("search", "", "--sort", "title", "--json")) == ["Algae", "Ferns", "Moss"]


@pytest.mark.parametrize("words", [["-heather"], ["-heather -lichen"], ["-heather", "-h2o"]])
def test_a_query_may_start_with_a_minus(cli, words):
    assert titles(cli("search", *words, "--json")) == ["Moss", "Algae"]


@pytest.mark.parametrize(("words", "cause"), [(["(moss"], "never closed"), (["moss", "--jsno"], "--jsno")])
def test_wrong_usage_exits_with_2_and_names_the_cause(cli, words, cause):
    outcome = cli("search", *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_suggestion_goes_to_standard_error(cli, sample_dumps):
    cli("import", sample_dumps[0])
    outcome = cli("search", "haether", "--json")
    assert (outcome.json, outcome.err) == ([], "Nothing found. Did you mean: heather\n")


def test_a_search_without_words_does_not_load_whoosh(library):
    words = ["-X", "importtime", "-m", "longlist", "--library", library.path, "search", "-year:2031"]
    done = subprocess.run([sys.executable, *words], capture_output=True, encoding="utf-8", check=True)
    assert len(done.stdout.splitlines()) == 3
    assert "whoosh" not in done.stderr
