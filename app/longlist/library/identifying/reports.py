"""What a run of identifying or completing achieved."""

from dataclasses import dataclass
from typing import NamedTuple

from longlist.model.names import counted


class Failure(NamedTuple):
    what: str  # a clause: "the download failed"
    not_looked_up: int  # how many of the unmatched papers it left without a catalogue


@dataclass(frozen=True, slots=True)
class IdentifyReport:
    identified: int = 0
    to_review: int = 0
    unmatched: int = 0
    rejoined: int = 0  # papers that were only paragraphs, and were joined to the rest of their abstract
    catalogues: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()  # catalogues that could not be had
    notices: tuple[str, ...] = ()
    merged: int = 0  # identified papers that were merged with a copy that the library had already
    failure: Failure | None = None  # sums up the problems

    @property
    def summary(self) -> str:
        """A paper that could not be looked up is never called "not found"."""
        skipped = min(self.failure.not_looked_up, self.unmatched) if self.failure else 0
        failed = self.failure.what if self.failure else ""
        if skipped:
            failed += f", so {counted(skipped, 'paper was', 'papers were')} not looked up"
        if failed and skipped == self.unmatched and not (self.identified or self.to_review):
            return failed[0].upper() + failed[1:]
        text = f"{self.identified:,} identified, {self.to_review:,} to review"
        if self.unmatched > skipped or not failed:
            text += f", {self.unmatched - skipped:,} not found"
        if self.rejoined:
            text += f"; {counted(self.rejoined, 'paragraph')} rejoined"
        if self.merged:
            text += f"; {counted(self.merged, 'duplicate')} merged"
        return f"{text}; {failed}" if failed else text
