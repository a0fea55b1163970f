"""The library's side of the index of PDFs: which files it should hold, and the token that names its state."""

import hashlib
from typing import NamedTuple

from longlist.storage import meta
from longlist.storage.values import Db, scalar

IS_PDF = "path != '' AND (media_type = 'application/pdf' OR path LIKE '%.pdf')"
"""`AttachedFile.is_pdf` as a condition on the table `attachments`."""

_TOKEN = "pdf_index_token"


class SearchedFile(NamedTuple):
    key: int  # its id in the index, which a merge, an undo or a restore does not change
    id: int
    paper: int
    path: str
    title: str


def token(db: Db) -> str:
    """Empty if there is no index."""
    return meta.get(db, _TOKEN) or ""


def accept(db: Db, new_token: str) -> None:
    meta.put(db, _TOKEN, new_token)


def has_files(db: Db) -> bool:
    return bool(scalar(db, f"SELECT EXISTS (SELECT 1 FROM attachments WHERE {IS_PDF})"))


def files(db: Db) -> list[SearchedFile]:
    """Every PDF in the order of attaching, with those of the papers in the trash."""
    rows = db.execute(f"SELECT id, paper, path, title FROM attachments WHERE {IS_PDF} ORDER BY id")
    return [SearchedFile(_key(path), file, paper, path, title) for file, paper, path, title in rows]


def _key(path: str) -> int:
    """Not the digest, which a linked file gets only later, and keeps when the file changes."""
    return int.from_bytes(hashlib.blake2b(path.encode(), digest_size=7).digest())
