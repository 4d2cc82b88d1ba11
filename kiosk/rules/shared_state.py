"""The part of a state that is the same in every game: seats, chips, the deal and its bets."""

from dataclasses import dataclass

from kiosk.rules.house import HouseRules
from kiosk.rules.moves import Bet
from kiosk.rules.tally import Tally

NOTHING = Tally()


@dataclass(frozen=True, kw_only=True)
class SharedState:
    """Tabs, pot and the stakes of open bets always add up to zero."""

    rules: HouseRules
    seats: tuple[str, ...]
    tabs: Tally = NOTHING
    deal: int = 0
    # The next deal starts one seat before this one. A place, not a name, as its player may leave.
    first_seat: int = 0
    first: str = ""
    order: tuple[str, ...] = ()
    player: str | None = None
    winner: str | None = None
    scores: Tally = NOTHING  # lacks those who have yet to score, unless the game starts them at 0
    out: tuple[str, ...] = ()
    round: int = 1
    played: tuple[str, ...] = ()
    # Who paid what into the pot, for a void deal; and the antes so far of one player, for a newcomer.
    paid: Tally = NOTHING
    anted: int = 0
    carried: int = 0
    bets: tuple[Bet, ...] = ()
    settled: Tally = NOTHING  # what `pay` has added to each tab
    house_seat: str | None = None  # the player whom the table plays itself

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
