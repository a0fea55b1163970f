"""Finding words inside PDFs and in their annotations."""

import shutil

import pytest
from whoosh import index, qparser

from longlist.library.backups import backups
from longlist.library.duplicates import merging
from longlist.library.organising import notes
from longlist.library.pdfs import annotating, cached_texts
from longlist.library.searching import indexing, pdf_indexing
from longlist.library.searching.queries import count_with_pdfs, search
from longlist.model.attachment import Annotation, AttachedFile
from longlist.model.errors import CancelledError
from longlist.model.query import Field
from longlist.model.query_editing import with_pdfs
from longlist.model.query_texts import PdfText
from longlist.search import writing
from longlist.storage import attachments, pdf_index
from tests.invented import add, record
from tests.invented_pdf import pdf, saved

HEAD = "Toy Journal of Moss"


@pytest.fixture(autouse=True)
def papers(library):
    add(library, record("Moss", "On stones."), record("Ferns", "In shade."), record("Snails", "They graze."))


def link(library, paper, name, content=None, title=""):
    """As a file that Zotero names: it has no digest, and may be missing."""
    path = library.path.with_name(name)
    if content is not None:
        saved(path, content)
    with library.store.write("Attach a PDF") as db:
        return attachments.add(db, paper, AttachedFile(str(path), title=title))


def link_as_read(library, paper, *pages, name="", title=""):
    """A file whose text is cached already, which spares the test a process that reads PDFs."""
    file = link(library, paper, name or f"{paper}.pdf", title=title)
    with library.store.read() as db:
        key = pdf_index.files(db)[-1].key
    labels = tuple(str(number + 1) for number in range(len(pages)))
    cached_texts.save(cached_texts.folder_of(library), PdfText(key, 7, pages, labels))
    return file


def places(library, query, **options):
    found = search(library, query, **options)
    return {paper: [hit.place for hit in found.in_pdfs.pages(paper, 9)] for paper in found.ids}


def marked(text, spans):
    return [text[start:end] for start, end in spans]


def test_a_phrase_is_found_with_its_page_across_lines_columns_and_pages(library, cli):
    pages = [f"{HEAD}\nNothing about {word}.\n{number}" for number, word in enumerate("abcdefgh", 1)]
    pages += [
        (f"{HEAD}\nWe saw the compu-\ntation of a quiet", "liverwort. It ends with a frozen\n9"),
        f"{HEAD}\npond in winter.\n10",
    ]
    link(library, 2, "fern.pdf", pdf(*pages))
    assert places(library, 'pdf:"computation of a quiet liverwort"') == {2: ["p. 9"]}
    assert places(library, 'pdf:"frozen pond"') == {2: ["p. 9"]}
    assert places(library, "pdf:pond") == {2: ["p. 10"]}
    hit = search(library, 'pdf:"frozen pond"').in_pdfs.best(2)
    assert marked(hit.snippet, hit.hits) == ["frozen pond"]

    assert "\tFerns\tp. 9: Toy Journal of Moss We saw the computation" in cli("search", "pdf:computation").out
    [paper] = cli("search", "--pdfs", "--json", "liverworts").json
    [hit] = paper["pdf_hits"]
    assert (hit["page"], hit["path"], "quiet liverwort" in hit["snippet"]) == (
        9,
        paper["files"][0]["path"],
        True,
    )
    assert cli("search", "liverwort").err == "Nothing found. With --pdfs, this finds 1 paper.\n"


def test_ligatures_hyphens_and_loose_accents_do_not_hide_a_word(library):
    page = "An eﬃcient col-\nor bi-\nas for GPT-\n4, self-\nsupervised by Schr¨odinger in fine-tun-\ning, un-"
    link_as_read(library, 1, f"{page}\n- 1 -", "\nbroken and soft\xad\nly", "")
    written = {
        "efficient": "eﬃcient",
        '"color bias"': "col-\nor bi-\nas",
        "gpt4": "GPT-\n4",
        "self-supervised": "self-\nsupervised",
        "schrödinger": "Schr¨odinger",
        "finetuning": "fine-tun-\ning",
    }
    for query, text in written.items():
        found = search(library, f"pdf:{query}")
        assert (found.ids, marked(page, found.hits(page, Field.PDF))) == ([1], [text])
        assert found.in_pdfs.best(1).hits
    assert places(library, "pdf:unbroken pdf:softly") == {1: ["p. 1", "p. 2"]}


def test_pdf_is_a_field_like_any_other_and_plain_words_stay_outside(library):
    link_as_read(library, 1, "Snails graze on lichen.")
    link_as_read(library, 2, "Lichen and spores.", "The spores of lichen, near a snail.")
    link_as_read(library, 2, "More spores.", name="more.pdf", title="Supplement")
    for query, ids in {
        "lichen": [],
        "pdf:lichen -pdf:spores": [1],
        "-pdf:lichen": [3],
        "pdf:(graze OR spores) shade": [2],
        "pdf:gr*": [1],
        "pdf:spor*": [2],
        'pdf:"spores the spores"': [2],
        'pdf:"snail more"': [],
        "has:pdf": [1, 2],
        "-has:pdf": [3],
    }.items():
        assert search(library, query).ids == ids, query
    assert places(library, "pdf:spores pdf:snail pdf:the") == {2: ["p. 2", "p. 1", "Supplement, p. 1"]}
    assert count_with_pdfs(library, "lichen") == 2
    assert search(library, "pdf:lichin").suggestion == "pdf:lichen"
    assert search(library, "snails", with_pdfs=True).ids[0] == 3
    assert search(library, "stones lichen", with_pdfs=True).ids == [1]
    assert search(library, "snails").hits("snails", Field.PDF) == []
    assert search(library, "snails", with_pdfs=True).hits("snails", Field.PDF) == [(0, 6)]
    assert search(library, "pdf:snails").hits("snails", Field.TITLE) == []


