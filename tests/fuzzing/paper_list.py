"""Fuzzes plain lists of papers: `python -m tests.fuzzing.paper_list -max_total_time=120` (needs Atheris)."""

import sys

import atheris

with atheris.instrument_imports(include=["longlist"]):
    from longlist.formats.paper_list.entry import read_entry
    from longlist.formats.paper_list.lines import Role
    from longlist.formats.paper_list.plain_text import is_list, lines_in

FRAGMENTS = (
    *("\n", "\n\n", "[1] ", "[2] ", "1. ", "- ", "> ", "\n12\n", "Week 1: ", "Hi all,\n", "Best,\n", "———. "),
    *("Sample, I., ", "I. Sample", "Ida Sample, ", "Sample IB, ", " and ", " et al.", " (eds.) ", "Sch¨on"),
    *("Counting moss from above", "Hidden Ferns", "“", ",” ", "? ", ". ", " - ", "compu-\n", "tation", "苔"),
    *(" (2031)", ", 2031", "In ICML 2031", "Toy Journal, 7(2):1–9", "pp. 1–", "vol. 7", " | "),
    *("https://example.org/", "arXiv:3101.01234", "doi: 10.5555/toy"),
    *("\\\\\narXiv:3101.01234\nTitle: ", "\nAuthors: ", "\nDate: 3 Jan 2031", "\n\\\\\n"),
)


def try_one(data):
    text = "".join(chr(byte) if byte < 128 else FRAGMENTS[byte % len(FRAGMENTS)] for byte in data)
    read_entry(text)
    is_list(text)
    lines = lines_in(text)
    numbers = [line.line for line in lines]
    assert numbers == sorted(numbers), "the order of the text is kept"
    for line in lines:
        assert line.role is not Role.PAPER or line.record.citation.values(), "no paper is empty"


if __name__ == "__main__":
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
