"""Reading and writing papers."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from anyascii import anyascii

from longlist.model.details import Details
from longlist.model.paper import Headline, Paper, Status, Tag
from longlist.storage import attachments, citations, highlights
from longlist.storage.keys import Origin
from longlist.storage.unseen import UNSEEN
from longlist.storage.values import (
    EACH,
    Db,
    column,
    each,
    insert_fast,
    new_uid,
    scalar,
    storable,
    update_fast,
)
from longlist.text.field_words import words_by_field
from longlist.text.fingerprint import fingerprint
from longlist.text.plain import to_plain
from longlist.text.standing import type_of

AliasKind = Literal["id", "uid", "key", "fingerprint", "title_print"]
"""The columns of `papers` whose earlier values still lead to a paper."""

_SORTED_LETTERS = 60
_SORTED_PEOPLE = 3


class DetailsRow(NamedTuple):
    """The columns of `details`."""

    abstract: str
    guess: str
    record: str
    edits: str
    record_origin: str
    origins: str
    imported_abstract: str | None


class Rows(NamedTuple):
    """A paper's details as column values. Making them is the costly part of a write, and needs no lock."""

    derived: dict[str, Any]  # the columns of `papers` that follow from the details
    details: DetailsRow
    words: str  # for `field_words`
    fingerprint: str
    title_print: str

    @property
    def record_origin(self) -> str:
        return self.details.record_origin


_DETAILS = ", ".join(DetailsRow._fields)


def rows_of(details: Details, abstract_print: str = "") -> Rows:
    """`abstract_print` is the abstract's fingerprint, if that is known already."""
    citation = details.citation
    title, title_print = citation.full_title, fingerprint(details.record.full_title)
    abstract_print = abstract_print or fingerprint(details.abstract)
    people = (citation.authors or citation.editors)[:_SORTED_PEOPLE]
    derived = {
        "title": storable(title),
        "type": str(type_of(citation)),
        "title_is_guess": details.title_is_guess,
        "sort_title": _for_sorting(to_plain(title)),
        "sort_authors": _for_sorting(" ".join(f"{each.family}  {each.given}" for each in people)),
        "venue": storable(citation.venue),
        "year": citation.year,
        "decision": str(citation.decision),
        "doi": storable(citation.doi),
        "arxiv": storable(citation.arxiv),
        "fingerprint": abstract_print,
        "title_print": title_print,
        "text_stamp": zlib.crc32(storable(f"{details.title_is_guess}{title}{abstract_print}").encode()),
    }
    stored = DetailsRow(
        abstract=storable(details.abstract),
        guess=citations.to_json(details.guess),
        record=citations.to_json(details.record),
        edits=citations.fields_to_json(details.edits),
        record_origin=storable(details.record_origin),
        origins=citations.compact_json(details.origins),
        imported_abstract=details.imported_abstract,
    )
    return Rows(
        derived, stored, citations.compact_json(words_by_field(citation)), abstract_print, title_print
    )


def _for_sorting(text: str) -> str:
    return re.sub(r"^[^a-z0-9]+", "", anyascii(text).lower())[:_SORTED_LETTERS]


def details_in(rows: Rows) -> Details:
    return _details(*rows.details)


def add(db: Db, rows: Rows, key: str, origin: Origin, added: str) -> int:
    """Store a new paper and return its id."""
    own = {"uid": new_uid(), "key": key, "key_origin": origin, "added": added}
    paper = insert_fast(db, "papers", own | rows.derived)
    insert_fast(db, "field_words", {"paper": paper, "words": rows.words})
    insert_fast(db, "details", {"paper": paper, **rows.details._asdict()})
    return paper


def update(db: Db, paper: int, rows: Rows) -> None:
    update_fast(db, "field_words", "paper", paper, {"words": rows.words})
    update_fast(db, "papers", "id", paper, rows.derived)
    update_fast(db, "details", "paper", paper, rows.details._asdict())


def delete(db: Db, papers: Iterable[int]) -> None:
    db.table("papers").delete_where(f"id IN {EACH}", [each(papers)])


def count(db: Db) -> int:
    return db.table("papers").count


