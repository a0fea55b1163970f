"""Measure how often a stand-in title holds the paper's real name, and how fast titles are made.

Run as `python -m tests.benchmarks.standin [EDITION...]` with LONGLIST_TEST_DATA set; `--draw N` prints
N random stand-ins beside the real titles instead.
"""

import argparse
import gzip
import json
import os
import random
import re
import time
from pathlib import Path

from longlist.text.plain import to_plain
from longlist.text.standin import stand_in_title

LONGEST_NAME_IN_WORDS = 3


def papers_of(data, edition):
    with gzip.open(data / "catalogues" / f"{edition}.json.gz") as stream:
        return [paper for paper in json.load(stream)["papers"] if paper["abstract"].strip()]


def holds(text, name):
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) is not None


def named(papers, longest=LONGEST_NAME_IN_WORDS):
    """Pair each abstract with its name, if the real title is "Name: ..." and the abstract has that name."""
    for paper in papers:
        name, colon, _ = to_plain(paper["title"]).partition(":")
        if colon and len(name.split()) <= longest and holds(to_plain(paper["abstract"]), name.strip()):
            yield paper["abstract"], name.strip()


def share_with_name(pairs, make_title):
    return sum(holds(to_plain(make_title(abstract)), name) for abstract, name in pairs) / len(pairs)


def simple_rule(abstract):
    """The peer: ninety characters after "we propose"."""
    text = to_plain(abstract)
    found = re.search(r"\b(?:propose|introduce|present)s? (.*)", text)
    return (found[1] if found else text)[:90]


def per_second(abstracts, make_title):
    start = time.process_time()
    for abstract in abstracts:
        make_title(abstract)
    return len(abstracts) / (time.process_time() - start)


def report(edition, papers):
    print(edition)
    for label, longest in (("one-word names", 1), ("names of up to three words", LONGEST_NAME_IN_WORDS)):
        pairs = list(named(papers, longest))
        ours, peer = share_with_name(pairs, stand_in_title), share_with_name(pairs, simple_rule)
        print(f"  {label}: {len(pairs)} papers, {ours:.1%} (simple rule {peer:.1%})")
    abstracts = [paper["abstract"] for paper in papers[:1500]]
    ours, peer = per_second(abstracts, stand_in_title), per_second(abstracts, simple_rule)
    print(f"  {ours:,.0f} abstracts a second of CPU time, {peer / ours:.1f} times the simple rule's cost")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=["iclr-2025", "neurips-2024", "cvpr-2025"])
    parser.add_argument("--draw", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not os.environ.get("LONGLIST_TEST_DATA"):
        parser.error("set LONGLIST_TEST_DATA to the folder of real data")
    for edition in options.editions:
        papers = papers_of(Path(os.environ["LONGLIST_TEST_DATA"]), edition)
        if not options.draw:
            report(edition, papers)
            continue
        for paper in random.Random(options.seed).sample(papers, options.draw):
            print(f"{to_plain(stand_in_title(paper['abstract']))}\n    {to_plain(paper['title'])}")


if __name__ == "__main__":
    main()
