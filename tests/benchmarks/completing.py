"""How well damaged titles, references and links find their records, on the real data.

Run `python -m tests.benchmarks.completing [--tuning] [--show]` with LONGLIST_TEST_DATA set. The papers are
drawn from the editions of even years, or with --tuning from those of odd years, on which the rules were set.
They are looked for in all the catalogues together, and then again with the true paper taken out.
"""

import os
import random
import re
import string
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from longlist.catalogues.match_rules import same_paper
from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.mention_search import MentionSearch
from longlist.catalogues.sameness import identity
from longlist.catalogues.title_index import TitleIndex
from longlist.formats.paper_list.entry import read_entry
from longlist.formats.reading import read_file
from longlist.model.citation import Citation
from longlist.text.plain import to_plain

EACH = 200
NAMESAKE_REFERENCE = "Reference to a namesake"


def slip(title, chance):
    at = chance.choice([place for place, sign in enumerate(title[:-1]) if sign.isalpha()])
    letter = chance.choice(string.ascii_lowercase)
    typed = chance.choice([title[at + 1], letter + title[at + 1], title[at : at + 2][::-1], None])
    return title[:at] + (typed or title[at] + title[at : at + 2]) + title[at + 2 :]


def cut(title, chance):
    return title[: max(round(len(title) * chance.uniform(0.7, 0.9)), 40)]


def last_word_lost(title, chance):
    return title.rsplit(" ", 1)[0] if len(title.split()) > 6 else title


def other_word(title, chance):
    words = title.split()
    at = chance.choice([place for place, word in enumerate(words) if len(word) > 3] or [0])
    others = ["Robust", "Graph", "Online", "Sparse", "Video", "Models", "Neural", "Private", "Linear", "Text"]
    words[at] = chance.choice([word for word in others if word[:4].lower() not in title.lower()])
    return " ".join(words)


def reference(work, title, chance):
    people = [(f"{one.given[:1]}.", one.family) for one in work.authors[:6]]
    ieee, apa = (", ".join(form.format(*one) for one in people) for form in ("{} {}", "{1}, {0}"))
    full = ", ".join(one.name for one in work.authors[:6])
    styles = [
        f'[7] {ieee}, "{title}," in Proc. {work.venue}, {work.year}.',
        f"{apa} ({work.year}). {title}. {work.container}.",
        f"{full}. {title}. In {work.container}, {work.year}.",
    ]
    return read_entry(chance.choice(styles)).citation


TITLES = {
    "Title": lambda title, chance: title,
    "Lower case, no punctuation": lambda title, chance: re.sub(r"[^\w\s+#]", " ", title.lower()),
    "A typing slip": slip,
    "Cut off, with an ellipsis": lambda title, chance: cut(title, chance) + "…" * (len(title) > 40),
    "Cut off, without": cut,
    "Last word lost": last_word_lost,
}
NAMESAKES = {
    "Another word": other_word,
    "v2, Part II and the like": lambda title, chance: title + chance.choice([" v2", ": Part II", " 2", "++"]),
}


def cases(works, chance):
    """Each as (kind, the true record, what the list says)."""
    for kind, damage in (TITLES | NAMESAKES).items():
        for work in chance.sample(works, EACH):
            yield kind, work, read_entry(damage(to_plain(work.title), chance)).citation
    for work in chance.sample(works, EACH):
        damage = chance.choice(list(NAMESAKES.values()))
        yield NAMESAKE_REFERENCE, work, reference(work, damage(to_plain(work.title), chance), chance)
    for work in chance.sample(works, EACH):
        yield "Reference", work, reference(work, to_plain(work.title), chance)
    for work in chance.sample(works, EACH):
        damage = chance.choice(list(TITLES.values())[1:4])
        yield (
            "Reference with a damaged title",
            work,
            reference(work, damage(to_plain(work.title), chance), chance),
        )
    for work in chance.sample(works, EACH):
        yield (
            "Link to the page or the PDF",
            work,
            Citation(url=chance.choice([work.url, work.pdf_url]) or work.url),
        )


def main():
    files = sorted(Path(os.environ["LONGLIST_TEST_DATA"], "catalogues").glob("*.json.gz"))
    records = [record for file in files for record in read_file(file) if hasattr(record, "citation")]
    by_work = {record.citation: record for record in records}
    works = [work for work in by_work if work.year % 2 == ("--tuning" in sys.argv) and work.authors]
    drawn = list(cases(works, random.Random(1)))
    start = time.process_time()
    # In parts of a large edition's size, as the application searches one catalogue at a time.
    indexes = [TitleIndex.of(records[at : at + 4000]) for at in range(0, len(records), 4000)]
    counts = defaultdict(Counter)
    for is_absent in (False, True):
        search = MentionSearch(
            {
                number: Mention(said, frozenset([identity(work)] if is_absent else []))
                for number, (_, work, said) in enumerate(drawn)
            }
        )
        for index in indexes:
            search.look_in(index, "")
        for number, (kind, work, said) in enumerate(drawn):
            best = next(iter(search.offers(number)), None)
            is_same = (
                best
                and same_paper(best.record, by_work[work])
                and kind not in (*NAMESAKES, NAMESAKE_REFERENCE)
            )
            outcome = (
                "none" if not best else "review" if not best.is_certain else "right" if is_same else "wrong"
            )
            if is_absent and outcome == "right":
                outcome = "other version"
            counts[kind, is_absent][outcome] += 1
            is_expected = outcome == "right" or (
                outcome != "wrong" and (is_absent or kind in (*NAMESAKES, NAMESAKE_REFERENCE))
            )
            if "--show" in sys.argv and not is_expected:
                found = best and (best.record.citation.title, best.reasons[-1].text)
                print(kind, outcome, repr(said.title or said.url), found or work.title, sep=" | ")
    print(f"{len(records):,} records, {len(drawn):,} papers twice, {time.process_time() - start:.0f} s")
    for (kind, is_absent), outcomes in counts.items():
        print(f"{kind:32} {'absent' if is_absent else 'present':8}", dict(sorted(outcomes.items())))


if __name__ == "__main__":
    main()