def existing(db: Db, papers: Iterable[int]) -> list[int]:
    """Those that are in the library, once each, in the order given."""
    sql = "SELECT value FROM json_each(?) WHERE value IN (SELECT id FROM papers) ORDER BY json_each.key"
    return column(db, sql, each(dict.fromkeys(papers)))


def uid(db: Db, paper: int) -> str | None:
    """The id that the paper has in any library; None if there is no such paper."""
    found: str | None = scalar(db, "SELECT uid FROM papers WHERE id = ?", paper)
    return found


def details(db: Db, paper: int) -> Details:
    return _details(*db.execute(f"SELECT {_DETAILS} FROM details WHERE paper = ?", [paper]).fetchone())


def load(db: Db, ids: Sequence[int]) -> list[Paper]:
    """The papers in the order given, without those that no longer exist."""
    wanted = [each(ids)]
    tags = defaultdict(list)
    sql = f"""SELECT paper, name, colour, tag, is_automatic FROM paper_tags JOIN tags ON tags.id = tag
              WHERE paper IN {EACH} ORDER BY folded"""
    for paper, name, colour, tag, is_automatic in db.execute(sql, wanted):
        tags[paper].append(Tag(name, colour, tag, bool(is_automatic)))
    files = attachments.files_by_paper(db, ids)
    highlighted = defaultdict(list)
    for row in db.table("highlights").rows_where(f"paper IN {EACH}", wanted, order_by="id"):
        highlighted[row["paper"]].append(highlights.from_row(row))
    found = {}
    for paper, key, added, note, status, starred, trashed, is_new, *stored in db.execute(
        f"""SELECT id, key, added, notes.text, status, starred, trashed, id IN {UNSEEN}, {_DETAILS}
            FROM papers JOIN details ON details.paper = id
            LEFT JOIN notes ON notes.paper = id LEFT JOIN marks ON marks.paper = id WHERE id IN {EACH}""",
        wanted,
    ):
        known = _details(*stored)
        found[paper] = Paper(
            id=paper,
            key=key,
            citation=known.citation,
            title_is_guess=known.title_is_guess,
            abstract=known.abstract,
            tags=tuple(tags.get(paper, ())),
            note=note or "",
            highlights=tuple(highlighted.get(paper, ())),
            status=Status(status or ""),
            starred=bool(starred),
            trashed=bool(trashed),
            added=added,
            files=tuple(files.get(paper, ())),
            is_new=bool(is_new),
            title_is_from_pdf=known.title_is_from_pdf,
        )
    return [found[paper] for paper in ids if paper in found]


def headlines(db: Db, ids: Sequence[int]) -> list[Headline]:
    """As `load`, but only as much of each paper as one line shows."""
    rows = db.table("papers").rows_where(
        f"id IN {EACH}", [each(ids)], select="id, key, title, title_is_guess"
    )
    found = {
        row["id"]: Headline(row["id"], row["key"], row["title"], bool(row["title_is_guess"])) for row in rows
    }
    return [found[paper] for paper in ids if paper in found]


def titles(db: Db, ids: Sequence[int]) -> dict[int, str]:
    rows = db.table("papers").rows_where(f"id IN {EACH}", [each(ids)], select="id, title")
    return {row["id"]: row["title"] for row in rows}


def count_guesses(db: Db, papers: Iterable[int]) -> tuple[int, int]:
    """How many of the papers exist, and how many of those have a stand-in title."""
    sql = f"SELECT count(*), coalesce(sum(title_is_guess), 0) FROM papers WHERE id IN {EACH}"
    total, guesses = db.execute(sql, (each(papers),)).fetchone()
    return total, guesses


def count_annotated(db: Db, papers: Iterable[int]) -> int:
    """How many of the papers have a note, a highlight or an annotation in a file."""
    annotated = """SELECT paper FROM notes WHERE text != ''
                   UNION SELECT paper FROM highlights UNION SELECT paper FROM annotations"""
    return db.table("papers").count_where(f"id IN {EACH} AND id IN ({annotated})", (each(papers),))


