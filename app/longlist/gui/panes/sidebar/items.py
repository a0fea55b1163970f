"""What the sidebar shows of an overview, as a tree."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from PySide6.QtCore import QDateTime, Qt

from longlist.model.names import counted, folded
from longlist.model.overview import Import, Overview, SavedSearch
from longlist.model.paper import Tag
from longlist.model.reading_list import in_tree_order
from longlist.model.scope import SHELF_NAMES, Scope, Shelf

KEYWORDS_AT_ONCE = 500
"""Qt asks the model about every open row whenever it lays the tree out, so thousands would slow it."""

_ICONS = {Shelf.ALL: "papers", Shelf.STARRED: "star"}  # the others are named as their shelves


class Group(Enum):
    """The value is the text of its heading."""

    LISTS = "LISTS"
    SEARCHES = "SEARCHES"
    TAGS = "TAGS"
    KEYWORDS = "KEYWORDS"
    IMPORTS = "IMPORTS"


class Hint(Enum):
    """A row that is neither a place nor a heading."""

    NEW_LIST = auto()
    MORE_KEYWORDS = auto()
    NO_MATCH = auto()


_TIPS = {
    Shelf.NEW: "Papers that you have not looked at yet",
    Group.LISTS: "Drag a list onto another to put it inside, or onto this heading to take it out again",
    Group.TAGS: "Your own tags",
    Group.KEYWORDS: "Keywords that came with imported files, the most used first",
}


@dataclass(frozen=True, slots=True)
class SidebarItem:
    text: str
    icon: str = ""
    scope: Scope | None = None  # None for a heading or a hint
    count: int | None = None
    colour: str = "muted"
    search: SavedSearch | None = None
    heading_of: Group | None = None
    hint: Hint | None = None
    short_text: str = ""  # of a list: without its parent's name in front
    tip: str = ""
    suggested: int = 0  # how many new papers wait for a list

    @property
    def query(self) -> str:
        return self.search.query if self.search else ""

    @property
    def list_id(self) -> int | None:
        return self.scope.id if self.scope and self.scope.shelf is Shelf.LIST else None

    @property
    def identity(self) -> object:
        return self.heading_of or self.hint or (self.scope, self.search.id if self.search else 0)

    @property
    def fold_name(self) -> str:
        """Of a heading or a list: how the settings know it."""
        return self.heading_of.name if self.heading_of else str(self.list_id)


@dataclass(eq=False, slots=True)
class Node:
    item: SidebarItem = field(default_factory=lambda: SidebarItem(""))
    parent: "Node | None" = None
    row: int = 0
    depth: int = 0  # how many lists it lies in
    children: list["Node"] = field(default_factory=list)

    def add(self, item: SidebarItem) -> "Node":
        depth = self.depth + 1 if self.item.list_id else 0
        self.children.append(child := Node(item, self, len(self.children), depth))
        return child

    def descendants(self) -> Iterator["Node"]:
        """From top to bottom."""
        waiting = self.children[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1]

    def ancestors(self) -> Iterator["Node"]:
        """The nearest first, without the root."""
        node = self.parent
        while node and node.parent:
            yield node
            node = node.parent


def sidebar_tree(
    overview: Overview, found: Mapping[int, int], wanted: str = "", most_keywords: int = KEYWORDS_AT_ONCE
) -> Node:
    """`found` is how many papers each saved search finds. Names must have the words of `wanted` in them."""
    root, words = Node(), folded(wanted).split()

    def matches(name: str) -> bool:
        return not words or all(map(folded(name).__contains__, words))

    def place(text: str, icon: str, scope: Scope, tip: str, colour: str = "muted") -> SidebarItem:
        return SidebarItem(text, icon, scope, overview.counts.get(scope, 0), colour, tip=tip)

    def tag_item(tag: Tag) -> SidebarItem:
        icon, colour = ("tag", "muted") if tag.is_automatic else ("dot", tag.colour)
        return place(tag.name, icon, Scope(Shelf.TAG, tag.id), tag.name, colour)

    def search_item(search: SavedSearch) -> SidebarItem:
        tip = f"{search.name}\n{search.query}"
        return SidebarItem(search.name, "search", Scope(), found.get(search.id), search=search, tip=tip)

    def import_item(each: Import) -> SidebarItem:
        at = QDateTime.fromString(each.at, Qt.DateFormat.ISODate).toLocalTime().toString("d MMMM yyyy, HH:mm")
        return place(each.label, "import", Scope(Shelf.IMPORT, each.id), f"{each.name}\nImported on {at}")

    def heading(group: Group, size: int) -> Node:
        return root.add(SidebarItem(group.value, count=size, heading_of=group, tip=_TIPS.get(group, "")))

    def add_group(group: Group, items: Iterable[SidebarItem], size: int = 0) -> None:
        if members := list(items):
            node = heading(group, size or len(members))
            for item in members:
                node.add(item)

    def add_lists() -> None:
        ordered = list(in_tree_order(overview.lists))
        shown: set[int | None] = set()
        for each, _, own_name in reversed(ordered):  # a match is shown with the lists that it lies in
            if each.id in shown or matches(own_name):
                shown |= {each.id, each.parent}
        if words and not shown:
            return
        top = heading(Group.LISTS, len(shown - {None}))
        nodes: dict[int | None, Node] = {}
        for each, _, own_name in ordered:
            if each.id in shown:
                new = overview.suggested.get(each.id, 0)
                tip = f"{each.name}\nNew for this list: {counted(new)}" if new else each.name
                item = place(each.name, "list", Scope(Shelf.LIST, each.id), tip)
                item = replace(item, short_text=own_name, suggested=new)
                nodes[each.id] = nodes.get(each.parent, top).add(item)
        if not ordered:
            top.add(SidebarItem("New list…", "plus", hint=Hint.NEW_LIST))

    for shelf, name in SHELF_NAMES.items():
        root.add(place(name, _ICONS.get(shelf, shelf.value), Scope(shelf), _TIPS.get(shelf, "")))
    add_lists()
    add_group(Group.SEARCHES, (search_item(each) for each in overview.searches if matches(each.name)))
    add_group(Group.TAGS, (tag_item(tag) for tag in overview.own_tags if matches(tag.name)))
    keywords = [tag for tag in overview.keywords if matches(tag.name)] if words else overview.keywords
    rows = [tag_item(tag) for tag in keywords[:most_keywords]]
    if left := len(keywords) - len(rows):
        rows.append(SidebarItem("Show more", "more", count=left, hint=Hint.MORE_KEYWORDS))
    add_group(Group.KEYWORDS, rows, len(keywords))
    add_group(Group.IMPORTS, (import_item(each) for each in overview.imports if matches(each.label)))
    if len(root.children) == len(SHELF_NAMES):
        root.add(SidebarItem("No name matches", "search", hint=Hint.NO_MATCH))
    return root


def every_place(overview: Overview) -> list[SidebarItem]:
    tree = sidebar_tree(overview, {}, most_keywords=len(overview.keywords))
    return [node.item for node in tree.descendants() if node.item.scope]
