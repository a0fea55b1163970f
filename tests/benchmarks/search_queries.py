"""Draws queries from a library's own text by a seeded rule."""

import random
import re
from collections import Counter

PER_KIND = 8
# Stock Whoosh drops these, so a query with one would ask the engines different things.
STOP_WORDS = frozenset({"from", "have", "that", "this", "when", "will", "with", "your"})


def draw(rows, seed=1):
    """(kind, query) pairs. `rows` are the peers' rows: id, title, abstract, authors, venue, year."""
    chance = random.Random(seed)
    sample = [row for row in chance.sample(rows, min(len(rows), 3000)) if row[2]]
    spread = Counter(word for row in sample for word in set(re.findall(r"[a-z]{4,}", row[2].lower())))
    ranked = sorted(spread.keys() - STOP_WORDS, key=lambda word: (-spread[word], word))

    def run_of(length):
        """Neighbouring words of some title, as people search for them, and that paper."""
        while True:
            row = chance.choice(sample)
            words = row[1].lower().split()
            start = chance.randrange(max(1, len(words) - length + 1))
            run = words[start : start + length]
            if len(run) == length and all(word in spread and word not in STOP_WORDS for word in run):
                return " ".join(run), row

    def filtered():
        word, (*_, venue, year) = run_of(1)
        return f"{word} " + chance.choice([f"venue:{venue}", f"year:{year - 2}..{year}"])

    rules = {
        "rare word": lambda: chance.choice(ranked[len(ranked) // 4 :]),
        "common word": lambda: chance.choice(ranked[:200]),
        "several words": lambda: run_of(chance.choice((2, 3)))[0],
        "phrase": lambda: f'"{run_of(chance.choice((2, 3)))[0]}"',
        "prefix": lambda: run_of(1)[0][:5] + "*",
        "exclusion": lambda: f"{run_of(1)[0]} -{chance.choice(ranked[:200])}",
        "filter": filtered,
    }
    queries = {}
    for number, (kind, rule) in enumerate(rules.items(), 1):
        while len(queries) < number * PER_KIND:
            queries.setdefault(rule(), kind)
    return [(kind, query) for query, kind in queries.items()]
