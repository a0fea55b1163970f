"""An annotated copy is checked with two other readers of PDFs: pypdf, and Poppler if it is installed."""

import json
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader as OtherReader
from pypdf.annotations import Highlight, Link, Text
from pypdf.generic import ArrayObject, FloatObject, NameObject, RectangleObject, TextStringObject

from longlist.library.pdfs import annotated_copy, annotating
from longlist.library.searching import browsing
from longlist.model.attachment import INKS, position_of
from longlist.model.errors import InputError
from longlist.model.pdf import Box
from longlist.pdf.reader import PdfReader
from tests import invented_pdf
from tests.library.pdfs.marking import LINES, PAGE, marked, paper_with_pdf

needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler's pdftoppm is not installed")


def annotations_in(path, page=0):
    return [one.get_object() for one in OtherReader(path, strict=True).pages[page].get("/Annots", [])]


def test_highlights_underlines_and_notes_become_standard_annotations(library, tmp_path):
    paper, file = paper_with_pdf(library, tmp_path)
    stored = library.path_of(browsing.paper(library, paper).files[0])
    before = stored.read_bytes()
    runs_on = json.dumps({"rects": [LINES[2]], "nextPageRects": [LINES[0]]})
    annotating.add(
        library,
        file,
        [
            marked(0, 1, comment="Naïve (苔) \\ 🌿\nSecond line", colour=INKS["green"]),
            marked(2, kind="underline", author="Ida", comment="Runs on", position=runs_on),
            marked(3, kind="note", page=1, comment="Check this"),
            marked(0, kind="ink"),
            marked(1, kind="image"),
            marked(0, page=7),
            marked(0, position='{"rects": [[NaN, 1, 2, 3]]}'),
        ],
    )
    saved = annotated_copy.save(library, file, tmp_path / "copy.pdf")

    assert saved.summary == (
        "Saved copy.pdf with 3 annotations. "
        "Left out: 1 drawing, 1 marked area, 2 annotations with no place in this file."
    )
    highlight, underline = annotations_in(saved.path)
    rest, note = annotations_in(saved.path, 1)
    assert [(one["/Subtype"], one["/T"], one["/Contents"]) for one in (highlight, underline, rest, note)] == [
        ("/Highlight", "Longlist", "Naïve (苔) \\ 🌿\nSecond line"),
        ("/Underline", "Ida", "Runs on"),
        ("/Underline", "Ida", ""),
        ("/Text", "Longlist", "Check this"),
    ]
    assert highlight["/QuadPoints"] == [
        edge
        for left, bottom, right, top in LINES[:2]
        for edge in (left, top, right, top, left, bottom, right, bottom)
    ]
    assert [round(255 * part) for part in highlight["/C"]] == [0x5F, 0xB2, 0x36]
    for one in (highlight, underline, rest, note):
        assert one["/F"] == 4  # it is printed
        assert one["/M"].startswith("D:20")
        assert one["/AP"]["/N"]["/BBox"] == one["/Rect"]
    assert highlight["/AP"]["/N"]["/Resources"]["/ExtGState"]["/GS"]["/BM"] == "/Multiply"
    assert "Moss grows" in OtherReader(saved.path).pages[0].extract_text()
    assert stored.read_bytes() == before


def test_the_files_own_annotations_stay_and_adopted_ones_are_updated(library, tmp_path):
    def annotate(writer):
        writer.add_annotation(0, Link(rect=LINES[3], url="https://example.org/"))
        for box in LINES[:3]:
            left, bottom, right, top = box
            corners = ArrayObject(map(FloatObject, (left, top, right, top, left, bottom, right, bottom)))
            one = Highlight(rect=box, quad_points=corners, highlight_color="ff0000")
            texts = {"/Contents": "Theirs", "/T": "Tom", "/RC": "<body><p>Theirs</p></body>"}
            one.update({NameObject(key): TextStringObject(text) for key, text in texts.items()})
            writer.add_annotation(0, one)
        writer.add_annotation(0, Text(rect=(20, 700, 44, 724), text="A note"))

    content = invented_pdf.changed(invented_pdf.pdf(PAGE), annotate)
    _, file = paper_with_pdf(library, tmp_path, content)
    with PdfReader() as reader:
        _, same, edited, note = reader.annotations(tmp_path / "paper.pdf", [0])
    as_zotero_has_it = replace(note, position=position_of(0, [Box(21, 701, 43, 723)]), comment="Reworded")
    annotating.adopt(library, file, [same, edited, as_zotero_has_it])
    (adopted,) = annotating.add(library, file, [replace(edited, colour="#0000ff")])
    annotating.comment(library, adopted, "Mine <b>")

    saved = annotated_copy.save(library, file, tmp_path / "copy.pdf")

    assert saved.summary == "Saved copy.pdf with 3 annotations."
    link, *highlights, note = annotations_in(saved.path)
    assert link["/A"]["/URI"] == "https://example.org/"
    assert [(one["/T"], one["/Contents"], one["/C"], one.get("/F", 0)) for one in highlights] == [
        ("Tom", "Theirs", [1, 0, 0], 0),
        ("Tom", "Theirs", [1, 0, 0], 0),
        ("Tom", "Mine <b>", [0, 0, 1], 0),
    ]
    assert "<p>Mine &lt;b&gt;</p>" in highlights[2]["/RC"]
    assert note["/Contents"] == "Reworded"


