"""Works out what taking a list file would change, without changing anything."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from longlist.formats.list_file import differences, merging, rows
from longlist.formats.list_file.content import Content, Private
from longlist.formats.list_file.differences import Comparison, Difference, Effect
from longlist.formats.list_file.state import ADDED, PLACE, ListFile, State, all_ids, content_of
from longlist.library.sharing import local_list, matching, private_work
from longlist.library.sharing.local_list import LocalList
from longlist.model.details import KEY
from longlist.model.progress import Progress
from longlist.storage import keys, lists, papers
from longlist.storage.values import Db


@dataclass(frozen=True, slots=True)
class MergePlan:
    """Rows go by their ids in `state`, except in `file` and `local`."""

    file: ListFile
    local: LocalList
    state: State
    ids: dict[str, str]  # by any id that a row has had
    before: Content
    after: Content
    papers: dict[str, int]  # those that the library has
    twice_added: set[str]  # papers that both sides have added, each from a record of its own
    conflicts: list[tuple[str, str]]  # rows and fields
    private: dict[str, Private]  # what is new to the library
    differences: tuple[Difference, ...] = ()


def plan(db: Db, file: ListFile, author: str, progress: Progress) -> MergePlan:
    list_id = lists.with_uid(db, file.uid)
    local = local_list.with_edits(local_list.fetch(db, list_id), author) if list_id else LocalList()
    state, kept = merging.merged(local.state, file.state)
    found = matching.matches(db, local, file.state, state, progress)
    rows_of_paper = defaultdict(list)
    for row_id, paper in found.items():
        rows_of_paper[paper].append(row_id)
    state = merging.with_one_paper(state, [group for group in rows_of_paper.values() if len(group) > 1])

    ids, known = all_ids(state), all_ids(local.state)
    found = {ids[row_id]: paper for row_id, paper in found.items()}
    doubles = {
        row_id for row_id, paper in local.papers.items() if found.get(ids[row_id], paper.id) != paper.id
    }
    ours = content_of(local.state) if list_id else {}
    shown = {row_id: row for row_id, row in ours.items() if row_id not in doubles}
    old = {ids[row_id]: local.state[row_id] for row_id in shown}
    compared = Comparison(rows.renamed(shown, ids), content_of(state))
    twice_added = {
        row_id
        for row_id in found.keys() & old.keys()
        if not known.keys() >= {row_id, *state[row_id].aliases}
        and len(state[row_id].get(ADDED).standing) > len(old[row_id].get(ADDED).standing)
    }
    conflicts = [pair for pair in differences.new_conflicts(old, state) if pair[0] in compared.after]
    conflicts = [(row_id, name) for row_id, name in conflicts if name in compared.after[row_id].fields]
    private = _new_work(db, file, local, ids, {row_id: found.get(row_id) for row_id in compared.after})

    before, after = compared.before, compared.after
    made = MergePlan(file, local, state, ids, before, after, found, twice_added, conflicts, private)
    return replace(made, differences=_in_words(db, made, old, {ids[one] for one in kept}))


def _in_words(db: Db, made: MergePlan, old: State, kept: set[str]) -> tuple[Difference, ...]:
    """`old` has the library's rows. `kept` are those that one side removed and the other edited."""
    compared, explained = Comparison(made.before, made.after), set(made.conflicts)
    said = [compared.conflict(made.state, *pair) for pair in sorted(made.conflicts)]
    for row_id, difference in compared.rival_moves(old, made.state):
        said.append(difference)
        explained.add((row_id, PLACE))
    for row_id in sorted(kept):
        who = "The other side removed it, and you" if row_id in old else "You removed it, and the other side"
        said.append(compared.about(Effect.CONFLICT, row_id, f"{who} edited it. It is kept."))
        explained.add((row_id, ""))
    for row_id in sorted(made.papers.keys() & old.keys()):
        key, paper = made.after[row_id].fields.get(KEY), made.papers[row_id]
        if key in (None, made.before[row_id].fields.get(KEY)) or keys.may_improve(db, paper):
            continue
        if keys.is_frozen(db, paper) or row_id in made.twice_added:
            said.append(
                compared.about(Effect.EDITED, row_id, f"Its key in the file is “{key}”. Yours stays.")
            )
            explained.add((row_id, KEY))
    said += compared.changes(explained)
    listed = Counter(made.ids[row_id] for row_id, item in made.local.state.items() if item.is_present)
    for row_id in (one for one in made.after if listed[one] > 1):
        said.append(compared.about(Effect.REMOVED, row_id, "It was in the list twice, and stays once"))
    for row_id, work in made.private.items():
        said.append(compared.about(Effect.EDITED, row_id, private_work.described(work)))
    return tuple(sorted(said, key=lambda one: list(Effect).index(one.effect)))


def _new_work(
    db: Db, file: ListFile, local: LocalList, ids: dict[str, str], listed: dict[str, int | None]
) -> dict[str, Private]:
    exchanged: defaultdict[str, list[str]] = defaultdict(list)
    for row_id, marks in local.ledger.exchanged.items():
        exchanged[ids.get(row_id, row_id)] += marks
    brought = {ids[row_id]: work for row_id, work in file.private.items() if ids[row_id] in listed}
    held = {paper.id: paper for paper in papers.load(db, [listed[row_id] or 0 for row_id in brought])}
    new = {
        row_id: private_work.new_to(held.get(listed[row_id] or 0), work, exchanged[row_id])
        for row_id, work in brought.items()
    }
    return {row_id: work for row_id, work in new.items() if work != Private()}
