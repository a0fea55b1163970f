"""What is carried when rows of the table are dragged."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData

from longlist.gui.panes.listing import Listing, Row, SectionRow, papers_among

_TYPE = "application/x-longlist-rows"


class DraggedRows(QMimeData):
    """Ids mean nothing in another window, so they stay in this object and only its type travels."""

    def __init__(self, rows: list[Row]) -> None:
        super().__init__()
        self.rows, self.papers = rows, papers_among(rows)
        self.setData(_TYPE, b"")


def sections_meant(listing: Listing, rows: Sequence[Row]) -> list[int]:
    """The sections that move when these rows do.

    None if a paper of another section is among the rows: a stretch of papers then merely crosses a heading.
    """
    sections = [row.entry_id for row in rows if isinstance(row, SectionRow) and row.entry_id is not None]
    held = {entry.paper for group in listing.groups if group.heading in sections for entry in group.entries}
    return sections if held.issuperset(papers_among(rows)) else []
