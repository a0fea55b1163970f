"""An invented reading group with a plan and columns of its own."""

from dataclasses import replace
from datetime import date

from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.reading_list import Priority
from tests.formats.invented import HOSTILE, accepted, guessed, hostile_contents

COLUMNS = (
    ListColumn("d", "Dataset", ColumnKind.CHOICE, ("Stones, wet", "Fronds")),
    ListColumn("a", "Accuracy", ColumnKind.NUMBER),
    ListColumn("c", "Code released", ColumnKind.TICK),
    ListColumn("t", "Title"),
    ListColumn("n", "Notes"),
)
AWKWARD = (*HOSTILE, "[a] | b\nc $|x|$ and $\\|y\\|$", "* C:\\New; x, y", "#N/A _x0041_", "W" * 150)


def reading_group(**first):
    """`first` changes the first entry."""
    cells = {"d": "Stones, wet", "a": "-86.25", "c": "yes", "t": "Not the title", "n": "=1+1"}
    moss = accepted(tags=["safety"], note="PRIVATE")
    opening = ExportedPaper(moss, "Skip the proofs", (), "Ida", Priority.REQUIRED, cells)
    lichen = accepted(3, title="Lichen on Old Walls", url="", abstract="Lichen grows slowly on walls.")
    weeks = (
        Section(
            "Week 1",
            (replace(opening, **first), ExportedPaper(lichen, cells={"a": "0"})),
            date(2031, 3, 12),
            "Room 4, at noon.\nBring a *question*.",
            "one",
        ),
        Section(
            "Week 2",
            (ExportedPaper(guessed(), priority=Priority.OPTIONAL, cells={"d": "Fronds"}),),
            date(2031, 3, 19),
            uid="two",
        ),
    )
    return Contents("Moss group", weeks, identity="library 1", columns=COLUMNS)


def awkward_group():
    """With awkward text wherever a plan or a column has room for it."""
    contents = hostile_contents()
    items = [item for _, item in contents.items()]
    items += [
        ExportedPaper(accepted(id, title=text, abstract=text)) for id, text in enumerate(AWKWARD[-4:], 50)
    ]
    sections = tuple(
        Section(
            text,
            (replace(item, remark=text, presenter=text, cells={"x": text, "y": text}),),
            date(2031, 1, day),
            text,
            f"s{day}",
        )
        for day, (text, item) in enumerate(zip(AWKWARD, items, strict=True), 1)
    )
    columns = ListColumn("x", "[a|b] & \\input{canary}"), ListColumn("y", "=SUM(A1)", ColumnKind.NUMBER)
    return replace(contents, sections=sections, columns=columns)
