"""A library's list in the terms of a list file, with the edits made since it was last shared."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

from longlist.formats.list_file import merging, rows
from longlist.formats.list_file.content import Kind, Row, digest, filled, kind_of, uid_of
from longlist.formats.list_file.state import Item, State, all_ids, stamped
from longlist.library.organising import reading_lists
from longlist.library.sharing.ledger import Ledger
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.paper import Paper
from longlist.model.reading_list import grouped
from longlist.storage import list_columns, lists, papers, shared_lists
from longlist.storage.values import Db


@dataclass(frozen=True, slots=True)
class LocalList:
    """Without an id it is a list that the library does not have yet."""

    id: int | None = None
    ledger: Ledger = field(default_factory=Ledger)  # its history has every edit so far
    papers: Mapping[str, Paper] = field(default_factory=dict)  # by the id of their row

    @property
    def state(self) -> State:
        return self.ledger.history


@dataclass(frozen=True, slots=True)
class Stored:
    """All that has to be read of a list, so that the slow comparison with its ledger needs no lock."""

    id: int
    ledger: str
    contents: Contents
    earlier_uids: Mapping[int, list[str]]  # by paper


def fetch(db: Db, list_id: int) -> Stored:
    contents = contents_of(db, list_id)
    earlier = shared_lists.earlier_uids(db, (paper.id for paper in contents.papers))
    return Stored(list_id, shared_lists.ledger(db, list_id), contents, earlier)


def with_edits(stored: Stored, author: str) -> LocalList:
    """`author` tells this library's edits from the same edits in another."""
    ledger, here = Ledger.from_text(stored.ledger), rows.rows_of(stored.contents)
    found = {rows.paper_id(item): item.paper for _, item in stored.contents.items()}
    aliases = {local: list(map(Kind.PAPER.id, stored.earlier_uids[one.id])) for local, one in found.items()}
    history, ids = _with_row_ids(ledger, {local: aliases.get(local, []) for local in here})

    content, own_values = rows.renamed(here, ids), {}
    for row_id in ledger.own_values.keys() & content.keys():
        row = content[row_id]
        pairs = ledger.own_values[row_id].items()
        if unedited := {name: pair for name, pair in pairs if row.fields.get(name, "") == pair[0]}:
            own_values[row_id] = unedited
            shared = {name: value for name, (_, value) in unedited.items()}
            content[row_id] = Row(filled(row.fields | shared), row.within)
    local_ids = ledger.local_ids | {row_id: local for local, row_id in ids.items()}
    ledger = replace(
        ledger,
        history=stamped(content, history, author),
        local_ids={row_id: local for row_id, local in local_ids.items() if row_id != local},
        own_values=own_values,
    )
    return LocalList(stored.id, ledger, {ids[local]: paper for local, paper in found.items()})


def contents_of(db: Db, list_id: int, only: Container[int | None] | None = None) -> Contents:
    """Without the papers in the trash, which count as removed. `only` leaves out all other papers too."""
    reading_list, groups = reading_lists.require(db, list_id), grouped(lists.entries(db, list_id))
    ids = [entry.paper or 0 for group in groups for entry in group.entries]
    ids = ids if only is None else [paper for paper in ids if paper in only]
    loaded, uids = {paper.id: paper for paper in papers.load(db, ids)}, shared_lists.paper_uids(db, ids)
    section_uids = lists.section_uids(db, list_id)
    sections = []
    for group in groups:
        items = tuple(
            ExportedPaper(
                loaded[one.paper], one.text, (), one.presenter, one.priority, one.cells, uids[one.paper]
            )
            for one in group.entries
            if one.paper and one.paper in loaded
        )
        uid = section_uids[group.heading] if isinstance(group.heading, int) else ""
        sections.append(Section(group.name, items, group.date, group.description, uid))
    columns = tuple(list_columns.of_list(db, list_id))
    return Contents(reading_list.name, tuple(sections), reading_list.description, columns=columns)


def _with_row_ids(ledger: Ledger, aliases: Mapping[str, list[str]]) -> tuple[State, dict[str, str]]:
    """The id in the history of each of the library's rows, which come with the ids merged into them.

    Also returns the history, in which papers that have been merged here since are one row.
    """
    history, known = dict(ledger.history), all_ids(ledger.history)
    standing_for = defaultdict(list)
    for row_id in sorted(history):
        standing_for[ledger.local_ids.get(row_id, row_id)].append(row_id)
    ids, merged = {}, []
    for local, others in aliases.items():
        if found := [row_id for one in (local, *others) for row_id in standing_for.pop(one, ())]:
            present = [row_id for row_id in found if history[row_id].is_present]
            ids[local] = min(present or found)
            merged += [present] if len(present) > 1 else []
    taken = {*ids.values(), *(row_id for group in merged for row_id in group)}
    for local in (one for one in aliases if one not in ids):
        row_id = local
        while known.get(row_id) in taken:  # a merge of two papers was undone, so one needs a row of its own
            row_id = Kind(kind_of(local)).id(digest(uid_of(row_id)))
        if row_id not in known:
            row_id, *others = sorted((row_id, *(one for one in aliases[local] if one not in known)))
            history[row_id] = Item({}, frozenset(others))
            known |= dict.fromkeys((row_id, *others), row_id)
        ids[local] = known[row_id]
        taken.add(ids[local])
    return merging.united(history, merged) if merged else history, ids
