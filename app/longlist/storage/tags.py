"""Tags, and which papers have them. A keyword is a tag that only files have put on papers."""

from collections.abc import Iterable

from longlist.model.paper import COLOURS, Tag
from longlist.storage import named
from longlist.storage.marks import TRASHED
from longlist.storage.values import EACH, Db, column, each, insert_fast, scalar, update

KEYWORD_COLOUR = "grey"
_IS_KEYWORD = """(NOT EXISTS (SELECT 1 FROM paper_tags WHERE tag = tags.id AND NOT is_automatic)
                  AND EXISTS (SELECT 1 FROM paper_tags WHERE tag = tags.id))"""
_KEEP_THE_USERS = """ON CONFLICT (paper, tag) DO UPDATE SET is_automatic = 0
                     WHERE is_automatic AND NOT excluded.is_automatic"""


def everything(db: Db) -> list[Tag]:
    return _tags(db, "ORDER BY folded")


def own_and_these(db: Db, keywords: Iterable[int]) -> list[Tag]:
    """The user's tags, and then the keywords with these ids."""
    return _tags(db, f"WHERE NOT is_keyword OR id IN {EACH} ORDER BY is_keyword, folded", each(keywords))


def names_and_colours(db: Db, ids: Iterable[int]) -> dict[int, Tag]:
    rows = db.table("tags").rows_where(f"id IN {EACH}", [each(ids)], select="name, colour, id")
    return {row["id"]: Tag(**row) for row in rows}


def _tags(db: Db, clauses: str, *parameters: str) -> list[Tag]:
    rows = db.execute(f"SELECT name, colour, id, {_IS_KEYWORD} AS is_keyword FROM tags {clauses}", parameters)
    return [Tag(name, colour, tag, bool(is_keyword)) for name, colour, tag, is_keyword in rows]


def obtain(db: Db, name: str, colour: str = "") -> int:
    """The tag of that name. If there is none, it is made with this colour or else the next."""
    if tag := named.find(db, "tags", name):
        return tag
    # Not `Table.lookup`, since an import may bring several new keywords with each record.
    colour = colour or COLOURS[scalar(db, "SELECT coalesce(max(id), 0) FROM tags") % len(COLOURS)]
    return insert_fast(db, "tags", {**named.columns(name), "colour": colour})


def attach(db: Db, tag: int, papers: Iterable[int], *, is_automatic: bool = False) -> None:
    db.execute(
        f"""INSERT INTO paper_tags (paper, tag, is_automatic) SELECT id, ?, ? FROM papers WHERE id IN {EACH}
            {_KEEP_THE_USERS}""",
        (tag, is_automatic, each(papers)),
    )


def detach(db: Db, tag: int, papers: Iterable[int]) -> None:
    db.table("paper_tags").delete_where(f"tag = ? AND paper IN {EACH}", (tag, each(papers)))


def make_own(db: Db, tag: int) -> None:
    """A keyword becomes the user's tag, on every paper that has it."""
    sql = f"UPDATE tags SET colour = ? WHERE id = ? AND colour = ? AND {_IS_KEYWORD}"
    bright = [colour for colour in COLOURS if colour != KEYWORD_COLOUR]
    db.execute(sql, (bright[tag % len(bright)], tag, KEYWORD_COLOUR))
    db.execute("UPDATE paper_tags SET is_automatic = 0 WHERE tag = ? AND is_automatic", [tag])


def make_keywords(db: Db, ids: Iterable[int]) -> None:
    db.execute(f"UPDATE paper_tags SET is_automatic = 1 WHERE tag IN {EACH}", [each(ids)])


def delete_keywords_only_on(db: Db, papers: Iterable[int], tag: int | None = None) -> None:
    """Call it before the papers lose this tag, or all. Left empty, a keyword would pass for a tag."""
    db.execute(
        f"""WITH losing AS (SELECT value FROM json_each(?1))
            DELETE FROM tags
            WHERE id IN (SELECT tag FROM paper_tags WHERE paper IN losing AND tag = coalesce(?2, tag))
            AND NOT EXISTS (SELECT 1 FROM paper_tags WHERE tag = tags.id AND paper NOT IN losing)
            AND {_IS_KEYWORD}""",
        (each(papers), tag),
    )


def merge(db: Db, tag: int, into: int) -> None:
    """Give the papers of one tag another, and delete the first. Only two keywords give a keyword."""
    if not all(one.is_automatic for one in _tags(db, f"WHERE id IN {EACH}", each([tag, into]))):
        make_own(db, tag)
        make_own(db, into)
    db.execute(
        f"""INSERT INTO paper_tags (paper, tag, is_automatic)
            SELECT paper, ?, is_automatic FROM paper_tags WHERE tag = ? {_KEEP_THE_USERS}""",
        (into, tag),
    )
    named.delete(db, "tags", tag)


def set_colour(db: Db, tag: int, colour: str) -> None:
    update(db, "tags", tag, {"colour": colour})


def usage(db: Db, papers: Iterable[int], *, only_chosen: bool = False) -> dict[int, int]:
    """For each tag, how many of the papers have it, or have it by the user's choice."""
    sql = f"""SELECT tag, count(*) FROM paper_tags
              WHERE paper IN {EACH} AND NOT (is_automatic AND ?) GROUP BY tag"""
    return dict(db.execute(sql, [each(papers), only_chosen]))


def latest_papers(db: Db, most: int) -> dict[int, list[int]]:
    """For each tag that the user has chosen, the papers that got it last, without those in the trash."""
    sql = f"""SELECT paper FROM paper_tags WHERE tag = ? AND NOT is_automatic AND paper NOT IN {TRASHED}
              ORDER BY id DESC LIMIT ?"""
    chosen = column(db, "SELECT DISTINCT tag FROM paper_tags WHERE NOT is_automatic ORDER BY tag")
    found = {tag: column(db, sql, tag, most) for tag in chosen}
    return {tag: papers for tag, papers in found.items() if papers}
