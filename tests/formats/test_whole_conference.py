"""The export of a whole conference is typeset, abstracts and all. Biber is slow, so it gets a tenth."""

import re
from pathlib import Path

from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.searching import queries
from longlist.model.export import Selection
from tests.formats.invented import run, with_biber, with_bibtex

PAPERS = 3703


def test_a_whole_conference_compiles_with_its_abstracts(real_data, tmp_path):
    plainnat = Path(run(tmp_path, "kpsewhich", "plainnat.bst").strip()).read_text(encoding="utf-8")
    # No standard style prints an abstract, so this one is made to.
    style = re.sub(r"ENTRY\s*\{", "ENTRY { abstract", plainnat, count=1)
    style = re.sub(r"(FUNCTION \{fin\.entry\}\s*\{)", r'\1 " ABSTRACT " * abstract *', style, count=1)
    (tmp_path / "abstracts.bst").write_text(style, encoding="utf-8")
    with Library(tmp_path / "all.longlist") as library:
        importer.import_files(library, [real_data / "dumps" / "iclr-2025-full.txt"])
        ids = tuple(queries.search(library, "").ids)
        classic, modern = (
            exporter.as_text(library, Selection("All", ids=chosen), format, format.defaults).text
            for format, chosen in ((ExportFormat.BIBTEX, ids), (ExportFormat.BIBLATEX, ids[::10]))
        )
    bbl, log = with_bibtex(tmp_path, classic, "abstracts", r"\usepackage[numbers]{natbib}")
    assert bbl.count(r"\bibitem") == bbl.count("ABSTRACT") == PAPERS
    assert "Missing character" not in log
    (tmp_path / "biber").mkdir()
    bbl, log = with_biber(tmp_path / "biber", modern)
    assert bbl.count(r"\entry{") == bbl.count(r"\field{abstract}") == len(ids[::10])
    assert "Missing character" not in log
