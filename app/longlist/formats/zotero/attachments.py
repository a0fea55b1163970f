"""Finds where Zotero's attachments lie, and reads the annotations in them."""

import json
import re
from functools import cached_property
from pathlib import Path

from longlist.formats.fields.cleaning import line, mapping, text
from longlist.formats.zotero import folders
from longlist.formats.zotero.items import Item
from longlist.model.attachment import Annotation, Attachment

_KINDS = {1: "highlight", 2: "note", 3: "image", 4: "ink", 5: "underline", 6: "text"}
_STORED, _RELATIVE = "storage:", "attachments:"
_STYLE_TAG = re.compile("</?[bi]>")


class AttachmentReader:
    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self.unplaced = 0  # files whose path starts from a folder that is not known

    def read(self, item: Item) -> Attachment:
        annotations = sorted(item.children, key=lambda child: text(child.row.get("sortIndex")))
        return Attachment(
            source_id=item.source_id,
            path=self.path_of(item),
            title=line(item.value("title")),
            media_type=text(item.row.get("contentType") or item.row.get("mimeType")),
            url=item.value("url"),
            annotations=tuple(_annotation(child) for child in annotations if child.type == "annotation"),
        )

    def path_of(self, item: Item) -> str:
        path = text(item.row.get("path"))
        if path.startswith(_STORED):
            return str(self._data_folder / "storage" / item.key / path.removeprefix(_STORED))
        if path.startswith(_RELATIVE):
            if self._linked_files_folder:
                return str(self._linked_files_folder / path.removeprefix(_RELATIVE))
            self.unplaced += 1
        return path

    @cached_property
    def _linked_files_folder(self) -> Path | None:
        return folders.linked_files_folder(self._data_folder)


def _annotation(item: Item) -> Annotation:
    row = item.row
    try:
        position = mapping(json.loads(text(row.get("position"))))
    except (ValueError, RecursionError):
        position = {}
    page = position.get("pageIndex")
    order = re.fullmatch(r"\d+\|(\d{1,9})\|\d+", text(row.get("sortIndex")))  # page, characters, height
    return Annotation(
        source_id=item.source_id,
        kind=_KINDS.get(row.get("type", 0), "note"),
        page=page if isinstance(page, int) and 0 <= page < 2**31 else None,
        page_label=line(row.get("pageLabel")),
        quote=_STYLE_TAG.sub("", text(row.get("text"))),
        comment=_STYLE_TAG.sub(lambda tag: "**" if "b" in tag[0] else "*", text(row.get("comment"))),
        colour=text(row.get("color")).lower(),
        position=json.dumps(position, separators=(",", ":")),
        author=line(row.get("authorName")),
        tags=tuple(sorted(item.tags + item.automatic_tags)),
        is_in_file=bool(row.get("isExternal")),
        offset=int(order[1]) if order else 0,
    )
