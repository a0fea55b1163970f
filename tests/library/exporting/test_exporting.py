import pytest

from longlist.formats.registry import ExportFormat
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.organising import editing, history, marking, reading_lists
from longlist.library.searching import browsing
from longlist.model.date import Date
from longlist.model.errors import InputError
from longlist.model.export import ExportOptions, Selection, Snippet
from tests.invented import add, record

OPTIONS = ExportOptions()


@pytest.fixture
def moss(library):
    return add(library, record("Moss Grows", "On stones.", ["Ida Sample"], year=2031))[0]


def key_after_correction(library, paper):
    editing.edit(library, paper, {"date": Date(2032)})
    return browsing.paper(library, paper).key


def test_a_preview_and_a_link_leave_the_key_free_to_improve(library, moss):
    assert (
        "sample2031moss"
        in exporter.preview(library, Selection("", ids=(moss,)), ExportFormat.RIS, OPTIONS).text
    )
    exporter.snippet(library, [moss], Snippet.LINK)
    assert key_after_correction(library, moss) == "sample2032moss"


@pytest.mark.parametrize("format", [each for each in ExportFormat if each != "ics"])  # which needs dates
def test_every_export_freezes_keys_without_an_undo_step(library, moss, tmp_path, format):
    before = history.labels(library)
    exporter.to_path(library, Selection("Moss", ids=(moss,)), format, OPTIONS, tmp_path / "out")
    assert history.labels(library) == before
    assert key_after_correction(library, moss) == "sample2031moss"


@pytest.mark.parametrize("kind", [Snippet.CITE, Snippet.PANDOC, Snippet.BIBTEX])
def test_copying_a_key_freezes_it(library, moss, kind):
    assert "sample2031moss" in exporter.snippet(library, [moss], kind)
    assert key_after_correction(library, moss) == "sample2031moss"


def test_a_second_paper_does_not_take_an_exported_key(library, moss):
    exporter.snippet(library, [moss], Snippet.CITE)
    (other,) = add(library, record("Moss Dies", "In deserts.", ["Tom Sample"], year=2031))
    first, second = (paper.key for paper in browsing.load(library, [moss, other]))
    assert first == "sample2031moss" != second
    assert second.startswith(first)


def test_a_list_is_gathered_in_order_with_sections_and_without_trash(library):
    a, b, c = add(library, *(record(f"Toy {name}", f"About {name}.") for name in ("Ash", "Birch", "Cedar")))
    trees = reading_lists.create(library, "Trees", [c])
    week = reading_lists.add_section(library, trees, "Week 2")
    reading_lists.add(library, trees, [b, a], section=week)
    reading_lists.set_remark(library, trees, a, "Why not")
    marking.trash(library, [b])
    sections = exporter.gather(library, Selection("", trees)).sections
    assert [(s.name, [(i.paper.id, i.remark, i.lists) for i in s.items]) for s in sections] == [
        ("", [(c, "", ("Trees",))]),
        ("Week 2", [(a, "Why not", ("Trees",))]),
    ]


def test_a_preview_shows_the_start_and_counts_everything(sample_library, moss):
    everything = reading_lists.create(sample_library, "All", range(1, 23))
    preview = exporter.preview(sample_library, Selection("", everything), ExportFormat.BIBTEX, OPTIONS)
    assert (preview.shown, preview.papers, preview.guesses) == (exporter.PREVIEWED, 22, 21)
    assert exporter.as_text(
        sample_library, Selection("", everything), ExportFormat.BIBTEX, OPTIONS
    ).text.startswith(preview.text)


def test_a_preview_counts_a_guess_that_was_imported_without_its_abstract(library, moss):
    entry = "@misc{fern, title = {Ferns Unfurl}, note = {Title guessed from the abstract}}"
    importer.import_text(library, entry + "\n@misc{oak, title = {Oaks Stand}}")
    choice = Selection("", reading_lists.create(library, "All", [1, 2, 3]))
    preview = exporter.preview(library, choice, ExportFormat.BIBTEX, OPTIONS)
    assert (preview.papers, preview.guesses) == (3, 1)
    assert exporter.as_text(library, choice, ExportFormat.BIBTEX, OPTIONS).guesses == 1


def test_the_library_is_never_exported_over(library, moss):
    with pytest.raises(InputError, match="is a Longlist library"):
        exporter.to_path(library, Selection("", ids=(moss,)), ExportFormat.CSV, OPTIONS, library.path)
    assert browsing.paper(library, moss).citation.title == "Moss Grows"
