"""Searches by words and by meaning at once."""

from dataclasses import replace

import numpy as np

from longlist.discovery.meaning import fusion
from longlist.discovery.meaning.model import ModelMissingError
from longlist.library import Library
from longlist.library.discovering import embedding, meaning
from longlist.library.searching import queries
from longlist.library.searching.queries import Found
from longlist.model.errors import LonglistError
from longlist.model.progress import Progress, silently
from longlist.model.query_parser import parse
from longlist.model.scope import Order, Scope

_EVERYWHERE = Scope()


def check(library: Library, query: str) -> None:
    """Raises whatever would stop this search, before time is spent on preparing for it."""
    parse(query)
    if not meaning.is_on(library):
        raise LonglistError("Search by meaning is off. Turn it on with “longlist meaning on”.")
    try:
        meaning.chosen_model(library)
    except ModelMissingError as error:
        raise LonglistError(f"{error} Fetch it with “longlist meaning on”.") from error


def search(
    library: Library,
    query: str,
    scope: Scope = _EVERYWHERE,
    order: Order = Order.RELEVANCE,
    *,
    typing: bool = False,
    complete: bool = True,
    with_pdfs: bool = False,
    progress: Progress = silently,
) -> Found:
    """What `queries.search` finds, and the papers that are near the query's loose words in meaning.

    A paper that the model has not read yet is found by its words alone.
    """
    found = queries.search(
        library, query, scope, order, typing=typing, complete=complete, with_pdfs=with_pdfs, progress=progress
    )
    if not fusion.has_loose_words(found.query, query):
        return found
    model = meaning.chosen_model(library)
    saved = embedding.embeddings(library, model)
    strict_part = fusion.strict_part(found.query, query)
    passing = queries.search(library, strict_part, scope, order, complete=complete, progress=progress)
    allowed = np.asarray(passing.ids, np.int64)
    rows = saved.rows[np.isin(saved.papers.ids, allowed) & (saved.rows >= 0)]
    if not len(rows):
        return found
    (vector,) = meaning.embedder(model).embed([fusion.text_to_embed(found.query)])
    ids = fusion.fuse(found.ids, fusion.nearest(saved.vectors, rows, vector))
    if order is not Order.RELEVANCE:
        ids = allowed[np.isin(allowed, ids)].tolist()  # `allowed` is in the order asked for
    return replace(found, ids=ids, suggestion="" if ids else found.suggestion)
