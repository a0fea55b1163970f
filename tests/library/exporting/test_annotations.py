"""The annotations in a paper's PDFs are exported with their pages, and are as private as its note."""

from html import escape

import pytest
from markdown_it import MarkdownIt

from longlist.cli.annotations import annotations_json
from longlist.formats.registry import ExportFormat
from longlist.formats.zotero.writer import item_of
from longlist.library import Library
from longlist.library.exporting import exporter, linking
from longlist.library.importing import importer
from longlist.library.organising import history, reading_lists
from longlist.library.pdfs import annotating
from longlist.library.searching import browsing
from longlist.model.errors import InputError
from longlist.model.export import ExportedPaper, ExportOptions, Selection
from longlist.model.paper import Highlight
from longlist.storage import highlights
from tests import invented_pdf
from tests.formats.invented import words_of
from tests.library.pdfs.marking import marked, paper_with_files

WITH, WITHOUT = ExportOptions(), ExportOptions(notes=False)
MARKUP = r"# *a* _b_ $x$ and $5 <img src=x> [[link]] ![i](u) `c` %%d%% ==e== #tag \n &amp; ~f~ [^1] <% g %>"
HIGHLIGHTS = """\
> Counting Moss

> Moss grows (p. ix)

Says **who**?

> on stones (p. 10)

*Note (p. 10)*

Ask Ida

*Drawing (p. 11)*

> Table 4 (Supplement, p. 1, marked by Tom)

Wrong
"""


@pytest.fixture
def moss(library):
    paper, file, supplement = paper_with_files(library, files=("", "Supplement"))
    with library.store.write("Highlight") as db:
        highlights.add(db, paper, Highlight("Counting Moss"))
    annotating.add(library, supplement, [marked(0, quote="Table 4", author="Tom", comment="Wrong")])
    annotating.add(
        library,
        file,
        [
            marked(2, page=9, kind="note", comment="Ask Ida"),
            marked(1, page=9, kind="underline", quote="on\nstones"),
            marked(0, page=8, page_label="ix", quote="Moss grows", comment="Says **who**?"),
            *(marked(row, page=10, kind="ink") for row in range(3)),
        ],
    )
    return paper


def exported(library, paper, format=ExportFormat.MARKDOWN, options=WITH):
    return exporter.preview(library, Selection("Plants", ids=(paper,)), format, options)


def test_markdown_and_obsidian_have_them_in_the_order_of_reading(library, moss):
    assert exported(library, moss).text.endswith(f"**Highlights**\n\n{HIGHLIGHTS}")
    assert f"## Highlights\n\n{HIGHLIGHTS}" in exported(library, moss, ExportFormat.OBSIDIAN).text


def test_they_leave_the_library_only_with_the_notes(library, cli):
    paper, file = paper_with_files(library, files=("Full Text",))

    def words(format, options):
        return words_of(exporter.gather(library, Selection("Moss", ids=(paper,))), format, options)

    before = {format: words(format, WITHOUT) for format in ExportFormat}
    annotating.add(library, file, [marked(0, page=8, quote="Moss grows", comment="Private")])
    for format in ExportFormat:
        without, text = words(format, WITHOUT), words(format, WITH)
        assert "Private" not in without
        assert without == before[format] or format is ExportFormat.CALENDAR  # which has the time
        assert "Moss grows (p. 9)" in text, format
        assert "Private" in text, format
    assert "highlights of 1 paper were left out" in cli("export", "--query", "moss", "--format", "bibtex").err
    sent = ExportedPaper(browsing.paper(library, paper))
    assert item_of(sent, WITHOUT)["notes"] == []
    assert item_of(sent, WITH)["notes"] == [
        {"note": "<blockquote>\n<p>Moss grows (p. 9)</p>\n</blockquote>\n<p>Private</p>\n"}
    ]


