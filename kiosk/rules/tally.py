"""A number for each player."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping


class Tally(Mapping[str, int]):
    """A mapping that cannot be changed, so that past states can share it."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[str, int] | Iterable[tuple[str, int]] = ()) -> None:
        self._counts = dict(counts)

    def plus(self, name: str, amount: int) -> Tally:
        return Tally({**self._counts, name: self._counts.get(name, 0) + amount})

    def without(self, name: str) -> Tally:
        return Tally({other: count for other, count in self._counts.items() if other != name})

    def renamed(self, old: str, new: str) -> Tally:
        """`new` takes the place of `old` in the order of names."""
        return Tally({new if name == old else name: count for name, count in self._counts.items()})

    def __getitem__(self, name: str) -> int:
        return self._counts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return hash(frozenset(self._counts.items()))

    def __repr__(self) -> str:
        return repr(self._counts)
