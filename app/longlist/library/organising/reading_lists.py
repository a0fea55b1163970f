"""Reading lists: their papers, order, sections and remarks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

from longlist.library import Library
from longlist.library.organising import notes
from longlist.model.errors import InputError, NotFoundError
from longlist.model.names import counted, folded, tidy_name
from longlist.model.reading_list import UNPLACED, Entry, Group, Heading, ReadingList, ancestors, grouped
from longlist.storage import list_names, lists, named, unseen, verdicts
from longlist.storage.values import Db, storable


def everything(library: Library) -> list[ReadingList]:
    with library.store.read() as db:
        return lists.everything(db)


def find(library: Library, name: str) -> ReadingList:
    with library.store.read() as db:
        if list_id := named.find(db, "lists", name):
            return require(db, list_id)
    raise NotFoundError(f"There is no list “{name}”.")


def load(library: Library, list_id: int) -> ReadingList:
    with library.store.read() as db:
        return require(db, list_id)


def entries(library: Library, list_id: int) -> list[Entry]:
    """Section headings and papers, in order, without the papers in the trash."""
    with library.store.read() as db:
        return lists.entries(db, list_id)


def sections(library: Library, list_id: int) -> list[Entry]:
    with library.store.read() as db:
        return lists.sections(db, list_id)


def groups(library: Library, list_id: int) -> list[Group]:
    return grouped(entries(library, list_id))


def find_section(library: Library, reading_list: ReadingList, name: str) -> Group:
    """“Not placed yet” is found too, while it holds a paper."""
    headed = [group for group in groups(library, reading_list.id) if group.heading is not None]
    match [group for group in headed if folded(group.name) == folded(name)]:
        case [found]:
            return found
        case []:
            names = ", ".join(f"“{group.name}”" for group in headed) or "no sections"
            raise NotFoundError(f"“{reading_list.name}” has no section “{name}”. It has {names}.")
    raise InputError(f"Several sections of “{reading_list.name}” are called “{name}”. Rename one of them.")


def paper_ids(library: Library, list_id: int) -> list[int]:
    return [entry.paper for entry in entries(library, list_id) if entry.paper is not None]


def without_note(library: Library, list_id: int) -> list[int]:
    with library.store.read() as db:
        return lists.without_note(db, list_id)


def usage(library: Library, papers: Sequence[int]) -> dict[int, int]:
    """For each list, how many of the papers are in it."""
    with library.store.read() as db:
        return lists.usage(db, papers)


def create(library: Library, name: str, papers: Sequence[int] = ()) -> int:
    name = tidy_name(name, "list")
    with library.store.write(f"Create list “{name}”") as db:
        _refuse_taken(db, name)
        list_id = lists.create(db, name)
        lists.append(db, list_id, papers)
        unseen.remove_if_alone(db, papers)
        return list_id


def rename(library: Library, list_id: int, name: str) -> None:
    name = tidy_name(name, "list")
    with writing(library, list_id, "Rename list") as db, list_names.kept_right(db):
        named.rename(db, "lists", list_id, list_names.chosen(db, name, require(db, list_id).parent, list_id))


def nest(library: Library, list_id: int, parent: int | None) -> None:
    """Put a list into another, or at the top."""
    with writing(library, list_id, "Move list") as db, list_names.kept_right(db):
        if parent and list_id in {require(db, parent).id, *ancestors(lists.everything(db))[parent]}:
            raise InputError("A list cannot be put inside itself.")
        lists.move(db, list_id, parent)


def describe(library: Library, list_id: int, description: str) -> None:
    with writing(library, list_id, "Describe") as db:
        lists.describe(db, list_id, description)


def duplicate(library: Library, list_id: int) -> int:
    with writing(library, list_id, "Duplicate") as db:
        original = require(db, list_id)
        copy = lists.create(db, _name_for_copy(db, original.name), original.parent)
        lists.describe(db, copy, original.description)
        lists.copy_entries(db, list_id, copy)
        return copy


def delete(library: Library, list_id: int) -> None:
    with writing(library, list_id, "Delete list") as db, list_names.kept_right(db):
        lists.delete(db, list_id)


def add(library: Library, list_id: int, papers: Sequence[int], *, section: Heading | None = None) -> int:
    """Put papers at the end of the list, where they are in no section, or at the end of a section.

    With a section, those that are in the list already move there. Return how many were not in it yet.
    """
    with writing(library, list_id, f"Add {counted(len(papers))} to") as db:
        added = lists.append(db, list_id, papers)
        unseen.remove_if_alone(db, papers)
        if section is not None:
            _move(db, list_id, lists.entries_of(db, list_id, papers), _heading_after(db, list_id, section))
        return added


def remove(library: Library, list_id: int, papers: Sequence[int], sections: Sequence[int] = ()) -> None:
    """The papers of a removed section stay in the list, as the first that are not placed yet."""
    what = counted(len(papers)) if papers else counted(len(sections), "section")
    with writing(library, list_id, f"Remove {what} from") as db:
        verdicts.note_removal(db, list_id, papers)
        lists.remove(db, lists.entries_of(db, list_id, papers))
        if held := _with_their_papers(db, list_id, sections):
            order, moving = lists.order(db, list_id), set(held)
            kept = [entry for entry in order if entry not in moving]
            split = kept.index(UNPLACED) + 1
            lists.remove(db, sections)
            freed = [entry for entry in held if entry not in sections]
            lists.arrange(db, list_id, [*kept[:split], *freed, *kept[split:]])


def move(library: Library, list_id: int, entry_ids: Sequence[int], before: Heading | None) -> None:
    """Put papers' entries, in the order given, before another entry or a heading, or at the very end."""
    with writing(library, list_id, "Reorder") as db:
        headings = {entry.id for entry in lists.sections(db, list_id)}
        _move(db, list_id, [entry for entry in entry_ids if entry not in headings], before)


