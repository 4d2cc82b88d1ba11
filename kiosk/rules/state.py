"""Where a sitting stands: the seats, the chips, the deal and the turn."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from kiosk.rules.dice import Due
from kiosk.rules.house import GAMES, Game, HouseRules
from kiosk.rules.moves import Bet, Roll
from kiosk.rules.scoring import Call
from kiosk.rules.tally import Tally

if TYPE_CHECKING:
    from kiosk.rules.game import GameRules

MAX_ROLLS = 3
NOTHING = Tally()


class Phase(StrEnum):
    THROW = "throw"  # at the start of a turn, or after a buy
    CHOOSE = "choose"  # after a roll that allows going on
    BUST = "bust"  # a buy is on offer


@dataclass(frozen=True)
class Turn:
    """One player's turn. `aside`, `black_aside` and `total` leave out the last roll.

    That roll counts only once the player stands or throws on, since until then the call may change.
    A game leaves the fields that it has no use for at their defaults.
    """

    due: Due
    phase: Phase = Phase.THROW
    rolls: int = 0
    roll: Roll | None = None
    aside: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
    kept: bool = False
    called: str | None = None
    # Ship
    held: int = 0
    cargo: tuple[str, ...] = ()
    # Airships
    black_aside: str | None = None
    total: int = 0
    buys: int = 0

    @property
    def open_calls(self) -> tuple[Call, ...]:
        """The calls that the next roll may follow, best first."""
        return tuple(call for call in self.calls if self.called in (None, call.face))

    @property
    def call(self) -> Call | None:
        return next(iter(self.open_calls), None)

    @property
    def distinct_calls(self) -> tuple[Call, ...]:
        """One call for each different outcome."""
        outcomes: dict[object, Call] = {}
        for call in self.calls:
            outcomes.setdefault((call.points, call.due, call.keeps), call)
        return tuple(outcomes.values())


@dataclass(frozen=True)
class State:
    """A moment in a sitting. Tabs, pot and the stakes of open bets always add up to zero."""

    game: Game
    rules: HouseRules
    seats: tuple[str, ...]
    tabs: Tally
    turn: Turn
    deal: int = 0
    # The next deal starts one seat before this one. A place, not a name, as its player may leave.
    first_seat: int = 0
    first: str = ""
    order: tuple[str, ...] = ()
    player: str | None = None
    winner: str | None = None
    scores: Tally = NOTHING
    out: tuple[str, ...] = ()
    round: int = 1
    played: tuple[str, ...] = ()
    roll_limit: int = MAX_ROLLS
    # Who paid what into the pot, for a void deal; and the antes so far of one player, for a newcomer.
    paid: Tally = NOTHING
    anted: int = 0
    carried: int = 0
    bets: tuple[Bet, ...] = ()
    time_called: bool = False  # the round in progress is this deal's last, but for a play-off
    settled: Tally = NOTHING  # what `pay` has added to each tab
    house_seat: str | None = None  # the player whom the table plays itself

    @property
    def game_rules(self) -> "GameRules":
        return GAMES[self.game]

    @property
    def over(self) -> bool:
        """Whether the deal has been won or ended, and the next not yet dealt."""
        return self.player is None

    @property
    def house_to_play(self) -> bool:
        return self.player is not None and self.player == self.house_seat

    @property
    def pot(self) -> int:
        return sum(self.paid.values())

    @property
    def held(self) -> int:
        """The chips staked on open side bets."""
        return sum(bet.stake + bet.lay for bet in self.bets)

    @property
    def winnings(self) -> Tally:
        """Each tab as it would stand if nobody had paid anybody."""
        return Tally({name: tab - self.settled.get(name, 0) for name, tab in self.tabs.items()})

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple(name for name in self.seats if name not in self.order)

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(name for name in self.order if name not in self.out)

    @property
    def best(self) -> int:
        return max((self.scores[name] for name in self.still_in), default=0)

    @property
    def leaders(self) -> tuple[str, ...]:
        best = self.best
        return tuple(name for name in self.still_in if best and self.scores[name] == best)

    @property
    def opening(self) -> int:
        """The points that this trip must bank to stay in the game."""
        return self.game_rules.opening(self)

    @property
    def rolls_left(self) -> int:
        return self.game_rules.rolls_left(self)

    @property
    def buys_left(self) -> int:
        return self.game_rules.buys_left(self)

    @property
    def price(self) -> int:
        """What the buy on offer costs."""
        on_sale = self.turn.phase is Phase.BUST and self.rules.stakes
        return self.rules.price_per_die * self.turn.due.count if on_sale else 0

    @property
    def dues(self) -> tuple[Due, ...]:
        """The dice that a roll may have now, those of the best call first."""
        if self.turn.phase is Phase.THROW and not self.over:
            return (self.turn.due,)
        return tuple(dict.fromkeys(call.due for call in self.turn.open_calls))

    @property
    def stand_score(self) -> int | None:
        """What standing would score, or None if the player may not stand."""
        totals = (self.turn.total + call.points for call in self.turn.calls if not call.all_five)
        best = max(totals, default=0)
        return best if best and best >= self.opening else None
