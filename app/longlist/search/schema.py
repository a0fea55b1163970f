"""The Whoosh schema of the index, and a paper or a PDF as a Whoosh document.

Whoosh pickles the schema into the index, so raise `manifest.FORMAT` when a class here is renamed or moved.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from whoosh import analysis, columns, fields, formats

from longlist.model.query_texts import PaperTexts, PdfText
from longlist.search import initials, passages
from longlist.search.analysis import BREAK, chunks, folded
from longlist.search.documents import PAPER_ZONES, PDF_ZONES, Zone, checksum_of, texts_of

PLACE = np.dtype([("position", "<u4"), ("width", "u1")])
"""Where a term occurs: its first position, and how many positions it covers."""

START = np.dtype("<u4")
"""The position at which a passage of a PDF starts."""

# These two are cached so that equal bytes are one object. That halves the memory of Whoosh's writer, and
# Whoosh pickles such a value only once in a block of postings, which makes the block quick to read.
_packed_place = lru_cache(maxsize=10_000)(struct.Struct("<IB").pack)
_encoded = lru_cache(maxsize=30_000)(str.encode)


class PaperAnalyzer(analysis.Analyzer):
    """Gives Whoosh our terms. Its own analyser would confuse GPT-4 with GPT-2."""

    def __call__(self, value: str, tokenize: bool = True, **options: Any) -> Iterator[analysis.Token]:
        token = analysis.Token(**options)
        if not tokenize:  # a prefix, a wildcard or the end of a range
            token.text, _ = folded(value)
            yield token
            return
        is_query = token.mode == "query"
        for offset, base, terms in chunks(value):
            for word, position, width, start, end in terms:
                # To Whoosh's parser, `fine-tuning` is only the phrase of its parts.
                if word == BREAK or (is_query and width > 1):
                    continue
                token.text, token.pos, token.width = word, base + position, width
                if token.chars:
                    token.startchar, token.endchar = offset + start, offset + end
                yield token


class PlacesFormat(formats.Format):
    """A posting's value is its PLACEs, one after another, so that NumPy can decode many postings at once."""

    def decode_positions(self, value: bytes) -> list[int]:
        return sorted(np.frombuffer(value, PLACE)["position"].tolist())

    def decode_frequency(self, value: bytes) -> int:
        return len(value) // PLACE.itemsize


class WordField(fields.FieldType):
    """The terms of a text, as they are written. An index of stems would lose `optimization` half typed."""

    def __init__(self) -> None:
        super().__init__(PlacesFormat(), PaperAnalyzer(), scorable=True, multitoken_query="phrase")

    def index(self, value: str, **options: Any) -> Iterator[tuple[bytes, int, float, bytes]]:
        """Each term with its frequency, weight and value."""
        places, _ = _analyse(value)
        for word, found in places.items():
            yield _encoded(word), len(found), len(found), b"".join(found)


@lru_cache(maxsize=len(PAPER_ZONES))  # each text of a paper is needed for its field and for the columns
def _analyse(text: str) -> tuple[dict[str, list[bytes]], list[str]]:
    """The places of each term, and the longest term that starts at each position."""
    places = defaultdict(list)
    longest = {}
    for token in PaperAnalyzer()(text, positions=True, mode="index"):
        places[token.text].append(_packed_place(token.pos, token.width))
        longest[token.pos] = token.text
    return places, [longest.get(position, "") for position in range(max(longest, default=-1) + 1)]


def summary_type(zones: tuple[Zone, ...]) -> np.dtype[np.void]:
    """What is needed of every document whenever the index is open."""
    return np.dtype([("id", "<i8"), ("checksum", "<u4"), ("lengths", "<u4", (len(zones),))])


def new_schema(zones: tuple[Zone, ...] = PAPER_ZONES) -> fields.Schema:
    schema = fields.Schema(
        id=fields.ID(stored=True, unique=True),
        summary=fields.COLUMN(columns.FixedBytesColumn(summary_type(zones).itemsize)),
        initials=fields.COLUMN(columns.VarBytesColumn()),
        **{zone.value: WordField() for zone in zones},
    )
    if zones == PDF_ZONES:
        schema.add("starts", fields.COLUMN(columns.VarBytesColumn()))
    return schema


def zones_of(schema: fields.Schema) -> tuple[Zone, ...]:
    return PDF_ZONES if Zone.PDF.value in schema else PAPER_ZONES


def columns_of(schema: fields.Schema) -> list[str]:
    return [name for name, field in schema.items() if isinstance(field, fields.COLUMN)]


def document_of(paper: PaperTexts) -> dict[str, object]:
    """The arguments for Whoosh's `add_document`."""
    return _document(paper.id, checksum_of(paper), PAPER_ZONES, texts_of(paper))


def document_of_pdf(pdf: PdfText) -> dict[str, object]:
    text, starts = passages.joined(pdf.pages)
    document = _document(pdf.id, pdf.stamp, PDF_ZONES, {Zone.PDF: text})
    return {**document, "starts": np.array(starts, START).tobytes()}


def _document(key: int, checksum: int, zones: tuple[Zone, ...], texts: dict[Zone, str]) -> dict[str, object]:
    words = [_analyse(texts[zone])[1] for zone in zones]
    summary = np.array((key, checksum, [len(each) for each in words]), summary_type(zones))
    return {
        "_boost": 1,  # with Whoosh's 1.0, each posting in its writer would hold a float of its own
        "id": str(key),
        "summary": summary.tobytes(),
        "initials": b"".join(initials.encode(each) for each in words),
        **{zone.value: text for zone, text in texts.items() if text},
    }
