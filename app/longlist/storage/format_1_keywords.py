"""Finds the tags of a format 1 library that are certain to have come with a file.

Format 1 did not note where a tag came from. It did keep a digest of each imported record, which covers the
record's keywords. If a paper's first tags give that digest again, they are those keywords. Where the paper
has changed too much for that, its tags stay the user's.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import product

from longlist.model.paper import COLOURS
from longlist.storage.values import EACH, Db, column, each

# A tag has the spelling of its first use, which another record need not share.
_SPELLINGS = (str, str.lower, str.capitalize, str.title, str.upper)
_ADDED_WITH_TAGS = """
    SELECT paper, digest, abstract, guess, record, iif(key_origin = 'imported', key, ''),
           coalesce(text, ''), coalesce(starred, 0), coalesce(status, '')
    FROM sources JOIN details USING (paper) JOIN papers ON papers.id = paper
    LEFT JOIN notes USING (paper) LEFT JOIN marks USING (paper)
    WHERE is_new AND paper IN (SELECT paper FROM paper_tags)"""
_TAGS = """SELECT paper_tags.id, name FROM paper_tags JOIN tags ON tags.id = tag
           WHERE paper = ? ORDER BY paper_tags.id"""
_LISTS = "SELECT name FROM entries JOIN lists ON lists.id = list WHERE paper = ? ORDER BY entries.id"


def mark(db: Db) -> None:
    certain: list[int] = []
    for paper, digest, abstract, guess, record, key, note, starred, status in db.execute(_ADDED_WITH_TAGS):
        rows, names = zip(*db.execute(_TAGS, [paper]), strict=True)
        edition = json.loads(record) if "title" in json.loads(record) else json.loads(guess)
        head = (record, edition.get("venue", ""), edition.get("year"), key)
        # The user may have added the note, the lists and the marks since.
        lists = _beginnings(column(db, _LISTS, paper))
        works = list(product({note, ""}, [*lists, ()], {bool(starred), False}, {status, ""}))
        for keywords in _beginnings(names):
            spelt = {tuple(map(spelling, keywords)) for spelling in _SPELLINGS}
            if any(_digest((*head, tags, *work), abstract) == digest for tags in spelt for work in works):
                certain += rows[: len(keywords)]
                break
    # A tag that the user has given another colour is theirs.
    sql = f"""UPDATE paper_tags SET is_automatic = 1 WHERE id IN {EACH} AND tag IN (
              SELECT id FROM tags WHERE colour = json_extract(?, '$[' || ((id - 1) % ?) || ']'))"""
    db.execute(sql, (each(certain), json.dumps(COLOURS), len(COLOURS)))


def _beginnings(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The longest first."""
    return (tuple(names[:length]) for length in range(len(names), 0, -1))


def _digest(values: tuple[object, ...], abstract: str) -> int:
    content = (repr(values) + abstract).encode()
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest(), signed=True)
