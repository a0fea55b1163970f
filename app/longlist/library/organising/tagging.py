"""Putting tags on papers, and renaming, colouring and deleting tags."""

from collections.abc import Sequence

from longlist.library import Library
from longlist.model.errors import InputError, NotFoundError
from longlist.model.names import counted, tidy_name
from longlist.model.paper import COLOURS, Tag
from longlist.storage import named, tags, unseen
from longlist.storage.values import Db


def everything(library: Library) -> list[Tag]:
    with library.store.read() as db:
        return tags.everything(db)


def own_and_these(library: Library, keywords: Sequence[int]) -> list[Tag]:
    """The user's tags, and then the keywords with these ids."""
    with library.store.read() as db:
        return tags.own_and_these(db, keywords)


def usage(library: Library, papers: Sequence[int], *, only_chosen: bool = False) -> dict[int, int]:
    """For each tag, how many of the papers have it, or have it by the user's choice."""
    with library.store.read() as db:
        return tags.usage(db, papers, only_chosen=only_chosen)


def add(library: Library, name: str, papers: Sequence[int]) -> None:
    """A keyword of that name becomes the user's tag."""
    name = tidy_name(name, "tag")
    with library.store.write(f"Tag {counted(len(papers))} “{name}”") as db:
        tag = tags.obtain(db, name)
        tags.make_own(db, tag)
        tags.attach(db, tag, papers)
        unseen.remove_if_alone(db, papers)


def remove(library: Library, name: str, papers: Sequence[int]) -> None:
    with library.store.write(f"Remove “{name}” from {counted(len(papers))}") as db:
        tag = _require(db, name)
        tags.delete_keywords_only_on(db, papers, tag)
        tags.detach(db, tag, papers)


def move_to_tags(library: Library, name: str) -> None:
    """Make a keyword one of the user's tags."""
    with library.store.write(f"Move “{name}” to Tags") as db:
        tags.make_own(db, _require(db, name))


def move_to_keywords(library: Library, names: Sequence[str]) -> None:
    """Their papers keep them."""
    with library.store.write(f"Move {counted(len(names), 'tag')} to Keywords") as db:
        tags.make_keywords(db, [_require(db, name) for name in names])


def rename(library: Library, name: str, new_name: str) -> int:
    """Rename a tag, or merge it into the one that has the new name. Return the id of the tag that remains."""
    new_name = tidy_name(new_name, "tag")
    with library.store.read() as db:
        is_merge = named.find(db, "tags", new_name) not in (None, _require(db, name))
    label = f"Merge tag “{name}” into “{new_name}”" if is_merge else f"Rename tag “{name}”"
    with library.store.write(label) as db:
        tag, other = _require(db, name), named.find(db, "tags", new_name)
        if other is None or other == tag:
            named.rename(db, "tags", tag, new_name)
            return tag
        tags.merge(db, tag, other)
        return other


def set_colour(library: Library, name: str, colour: str) -> None:
    if colour not in COLOURS:
        raise InputError(f"“{colour}” is not one of the colours: {', '.join(COLOURS)}.")
    with library.store.write(f"Colour tag “{name}”") as db:
        tags.set_colour(db, _require(db, name), colour)


def delete(library: Library, name: str) -> None:
    with library.store.write(f"Delete tag “{name}”") as db:
        named.delete(db, "tags", _require(db, name))


def _require(db: Db, name: str) -> int:
    if tag := named.find(db, "tags", name):
        return tag
    raise NotFoundError(f"There is no tag “{name}”.")