@needs_poppler
def test_poppler_draws_them_on_their_text_however_the_page_is_turned_and_cropped(library, tmp_path):
    turns = (0, 90, 180, 270)

    def turn(writer):
        for page, degrees in zip(writer.pages, turns, strict=True):
            page.rotate(degrees).cropbox = RectangleObject((50, 600, 350, 750))

    content = invented_pdf.changed(invented_pdf.pdf(*[PAGE] * 4), turn)
    _, file = paper_with_pdf(library, tmp_path, content)
    icon = Box(250, 640, 272, 662)
    for page in range(4):
        highlight = marked(0, page=page, colour="#ff0000")
        underline = marked(1, page=page, colour="#00ff00", kind="underline")
        note = marked(page=page, colour="#0000ff", kind="note", position=position_of(page, [icon]))
        annotating.add(library, file, [highlight, underline, note])
    saved = annotated_copy.save(library, file, tmp_path / "copy.pdf")
    subprocess.run(["pdftoppm", "-r", "72", "-cropbox", saved.path, tmp_path / "drawn"], check=True)

    for page, degrees in enumerate(turns, 1):
        with Image.open(tmp_path / f"drawn-{page}.ppm") as image:
            pixels = np.rot90(np.array(image, int), degrees // 90)
        places = []
        for channel in range(3):
            others = np.delete(pixels, channel, 2).max(2)
            rows, columns = np.nonzero(pixels[..., channel] - others > 80)
            places.append(Box(50 + columns.min(), 749 - rows.max(), 51 + columns.max(), 750 - rows.min()))
        assert places[0] == pytest.approx(LINES[0], abs=4)
        assert places[1] == pytest.approx(LINES[1]._replace(top=LINES[1].bottom + 1), abs=2)
        # A note stays upright, and so turns about its upper left corner.
        assert min(abs(edge - icon.left) for edge in (places[2].left, places[2].right)) <= 2
        assert min(abs(edge - icon.top) for edge in (places[2].bottom, places[2].top)) <= 2
        assert pixels[23:32, 25:150].max(2).min() < 80  # the text shows through


def test_an_underline_lies_under_text_that_runs_up_the_page(library, tmp_path):
    def sideways(canvas, page):
        canvas.translate(800, 0)
        canvas.rotate(90)

    _, file = paper_with_pdf(library, tmp_path, invented_pdf.pdf(PAGE, draw=sideways))
    annotating.add(library, file, [marked(kind="underline", position=position_of(0, [Box(71, 72, 83, 200)]))])
    (underline,) = annotations_in(annotated_copy.save(library, file, tmp_path / "copy.pdf").path)
    assert underline["/QuadPoints"] == [71, 72, 71, 200, 83, 72, 83, 200]
    assert b"82.50 72.50 m 82.50 199.50 l" in underline["/AP"]["/N"].get_data()


def test_it_replaces_neither_the_library_nor_an_attached_file(library, tmp_path):
    paper, file = paper_with_pdf(library, tmp_path)
    invented_pdf.attach(library, paper, invented_pdf.saved(tmp_path / "more.pdf", invented_pdf.pdf("More")))
    own, other = map(library.path_of, browsing.paper(library, paper).files)
    (tmp_path / "alias.pdf").hardlink_to(other)
    detached = invented_pdf.saved(own.with_name("Detached.pdf"), b"%PDF-")
    for target in (library.path, own, other, tmp_path / "alias.pdf", detached):
        before = target.stat().st_mtime_ns
        with pytest.raises(InputError, match="nothing was written"):
            annotated_copy.save(library, file, target)
        assert target.stat().st_mtime_ns == before

    own.unlink()
    earlier = invented_pdf.saved(tmp_path / "copy.pdf", b"An earlier copy")
    with pytest.raises(InputError, match=r"No copy of .* was saved\. There is no such file\."):
        annotated_copy.save(library, file, earlier)
    assert earlier.read_bytes() == b"An earlier copy"
