"""Readings as the table keeps them: a die has a new number each time that it comes to rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from math import hypot

from vision.reading import Arrival, Die, Origin, Reading

MOST_TRACKS = 40  # remembered while pictures cannot be trusted to show every die
MOST_COINS = 2  # more faint things than this, arriving together, are dice that are hard to see
# For a reading that no watcher made, and whose dice have no origins.
SAID_TO_HAVE = {
    Arrival.TUMBLED: Origin(thrown=1.0, unthrown=0.0),
    Arrival.PLACED: Origin(thrown=0.0, unthrown=1.0),
}
UNSEEN = Origin(thrown=0.2, unthrown=0.8)
SAME_DIE = 20.0  # the odds that such a die is one that lay there before and showed the same
SAME_PLACE = 1.2  # die edges


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A reading, taken `at` so many seconds. Only the dice that have moved since the last have an origin.

    `were` gives the number that a moved die likeliest had before, if it had one.
    """

    dice: tuple[Die, ...] = ()
    were: Mapping[int, int] = field(default_factory=dict)
    problem: str | None = None
    picture: str | None = None
    at: float = 0.0
    presumed_old: bool = False  # some dice came unseen after a restart, and may have been scored before it

    @property
    def tracks(self) -> frozenset[int]:
        return frozenset(die.track for die in self.dice)

    @property
    def new(self) -> tuple[Die, ...]:
        """The dice that are likeliest new to the tray, and no coins."""
        moved = (die for die in self.dice if die.origin and die.origin.litter < 0.5)
        return tuple(die for die in moved if die.track not in self.were)

    @property
    def rolled(self) -> tuple[Die, ...]:
        return tuple(die for die in self.dice if die.origin and die.arrival is Arrival.TUMBLED)

    def as_old(self) -> "Snapshot":
        """The same tray, with no die in it that could be scored."""
        return replace(self, dice=tuple(replace(die, origin=None) for die in self.dice))


def apart(one: Die, other: Die) -> float:
    """The distance between two dice, in die edges."""
    return hypot(one.x - other.x, one.y - other.y) / max(one.size, 1.0)


class Snapshots:
    """Makes a snapshot of each reading. A watcher that is replaced starts its own tracks from 1 again."""

    def __init__(self) -> None:
        self.latest = Snapshot()
        self._reading: Reading | None = None
        self._numbers: dict[int, int] = {}  # for each of the watcher's tracks
        self._counter = count(1)
        self._resumed = True

    def resume(self) -> None:
        """Whatever the next reading finds lying may have been scored already."""
        self._resumed = True

    def take(self, reading: Reading, picture: str | None, now: float) -> Snapshot:
        repeated, self._reading = reading == self._reading, reading
        before, dice, were = dict(self._numbers), [], {}
        resumed = self._resumed and not any(die.arrival is Arrival.TUMBLED for die in reading.dice)
        coins = (
            sum(bool(die.doubt and die.origin and die.origin.litter >= 0.5) for die in reading.dice)
            <= MOST_COINS
        )
        presumed = False
        for die in reading.dice:
            number, origin = self._numbers.pop(die.track, None), None
            if number is None or not (repeated or die.arrival is Arrival.UNMOVED):
                earlier = number if die.arrival is Arrival.SLID else self._lay_there(die)
                number, origin = next(self._counter), _renumbered(die, before, earlier)
                # The reader has the last word on what is surely a die.
                origin = origin if die.doubt and coins else origin._replace(litter=0.0)
                if earlier is not None:
                    were[number] = earlier
                if resumed and die.arrival is not Arrival.PLACED:
                    presumed, origin = presumed or origin.litter < 0.5, None
            self._numbers[die.track] = number
            dice.append(replace(die, track=number, origin=origin))
        self._numbers = dict(list(self._numbers.items())[-MOST_TRACKS:])
        self._resumed = self._resumed and reading.problem is not None
        self.latest = Snapshot(tuple(dice), were, reading.problem, picture, now, presumed)
        return self.latest

    def _lay_there(self, die: Die) -> int | None:
        """The die that an unseen one seems to be, when the watcher has started afresh."""
        alike = (old for old in self.latest.dice if old.label == die.label and apart(old, die) < SAME_PLACE)
        nearest = min(alike, key=lambda old: apart(old, die), default=None)
        return nearest.track if nearest and die.arrival is Arrival.UNKNOWN else None


def _renumbered(die: Die, numbers: Mapping[int, int], likeliest: int | None) -> Origin:
    origin = die.origin or SAID_TO_HAVE.get(die.arrival, UNSEEN)
    earlier = {numbers[track]: odds for track, odds in origin.earlier if track in numbers}
    if likeliest is not None:
        earlier.setdefault(likeliest, SAME_DIE)
    return origin._replace(earlier=tuple(earlier.items()))
