"""Times reading PDFs beside Poppler, and indexing and searching 2,000 of them against 200.

    python -m tests.benchmarks.pdf_text FOLDER_OF_PDFS [reading] [growth] [--pages N]

It needs Linux, pdftotext and pdftoppm. Times are processor time, with that of child processes.
"""

import argparse
import math
import multiprocessing
import os
import random
import re
import resource
import statistics
import subprocess
import tempfile
import textwrap
import time
from functools import partial
from pathlib import Path

from longlist.model.attachment import AttachedFile
from longlist.model.pdf import Tile
from longlist.pdf.reader import PdfReader

# The rest is imported where it is used, because the process that reads PDFs imports this file too.

DPI = 144
REPEATS = 3
WORDS_A_PAGE = 550


def processor_time():
    """Of this process, of its children that have ended, and of those that run."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    tasks = (
        task
        for child in multiprocessing.active_children()
        for task in Path(f"/proc/{child.pid}/task").iterdir()
    )
    running = sum(int((task / "schedstat").read_text(encoding="utf-8").split()[0]) for task in tasks) / 1e9
    return time.process_time() + ended.ru_utime + ended.ru_stime + running


def timed(work):
    start = processor_time()
    work()
    return processor_time() - start


def all_text(reader, path):
    pages = range(reader.page_count(path))
    return [text for start in pages[::25] for text in reader.texts(path, pages[start : start + 25])]


def first_page(reader, path):
    width, height = (math.ceil(side * DPI / 72) for side in reader.shape(path).sizes[0])
    return reader.draw(path, Tile(0, DPI / 72, 0, 0, width, height))


def in_a_new_process(work, path):
    with PdfReader() as reader:
        work(reader, path)


def invented_pages(words, count, seed):
    """Runs of eight words from the real papers, so that words and phrases are about as common as there."""
    rule = random.Random(seed)
    starts = ([rule.randrange(len(words)) for _ in range(WORDS_A_PAGE // 8)] for _ in range(count))
    return [textwrap.fill(" ".join(" ".join(words[at : at + 8]) for at in page), 100) for page in starts]


def reading(groups, other):
    commands = {
        all_text: lambda path: ["pdftotext", path, "-"],
        first_page: lambda path: ["pdftoppm", "-r", str(DPI), "-f", "1", "-l", "1", path],
    }
    with PdfReader() as reader:
        first_page(reader, other)
        for name, paths in groups.items():
            for work, command in commands.items():
                times = []
                for path in paths:
                    poppler = partial(subprocess.run, command(path), capture_output=True, check=True)
                    runs = []
                    for _ in range(REPEATS):
                        reader.page_count(other)  # so that the file has to be opened again
                        runs.append((timed(partial(work, reader, path)), timed(poppler)))
                    cold = timed(partial(in_a_new_process, work, path))
                    times.append((*map(statistics.median, zip(*runs, strict=True)), cold))
                ours, theirs, cold = (1000 * statistics.mean(each) for each in zip(*times, strict=True))
                worst = max(own / peer for own, peer, _ in times)
                print(
                    f"{name}, {work.__name__}: {ours:.0f} ms a file, Poppler {theirs:.0f} ms, ratio "
                    f"{ours / theirs:.2f}, at worst {worst:.2f}; "
                    f"in a new process {cold:.0f} ms, {cold / theirs:.2f}",
                    flush=True,
                )


def type_all(library, texts, **options):
    """The milliseconds for each key, with the snippets of a screenful."""
    from longlist.library.searching import queries

    def search(text):
        found = queries.search(library, text, typing=True, complete=False, **options)
        return [found.in_pdfs.best(paper) for paper in found.ids[:8] if found.in_pdfs]

    return [1000 * timed(partial(search, text[:end])) for text in texts for end in range(1, len(text) + 1)]


def growth(work, words, count, pages):
    from longlist.library import Library
    from longlist.library.searching import indexing, pdf_indexing
    from longlist.storage import attachments
    from tests.invented import add, record
    from tests.invented_pdf import pdf, saved

    rule = random.Random(1)
    starts = [rule.randrange(len(words)) for _ in range(12)]
    texts = [words[at] for at in starts[:6]] + [f'"{" ".join(words[at : at + 3])}"' for at in starts[6:]]
    with Library(work / f"{count}.longlist") as library:
        abstracts = (invented_pages(words, 1, -1 - number)[0][:1000] for number in range(count))
        papers = add(library, *(record(f"Paper {number}", text) for number, text in enumerate(abstracts)))
        indexing.drain(library)
        type_all(library, texts)
        figures = {"a key before there are PDFs, median ms": statistics.median(type_all(library, texts))}
        with library.store.write("Attach PDFs") as db:
            for paper in papers:
                path = saved(work / f"{count}/{paper}.pdf", pdf(*invented_pages(words, pages, paper)))
                attachments.add(db, paper, AttachedFile(str(path)))
        figures["reading and indexing, s"] = timed(partial(pdf_indexing.drain, library))
        figures["index and texts, MB"] = (
            sum(path.stat().st_size for path in library.cache_folder.glob("pdf-*/*")) / 1e6
        )
        figures["looking for changed files, ms"] = 1000 * timed(partial(pdf_indexing.pending, library))
        inside = type_all(library, texts, with_pdfs=True)
        figures["a key inside PDFs, median ms"] = statistics.median(inside)
        figures["a key inside PDFs, 95th percentile"] = statistics.quantiles(inside, n=20)[-1]
        figures["a key without the tick, median ms"] = statistics.median(type_all(library, texts))
        figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return figures


def main():
    from tests.invented_pdf import pdf, saved

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pieces", nargs="*", default=["reading", "growth"])
    parser.add_argument("--pages", type=int, default=4, help="of each of the 2,000 files")
    options = parser.parse_args()
    real = sorted(options.folder.glob("*.pdf"))
    with PdfReader() as reader:
        words = re.findall(
            r"[A-Za-z]{2,}", " ".join(text for path in real for text in all_text(reader, path))
        )
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LONGLIST_HOME"] = folder
        work = Path(folder)
        if "reading" in options.pieces:
            made = {
                count: saved(work / f"{count}.pdf", pdf(*invented_pages(words, count, 0)))
                for count in (1, 10, 500)
            }
            reading({f"{len(real)} papers": real, "10 pages": [made[10]], "500 pages": [made[500]]}, made[1])
        if "growth" in options.pieces:
            few, many = (growth(work, words, count, options.pages) for count in (200, 2000))
            for name, figure in few.items():
                print(f"{name:42} {figure:8.1f} {many[name]:8.1f} {many[name] / figure:6.1f} times")


if __name__ == "__main__":
    main()
