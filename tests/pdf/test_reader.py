"""Reading PDFs in a process of their own. All the files are invented."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf.annotations import Highlight, Text
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    TextStringObject,
)

from longlist.model.pdf import PdfError, Place, Tile
from longlist.pdf import reader as reading
from longlist.pdf.reader import PdfReader
from longlist.text import page_text
from tests.invented_pdf import LEFT, TOP, changed, pdf, saved

PAGE = "Moss grows by slow compu-\ntation on well-\nknown roofs.\nFerns do not."
GOOD = pdf(PAGE, "The second page.")


@pytest.fixture(scope="module")
def reader():
    with PdfReader() as opened:
        yield opened


@pytest.fixture
def file(tmp_path):
    return saved(tmp_path / "möss.pdf", GOOD)


def test_the_text_is_the_same_with_and_without_its_places(reader, file):
    assert reader.texts(file, [0, 1]) == [PAGE, "The second page."]
    content = reader.content(file, 0)
    assert content.text == PAGE and len(content.edges) == 4 * len(PAGE)
    assert (
        page_text.quotation(content.text)
        == "Moss grows by slow computation on well-known roofs. Ferns do not."
    )


def test_a_point_leads_to_its_character_and_a_selection_to_a_box_for_each_line(reader, file):
    content = reader.content(file, 0)
    assert page_text.position_at(content, LEFT - 20, TOP - 12) == PAGE.index("tation")
    boxes = page_text.boxes_of(content, PAGE.index("slow"), PAGE.index(" roofs"))
    assert len(boxes) == 3 and page_text.quotation(PAGE, *page_text.span_within(content, boxes)).startswith(
        "slow"
    )


@pytest.mark.parametrize(
    "sought", ["computation", "SLOW  COMPUTATION", "well-known", "well known", "roofs. ferns"]
)
def test_words_are_found_across_line_ends(sought):
    assert page_text.pattern_for(sought).search(PAGE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><html>Sign in", "web page"),
        (b"PK\3\4", "not a PDF"),
        (GOOD[:-200], "cut off"),
        (GOOD + b"7 0 obj << /Length 900 >> stream", "cut off"),
        (b"%PDF-1.7\nnonsense\n%%EOF", "damaged"),
        (pdf("Secret", password="moss"), "encrypted"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(reader, tmp_path, content, cause):
    with pytest.raises(PdfError, match=cause):
        reader.page_count(saved(tmp_path / "bad.pdf", content))


def test_an_oversized_file_is_refused_without_being_read(reader, tmp_path):
    os.truncate(file := saved(tmp_path / "large.pdf", GOOD), 600_000_000)
    with pytest.raises(PdfError, match="600 MB, and the limit is 500 MB"):
        reader.page_count(file)


def test_the_outline_the_links_and_the_printed_numbers_are_read(reader, tmp_path):
    def draw(canvas, page):
        canvas.bookmarkPage(f"p{page}", fit="XYZ", top=500)
        canvas.addOutlineEntry(f"Part {page}", f"p{page}", level=page)
        canvas.addPageLabel(page, "ROMAN_LOWER", start=page + 1)
        canvas.linkRect("", "p1", (10, 10, 50, 30))
        canvas.linkURL("https://example.org/moss", (60, 10, 90, 30))

    def add_launch(writer):
        action = {"/S": NameObject("/Launch"), "/F": TextStringObject("calculator")}
        link = {
            "/Subtype": NameObject("/Link"),
            "/Rect": ArrayObject(map(FloatObject, (0, 0, 9, 9))),
            "/A": DictionaryObject({NameObject(key): value for key, value in action.items()}),
        }
        writer.pages[0]["/Annots"].append(DictionaryObject({NameObject(k): v for k, v in link.items()}))

    file = saved(tmp_path / "a.pdf", changed(pdf("One", "Two", draw=draw), add_launch))
    shape = reader.shape(file)
    assert shape.labels == ("i", "ii")
    assert shape.outline == ((0, "Part 0", Place(0, 500)), (1, "Part 1", Place(1, 500)))
    assert [link.target for link in reader.content(file, 0).links] == [
        Place(1, 500),
        "https://example.org/moss",
    ]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_character_is_drawn_where_its_box_says_on_a_turned_and_cropped_page(reader, tmp_path, turn):
    def turn_and_crop(writer):
        writer.pages[0].rotate(turn).cropbox.lower_left = (40, 300)

    file = saved(tmp_path / "a.pdf", changed(pdf("M"), turn_and_crop))
    content = reader.content(file, 0)
    (a, b, c, d, e, f), box = content.matrix, content.box_of(0)
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    pixels = reader.draw(file, Tile(0, 1, round(a * x + c * y + e) - 4, round(b * x + d * y + f) - 4, 8, 8))
    assert min(pixels) < 128


def test_half_a_character_in_the_outline_does_not_keep_a_file_shut(reader, tmp_path):
    def spoil(writer):
        writer.add_outline_item(title="x", page_number=0).get_object()[NameObject("/Title")] = (
            ByteStringObject(b"\xfe\xff\0A\xd8=")
        )

    assert reader.shape(saved(tmp_path / "a.pdf", changed(GOOD, spoil))).outline[0].title == "A\ufffd"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_file_is_let_go_and_opened_again(reader, file):
    def is_open():
        return any(one.resolve() == file for one in Path(f"/proc/{reader.process_id}/fd").iterdir())

    assert reader.page_count(file) == 2 and is_open()
    reader.let_go()
    assert not is_open() and reader.page_count(file) == 2


def test_a_dark_page_has_light_letters(reader, file):
    pixels = reader.draw(file, Tile(0, 2, 0, 0, 300, 160, is_dark=True))[::4]
    assert pixels[0] < 50 and max(pixels) > 200


def test_a_files_own_annotations_are_read_and_not_drawn(reader, tmp_path):
    def annotate(writer):
        corners = ArrayObject(map(FloatObject, (70, 730, 126, 730, 70, 717, 126, 717)))
        writer.add_annotation(
            0, Highlight(rect=(70, 717, 126, 730), quad_points=corners, highlight_color="00ff00")
        )
        writer.add_annotation(1, Text(rect=(20, 700, 40, 720), text="Why?"))

    file, plain = saved(tmp_path / "a.pdf", changed(GOOD, annotate)), saved(tmp_path / "b.pdf", GOOD)
    tile = Tile(0, 1, 0, 0, 200, 100)
    assert reader.draw(plain, tile) == reader.draw(file, tile)
    found = [
        (one.kind, one.page, one.quote, one.comment, one.colour) for one in reader.annotations(file, [0, 1])
    ]
    assert found == [("highlight", 0, "Moss grows", "", "#00ff00"), ("note", 1, "", "Why?", "#ffd400")]


def test_after_a_crash_the_next_file_is_read(file):
    with PdfReader() as reader:
        reader.page_count(file)
        os.kill(reader.process_id, signal.SIGTERM)
        with pytest.raises(PdfError, match="stopped"):
            reader.page_count(file)
        assert reader.page_count(file) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal that halts a process")
def test_a_call_that_hangs_is_given_up(file, monkeypatch):
    with PdfReader() as reader:
        reader.page_count(file)
        os.kill(reader.process_id, signal.SIGSTOP)
        monkeypatch.setattr(reading, "PATIENCE_SECONDS", 0.2)
        with pytest.raises(PdfError, match="given up"):
            reader.page_count(file)


def test_pdfium_is_never_loaded_by_the_caller(file):
    script = (
        "import sys, pathlib; from longlist.pdf.reader import PdfReader\n"
        "with PdfReader() as reader: pages = reader.page_count(pathlib.Path(sys.argv[1]))\n"
        "print(pages, 'pypdfium2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, file], encoding="utf-8").split() == [
        "2",
        "False",
    ]
