"""Attaching, removing, merging, locating and tidying PDFs."""

import shutil

import pytest

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.duplicates import merging
from longlist.library.importing import importer
from longlist.library.pdfs import annotating, attaching, folder, locating, tidying
from longlist.library.searching import browsing
from longlist.model.attachment import Annotation, AttachedFile
from longlist.model.pdf import PdfError
from tests import invented_pdf
from tests.invented_pdf import saved
from tests.library.pdfs.one_reader import one_reader  # noqa: F401

BIB = """@article{moss, title={Counting Moss: A Census}, author={Sample, Ida}, year=2031}
@article{fern, title={Weighing Ferns}, author={Fern, Tom}, year=2030}"""
MOSS = invented_pdf.paper("Counting Moss: A Census", "We count moss.", "Page two")
FERN = invented_pdf.paper("Weighing Ferns", "We weigh ferns.")


@pytest.fixture(autouse=True)
def papers(library):
    importer.import_text(library, BIB)


@pytest.fixture
def moss(tmp_path):
    return saved(tmp_path / "Downloads" / "download (7).pdf", MOSS)


def files(library, paper=1):
    return browsing.paper(library, paper).files


def test_files_are_copied_once_under_readable_names_and_bad_ones_are_refused(library, moss, tmp_path):
    others = {
        "again.pdf": MOSS,
        "moss-supp.pdf": invented_pdf.pdf("More tables"),
        "scan.pdf": invented_pdf.pdf(""),
        "cut.pdf": MOSS[:-200],
        "page.pdf": b"<html>Sign in</html>",
    }
    report = attaching.attach(
        library, 1, [moss, *(saved(tmp_path / name, one) for name, one in others.items())]
    )
    assert [(file.path, file.pages) for file in files(library)] == [
        ("test files/Sample 2031 - Counting Moss - A Census.pdf", 2),
        ("test files/Sample 2031 - Counting Moss - A Census (2).pdf", 1),
        ("test files/Sample 2031 - Counting Moss - A Census - Supplement.pdf", 1),
    ]
    assert library.path_of(files(library)[0]).read_bytes() == moss.read_bytes() == MOSS
    assert ["cut off" in report.problems[0].message, "web page" in report.problems[1].message] == [True, True]
    assert ["scan" in notice.message for notice in report.notices] == [True]
    assert not report.is_doubtful

    assert attaching.attach(library, 1, [moss]).already_there
    assert library.store.undo() == "Attach 3 PDFs"
    assert not files(library)
    assert not tidying.unused(library)  # Redo needs them
    wrong = attaching.attach(library, 2, [moss])
    assert wrong.is_doubtful
    assert len(tidying.unused(library)) == 3


def test_undo_brings_a_removed_file_back_with_its_annotations(library, moss):
    (file,) = attaching.attach(library, 1, [moss]).attached
    annotating.add(library, file.id, [Annotation(page=0, quote="moss", colour="#ffd400")])
    before = files(library)
    attaching.remove(library, [file.id])
    assert not files(library)
    assert not tidying.unused(library)
    library.store.undo()
    assert files(library) == before


def test_merging_leaves_one_file_with_the_annotations_of_both(library, moss):
    for paper, comment in ((1, "Mine"), (2, "Yours")):
        report = attaching.attach(library, paper, [moss])
        marks = [Annotation(page=page, comment=comment, colour="#ffd400") for page in range(paper)]
        annotating.add(library, report.attached[0].id, marks)
    assert "also attached to “Counting Moss" in report.notices[0].message
    before = files(library, 1), files(library, 2)
    with library.store.write("Merge") as db:
        merging.merge_into(db, 1, 2)
    (file,) = files(library)
    assert [one.comment for one in file.annotations] == ["Mine\n\nYours", "Yours"]
    library.store.undo()
    assert (files(library, 1), files(library, 2)) == before


def test_check_reports_missing_and_altered_files_of_a_sound_library(library, cli, moss, tmp_path):
    gone = library.path_of(attaching.attach(library, 1, [moss]).attached[0])
    altered = library.path_of(attaching.attach(library, 2, [saved(tmp_path / "f.pdf", FERN)]).attached[0])
    gone.unlink()
    altered.write_bytes(FERN + b"\n")
    checked = cli("check", "--json")
    assert (checked.status, checked.json["ok"], checked.json["problems"]) == (0, True, [])
    assert checked.json["missing_files"] == [{"id": 1, "key": "moss", "path": str(gone)}]
    assert checked.json["altered_files"] == [{"id": 2, "key": "fern", "path": str(altered)}]

    found = cli("check", "--find-pdfs", tmp_path)  # the download has another name, and the same bytes
    assert "Found 1 missing PDF" in found.err
    assert "is missing" not in found.out
    assert gone.read_bytes() == MOSS


def test_locating_questions_other_bytes_and_finds_the_neighbours(library, moss, tmp_path):
    (file,) = attaching.attach(library, 1, [moss]).attached
    attaching.attach(library, 2, [fern := saved(moss.with_name("other.pdf"), FERN)])
    shutil.rmtree(folder.folder_of(library))
    with pytest.raises(locating.OtherFileError):
        locating.locate(library, file.id, fern)
    assert locating.locate(library, file.id, moss) == (2, 0)
    assert library.path_of(files(library, 2)[0]).read_bytes() == FERN


def test_a_backup_restored_elsewhere_finds_all_its_files_at_once(library, moss, tmp_path):
    attaching.attach(library, 1, [moss])
    (tmp_path / "elsewhere").mkdir()
    path = tmp_path / "elsewhere" / "new.longlist"
    assert backups.restore(path, backups.back_up(library).path).left_behind == 1
    with Library(path) as restored:
        assert locating.find_in(restored, folder.folder_of(library)) == (1, 0)
        assert restored.path_of(files(restored)[0]).parent == path.with_name("new files")
    assert not locating.missing(library)


@pytest.mark.parametrize(
    ("name", "content"), [("run.pdf", b"#!/bin/sh\n# %PDF-1.4"), ("run.sh", MOSS)], ids="ab"
)
def test_only_a_pdf_is_handed_to_another_application(library, moss, tmp_path, name, content):
    assert folder.path_to_open(library, AttachedFile(str(moss))) == moss
    with pytest.raises(PdfError):
        folder.path_to_open(library, AttachedFile(str(saved(tmp_path / name, content))))