def move_sections(library: Library, list_id: int, sections: Sequence[int], before: Heading) -> None:
    """Put sections, with their papers, before another heading."""
    with writing(library, list_id, "Reorder") as db:
        _require_heading(db, list_id, before)
        _move(db, list_id, _with_their_papers(db, list_id, sections), before)


def nudge(library: Library, list_id: int, entry_ids: Sequence[int], *, up: bool) -> None:
    """Move entries by one place. A section's heading takes its papers along, past a whole section."""
    with writing(library, list_id, "Reorder") as db:
        chosen, order = set(entry_ids), lists.order(db, list_id)
        blocks = list(_movable_blocks(db, list_id, chosen))
        for upper in range(len(blocks) - 1) if up else reversed(range(len(blocks) - 1)):
            lower = upper + 1
            mover, neighbour = (blocks[lower], blocks[upper]) if up else (blocks[upper], blocks[lower])
            if mover[0] in chosen and neighbour[0] not in chosen:
                blocks[upper], blocks[lower] = blocks[lower], blocks[upper]
        # What is in no block keeps its place.
        rearranged = [entry for block in blocks for entry in block]
        movable, in_new_order = set(rearranged), iter(rearranged)
        moved = [next(in_new_order) if entry in movable else entry for entry in order]
        # A heading that has made way for a paper must not have passed one that is in the trash.
        headings = set(_headings(db, list_id))
        was, now = _section_numbers(order, headings), _section_numbers(moved, headings)
        moved.sort(key=lambda entry: ((now if entry in movable else was)[entry], entry not in headings))
        lists.arrange(db, list_id, moved)


def add_sections(library: Library, list_id: int, names: Sequence[str]) -> list[int]:
    """Add empty sections after the others. If they are the first, the list's papers become unplaced."""
    with writing(library, list_id, f"Add {counted(len(names), 'section')} to") as db:
        order = lists.order(db, list_id)
        split = order.index(UNPLACED)
        placed, unplaced = order[:split], order[split + 1 :]
        if not lists.has_sections(db, list_id):
            placed, unplaced = [], placed + unplaced
        added = [lists.append_section(db, list_id, _section_name(name)) for name in names]
        lists.arrange(db, list_id, [*placed, *added, UNPLACED, *unplaced])
        return added


def add_section(library: Library, list_id: int, name: str, before: int | None = None) -> int:
    """Start a section at an entry, so that it holds the papers from there to the next heading or the end.

    Without an entry it is empty, and comes after the other sections.
    """
    with writing(library, list_id, "Add a section to") as db:
        order = lists.order(db, list_id)
        section = lists.append_section(db, list_id, _section_name(name))
        pile = order.index(UNPLACED)
        start = order.index(before) if before is not None and before in order else pile
        if start > pile:  # the unplaced papers above the entry go on waiting
            order = [*order[:pile], section, *order[start:], *order[pile:start]]
        else:
            order.insert(start, section)
        lists.arrange(db, list_id, order)
        return section


def move_to_section(library: Library, list_id: int, papers: Sequence[int], section: Heading | str) -> Heading:
    """Move papers to the end of a section, or of a new last one with this name. Return the section."""
    with writing(library, list_id, f"Move {counted(len(papers))} within"):
        if isinstance(section, str):
            (section,) = add_sections(library, list_id, [section])
        add(library, list_id, papers, section=section)
        return section


def rename_section(library: Library, section: int, name: str) -> None:
    with library.store.write("Rename section") as db:
        lists.set_text(db, section, _section_name(name))


