"""No file and no annotation is lost or mixed up when PDFs are attached, located, merged or adopted."""

import os
from pathlib import Path

import pytest

from longlist.library.duplicates import merging
from longlist.library.importing import importer
from longlist.library.pdfs import annotating, attaching, cached_texts, fetching, linked, locating
from longlist.library.pdfs.addresses import PdfAddress
from longlist.library.searching import browsing
from longlist.model.attachment import Attachment, position_of
from longlist.model.pdf import Box
from longlist.storage import attachments
from longlist.system.files import is_on_other_share
from tests.invented import add, record
from tests.invented_pdf import pdf, saved
from tests.library.pdfs.marking import marked, paper_with_files, paper_with_pdf
from tests.library.pdfs.one_reader import one_reader  # noqa: F401
from tests.loopback import Loopback


def files(library, paper):
    return browsing.paper(library, paper).files


def paper_naming(library, title, path, source_id="", annotations=()):
    (paper,) = add(library, record(title, f"On {title}."))
    with library.store.write("Import") as db:
        attachments.put(db, paper, Attachment(source_id, str(path), annotations=annotations))
    return paper


def merge(library, keep, other):
    with library.store.write("Merge") as db:
        merging.merge_into(db, keep, other)


def alter(library, paper):
    path = library.path_of(files(library, paper)[0])
    path.write_bytes(path.read_bytes() + b"\n% my ink\n")


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_new_pdf_does_not_take_the_name_of_a_missing_copy(library, tmp_path, is_removed):
    paper, file = paper_with_pdf(library, tmp_path)
    gone = library.path_of(files(library, paper)[0])
    gone.unlink()
    if is_removed:  # undo would bring it back
        attaching.remove(library, [file])
    assert attaching.attach(library, paper, [saved(tmp_path / "v2.pdf", pdf("Version two"))]).attached
    assert not gone.exists()
    attaching.attach(library, paper, [tmp_path / "paper.pdf"])
    assert gone.exists()


def test_one_papers_file_is_not_taken_for_another_of_the_same_name(library, tmp_path):
    moss, fern = (paper_naming(library, name, tmp_path / name / "Full Text.pdf") for name in ("Moss", "Fern"))
    chapter = paper_naming(library, "A Chapter", tmp_path / "Moss" / "Full Text.pdf")
    found = saved(tmp_path / "new" / "Moss" / "Full Text.pdf", pdf("Moss"))
    assert locating.locate(library, files(library, moss)[0].id, found) == (2, 1)
    assert files(library, chapter)[0].path == str(found)
    assert locating.find_in(library, tmp_path / "new") == (0, 1)
    assert [paper for paper, _file in locating.missing(library)] == [fern]


def test_the_chosen_file_is_not_also_taken_for_the_one_whose_name_it_has(library, tmp_path):
    moss, _fern = (paper_naming(library, name, tmp_path / f"{name}.pdf") for name in ("Moss", "Fern"))
    chosen = saved(tmp_path / "new" / "Fern.pdf", pdf("Moss"))
    assert locating.locate(library, files(library, moss)[0].id, chosen) == (1, 1)


def test_a_merge_keeps_the_file_that_is_there(library, tmp_path):
    moss, file = paper_with_pdf(library, tmp_path)
    annotating.add(library, file, [marked(0, tags=("method",))])
    fern = paper_naming(
        library, "Fern", tmp_path / "paper.pdf", "z:a", (marked(0, source_id="z:1", tags=("key",)),)
    )
    linked.catch_up(library)
    library.path_of(files(library, moss)[0]).unlink()
    merge(library, moss, fern)
    (kept,) = files(library, moss)
    assert kept.path == str(tmp_path / "paper.pdf")
    assert [one.tags for one in kept.annotations] == [("key", "method")]


def test_a_merge_keeps_both_versions_that_were_read_at_one_path(library, tmp_path):
    for title in ("Moss", "Fern"):
        paper_naming(library, title, saved(tmp_path / "a.pdf", pdf(title)))
        linked.catch_up(library)
    merge(library, 1, 2)
    assert len(files(library, 1)) == 2


