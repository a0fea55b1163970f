"""arXiv's replies, and XML that must not be trusted."""

import pytest

from tests.formats.reading_aids import names, paper, read, titles

ENTRY = """<entry><id>http://arxiv.org/abs/3101.01234v2</id><title>Moss &amp;
  Ferns</title><summary> We count
moss. </summary><published>2031-01-05T00:00:00Z</published><link href="https://arxiv.org/abs/3101.01234v2"/>
<author><name>Ida Sample</name><a:affiliation>Nowhere</a:affiliation></author>
<author><name>Tom Test</name></author>
<a:doi>10.1000/x</a:doi></entry>"""


def feed(entries):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:a="http://arxiv.org/schemas/atom"'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<feed {spaces}><title>Query</title>\n{entries}</feed>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_entry_is_a_preprint(encoding):
    record = paper(feed(ENTRY).encode(encoding))
    citation = record.citation
    assert (citation.title, record.abstract, record.line) == ("Moss & Ferns", "We count moss.", 3)
    assert (citation.arxiv, citation.doi, citation.year, citation.type) == (
        "3101.01234",
        "10.1000/x",
        2031,
        "article",
    )
    assert names(record) == ["Ida Sample", "Tom Test"]


def test_an_error_entry_is_not_a_paper():
    entry = (
        "<entry><id>https://arxiv.org/api/errors#x</id><title>Error</title><summary>bad id</summary></entry>"
    )
    assert read(feed(entry)) == ([], [(3, "arXiv answered with an error: bad id.")])


def test_entries_before_a_cut_are_kept():
    records, problems = read(feed(ENTRY * 2)[:-40])
    assert titles(records) == ["Moss & Ferns"]
    assert "ends too early" in problems[0][1]


def test_entities_are_not_expanded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("Private", encoding="utf-8")
    declared = f'<!DOCTYPE feed [<!ENTITY a "aaaa"><!ENTITY b SYSTEM "{secret.as_uri()}">]><feed'
    records, ((_, message),) = read(feed(ENTRY.replace("Ferns", "&a;&b;")).replace("<feed", declared))
    assert records == []
    assert "does not expand" in message
