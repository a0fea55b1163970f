"""After a merge: a file that both papers had becomes one, with the annotations of both."""

from dataclasses import replace

from longlist.library.organising import notes
from longlist.library.pdfs.folder import is_copy
from longlist.model.attachment import Annotation, AttachedFile
from longlist.storage import annotations, attachments
from longlist.storage.values import Db


def fold(db: Db, paper: int) -> None:
    """A copy is kept before a link, since nothing but Longlist moves it."""
    files = attachments.files_by_paper(db, [paper]).get(paper, [])
    kept: list[AttachedFile] = []
    for file in sorted(files, key=lambda one: not is_copy(one)):
        if same := next((one for one in kept if _are_same(one, file)), None):
            attachments.fold_into(db, same.id, file.id)
            _fold_annotations(db, same.id)
        else:
            kept.append(file)


def _are_same(one: AttachedFile, other: AttachedFile) -> bool:
    return one.path == other.path or bool(one.digest and one.digest == other.digest)


def _fold_annotations(db: Db, file: int) -> None:
    """A passage that was marked in both stays marked once, with both comments."""
    kept: dict[tuple[object, ...], Annotation] = {}
    # Those of Zotero come first, since it would bring one again that was dropped.
    for one in sorted(annotations.in_file(db, file), key=lambda one: (not one.source_id, one.id)):
        place = one.page, one.kind, one.position, one.quote
        if not (first := kept.get(place)):
            kept[place] = one
            continue
        if (both := notes.both(first.comment, one.comment, "\n\n")) != first.comment:
            kept[place] = replace(first, comment=both)
            annotations.save(db, kept[place])
        annotations.remove(db, one.id)
