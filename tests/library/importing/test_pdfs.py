"""Importing PDFs: each joins its paper or becomes one. All papers are invented."""

import json

import pytest

from longlist.catalogues import single_papers
from longlist.formats.fields import facts
from longlist.library import Library
from longlist.library.identifying import completing, identifier, reviewing
from longlist.library.importing import importer, online_completing
from longlist.library.organising import editing, history
from longlist.library.pdfs import attaching
from longlist.library.pdfs.folder import folder_of
from longlist.library.searching import browsing
from longlist.model.errors import CancelledError
from longlist.model.identification import Edition
from longlist.storage import first_pages
from tests import invented_pdf
from tests import toy_catalogue as toy
from tests.furnished import contents
from tests.invented import add, record
from tests.library.importing.test_lookup import WORK, entry, feed
from tests.loopback import Loopback

TITLES = (
    "Counting Moss from Above with Small Cameras",
    "Ferns on Walls: A Survey of Vertical Growth",
    "Lichen Growth Curves Predict Urban Air Quality",
    "Hornworts in Winter and How to Find Them",
)
PAPERS = [toy.paper(seed, title=title, year=2023) for seed, title in enumerate(TITLES)]
STAMP = "arXiv:3101.00001v2 [cs.LG] 2 Jan 2031"


def pdf_of(seed, foot="", abstract=""):
    authors = ", ".join(author.name for author in PAPERS[seed].citation.authors)
    return invented_pdf.paper(TITLES[seed], abstract or toy.abstract(seed), authors=authors, foot=foot)


def supplement_of(seed):
    return invented_pdf.paper(f"Supplementary Material for {TITLES[seed]}", "Proofs.", authors="")


@pytest.fixture
def downloads(tmp_path):
    """Saves files in one folder, and returns their paths."""

    def save(*files):
        first = len(list(tmp_path.glob("Downloads/*")))
        names = (f"Downloads/download ({first + number}).pdf" for number in range(len(files)))
        return [invented_pdf.saved(tmp_path / name, file) for name, file in zip(names, files, strict=True)]

    return save


@pytest.fixture
def catalogue(tmp_path):
    return invented_pdf.saved(tmp_path / "toy.json.gz", toy.anthology(PAPERS, year=2023))


def everything(library):
    with library.store.read() as db:
        ids = first_pages.all_papers(db)
    return browsing.load(library, ids)


def files(library):
    return [[file.title or "Paper" for file in paper.files] for paper in everything(library)]


def test_a_pdf_joins_a_record_a_bare_abstract_a_listed_title_or_a_link(library, downloads):
    listed = record(TITLES[2], from_list=True), record(arxiv="3101.00001", from_list=True)
    add(library, PAPERS[0], toy.reworded(1, 2), *listed)
    before = contents(library)
    paths = downloads(supplement_of(1), pdf_of(0), pdf_of(1), pdf_of(2), pdf_of(3, STAMP), pdf_of(0))
    report = importer.import_files(library, paths)
    assert report.summary == "6 read, 0 new, 6 already here; 5 PDFs attached"
    assert files(library) == [["Paper"], ["Paper", "Supplement"], ["Paper"], ["Paper"]]
    assert everything(library)[3].citation.title == TITLES[3]
    history.undo(library)
    assert contents(library) == before


def test_an_unknown_pdf_has_a_guessed_title_until_a_catalogue_completes_it(library, downloads, catalogue):
    imprint = "Published as a conference paper at ICLR 2023"
    importer.import_files(library, downloads(pdf_of(0, imprint), pdf_of(1, abstract=toy.abstract(9))))
    first, second = everything(library)
    assert (first.citation.title, first.title_is_guess, first.citation.authors) == (TITLES[0], True, ())
    assert completing.plan(library).named == (Edition("ICLR", 2023),)
    editing.edit(library, first.id, {"volume": "3"})
    assert everything(library)[0].citation.title == TITLES[0]

    report = identifier.identify_from_files(library, [catalogue])
    assert (report.identified, report.to_review) == (1, 1)
    assert everything(library)[0].abstract == PAPERS[0].abstract
    (review,) = reviewing.load(library, [second.id])
    assert review.first_page
    reviewing.accept(library, [second.id])
    assert not everything(library)[1].title_is_guess

    identifier.forget(library, first.id)
    assert (everything(library)[0].citation.title, everything(library)[0].abstract) == (TITLES[0], "")
    assert importer.import_files(library, downloads(pdf_of(2))).identified == 1  # the catalogue was saved


