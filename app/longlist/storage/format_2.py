"""Converts the rows of a library from format 1 to format 2, once the new columns are there.

It writes papers through `storage.papers`. A later format that changes their columns must bring a copy here.
"""

import hashlib
import json

from longlist.model.details import Details
from longlist.storage import citations, format_1_keywords, meta, papers
from longlist.storage.values import Db, id_list
from longlist.text import format_1


def convert(db: Db) -> None:
    format_1_keywords.mark(db)  # while the records are as format 1 wrote them
    _find_unseen(db)
    db.execute("INSERT INTO field_words (paper, words) SELECT paper, '{}' FROM details")
    for paper in id_list(db, "SELECT id FROM papers JOIN details ON paper = id"):
        _convert_paper(db, paper)
    for table in ("proposals", "identifications"):
        for row_id, record in db.execute(f"SELECT rowid, record FROM {table}").fetchall():
            converted = citations.to_json(format_1.citation_from(json.loads(record)))
            db.execute(f"UPDATE {table} SET record = ? WHERE rowid = ?", (converted, row_id))
    _give_uids(db)


def _find_unseen(db: Db) -> None:
    """The papers that the latest import added, unless the user has done something with them."""
    db.execute(
        """INSERT INTO unseen (paper)
           SELECT paper FROM sources WHERE is_new AND import = (SELECT max(import) FROM sources WHERE is_new)
           EXCEPT SELECT paper FROM marks WHERE starred OR status != ''
           EXCEPT SELECT paper FROM paper_tags WHERE NOT is_automatic
           EXCEPT SELECT paper FROM details WHERE edits != '{}'
           EXCEPT SELECT paper FROM notes EXCEPT SELECT paper FROM highlights
           EXCEPT SELECT paper FROM entries EXCEPT SELECT paper FROM verdicts"""
    )


def _convert_paper(db: Db, paper: int) -> None:
    old = next(db.query("SELECT * FROM papers JOIN details ON paper = id WHERE id = ?", [paper]))
    guess, record = (format_1.citation_from(json.loads(old[name])) for name in ("guess", "record"))
    edits = format_1.edits_from(json.loads(old["edits"]), record)
    rows = papers.rows_of(
        Details(old["abstract"], guess, record, edits, old["record_origin"]), old["fingerprint"]
    )
    papers.update(db, paper, rows)
    if rows.derived["title"] != old["title"]:  # it now includes the subtitle
        db.execute("INSERT OR REPLACE INTO index_queue (paper) VALUES (?)", [paper])


def _give_uids(db: Db) -> None:
    """They are not random, so that a library and each of its backups and copies get the same ones."""
    identity = meta.get(db, "identity")

    def uid(*parts: object) -> str:
        return hashlib.blake2b(repr((identity, *parts)).encode(), digest_size=16).hexdigest()

    db.conn.create_function("uid_of", -1, uid, deterministic=True)
    # Copies that have gone separate ways give one id to different rows, so the id alone is not enough.
    db.execute("UPDATE papers SET uid = uid_of('paper', id, added)")
    db.execute("UPDATE lists SET uid = uid_of('list', id, folded)")
    db.execute(
        """UPDATE entries SET uid = uid_of('entry', id, (SELECT uid FROM lists WHERE id = list),
                                           (SELECT uid FROM papers WHERE id = paper))"""
    )
