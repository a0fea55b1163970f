"""JSON in the shapes of the services, and with plain keys. All papers are invented."""

import json

import pytest

from longlist.formats.reading import read_file
from longlist.model.decision import Decision
from tests.formats.reading_aids import FERN, MOSS, names, paper, papers, read, titles

A, B = {"title": "A", "abstract": MOSS}, {"title": "B", "abstract": FERN}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([A, B]),
        json.dumps([A, B], indent=2).replace("}\n]", "},\n]"),
        f"{json.dumps(A)}\n\n{json.dumps(B)}\n",
        json.dumps({"tags": ["x"], "papers": [A, B], "count": 2}, indent=1),
        json.dumps({"message": {"items": [A, B]}}),
        json.dumps({"id1": A, "id2": B}),
        json.dumps({"results": [A]}) + "\n" + json.dumps({"results": [B]}),
        json.dumps([{"Paper Title": one["title"], "ABSTRACT": one["abstract"]} for one in (A, B)]),
        f"// saved today\n{json.dumps([A, B])}",
        f"```json\n{json.dumps([A, B])}\n```",
    ],
)
def test_papers_are_found_however_they_are_wrapped(text):
    assert [(r.citation.title, r.abstract) for r in papers(text)] == [("A", MOSS), ("B", FERN)]


def test_one_paper_is_not_mistaken_for_the_papers_it_cites():
    assert titles(papers(json.dumps({"references": [B], "related": [1], **A}))) == ["A"]


def test_a_list_of_texts_is_a_list_of_abstracts():
    assert [(r.citation.title, r.abstract) for r in papers(json.dumps([MOSS, FERN]))] == [
        ("", MOSS),
        ("", FERN),
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('{"title": "A"}\n{"title": "cut\n{"title": "B"}\n', 2),
        ('[\n {"title": "A"},\n {"title": "x" "y": {\n  "z": 1}},\n {"title": "B"}\n]', 3),
        ('[{"title": "A"}, {"title": oops}, {"title": "B"}]', 1),
        ('[{"title": "A"},\n{"name": 3},\n{"title": "B"}]', 2),
        ('[{"title": "A"},\n{"title": "B"},\n{"title": "C', 3),
    ],
)
def test_a_broken_record_is_reported_with_its_line_and_the_rest_are_read(text, line):
    records, problems = read(text)
    assert titles(records) == ["A", "B"]
    assert [found for found, _ in problems] == [line]


def test_lines_are_counted_across_the_whole_of_a_large_file():
    records = papers(json.dumps([A] * 3000, indent=1))
    assert [record.line for record in records] == list(range(2, 12002, 4))


def test_what_a_library_cannot_store_is_replaced():
    assert titles(papers(r'[{"title": "a\ud83d\u0000b \ud83c\udf3f"}]')) == ["a\ufffdb 🌿"]


def test_an_error_reply_says_so():
    _, problems = read('{"name": "ChallengeRequiredError", "message": "Challenge verification required"}')
    assert "error reply" in problems[0][1]


def test_ml_anthology():
    listed = {
        **A,
        "authors": [{"given": "Ida", "family": "Sample"}],
        "year": "2031",
        "venue": "nips",
        "pages": "3-7",
    }
    listed |= {
        "venue_type": "conference",
        "source": "openreview",
        "source_id": "abc123XYZ0",
        "bibtex_key": "x",
    }
    record = paper(json.dumps({"venue": "nips", "year": "2031", "papers": [listed]}))
    citation = record.citation
    assert (citation.venue, citation.year, citation.type) == ("NeurIPS", 2031, "paper-conference")
    assert (citation.url, citation.decision) == (
        "https://openreview.net/forum?id=abc123XYZ0",
        Decision.ACCEPTED,
    )
    assert (names(record), record.key) == (["Ida Sample"], "")


