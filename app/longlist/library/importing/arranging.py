"""Puts the papers of an imported list into a list of the library, with order, sections, remarks and plan.

An import remembers the entries and remarks that it brought. They do not come again, so whatever the user
has since removed, moved or rewritten stays that way.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from longlist.library.drafts import Draft, Listing
from longlist.library.importing.plans import PlanFiller, PlannedRow
from longlist.model.names import PASTED, folded, list_name_for, tidy_name
from longlist.model.reading_list import UNPLACED, Entry, Unplaced
from longlist.model.record import Plan, Problem
from longlist.storage import imports, list_names, lists, named
from longlist.storage.values import Db

_ENTRY = "entry:"

Section = tuple[str, int]
"""Its folded name, and how many sections before it have that name."""
Place = Section | Unplaced | None  # None is above the first section


class _Line(NamedTuple):
    paper: int
    number: int
    listing: Listing


@dataclass(slots=True)
class _Wanted:
    """A paper's entry, as the file has it."""

    place: Place
    section: str
    line: int
    remarks: list[str] = field(default_factory=list)
    plans: list[tuple[int, Plan]] = field(default_factory=list)  # each after its line


class Arranger:
    """It is used within one write. A list whose name is among `chosen` takes papers from any file."""

    def __init__(self, db: Db, import_id: int, chosen: Collection[str]) -> None:
        self._db, self._import_id = db, import_id
        self._chosen = set(map(folded, chosen))
        self._last_entry = lists.last_entry(db)  # entries after it are this import's
        self._put: set[int] = set()  # those of them that have been given their places
        self._lines: defaultdict[tuple[str, str], list[_Line]] = defaultdict(list)  # by file and list
        self.notices: list[Problem] = []

    def note(self, paper: int, draft: Draft) -> None:
        self._lines[draft.file, draft.listing.name].append(_Line(paper, draft.line, draft.listing))

    def arrange(self) -> list[int]:
        """After the last paper. Returns the lists."""
        arranged = []
        for (file, own_name), lines in self._lines.items():
            name = own_name or list_name_for(file)
            is_list = own_name and lines[0].listing.is_from_list
            if not (is_list or any(_has_a_place(line.listing) for line in lines)):
                continue
            wanted = self._wanted(file, lines)
            if own_name and not is_list:  # a table names it in a column, so the papers are in it already
                list_id = named.find(self._db, "lists", name)
            else:
                list_id = self._list_for(file, name, wanted.keys(), lines[0].listing.description)
            if list_id:
                self._fill(list_id, file, name, wanted)
                arranged.append(list_id)
        return list(dict.fromkeys(arranged))

    def _wanted(self, file: str, lines: list[_Line]) -> dict[int, _Wanted]:
        wanted: dict[int, _Wanted] = {}
        for line, place in zip(lines, _places(lines), strict=True):
            if first := wanted.get(line.paper):
                kept = ", with both remarks" if first.remarks and line.listing.remark else ""
                message = f"This is the paper of line {first.line} again. It keeps its first place{kept}."
                self.notices.append(Problem(file, line.number or None, message))
            entry = wanted.setdefault(line.paper, _Wanted(place, line.listing.section, line.number))
            if line.listing.remark and line.listing.remark not in entry.remarks:
                entry.remarks.append(line.listing.remark)
            if line.listing.plan:
                entry.plans.append((line.number, line.listing.plan))
        return wanted

    def _list_for(self, file: str, name: str, papers: Collection[int], description: str) -> int:
        """The list that an earlier version of this one became, or else a new one with this description."""
        db = self._db
        namesake = named.find(db, "lists", name)
        if namesake and folded(name) in self._chosen:
            return namesake
        earlier: defaultdict[str, set[int]] = defaultdict(set)
        from_this_file = set()
        for paper, earlier_file, text in imports.brought_starting(db, _ENTRY):
            uid, _, earlier_name = text.removeprefix(_ENTRY).partition(":")
            if earlier_name == folded(name):
                earlier[uid].add(paper)
                if earlier_file == file != PASTED and paper in papers:
                    from_this_file.add(uid)
        for uid, brought in sorted(
            earlier.items(), key=lambda pair: len(pair[1].symmetric_difference(papers))
        ):
            if (uid in from_this_file or _mostly_agree(brought, papers)) and (
                found := lists.with_uid(db, uid)
            ):
                return found
        if namesake:
            held = {entry.paper for entry in lists.all_entries(db, namesake) if entry.paper}
            if not held or _mostly_agree(held, papers):
                return namesake
        free = list_names.first_free(db, tidy_name(name, "list"), None)
        if namesake and name != list_name_for(PASTED):
            message = f"You have a list “{name}” with other papers, so these are in “{free}”."
            self.notices.append(Problem(file, None, message))
        created = lists.create(db, free)
        lists.describe(db, created, description)
        return created

    def _fill(self, list_id: int, file: str, name: str, wanted: dict[int, _Wanted]) -> None:
        db = self._db
        uid = lists.uid(db, list_id)
        brought = {
            paper: {text for one in imports.earlier_sources(db, paper) for text in one.read.brought or ()}
            for paper in wanted
        }
        mark = f"{_ENTRY}{uid}:{folded(name)}"
        lists.append(db, list_id, [paper for paper in wanted if mark not in brought[paper]])
        entries = {entry.paper: entry for entry in lists.all_entries(db, list_id) if entry.paper in wanted}
        for paper, one in wanted.items():
            remark = "; ".join(one.remarks)
            if remark and paper in entries and _remark_mark(uid, remark) not in brought[paper]:
                # What is added to a chosen list may come from anywhere, so it replaces nothing.
                replaceable = set() if folded(name) in self._chosen else brought[paper]
                self._add_remark(entries[paper], remark, replaceable, uid)
            marks = [mark, *([_remark_mark(uid, remark)] if remark else [])]
            imports.add_brought(db, self._import_id, paper, marks)
        placed = [(entries[paper].id, one) for paper, one in wanted.items() if paper in entries]
        if new := {entry for entry, _ in placed if entry > self._last_entry} - self._put:
            self._put_in_order(list_id, placed, new)
            self._put |= new
        if any(one.plans for one in wanted.values()):
            filler = PlanFiller(
                db, list_id, file, set().union(*brought.values()), replaces=folded(name) not in self._chosen
            )
            self._fill_plan(filler, list_id, wanted)

    def _fill_plan(self, filler: PlanFiller, list_id: int, wanted: dict[int, _Wanted]) -> None:
        everything = {entry.id: entry for entry in lists.all_entries(self._db, list_id)}
        entries = {entry.paper: entry for entry in everything.values()}
        groups = _groups(everything.values())
        sections: dict[Place, Entry] = {
            place: everything[group[0]] for place, group in groups.items() if isinstance(place, tuple)
        }
        filler.fill(
            [
                PlannedRow(paper, line, plan, entries[paper], sections.get(one.place))
                for paper, one in wanted.items()
                if paper in entries
                for line, plan in one.plans
            ]
        )
        for paper, marks in filler.marks.items():
            imports.add_brought(self._db, self._import_id, paper, marks)
        self.notices += filler.notices

    def _add_remark(self, entry: Entry, remark: str, replaceable: set[str], uid: str) -> None:
        """It replaces the file's earlier remark, if the user has left that alone."""
        is_own = entry.text and _remark_mark(uid, entry.text) not in replaceable
        if not is_own:
            lists.set_text(self._db, entry.id, remark)
        elif folded(remark) not in folded(entry.text):
            lists.set_text(self._db, entry.id, f"{entry.text}; {remark}")

    def _put_in_order(self, list_id: int, placed: list[tuple[int, _Wanted]], new: set[int]) -> None:
        """A new entry follows the paper above it in the file, or else goes to the end of its section."""
        db = self._db
        groups = _groups(entry for entry in lists.all_entries(db, list_id) if entry.id not in new)
        has_sections = len(groups) > 2
        where = {entry: place for place, group in groups.items() for entry in group}
        following: defaultdict[int, list[int]] = defaultdict(list)
        above: dict[Place, int] = {}  # the latest of the file's papers that the place had already
        for entry, one in placed:
            if entry not in new:
                if where[entry] == one.place:
                    above[one.place] = entry
            elif one.place in above:
                following[above[one.place]].append(entry)
            elif isinstance(one.place, tuple) and one.place not in groups:
                groups[one.place] = [lists.append_section(db, list_id, one.section), entry]
            else:
                groups[UNPLACED if one.place is None and has_sections else one.place].append(entry)

        def in_order(group: list[int]) -> Iterator[int]:
            return chain.from_iterable([entry, *following.get(entry, ())] for entry in group)

        unplaced = groups.pop(UNPLACED)
        ahead = chain.from_iterable(map(in_order, groups.values()))
        lists.arrange(db, list_id, [*ahead, UNPLACED, *in_order(unplaced)])


