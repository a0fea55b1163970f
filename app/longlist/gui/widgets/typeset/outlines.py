"""Has ziamath set formulas on a thread: loading it takes a second, and one formula up to a tenth."""

import logging
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor

SIZE = 100  # outlines are laid out once at this size and scaled
X_HEIGHT = 0.473  # of ziamath's font, per unit of size
_LONGEST = 600
_KEPT = 256
_PAUSE_SECONDS = 0.3

_log = logging.getLogger(__name__)
_setter = ThreadPoolExecutor(1, "formulas")
_outlines: dict[tuple[str, bool], Future[bytes]] = {}  # the latest asked for last
_asking = threading.Lock()  # printing asks from a thread of its own


def outline_of(latex: str, displayed: bool) -> Future[bytes]:
    """Cancel it once it is no longer wanted."""
    with _asking:
        outline = _outlines.pop((latex, displayed), None)
        if outline is None or outline.cancelled():
            if "ziamath" not in sys.modules and all(each.done() for each in _outlines.values()):
                # Loading slows the window, so a paper that only flashes past while typing does not start it.
                _setter.submit(time.sleep, _PAUSE_SECONDS)
            outline = _setter.submit(_outline, latex, displayed)
        _outlines[latex, displayed] = outline
        if len(_outlines) > _KEPT:
            del _outlines[next(iter(_outlines))]
        return outline


def _outline(latex: str, displayed: bool) -> bytes:
    """The formula as SVG whose baseline is y = 0; empty if ziamath cannot set it."""
    if len(latex) > _LONGEST:
        return b""
    try:
        import ziamath

        ziamath.config.svg2 = False  # Qt reads no <symbol>
        ziamath.config.minsizefraction = 0.6
        formula = ziamath.Latex(latex, size=SIZE, inline=not displayed, margin=4)
        # A character that the font lacks would be drawn as an empty box.
        if not all(formula.font.glyphindex(char) for char in latex if not char.isascii()):
            return b""
        svg: str = formula.svg()
    except Exception:  # ziamath and latex2mathml raise all sorts for what they do not know
        _log.debug("Could not draw %s", latex, exc_info=True)
        return b""
    return b"" if "nan" in svg or "inf" in svg else svg.encode()