@pytest.mark.parametrize(
    ("status", "decision", "kind"),
    [
        ("Oral", Decision.ORAL, "paper-conference"),
        ("Long", Decision.ACCEPTED, "paper-conference"),
        ("Reject", Decision.REJECTED, "document"),
        ("Desk Reject", Decision.REJECTED, "document"),
        ("Withdraw", Decision.WITHDRAWN, "document"),
        ("Active", Decision.SUBMITTED, "document"),
        ("", Decision.UNKNOWN, "document"),
    ],
)
def test_paper_copilot_cites_only_accepted_papers_as_proceedings(status, decision, kind):
    listed = {
        **A,
        "status": status,
        "author": "Ida Sample; Tom Test",
        "site": "https://openreview.net/forum?id=abc",
    }
    record = paper(json.dumps([listed]), "iclr2031.json")
    citation = record.citation
    assert (citation.decision, citation.type, bool(citation.container)) == (
        decision,
        kind,
        kind != "document",
    )
    assert (citation.venue, citation.year, citation.openreview, len(citation.authors)) == (
        "ICLR",
        2031,
        "abc",
        2,
    )


@pytest.mark.parametrize(
    ("state", "label", "decision"),
    [
        ("", "ICLR 2031 spotlight", Decision.SPOTLIGHT),
        ("", "ICLR 2031", Decision.ACCEPTED),
        ("", "Interactive Learning @ ICLR 2031 OralPoster", Decision.ORAL),
        ("", "Learning with Rejection 2031", Decision.ACCEPTED),
        ("", "ICLR 2031 notable top 25%", Decision.SPOTLIGHT),
        ("", "Submitted to ICLR 2031", Decision.SUBMITTED),
        ("/Submission", "ICLR 2031 Conference Submission", Decision.SUBMITTED),
        ("/Rejected_Submission", "Submitted to ICLR 2031", Decision.REJECTED),
        ("/Withdrawn_Submission", "ICLR 2031 Poster", Decision.WITHDRAWN),
    ],
)
def test_openreview_takes_the_state_from_the_venue_id(state, label, decision):
    content = {
        **A,
        "venueid": f"ICLR.cc/2031/Conference{state}",
        "venue": label,
        "authors": [{"fullname": "Ida Sample"}],
    }
    note = {"id": "abc", "forum": "abc", "content": {key: {"value": value} for key, value in content.items()}}
    review = {"id": "def", "forum": "abc", "content": {"title": {"value": "Official review"}}}
    record = paper(json.dumps({"notes": [note, review]}))
    assert (record.citation.decision, record.citation.venue, record.citation.year) == (decision, "ICLR", 2031)
    assert record.citation.type == ("paper-conference" if decision.is_accepted else "document")
    assert names(record) == ["Ida Sample"]


def test_a_version_1_note_is_accepted_only_by_its_decision():
    content = {**A, "venueid": "ICLR.cc/2021/Conference", "authors": ["Anonymous"]}
    note = {"id": "abc", "invitation": "ICLR.cc/2021/Conference/-/Blind_Submission", "content": content}
    decided = {**note, "details": {"directReplies": [{"content": {"decision": "Accept (Oral)"}}]}}
    records = papers(json.dumps([note, decided]))
    assert [(r.citation.type, r.citation.authors) for r in records] == [
        ("document", ()),
        ("paper-conference", ()),
    ]


def event(number, kind, name, **more):
    track = "https://openreview.net/group?id=ICLR.cc/2031/Conference"
    return {"id": number, "name": name, "eventtype": kind, "sourceurl": track, "authors": [], **more}


def test_a_conference_site_gives_one_paper_for_an_oral_and_its_poster(tmp_path):
    forum = "https://openreview.net/forum?id="
    events = [
        event(1, "Oral", "Moss (talk)", sourceid=-7, paper_url=f"{forum}2031-Oral--7-29ca3cc8"),
        event(2, "Poster", "Moss &amp;amp; Stones", sourceid=7, paper_url=f"{forum}abc123XYZ0"),
        event(3, "Poster", "Toy Models", sourceid=8, paper_url=f"{forum}2031-Poster--8-aa"),
        event(4, "Poster", "Toy Models", sourceid=9, sourceurl="TMLR-2031"),
    ]
    path = tmp_path / "iclr-2031-orals-posters.json"
    path.write_text(json.dumps({"count": 5, "results": events}), encoding="utf-8")
    (tmp_path / "iclr-2031-abstracts.json").write_text(json.dumps({"2": MOSS, "3": FERN}), encoding="utf-8")
    *records, problem = read_file(path)
    assert [(r.citation.title, r.citation.decision, r.citation.openreview, r.abstract) for r in records] == [
        ("Moss & Stones", Decision.ORAL, "abc123XYZ0", MOSS),
        ("Toy Models", Decision.POSTER, "", FERN),
        ("Toy Models", Decision.POSTER, "", ""),
    ]
    assert (records[2].citation.venue, records[2].citation.type) == ("TMLR", "article-journal")
    assert "4 of 5 events" in problem.message


