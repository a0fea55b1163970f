"""Keeps word features on disk and up to date. What is damaged, stale or missing is made again."""

import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from longlist.discovery.arrays import Ids, Rows, Text, find_in
from longlist.discovery.words.counts import BLOCK, Counts, versions_of
from longlist.discovery.words.features import Block, WordFeatures
from longlist.discovery.words.weighting import Weighting
from longlist.model.progress import Progress, silently
from longlist.system import locks
from longlist.system.files import replacing

_READING = "Reading papers to compare them"
_WEIGHING = "Comparing their words"

_WEIGHTING_FILE = "weighting.npz"
_BATCH = 256  # papers read at a time
_T = TypeVar("_T")
_log = logging.getLogger(__name__)


class WordCache:
    """A folder with one .npz file for the weighting and one for each block, which zip's checksums protect.

    Each block records the texts that it was made from, so there is no list of blocks to fall out of step,
    and an interrupted build resumes. If the folder cannot be written, the features live in memory.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._blocks: dict[str, Block] = {}  # by file name
        self._weighting: Weighting | None = None

    def work_left(self, ids: Ids, stamps: Ids) -> int:
        """How many papers `update` would have to read or weigh."""
        wanted = versions_of(ids, stamps)
        self._load(wanted)
        if self._weighting is None or not self._weighting.suits(wanted):
            return len(ids)
        ready = [b.counts.versions for b in self._blocks.values() if b.weighting == self._weighting.name]
        return int(np.isin(wanted, np.concatenate([np.zeros(0, np.int64), *ready]), invert=True).sum())

    def update(
        self,
        ids: Ids,
        stamps: Ids,
        read: Callable[[Sequence[int]], list[Text]],
        progress: Progress = silently,
    ) -> WordFeatures:
        """The features of exactly these papers, whose ids ascend. `read` gives the texts that are new."""
        wanted = versions_of(ids, stamps)
        with self._locked(progress):
            self._load(wanted)
            self._delete_unusable_files()
            missing = self._drop_stale(wanted)
            weighting = self._weighting if self._weighting and self._weighting.suits(wanted) else None
            for start in range(0, len(missing), BLOCK):
                parts = []
                for at in range(start, min(start + BLOCK, len(missing)), _BATCH):
                    progress(_READING, at, len(missing))
                    batch = missing[at : at + _BATCH]
                    parts.append(Counts.of(ids[batch], stamps[batch], read(ids[batch].tolist())))
                self._append(Counts.joined(parts), weighting)
            if weighting is None:
                progress(_WEIGHING, 0, len(self._blocks))
                weighting = self._weighting = Weighting.fit([b.counts for b in self._blocks.values()])
                self._write(_WEIGHTING_FILE, {f.name: getattr(weighting, f.name) for f in fields(weighting)})
            for done, (name, block) in enumerate(list(self._blocks.items())):
                if block.weighting != weighting.name:
                    progress(_WEIGHING, done, len(self._blocks))
                    self._replace([name], Block.of(block.counts, weighting))
        return WordFeatures(weighting, list(self._blocks.values()))

    def _load(self, wanted: Ids) -> None:
        """Reads the files that are not in memory yet, such as those that another process has written."""
        names = {path.name for path in self._files("block-*.npz")}
        is_behind = not names <= self._blocks.keys()
        if is_behind:
            self._blocks = {name: block for name, block in self._blocks.items() if name in names}
        for name in sorted(names - self._blocks.keys()):
            if block := self._read(name, _block_from):
                self._blocks[name] = block
        if is_behind or self._weighting is None or not self._weighting.suits(wanted):
            self._weighting = self._read(_WEIGHTING_FILE, _weighting_from) or self._weighting

    def _delete_unusable_files(self) -> None:
        for path in self._files("block-*.npz") + self._files("*.partial"):
            if path.name not in self._blocks:
                self._remove(path.name)

    def _drop_stale(self, wanted: Ids) -> Rows:
        """Removes the papers that are gone, changed or there twice. Returns which of `wanted` are missing."""
        is_missing = np.ones(len(wanted), dtype=bool)
        for name, block in list(self._blocks.items()):
            positions = find_in(wanted, block.counts.versions)
            keep = np.isin(positions, np.flatnonzero(is_missing))
            is_missing[positions[keep]] = False
            if not keep.any():
                self._remove(name)
            elif not keep.all():
                self._replace([name], Block.of(block.counts.only(keep), self._weighting))
        return np.flatnonzero(is_missing)

    def _append(self, counts: Counts, weighting: Weighting | None) -> None:
        """Adds a block, joined with those that fit in it, so that single additions leave few files."""
        room = BLOCK - len(counts.ids)
        small = {}
        for name, block in self._blocks.items():
            if len(block.counts.ids) <= room:
                small[name] = block.counts
                room -= len(block.counts.ids)
        self._replace(list(small), Block.of(Counts.joined([*small.values(), counts]), weighting))

    def _replace(self, old: Sequence[str], block: Block) -> None:
        """The new file is written before the old ones go, so that a crash between loses nothing."""
        name = f"block-{secrets.token_hex(8)}.npz"
        self._blocks[name] = block
        self._write(name, _arrays_of(block))
        for name in old:
            self._remove(name)

    def _remove(self, name: str) -> None:
        self._blocks.pop(name, None)
        with suppress(OSError):
            (self._folder / name).unlink()

    @contextmanager
    def _locked(self, progress: Progress) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locks.locked(self._folder / "lock", lambda: progress(_READING, 0, 0)))
            except OSError as error:
                _log.warning("Cannot use the cache folder %s: %s", self._folder, error)
            yield

    def _files(self, pattern: str) -> list[Path]:
        try:
            return list(self._folder.glob(pattern))
        except OSError:
            return []

    def _read(self, name: str, build: Callable[[dict[str, Any]], _T]) -> _T | None:
        try:
            with (self._folder / name).open("rb") as file, np.load(file, allow_pickle=False) as archive:
                return build(dict(archive))
        except FileNotFoundError:
            return None
        except Exception as error:  # a damaged archive fails in a dozen ways, and all have the same cure
            _log.info("%s is damaged (%s) and will be made again.", self._folder / name, error)
            return None

    def _write(self, name: str, arrays: dict[str, Any]) -> None:
        try:
            with replacing(self._folder / name) as draft, draft.open("wb") as file:
                np.savez(file, **arrays)
        except OSError as error:
            _log.info("Cannot save %s: %s", self._folder / name, error)


def _arrays_of(block: Block) -> dict[str, Any]:
    counts = block.counts
    matrix = {"data": counts.matrix.data, "indices": counts.matrix.indices, "indptr": counts.matrix.indptr}
    derived = {"weighting": block.weighting, "scales": block.scales, "lsa": block.lsa}
    return {"ids": counts.ids, "stamps": counts.stamps, "terms": counts.terms, **matrix, **derived}


def _block_from(saved: dict[str, Any]) -> Block:
    matrix = sparse.csr_array(
        (saved["data"], saved["indices"], saved["indptr"]), (len(saved["ids"]), len(saved["terms"]))
    )
    matrix.check_format()  # SciPy trusts its indices, and would crash on a wrong one
    counts = Counts(saved["ids"], saved["stamps"], saved["terms"], matrix)
    return Block(counts, str(saved["weighting"]), saved["scales"], saved["lsa"])


def _weighting_from(saved: dict[str, Any]) -> Weighting:
    return Weighting(str(saved.pop("name")), **saved)
