"""Writing a list as a list file, and taking one in."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.formats.list_file import reader, records
from longlist.formats.list_file.content import AS_WRITTEN, GUESSED_TITLE, RECORD, Kind, Private, papers_in
from longlist.formats.list_file.differences import Comparison, Difference, Effect, summary
from longlist.formats.list_file.state import ListFile, without_field
from longlist.formats.reading import open_input
from longlist.library import Library
from longlist.library.organising import field_texts, reading_lists
from longlist.library.sharing import entries, local_list, merge_plan, private_work
from longlist.library.sharing.ledger import Ledger
from longlist.library.sharing.merge_plan import MergePlan
from longlist.library.sharing.paper_records import PaperStorer
from longlist.model.details import ABSTRACT, KEY
from longlist.model.errors import InputError
from longlist.model.export import ExportOptions
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem
from longlist.storage import changes, lists, shared_lists
from longlist.storage.values import Db

_Basis = tuple[changes.Revision, str]
"""The library's revision and the list's ledger. A plan holds while they stay the same."""

_MOST_NAMED = 3
_WORTH_A_COPY = 500  # rows


@dataclass(frozen=True, slots=True)
class Merge:
    """What taking a file would change, or has changed."""

    list_id: int | None  # None while the library does not have the list
    name: str
    is_new: bool
    papers: int  # in the file
    new_papers: int  # that the library does not have
    differences: tuple[Difference, ...]
    notices: tuple[str, ...] = ()
    import_id: int | None = None
    identified: int = 0
    updated: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.is_new or self.differences)

    @property
    def conflicts(self) -> list[Difference]:
        return [one for one in self.differences if one.effect is Effect.CONFLICT]

    @property
    def summary(self) -> str:
        return f"a new list of {counted(self.papers)}" if self.is_new else summary(self.differences)


def text_in(source: Path | bytes, encoding: str = "") -> str:
    """Of a list file, or of its content. Raises InputError if that cannot be read."""
    if isinstance(source, bytes):
        return reader.text_in(InputFile(io.BytesIO(source), "", len(source), encoding))
    with open_input(source, ReadOptions(encoding=encoding)) as opened:
        return reader.text_in(opened)


def problem_of(name: str, error: InputError) -> Problem:
    return Problem(name, error.line if isinstance(error, LineError) else None, str(error))


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name, and the line if it is known, in front of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(str(problem_of(name, error))) from None


def outgoing(library: Library, list_id: int, options: ExportOptions) -> tuple[ListFile, list[Paper]]:
    """The list as a file, and its papers. Its edits go on record as shared, which is no undo step."""
    author = _author(library)
    while True:
        with library.store.read() as db:
            stored, uid = local_list.fetch(db, list_id), lists.uid(db, list_id)
        local = local_list.with_edits(stored, author)
        if len(local.papers) > reader.MOST_PAPERS:
            raise InputError(f"A list file may have {reader.MOST_PAPERS:,} papers, and this list has more.")
        works = {row_id: records.private_of(paper, options) for row_id, paper in local.papers.items()}
        private = {row_id: work for row_id, work in works.items() if work != Private()}
        exchanged = local.ledger.exchanged | {
            row_id: sorted(private_work.marks_of(work).union(local.ledger.exchanged.get(row_id, ())))
            for row_id, work in private.items()
        }
        if _replace_ledger(library, list_id, stored.ledger, replace(local.ledger, exchanged=exchanged)):
            state = local.state if options.abstracts else without_field(local.state, ABSTRACT)
            return ListFile(uid, state, private), list(local.papers.values())


def preview(library: Library, file: ListFile, progress: Progress = silently) -> Merge:
    with _reading(library, file) as db:
        return _merge(db, merge_plan.plan(db, file, _author(library), progress))


def take_if_empty(library: Library, file: ListFile, progress: Progress = silently) -> Merge:
    """As `preview`. If the list would stay as it is, the file's history is remembered, with no undo step."""
    return _plan_or_remember(library, file, progress)[0]