def _has_a_place(listing: Listing) -> bool:
    return bool(listing.section or listing.remark or listing.plan)


def _places(lines: list[_Line]) -> Iterator[Place]:
    """A heading that comes again is another section, but a table may have a section's rows anywhere."""
    seen: dict[str, int] = {}
    for line in lines:
        name = folded(line.listing.section)
        if name == folded(UNPLACED.value) or (seen and not name):
            yield UNPLACED
        elif not name:
            yield None
        else:
            seen[name] = seen[name] + line.listing.opens_section if name in seen else 0
            yield name, seen[name]


def _groups(entries: Iterable[Entry]) -> dict[Place, list[int]]:
    """The entries in each place, with a section's own first."""
    groups: dict[Place, list[int]] = {None: [], UNPLACED: []}
    seen: dict[str, int] = {}
    place: Place = None
    for entry in entries:
        if entry.is_section:
            name = folded(entry.text)
            seen[name] = seen.get(name, -1) + 1
            place = name, seen[name]
        groups.setdefault(UNPLACED if entry.is_unplaced else place, []).append(entry.id)
    return groups


def _mostly_agree(one: set[int], other: Collection[int]) -> bool:
    return 2 * len(one.intersection(other)) > max(len(one), len(other))


def _remark_mark(uid: str, remark: str) -> str:
    return f"remark:{uid}:{hashlib.blake2b(remark.encode(errors='replace'), digest_size=8).hexdigest()}"
