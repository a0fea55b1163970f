"""Precision and recall of New for your lists: `python -m tests.benchmarks.suggestions DATA [PART]`."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from longlist.discovery.pool import Pool
from longlist.discovery.resemblance import best_resembling
from longlist.library.discovering.suggesting import MOST_AT_ONCE
from longlist.model.triage import Evidence
from tests.benchmarks.suggestion_tasks import cases
from tests.word_features import features_of


def main(data, part="test"):
    """Recall counts no more relevant papers than a list can be offered."""
    totals = defaultdict(Counter)
    for case in cases(Path(data), part):
        words = features_of(list(range(len(case.texts))), case.texts)
        pool = Pool(words, words.rows(case.new))
        for listed, relevant in case.lists:
            found = best_resembling(pool, Evidence(yes=tuple(listed)), [], MOST_AT_ONCE).ids
            right, wanted = len(relevant.intersection(found)), min(len(relevant), MOST_AT_ONCE)
            totals[case.kind].update(
                lists=1, served=bool(found), found=len(found), right=right, wanted=wanted
            )
    for kind, total in totals.items():
        line = f"{kind}: {total['served']} of {total['lists']} lists get {total['found']} suggestions"
        if total["wanted"]:
            precision, recall = total["right"] / max(total["found"], 1), total["right"] / total["wanted"]
            line += f", precision {precision:.2f}, recall {recall:.2f}"
        print(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