def test_what_comes_from_the_file_stays_text(library):
    paper, _, file = paper_with_files(library, files=("", MARKUP))
    theirs = marked(0, quote=MARKUP, page_label="*1*", comment=f"{MARKUP}\n---\n```", is_in_file=True)
    annotating.add(library, file, [theirs, marked(1, kind="note", comment="```\nleft open")])
    written = exported(library, paper).text.partition("**Highlights**")[2]
    shown = escape(MARKUP)
    expected = (
        f"<blockquote>\n<p>{shown} ({shown}, p. *1*)</p>\n</blockquote>\n"
        f"<p>{shown}</p>\n<p>---</p>\n<p>```</p>\n"
        f"<p><em>Note ({shown}, p. 1)</em></p>\n<pre><code>left open\n</code></pre>\n"
    )
    assert MarkdownIt().enable(["table", "strikethrough"]).render(written) == expected
    assert item_of(ExportedPaper(browsing.paper(library, paper)), WITH)["notes"] == [{"note": expected}]
    assert not [sign for sign in ("[[", "%%", "==", " $", " #tag", "<%", "[^") if sign in written]


def test_they_come_back_from_markdown_as_quotations_in_the_note(library, moss, tmp_path):
    (tmp_path / "plants.md").write_text(exported(library, moss).text, encoding="utf-8")
    with Library(tmp_path / "other.longlist") as other:
        assert importer.import_files(other, [tmp_path / "plants.md"]).added == 1
        assert browsing.paper(other, 1).note == HIGHLIGHTS.strip()


def test_a_linked_vault_follows_them_and_keeps_what_the_user_wrote_between(library, tmp_path):
    paper, file = paper_with_files(library)
    first, last = annotating.add(library, file, [marked(0, quote="Same"), marked(0, page=8, quote="Same")])
    plants = reading_lists.create(library, "Plants", [paper])
    linking.link(library, plants, ExportFormat.OBSIDIAN, WITH, tmp_path / "vault")
    note = tmp_path / "vault" / "sample2031counting.md"
    note.write_text(
        note.read_text(encoding="utf-8").replace("(p. 1)\n", "(p. 1)\n\nSee [[Lichen]]\n"), encoding="utf-8"
    )

    def paragraphs():
        linking.refresh(library)
        return note.read_text(encoding="utf-8").partition("## Highlights")[2].strip().split("\n\n")[:-1]

    annotating.add(library, file, [marked(0, page=4, quote="New")])
    annotating.comment(library, last, "Why?")
    assert paragraphs() == ["> Same (p. 1)", "See [[Lichen]]", "> New (p. 5)", "> Same (p. 9)", "Why?"]
    history.undo(library)
    annotating.remove(library, first)
    assert paragraphs() == ["See [[Lichen]]", "> New (p. 5)", "> Same (p. 9)"]


def test_an_export_does_not_replace_an_attached_file(library):
    paper, _ = paper_with_files(library)
    path = invented_pdf.saved(library.path_of(browsing.paper(library, paper).files[0]), b"%PDF-")
    with pytest.raises(InputError, match="is attached to a paper"):
        exporter.to_path(library, Selection("", ids=(paper,)), ExportFormat.MARKDOWN, WITH, path)
    assert path.read_bytes() == b"%PDF-"


def test_show_prints_them_with_their_pages(library, moss, cli):
    assert cli("show", moss).out.endswith(
        "Annotations:\n> Moss grows (p. ix)\n  Says **who**?\n> on stones (p. 10)\nNote (p. 10)\n  Ask Ida\n"
        "Drawing (p. 11)\n> Table 4 (Supplement, p. 1, marked by Tom)\n  Wrong\n"
    )
    paper = browsing.paper(library, moss)
    assert annotations_json(library, paper)[0] == {
        "file": str(library.path_of(paper.files[0])),
        "kind": "highlight",
        "page": 9,
        "page_label": "ix",
        "quote": "Moss grows",
        "colour": "#ffd400",
        "comment": "Says **who**?",
        "author": None,
        "tags": [],
    }
