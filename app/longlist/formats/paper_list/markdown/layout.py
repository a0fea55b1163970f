"""A page repeats its layout, so the items that are sure show where the title stands in the others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from longlist.formats.paper_list.beside import size
from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.markdown.items import Item, Layout, read_item
from longlist.formats.paper_list.markdown.marked_text import MarkedText

_FEWEST = 3  # items that make a layout the usual one
_UNUSUAL = "This is not laid out as the other papers are, so its title may be wrong."
_UNCLEAN = "The title seems to hold more than a title."
_NOT_OF_A_TITLE = re.compile(
    r"\bet al\b|://|ar[xX]iv\b|[\[\]|]|\b(?:19|20)\d\d\W*$|^\d{4}|^[,;]"
    r"|\b[A-Z]\.,|, [A-Z]\. |\d[:,] ?\d+[-–]\d"
)


def usual_layout(items: Sequence[Item]) -> Layout | None:
    """That of most of the items which surely are papers."""
    layouts = Counter(one.layout for one in items if one.certainty is Certainty.SURE and _size(one) > 2)
    for layout, count in layouts.most_common(1):
        if count >= _FEWEST and 2 * count > layouts.total():
            return layout
    return None


def as_usual(item: Item, text: MarkedText, usual: Layout | None) -> Item:
    """The item read in the usual layout if it fits that, and with a doubt if its title is unsure."""
    is_a_paper = item.certainty is Certainty.SURE or (item.certainty and item.target)
    if usual and is_a_paper and item.layout is not usual:
        again = read_item(text, usual)
        item = again if again.layout is usual and _is_better(again, item) else item
    doubt = item.doubt or (_doubt(item, text, usual) if item.certainty and _size(item) else "")
    return replace(item, doubt=doubt)


def _is_better(usual: Item, first: Item) -> bool:
    """Whether the reading in the usual layout should replace the first one."""
    cited = first.record.citation
    if first.layout in (Layout.LINKED, Layout.EMPHASISED):
        # Markup gives way only to more words, and other ones: "A Long Title [Toy Letters](...)".
        return _size(usual) > _size(first) and cited.title not in usual.record.citation.title
    is_a_reference = len(cited.authors) > 1 and _size(first) > 2 and not first.doubt
    return _size(usual) > 1 and not is_a_reference


def _doubt(item: Item, text: MarkedText, usual: Layout | None) -> str:
    cited = item.record.citation
    if _NOT_OF_A_TITLE.search(re.sub(r"\$.*\$", "", cited.title)):
        return _UNCLEAN
    if item.layout is not Layout.FIRST or usual in (None, Layout.FIRST) or cited.authors:
        return ""
    labels = (text.plain[link.start : link.end] for link in text.links)
    has_link_inside = any(size(label) > 1 and label in cited.title for label in labels)
    is_unsure = item.certainty is not Certainty.SURE or usual is Layout.AFTER_AUTHORS or has_link_inside
    return _UNUSUAL if is_unsure else ""


def _size(item: Item) -> int:
    return size(item.record.citation.title)
