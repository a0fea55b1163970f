"""Linked exports."""

from typing import Any

from longlist.model.export import SWITCHES, ExportOptions, Link
from longlist.storage.values import Db, insert


def everything(db: Db) -> list[Link]:
    return [
        Link(row["id"], row["list"], row["path"], row["format"], _options(row))
        for row in db.table("links").rows_where(order_by="id")
    ]


def put(db: Db, link: Link) -> int:
    """Store a link under a new id, in place of any that ties the same list to the same path."""
    db.table("links").delete_where("list = ? AND path = ?", (link.list_id, link.path))
    options = {"options": " ".join(link.options.switched_on), "style": link.options.style}
    return insert(db, "links", {"list": link.list_id, "path": link.path, "format": link.format, **options})


def delete(db: Db, link: int) -> None:
    db.table("links").delete_where("id = ?", [link])


def _options(row: dict[str, Any]) -> ExportOptions:
    return ExportOptions(style=row["style"]).switched(
        {name: name in row["options"].split() for name in SWITCHES}
    )
