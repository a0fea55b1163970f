"""The files that belong to papers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any

from longlist.model.attachment import AttachedFile, Attachment
from longlist.model.errors import NotFoundError
from longlist.model.first_page import SUPPLEMENT
from longlist.storage import annotations, history
from longlist.storage.values import (
    EACH,
    Db,
    column,
    each,
    get,
    insert,
    insert_fast,
    scalar,
    storable,
    update,
    update_fast,
)

# The columns that are named as the fields are.
_COLUMNS = [field.name for field in fields(Attachment) if field.name != "annotations"]
_OF_A_FILE = [field.name for field in fields(AttachedFile) if field.name != "annotations"]
_SELECTED = ", ".join(("paper", *_OF_A_FILE))
# Starts the source id of a file that a record's field names. Unlike Zotero's, it holds only within a paper.
_NAMED = "named:"


def put(db: Db, paper: int, attachment: Attachment) -> None:
    """Add an attachment with its annotations. Those that their source gave before are brought up to date."""
    row = {"paper": paper, **{name: storable(getattr(attachment, name)) for name in _COLUMNS}}
    file = _put_file(db, row)
    # Its source may have moved it to another paper.
    db.execute("UPDATE annotations SET paper = ?1 WHERE attachment = ?2 AND paper != ?1", (paper, file))
    for annotation in attachment.annotations:
        _put_annotation(db, annotations.row_of(paper, file, annotation))


def add(db: Db, paper: int, file: AttachedFile, url: str = "") -> int:
    """Add a PDF that has been read. `url` is where it was fetched from."""
    row = {"path": file.path, "title": storable(file.title), "pages": file.pages, "digest": file.digest}
    return insert(
        db,
        "attachments",
        {"paper": paper, "source_id": "", "media_type": "application/pdf", "url": url, **row},
    )


def require(db: Db, file: int) -> AttachedFile:
    """Without its annotations."""
    if not (row := get(db, "attachments", file)):
        raise NotFoundError("That file is no longer attached to the paper.")
    return _file_in(row)


def move(db: Db, file: int, path: str, pages: int | None, digest: str) -> None:
    """The file is now this one, and its source no longer says where it is."""
    update(db, "attachments", file, {"path": path, "pages": pages, "digest": digest, "is_edited": 1})


def note_contents(db: Db, file: AttachedFile) -> None:
    """Stores its pages and digest, unless it has got another path since it was read."""
    sql = "UPDATE attachments SET pages = ?, digest = ? WHERE id = ? AND path = ?"
    db.execute(sql, (file.pages, file.digest, file.id, file.path))


def fold_into(db: Db, file: int, duplicate: int) -> None:
    """One of two rows for the same file goes, and its annotations pass to the other."""
    db.execute("UPDATE annotations SET attachment = ? WHERE attachment = ?", (file, duplicate))
    gone = db.table("attachments").get(duplicate)
    db.table("attachments").delete(duplicate)
    if gone["source_id"] and not db.table("attachments").get(file)["source_id"]:
        # So that the next import from its source does not bring it again.
        update(db, "attachments", file, {"source_id": gone["source_id"], "is_edited": 1})


def remove(db: Db, file: int) -> None:
    db.table("annotations").delete_where("attachment = ?", [file])
    db.table("attachments").delete(file)


def has_source(db: Db, source_id: str) -> bool:
    return bool(db.table("attachments").count_where("source_id = ?", [source_id]))


def source_id_of(db: Db, file: int) -> str:
    return str(db.table("attachments").get(file)["source_id"])


def base_folder(db: Db) -> Path:
    """Where relative paths start: the folder that the library is in."""
    return Path(scalar(db, "SELECT file FROM pragma_database_list WHERE name = 'main'")).parent


def paper_of(db: Db, file: int) -> int | None:
    paper: int | None = scalar(db, "SELECT paper FROM attachments WHERE id = ?", file)
    return paper


def papers_naming(db: Db, source_id: str) -> list[int]:
    """The first few only: every chapter of a book may name the same file."""
    return column(db, "SELECT paper FROM attachments WHERE source_id = ? ORDER BY id LIMIT 50", source_id)


def with_digest(db: Db, digest: str) -> list[tuple[int, AttachedFile]]:
    """The files that have these very bytes, each after its paper, and without their annotations."""
    rows = db.table("attachments").rows_where("digest = ? AND digest != ''", [digest], order_by="id")
    return [(row["paper"], _file_in(row)) for row in rows]


def every_pdf(db: Db) -> list[tuple[int, AttachedFile]]:
    """As `with_digest`. Papers in the trash count."""
    rows = db.table("attachments").rows_where("path != ''", order_by="id", select=_SELECTED)
    return [(row["paper"], file) for row in rows if (file := _file_in(row)).is_pdf]


def without_digest(db: Db, papers: Iterable[int] | None = None) -> list[tuple[int, AttachedFile]]:
    """As `with_digest`: the files that have not been read, of these papers or of all."""
    where = "digest = '' AND path != ''" + ("" if papers is None else f" AND paper IN {EACH}")
    rows = db.table("attachments").rows_where(
        where, [] if papers is None else [each(papers)], "id", _SELECTED
    )
    return [(row["paper"], _file_in(row)) for row in rows]


def every_path(db: Db) -> list[str]:
    """Those of papers in the trash too."""
    return column(db, "SELECT DISTINCT path FROM attachments WHERE path != ''")


def ever_named(db: Db) -> list[tuple[str, str]]:
    """The paths and digests that a paper has, or a step that can be undone or redone."""
    earlier = ", ".join(history.journalled_value(db, "attachments", name) for name in ("path", "digest"))
    sql = f"""SELECT path, digest FROM attachments
              UNION SELECT {earlier} FROM journal WHERE name = 'attachments'"""
    return [(path, digest or "") for path, digest in db.execute(sql) if path]


def of_paper(db: Db, paper: int) -> list[Attachment]:
    marked = annotations.by_file(db, [paper])
    return [
        Attachment(**{name: row[name] for name in _COLUMNS}, annotations=tuple(marked[row["id"]]))
        for row in db.table("attachments").rows_where("paper = ?", [paper], order_by="id")
    ]


def files_by_paper(db: Db, papers: Iterable[int]) -> dict[int, list[AttachedFile]]:
    """Without mere web links. A supplement follows its paper, whichever came first."""
    where, order = f"paper IN {EACH} AND path != ''", f"title = {db.quote(SUPPLEMENT)}, id"
    rows = list(db.table("attachments").rows_where(where, [each(papers)], order))
    marked = annotations.by_file(db, {row["paper"] for row in rows}) if rows else {}
    files = defaultdict(list)
    for row in rows:
        values = {name: row[name] for name in _OF_A_FILE}
        files[row["paper"]].append(AttachedFile(**values, annotations=tuple(marked.get(row["id"], ()))))
    return files


def _file_in(row: dict[str, Any]) -> AttachedFile:
    return AttachedFile(**{name: row[name] for name in _OF_A_FILE})


def _put_file(db: Db, row: dict[str, Any]) -> int:
    """Its path stays as it is once the user has located it."""
    select, source = "SELECT id, path, is_edited FROM attachments WHERE", row["source_id"]
    if source.startswith(_NAMED):
        sql = f"{select} paper = ?1 AND (source_id = ?2 OR path = ?3) ORDER BY path != ?3"
        known = db.execute(sql, (row["paper"], source, row["path"])).fetchone()
        row = {"path": row["path"]} if known else row  # Zotero may have said more about it
    else:
        known = db.execute(f"{select} source_id = ? AND source_id != ''", [source]).fetchone()
        sql = f"{select} paper = ? AND path = ? AND source_id GLOB '{_NAMED}*'"
        known = known or db.execute(sql, (row["paper"], row["path"])).fetchone()
    if not known:
        return insert_fast(db, "attachments", row)
    file, path, is_edited = known
    if row["path"] != path:
        row = row | ({"path": path} if is_edited else {"pages": None, "digest": ""})
    update_fast(db, "attachments", "id", file, row)
    return int(file)


def _put_annotation(db: Db, row: dict[str, Any]) -> None:
    """Its colour and comment stay as they are once the user has edited it."""
    sql = "SELECT id, is_edited FROM annotations WHERE source_id = ? AND source_id != ''"
    if not (known := db.execute(sql, [row["source_id"]]).fetchone()):
        insert_fast(db, "annotations", row)
        return
    kept = ("colour", "comment") if known[1] else ()
    update_fast(db, "annotations", "id", known[0], {name: row[name] for name in row if name not in kept})
