"""The ACL Anthology's XML, with invented papers."""

import pytest

from longlist.formats.reading import read_text
from longlist.model.author import Author
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.record import Problem, Record
from longlist.model.work_type import WorkType
from longlist.text.plain import to_plain
from tests.toy_catalogue import acl_collection, acl_volume, papers

WHOLE = """<?xml version='1.0' encoding='UTF-8'?>
<collection id="2031.acl">
  <volume id="long" type="proceedings">
    <meta>
      <booktitle>Proceedings of an Invented <fixed-case>ACL</fixed-case></booktitle>
      <editor><first>Eve</first><last>Lichen</last></editor>
      <publisher>Toy Press</publisher><address>Mossville</address>
      <month>July–August</month><year>2031</year><venue>acl</venue>
    </meta>
    <frontmatter><url>2031.acl-long.0</url></frontmatter>
    <paper id="1">
      <title><fixed-case>M</fixed-case>oss<fixed-case>BERT</fixed-case>: Q&amp;A in <i>Bogs</i></title>
      <author id="ida"><first>Ida</first><last>van Sämple</last><affiliation>Toy Lab</affiliation></author>
      <author><first/><last>Fern</last><variant script="hani"><last>蕨</last></variant></author>
      <pages>1–12</pages>
      <abstract>If <tex-math>k &lt; n</tex-math>, &lt;unk&gt; is <b>rare</b>.<par/>See <url>https://example.org</url>.</abstract>
      <url hash="00000000">2031.acl-long.1</url>
      <doi>10.99999/v1/2031.acl-long.1</doi>
    </paper>
    <!-- <paper id="9"><title>Commented out</title></paper> -->
    <paper id="2"><title>Taken Back</title><retracted date="2031-09-01">An error.</retracted></paper>
  </volume>
  <event id="acl-2031"><meta><title>No paper</title></meta></event>
</collection>
"""


def read(text):
    found = list(read_text(text, "toy.xml"))
    return [one for one in found if isinstance(one, Record)], [
        str(one) for one in found if isinstance(one, Problem)
    ]


def test_a_paper_gets_its_own_fields_and_those_of_its_volume():
    (first, second), problems = read(WHOLE)
    citation = first.citation
    assert (to_plain(citation.title), first.line, problems) == ("MossBERT: Q&A in Bogs", 11, [])
    assert citation.authors == (Author("van Sämple", "Ida"), Author("Fern"))
    assert first.abstract == "If ${k < n}$, <unk> is rare.\n\nSee https://example.org."
    assert (citation.venue, citation.date, citation.pages) == ("ACL", Date(2031, 7), "1-12")
    assert (citation.container, citation.place) == ("Proceedings of an Invented ACL", "Mossville")
    assert (citation.type, citation.editors) == (WorkType.PAPER_CONFERENCE, (Author("Lichen", "Eve"),))
    assert citation.url == "https://aclanthology.org/2031.acl-long.1/"
    assert citation.pdf_url == "https://aclanthology.org/2031.acl-long.1.pdf"
    assert (citation.decision, second.citation.decision) == (Decision.ACCEPTED, Decision.WITHDRAWN)


@pytest.mark.parametrize(
    ("collection", "volume", "slugs", "venue", "paper_id"),
    [
        ("2031.findings", "emnlp", ["findings"], "EMNLP Findings", "2031.findings-emnlp.1"),
        ("2031.mossnlp", "1", ["mossnlp", "ws"], "MOSSNLP", "2031.mossnlp-1.1"),
        ("P06", "1", ["coling", "acl"], "ACL", "P06-1001"),
        ("D19", "1", [], "EMNLP", "D19-1001"),
        ("D19", "56", ["emnlp", "moss", "ws"], "MOSS", "D19-5601"),
        ("W19", "3", ["moss"], "MOSS", "W19-0301"),
    ],
)
def test_each_volume_has_its_own_venue(collection, volume, slugs, venue, paper_id):
    (record,), _ = read(acl_collection(collection, acl_volume(volume, papers(1), *slugs)).decode())
    assert (record.citation.venue, record.citation.url) == (venue, f"https://aclanthology.org/{paper_id}/")


def test_a_journal_has_articles():
    volume = acl_volume("2", papers(1), title="Computational Linguistics, Volume 45, Issue 2 - June 2019")
    (record,), _ = read(acl_collection("J19", volume).decode())
    citation = record.citation
    assert (citation.type, citation.container) == (WorkType.ARTICLE_JOURNAL, "Computational Linguistics")
    assert (citation.volume, citation.issue) == ("45", "2")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (WHOLE.replace("</i>", ""), "line 11: This paper was skipped: its XML is broken"),
        (WHOLE.replace("</retracted></paper>", "</retracted>"), "line 21: This paper was skipped"),
        (WHOLE.partition("<!--")[0], "cut off"),
        pytest.param(WHOLE.replace("Bogs", "<i>" * 2000 + "</i>" * 2000), "levels deep", id="nested"),
    ],
)
def test_damage_costs_only_the_damaged_paper(text, problem):
    records, problems = read(text)
    assert (len(records), len(problems)) == (1, 1) and problem in problems[0]