def test_the_paper_is_the_first_file_even_if_its_supplement_came_before(library, downloads):
    importer.import_files(library, downloads(supplement_of(0), supplement_of(1)))
    add(library, toy.abstract(1))
    importer.import_files(library, downloads(pdf_of(0), pdf_of(1), pdf_of(0, STAMP)))
    assert files(library) == [["Paper", "Paper", "Supplement"], ["Paper", "Supplement"]]
    history.undo(library)
    assert files(library) == [["Supplement"], ["Supplement"], []]


def test_papers_that_come_later_take_their_pdfs(library, downloads):
    importer.import_files(library, downloads(pdf_of(0), pdf_of(1), pdf_of(2)))
    add(library, PAPERS[0], toy.abstract(1), record(TITLES[2], from_list=True))
    assert files(library) == [["Paper"]] * 3
    assert [paper.title_is_guess for paper in everything(library)] == [False, True, False]


def test_only_its_own_id_is_looked_up(library, downloads, monkeypatch):
    for name in ("ARXIV_PAUSE", "DOI_PAUSE", "CROSSREF_PAUSE"):
        monkeypatch.setattr(single_papers, name, 0)
    feet = STAMP, "© 2031 Toy Press. DOI 10.1000/moss", "We follow doi:10.1000/cited in this."
    importer.import_files(library, downloads(*(pdf_of(seed, foot) for seed, foot in enumerate(feet))))
    with Loopback() as server:
        for name in ("ARXIV", "DOI", "CROSSREF"):
            monkeypatch.setenv(f"LONGLIST_{name}_URL", f"{server.url}/{name.lower()}")
        server.serve("/arxiv", feed(entry(title="Moss, Counted")), feed())
        server.serve("/doi/10.1000/moss", json.dumps(WORK | {"title": TITLES[1]}).encode())
        assert online_completing.look_up(library).identified == 2
    assert [paper.citation.doi for paper in everything(library)][1:] == ["10.1000/moss", ""]
    assert not any("cited" in request.path for request in server.requests)


def test_bad_files_are_named_and_the_rest_imported(library, downloads, cli):
    bad = invented_pdf.pdf("Secret", password="moss"), pdf_of(1)[:900], b"<html>Log in</html>"
    paths = downloads(*bad, invented_pdf.pdf(""), pdf_of(0))
    paths[-1] = paths[-1].rename(paths[-1].with_suffix(""))
    outcome = cli("import", "--json", "--defer-index", paths[0].parent)
    assert (outcome.status, outcome.json["added"]) == (1, 2)
    for problem, cause in zip(outcome.json["problems"], ("encrypted", "cut off", "web page"), strict=True):
        assert cause in problem["message"]
    assert "no text" in outcome.json["notices"][0]["message"]
    assert [paper.citation.title for paper in everything(library)] == ["download (3)", TITLES[0]]


def test_a_folders_pdfs_are_taken_when_asked_for_or_when_nothing_else_has_papers(library, downloads, cli):
    folder = downloads(pdf_of(0))[0].parent
    (folder / "settings.json").write_text('{"volume": 11}', encoding="utf-8")
    assert cli("import", "--json", "--defer-index", folder).json["added"] == 1
    downloads(pdf_of(1))
    (folder / "dump.txt").write_text(toy.dump(toy.abstract(1)), encoding="utf-8")
    assert "--pdfs" in cli("import", "--defer-index", folder).err
    assert files(library) == [["Paper"], []]
    history.undo(library)
    assert cli("import", "--json", "--defer-index", "--pdfs", folder).json["attached"] == 1
    assert files(library) == [["Paper"], ["Paper"]]


