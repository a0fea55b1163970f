"""Files as wholes: what they are, how they are encoded, and what is said when they cannot be read."""

import gzip
import io
import json
import os
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longlist.formats.bibtex.citation_fields import fields_of
from longlist.formats.bibtex.values import Dialect
from longlist.formats.input.input_file import Notice
from longlist.formats.reading import files_in, read_file
from longlist.formats.registry import ImportFormat
from longlist.model.errors import CancelledError
from longlist.model.record import Problem, Record
from tests.formats.reading_aids import ABSTRACTS, MOSS, paper, papers, read, titles

ONE_PAPER = {
    ImportFormat.BIBTEX: "% saved today\n@article{k,\n"
    " title = {Moss}, author = {Ida Sample}, crossref = {k}\n}\n",
    ImportFormat.RIS: "TY  - JOUR\nTI  - Moss\nAU  - Sample, Ida\nER  -\n",
    ImportFormat.PUBMED: "PMID- 1\nTI  - Moss.\nFAU - Sample, Ida\nAU  - Sample I\nDP  - 2031 May\n",
    ImportFormat.WEB_OF_SCIENCE: "FN Toy\nVR 1.0\nPT J\nAU Sample, I\nTI Moss\nPY 2031\nER\n\nEF\n",
    ImportFormat.OVID: "<1>\nTI  - Moss.\nAU  - Sample I\nSO  - Toy Medicine. 7(2):10-9, 2031 May.\n",
    ImportFormat.ENDNOTE: "%0 Book\n%T Moss\n%A Sample, Ida\n%D 2031\n",
    ImportFormat.ENDNOTE_XML: "<records><record><titles><title>Moss</title></titles></record></records>",
    ImportFormat.TABLE: 'title,authors,year\nMoss,"Sample, Ida",2031\n',
    ImportFormat.JSON: '{"papers": [{"title": "Moss", "authors": [{"name": "Ida Sample"}], "year": 2031}]}',
    ImportFormat.ATOM: "<feed><entry><id>arXiv:3101.01234</id><title>Moss</title></entry></feed>",
    ImportFormat.DUMP: f"ICLR 2025\n\n1. Moss\nIda Sample\n{MOSS}\n",
}


@pytest.mark.parametrize("text", ONE_PAPER.values(), ids=ONE_PAPER)
@pytest.mark.parametrize("name", ["download", "wrong.csv", "wrong.json"])
def test_a_format_is_recognised_by_content_gzipped_or_not(text, name):
    assert titles(papers(text, name)) == titles(papers(gzip.compress(text.encode()), name)) == ["Moss"]


@pytest.mark.parametrize(
    "opening", ["[1] ", "{\\scshape Moss} and ", "<think> tags. ", "[Moss](https://example.org) "]
)
def test_an_abstract_that_opens_like_another_format_is_still_an_abstract(opening):
    assert paper(opening + MOSS).abstract.endswith(MOSS)


def zipped(member):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(member, "x")
    return data.getvalue()


