"""What the table needs to say and show of a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from kiosk.rules import HouseRules, Roll, State
from kiosk.rules.scoring import Call
from kiosk.table import faces
from kiosk.table.view import DieView, Row, Slide


class GameTexts(ABC):
    one_turn_each = True  # so that a seat is marked as done once it has played
    kept_notes: tuple[str, ...] = ()  # the word under each kept die, in order

    @abstractmethod
    def slides(self, rules: HouseRules) -> tuple[Slide, ...]:
        """How to play, under these rules."""

    @abstractmethod
    def turn(self, state: State) -> Hashable:
        """Plain data about the turn, which the game's module in `kiosk.screens.games` draws."""

    def last_roll(self, roll: Roll, before: State, state: State) -> tuple[DieView, ...]:
        """A roll that was made in `before`, as it is drawn in `state`."""
        return tuple(die.drawn() for die in faces.tokens(roll))

    def hints(self, state: State) -> tuple[Row, ...]:
        """The odds that bear on the player's choice."""
        return ()

    def facts(self, state: State) -> tuple[Row, ...]:
        """The turn's figures in words, for a phone or a television, which have no scene to draw them in."""
        return ()

    def goal(self, state: State) -> int | None:
        """The score that wins, if the game is a race to one."""
        return None

    def call(self, call: Call) -> str:
        """A call in a few words, short enough for a button."""
        return f"Keep the {call.face}"

    def open_call(self, state: State) -> str:
        """What to say while there are several calls, and none is chosen."""
        return "KEEP chooses what to keep."

    def limit(self, state: State) -> str:
        """A headline that warns of a limit on the turn to come, if there is one."""
        return ""


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"
