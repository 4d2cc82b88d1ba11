"""Where a knockout stands. The bracket is worked out afresh from the draw, the scratches and the play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from kiosk.knockout.steps import Terms

MIN_ENTRANTS, MAX_ENTRANTS = 4, 64
HEAT_SIZES, WINS = range(2, 7), range(1, 4)


class DealWin(NamedTuple):
    deal: int  # 0 for a deal of an earlier sitting
    entrant: int


@dataclass(frozen=True)
class BegunHeat:
    """What has been played of the heat with this number. Its entrants were fixed when it began."""

    number: int
    entrants: tuple[int, ...]
    wins: tuple[DealWin, ...] = ()
    left: tuple[int, ...] = ()


@dataclass(frozen=True)
class Heat:
    """Heats and rounds are numbered from 1. The winners of the heats in `fed_by` play in this one.

    `entrants` are those known so far, and `contenders` those of them who have not left or been scratched.
    A heat that is `decided` has no winner if it has no contender.
    """

    number: int
    round: int
    fed_by: tuple[int, ...]
    entrants: tuple[int, ...]
    contenders: tuple[int, ...]
    wins: Counter[int]
    decided: bool
    winner: int | None


@dataclass(frozen=True)
class Knockout:
    terms: Terms
    names: tuple[str, ...] = ()
    scratched: frozenset[int] = frozenset()
    first_round: tuple[tuple[int, ...], ...] = ()  # empty until the draw
    begun: tuple[BegunHeat, ...] = ()  # the latest last
    at_table: bool = False  # whether the latest still has its sitting
    closed: bool = False

    @cached_property
    def heats(self) -> tuple[Heat, ...]:
        """In the order of play. The last is the final."""
        heats = [self._heat(at, 1, (), drawn) for at, drawn in enumerate(self.first_round, 1)]
        latest = list(heats)
        while len(latest) > 1:
            groups, latest = into_heats([heat.number for heat in latest], self.terms.heat_size), []
            for group in groups:
                feeders = [heats[number - 1] for number in group]
                through = tuple(heat.winner for heat in feeders if heat.winner is not None)
                latest.append(
                    self._heat(len(heats) + len(latest) + 1, feeders[0].round + 1, feeders, through)
                )
            heats += latest
        return tuple(heats)

    @property
    def latest(self) -> Heat | None:
        """The last heat to have begun."""
        return self.heats[self.begun[-1].number - 1] if self.begun else None

    @property
    def to_play(self) -> tuple[Heat, ...]:
        """The heats that are undecided, in the order of play. The first has all its entrants."""
        latest = self.latest
        waiting = (heat for heat in self.heats if not heat.decided)
        return tuple(sorted(waiting, key=lambda heat: heat is not latest))

    @property
    def champion(self) -> int | None:
        return self.heats[-1].winner if self.heats else None

    @property
    def still_in(self) -> tuple[int, ...]:
        if not self.heats:
            return tuple(at for at in range(len(self.names)) if at not in self.scratched)
        if self.champion is not None:
            return (self.champion,)
        return tuple(sorted(entrant for heat in self.to_play for entrant in heat.contenders))

    def named(self, entrants: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.names[entrant] for entrant in entrants)

    def _heat(self, number: int, round: int, feeders: Sequence[Heat], through: tuple[int, ...]) -> Heat:
        unplayed = BegunHeat(number, through)
        play = next((heat for heat in self.begun if heat.number == number), unplayed)
        contenders = tuple(it for it in play.entrants if it not in self.scratched and it not in play.left)
        wins = Counter(win.entrant for win in play.wins)
        winners = [entrant for entrant, count in wins.items() if count >= self.terms.wins]
        walkover = len(contenders) < 2 and all(heat.decided for heat in feeders)
        winner = next(iter(winners or (contenders if walkover else ())), None)
        fed_by = tuple(heat.number for heat in feeders)
        return Heat(number, round, fed_by, play.entrants, contenders, wins, bool(winners) or walkover, winner)


def into_heats(places: Sequence[int], size: int) -> tuple[tuple[int, ...], ...]:
    """As few heats of up to `size` as there can be, as even as they can be.

    Nobody has a bye, so an odd number in heats of two makes one heat of three.
    """
    count = min(-(-len(places) // size), len(places) // 2)
    each, larger = divmod(len(places), count)
    remaining = iter(places)
    return tuple(tuple(islice(remaining, each + 1 if at < larger else each)) for at in range(count))
