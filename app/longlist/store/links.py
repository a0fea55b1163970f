"""Linked exports, and what an export asks about its papers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict

from longlist.domain.export import ExportOptions, Format, Link
from longlist.store.values import EACH, Db, each, insert


def everything(db: Db) -> list[Link]:
    """Without those in a format that only a newer Longlist writes."""
    rows = db.execute("SELECT id, list, path, format, options FROM links ORDER BY id")
    return [
        Link(link, list_id, path, Format(format), _options(options))
        for link, list_id, path, format, options in rows
        if format in list(Format)
    ]


def put(db: Db, link: Link) -> int:
    db.execute("DELETE FROM links WHERE list = ? AND path = ?", (link.list_id, link.path))
    options = " ".join(name for name, is_on in asdict(link.options).items() if is_on)
    sql = "INSERT INTO links (list, path, format, options) VALUES (?, ?, ?, ?)"
    return insert(db, sql, link.list_id, link.path, str(link.format), options)


def delete(db: Db, link: int) -> None:
    db.execute("DELETE FROM links WHERE id = ?", (link,))


def list_names(db: Db, papers: Iterable[int]) -> dict[int, list[str]]:
    names = defaultdict(list)
    sql = (
        f"SELECT paper, name FROM entries JOIN lists ON lists.id = list WHERE paper IN {EACH} ORDER BY folded"
    )
    for paper, name in db.execute(sql, (each(papers),)):
        names[paper].append(name)
    return names


def count_guesses(db: Db, papers: Iterable[int]) -> tuple[int, int]:
    """How many of the papers exist, and how many of those have a stand-in title."""
    sql = f"SELECT count(*), coalesce(sum(title_is_guess), 0) FROM papers WHERE id IN {EACH}"
    total, guesses = db.execute(sql, (each(papers),)).fetchone()
    return total, guesses


def _options(names: str) -> ExportOptions:
    return ExportOptions(**{name: name in names.split() for name in asdict(ExportOptions())})
