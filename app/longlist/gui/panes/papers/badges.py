"""The icons, chips and marked hits that cards and cells have in common."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextCharFormat

from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.painting import chip_width, draw_chip, fill_rounded, variant
from longlist.gui.widgets.theme import Theme
from longlist.library.organising.entry_fields import PRIORITY, EntryField
from longlist.model.paper import Paper, Status

Icon = tuple[str, str]  # its name and colour

_GAP = 4
_MOST_CHIPS = 12
_CHOICE_COLOURS = "blue", "green", "purple", "teal", "pink", "yellow", "orange", "red"
_PRIORITY_COLOURS = "orange", "grey"


def hit_format(theme: Theme) -> QTextCharFormat:
    hit = QTextCharFormat()
    hit.setBackground(theme.colour("hit"))
    hit.setForeground(theme.colour("text"))
    return hit


def status_icon(status: Status) -> Icon:
    return status.value, "green" if status is Status.READ else "link"


def choice_colour(field: EntryField, choice: str) -> str:
    colours = _PRIORITY_COLOURS if field.key == PRIORITY.key else _CHOICE_COLOURS
    return colours[field.column.choices.index(choice) % len(colours)]


def dot_size(font: QFont) -> int:
    return QFontMetrics(font).height() // 3


def paint_new_dot(painter: QPainter, middle: QPoint, font: QFont, theme: Theme) -> None:
    """For a paper that has not been looked at."""
    dot = QRect(0, 0, dot_size(font), dot_size(font))
    dot.moveCenter(middle)
    fill_rounded(painter, dot, theme.colour("accent"), dot.width() / 2)


def has_pdf(paper: Paper) -> bool:
    return any(file.is_pdf for file in paper.files)


def icons_of(paper: Paper) -> dict[str, Icon]:
    """Those that the paper has, by the name of the column that says the same."""
    icons = {
        "star": ("star-filled", "star") if paper.starred else None,
        "status": status_icon(paper.status) if paper.status else None,
        "note": ("note", "muted") if paper.note or paper.highlights else None,
        "pdf": ("pdf", "muted") if has_pdf(paper) else None,
    }
    return {name: icon for name, icon in icons.items() if icon}


def paint_icons(painter: QPainter, area: QRect, icons: Iterable[Icon], size: int, theme: Theme) -> int:
    """From the right. Returns the width that they take."""
    taken = 0
    for icon in icons:
        taken += size + _GAP
        square = QRect(area.right() - taken + _GAP + 1, area.top() + (area.height() - size) // 2, size, size)
        theme.icon(*icon).paint(painter, square)
    return taken


def paint_chips(
    painter: QPainter,
    area: QRect,
    wanted: Sequence[tuple[str, str]],
    font: QFont,
    theme: Theme,
    room: int,
    *,
    right: bool = False,
) -> int:
    """Texts with their colours: as many as fit `room`, and a count of the rest. Returns their width."""
    small = variant(font, 0.84)
    for count in range(min(len(wanted), _MOST_CHIPS), 0, -1):
        chips = [(shortened(text, 22), colour) for text, colour in wanted[:count]]
        if count < len(wanted):
            chips.append((f"+{len(wanted) - count}", "grey"))
        widths = [chip_width(text, small) for text, _ in chips]
        if (whole := sum(widths) + _GAP * (len(chips) - 1)) <= room or count == 1:
            cut = min(max(whole - area.width(), 0), widths[0])
            widths[0] -= cut
            left = area.right() + 1 - whole + cut if right else area.left()
            for (text, colour), width in zip(chips, widths, strict=True):
                draw_chip(
                    painter, QRect(left, area.top(), width, area.height()), text, small, theme.tint(colour)
                )
                left += width + _GAP
            return whole - cut
    return 0