def take(
    library: Library, file: ListFile, name: str, joins: str = "", progress: Progress = silently
) -> Merge:
    """Merges the file of this name into its list, or makes that list, as one undo step."""
    merge, plan, planned_on = _plan_or_remember(library, file, progress)
    if merge.is_empty:
        return merge
    with library.store.bulk_write(f"Import {PurePath(name).name}", joins, len(file.state)) as db:
        if planned_on != _basis(db, plan):
            plan = merge_plan.plan(db, file, _author(library), progress)
        storer = PaperStorer(db, plan, name)
        storer.store(progress)
        list_id, ledger = entries.store(db, plan, storer.papers)
        for row_id, work in plan.private.items():
            private_work.add(db, storer.papers[row_id], work)
        shared_lists.put_ledger(db, list_id, ledger.as_text())
        notices = [*file.notices, *_kept_here(plan, ledger)]
        if storer.restored:
            notices.append(f"Took {counted(len(storer.restored))} out of the trash for this list.")
        return replace(
            _merge(db, plan),
            list_id=list_id,
            name=reading_lists.require(db, list_id).name,
            notices=tuple(notices),
            import_id=storer.import_id,
            identified=storer.identified,
            updated=storer.updated,
        )


def _plan_or_remember(
    library: Library, file: ListFile, progress: Progress
) -> tuple[Merge, MergePlan, _Basis]:
    with _reading(library, file) as db:
        plan = merge_plan.plan(db, file, _author(library), progress)
        merge, basis = _merge(db, plan), _basis(db, plan)
        if not merge.is_empty or merge.list_id is None:
            return merge, plan, basis
        ledger = entries.ledger_for(db, merge.list_id, plan)
    _replace_ledger(library, merge.list_id, basis[1], ledger)
    return merge, plan, basis


def _reading(library: Library, file: ListFile) -> AbstractContextManager[Db]:
    """Merging a long list takes too long to keep commits waiting."""
    return library.store.long_read() if len(file.state) > _WORTH_A_COPY else library.store.read()


def _basis(db: Db, plan: MergePlan) -> _Basis:
    return changes.revision(db), shared_lists.ledger(db, plan.local.id or 0)


def _merge(db: Db, plan: MergePlan) -> Merge:
    list_id = plan.local.id
    name = reading_lists.require(db, list_id).name if list_id else plan.after[Kind.LIST].fields["name"]
    in_file = sum(
        item.is_present for row_id, item in plan.file.state.items() if row_id.startswith(Kind.PAPER)
    )
    new = len(papers_in(plan.after)) - len(plan.papers)
    return Merge(list_id, name, list_id is None, in_file, new, plan.differences, plan.file.notices)


def _kept_here(plan: MergePlan, ledger: Ledger) -> Iterator[str]:
    """Says where the library has newly come to differ from the file."""
    earlier = {plan.ids[row_id]: own for row_id, own in plan.local.ledger.own_values.items()}
    for row_id, own in ledger.own_values.items():
        new = {name: pair for name, pair in sorted(own.items()) if earlier.get(row_id, {}).get(name) != pair}
        if not new:
            continue
        subject = Comparison(plan.before, plan.after).about(Effect.EDITED, row_id).subject
        if "name" in new:
            yield "Another list is called “{1}”, so this one is “{0}” here.".format(*new["name"])
        if "key" in new and new["key"][1]:
            yield "{2}: It has the key “{0}” here, and “{1}” in the file.".format(*new["key"], subject)
        if names := [
            name for name in new if name not in ("name", KEY, GUESSED_TITLE, AS_WRITTEN) and new[name][1]
        ]:
            labels = [field_texts.label_of(name.removeprefix(RECORD)) for name in names[:_MOST_NAMED]]
            more = ", …" if names[_MOST_NAMED:] else ""
            yield f"{subject}: Your own record is kept where the file’s differs ({', '.join(labels)}{more})."


def _replace_ledger(library: Library, list_id: int, stored: str, ledger: Ledger) -> bool:
    """False if another process has written it since `stored` was read."""
    if (text := ledger.as_text()) == stored:
        return True
    with library.store.housekeeping() as db:
        reading_lists.require(db, list_id)
        if is_unchanged := shared_lists.ledger(db, list_id) == stored:
            shared_lists.put_ledger(db, list_id, text)
        return is_unchanged


def _author(library: Library) -> str:
    """It stands for the library's identity and path, so a copy has another. A file has only digests of it."""
    return library.cache_folder.name
