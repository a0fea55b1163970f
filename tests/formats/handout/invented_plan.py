"""An invented reading group, and a list in which every text tries to be more than text."""

import datetime

from longlist.model.attachment import Annotation, AttachedFile
from longlist.model.author import Author
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.paper import Highlight
from longlist.model.reading_list import Priority
from tests.formats.invented import accepted, guessed, paper

PRIVATE = ("private note", "private comment", "private tag", "private margin")
_COLUMNS = (
    ListColumn("d", "Dataset"),
    ListColumn("a", "Accuracy", ColumnKind.NUMBER),
    ListColumn("c", "Code released", ColumnKind.TICK),
)


def plan():
    moss = accepted(
        abstract=r"Moss covers $\frac{1}{n}$ of each stone. See [our code](https://github.com/toy/moss).",
        pdf_url="https://example.org/moss.pdf",
        note="# A **private note**",
        highlights=(Highlight("each stone", comment="private comment"),),
        tags=("private tag",),
        files=(AttachedFile(path="a.pdf", annotations=(Annotation(quote="private margin", page=2),)),),
    )
    cells = {"d": "Pebbles", "a": "86.50", "c": "yes"}
    first = ExportedPaper(
        moss, "Skip the proofs.\nBring a stone.", (), "Ada Lichen", Priority.REQUIRED, cells
    )
    sections = (
        Section(
            "Week 1: Moss",
            (first, ExportedPaper(guessed(), priority=Priority.OPTIONAL)),
            datetime.date(2031, 3, 4),
            "In room 2, or at https://example.org/call.",
        ),
        Section("Week 2: Holiday", (), datetime.date(2031, 3, 11)),
    )
    return Contents("Garden group", sections, "We meet **weekly**.", columns=_COLUMNS)


def with_text_everywhere(text):
    awkward = paper(
        key=text,
        title=text,
        authors=(Author(text),),
        venue=text,
        url=text,
        pdf_url=text,
        code_url=text,
        abstract=text,
        note=text,
        tags=(text,),
        highlights=(Highlight(text, comment=text),),
    )
    items = (ExportedPaper(awkward, text, (), text, cells={"t": text}), ExportedPaper(accepted(2)))
    return Contents(text, (Section(text, items, None, text),), text, columns=(ListColumn("t", text),))
