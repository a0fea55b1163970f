"""What a commit changed, so that views refresh just that."""

from dataclasses import dataclass
from enum import Flag, auto


class Changed(Flag):
    """The kinds of thing that a commit can change."""

    PAPERS = auto()  # which papers there are, their keys, and what they are sorted and filtered by
    DETAILS = auto()  # records and abstracts
    MARKS = auto()  # stars, reading status and the trash
    UNSEEN = auto()  # which papers are new, unless they were merely looked at
    NOTES = auto()
    HIGHLIGHTS = auto()
    ATTACHMENTS = auto()  # and the annotations in them
    TAGS = auto()  # their names and colours
    PAPER_TAGS = auto()  # which paper has which tag
    LISTS = auto()  # their names and descriptions
    LIST_ENTRIES = auto()  # papers in lists, their order, sections, remarks, plan and cells
    LIST_COLUMNS = auto()
    SAVED_SEARCHES = auto()
    IMPORTS = auto()
    PROVENANCE = auto()  # which import a paper came from
    LINKED_EXPORTS = auto()
    MATCHES = auto()  # those to review, and those that were rejected or applied
    CORRECTIONS = auto()  # the values of imported files that wait for review
    DISTINCT_PAIRS = auto()  # papers that the user said are not duplicates
    TRIAGE = auto()  # verdicts, and the words that a list starts from
    FROZEN_KEYS = auto()


NOTHING = Changed(0)
EVERYTHING = ~NOTHING


@dataclass(frozen=True, slots=True)
class Change:
    kinds: Changed = EVERYTHING
    papers: frozenset[int] | None = None  # None stands for any
    is_replacement: bool = False  # the file now holds another library, or an earlier state of this one

    def touches(self, kinds: Changed) -> bool:
        return bool(self.kinds & kinds)

    @property
    def is_visible(self) -> bool:
        """False if keys were only frozen, which changes no search result and no export."""
        return self.kinds != Changed.FROZEN_KEYS

    def concerns(self, paper: int) -> bool:
        # A renamed tag or list shows on papers that the commit did not touch.
        return self.papers is None or paper in self.papers or self.touches(Changed.TAGS | Changed.LISTS)
