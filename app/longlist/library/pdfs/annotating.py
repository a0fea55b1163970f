"""Highlights and notes in a PDF. They are kept in the library, and the file is never changed."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from longlist.library import Library
from longlist.library.organising import notes
from longlist.model.attachment import Annotation
from longlist.model.errors import InputError, NotFoundError
from longlist.model.names import counted
from longlist.storage import annotations, attachments
from longlist.storage.values import Db, storable

_NEAR = 12.0  # points


def add(library: Library, file: int, marked: Sequence[Annotation]) -> list[int]:
    """One undo step, as for a selection over two pages. What is marked already takes the new colour."""
    is_note = all(one.kind == "note" for one in marked)
    with library.store.write("Add a note to a page" if is_note else "Highlight") as db:
        return [_add(db, file, one) for one in marked]


def adopt(library: Library, file: int, in_file: Sequence[Annotation]) -> int:
    """Takes the file's own annotations into the library, and returns how many were new to it.

    `in_file` may be only some of them, such as those that `not_adopted` has left.
    """
    with library.store.read() as db:
        count = len(_lacking(db, file, in_file))
    with library.store.write(f"Adopt {counted(count, 'annotation')}") as db:
        new = _lacking(db, file, in_file)
        for one in new:
            annotations.add(db, _paper_of(db, file), file, one)
    return len(new)


def not_adopted(in_file: Sequence[Annotation], held: Sequence[Annotation]) -> list[Annotation]:
    adopted = paired(in_file, held)
    return [one for index, one in enumerate(in_file) if index not in adopted]


def paired(in_file: Sequence[Annotation], held: Sequence[Annotation]) -> dict[int, Annotation]:
    """The library's copy of each annotation of the file that has one, by the index in `in_file`.

    Zotero keeps its copies under ids of its own, so they are known by their places.
    """
    pairs, unpaired = _paired_by_place(in_file, held)
    on_page = defaultdict(list)
    for index, one in enumerate(in_file):
        on_page[one.page].append((index, one))
    # Zotero rounds the places of its copies in its own way, and gives every note the same size.
    for copy in [copy for copy in unpaired if copy.is_in_file]:
        near = [
            (distance, index)
            for index, one in on_page[copy.page]
            if index not in pairs and (distance := _distance(one, copy)) <= _NEAR
        ]
        if near:
            pairs[min(near)[1]] = copy
    return pairs


def recolour(library: Library, annotation: int, colour: str) -> None:
    with library.store.write("Change highlight colour") as db:
        annotations.save(db, replace(_require(db, annotation), colour=_checked(colour)))


def comment(library: Library, annotation: int, text: str, based_on: str | None = None) -> None:
    """`based_on` is the text that the writer started from. If somebody else has changed it, both are kept."""
    with library.store.write("Comment on highlight") as db:
        held = _require(db, annotation)
        if based_on is not None and held.comment != based_on:
            text = notes.both(held.comment, text, "\n\n")
        annotations.save(db, replace(held, comment=text))


def remove(library: Library, annotation: int) -> None:
    with library.store.write("Remove highlight") as db:
        annotations.remove(db, _require(db, annotation).id)


def _add(db: Db, file: int, new: Annotation) -> int:
    paper, colour = _paper_of(db, file), _checked(new.colour)
    for same in annotations.in_file(db, file, new.page):
        if (same.kind, same.position) == (new.kind, new.position):
            both = notes.both(same.comment, new.comment, "\n\n")
            annotations.save(db, replace(same, colour=colour, comment=both))
            return same.id
    return annotations.add(db, paper, file, new)


def _lacking(db: Db, file: int, chosen: Sequence[Annotation]) -> list[Annotation]:
    """A copy that is only near, or has another comment, may be that of an annotation that was not chosen."""
    edited = annotations.edited_in(db, file)
    comments = {(_place_of(one), storable(one.comment)) for one in chosen}
    copies = [
        copy
        for copy in annotations.in_file(db, file)
        if copy.id in edited or (_place_of(copy), copy.comment) in comments
    ]
    pairs, _unpaired = _paired_by_place(chosen, copies)
    return [one for index, one in enumerate(chosen) if index not in pairs]


def _paired_by_place(
    in_file: Sequence[Annotation], held: Sequence[Annotation]
) -> tuple[dict[int, Annotation], list[Annotation]]:
    """As `paired`, for those in the very same place. Also returns the rest of `held`."""
    at_place = defaultdict(list)
    for one in held:
        at_place[_place_of(one)].append(one)
    pairs: dict[int, Annotation] = {}
    # Where several share a place, those with the same comment belong together.
    for needs_same_comment in (True, False):
        for index, one in enumerate(in_file):
            copies = [] if index in pairs else at_place.get(_place_of(one), [])
            fitting = [
                at for at, copy in enumerate(copies) if copy.comment == one.comment or not needs_same_comment
            ]
            if fitting:
                pairs[index] = copies.pop(fitting[0])
    return pairs, [copy for copies in at_place.values() for copy in copies]


@lru_cache(maxsize=4096)  # each edit of an open PDF pairs all its annotations again
def _place_of(annotation: Annotation) -> tuple[object, ...]:
    boxes = annotation.boxes_on(annotation.page or 0)
    return annotation.page, annotation.kind, *(round(edge, 0) for box in boxes for edge in box)


def _distance(one: Annotation, other: Annotation) -> float:
    """Between the places where they start."""
    if (one.page, one.kind) != (other.page, other.kind):
        return math.inf
    boxes, others = one.boxes_on(one.page or 0), other.boxes_on(one.page or 0)
    if not (boxes and others):
        return math.inf
    return math.dist((boxes[0].left, boxes[0].top), (others[0].left, others[0].top))


def _paper_of(db: Db, file: int) -> int:
    if (paper := attachments.paper_of(db, file)) is None:
        raise NotFoundError("That file is no longer attached to the paper.")
    return paper


def _require(db: Db, annotation: int) -> Annotation:
    if not (held := annotations.find(db, annotation)):
        raise NotFoundError("That highlight is no longer in the library.")
    return held


def _checked(colour: str) -> str:
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise InputError(f"“{colour}” is not a colour such as #ffd400.")
    return colour
