"""Keeps the papers' sentence vectors up to date, and finds those of some papers."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from longlist.discovery.arrays import Floats, Rows, find_in
from longlist.discovery.meaning.embedder import paper_text
from longlist.discovery.meaning.model import Model
from longlist.discovery.meaning.vectors import VectorFile, Vectors
from longlist.library import Library
from longlist.library.discovering.meaning import chosen_model, embedder, is_on, vectors_folder
from longlist.library.discovering.paper_texts import STAMPS, TextStamps, plain_texts
from longlist.model.errors import LonglistError
from longlist.model.progress import Progress, silently

STAGE = "Preparing search by meaning"

_BATCH = 32


@dataclass(frozen=True, slots=True)
class Readiness:
    is_on: bool
    model: str  # its folder; empty if there is no usable one
    problem: str = ""  # why not
    papers: int = 0
    embedded: int = 0


@dataclass(frozen=True, slots=True)
class Embeddings:
    """The saved vectors, and which of them belongs to each of the library's papers."""

    papers: TextStamps
    vectors: Vectors
    rows: Rows  # for each paper, its row among the vectors, or -1 if its present text has none
    file_version: tuple[Path, int, int]  # the path, size and time of the file that they were read from

    def rows_of(self, ids: Sequence[int]) -> Rows | None:
        """These papers' rows among the vectors, or None unless all have one."""
        positions = find_in(self.papers.ids, ids)
        if (positions < 0).any() or (self.rows[positions] < 0).any():
            return None
        return self.rows[positions]


_latest: WeakKeyDictionary[Library, Embeddings] = WeakKeyDictionary()


def readiness(library: Library) -> Readiness:
    try:
        model = chosen_model(library)
    except LonglistError as error:
        return Readiness(is_on(library), model="", problem=str(error))
    rows = embeddings(library, model).rows
    folder = str(model.tokenizer.parent)
    return Readiness(is_on(library), folder, papers=len(rows), embedded=int((rows >= 0).sum()))


def embed_pending(library: Library, progress: Progress = silently) -> int:
    """Embeds the papers that are new or changed, and returns how many. Stopping loses at most one batch."""
    model = chosen_model(library)
    file, saved = VectorFile(_vector_path(library, model)), embeddings(library, model)
    # The latest import first: it is what the user is about to search.
    pending = np.flatnonzero(saved.rows < 0)[::-1]
    total, threads = len(saved.rows), max(1, min(4, (os.cpu_count() or 1) - 1))
    for start in range(0, len(pending), _BATCH):
        progress(STAGE, total - len(pending) + start, total)
        batch = pending[start : start + _BATCH]
        # The stamps were read before the texts, so a paper edited in between is embedded again later.
        stamps = dict(zip(saved.papers.ids[batch].tolist(), saved.papers.stamps[batch].tolist(), strict=True))
        if texts := plain_texts(library, list(stamps)):
            vectors = embedder(model).embed([paper_text(*text) for text in texts.values()], threads)
            file.append(list(texts), [stamps[paper] for paper in texts], vectors)
    if len(pending):
        file.compact()
        progress(STAGE, total, total)
    return len(pending)


def embeddings(library: Library, model: Model) -> Embeddings:
    """What this model has embedded. `vectors` is the same object for as long as its file is unchanged."""
    papers, path = STAMPS.of(library), _vector_path(library, model)
    try:
        status = path.stat()
        version = path, status.st_size, status.st_mtime_ns
    except OSError:
        version = path, 0, 0
    latest = _latest.get(library)
    if latest and latest.file_version == version and latest.papers is papers:
        return latest
    vectors = latest.vectors if latest and latest.file_version == version else VectorFile(path).read()
    latest = _latest[library] = Embeddings(papers, vectors, vectors.find(*papers), version)
    return latest


def usable_embeddings(library: Library) -> Embeddings | None:
    """None if search by meaning is off or its model is broken, which only the search box reports."""
    try:
        return embeddings(library, chosen_model(library)) if is_on(library) else None
    except LonglistError:
        return None


def vectors_of(library: Library, ids: Sequence[int]) -> Floats | None:
    """A row for each of these papers, or None unless all have one."""
    saved = usable_embeddings(library)
    if saved and (rows := saved.rows_of(ids)) is not None:
        return saved.vectors.matrix(rows)
    return None


def embed_query(library: Library, text: str) -> Floats | None:
    """The vector of some typed words; None if search by meaning is off or its model is broken."""
    try:
        return embedder(chosen_model(library)).embed([text])[0] if is_on(library) else None
    except LonglistError:
        return None


def _vector_path(library: Library, model: Model) -> Path:
    return vectors_folder(library) / f"{model.identity}.vectors"
