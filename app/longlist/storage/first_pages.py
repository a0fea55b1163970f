"""The first pages of imported PDFs, and the papers that they are compared with."""

from collections.abc import Iterable, Iterator

from longlist.model.first_page import FirstPage
from longlist.storage.mentions import INCOMPLETE
from longlist.storage.values import EACH, Db, column, each, scalar, storable, update_fast

_BATCH = 2000


def put(db: Db, file: int, page: FirstPage) -> None:
    """The guessed title is the first line, so the text is never empty."""
    update_fast(db, "attachments", "id", file, {"first_page": storable(f"{page.title}\n{page.text}")})


def has(db: Db, paper: int) -> bool:
    return bool(scalar(db, "SELECT 1 FROM attachments WHERE paper = ? AND first_page != ''", paper))


def of_file(db: Db, file: int) -> FirstPage:
    return _page(scalar(db, "SELECT first_page FROM attachments WHERE id = ?", file) or "")


def titles(db: Db) -> list[tuple[int, str]]:
    """Each file that has a first page, with its guessed title."""
    sql = """SELECT id, substr(first_page, 1, instr(first_page, char(10)) - 1) FROM attachments
             WHERE first_page != '' ORDER BY id"""
    return db.execute(sql).fetchall()


def of_unidentified(db: Db, among: Iterable[int] | None = None) -> dict[int, FirstPage]:
    """By paper, the page of its first file, for the incomplete papers whose title is a guess."""
    sql = f"""SELECT paper, first_page FROM attachments WHERE first_page != '' AND paper IN {INCOMPLETE}
              AND (SELECT title_is_guess FROM papers WHERE papers.id = attachments.paper)"""
    if among is None:
        rows = db.execute(f"{sql} ORDER BY id DESC")
    else:
        rows = db.execute(f"{sql} AND paper IN {EACH} ORDER BY id DESC", [each(among)])
    return {paper: _page(stored) for paper, stored in reversed(dict(rows.fetchall()).items())}


def is_unidentified(db: Db, paper: int) -> bool:
    """Whether nothing but a PDF says what the paper is."""
    sql = "SELECT 1 FROM papers WHERE id = ? AND title_is_guess AND fingerprint = ''"
    return bool(scalar(db, sql, paper)) and has(db, paper)


def comparable(db: Db, papers: list[int]) -> Iterator[tuple[int, str, str, str, str]]:
    """Each paper with its title unless that is a guess, its abstract, its DOI and its arXiv id."""
    sql = f"""SELECT id, iif(title_is_guess, '', title), abstract, doi, arxiv
              FROM papers JOIN details ON paper = id WHERE id IN {EACH}"""
    for start in range(0, len(papers), _BATCH):
        yield from db.execute(sql, [each(papers[start : start + _BATCH])]).fetchall()


def all_papers(db: Db) -> list[int]:
    return column(db, "SELECT id FROM papers ORDER BY id")


def _page(stored: str) -> FirstPage:
    title, _, text = stored.partition("\n")
    return FirstPage(title, text)
