"""Draws a part of a page."""

import ctypes

from pypdfium2 import raw

from longlist.model.pdf import Tile
from longlist.pdf import annotations
from longlist.pdf.document import Document

_WHITE = 0xFFFFFFFF
_DARK_PAPER, _LIGHT_INK = 36, 224


def draw(document: Document, tile: Tile) -> bytes:
    page = document.page(tile.page)
    annotations.hide(page)
    pixels = ctypes.create_string_buffer(4 * tile.width * tile.height)
    bitmap = raw.FPDFBitmap_CreateEx(tile.width, tile.height, raw.FPDFBitmap_BGRx, pixels, 4 * tile.width)
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, tile.width, tile.height, _WHITE)
    width, height = (round(side * tile.scale) for side in document.size(tile.page))
    flags = raw.FPDF_ANNOT | raw.FPDF_RENDER_LIMITEDIMAGECACHE
    raw.FPDF_RenderPageBitmap(bitmap, page, -tile.left, -tile.top, width, height, 0, flags)
    raw.FPDFBitmap_Destroy(bitmap)
    return _darkened(pixels.raw) if tile.is_dark else pixels.raw


def _darkened(pixels: bytes) -> bytes:
    """Light becomes dark, and a figure's red stays red."""
    import numpy as np

    given = np.frombuffer(pixels, np.uint8).reshape(-1, 4)
    blue, green, red = given.T[:3]
    lightest, darkest = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    turned = given - darkest[:, None] + (255 - lightest)[:, None]
    softer = np.linspace(_DARK_PAPER, _LIGHT_INK, 256).astype(np.uint8)[turned]
    softer[:, 3] = 255
    return bytes(softer)
