"""Whoosh's own parser and searcher give right answers on the index. The papers are invented."""

import subprocess
import sys

import pytest
from whoosh.index import open_dir
from whoosh.qparser import QueryParser

from longlist.library.organising import notes
from longlist.library.searching import indexing
from longlist.library.searching.queries import search
from longlist.search import writing
from tests.invented import add, record

SCRIPT = """
import sys
from whoosh import index, qparser
opened = index.open_dir(sys.argv[1])
query = qparser.QueryParser("abstract", opened.schema).parse(sys.argv[2])
print(sorted(hit["id"] for hit in opened.searcher().search(query)))
"""


@pytest.fixture
def folder(library):
    add(
        library,
        record("Moss under attack", "A backdoor in GPT-4 hides moss.", authors=("Ida Fern",)),
        record("Flowing ferns", "Flow matching grows ferns, after fine-tuning."),
        record("Lichen", "Matching the flow of lichen reveals backdoors in GPT-2 and 4 others."),
    )
    indexing.drain(library)
    return indexing.folder_of(library)


def found_by_whoosh(folder, text):
    index = open_dir(str(folder))
    with index.searcher() as searcher:
        query = QueryParser("abstract", index.schema).parse(text)
        return sorted(int(hit["id"]) for hit in searcher.search(query, limit=None))


def test_a_script_that_knows_only_whoosh_searches_the_index(folder):
    command = [sys.executable, "-c", SCRIPT, folder, '"flow matching" OR backdoor']
    assert subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout == "['1', '2']\n"


@pytest.mark.parametrize(
    ("query", "papers"),
    [
        ("Backdoor", [1]),
        ('"flow matching"', [2]),
        ("Backdo*", [1, 3]),
        ("GPT-4", [1]),
        ("fine-tuning", [2]),
        ("finetuning", [2]),
        ("title:lichen", [3]),
        ('author:"ida fern"', [1]),
        ("flow NOT lichen", [2]),
    ],
)
def test_whoosh_finds_terms_phrases_and_prefixes(folder, query, papers):
    assert found_by_whoosh(folder, query) == papers


def test_whoosh_sees_each_paper_once_after_edits_and_merges(library, folder):
    for paper, note in [(1, "snails"), (2, "slugs"), (1, "slugs too"), (3, "snails")]:
        notes.set_note(library, paper, note)
        indexing.drain(library)
    assert (found_by_whoosh(folder, "note:slugs"), found_by_whoosh(folder, "note:snails")) == ([1, 2], [3])
    assert found_by_whoosh(folder, "backdo*") == [1, 3]
    assert open_dir(str(folder)).doc_count() == 3


def test_a_commit_that_the_library_never_accepted_costs_no_rebuild(library, folder, monkeypatch):
    def commit_and_die(*arguments, commit=writing.commit):
        commit(*arguments)
        raise KeyboardInterrupt

    notes.set_note(library, 1, "snails")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writing, "commit", commit_and_die)
        indexing.drain(library)
    assert (search(library, "backdo*").ids, indexing.pending(library)) == ([1, 3], 1)
    indexing.drain(library)
    assert (found_by_whoosh(folder, "note:snails"), indexing.verify(library)) == ([1], [])


def test_an_index_that_another_program_has_changed_is_rebuilt(library, folder):
    with open_dir(str(folder)).writer() as writer:
        writer.delete_by_term("id", "1")
    assert sorted(search(library, "backdo*").ids) == [1, 3]
    assert (found_by_whoosh(folder, "backdo*"), indexing.verify(library)) == ([1, 3], [])
