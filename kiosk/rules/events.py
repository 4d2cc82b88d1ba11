"""What a move caused, for the table to announce. `str(event)` says it in a sentence."""

from dataclasses import dataclass
from typing import Literal

from kiosk.rules.moves import Bet, Move, Roll
from kiosk.rules.refusal import counted, listed

TurnEnd = Literal["stood", "last roll", "roll limit", "bust", "skipped"]
WinBy = Literal["best score", "target", "outright", "last left"]


class Event:
    """Something that a move caused. A game may have kinds of its own."""


@dataclass(frozen=True)
class Dealt(Event):
    title: str  # of the game
    deal: int
    first: str
    pot: int
    carried: int

    def __str__(self) -> str:
        pot = f" for a pot of {self.pot}" if self.pot else ""
        return f"Deal {self.deal}, {self.title}: {self.first} starts{pot}."


@dataclass(frozen=True)
class Rolled(Event):
    player: str
    roll: Roll

    def __str__(self) -> str:
        return f"{self.player} rolls {self.roll.text}."


@dataclass(frozen=True)
class Bust(Event):
    player: str
    at_stake: int
    can_buy: bool

    def __str__(self) -> str:
        return f"Bust, with {self.at_stake} at stake." if self.at_stake else "Bust."


@dataclass(frozen=True)
class Bought(Event):
    player: str
    price: int

    def __str__(self) -> str:
        price = f" for {counted(self.price, 'chip')}" if self.price else ""
        return f"{self.player} buys the dice back{price}."


@dataclass(frozen=True)
class TurnEnded(Event):
    player: str
    score: int | None
    why: TurnEnd

    def __str__(self) -> str:
        score = "nothing" if self.score is None else self.score
        return {
            "stood": f"{self.player} stands on {score}.",
            "last roll": f"{self.player} scores {score}.",
            "roll limit": f"{self.player} is at the roll limit and scores {score}.",
            "bust": f"{self.player} loses the trip.",
            "skipped": f"{self.player} is skipped.",
        }[self.why]


@dataclass(frozen=True)
class NewLeader(Event):
    player: str
    score: int

    def __str__(self) -> str:
        return f"{self.player} leads with {self.score}."


@dataclass(frozen=True)
class Dropped(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} missed the opening score and is out."


@dataclass(frozen=True)
class LastRound(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} has reached the target: this is the last round."


@dataclass(frozen=True)
class TimeCalled(Event):
    def __str__(self) -> str:
        return "This is the last round."


@dataclass(frozen=True)
class PlayOff(Event):
    players: tuple[str, ...]

    def __str__(self) -> str:
        return f"{listed(self.players)} are level and play another round."


@dataclass(frozen=True)
class Tie(Event):
    """`players` is empty when nobody scored, or nobody made the opening score."""

    players: tuple[str, ...]
    pot: int

    def __str__(self) -> str:
        tie = f"{listed(self.players)} tie" if self.players else "Nobody scored"
        return f"{tie}: the pot of {self.pot} is carried." if self.pot else f"{tie}: all play again."


@dataclass(frozen=True)
class Won(Event):
    player: str
    pot: int
    score: int | None
    why: WinBy

    def __str__(self) -> str:
        pot = f" the pot of {self.pot}" if self.pot else ""
        ways = {"last left": "as the last player left", "outright": "outright"}
        how = ways.get(self.why, f"with {self.score}")
        return f"{self.player} wins{pot} {how}."


@dataclass(frozen=True)
class BetPlaced(Event):
    bet: Bet

    def __str__(self) -> str:
        bet = self.bet
        stakes = f"{bet.backer} bets {bet.stake} to {bet.layer}'s {bet.lay}"
        return f"{stakes} that {bet.player} reaches {bet.amount}."


@dataclass(frozen=True)
class BetSettled(Event):
    bet: Bet
    winner: str

    def __str__(self) -> str:
        bet = self.bet
        if self.winner == bet.backer:
            return f"{bet.player} reached {bet.amount}: {bet.backer} wins {bet.lay} from {bet.layer}."
        return f"{bet.player} fell short of {bet.amount}: {bet.layer} wins {bet.stake} from {bet.backer}."


@dataclass(frozen=True)
class BetRefunded(Event):
    bet: Bet

    def __str__(self) -> str:
        return f"The bet between {self.bet.backer} and {self.bet.layer} is refunded."


@dataclass(frozen=True)
class Joined(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} joins from the next deal."


@dataclass(frozen=True)
class Left(Event):
    player: str

    def __str__(self) -> str:
        return f"{self.player} leaves."


@dataclass(frozen=True)
class Renamed(Event):
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.old} is now {self.new}."


@dataclass(frozen=True)
class Paid(Event):
    payer: str
    payee: str
    chips: int

    def __str__(self) -> str:
        return f"{self.payer} has paid {self.payee} {counted(self.chips, 'chip')}."


@dataclass(frozen=True)
class Voided(Event):
    pot: int

    def __str__(self) -> str:
        return f"The deal is void, and the pot of {self.pot} goes back." if self.pot else "The deal is void."


@dataclass(frozen=True)
class Undone(Event):
    move: Move

    def __str__(self) -> str:
        return f"Taken back: {self.move}."
