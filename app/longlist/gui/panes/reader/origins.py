"""Says where a paper came from."""

from pathlib import PurePath

from longlist.gui.widgets.labels import shortened
from longlist.library.searching.browsing import Context

_SOURCES_NAMED = 4


def _source(file: PurePath, position: int) -> str:
    return shortened(file.name, 44) + ("" if file.suffix.lower() == ".pdf" else f" (no. {position})")


def origins(context: Context) -> str:
    named = [_source(PurePath(each.file), each.position) for each in context.sources]
    more = f" and {len(named) - _SOURCES_NAMED} more" if len(named) > _SOURCES_NAMED else ""
    lines = [f"Imported from {', '.join(named[:_SOURCES_NAMED])}{more}."] if named else []
    if context.record_origin:
        lines.append(f"Title and authors from {shortened(context.record_origin, 90)}.")
    return "\n".join(lines)
