"""The records of a file, each made only when it is needed, so that its titles can be searched quickly."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import overload

from longlist.model.citation import Citation
from longlist.model.record import Record


@dataclass(frozen=True, slots=True)
class LazyRecords(Sequence[Record]):
    file: bytes = field(repr=False)  # as it came
    titles: Sequence[str]
    abstract_count: int
    links: Callable[[], Iterable[Citation]] = field(compare=False)  # citations with only ids and links
    record_at: Callable[[int], Record] = field(compare=False)
    abstracts: Sequence[str] = field(default=(), repr=False, compare=False)  # as the file spells them

    def __len__(self) -> int:
        return len(self.titles)

    @overload
    def __getitem__(self, position: int) -> Record: ...
    @overload
    def __getitem__(self, position: slice) -> Sequence[Record]: ...
    def __getitem__(self, position: int | slice) -> Record | Sequence[Record]:
        if isinstance(position, slice):
            return [self.record_at(one) for one in range(len(self))[position]]
        return self.record_at(position)
