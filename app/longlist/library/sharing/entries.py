"""Makes a library's list say what a merge says, and remembers the merge."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from longlist.formats.list_file import content, rows
from longlist.formats.list_file.content import (
    ABOVE,
    COLUMNS,
    GUESSED_TITLE,
    SECTIONS,
    TITLE,
    Content,
    Fields,
    Kind,
    by_place,
    is_bibliographic,
    kind_of,
    uid_of,
)
from longlist.formats.list_file.state import Item
from longlist.formats.list_file.versions import joint_of
from longlist.library.organising import notes, reading_lists
from longlist.library.sharing import local_list, private_work
from longlist.library.sharing.ledger import Ledger
from longlist.library.sharing.merge_plan import MergePlan
from longlist.model.details import ABSTRACT, KEY
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.reading_list import UNPLACED, Entry, Heading, Priority
from longlist.storage import list_columns, list_names, lists, named, shared_lists, verdicts
from longlist.storage.values import Db, new_uid


def store(db: Db, plan: MergePlan, papers: Mapping[str, int]) -> tuple[int, Ledger]:
    """`papers` has the library's paper for every row. Returns the list's id and what to remember."""
    list_id, local_ids = _store_list(db, plan), _local_ids(db, plan, papers)
    placed, old_order = by_place(plan.after), lists.order(db, list_id)
    columns = [_column(uid_of(local_ids[one]), plan.after[one].fields) for one in placed[COLUMNS]]
    list_columns.put(db, list_id, columns)

    left = {paper.id for paper in plan.local.papers.values()}.difference(papers.values())
    verdicts.note_removal(db, list_id, left)
    lists.remove(db, lists.entries_of(db, list_id, left))
    listed = {entry.paper for entry in lists.all_entries(db, list_id)}
    lists.append(db, list_id, (papers[one] for one in content.papers_in(plan.after)))
    entry_ids = _store_sections(db, list_id, placed[SECTIONS], local_ids)
    held = {entry.id: entry for entry in lists.all_entries(db, list_id)}
    by_paper = {entry.paper: entry.id for entry in held.values()}
    entry_ids |= {row_id: by_paper[paper] for row_id, paper in papers.items()}

    column_ids = {uid_of(local_ids[one]): one for one in placed[COLUMNS]}
    for row_id, entry_id in entry_ids.items():
        old, fields = held[entry_id], plan.after[row_id].fields
        if old.paper and old.paper in listed and row_id not in plan.before:
            fields = _with_unsent(fields, old, plan.state[row_id], column_ids)
        new = _entry(old, fields, local_ids)
        if old.paper and old.paper not in listed:  # it may have a remark from triage
            new = replace(new, text=notes.both(new.text, old.text, " / "))
        if new != old:
            shared_lists.save_entry(db, new)
    sections = (one for section in placed[SECTIONS] for one in (section, *placed[section]))
    order: lists.Order = [entry_ids[one] for one in (*placed[ABOVE], *sections)]
    order += [UNPLACED, *(entry_ids[one] for one in placed[content.UNPLACED])]
    lists.arrange(db, list_id, _with_hidden(order, old_order, held.keys() - set(order)))
    return list_id, _ledger(db, list_id, plan, local_ids)


def ledger_for(db: Db, list_id: int, plan: MergePlan) -> Ledger:
    """What to remember of a merge that changes nothing in the list."""
    return _ledger(db, list_id, plan, _local_ids(db, plan, plan.papers))


def _store_list(db: Db, plan: MergePlan) -> int:
    fields, list_id = plan.after[Kind.LIST].fields, plan.local.id
    if list_id is None:
        list_id = lists.create(db, list_names.first_free(db, fields["name"], None))
        shared_lists.set_uid(db, "lists", list_id, plan.file.uid)
    elif fields["name"] != plan.before[Kind.LIST].fields["name"]:
        parent = reading_lists.require(db, list_id).parent
        with list_names.kept_right(db):
            named.rename(db, "lists", list_id, list_names.first_free(db, fields["name"], parent, list_id))
    lists.describe(db, list_id, fields.get("description", ""))
    return list_id


def _local_ids(db: Db, plan: MergePlan, papers: Mapping[str, int]) -> dict[str, str]:
    """What the library calls each row. A row that it has keeps its uid, whatever the list calls it now."""
    known, found = plan.local.ledger.local_ids, {row_id: row_id for row_id in plan.state}
    for row_id, item in sorted(plan.local.state.items(), key=lambda pair: pair[1].is_present):
        found[plan.ids[row_id]] = (
            known.get(row_id, row_id) if item.is_present or row_id in known else plan.ids[row_id]
        )
    uids = shared_lists.paper_uids(db, papers.values())
    found |= {row_id: Kind.PAPER.id(uids[paper]) for row_id, paper in papers.items()}
    # Another list has a section's uid if somebody made this file from a copy of that list's.
    new = [one for one in plan.after if kind_of(one) == Kind.SECTION and one not in plan.before]
    taken = shared_lists.taken_entry_uids(db, (uid_of(found[one]) for one in new)) if new else set()
    return found | {one: Kind.SECTION.id(new_uid()) for one in new if uid_of(found[one]) in taken}


def _store_sections(db: Db, list_id: int, wanted: list[str], local_ids: Mapping[str, str]) -> dict[str, int]:
    held = {uid: entry for entry, uid in lists.section_uids(db, list_id).items()}
    entry_ids = {}
    for row_id in wanted:
        uid = uid_of(local_ids[row_id])
        if uid not in held:
            held[uid] = lists.append_section(db, list_id, "")
            shared_lists.set_uid(db, "entries", held[uid], uid)
        entry_ids[row_id] = held.pop(uid)
    lists.remove(db, held.values())
    return entry_ids


def _column(uid: str, fields: Fields) -> ListColumn:
    return ListColumn(uid, fields["name"], ColumnKind(fields["kind"]), tuple(fields.get("choices", ())))


def _entry(old: Entry, fields: Fields, local_ids: Mapping[str, str]) -> Entry:
    if old.is_section:
        day = datetime.date.fromisoformat(fields["date"]) if "date" in fields else None
        return replace(old, text=fields["name"], date=day, description=fields.get("description", ""))
    return replace(
        old,
        text=fields.get("remark", ""),
        presenter=fields.get("presenter", ""),
        priority=Priority(fields.get("priority", "")),
        cells={
            uid_of(local_ids[name]): fields[name] for name in sorted(fields) if kind_of(name) == Kind.COLUMN
        },
    )


def _with_unsent(fields: Fields, hidden: Entry, item: Item, column_ids: Mapping[str, str]) -> Fields:
    """An entry that comes out of the trash keeps what was typed in it and has never gone out."""
    cells = {column_ids[uid]: cell for uid, cell in hidden.cells.items() if uid in column_ids}
    return fields | {
        name: notes.both(fields.get(name, ""), text, " / ")
        for name, text in {"remark": hidden.text, "presenter": hidden.presenter, **cells}.items()
        if text and not item.get(name).has_replaced(text)
    }


def _with_hidden(order: lists.Order, old_order: lists.Order, hidden: set[int]) -> lists.Order:
    """The entries of papers in the trash stay behind the entry that they followed."""
    followers: defaultdict[Heading | None, lists.Order] = defaultdict(list)
    staying = set(order)
    leader = None
    for entry in old_order:
        if entry in hidden:
            followers[leader].append(entry)
        elif entry in staying:
            leader = entry
    return [*followers[None], *(one for entry in order for one in (entry, *followers[entry]))]


def _ledger(db: Db, list_id: int, plan: MergePlan, local_ids: Mapping[str, str]) -> Ledger:
    here = rows.rows_of(local_list.contents_of(db, list_id))
    own_values = {}
    for row_id, row in plan.after.items():
        ours, shared = here[local_ids[row_id]].fields, row.fields
        names = {"name"} if row_id == Kind.LIST else set(filter(is_bibliographic, {*ours, *shared}))
        # The other side should get a title, an abstract or a key that only this library knows.
        if TITLE in ours and TITLE not in shared:
            names &= {KEY}
        names -= {ABSTRACT, KEY, GUESSED_TITLE} - shared.keys()
        pairs = {name: [ours.get(name, ""), shared.get(name, "")] for name in names}
        if differing := {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}:
            own_values[row_id] = differing
    exchanged = defaultdict(set)
    for row_id, marks in plan.local.ledger.exchanged.items():
        exchanged[plan.ids.get(row_id, row_id)].update(marks)
    for row_id, work in plan.file.private.items():
        if plan.ids[row_id] in plan.after:
            exchanged[plan.ids[row_id]] |= private_work.marks_of(work)
    return Ledger(
        plan.state,
        {row_id: local for row_id, local in local_ids.items() if row_id != local},
        own_values,
        {row_id: sorted(marks) for row_id, marks in exchanged.items()},
        _conflicts(plan, local_ids, here),
    )


def _conflicts(
    plan: MergePlan, local_ids: Mapping[str, str], here: Content
) -> dict[str, dict[str, list[str]]]:
    """The joined texts that the list shows now, and those that it showed earlier."""
    found = {row_id: dict(noted) for row_id, noted in plan.local.ledger.conflicts.items() if row_id in here}
    for row_id, row in plan.after.items():
        for name in filter(joint_of, row.fields):
            if len(texts := plan.state[row_id].get(name).rivals) > 1:
                noted, field = found.setdefault(local_ids[row_id], {}), local_ids.get(name, name)
                before = plan.before[row_id].fields.get(name, "") if row_id in plan.before else ""
                ours = (one for one in (before, *noted.get(field, ())[:1]) if one in texts)
                noted[field] = [next(ours, ""), *texts]
    return found
