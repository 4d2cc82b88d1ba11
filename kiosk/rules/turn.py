"""What every game's turn is made of: rolls, the ways to go on from one, and the throws that may come next."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from kiosk.rules.dice import Due
from kiosk.rules.moves import Move, Roll

NO_DICE = Roll(())


class Phase(StrEnum):
    THROW = "throw"  # at the start of a turn, or after a buy
    CHOOSE = "choose"  # after a roll that allows going on
    BUST = "bust"  # a buy is on offer


@dataclass(frozen=True)
class Call:
    """One way to go on: which dice of the roll it `keeps`, for what `points`, and what is `due` next.

    `face` is the word by which `keep` names it, if it has one.
    """

    face: str | None
    points: int
    keeps: Roll
    due: Due


@dataclass(frozen=True)
class Turn:
    """One player's turn. A game that has more to remember subclasses it.

    `aside` is the dice that have been kept, and `total` their points. Both leave out the last roll, which
    counts only once the player stands or throws on, since until then the call may change.
    """

    due: Due
    phase: Phase = Phase.THROW
    rolls: int = 0
    roll: Roll | None = None
    aside: Roll = NO_DICE
    total: int = 0
    calls: tuple[Call, ...] = ()
    kept: bool = False
    called: str | None = None

    @property
    def open_calls(self) -> tuple[Call, ...]:
        """The calls that the next roll may follow, best first."""
        return tuple(call for call in self.calls if self.called in (None, call.face))

    @property
    def call(self) -> Call | None:
        return next(iter(self.open_calls), None)

    def call_for(self, due: Due) -> Call | None:
        """The call that a roll of these dice is taken to follow."""
        return next((call for call in self.open_calls if call.due == due), None)

    @property
    def distinct_calls(self) -> tuple[Call, ...]:
        """One call for each different outcome."""
        outcomes: dict[object, Call] = {}
        for call in self.calls:
            outcomes.setdefault((call.points, call.due, call.keeps), call)
        return tuple(outcomes.values())

    @property
    def keep_chooses(self) -> bool:
        """Whether there are several outcomes, and `keep` can name them."""
        return len(self.distinct_calls) > 1 and any(call.face for call in self.calls)


class Meaning(Enum):
    THROW_ON = auto()  # the player throws on, which needs no press
    OTHER_CALL = auto()  # than the one that they chose with `keep`
    BUY = auto()
    NEXT_PLAYER = auto()  # somebody forgot to stand or pass


@dataclass(frozen=True)
class LegalThrow:
    """One way in which the next dice may be meant: after `moves`, a roll of `due` is legal.

    `call` is how it takes the last roll, and `kept` is every die of the turn that is not thrown.
    `weight` is how likely a player is to choose it, where the obvious choice has 1.
    """

    meaning: Meaning
    due: Due
    moves: tuple[Move, ...] = ()
    call: Call | None = None
    kept: Roll = NO_DICE
    weight: float = 1.0

    @property
    def plain(self) -> bool:
        """Whether it can be scored with no press."""
        return self.meaning is Meaning.THROW_ON