def test_a_query_can_be_written_so_that_it_needs_no_tick():
    written = with_pdfs('moss* -"wet fern" title:(a b) year:2031')
    assert written == '(moss* OR pdf:moss*) -("wet fern" OR pdf:"wet fern") title:(a b) year:2031'
    assert with_pdfs(written) == written


def test_it_follows_merging_undo_and_restore_and_a_note_indexes_no_file(library):
    link_as_read(library, 1, "Lichen.")
    assert search(library, "pdf:lichen").ids == [1]
    backup = backups.back_up(library)
    notes.set_note(library, 1, "reread")
    with library.store.write("Merge") as db:
        merging.merge_into(db, 2, 1)
    assert (search(library, "pdf:lichen", complete=False).ids, pdf_indexing.pending(library)) == ([2], 0)
    library.store.undo()
    assert search(library, "pdf:lichen").ids == [1]
    library.store.undo()
    library.store.undo()
    assert search(library, "pdf:lichen", complete=False).ids == []
    backups.restore_open(library, backup.path)
    assert search(library, "pdf:lichen").ids == [1]
    with library.store.write("Remove a PDF") as db:
        db.table("attachments").delete_where()
    pdf_indexing.drain(library)
    assert not list(cached_texts.folder_of(library).iterdir())


def test_bad_files_are_skipped_once_and_read_again_when_they_change(library):
    link(library, 1, "cut.pdf", pdf("Lichen.")[:-300])
    link(library, 1, "locked.pdf", pdf("Lichen.", password="secret"))
    link(library, 1, "scan.pdf", pdf(""))
    link(library, 2, "missing.pdf")
    link(library, 3, "good.pdf", pdf("Lichen."))
    assert search(library, "pdf:lichen", complete=False).lacks_pdfs
    found = search(library, "pdf:lichen")
    assert (found.ids, found.is_complete, pdf_indexing.pending(library)) == ([3], True, 0)
    assert (indexing.verify(library), pdf_indexing.pending(library)) == ([], 2)
    saved(library.path.with_name("missing.pdf"), pdf("Lichen."))
    saved(library.path.with_name("good.pdf"), pdf("Now only spores."))
    assert (search(library, "pdf:lichen").ids, search(library, "pdf:spores").ids) == ([2], [3])


@pytest.mark.parametrize("harmed", ["*.pst", "*.starts.col", "*.toc", ""])
def test_a_lost_or_damaged_index_is_rebuilt_from_the_cached_texts(library, harmed):
    link_as_read(library, 1, "One.", "Lichen.")
    pdf_indexing.drain(library)
    if harmed:
        [path] = pdf_indexing.folder_of(library).glob(harmed)
        path.write_bytes(bytes(path.stat().st_size))
    else:
        shutil.rmtree(pdf_indexing.folder_of(library))
    assert not search(library, "pdf:lichen", complete=False).is_complete
    assert places(library, "pdf:lichen") == {1: ["p. 2"]}


def test_segments_are_cut_by_text_kept_on_cancelling_and_read_by_whoosh(library, monkeypatch):
    def cancel(stage, done, total):
        if done == 3:
            raise CancelledError

    monkeypatch.setattr(pdf_indexing, "_FIRST_SEGMENT", 20)
    monkeypatch.setattr(writing, "PDF_SEGMENT", 20)
    for number in range(6):
        link_as_read(library, 1 + number % 3, *[""] * number, f"Wet lichen {number}", name=f"{number}.pdf")
    with pytest.raises(CancelledError):
        pdf_indexing.drain(library, cancel)
    assert pdf_indexing.pending(library) == 4
    assert places(library, 'pdf:"wet lichen"') == {
        1: ["p. 1", "p. 4"],
        2: ["p. 2", "p. 5"],
        3: ["p. 3", "p. 6"],
    }
    opened = index.open_dir(str(pdf_indexing.folder_of(library)))
    with opened.searcher() as searcher:
        query = qparser.QueryParser("pdf", opened.schema).parse('"lichen 4" OR "lichen wet"')
        assert len(searcher.search(query)) == 1


def test_the_quotation_and_the_comment_of_an_annotation_are_found_as_notes(library):
    file = link(library, 2, "fern.pdf")
    indexing.drain(library)
    [made] = annotating.add(library, file, [Annotation(page=0, quote="frozen pond", colour="#ffd400")])
    indexing.drain(library)
    annotating.comment(library, made, "doubtful")
    for query in ('"frozen pond"', "note:frozen", "doubtful", "is:annotated"):
        assert search(library, query).ids == [2]
    indexing.drain(library)
    annotating.recolour(library, made, "#5fb236")
    assert (indexing.pending(library), indexing.verify(library)) == (0, [])
    with library.store.write("Remove a PDF") as db:
        db.table("attachments").delete(file)
    assert search(library, "frozen OR is:annotated").ids == []
    library.store.undo()
    assert search(library, "frozen doubtful").ids == [2]
