"""Finds the tags of a format 1 library that are certain to have come with a file.

Format 1 did not note where a tag came from. It did keep a digest of each imported record, which covers the
record's keywords. If a paper's first tags give that digest again, they are those keywords. An import was one
transaction, so it also wrote the rows between those of two such papers. Any other tag stays the user's.
So do those from a table, where the digest does not tell a column of tags from one of keywords.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from longlist.model.paper import COLOURS
from longlist.storage.values import EACH, Db, column, each

# A tag has the spelling of its first use, which another record need not share.
_SPELLINGS = (str, str.lower, str.capitalize, str.title, str.upper)
_NO_TABLE = "lower(substr(file, -4)) NOT IN ('.csv', '.tsv', '.tab')"
_ADDED_WITH_TAGS = f"""
    SELECT import, sources.id, paper, digest, abstract, guess, record, iif(key_origin = 'imported', key, ''),
           coalesce(text, ''), coalesce(starred, 0), coalesce(status, '')
    FROM sources JOIN details USING (paper) JOIN papers ON papers.id = paper
    LEFT JOIN notes USING (paper) LEFT JOIN marks USING (paper)
    WHERE is_new AND paper IN (SELECT paper FROM paper_tags) AND {_NO_TABLE} ORDER BY sources.id"""
_TAGS = """SELECT paper_tags.id, name FROM paper_tags JOIN tags ON tags.id = tag
           WHERE paper = ? ORDER BY paper_tags.id"""
_LISTS = "SELECT name FROM entries JOIN lists ON lists.id = list WHERE paper = ? ORDER BY entries.id"


class _Proven(NamedTuple):
    import_id: int
    source: int
    rows: Sequence[int]  # of `paper_tags`


def mark(db: Db) -> None:
    proven = list(_proven(db))
    certain = [row for one in proven for row in one.rows]
    # A single row may be one that the user removed and added again, much later.
    for earlier, later in pairwise(one for one in proven if len(one.rows) > 1):
        certain += _rows_between(db, earlier, later)
    # A tag that the user has given another colour is theirs.
    sql = f"""UPDATE paper_tags SET is_automatic = 1 WHERE id IN {EACH} AND tag IN (
              SELECT id FROM tags WHERE colour = json_extract(?, '$[' || ((id - 1) % ?) || ']'))"""
    db.execute(sql, (each(certain), json.dumps(COLOURS), len(COLOURS)))


def _proven(db: Db) -> Iterator[_Proven]:
    for import_id, source, paper, digest, *stored in db.execute(_ADDED_WITH_TAGS):
        abstract, guess, record, key, note, starred, status = stored
        rows, names = zip(*db.execute(_TAGS, [paper]), strict=True)
        written_together = [name for place, name in enumerate(names) if rows[place] == rows[0] + place]
        edition = json.loads(record) if "title" in json.loads(record) else json.loads(guess)
        head = (record, edition.get("venue", ""), edition.get("year"), key)
        # The user may have added the note, the lists and the marks since.
        lists = [*_beginnings(column(db, _LISTS, paper)), ()]
        works = list(product({note, ""}, lists, {bool(starred), False}, {status, ""}))
        for keywords in _beginnings(written_together):
            spelt = {tuple(map(spelling, keywords)) for spelling in _SPELLINGS}
            if any(_digest((*head, tags, *work), abstract) == digest for tags in spelt for work in works):
                yield _Proven(import_id, source, rows[: len(keywords)])
                break


def _rows_between(db: Db, earlier: _Proven, later: _Proven) -> list[int]:
    """None, unless all of them are on papers that the same import read between the two."""
    sql = "SELECT id, paper FROM paper_tags WHERE id > ? AND id < ?"
    papers = dict(db.execute(sql, (earlier.rows[-1], later.rows[0])))
    sql = f"SELECT paper FROM sources WHERE id > ? AND id < ? AND {_NO_TABLE}"
    read = column(db, sql, earlier.source, later.source)
    return list(papers) if earlier.import_id == later.import_id and set(papers.values()) <= set(read) else []


def _beginnings(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The longest first."""
    return (tuple(names[:length]) for length in range(len(names), 0, -1))


def _digest(values: tuple[object, ...], abstract: str) -> int:
    content = (repr(values) + abstract).encode()
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest(), signed=True)
