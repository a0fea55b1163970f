import re
from dataclasses import replace

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.list_column import ListColumn
from tests.formats.invented import EVERYTHING, accepted, listed, run
from tests.formats.planned import awkward_group, reading_group


def typeset(folder, packages, *tables):
    """The words of the PDF, and the keys that it cites. Nothing may stick out of the page."""
    (folder / "canary.tex").write_text(r"\errmessage{A command from the text was run}", "utf-8")
    (folder / "table.tex").write_text("".join(tables), "utf-8")
    body = r"\begin{document}\input{table}\end{document}"
    (folder / "paper.tex").write_text(rf"\documentclass{{article}}\usepackage{{{packages}}}{body}", "utf-8")
    for _ in range(2):  # longtable settles its widths in the first run
        log = run(folder, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper")
    assert "Overfull" not in log
    cited = re.findall(r"\\citation\{(.*)\}", (folder / "paper.aux").read_text("utf-8"))
    return " ".join(run(folder, "pdftotext", "-raw", "paper.pdf", "-").split()), cited


def table(contents, options=None):
    return write(contents, ExportFormat.LATEX_TABLE, options).text


def test_the_table_compiles_with_its_plan_columns_and_citations(tmp_path):
    words, cited = typeset(tmp_path, "longtable,booktabs,amssymb", table(reading_group()))
    assert cited == [paper.key for paper in reading_group().papers]
    for said in ("Week 1 (12 March 2031)", "Room 4", "Ida, required", "86.25", "Skip the", "is a guess)"):
        assert said in words
    assert "PRIVATE" not in words


def test_awkward_text_many_columns_and_long_cells_fit_the_page_with_longtable_alone(tmp_path):
    columns = tuple(ListColumn(str(number), f"Measure {number}") for number in range(25))
    cells = {column.uid: f"value{column.uid}x" for column in columns} | {"3": "long " * 600 + "END"}
    paper = accepted(title="A very long title " * 40, note="A long note. " * 900 + "LAST")
    wide = Contents("Wide", (Section("", (ExportedPaper(paper, cells=cells),)),), columns=columns)
    tables = (table(one, EVERYTHING) for one in (awkward_group(), wide, listed(accepted()), listed()))
    words, _ = typeset(tmp_path, "longtable", *tables)
    assert all(said in words for said in ("value0x", "value24x", "END", "LAST", "Further columns"))


def test_what_pdflatex_cannot_set_is_reported():
    contents = replace(reading_group(presenter="中文"), title="Moss")
    exported = write(contents, ExportFormat.LATEX_TABLE)
    assert exported.text.isascii()
    assert [(one.file, "中文" in one.message) for one in exported.problems] == [("sample2031moss1", True)]
