"""How well PDFs find their papers, and how the time of importing them grows, on the real data.

Run `python -m tests.benchmarks.pdf_identify [--tuning] [--show] [--time]` with LONGLIST_TEST_DATA set. The
papers are drawn from the editions of even years, or with --tuning from those of odd years, on which the rules
were set. Their PDFs are imported as "download (N).pdf", and identified with all the catalogues together.
"""

import gzip
import json
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from longlist.catalogues.cache import Catalogue, CatalogueLabel
from longlist.catalogues.title_wording import title_of
from longlist.formats.json_records.ml_anthology import lazy_records
from longlist.library import Library
from longlist.library.identifying import reviewing
from longlist.library.identifying.completion import Completion
from longlist.library.importing import importer
from longlist.library.pdfs.folder import digest_of
from longlist.library.searching import browsing
from longlist.model.progress import silently
from longlist.model.record import Record
from longlist.storage import attachments
from longlist.text.plain import to_plain
from tests.benchmarks.typeset_papers import LAYOUTS, Sheet, by_reportlab, typeset

EACH = 100
ABSENT = "Absent from the catalogues"
CITING = (
    "An earlier version appeared as https://doi.org/{doi} and as arXiv:2101.00001v2 [cs.LG].",
    "We compare with the method of Sample et al. (2021), whose code and data are available at doi:{doi}",
    "I. Sample and T. Fern. Counting moss from above. In Toy Letters, 2021. {doi}.",
)


def sheet_of(record, chance, records, **changes):
    work = record.citation
    # An introduction says some of the abstract again, among sentences about other work.
    body = " ".join(
        [*record.abstract.split(". ")[:1], *(one.abstract[:300] for one in chance.sample(records, 6))]
    )
    imprint = chance.choice(["", f"Published as a conference paper at {work.venue} {work.year}"])
    names = [author.name for author in work.authors]
    plain = [to_plain(text) for text in (work.title, record.abstract, body)]
    return Sheet(**vars(Sheet(plain[0], names, *plain[1:], chance.randrange(LAYOUTS), imprint)) | changes)


def cases(data, catalogues, parity, chance):
    """Each as its kind, its true record and its sheet."""
    editions = [records for name, records in catalogues.items() if int(name[-12:-8]) % 2 == parity]
    drawn = (chance.choice(one) for one in chance.choices(editions, list(map(len, editions)), k=12 * EACH))
    records = list({one.citation.title: one for one in drawn if len(one.abstract) > 300}.values())
    with_doi = [one.citation.doi for one in records if one.citation.doi]
    fresh = iter(records)
    for number in range(EACH):
        footnote = chance.choice(CITING).format(doi=chance.choice(with_doi))
        for kind, changes in {
            "As published": {},
            "With an arXiv stamp": {"arxiv": f"2401.{number:05}", "imprint": "", "layout": number % 5},
            "Anonymous": {"authors": ["Anonymous authors"], "imprint": ""},
            "Citing another paper's DOI": {"footnote": footnote},
            "A supplement alone": {"is_supplement": True},
            ABSENT: {"footnote": footnote},
        }.items():
            record = next(fresh)
            own = {"doi": record.citation.doi} if kind == "As published" else {}
            yield kind, record, sheet_of(record, chance, records, **changes, **own)
    versions = map(json.loads, gzip.decompress((data / "versions.jsonl.gz").read_bytes()).splitlines())
    for version in chance.sample(list(versions)[parity::2], 2 * EACH):
        edition = catalogues[version["catalogue"] + ".json.gz"]
        wanted = letters(version["published_title"])
        record = edition[
            next(place for place, title in enumerate(edition.titles) if letters(title) == wanted)
        ]
        early = {
            "title": to_plain(version["preprint_title"]),
            "abstract": to_plain(version["preprint_abstract"]),
        }
        sheet = sheet_of(record, chance, records, imprint="", body=records[0].abstract, **early)
        yield "A preprint with another abstract", record, sheet


def letters(title):
    return title_of(title).letters


