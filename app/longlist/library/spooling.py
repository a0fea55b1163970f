"""Reads everything that is to be imported before the library is locked, and keeps it on disk if it is
large.
"""

import multiprocessing
import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import accumulate
from multiprocessing.connection import Connection
from pathlib import Path

from longlist.domain.errors import SystemFaultError
from longlist.domain.progress import Progress, silently
from longlist.domain.record import Problem, Record
from longlist.formats.reading import ReadOptions, read_file
from longlist.library.drafts import Draft, draft_of
from longlist.processes import leave_with_parent

Files = Sequence[tuple[Path, ReadOptions]]

_BATCH = 500
_IN_MEMORY = 64 << 20
_WORTH_A_HELPER = 2 << 20  # bytes, on each side


class Spool:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.size = 0
        self._lengths: list[int] = []
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def close(self) -> None:
        self._file.close()

    def add(self, name: str, items: Iterable[Record | Problem]) -> None:
        batch: list[Draft] = []
        origin = f"{Path(name).name}, {date.today()}"
        for item in items:
            if isinstance(item, Problem):
                self.problems.append(item)
                continue
            batch.append(draft_of(item, name, origin))
            self.size += 1
            if len(batch) == _BATCH:
                self._keep(pickle.dumps(batch))
                batch = []
        self._keep(pickle.dumps(batch))

    def add_files(self, files: Files, progress: Progress) -> None:
        """Of many large files, another process reads the second half."""
        if not (half := _half_way(files)):
            self._read(files, progress)
            return
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        helper = context.Process(target=_help, args=(files[half:], theirs), daemon=True)
        try:
            with theirs, suppress(OSError):
                helper.start()
            self._read(files[:half], progress)
            # If the helper fails, doing its share here meets the same error, or does the job.
            if not self._take_over(ours, progress):
                self._read(files[half:], progress)
        finally:
            ours.close()
            if helper.pid is not None:
                helper.kill()
                helper.join()

    def batches(self) -> Iterator[list[Draft]]:
        return map(pickle.loads, self._pickled())

    def _pickled(self) -> Iterator[bytes]:
        self._file.seek(0)
        return map(self._file.read, self._lengths)

    def _read(self, files: Files, progress: Progress) -> None:
        for file, options in files:
            self.add(str(file.absolute()), read_file(file, options, progress))

    def _keep(self, pickled: bytes) -> None:
        try:
            self._file.write(pickled)
        except OSError as error:
            raise SystemFaultError(f"Cannot write a temporary file: {error.strerror}.") from error
        self._lengths.append(len(pickled))

    def _take_over(self, helper: Connection, progress: Progress) -> bool:
        kept = len(self._lengths)
        try:
            while not helper.poll(0.1):
                progress("Reading", 0, 0)
            size, problems, batches = helper.recv()
            for _ in range(batches):
                self._keep(helper.recv_bytes())
        except (EOFError, OSError):
            del self._lengths[kept:]
            self._file.seek(sum(self._lengths))
            return False
        self.size += size
        self.problems += problems
        return True


def _half_way(files: Files) -> int:
    """Where to divide the files between two processes; 0 if that would gain nothing."""
    if len(files) < 2 or (os.cpu_count() or 1) < 2 or multiprocessing.current_process().daemon:
        return 0
    try:
        sums = list(accumulate(file.stat().st_size for file, _ in files))
    except (OSError, ValueError):
        return 0
    last = min(range(len(sums)), key=lambda place: abs(2 * sums[place] - sums[-1]))
    return last + 1 if min(sums[last], sums[-1] - sums[last]) >= _WORTH_A_HELPER else 0


def _help(files: Files, parent: Connection) -> None:
    leave_with_parent()
    with suppress(Exception):
        spool = Spool()
        spool._read(files, silently)
        parent.send((spool.size, spool.problems, len(spool._lengths)))
        for pickled in spool._pickled():
            parent.send_bytes(pickled)
