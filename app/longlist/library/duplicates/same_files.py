"""After a merge: a file that both papers had becomes one, with the annotations of both."""

import os
from dataclasses import replace
from pathlib import Path

from longlist.library.organising import notes
from longlist.library.pdfs import folder
from longlist.model.attachment import Annotation, AttachedFile
from longlist.storage import annotations, attachments
from longlist.storage.values import Db
from longlist.system.files import is_on_other_share


def fold(db: Db, paper: int) -> None:
    files = attachments.files_by_paper(db, [paper]).get(paper, [])
    alike = [file for file in files if any(one.id != file.id and _look_alike(one, file) for one in files)]
    if not alike:
        return
    base = attachments.base_folder(db)
    there = {file.id for file in alike if _is_there(base, file)}

    def is_altered(file: AttachedFile) -> bool:
        return file.id in there and not folder.is_intact(base / file.path, file.digest)

    def may_fold(one: AttachedFile, other: AttachedFile) -> bool:
        return (
            _look_alike(one, other)
            and not _are_two_sources(*(attachments.source_id_of(db, file.id) for file in (one, other)))
            # The user may have written in one of the two with another application.
            and (one.path == other.path or not (is_altered(one) or is_altered(other)))
        )

    kept: list[AttachedFile] = []
    # Of those that are there, a copy is kept before a linked file, since nothing but Longlist moves it.
    for file in sorted(alike, key=lambda one: (one.id not in there, not folder.is_copy(one), not one.digest)):
        if same := next((one for one in kept if may_fold(one, file)), None):
            attachments.fold_into(db, same.id, file.id)
            _fold_annotations(db, same.id)
        else:
            kept.append(file)


def _look_alike(one: AttachedFile, other: AttachedFile) -> bool:
    return one.digest == other.digest if one.digest and other.digest else one.path == other.path


def _is_there(base: Path, file: AttachedFile) -> bool:
    return not is_on_other_share(file.path, base) and os.path.isfile(base / file.path)  # noqa: PTH113


def _are_two_sources(one: str, other: str) -> bool:
    """A row has one source id. An import would take the other for removed, and skip what is new in it."""
    return bool(one and other and one != other)


def _fold_annotations(db: Db, file: int) -> None:
    """A passage that was marked in both stays marked once, with the comments and the tags of both."""
    kept: dict[tuple[object, ...], Annotation] = {}
    # Those with a source come first, so that it can still bring them up to date.
    for one in sorted(annotations.in_file(db, file), key=lambda one: (not one.source_id, one.id)):
        place = one.page, one.kind, one.position, one.quote
        first = kept.setdefault(place, one)
        if first is one or _are_two_sources(first.source_id, one.source_id):
            continue
        tags = tuple(dict.fromkeys((*first.tags, *one.tags)))
        kept[place] = replace(first, comment=notes.both(first.comment, one.comment, "\n\n"), tags=tags)
        annotations.save(db, kept[place])
        if tags != first.tags:
            annotations.set_tags(db, first.id, tags)
        annotations.remove(db, one.id)