def test_cancelling_leaves_neither_papers_nor_copies(library, downloads):
    def cancel(stage, done, total):
        if (stage, done) == ("Storing PDFs", 1):
            raise CancelledError

    with pytest.raises(CancelledError):
        importer.import_files(library, downloads(pdf_of(0), pdf_of(1)), progress=cancel)
    assert (everything(library), folder_of(library).exists()) == ([], False)


def test_attach_gives_a_paper_a_file_once(library, downloads, cli):
    (paper,) = add(library, PAPERS[0])
    outcome = cli("attach", "--json", paper, *downloads(pdf_of(0), pdf_of(0), b"text"))
    assert (outcome.status, outcome.json["attached"], len(outcome.json["files"])) == (1, 1, 1)


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json", "markdown", "csv"])
def test_a_title_guessed_from_a_pdf_is_exported_as_a_guess(cli, tmp_path, format):
    cli(
        "import",
        invented_pdf.saved(
            tmp_path / "a.pdf", invented_pdf.paper("Counting moss from above", "We count moss. " * 30)
        ),
    )
    exported = cli("export", "--query", "", "--format", format).out
    mark = {"markdown": "title is a guess", "csv": "yes, from the PDF"}.get(
        format, "Title guessed from the PDF"
    )
    assert "ounting moss from above" in exported and mark in exported


@pytest.mark.parametrize(
    ("format", "suffix"), [("bibtex", "bib"), ("ris", "ris"), ("csl-json", "json"), ("csv", "csv")]
)
def test_a_title_guessed_from_a_pdf_comes_back_as_such(cli, downloads, tmp_path, format, suffix):
    cli("import", "--defer-index", *downloads(pdf_of(0)))
    exported = tmp_path / f"exported.{suffix}"
    exported.write_text(cli("export", "--query", "", "--format", format).out, encoding="utf-8")
    with Library(tmp_path / "other.longlist") as other:
        importer.import_files(other, [exported])
        (paper,) = everything(other)
    assert (paper.citation.title, paper.note, paper.citation.genre) == (TITLES[0], "", "")
    assert facts.guess_mark(paper) == paper.citation.citation_note == "Title guessed from the PDF"


def test_a_guessed_title_outlasts_its_file(library, downloads):
    importer.import_files(library, downloads(pdf_of(0)))
    (paper,) = everything(library)
    attaching.remove(library, [paper.files[0].id])
    editing.edit(library, paper.id, {"volume": "3"})
    (paper,) = everything(library)
    assert (facts.title_of(paper), facts.guess_mark(paper)) == (TITLES[0], "Title guessed from the PDF")


@pytest.mark.parametrize("is_together", [True, False])
def test_different_pdfs_with_one_listed_title_are_kept_apart(library, downloads, is_together):
    add(library, record(TITLES[0], from_list=True))
    paths = downloads(pdf_of(0), invented_pdf.paper(TITLES[0], toy.abstract(7), authors="Bo Reed"))
    for batch in [paths] if is_together else [paths[:1], paths[1:]]:
        importer.import_files(library, batch)
    assert files(library) == ([[], ["Paper"], ["Paper"]] if is_together else [["Paper"], ["Paper"]])
    assert len(reviewing.waiting(library)) == (2 if is_together else 1)


def test_a_supplement_by_other_authors_does_not_join_a_paper_with_its_title(library, downloads):
    add(library, PAPERS[0])
    other = invented_pdf.paper(f"Supplementary Material for {TITLES[0]}", "Proofs.", authors="Bo Reed")
    importer.import_files(library, downloads(pdf_of(0), other))
    assert files(library) == [["Paper"], ["Supplement"]]


def test_a_pdf_that_joins_a_paper_with_another_title_is_named(library, downloads):
    add(library, toy.paper(0, title="Moss, Counted"), PAPERS[1])
    report = importer.import_files(library, downloads(pdf_of(0), pdf_of(1)))
    assert list(map(str, report.notices)) == ["download (0).pdf joined “Moss, Counted”."]
