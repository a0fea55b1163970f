"""Making one paper of two, without losing any of the user's work."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from longlist.library.duplicates import same_files
from longlist.library.organising import editing, joining_entries, notes
from longlist.model.citation import Citation
from longlist.model.details import ABSTRACT, KEY, Details, combined
from longlist.model.paper import Paper, Status
from longlist.storage import keys, lists, marks, merging, papers, proposals, tags, unseen
from longlist.storage.keys import KeyRing, Origin
from longlist.storage.values import Db
from longlist.text.fingerprint import fingerprint
from longlist.text.keys import suggest_key

Choices = Mapping[str, int]
"""By the name of a field, the abstract or the key: the paper whose value the user wants to keep."""

NO_CHOICES: Choices = MappingProxyType({})


def merge_into(db: Db, keep: int, other: int, choices: Choices = NO_CHOICES) -> None:
    """Inside a write: merge `other` into `keep`, which keeps its id.

    The ids, keys and abstracts of both still lead to it.
    """
    if keep == other:
        return
    editing.require(db, keep)
    editing.require(db, other)
    _combine_notes_and_marks(db, keep, other)
    _combine_entries(db, keep, other)
    mine, merged = papers.details(db, keep), merged_details(db, keep, other, choices)
    chosen_key = keys.state(db, choices[KEY]).key if KEY in choices else None
    if _came_with_title(mine):
        proposals.drop_earlier_record(db, other)
    merging.absorb(db, other, keep)
    same_files.fold(db, keep)
    editing.revise(db, keep, merged)
    for abstract in {merged.unedited_abstract, mine.unedited_abstract, mine.abstract}:
        papers.add_alias(db, keep, "fingerprint", fingerprint(abstract))
    if chosen_key and chosen_key != (usual_key := keys.state(db, keep).key):
        keys.edit(db, keep, chosen_key)  # as the user's edit, which alone may replace a frozen key
        papers.add_alias(db, keep, "key", usual_key)


def merged_details(db: Db, keep: int, other: int, choices: Choices = NO_CHOICES) -> Details:
    """What `merge_into` would store."""
    sides = {paper: papers.details(db, paper) for paper in (keep, other)}
    merged = _combined_details(sides[keep], sides[other])
    chosen = {name: sides[paper] for name, paper in choices.items() if name != KEY}
    return editing.with_shown_title(db, _with_choices(merged, chosen) if chosen else merged, keep, other)


def merged_key(db: Db, keep: int, other: int, choices: Choices = NO_CHOICES) -> str:
    """The citation key that `merge_into` would leave."""
    if KEY in choices:
        return keys.state(db, choices[KEY]).key
    if merging.should_take_key(db, other, keep):
        return keys.state(db, other).key
    wanted = suggest_key(merged_details(db, keep, other, choices).citation)
    if keys.may_improve(db, keep) and wanted != suggest_key(papers.details(db, keep).citation):
        return KeyRing(db, leaving=other).free(wanted, Origin.GENERATED, keep)
    return keys.state(db, keep).key


def furthest_status(first: Paper, second: Paper) -> Status:
    return max(first.status, second.status, key=list(Status).index)


def _came_with_title(details: Details) -> bool:
    return bool(details.record.title and not details.guess.title)


def _combined_details(mine: Details, theirs: Details) -> Details:
    guess = combined(mine.guess, theirs.guess)
    if _came_with_title(mine):
        guess = guess.changed(title="")  # removing a wrong match must not turn it into an untitled paper
    record = combined(mine.record, theirs.record)
    main_source = mine if mine.record.title and record.type == mine.record.type else theirs
    imported = mine.unedited_abstract or theirs.unedited_abstract
    edited = (each.abstract for each in (mine, theirs) if each.imported_abstract is not None)
    return replace(
        mine.with_record(record, main_source.record_origin, theirs),
        guess=guess,
        edits={**theirs.edits, **mine.edits},
    ).with_abstracts(next(edited, imported), imported)


def _with_choices(merged: Details, chosen: Mapping[str, Details]) -> Details:
    """A chosen field becomes the user's edit, so that no later import or catalogue replaces it."""
    wanted = merged.citation.values()
    for name, side in chosen.items():
        if name == ABSTRACT:
            merged = replace(merged, origins={**merged.origins, ABSTRACT: side.origin_of(ABSTRACT)})
            merged = merged.with_abstracts(side.abstract, side.unedited_abstract)
        elif name == "title" and side.title_is_guess:  # as an edit, a stand-in would pass for a real title
            merged = replace(merged, guess=merged.guess.changed(title=side.guess.title))
            wanted[name] = merged.citation.title
        else:
            wanted[name] = side.citation.get(name)
            merged = merged.without_edits([name])
    # An edit of one field can imply another's, as the venue does, but a choice changes only its own field.
    target = Citation(**wanted)
    while wrong := {
        name: target.get(name)
        for name in sorted({*wanted, *merged.citation.values()})
        if merged.citation.get(name) != target.get(name)
    }:
        merged = replace(merged, edits={**merged.edits, **wrong})
    return merged


def _combine_notes_and_marks(db: Db, keep: int, other: int) -> None:
    first, second = papers.load(db, [keep, other])
    marks.set_note(db, keep, notes.both(first.note, second.note))
    marks.mark(db, [keep], "starred", first.starred or second.starred)
    marks.mark(db, [keep], "status", str(furthest_status(first, second)))
    marks.mark(db, [keep], "trashed", first.trashed and second.trashed)
    if not second.is_new:
        unseen.remove(db, [keep])
    for tag in second.tags:  # one that the user chose for either paper is not automatic
        tags.attach(db, tag.id, [keep], is_automatic=tag.is_automatic)


def _combine_entries(db: Db, keep: int, other: int) -> None:
    """A list that has both papers keeps one entry, with the remarks, presenters and cells of both."""
    others = {reading_list.id: entry for reading_list, entry in lists.places(db, other)}
    for reading_list, mine in lists.places(db, keep):
        if theirs := others.get(reading_list.id):
            joining_entries.join(db, mine, theirs)
