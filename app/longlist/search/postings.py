"""Whoosh's posting blocks, written from and read into NumPy arrays.

A term has one uncompressed block, which Whoosh's own matcher can read. Whoosh would pickle the positions of
each posting separately, and decoding them is most of what a phrase costs it. So the block's values only
say where the term's stretch lies in a separate file of occurrences, which is in term order: the occurrences
of all terms with one prefix are a single read.
"""

import io
import pickle
import struct
from array import array
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC, W3TermInfo

from longlist.search.documents import ZONES

Numbers = NDArray[np.integer[Any]]

TERMS, POSTINGS = ".trm", ".pst"  # Whoosh's term dictionary and posting lists
OCCURRENCES = ".occ"  # 32 bits each: position in the zone's running text, then two bits of width
LEXICON = ".lex"  # a Whoosh hash table: the forms of each stem, and the words of each length
CONTENTS = ".doc"  # the other files' checksums; each paper's id, text checksum and zone lengths

PLACE = struct.Struct("<BIIII")  # a zone, and an Extent
_FORM = struct.Struct("<IB")
_HEADER = struct.Struct("!4si")
_WORTH_AN_ARRAY = 24


Extent = tuple[int, int, int, int]
"""A block’s offset and length in the file of postings, then its stretch, which is all a phrase needs."""


class Form(NamedTuple):
    """A word of a segment. Knowing its blocks spares a look into the term dictionary for each zone."""

    word: str
    extents: dict[str, Extent]  # by zone


def write_form(word: str, places: bytes) -> bytes:
    """`places` is a PLACE for each zone that has the word."""
    spelled = word.encode()
    return _FORM.pack(len(spelled), len(places)) + spelled + places


def read_forms(data: bytes) -> list[Form]:
    forms, end = [], 0
    while end < len(data):
        letters, places = _FORM.unpack_from(data, end)
        start = end + _FORM.size + letters
        end = start + places
        extents = {ZONES[place[0]]: place[1:] for place in PLACE.iter_unpack(data[start:end])}
        forms.append(Form(data[start - letters : start].decode(), extents))
    return forms


class Block(NamedTuple):
    documents: Numbers
    frequencies: Numbers
    stretch: tuple[int, int]


def write_block(
    file: Any, gaps: "array[int]", frequencies: "array[int]", last: int, stretch: tuple[int, int]
) -> bytes:
    """Appends one term's postings, and returns its entry for the term dictionary."""
    count, highest = len(gaps), float(max(frequencies))
    data = (gaps, frequencies, stretch) if count > _WORTH_AN_ARRAY else ((*gaps,), (*frequencies,), stretch)
    block = pickle.dumps((count, last, highest, 0, 0, 0), 3) + pickle.dumps(data, 3)
    info = W3TermInfo(stretch[1] - stretch[0], count, None, 0, highest, gaps[0], last)
    info.set_extent(file.tell(), _HEADER.size + len(block))
    file.write(_HEADER.pack(WHOOSH3_HEADER_MAGIC, -len(block)) + block)  # negative: the last block
    entry: bytes = info.to_bytes()
    return entry


def read_block(data: bytes) -> Block:
    stream = io.BytesIO(data)
    stream.seek(_HEADER.size)
    pickle.load(stream)
    gaps, frequencies, stretch = pickle.load(stream)
    return Block(np.asarray(gaps).cumsum(dtype=np.intp), np.asarray(frequencies, np.int32), stretch)


def length_key(length: int) -> bytes:
    """The lexicon's key for the plain words of one length. No stem has a space in it."""
    return b" %d" % length
