"""The texts that a merge has left side by side in a list, and settling on one of them or on both."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from longlist.formats.list_file import rows
from longlist.formats.list_file.content import Kind, kind_of, uid_of
from longlist.formats.list_file.differences import Comparison, Effect
from longlist.formats.list_file.versions import joint_of
from longlist.library import Library
from longlist.library.organising import own_columns, planning, reading_lists
from longlist.library.sharing import local_list
from longlist.library.sharing.ledger import DAMAGED
from longlist.model.errors import DamagedLibraryError, NotFoundError
from longlist.storage import list_columns, lists, shared_lists
from longlist.storage.values import Db


@dataclass(frozen=True, slots=True)
class Conflict:
    row_id: str
    field: str
    subject: str  # a paper's title, or words such as "Section “Week 1”"
    label: str  # of the field
    texts: tuple[str, ...]
    yours: str  # empty if none of them is
    paper: int | None

    @property
    def both(self) -> str:
        """Joined otherwise than by the merge, so that keeping both is an edit and goes out as one."""
        if self.field == "description":
            return "\n".join(self.texts)
        are_sentences = self.field == "remark" and all(one.endswith((".", "!", "?")) for one in self.texts)
        return (" " if are_sentences else "; ").join(self.texts)


def unsettled(library: Library, list_id: int) -> list[Conflict]:
    """A conflict is unsettled while its field reads as the merge left it."""
    with library.store.read() as db:
        return list(_unsettled(db, list_id))


def settle(library: Library, list_id: int, conflict: Conflict, text: str) -> None:
    with reading_lists.writing(library, list_id, "Settle a conflict in") as db:
        # Its words may have changed, since settling another conflict can rename its section or column.
        standing = ((one.row_id, one.field, one.texts) for one in _unsettled(db, list_id))
        if (conflict.row_id, conflict.field, conflict.texts) not in standing:
            raise NotFoundError("That text has changed meanwhile, so it was left as it is.")
        field, uid = conflict.field, uid_of(conflict.row_id)
        if paper := conflict.paper:
            if field == "remark":
                reading_lists.set_remark(library, list_id, paper, text)
            elif field == "presenter":
                planning.set_presenter(library, list_id, [paper], text)
            else:
                own_columns.set_cell(library, list_id, [paper], uid_of(field), text, as_it_is=True)
        elif kind_of(conflict.row_id) == Kind.SECTION:
            section = next(entry for entry, one in lists.section_uids(db, list_id).items() if one == uid)
            (lists.set_text if field == "name" else lists.set_description)(db, section, text)
        elif kind_of(conflict.row_id) == Kind.COLUMN:
            column = next(one for one in list_columns.of_list(db, list_id) if one.uid == uid)
            own_columns.change_column(library, list_id, replace(column, name=text))
        else:
            (reading_lists.rename if field == "name" else reading_lists.describe)(library, list_id, text)


def _unsettled(db: Db, list_id: int) -> Iterator[Conflict]:
    if not (noted := _noted(db, list_id)):
        return
    # A paper may have been merged into another since.
    uids = {row_id: uid_of(row_id) for row_id in noted if kind_of(row_id) == Kind.PAPER}
    by_paper = {shared_lists.paper_with_uid(db, uid): noted[row_id] for row_id, uid in uids.items()}
    contents = local_list.contents_of(db, list_id, only=by_paper)
    papers = {rows.paper_id(item): item.paper.id for _, item in contents.items()}
    words = Comparison({}, content := rows.rows_of(contents))
    for row_id, row in content.items():
        paper = papers.get(row_id)
        for name, (yours, *texts) in (by_paper[paper] if paper else noted.get(row_id, {})).items():
            if row.fields.get(name) == joint_of(name).join(texts):
                subject = words.about(Effect.CONFLICT, row_id).subject
                yield Conflict(row_id, name, subject, words.label(name), tuple(texts), yours, paper)


def _noted(db: Db, list_id: int) -> dict[str, dict[str, list[str]]]:
    """As `Ledger.conflicts`, without the time that reading a long history takes."""
    try:
        return {
            row_id: {name: [str(yours), *map(str, texts)] for name, (yours, *texts) in fields.items()}
            for row_id, fields in json.loads(shared_lists.conflicts(db, list_id) or "{}").items()
        }
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedLibraryError(DAMAGED) from error
