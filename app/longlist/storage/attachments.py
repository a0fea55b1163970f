"""The files that belong to papers."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from longlist.model.attachment import AttachedFile, Attachment
from longlist.model.errors import NotFoundError
from longlist.storage import annotations
from longlist.storage.values import (
    EACH,
    Db,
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


def put(db: Db, paper: int, attachment: Attachment) -> None:
    """Add an attachment with its annotations. Those that their source gave before are brought up to date."""
    row = {"paper": paper, **{name: storable(getattr(attachment, name)) for name in _COLUMNS}}
    file = _put(db, "attachments", row, editable=("path",))
    # Its source may have moved it to another paper.
    db.execute("UPDATE annotations SET paper = ?1 WHERE attachment = ?2 AND paper != ?1", (paper, file))
    for annotation in attachment.annotations:
        _put(db, "annotations", annotations.row_of(paper, file, annotation), editable=("colour", "comment"))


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


def remove(db: Db, file: int) -> None:
    db.table("annotations").delete_where("attachment = ?", [file])
    db.table("attachments").delete(file)


def paper_of(db: Db, file: int) -> int | None:
    paper: int | None = scalar(db, "SELECT paper FROM attachments WHERE id = ?", file)
    return paper


def with_digest(db: Db, digest: str) -> list[tuple[int, AttachedFile]]:
    """The files that have these very bytes, each after its paper, and without their annotations."""
    rows = db.table("attachments").rows_where("digest = ? AND digest != ''", [digest], order_by="id")
    return [(row["paper"], _file_in(row)) for row in rows]


def of_paper(db: Db, paper: int) -> list[Attachment]:
    marked = annotations.by_file(db, [paper])
    return [
        Attachment(**{name: row[name] for name in _COLUMNS}, annotations=tuple(marked[row["id"]]))
        for row in db.table("attachments").rows_where("paper = ?", [paper], order_by="id")
    ]


def files_by_paper(db: Db, papers: Iterable[int]) -> dict[int, list[AttachedFile]]:
    """Without the attachments that are only links."""
    rows = list(db.table("attachments").rows_where(f"paper IN {EACH} AND path != ''", [each(papers)], "id"))
    marked = annotations.by_file(db, {row["paper"] for row in rows}) if rows else {}
    files = defaultdict(list)
    for row in rows:
        values = {name: row[name] for name in _OF_A_FILE}
        files[row["paper"]].append(AttachedFile(**values, annotations=tuple(marked.get(row["id"], ()))))
    return files


def _file_in(row: dict[str, Any]) -> AttachedFile:
    return AttachedFile(**{name: row[name] for name in _OF_A_FILE})


def _put(db: Db, table: str, row: dict[str, Any], editable: tuple[str, ...]) -> int:
    """The `editable` columns stay as they are once the user has edited the row."""
    sql = f"SELECT id, is_edited FROM {table} WHERE source_id = ? AND source_id != ''"
    if not (known := db.execute(sql, [row["source_id"]]).fetchone()):
        return insert_fast(db, table, row)
    kept = editable if known[1] else ()
    update_fast(db, table, "id", known[0], {name: value for name, value in row.items() if name not in kept})
    return int(known[0])
