"""How far formatted references agree with `pandoc --citeproc`, on real records, and how long they take.

Run `python -m tests.benchmarks.references [--tuning] [--show] [--speed] [STYLE...]` with LONGLIST_TEST_DATA
set. A style is a bundled one's key or a .csl file. The 200 records of --tuning are those on which the
corrections were made; the default 200 share none with them. pandoc reads Longlist's CSL JSON export.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path

from bs4 import BeautifulSoup

from longlist.formats.csl import writer
from longlist.formats.reading import read_file
from longlist.formats.references.setting import set_references
from longlist.model.errors import LonglistError
from longlist.model.export import STYLES, Contents, ExportedPaper, ExportOptions, Section
from longlist.model.paper import Paper
from longlist.model.record import Record
from longlist.system.paths import shipped
from longlist.text.plain import span_text
from longlist.text.standing import type_of
from longlist.text.tree import Prose, Style

EDITIONS = ("iclr-2020", "icml-2018", "neurips-2016", "cvpr-2016", "jmlr-2020", "colt-2022", "tmlr-2022")


def citations_in(files):
    records = (each for file in files for each in read_file(file) if isinstance(each, Record))
    return list(
        {each.citation.title.lower(): each.citation for each in records if each.citation.title}.values()
    )


def drawn(data, *, tuning):
    """60 from catalogues, and 140 from other programs' files, taking each type in turn while it lasts."""
    chance = random.Random(18)
    catalogued = citations_in(data / "catalogues" / f"{name}.json.gz" for name in EDITIONS)
    by_type = defaultdict(list)
    for citation in citations_in(sorted((data / "formats").iterdir())):
        by_type[type_of(citation)].append(citation)
    for citations in (catalogued, *by_type.values()):
        chance.shuffle(citations)
    half = slice(0 if tuning else 1, None, 2)
    mixed = [each for row in zip_longest(*(one[half] for one in by_type.values())) for each in row if each]
    return as_papers(catalogued[half][:60] + mixed[:140])


def as_papers(citations):
    return [Paper(id, f"key{id}", citation) for id, citation in enumerate(citations)]


def by_pandoc(papers, style):
    """Each paper's id with its text, and with its letters that are italic or bold, in pandoc's order."""
    contents = Contents("", (Section("", tuple(map(ExportedPaper, papers))),))
    csl = shipped(f"data/styles/{style}.csl") if style in STYLES else style
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "papers.json")
        file.write_text("".join(writer.write(contents, ExportOptions(False, False, False))), encoding="utf-8")
        # Without links, or pandoc hides an address that the style does not print behind the title.
        cited = "---\nlink-bibliography: false\n---\n" + "\n\n".join(f"[@{paper.key}]" for paper in papers)
        command = ["pandoc", "--citeproc", f"--bibliography={file}", f"--csl={csl}", "--wrap=none"]
        page = subprocess.run(command, input=cited, capture_output=True, encoding="utf-8", check=True).stdout
    found = {}
    for entry in BeautifulSoup(page, "lxml").select(".csl-entry"):
        if label := entry.select_one(".csl-left-margin"):
            label.decompose()
        for block in entry.select("div"):
            block.insert_before(" ")
        for script in entry.select("sup, sub"):
            script.string = span_text_of(script)
        stressed = (
            text
            for text in entry.find_all(string=True)
            if text.find_parent("strong") or len(text.find_parents("em")) % 2
        )
        found[int(entry["id"].removeprefix("ref-key"))] = spaced(entry.get_text()), letters(stressed)
    return found


def span_text_of(script):
    return span_text(Prose(script.get_text(), Style.RAISED if script.name == "sup" else Style.LOWERED))


def spaced(text):
    return unicodedata.normalize("NFC", " ".join(text.split()))


def letters(texts):
    return "".join(filter(str.isalnum, "".join(texts))).lower()


def compare(papers, style, show):
    try:
        ours = set_references(papers, style)
        theirs = by_pandoc(papers, style)
    except (LonglistError, subprocess.CalledProcessError) as error:
        print(f"{Path(style).stem}: {getattr(error, 'stderr', error)}")
        return
    counts = Counter()
    for reference in ours:
        text = spaced("".join(map(span_text, reference.text)))
        stressed = letters(span_text(s) for s in reference.text if s.style & (Style.ITALIC | Style.BOLD))
        other, other_stressed = theirs.get(reference.paper, ("", ""))
        counts["identical"] += (text, stressed) == (other, other_stressed)
        # pandoc leaves out the "[Online]." that the IEEE style puts before an address.
        text = text if "[Online]" in other else text.replace("[Online]. ", "")
        counts["identical but for [Online]"] += (text, stressed) == (other, other_stressed)
        counts["same letters and digits"] += letters(text) == letters(other)
        counts["plain"] += bool(reference.problem)
        if show and (text, stressed) != (other, other_stressed):
            print(
                f"  {reference.paper} {reference.problem}",
                *differences(text, other) or [stressed, other_stressed],
            )
    blocks = SequenceMatcher(None, [one.paper for one in ours], list(theirs), False).get_matching_blocks()
    counts["in the same order"] = sum(block.size for block in blocks)
    print(f"{Path(style).stem}: of {len(ours)},", ", ".join(f"{n} {name}" for name, n in counts.items()))


def differences(ours, theirs):
    a, b = ours.split(), theirs.split()
    return [
        f"«{' '.join(a[max(i - 1, 0) : j + 1])} | {' '.join(b[max(k - 1, 0) : m + 1])}»"
        for change, i, j, k, m in SequenceMatcher(None, a, b, False).get_opcodes()
        if change != "equal"
    ]


def time_styles(data, styles):
    papers = as_papers(citations_in([data / "catalogues" / "iclr-2025.json.gz"]))
    for style in styles:
        for size in (200, 2000):
            start = time.process_time()
            set_references(papers[:size], style)
            print(f"{style}: {size} in {time.process_time() - start:.2f} s of processor time")


def main(arguments):
    data = Path(os.environ["LONGLIST_TEST_DATA"])
    styles = [each for each in arguments if not each.startswith("--")] or list(STYLES)
    if "--speed" in arguments:
        time_styles(data, styles)
        return
    papers = drawn(data, tuning="--tuning" in arguments)
    print(dict(Counter(type_of(paper.citation).value for paper in papers).most_common()))
    for style in styles:
        compare(papers, style, "--show" in arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
