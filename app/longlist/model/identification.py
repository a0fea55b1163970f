"""An edition of a venue, the reasons for a match, and a match that the user has to review."""

from dataclasses import dataclass
from enum import StrEnum

from longlist.model.citation import Citation
from longlist.model.record import Record


@dataclass(frozen=True, slots=True, order=True)
class Edition:
    venue: str  # the short name: "ICLR"
    year: int

    def __str__(self) -> str:
        return f"{self.venue} {self.year}"

    def is_same(self, other: "Edition | None") -> bool:
        return other is not None and str(other).casefold() == str(self).casefold()

    @staticmethod
    def of(citation: Citation) -> "Edition | None":
        return Edition(citation.venue, citation.year) if citation.venue and citation.year else None


class Ground(StrEnum):
    # Evidence for a match.
    SAME_TEXT = "same-text"
    SAME_PHRASES = "same-phrases"
    SAME_TERMS = "same-terms"
    PARAGRAPHS = "paragraphs"
    SAME_LINK = "same-link"
    SAME_TITLE = "same-title"
    SAME_AUTHORS = "same-authors"
    SAME_EDITION = "same-edition"
    # Reasons to doubt it.
    REWORDED = "reworded"
    PART = "part"
    SHORT = "short"
    RIVAL = "rival"
    OTHER_EDITION = "other-edition"
    OTHER_NAME = "other-name"
    OTHER_TITLE = "other-title"
    OTHER_AUTHORS = "other-authors"
    OTHER_LINK = "other-link"
    OTHER_VERSION = "other-version"

    @property
    def is_doubt(self) -> bool:
        return not self.startswith("same-") and self is not Ground.PARAGRAPHS


@dataclass(frozen=True, slots=True)
class MatchReason:
    ground: Ground
    text: str  # one plain sentence for the user


@dataclass(frozen=True, slots=True)
class Proposal:
    """A record that probably describes a paper."""

    paper: int
    record: Record
    source: str  # where the record came from: "ML Anthology, ICLR 2025"
    score: float
    reasons: tuple[MatchReason, ...]
    id: int = 0