def test_zoteros_later_highlights_reach_both_files_of_a_merged_paper(library, zotero, tmp_path):
    path = str(saved(tmp_path / "a.pdf", pdf("Moss")))
    both = [
        zotero.attachment(zotero.item(title=title), path) for title in ("Counting Moss", "Weighing Ferns")
    ]
    importer.import_files(library, [zotero.folder])
    merge(library, 1, 2)
    for number, attachment in enumerate(both):
        zotero.highlight(attachment, f"Later {number}")
    importer.import_files(library, [zotero.folder])
    assert {one.quote for file in files(library, 1) for one in file.annotations} == {"Later 0", "Later 1"}


def test_a_copy_that_was_edited_elsewhere_stays_beside_the_original(library, tmp_path):
    paper, _file = paper_with_pdf(library, tmp_path)
    (edited,) = files(library, paper)
    alter(library, paper)
    report = attaching.attach(library, paper, [tmp_path / "paper.pdf"])
    assert "both are kept" in report.notices[0].message
    assert not report.is_doubtful
    assert attaching.attach(library, paper, [tmp_path / "paper.pdf"]).already_there == report.attached
    merge(library, paper, *add(library, record("Fern", "On ferns.")))
    assert files(library, paper) == (edited, *report.attached)


def test_fetching_again_keeps_a_copy_that_was_edited_elsewhere(library, tmp_path):
    paper, _file = paper_with_pdf(library, tmp_path)
    (edited,) = files(library, paper)
    alter(library, paper)
    with Loopback() as server:
        server.serve("/moss", (tmp_path / "paper.pdf").read_bytes())
        report = fetching.fetch(library, [fetching.Wanted(paper, "", PdfAddress((f"{server.url}/moss",)))])
    assert report.fetched == report.with_altered == [paper]
    assert [file == edited for file in files(library, paper)] == [True, False]


def test_the_neighbours_of_an_adopted_highlight_can_be_adopted(library):
    paper, file = paper_with_files(library)
    own = [
        marked(position=position_of(0, [Box(72, top, 200, top + 10)]), comment=comment, is_in_file=True)
        for top, comment in ((700, ""), (690, ""), (700, "Tom's"))
    ]
    assert [annotating.adopt(library, file, [one]) for one in own * 2] == [1, 1, 1, 0, 0, 0]
    assert not annotating.not_adopted(own, files(library, paper)[0].annotations)


def test_background_work_does_not_look_at_another_network_share(library, monkeypatch):
    shared = [r"\\host.invalid\s\a.pdf", "//host.invalid/s/a.pdf", r"\\host.invalid\s\x files/a.pdf"]
    for number, path in enumerate(shared):
        paper_naming(library, f"Paper {number}", path)
    asked = []

    def guarded(look):
        def look_unless_shared(path, *arguments, **options):
            if "host.invalid" in str(path):
                asked.append(path)
                return False
            return look(path, *arguments, **options)

        return look_unless_shared

    for owner, name in ((os.path, "isfile"), (os.path, "isdir"), (Path, "stat")):
        monkeypatch.setattr(owner, name, guarded(getattr(owner, name)))
    assert (linked.unread(library), locating.left_behind(library)) == ([], 0)
    assert cached_texts.stamp_of(library, Path(shared[1])) == cached_texts.MISSING
    assert not asked


@pytest.mark.parametrize(
    ("path", "is_other"),
    [
        (r"\\HOST\papers\a.pdf", False),
        (r"\\host\other\a.pdf", True),
        (r"\\?\UNC\other\papers\a.pdf", True),
        (r"\??\UNC\other\papers\a.pdf", True),
        (r"\\?\C:\a.pdf", False),
        ("/papers/a.pdf", False),
    ],
)
def test_only_the_librarys_own_share_counts_as_near(path, is_other):
    assert is_on_other_share(path, Path("//host/papers/ida")) == is_other