def bare_records_saying(db: Db, papers: Iterable[int], words: str) -> list[int]:
    """Those with a title and no abstract whose record has the words in some field."""
    where = f"""id IN {EACH} AND fingerprint = '' AND NOT title_is_guess
                AND (SELECT instr(record, ?) FROM details WHERE paper = id)"""
    return [row["id"] for row in db.table("papers").rows_where(where, (each(papers), words), select="id")]


def text_stamps(db: Db, among: Iterable[int] | None = None) -> list[tuple[int, int]]:
    """Each paper in order of id, with a number that changes when its title or abstract does."""
    if among is None:
        return db.execute("SELECT id, text_stamp FROM papers ORDER BY id").fetchall()
    sql = f"SELECT id, text_stamp FROM papers WHERE id IN {EACH} ORDER BY id"
    return db.execute(sql, (each(among),)).fetchall()


def with_print(db: Db, kind: Literal["fingerprint", "title_print"], value: str, limit: int = -1) -> list[int]:
    """The papers whose abstract or title has, or had, this fingerprint."""
    if not value:
        return []
    # A plain UNION would find them all before it applied the limit.
    sql = f"""SELECT DISTINCT id FROM (
                  SELECT id FROM papers WHERE {kind} = ?1
                  UNION ALL SELECT paper FROM aliases WHERE kind = '{kind}' AND value = ?1
              ) LIMIT ?2"""
    return sorted(column(db, sql, value, limit))


def with_doi(db: Db, doi: str) -> list[int]:
    """A few of the papers with this DOI. All the abstracts of a meeting may share one."""
    return column(db, "SELECT id FROM papers WHERE doi = ? AND doi != '' LIMIT 20", doi) if doi else []


def links(db: Db) -> Iterable[tuple[int, str, str, str, str, str]]:
    """Each paper with its DOI, its ids at arXiv and OpenReview, its URL and that of its PDF."""
    fields = ", ".join(
        f"coalesce(json_extract(edits, '$.{name}'), json_extract(record, '$.{name}'), '')"
        for name in ("openreview", "url", "pdf_url")
    )
    return db.execute(f"SELECT id, doi, arxiv, {fields} FROM papers JOIN details ON paper = id")


def heir(db: Db, paper: int) -> int | None:
    """The paper that this one was merged into."""
    aliases = db.table("aliases").rows_where("kind = 'id' AND value = ?", [str(paper)])
    return next((row["paper"] for row in aliases), None)


def has_fingerprint(db: Db, paper: int, value: str) -> bool:
    """Whether the paper's abstract has, or had, this fingerprint."""
    sql = """SELECT 1 FROM papers WHERE id = ?1 AND fingerprint = ?2
             UNION ALL SELECT 1 FROM aliases WHERE kind = 'fingerprint' AND value = ?2 AND paper = ?1"""
    return bool(scalar(db, sql, paper, value))


def title_prints(db: Db, paper: int) -> list[str]:
    """The fingerprints of the title that the paper's record has, and of those that it had."""
    sql = """SELECT title_print FROM papers WHERE id = ?1 AND title_print != ''
             UNION ALL SELECT value FROM aliases WHERE paper = ?1 AND +kind = 'title_print'"""
    return column(db, sql, paper)  # the plus keeps SQLite from going through all aliases of that kind


def with_title_of(db: Db, paper: int) -> list[int]:
    """The other papers whose record has, or had, the title of this one's."""
    title_print = scalar(db, "SELECT title_print FROM papers WHERE id = ?", paper)
    return [other for other in with_print(db, "title_print", title_print) if other != paper]


def add_alias(db: Db, paper: int, kind: AliasKind, value: str) -> None:
    """Let another id, key or fingerprint lead to the paper."""
    if value:
        db.execute(
            f"""INSERT INTO aliases (paper, kind, value) SELECT id, ?1, ?2 FROM papers
                WHERE {kind} != ?2 AND id = ?3 ON CONFLICT DO NOTHING""",
            (kind, value, paper),
        )


def _details(*columns: Any) -> Details:
    row = DetailsRow(*columns)
    return Details(
        row.abstract,
        citations.from_json(row.guess),
        citations.from_json(row.record),
        citations.fields_from_json(row.edits),
        row.record_origin,
        json.loads(row.origins) if row.origins != "{}" else {},
        row.imported_abstract,
    )