def test_openalex_puts_the_abstract_back_in_order_and_knows_a_preprint():
    location = {"source": {"type": "repository"}, "landing_page_url": "https://arxiv.org/abs/3101.01234v2"}
    work = {
        "title": "A",
        "type": "article",
        "authorships": [{"author": None, "raw_author_name": "Ida Sample"}],
    }
    work |= {
        "abstract_inverted_index": {"moss": [1, 3], "Green": [0], "on": [2]},
        "primary_location": location,
    }
    record = paper(json.dumps({"meta": {"count": 1}, "results": [work]}))
    assert (record.abstract, names(record)) == ("Green moss on moss", ["Ida Sample"])
    assert (record.citation.type, record.citation.arxiv) == ("article", "3101.01234")


def test_an_arxiv_snapshot_is_dated_by_its_id_and_unwrapped():
    line = {
        "id": "hep-th/9901001",
        "title": "A\n  B",
        "abstract": "  One\ntwo.\n  Three.\n",
        "update_date": "2008-01-01",
    }
    record = paper(json.dumps({**line, "authors_parsed": [["Sample", "I.", ""]]}))
    assert (record.citation.title, record.citation.year, record.citation.type) == ("A B", 1999, "article")
    assert record.abstract == "One two.\n\nThree."


@pytest.mark.parametrize(
    "part",
    [
        {"journal": {"title": "Toy Letters"}},
        {"figures": [{"title": "A stone"}]},
        {"sections": [{"title": "Method"}, {"title": "Results"}]},
        {"similar": [B]},
    ],
)
def test_one_paper_is_not_mistaken_for_its_titled_parts(part):
    for value in (part | A, A | part, {"title": "A", **part, "abstract": MOSS}):
        record = paper(json.dumps(value))
        assert (record.citation.title, record.abstract) == ("A", MOSS)


def test_a_titled_list_is_not_mistaken_for_a_paper():
    listed = {"title": "My list", "description": "For the thesis", "year": 2031}
    assert titles(papers(json.dumps({**listed, "reading": [{"title": "A"}, {"title": "B"}]}))) == ["A", "B"]
    assert titles(papers(json.dumps({"reading": [A, B], "author": "Ida Sample", **listed}))) == ["A", "B"]


@pytest.mark.parametrize(
    ("about", "key", "details"),
    [
        ({"author": "Ida Sample"}, "papers", {}),
        ({"abstract": "A workshop on moss."}, "papers", {}),
        ({"abstract": MOSS, "authors": ["Ida Sample"]}, "Submissions", {"abstract": FERN}),
        ({"author": "Ida Sample"}, "week 1", {"year": 2031}),
        ({"has_abstracts": False}, "week 1", {}),
        ({"abstracts": 2}, "week 1", {"authors": ["Tom Example"]}),
    ],
)
def test_what_a_list_says_of_itself_does_not_hide_its_papers(about, key, details):
    about, held = {"title": "My list", **about}, {key: [{"title": name, **details} for name in "AB"]}
    for value in (about | held, held | about):
        assert titles(papers(json.dumps(value))) == ["A", "B"]


@pytest.mark.parametrize("count", [2, 4000])
def test_an_envelope_that_is_cut_short_gives_the_papers_before_the_cut(count):
    records, problems = read(json.dumps({"papers": [A] * count})[:-30])
    assert (len(records), len(problems)) == (count - 1, 1)
