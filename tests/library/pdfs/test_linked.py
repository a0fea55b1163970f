"""PDFs that a bibliography or Zotero names are linked where they lie."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from longlist.formats.reading import read_file
from longlist.library.importing import importer
from longlist.library.pdfs import linked, locating
from longlist.library.searching import browsing
from tests import invented_pdf
from tests.invented_pdf import saved
from tests.library.pdfs.one_reader import one_reader  # noqa: F401

PDF = invented_pdf.pdf("One", "Two")


def entry(field, key="moss", title="Counting Moss"):
    return f"@article{{{key}, title={{{title}}}, year=2031, file={{{field}}}}}\n".encode()


def paths(library, paper=1):
    return [file.path for file in browsing.paper(library, paper).files]


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (":pdfs/a.pdf:PDF", ["{here}/pdfs/a.pdf"]),
        (r"Paper:a.pdf:PDF:https\://example.org/a", ["{here}/a.pdf"]),
        ("Full Text:files/1/a.pdf:application/pdf;Snapshot:a.html:text/html", ["{here}/files/1/a.pdf"]),
        (r"PDF:C\:\\Users\\ida\\a\;b.pdf:application/pdf", ["C:/Users/ida/a;b.pdf"]),
        (r":C$\backslash$:/M{\"{u}}ller/a{\_}b.pdf:pdf", ["C:/Müller/a_b.pdf"]),
        (r"C:\_papers\a.pdf", ["C:/_papers/a.pdf"]),
        ("/papers/a: b.pdf;/papers/c.PDF;/papers/c.PDF", ["/papers/a: b.pdf", "/papers/c.PDF"]),
        ("file:///papers/a%20b.pdf", ["/papers/a b.pdf"]),
        (r":https\://example.org/a.pdf:PDF;\\server\a.pdf;internal-pdf://1/a.pdf;:a.exe:PDF", []),
    ],
)
def test_the_spellings_of_a_file_field(tmp_path, field, expected):
    (record,) = read_file(saved(tmp_path / "refs.bib", entry(field)))
    found = [Path(one.path).as_posix() for one in record.attachments]
    assert found == [one.format(here=tmp_path.as_posix()) for one in expected]
    assert record.citation.file == field


def test_a_path_without_its_first_slash_or_from_another_computer_finds_the_file(tmp_path):
    one, other = saved(tmp_path / "deep" / "a.pdf", PDF), saved(tmp_path / "Fern2031.pdf", PDF)
    written = one.as_posix().removeprefix("/")  # on Windows it starts with its drive
    (record,) = read_file(saved(tmp_path / "refs.bib", entry(f":{written}:pdf;:D:/Ida/Fern2031.pdf:pdf")))
    assert [Path(file.path) for file in record.attachments] == [one, other]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("refs.bib", entry(":a.pdf:PDF")),
        ("refs.ris", b"TY  - JOUR\nTI  - Editorial\nL1  - a.pdf\nER  - \n"),
        ("refs.csv", b"Title,Author,Publication Year,File Attachments\nEditorial,,,a.pdf\n"),
    ],
    ids=["bib", "ris", "csv"],
)
def test_importing_again_doubles_nothing_even_from_another_folder(library, tmp_path, name, content):
    for place in ("old", "old", "new", "old"):
        report = importer.import_files(library, [saved(tmp_path / place / name, content)])
        assert (browsing.overview(library).papers, report.corrections) == (1, ())
        assert len(paths(library)) == 1
        if place == "new":
            assert paths(library) == [str(tmp_path / "new" / "a.pdf")]


def test_a_record_that_an_earlier_release_imported_without_its_file_is_not_doubled(library, tmp_path):
    ris = saved(tmp_path / "refs.ris", b"TY  - JOUR\nTI  - Preface\nL1  - a.pdf\nER  - \n")
    (record,) = read_file(ris)
    importer.import_records(library, ris.name, [(str(ris), [replace(record, attachments=())])])
    with library.store.housekeeping() as db:
        db.execute("UPDATE sources SET brought = 'null'")  # as the migration leaves it
    assert importer.import_files(library, [ris]).added == 0


def test_two_papers_may_name_one_file(library, tmp_path):
    both = entry(":book.pdf:PDF") + entry(":book.pdf:PDF", "fern", "Weighing Ferns")
    importer.import_files(library, [saved(tmp_path / "refs.bib", both)])
    assert paths(library, 1) == paths(library, 2) == [str(tmp_path / "book.pdf")]


def test_zoteros_files_get_their_pages_and_stay_where_they_were_located(library, cli, zotero, tmp_path):
    items = [zotero.item(title=title) for title in ("Counting Moss", "Weighing Ferns")]
    for item in items:
        zotero.highlight(zotero.attachment(item, "storage:Full Text.pdf"), "moss")
    importer.import_files(library, [zotero.folder])
    first, second = (browsing.paper(library, paper).files[0] for paper in (1, 2))
    saved(library.path_of(first), PDF)
    assert (linked.catch_up(library), linked.catch_up(library)) == (1, 0)
    assert cli("show", "1", "--json").json["files"] == [{"path": first.path, "pages": 2}]

    saved(library.path_of(second), invented_pdf.pdf("Ferns"))
    shutil.move(zotero.folder / "storage", moved := tmp_path / "moved")
    there = [moved / library.path_of(file).parent.name / "Full Text.pdf" for file in (first, second)]
    assert locating.locate(library, first.id, there[0]) == (2, 0)
    zotero.tag(items[0], "changed")
    importer.import_files(library, [zotero.folder])
    assert paths(library, 1) + paths(library, 2) == list(map(str, there))
    assert len(browsing.paper(library, 1).files[0].annotations) == 1
