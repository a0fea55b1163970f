"""What merging two papers would leave, field by field, and merging them exactly so."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from longlist.library import Library
from longlist.library.duplicates import merging, pairs
from longlist.library.duplicates.merging import NO_CHOICES, Choices
from longlist.library.duplicates.pairs import Pair
from longlist.library.organising.record_sheets import in_order
from longlist.model.citation import Citation
from longlist.model.details import ABSTRACT, KEY
from longlist.model.errors import InputError
from longlist.model.paper import Paper
from longlist.storage import keys, lists, papers
from longlist.storage.values import Db


@dataclass(frozen=True, slots=True)
class MergedField:
    name: str  # of a field of the record, or ABSTRACT or KEY
    values: Mapping[int, Any]  # by paper
    result: Any  # now and then it is neither paper's, as a key that is generated anew
    options: tuple[int, ...]  # the papers whose value can be chosen

    @property
    def is_agreed(self) -> bool:
        return all(value == self.result for value in self.values.values())


@dataclass(frozen=True, slots=True)
class MergePreview:
    pair: Pair
    papers: tuple[Paper, ...]  # the two, with the one that keeps its id first
    choices: Choices
    fields: Mapping[str, MergedField]  # all that either paper has, in the order of the Record tab
    exported_keys: tuple[str, ...]  # a manuscript may cite these
    lists: Mapping[int, list[str]]  # their names, by paper


def preview(library: Library, pair: Pair, choices: Choices = NO_CHOICES) -> MergePreview | None:
    """None if one of the papers is gone. A choice that is not on offer is left out."""
    with library.store.read() as db:
        return _preview(db, pair, choices)


def merge(library: Library, shown: MergePreview) -> None:
    """Merge as one undo step, unless the outcome would no longer be what was shown."""
    with library.store.write("Merge 1 pair") as db:
        now = _preview(db, shown.pair, shown.choices)
        if now is None or (now.fields, now.exported_keys) != (shown.fields, shown.exported_keys):
            raise InputError(
                "Nothing was merged, because one of the papers has just changed. Check it again."
            )
        keep, other = now.papers
        merging.merge_into(db, keep.id, other.id, now.choices)


def _preview(db: Db, pair: Pair, choices: Choices) -> MergePreview | None:
    both = pairs.kept_first(papers.load(db, [pair.first, pair.second]))
    if len(both) < 2:
        return None
    ids = keep, other = [paper.id for paper in both]
    choices = {name: paper for name, paper in choices.items() if paper in _options(name, both)}
    details = merging.merged_details(db, keep, other, choices)
    key = merging.merged_key(db, keep, other, choices)
    merged = Paper(keep, key, details.citation, details.title_is_guess, details.abstract)
    *sides, result = values = [_values(paper) for paper in (*both, merged)]
    fields = {}
    for name in in_order(list({name for each in values for name in each})):
        empty = "" if name in (ABSTRACT, KEY) else Citation().get(name)
        by_paper = {paper: side.get(name, empty) for paper, side in zip(ids, sides, strict=True)}
        fields[name] = MergedField(name, by_paper, result.get(name, empty), _options(name, both))
    unfrozen = keys.unfrozen(db, ids)
    exported = tuple(paper.key for paper in both if paper.id not in unfrozen)
    return MergePreview(pair, tuple(both), choices, fields, exported, lists.names_by_paper(db, ids))


def _values(paper: Paper) -> dict[str, Any]:
    values = paper.citation.values() | {KEY: paper.key, ABSTRACT: paper.abstract}
    if paper.title_is_guess and not paper.abstract.strip():
        values["title"] = ""  # the paper is shown by a description, which is no title
    return {name: value for name, value in values.items() if value}


def _options(name: str, both: list[Paper]) -> tuple[int, ...]:
    """An empty field can be chosen, to drop a wrong value. A title or an abstract cannot be given up."""
    if name == "title" and not all(paper.title_is_guess for paper in both):
        return tuple(paper.id for paper in both if not paper.title_is_guess)
    return tuple(paper.id for paper in both if name not in ("title", ABSTRACT) or name in _values(paper))
