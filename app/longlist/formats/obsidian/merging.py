"""Merging new text into the body of an Obsidian note that the user may have edited.

This is a three-way merge. `old` is the lines in the file, `new` is the lines that Longlist would write, and
`base` is what it wrote last time, known only by the digests of the lines that were not blank.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from longlist.formats.obsidian.footer import line_digest
from longlist.formats.obsidian.parts import ABSTRACT_HEADING, HIGHLIGHTS_HEADING, NOTE_HEADING, Part

_TOP = -1  # as the index of a line: above the first
_INDEX_ITEM = re.compile(r"\d+\. \[\[")


def merge_lines(old: list[str], base: Sequence[str], new: list[str]) -> list[str]:
    """The new lines, less those the user removed, with the user's own after the lines that they followed."""
    old_to_base = _align(old, base)
    base_to_new = _inverse(_align(new, base))
    still_there = set(old_to_base.values())
    removed = {index for origin, index in base_to_new.items() if origin not in still_there}
    anchors = _nearest_new_lines(base, new) | base_to_new

    additions: dict[int, list[str]] = defaultdict(list)  # the user's lines, by the new line that they follow
    anchor = _TOP
    item: int | None = None  # the new line of the paper in an index that the old lines stand under
    users_lines: list[str] = []
    for index, line in enumerate(old):
        if index not in old_to_base:
            users_lines.append(line)
            continue
        if _has_text(users_lines):
            additions[anchor] += users_lines
        anchor, users_lines = anchors[old_to_base[index]], []
        if not line.startswith("\t"):
            item = base_to_new.get(old_to_base[index]) if _INDEX_ITEM.match(line) else None
        elif item is not None:
            anchor = _under(item, anchor, new)
    ending = users_lines if _has_text(users_lines) else []
    if ending and ending[0].strip():  # no blank line sets it apart
        if anchor != _TOP and new[anchor][:1] in "\t0123456789":
            additions[anchor] += ending  # it belongs to the last item of a list, wherever that goes
            ending = []
        elif not old_to_base:
            ending = ["", *ending]

    merged = list(additions[_TOP])
    for index, line in enumerate(new):
        follows_an_edit = index - 1 in removed or additions[index - 1]
        is_extra_blank = follows_an_edit and not line.strip() and merged[-1:] == [""]
        if index not in removed and not is_extra_blank:
            merged.append(line)
        merged += additions[index]
    return merged + ending


def _under(item: int, anchor: int, new: list[str]) -> int:
    """The anchor, or else the item's last line. Many papers have a line such as "Required" under them."""
    last = item
    while last + 1 < len(new) and new[last + 1].startswith("\t"):
        last += 1
    return anchor if item < anchor <= last else last


def with_kept_parts(
    old: list[str], base: Sequence[str], new: list[str], kept: frozenset[Part]
) -> tuple[list[str], tuple[str, ...]]:
    """The new lines with the kept parts as the old note has them, and the digests for the next footer."""
    old_to_base = _align(old, base)
    base_to_old = _inverse(old_to_base)
    base_parts, new_parts = _find_parts(base), _find_parts([line_digest(line) for line in new])
    lines: list[str] = []
    digests: list[str] = []
    for part in (None, Part.ABSTRACT, Part.NOTES):
        if part in kept:
            for origin in base_parts[part]:
                # A line that the user removed stays in the footer, so that it is not written again.
                digests.append(base[origin])
                if origin in base_to_old:
                    lines += _with_blank_lines_above(old, base_to_old[origin], old_to_base)
        elif text := "\n".join(new[index] for index in new_parts[part]).strip("\n"):
            if lines:
                lines.append("")
            lines += split_lines(text)
            digests += (line_digest(line) for line in split_lines(text) if line.strip())
    return lines, tuple(digests)


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


def _with_blank_lines_above(old: list[str], index: int, old_to_base: dict[int, int]) -> list[str]:
    start = index
    while start > 0 and not old[start - 1].strip():
        start -= 1
    if start - 1 not in old_to_base:
        # The line above is the user's, and the merge brings the blank lines along with that one.
        start = max(start, index - 1)
    return old[start : index + 1]


def _find_parts(digests: Sequence[str]) -> dict[Part | None, range]:
    """Which lines belong to each part; None has those above the first."""

    def first(headings: Sequence[str], end: int) -> int:
        wanted = set(map(line_digest, headings))
        return next((index for index in range(end) if digests[index] in wanted), end)

    # The notes come last, and may have any heading of their own.
    notes = first([HIGHLIGHTS_HEADING, NOTE_HEADING], len(digests))
    abstract = first([ABSTRACT_HEADING], notes)
    return {
        None: range(abstract),
        Part.ABSTRACT: range(abstract, notes),
        Part.NOTES: range(notes, len(digests)),
    }


def _align(lines: list[str], base: Sequence[str]) -> dict[int, int]:
    """From the index of each line that is in the base to its index there."""
    indexes, digests = _filled_lines(lines)
    found = {}
    for start, origin, size in SequenceMatcher(None, digests, base, autojunk=False).get_matching_blocks():
        for step in range(size):
            found[indexes[start + step]] = origin + step
    # A line that was moved is in no matching block, but can be recognised if it occurs only once.
    taken, counts = set(found.values()), Counter(base)
    spare = {line: origin for origin, line in enumerate(base) if origin not in taken and counts[line] == 1}
    for index, line in zip(indexes, digests, strict=True):
        if index not in found and line in spare:
            found[index] = spare.pop(line)
    return found


def _nearest_new_lines(base: Sequence[str], new: list[str]) -> dict[int, int]:
    """From the index of each line of the base to that of the new line that stands about where it stood."""
    indexes, digests = _filled_lines(new)
    nearest = {}
    matcher = SequenceMatcher(None, base, digests, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        for step in range(end - start):
            position = min(new_start + step, new_end - 1)
            nearest[start + step] = indexes[position] if position >= 0 else _TOP
    return nearest


def _filled_lines(lines: list[str]) -> tuple[list[int], list[str]]:
    """The indexes and the digests of the lines that are not blank."""
    indexes = [index for index, line in enumerate(lines) if line.strip()]
    return indexes, [line_digest(lines[index]) for index in indexes]


def _has_text(lines: list[str]) -> bool:
    return any(line.strip() for line in lines)


def _inverse(mapping: dict[int, int]) -> dict[int, int]:
    return {value: key for key, value in mapping.items()}
