"""Decides which topics' names fit on the map, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from longlist.gui.features.topics.camera import Camera
from longlist.gui.features.topics.islands import Island

WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_PADDING = 3
_LINES = 3


@dataclass(frozen=True, slots=True)
class MapLabel:
    island: int
    text: str
    box: QRectF


def place_labels(
    islands: Sequence[Island], camera: Camera, metrics: QFontMetricsF, first: int | None
) -> list[MapLabel]:
    """No two overlap. Island `first` is served first, then the larger ones; zooming makes room for more."""
    view, transform = QRectF(QPointF(), camera.size), camera.transform
    discs = [transform.mapRect(island.bounds) for island in islands]
    blocked: list[QRectF] = []
    labels = []
    for number in sorted(range(len(islands)), key=lambda number: number != first):
        margin = discs[number].width() / 3
        if not view.intersects(discs[number].adjusted(margin, margin, -margin, -margin)):
            continue
        is_sparse = islands[number].topic_map.is_sparse
        # Among few papers each dot matters, so a name may not cover any.
        avoided = blocked + discs if is_sparse else blocked
        for text, box in _options(islands[number], discs[number], view, metrics):
            if view.contains(box) and not any(box.intersects(other) for other in avoided):
                labels.append(MapLabel(number, text, box))
                blocked.append(box.adjusted(-2, -2, 2, 2))
                break
    return labels


def _options(
    island: Island, disc: QRectF, view: QRectF, metrics: QFontMetricsF
) -> Iterator[tuple[str, QRectF]]:
    name, em = island.topic.name, metrics.height()
    is_sparse = island.topic_map.is_sparse
    is_roomy = disc.width() > 7 * em
    short = name.partition(", ")[0]
    if sum(topic.name.partition(", ")[0] == short for topic in island.topic_map.topics) > 1:
        short = name
    for text in dict.fromkeys([name, short] if is_sparse or is_roomy else [short]):
        for width in (10 * em, 6 * em) if is_sparse or is_roomy else (5.5 * em, 4 * em, 7 * em):
            box = metrics.boundingRect(QRectF(0, 0, width, 0), WRAPPED, text)
            if box.height() > _LINES * metrics.lineSpacing() + 1:
                continue
            box.adjust(-_PADDING, 0, _PADDING, 0)
            across, down = (disc.width() + box.width()) / 2 + 2, (disc.height() + box.height()) / 2 + 2
            if is_sparse:
                offsets = [(0, down), (0, -down), (across, 0), (-across, 0)]
            else:
                step = disc.height() / 4
                offsets = [(0, 0), (0, -step), (0, step), (-step, 0), (step, 0)]
            middle = disc.center() if is_sparse else disc.intersected(view).center()
            for x, y in offsets:
                box.moveCenter(middle + QPointF(x, y))
                box.moveLeft(max(1.0, min(box.left(), view.width() - box.width() - 1)))
                yield text, QRectF(box)
