"""The formats keep their names, and declaring them loads none."""

import subprocess
import sys

from longlist.formats.registry import ExportFormat


def test_the_names_that_libraries_and_scripts_hold_stay():
    assert set(ExportFormat) >= {"bibtex", "biblatex", "markdown", "obsidian", "ris", "csl-json", "csv"}


def test_listing_the_formats_loads_no_reader_or_writer():
    script = "import sys, longlist.formats.reading, longlist.formats.writing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    modules = [name for name in loaded.stdout.split() if name.startswith(("longlist.", "chardet"))]
    assert [name for name in modules if name.endswith((".reader", ".writer", "chardet"))] == []