def saved(folder, contents):
    folder.mkdir()
    paths = [folder / f"download ({number}).pdf" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    return paths


def papers_of(library, paths):
    with library.store.read() as db:
        ids = [attachments.with_digest(db, digest_of(path))[0][0] for path in paths]
    return browsing.load(library, ids)


def accuracy(data, catalogues, folder):
    drawn = list(cases(data, catalogues, int("--tuning" in sys.argv), random.Random(17)))
    made = [(kind, record.citation.title, sheet) for kind, record, sheet in drawn]
    contents = typeset([sheet for _, _, sheet in made], folder)
    for real in json.loads((data / "pdfs/truth.json").read_text(encoding="utf-8")):
        made.append(("Real", real["title"], None))
        contents.append((data / "pdfs" / real["file"]).read_bytes())
    paths = saved(folder / "Downloads", contents)
    absent = {letters(title) for kind, title, _ in made if kind == ABSENT}
    counts = defaultdict(Counter)
    with Library(folder / "accuracy.longlist") as library:
        importer.import_files(library, [folder / "Downloads"])
        for (kind, title, sheet), paper in zip(made, papers_of(library, paths), strict=True):
            is_right = letters(paper.citation.title) == letters(sheet.title if sheet else title)
            counts[kind]["title guessed"] += is_right
            if not is_right and "--show" in sys.argv:
                print("GUESS", sheet and sheet.layout, paper.citation.title, "|", title)
            if sheet:
                counts["Ids"]["own"] += bool(sheet.doi) + bool(sheet.arxiv)
                for found, own in ((paper.citation.doi, sheet.doi), (paper.citation.arxiv, sheet.arxiv)):
                    counts["Ids"]["taken" if found == own.lower() else "taken wrongly"] += bool(found)
                    if found not in ("", own.lower()) and "--show" in sys.argv:
                        print("ID", sheet.layout, found, own, sheet.footnote)
        with Completion(library, "Find abstracts", "", silently) as run:
            for name, records in catalogues.items():
                is_whole = absent.isdisjoint(map(letters, records.titles))
                kept = (
                    records
                    if is_whole
                    else [one for one in records if letters(one.citation.title) not in absent]
                )
                run.look_in(Catalogue(CatalogueLabel(name, (), "", len(kept)), kept))
        for (kind, title, _), paper in zip(made, papers_of(library, paths), strict=True):
            reviews = reviewing.load(library, [paper.id])
            if not paper.title_is_guess:
                outcome = "right" if letters(paper.citation.title) == letters(title) else "wrong"
            else:
                outcome = "for review" if reviews else "not found"
            counts[kind][outcome] += 1
            if "--show" in sys.argv and outcome != ("not found" if kind == ABSENT else "right"):
                reasons = [one.text for review in reviews for one in review.proposals[0].reasons]
                print(kind, outcome, title, paper.citation.title, *reasons, sep=" | ")
    counts["Into a library of bare abstracts"] = into_a_dump(data, drawn, paths, folder)
    for kind, counted in counts.items():
        print(f"{kind:34}", ", ".join(f"{number} {name}" for name, number in counted.items()))


def into_a_dump(data, drawn, paths, folder):
    """The library has the published abstracts without titles, among those of ICLR 2025."""
    counts = Counter()
    papers = [(*case, path) for case, path in zip(drawn, paths, strict=False) if not case[2].is_supplement]
    abstracts = [Record(abstract=record.abstract) for kind, record, _, _ in papers if kind != ABSENT]
    with Library(folder / "dump.longlist") as library:
        importer.import_files(library, [data / "dumps/iclr-2025-full.txt"])
        importer.import_records(library, "dump", [("dump", abstracts)])
        files = [path for *_, path in papers]
        importer.import_files(library, files)
        for (kind, record, _, _), paper in zip(papers, papers_of(library, files), strict=True):
            if paper.abstract:
                counts["right" if letters(paper.abstract) == letters(record.abstract) else "wrong"] += 1
            else:
                counts["absent, and added" if kind == ABSENT else "not found"] += 1
    return counts


def growth(data, catalogues, folder):
    chance = random.Random(17)
    records = [one for one in catalogues["iclr-2025.json.gz"] if one.abstract][:2000]
    contents = [by_reportlab(sheet_of(record, chance, records)) for record in records]
    for count in (200, 2000):
        saved(folder / str(count), contents[:count])
        with Library(folder / f"{count}.longlist") as library:
            timed(f"{count} PDFs into an empty library", library, folder / str(count))
    with Library(folder / "large.longlist") as library:
        importer.import_files(library, [data / "catalogues"])
        timed("One known PDF into all the catalogues", library, folder / "200/download (0).pdf")
        unknown = by_reportlab(Sheet("Counting Moss from Above", ["Ida Sample"], "It is invented.", "", 0))
        timed("One unknown PDF", library, *saved(folder / "unknown", [unknown]))
        timed("200 PDFs", library, folder / "200")
        timed("2,000 PDFs", library, folder / "2000")


def timed(what, library, path):
    start, used = time.perf_counter(), sum(os.times()[:4])
    report = importer.import_files(library, [path])
    clock, processor = time.perf_counter() - start, sum(os.times()[:4]) - used
    print(
        f"{what}: {processor:.1f} s of processor time, {clock:.1f} s by the clock; {report.summary}",
        flush=True,
    )


def main():
    data = Path(os.environ["LONGLIST_TEST_DATA"])
    files = [
        one for one in sorted((data / "catalogues").iterdir()) if re.search(r"\d{4}\.json\.gz", one.name)
    ]
    catalogues = {file.name: records for file in files if (records := lazy_records(file.read_bytes()))}
    print(f"{sum(map(len, catalogues.values())):,} records of {len(catalogues)} editions")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder  # so that no saved catalogue takes part
        (growth if "--time" in sys.argv else accuracy)(data, catalogues, Path(folder))


if __name__ == "__main__":
    main()
