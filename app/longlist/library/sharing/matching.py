"""Finds the library's paper for each paper of a merged list, so that none is doubled."""

from collections.abc import Iterator

from longlist.catalogues.sameness import are_unrelated, have_other_dois, share_an_author
from longlist.formats.list_file import records
from longlist.formats.list_file.content import Fields, Kind, is_bibliographic, kind_of, uid_of
from longlist.formats.list_file.state import State, all_ids, present_ids
from longlist.library.drafts import Draft, draft_of
from longlist.library.duplicates.incoming import repeated_papers
from longlist.library.duplicates.namesakes import Namesakes
from longlist.library.sharing.local_list import LocalList
from longlist.model.progress import Progress
from longlist.model.record import Record
from longlist.storage import imports, papers, shared_lists
from longlist.storage.values import Db


def matches(db: Db, local: LocalList, theirs: State, state: State, progress: Progress) -> dict[str, int]:
    """By the ids of `state`, which is the merge with `theirs`. Several rows may be one paper."""
    ids, found = all_ids(state), dict[str, int]()

    def unlikeness(row_id: str) -> tuple[int, str]:
        ours, merged = local.state[row_id], state[ids[row_id]]
        names = filter(is_bibliographic, ours.values)
        return sum(ours.get(name).rivals != merged.get(name).rivals for name in names), row_id

    # Of two papers that the other side has merged, the one with the record that it chose stays in the list.
    for row_id in sorted(local.papers, key=unlikeness):
        if state[ids[row_id]].is_present:
            found.setdefault(ids[row_id], local.papers[row_id].id)
    unknown = []
    for row_id, item in sorted(state.items()):
        if kind_of(row_id) == Kind.PAPER and item.is_present and row_id not in found:
            own = (row_id, *sorted(item.aliases))
            uids = (uid_of(one) for one in (*filter(None, map(local.ledger.local_ids.get, own)), *own))
            if paper := next(filter(None, (shared_lists.paper_with_uid(db, uid) for uid in uids)), None):
                found[row_id] = paper
            else:
                unknown.append(row_id)
    # What the sender lists as two papers stays two, however alike they are.
    taken = {found.get(ids[row_id]) for row_id in present_ids(theirs)}
    is_empty, namesakes = not papers.count(db), Namesakes(db)
    for number, row_id in enumerate([] if is_empty else unknown):
        progress("Comparing", number, len(unknown))
        alike = _alike(db, draft_from(state[row_id].fields()), namesakes)
        if paper := next((one for one in alike if one not in taken), None):
            found[row_id] = paper
            taken.add(paper)
    return found


def draft_from(fields: Fields) -> Draft:
    record = Record(records.citation_in(fields), fields.get("abstract", ""), fields.get("key", ""))
    return draft_of(record, "", "")


def _alike(db: Db, draft: Draft, namesakes: Namesakes) -> Iterator[int]:
    """The surest first."""
    yield from repeated_papers(db, draft, namesakes)
    new = draft.citation
    if (new.title or draft.abstract) and (paper := imports.paper_from(db, draft.digest)):
        yield paper
    # One side may have no more than the title, or have corrected it.
    for same in (
        papers.with_print(db, "title_print", draft.rows.title_print, 2),
        papers.with_doi(db, new.doi),
    ):
        if len(same) == 1:
            held = papers.details(db, same[0])
            old = held.citation
            if have_other_dois(old, new) or are_unrelated(held.abstract, draft.abstract):
                continue
            is_bare = not (old.authors or held.abstract) or not (new.authors or draft.abstract)
            is_same_year = not (old.year and new.year) or old.year == new.year
            has_same_doi = bool(old.doi and new.doi and old.authors and new.authors)
            if is_same_year and (share_an_author(old, new) if has_same_doi else is_bare):
                yield same[0]
