"""What a commit changed, so that views refresh just that."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Change:
    """The store's tables and the papers concerned. None stands for any."""

    tables: frozenset[str] | None = None
    papers: frozenset[int] | None = None
    is_replacement: bool = False  # the file's contents no longer descend from those seen before

    def touches(self, *tables: str) -> bool:
        return self.tables is None or not self.tables.isdisjoint(tables)

    @property
    def is_visible(self) -> bool:
        """Freezing a key changes nothing that a search finds or an export says."""
        return self.tables != frozenset({"frozen_keys"})

    def concerns(self, paper: int) -> bool:
        # A renamed tag or list shows on papers that the commit did not touch.
        return self.papers is None or paper in self.papers or self.touches("tags", "lists")
