"""A page repeats its layout, so the items that are sure show where the title stands in the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from longlist.formats.paper_list.beside import size
from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.markdown.items import Item, Layout, read_item
from longlist.formats.paper_list.markdown.marked_text import MarkedText

_FEWEST = 3  # items that make a layout the usual one
_UNUSUAL = "This is not laid out as the other papers are, so its title may be wrong."


def usual_layout(items: Sequence[Item]) -> Layout | None:
    """That of most of the items which surely are papers."""
    layouts = Counter(one.layout for one in items if one.certainty is Certainty.SURE and _size(one) > 2)
    for layout, count in layouts.most_common(1):
        if count >= _FEWEST and 2 * count > layouts.total():
            return layout
    return None


def as_usual(item: Item, text: MarkedText, usual: Layout) -> Item:
    """The item read in the usual layout if it fits that, and with a doubt if it does not."""
    is_a_paper = item.certainty is Certainty.SURE or (item.certainty and item.target)
    if is_a_paper and item.layout is not usual:
        again = read_item(text, usual)
        item = again if again.layout is usual and _is_better(again, item) else item
    return replace(item, doubt=item.doubt or _UNUSUAL) if _is_out_of_place(item, text, usual) else item


def _is_better(usual: Item, first: Item) -> bool:
    """Whether the reading in the usual layout should replace the first one."""
    cited = first.record.citation
    if first.layout in (Layout.LINKED, Layout.EMPHASISED):
        # Markup gives way only to more words, and other ones: "A Long Title [Toy Letters](...)".
        return _size(usual) > _size(first) and cited.title not in usual.record.citation.title
    is_a_reference = len(cited.authors) > 1 and _size(first) > 2 and not first.doubt
    return _size(usual) > 1 and not is_a_reference


def _is_out_of_place(item: Item, text: MarkedText, usual: Layout) -> bool:
    cited = item.record.citation
    if item.layout is not Layout.FIRST or usual is Layout.FIRST or cited.authors or not cited.title:
        return False
    labels = (text.plain[link.start : link.end] for link in text.links)
    has_link_inside = any(size(label) > 1 and label in cited.title for label in labels)
    return item.certainty is not Certainty.SURE or usual is Layout.AFTER_AUTHORS or has_link_inside


def _size(item: Item) -> int:
    return size(item.record.citation.title)
