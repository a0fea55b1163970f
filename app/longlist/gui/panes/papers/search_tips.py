"""What can be typed into the search box, as a menu of examples."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from longlist.gui.widgets.buttons import popup_menu

# The part in braces is selected in the box, ready to be typed over.
_GROUPS = (
    {
        "All of these words": "{graph backdoor}",
        "An exact phrase": '"{flow matching}"',
        "Either word": "({diffusion} OR flow)",
        "Without a word": "-{survey}",
        "Words that start this way": "{optim}*",
    },
    {
        "In the title": "title:{scaling}",
        "In the abstract": "abstract:{scaling}",
        "By an author": "author:{smith}",
        "In your notes": "note:{reread}",
        "In a journal": "journal:{nature}",
    },
    {
        "From these years": "year:{2023..2025}",
        "Not in any list": "-is:listed",
        "Without a note or highlight": "-is:annotated",
    },
)


def tips_menu(parent: QWidget, insert: Callable[[str, str, str], object]) -> QMenu:
    """`insert` gets an example in three parts, of which the middle one is to be replaced."""
    menu = popup_menu(parent)
    menu.setAccessibleName("Search tips")
    menu.addAction("Click an example, then type your own words").setEnabled(False)
    for group in _GROUPS:
        menu.addSeparator()
        for meaning, example in group.items():
            before, own, after = [*re.split("[{}]", example), "", ""][:3]
            menu.addAction(f"{meaning}\t{before}{own}{after}", partial(insert, before, own, after))
    menu.addSeparator()
    menu.addAction("A paper’s DOI, arXiv id or link also finds it").setEnabled(False)
    return menu
