"""What can be typed into the search box, as a menu of examples."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget, QWidgetAction

from longlist.gui.widgets.buttons import popup_menu
from longlist.gui.widgets.labels import label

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
        "Inside the PDF": 'pdf:"{ablation study}"',
        "In a journal": "journal:{nature}",
    },
    {
        "From these years": "year:{2023..2025}",
        "With a PDF": "has:pdf",
        "Not in any list": "-is:listed",
        "Without a note or highlight": "-is:annotated",
    },
)


def tips_menu(parent: QWidget, insert: Callable[[str, str, str], object]) -> QMenu:
    """`insert` gets an example in three parts, of which the middle one is to be replaced."""
    menu = popup_menu(parent)
    menu.setAccessibleName("Search tips")
    _add_advice(menu, "Click an example, then type your own words.")
    for group in _GROUPS:
        menu.addSeparator()
        for meaning, example in group.items():
            before, own, after = [*re.split("[{}]", example), "", ""][:3]
            menu.addAction(f"{meaning}\t{before}{own}{after}", partial(insert, before, own, after))
    menu.addSeparator()
    _add_advice(menu, "A paper’s DOI, arXiv id or link also finds it.")
    return menu


def _add_advice(menu: QMenu, text: str) -> None:
    """A disabled item would be too faint to read."""
    advice, action = label(text, "muted"), QWidgetAction(menu)
    advice.setContentsMargins(12, 4, 12, 4)
    action.setDefaultWidget(advice)
    menu.addAction(action)
