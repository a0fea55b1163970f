"""Keeps an import from bringing back the files and the annotations that the user has removed."""

from collections.abc import Collection
from dataclasses import replace

from longlist.model.attachment import Attachment
from longlist.model.record import Record
from longlist.storage import annotations, attachments
from longlist.storage.values import Db


def left_out_of(db: Db, work: Record, earlier: Collection[str]) -> Record:
    """`earlier` is what earlier imports brought, as `new_work.brought_by` writes it."""

    def without_removed(file: Attachment) -> Attachment:
        brought = {one.source_id for one in file.annotations if f"annotation:{one.source_id}" in earlier}
        removed = annotations.removed_from(db, file.source_id, brought) if brought else set()
        return replace(
            file, annotations=tuple(one for one in file.annotations if one.source_id not in removed)
        )

    def is_wanted(file: Attachment) -> bool:
        came_before = file.source_id and f"file:{file.source_id}" in earlier
        return not came_before or attachments.has_source(db, file.source_id)

    return replace(work, attachments=tuple(map(without_removed, filter(is_wanted, work.attachments))))
