"""What the commands share: the library, progress on standard error, and papers as text or JSON."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from longlist.cli.annotations import annotations_json
from longlist.cli.quoting import to_paste
from longlist.library import Library
from longlist.library.searching import browsing
from longlist.model.errors import DamagedLibraryError, LonglistError, NotFoundError
from longlist.model.paper import Headline, Paper
from longlist.model.progress import Progress, silently
from longlist.storage.changes import Revision
from longlist.text.plain import to_plain
from longlist.text.standing import type_of

OpenWindow = Callable[[Path, Sequence[Path]], int]

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_BAR_STEPS = 1000


class Console:
    """Commands receive this through `click.pass_obj`."""

    def __init__(self, path: Path, open_window: OpenWindow) -> None:
        self.path = path
        self.open_window = open_window
        self._library: Library | None = None
        self._revision: Revision | None = None
        self._failure = ""

    @property
    def library(self) -> Library:
        if self._library is None:
            self._library = Library(self.path)
            self._revision = browsing.revision(self._library)
        return self._library

    def mark_changed(self) -> None:
        """Makes `close` treat the library as changed, as it must after a restore has replaced the file."""
        self._library, self._revision = self.library, None

    def report_failure(self, error: LonglistError) -> None:
        self._failure = str(error)
        say(f"longlist: {error}")
        if isinstance(error, DamagedLibraryError):
            say(self.recovery_advice())

    def close(self) -> None:
        """If the command changed the library, its linked exports and daily backup are updated first."""
        if self._library is None:
            return
        try:
            with self._library as library:
                if browsing.revision(library) != self._revision:
                    _update_links_and_backup(library)
        except LonglistError as error:
            if str(error) != self._failure:
                say(f"Linked exports and the daily backup were not brought up to date. {error}")

    def recovery_advice(self) -> str:
        from longlist.library.backups import backups

        if backup := backups.newest_good(self.path):
            return (
                f"The file was left as it is. To go back to its newest good backup ({backup}):\n"
                + to_paste(["longlist", "--library", str(self.path), "restore", str(backup.path)])
            )
        return "The file was left as it is. There is no backup of it on this computer."

    def find(self, references: Sequence[str]) -> list[int]:
        """The papers with these ids or citation keys. A number that could be either gets a warning."""
        ids = [browsing.find(self.library, reference) for reference in references]
        for reference, paper in zip(references, ids, strict=True):
            with suppress(NotFoundError):
                if reference.isdigit() and browsing.find(self.library, f"key:{reference}") != paper:
                    say(
                        f"{reference} was taken as an id. For the paper with that key, write key:{reference}."
                    )
        return ids

    def print_papers(self, ids: Sequence[int], as_json: bool) -> None:
        if as_json:
            print_json([paper_json(self.library, paper) for paper in browsing.load(self.library, ids)])
        elif headlines := browsing.headlines(self.library, ids):
            print_text("\n".join(map(line_of, headlines)))


def _update_links_and_backup(library: Library) -> None:
    from longlist.library.backups import backups
    from longlist.library.exporting import linking
    from longlist.storage import backup_files
    from longlist.system import synced_folders

    for link in linking.refresh(library):
        if trouble := linking.trouble(link):
            say(trouble)
    if backups.is_due(library):
        if warning := synced_folders.warning_about(library.path):
            say(warning)
        try:
            backups.back_up(library, backup_files.Occasion.DAILY)
        except LonglistError as error:
            say(f"The daily backup failed. {error}")


def say(message: object) -> None:
    """Writes a message to standard error. Results go to standard output."""
    click.echo(_CONTROL.sub("", str(message)), err=True)


def print_text(text: str) -> None:
    # Imported text must not be able to steer the terminal.
    click.echo(_CONTROL.sub("", text))


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=2))


def print_result(as_json: bool, value: object, lines: Iterable[str] = ()) -> None:
    """Prints the value if JSON was asked for, and otherwise the lines."""
    if as_json:
        print_json(value)
    else:
        for line in lines:
            print_text(line)


def title_of(paper: Paper | Headline) -> str:
    title = paper.title if isinstance(paper, Headline) else paper.citation.full_title
    return to_plain(title) + (" [guess]" if paper.title_is_guess else "")


def line_of(paper: Paper | Headline) -> str:
    return f"{paper.id}\t{paper.key}\t{title_of(paper)}"


def paper_json(library: Library, paper: Paper) -> dict[str, Any]:
    citation = paper.citation
    return {
        "id": paper.id,
        "key": paper.key,
        "title": citation.full_title,
        "title_is_guess": paper.title_is_guess,
        "authors": [author.name for author in citation.authors],
        "abstract": paper.abstract,
        "venue": citation.venue or None,
        "year": citation.year,
        "type": str(type_of(citation)),
        "date": (citation.date and citation.date.iso) or None,
        "url": citation.url or None,
        "tags": [tag.name for tag in paper.tags],
        "note": paper.note,
        "doi": citation.doi or None,
        "decision": str(citation.decision) or None,
        "status": str(paper.status) or None,
        "starred": paper.starred,
        "trashed": paper.trashed,
        "highlights": [
            {"quote": h.quote, "colour": h.colour, "comment": h.comment} for h in paper.highlights
        ],
        "files": [{"path": str(library.path_of(file)), "pages": file.pages} for file in paper.files],
        "annotations": annotations_json(library, paper),
    }


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for each stage, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield silently
        return
    with ExitStack() as stack:
        shown_stage: str | None = None
        bar: Any = None

        def show(stage: str, done: int, total: int) -> None:
            nonlocal shown_stage, bar
            if stage != shown_stage:
                stack.close()  # ends the bar of the stage before
                bar = stack.enter_context(click.progressbar(length=_BAR_STEPS, label=stage, file=sys.stderr))
                shown_stage = stage
            if total:
                bar.update(done * _BAR_STEPS // total - bar.pos)

        yield show
