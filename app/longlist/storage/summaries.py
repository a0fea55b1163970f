"""Counts the stars, statuses, tags and places in lists of some papers."""

from collections.abc import Sequence

from longlist.model.paper import Status, Tag
from longlist.model.summary import Placement, Summary
from longlist.storage.values import EACH, Db, each

_MARKS = f"SELECT status, count(*), sum(starred) FROM marks WHERE paper IN {EACH} GROUP BY status"
_TAGS = f"""SELECT name, colour, tags.id, count(*) FROM paper_tags JOIN tags ON tags.id = tag
            WHERE paper IN {EACH} AND NOT is_automatic GROUP BY tag ORDER BY count(*) DESC, folded"""
# An entry's section is the last heading before it. Materialised, the headings are looked for only once.
_PLACEMENTS = f"""
    WITH held AS MATERIALIZED (SELECT * FROM entries WHERE paper IN {EACH}),
    headings AS MATERIALIZED (SELECT * FROM entries WHERE paper IS NULL AND list IN (SELECT list FROM held)),
    placed AS (
        SELECT list, count(*) AS papers, (
            SELECT id FROM headings WHERE list = held.list AND position < held.position AND NOT held.unplaced
            ORDER BY position DESC LIMIT 1
        ) AS section
        FROM held GROUP BY list, section
    )
    SELECT lists.id, name, section, coalesce(text, ''), papers
    FROM placed JOIN lists ON lists.id = placed.list LEFT JOIN headings ON headings.id = section
    ORDER BY folded, position"""


def load(db: Db, papers: Sequence[int]) -> Summary:
    ids = [each(papers)]
    marks = db.execute(_MARKS, ids).fetchall()
    statuses = {Status(status): count for status, count, _ in marks if status}
    if unmarked := len(papers) - sum(statuses.values()):
        statuses[Status.NONE] = unmarked
    return Summary(
        len(papers),
        sum(starred for _, _, starred in marks),
        statuses,
        {Tag(name, colour, tag): count for name, colour, tag, count in db.execute(_TAGS, ids)},
        tuple(Placement(*row) for row in db.execute(_PLACEMENTS, ids)),
    )