REFUSED = {
    "is empty": b" \n\n",
    "a PDF": b"%PDF-1.7\n...",
    "a spreadsheet": zipped("xl/workbook.bin"),
    "word processor": zipped("application/vnd.oasis.opendocument.text"),
    "damaged or cut short": zipped("word/document.xml"),
    "a zip archive": zipped("a.txt"),
    "an image": b"\x89PNG\r\n\x1a\n",
    "a database": b"SQLite format 3\x00",
    "a binary file": bytes(range(256)) * 20,
    "holds no papers": b"<!DOCTYPE html><html><h1>Not Found</h1><p>It is not on this server.</p></html>",
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
    "gzip file is damaged": b"\x1f\x8b not really",
    "not an arXiv Atom feed": b"<?xml version='1.0'?><records/>",
    "PubMed's XML": b"<?xml version='1.0'?>\n<!DOCTYPE PubmedArticleSet>\n<PubmedArticleSet>",
    "RefWorks": b"RT Journal Article\nSR Electronic(1)\nT1 Moss\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_used_gives_one_problem_naming_the_cause(cause):
    records, ((_, message),) = read(REFUSED[cause])
    assert records == []
    assert cause in message


def test_a_missing_file_and_an_empty_folder_are_named(tmp_path):
    assert list(read_file(tmp_path / "gone")) == [
        Problem(str(tmp_path / "gone"), None, "There is no such file.")
    ]
    (problem,) = read_file(*files_in([tmp_path]))
    assert "folder holds no file" in problem.message


def test_a_file_that_the_system_will_not_open_gives_its_reason(tmp_path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs POSIX files")
    (tmp_path / "loop").symlink_to("loop")
    os.mkfifo(tmp_path / "pipe")
    assert "symbolic links" in next(read_file(tmp_path / "loop")).message
    assert "a pipe" in next(read_file(tmp_path / "pipe")).message


def test_a_cut_gzip_gives_its_whole_papers_and_says_so():
    abstracts = [f"{MOSS} Trial {number**7}." for number in range(300)]
    data = gzip.compress("\n\n".join(abstracts).encode())
    records, problems = read(data[: len(data) // 2])
    assert len(records) > 50
    assert [record.abstract for record in records] == abstracts[: len(records)]
    assert "cut short" in problems[-1][1]


def test_a_folder_stands_for_its_readable_files_in_order(tmp_path):
    for name in ("b.bib", "a.TXT", "paper.pdf", ".hidden.txt", "sub/c.json.gz", ".git/d.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = files_in([tmp_path, tmp_path / "b.bib", tmp_path / "paper.pdf"])
    assert [path.name for path in found] == ["a.TXT", "b.bib", "c.json.gz"]


def test_reading_can_be_cancelled(tmp_path):
    (tmp_path / "a.txt").write_text("\n\n".join(ABSTRACTS), encoding="utf-8")

    def cancel(stage, done, total):
        raise CancelledError

    with pytest.raises(CancelledError):
        list(read_file(tmp_path / "a.txt", progress=cancel))


PIECES = st.sampled_from(
    [*'{}[]"\\,;:@=#\t\n\r$%<>&-0', "\n\n", "null", "\x00", "é", " and ", "1. ", "Title: "]
)


@settings(max_examples=200)
@given(
    st.sampled_from(list(ONE_PAPER)),
    st.lists(st.tuples(st.integers(0, 110), st.integers(0, 9), PIECES), max_size=5),
)
def test_damaged_text_gives_records_or_problems_and_never_an_exception(kind, damage):
    text = ONE_PAPER[kind]
    for place, length, piece in damage:
        text = text[:place] + piece + text[place + length :]
    for chosen in (ImportFormat.AUTO, kind):
        records, problems = read(text, format=chosen)
        assert records or problems
        assert all(record.citation.values() or record.abstract for record in records)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "Moss", "2031", "http://["]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["value", "family", "date-parts", "source", "url", "title"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
KEYS = (
    "abstract author authors year venue venue_type status site bibtex content id forum authorships "
    "type issued custom primary_location abstract_inverted_index authors_parsed name eventtype "
    "sourceurl keywords data pages details"
)


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=8))
def test_json_values_of_any_type_never_raise(members):
    records, problems = read(json.dumps([{"title": "Moss", **members}, {"title": "Fern"}]))
    assert "Fern" in titles(records)
    assert len(records) + len(problems) <= 2


COUNTS = {
    "papercopilot-alt2025.json": 51,
    "papercopilot-automl2024.json": 19,
    "arxiv-reply.xml": 10,
    "arxiv-error-reply.xml": 0,
    "arxiv-empty-reply.xml": 0,
    "arxiv-snapshot.json": 200,
    "dblp.bib": 198,
    "pmlr.bib": 49,
    "acl-mixed.bib": 181,
    "better-biblatex.bib": 12,
    "jabref-groups.bib": 15,
    "scopus.bib": 3,
    "zotero.ris": 6,
    "scopus.ris": 6,
    "ieee.ris": 25,
    "zotero.csv": 106,
    "ieee.csv": 10,
    "zotero-csl.json": 26,
    "openalex-work.json": 1,
    "openreview-v2.json": 100,
}


@pytest.mark.parametrize("name", COUNTS)
def test_each_real_file_gives_all_its_papers_with_title_authors_and_year(real_data, name):
    items = [item for item in read_file(real_data / "formats" / name) if not isinstance(item, Notice)]
    citations = [item.citation for item in items if isinstance(item, Record)]
    assert len(citations) == COUNTS[name]
    assert len(items) == (COUNTS[name] or 1)
    assert all(citation.title and citation.authors and citation.year for citation in citations)
    assert not [
        author for citation in citations for author in citation.authors if set(author.name) & set("\\{};")
    ]


def test_real_bibtex_agrees_with_another_parser_and_keeps_every_field(real_data):
    bibtexparser = pytest.importorskip("bibtexparser")
    path = real_data / "formats/acl-mixed.bib"
    theirs = {entry.key: entry for entry in bibtexparser.parse_file(str(path)).entries}
    ours = {record.key: record.citation for record in reversed(list(read_file(path)))}
    assert ours.keys() == theirs.keys()
    tex = Dialect(biblatex=False, keep_unicode=True)
    for key, entry in theirs.items():
        names = {field.key.lower() for field in entry.fields if field.value} - {"abstract", "keywords"}
        assert names <= fields_of(ours[key], tex).keys()
        if "author" in entry:
            assert len(ours[key].authors) == " ".join(entry["author"].split()).count(" and ") + 1
