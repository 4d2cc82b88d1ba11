"""What has been seen in the tray and answered since the last throw, in order. No entry ever changes."""

from dataclasses import dataclass, replace
from itertools import count

from kiosk.table.throws.hypotheses import Deniable
from vision.reading import Arrival, Die, Doubt, Reading

MOST_COINS = 2  # more faint things than this, arriving together, are dice that are hard to see
MOST_TRACKS = 40  # remembered while pictures cannot be trusted to show every die


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A reading. `new` are the tracks that it is the first to show, and `rolled` those of them thrown.

    `faint` are the tracks of whatever may be a coin or a bottle cap. `at` is in seconds.
    """

    dice: tuple[Die, ...] = ()
    new: frozenset[int] = frozenset()
    rolled: frozenset[int] = frozenset()
    faint: frozenset[int] = frozenset()
    problem: str | None = None
    picture: str | None = None
    at: float = 0.0
    presumed_old: bool = False  # some dice came unseen after a restart, and may have been scored before it

    @property
    def tracks(self) -> frozenset[int]:
        return frozenset(die.track for die in self.dice)

    def as_old(self) -> "Snapshot":
        """The same tray, with no die in it that could be scored."""
        return replace(self, new=frozenset(), rolled=frozenset())


@dataclass(frozen=True)
class SaidFace:
    track: int
    face: str


@dataclass(frozen=True)
class SaidColour:
    """With None for `black`: the colour was misread, and has to be asked."""

    track: int
    black: bool | None


@dataclass(frozen=True)
class SaidDoubt:
    """UNCLEAR for a die that only looks cocked; COCKED for one that is to be thrown again."""

    track: int
    doubt: Doubt


@dataclass(frozen=True)
class Counted:
    """The players say that these dice were thrown. Any that were taken for old ones count as `shown`."""

    tracks: tuple[int, ...]
    shown: Snapshot


@dataclass(frozen=True)
class GivenUp:
    """These dice will never be scored."""

    tracks: frozenset[int]


@dataclass(frozen=True)
class Denied:
    """The players say that the dice now in question do not mean this."""

    meaning: Deniable


@dataclass(frozen=True)
class Picking:
    """The players have asked to pick the throw out of the dice now in question."""


Fact = Snapshot | SaidFace | SaidColour | SaidDoubt | Counted | GivenUp | Denied | Picking
Account = tuple[Fact, ...]


class Snapshots:
    """Makes a snapshot of each reading. A die is old if the watcher followed it here, and otherwise new.

    Tracks are numbered afresh, since a watcher that is replaced starts its own from 1 again.
    """

    def __init__(self) -> None:
        self.latest = Snapshot()
        self._reading: Reading | None = None
        self._tracks: dict[int, int] = {}
        self._numbers = count(1)
        self._resumed = True

    def resume(self) -> None:
        """Whatever the next reading finds lying may have been scored already."""
        self._resumed = True

    def take(self, reading: Reading, picture: str | None, now: float) -> Snapshot:
        repeated, self._reading = reading == self._reading, reading
        dice, new = [], set()
        for die in reading.dice:
            followed = repeated or die.arrival in (Arrival.UNMOVED, Arrival.SLID)
            track = self._tracks.pop(die.track, None)
            if track is None or not followed:
                new.add(track := next(self._numbers))
            self._tracks[die.track] = track
            dice.append(replace(die, track=track))
        self._tracks = dict(list(self._tracks.items())[-MOST_TRACKS:])
        rolled = frozenset(die.track for die in dice if die.track in new and die.arrival is Arrival.TUMBLED)
        faint = frozenset(die.track for die in dice if die.doubt in (Doubt.FAINT, Doubt.UNKNOWN))
        if len(faint & new) > MOST_COINS:
            faint -= new
        unseen = {die.track for die in dice if die.arrival is not Arrival.PLACED} & (new - faint)
        presumed = unseen if self._resumed and not rolled else set()
        self._resumed = self._resumed and reading.problem is not None
        arrived = rolled | (new - faint - presumed)
        self.latest = Snapshot(
            tuple(dice), arrived, rolled, faint, reading.problem, picture, now, bool(presumed)
        )
        return self.latest