def set_remark(
    library: Library,
    list_id: int,
    paper: int,
    remark: str,
    undo_group: str = "",
    replacing: str | None = None,
) -> str:
    """As `notes.set_note`, for the remark on a paper in a list."""
    joins = f"remark:{list_id}:{paper}:{undo_group}" if undo_group else ""
    with library.store.write("Edit remark", joins) as db:
        by_list = {reading_list.id: entry for reading_list, entry in lists.places(db, paper)}
        entry = by_list.get(list_id)
        if entry is None:
            raise NotFoundError(f"That paper is not in “{require(db, list_id).name}”.")
        if replacing is not None:
            remark = notes.reconciled(remark, replacing, entry.text, " / ")
        lists.set_text(db, entry.id, remark)
        return storable(remark)


@contextmanager
def writing(library: Library, list_id: int, action: str, joins: str = "") -> Iterator[Db]:
    """A write to a list that must exist. Its undo step is labelled with the action and the list's name."""
    with library.store.write(f"{action} “{load(library, list_id).name}”", joins) as db:
        require(db, list_id)
        yield db


def require(db: Db, list_id: int) -> ReadingList:
    """The list; raises NotFoundError if it has been deleted."""
    if found := lists.load(db, list_id):
        return found
    raise NotFoundError("That list no longer exists.")


def require_entries(db: Db, list_id: int, papers: Sequence[int]) -> list[int]:
    """The ids of the papers' entries; raises NotFoundError if one of them is not in the list."""
    found = lists.entries_of(db, list_id, papers)
    if len(found) < len(papers):
        which = "That paper is" if len(papers) == 1 else "Some of those papers are"
        raise NotFoundError(f"{which} not in “{require(db, list_id).name}”.")
    return found


def _refuse_taken(db: Db, name: str) -> None:
    if named.find(db, "lists", name):
        raise InputError(f"There is already a list “{name}”.")


def _name_for_copy(db: Db, name: str) -> str:
    candidate, number = f"{name} (copy)", 1
    while named.find(db, "lists", candidate):
        number += 1
        candidate = f"{name} (copy {number})"
    return candidate


def _section_name(name: str) -> str:
    if folded(name) == folded(UNPLACED.value):
        raise InputError(f"“{UNPLACED.value}” is kept for the papers without a section. Choose another name.")
    return tidy_name(name, "section")


def _headings(db: Db, list_id: int) -> list[Heading]:
    return [*(entry.id for entry in lists.sections(db, list_id)), UNPLACED]


def _section_numbers(order: lists.Order, headings: set[Heading]) -> dict[Heading, int]:
    return dict(zip(order, accumulate(int(entry in headings) for entry in order), strict=True))


def _require_heading(db: Db, list_id: int, heading: Heading) -> list[Heading]:
    """All of the list's headings, in order. Raises NotFoundError if this one is not among them."""
    headings = _headings(db, list_id)
    if heading not in headings:
        raise NotFoundError("That section no longer exists.")
    return headings


def _heading_after(db: Db, list_id: int, heading: Heading) -> Heading | None:
    headings = _require_heading(db, list_id, heading)
    return None if heading is UNPLACED else headings[headings.index(heading) + 1]


def _whole_sections(db: Db, list_id: int) -> list[list[int]]:
    """For each section, its heading's id and those of its entries, trashed papers included."""
    headings = {entry.id for entry in lists.sections(db, list_id)}
    blocks: list[list[int]] = []
    for entry in lists.order(db, list_id):
        if entry is UNPLACED:
            break
        if entry in headings:
            blocks.append([entry])
        elif blocks:
            blocks[-1].append(entry)
    return blocks


def _with_their_papers(db: Db, list_id: int, sections: Sequence[int]) -> list[int]:
    return [entry for block in _whole_sections(db, list_id) if block[0] in sections for entry in block]


def _movable_blocks(db: Db, list_id: int, chosen: set[int]) -> Sequence[Sequence[Heading]]:
    """What moves together: whole sections if a heading is chosen, else each row on show alone."""
    sections = _whole_sections(db, list_id)
    if any(block[0] in chosen for block in sections):
        return sections
    rows: list[Heading | None] = []
    for group in grouped(lists.entries(db, list_id)):
        rows += [group.heading, *(entry.id for entry in group.entries)]
    return [[row] for row in rows if row is not None]


def _move(db: Db, list_id: int, entry_ids: Sequence[int], before: Heading | None) -> None:
    order = lists.order(db, list_id)
    moving = set(entry_ids).intersection(order)
    split = order.index(before) if before is not None and before in order else len(order)
    head = [entry for entry in order[:split] if entry not in moving]
    middle = [entry for entry in dict.fromkeys(entry_ids) if entry in moving]
    tail = [entry for entry in order[split:] if entry not in moving]
    lists.arrange(db, list_id, [*head, *middle, *tail])
