"""Finds consecutive paragraphs of a dump that together make one record's abstract."""

from collections.abc import Callable, Sequence

from longlist.catalogues.wording import overlap, phrases_of, shared, words

_ANCHOR = 0.5  # of a paragraph's phrases must be the record's for a search to start from it
_BELONGS = 0.5  # of a neighbour's word pairs must be the record's, and not yet accounted for


def is_anchor(contained: float) -> bool:
    return contained >= _ANCHOR


def extend(
    run: Sequence[int], anchor: int, abstract: str, text_of: Callable[[int], str | None]
) -> tuple[int, int]:
    """The slice of `run` around position `anchor` that best makes up the abstract.

    `text_of` gives None for a paper that is not free to be joined.
    """
    sequence = words(abstract)
    phrases, pairs = phrases_of(sequence), phrases_of(sequence, 2)
    joined = words(text_of(run[anchor]) or "")
    start, end = anchor, anchor + 1
    for forwards in (True, False):
        while 0 <= (place := end if forwards else start - 1) < len(run):
            text = text_of(run[place])
            if text is None:
                break
            longer = joined + words(text) if forwards else words(text) + joined
            # Another version of the same abstract lies within the record too, but adds nothing.
            gained = shared(phrases_of(longer, 2), pairs) - shared(phrases_of(joined, 2), pairs)
            if gained < max(1, _BELONGS * (len(longer) - len(joined))):
                break
            if overlap(phrases_of(longer), phrases) <= overlap(phrases_of(joined), phrases):
                break
            joined = longer
            start, end = (start, end + 1) if forwards else (start - 1, end)
    return start, end
