"""Queries kept under a name."""

from longlist.library import Library
from longlist.model.errors import InputError
from longlist.model.names import tidy_name
from longlist.model.query_parser import parse
from longlist.storage import named, searches


def save(library: Library, name: str, query: str) -> int:
    """Save a query and return the search's id. A search that has the name already gets the new query."""
    name, query = tidy_name(name, "search"), _checked(query)
    with library.store.write(f"Save search “{name}”") as db:
        return searches.save(db, name, query)


def change(library: Library, search: int, name: str, query: str) -> None:
    name, query = tidy_name(name, "search"), _checked(query)
    with library.store.write(f"Change search “{name}”") as db:
        if named.find(db, "searches", name) not in (None, search):
            raise InputError(f"There is already a search “{name}”.")
        named.rename(db, "searches", search, name)
        searches.save(db, name, query)


def delete(library: Library, search: int) -> None:
    with library.store.write("Delete saved search") as db:
        named.delete(db, "searches", search)


def _checked(query: str) -> str:
    if not query.strip():
        raise InputError("Type what to search for.")
    parse(query)
    return query.strip()
