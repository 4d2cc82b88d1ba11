"""What the table needs to say and show of a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from typing import ClassVar, Generic, TypeVar

from kiosk.rules import HouseRules, Roll, State
from kiosk.rules.events import Event
from kiosk.rules.turn import Call
from kiosk.table import faces
from kiosk.table.speech.phrases import Phrase
from kiosk.table.view import CallView, Cue, DieView, Row, Slide

GameState = TypeVar("GameState", bound=State)


class GameTexts(ABC, Generic[GameState]):
    one_turn_each = True  # so that a seat is marked as done once it has played
    demo_rolls: tuple[str, ...] = ()  # the demo's first rolls, which make a short story
    good_score = 0  # on which the virtual table's players stand
    # The caller's own sentences for this game: in place of a usual phrase, and for a kind of event.
    reworded: ClassVar[Mapping[Phrase, str]] = {}
    exclaimed: ClassVar[Mapping[type[Event], str]] = {}
    moments: ClassVar[Mapping[type[Event], tuple[Cue, str]]] = {}  # the cue and words of its own events
    shown: ClassVar[tuple[type[Event], ...]] = ()  # those that the screen shows with no sentence

    @abstractmethod
    def slides(self, rules: HouseRules) -> tuple[Slide, ...]:
        """How to play, under these rules."""

    @abstractmethod
    def turn(self, state: GameState) -> Hashable:
        """Plain data about the turn, which the game's module in `kiosk.screens.games` draws."""

    def last_roll(self, roll: Roll, before: GameState, call: Call | None) -> tuple[DieView, ...]:
        """A roll that was made in `before` and is taken with `call`, with the dice that are kept first."""
        return tuple(die.drawn() for die in faces.tokens(roll))

    def turn_points(self, state: GameState, call: Call | None) -> int:
        """What the turn's groups add up to, with the last roll taken by `call`. 0 in a game with none."""
        return 0

    def outcome(self, score: int | None, at_stake: int) -> Row:
        """How a turn ended, as the words that follow its player's name."""
        return Row("scored", "nothing" if score is None else str(score))

    def lacking(self, roll: Roll, before: GameState, ended_for: str | None) -> str:
        """What a roll made in `before` lacked, if anything. `ended_for` is whose turn it ended."""
        return ""

    def big_throw(self, roll: Roll, before: GameState) -> str:
        """A title for a roll that was made in `before`, if it is worth an action replay."""
        return ""

    def calls(self, state: GameState) -> tuple[CallView, ...]:
        """The choices to lay out side by side."""
        return ()

    def is_last_turn(self, state: GameState) -> bool:
        """Whether the player will have no other turn in this deal, but for a play-off."""
        return self.one_turn_each

    def hints(self, state: GameState) -> tuple[Row, ...]:
        """The odds that bear on the player's choice."""
        return ()

    def facts(self, state: GameState) -> tuple[Row, ...]:
        """The turn's figures in words, for a phone or a television, which have no scene to draw them in."""
        return ()

    def goal(self, state: GameState) -> int | None:
        """The score that wins, if the game is a race to one."""
        return None

    def call(self, call: Call) -> str:
        """A call in a few words, short enough for a button."""
        return f"Keep the {call.face}"

    def open_call(self, state: GameState) -> str:
        """What to say while there are several calls, and none is chosen."""
        return "KEEP chooses what to keep."

    def forced_throw(self, state: GameState) -> tuple[str, str] | None:
        """A headline and its detail, after a roll that obliges the player to risk what they have."""
        return None

    def why_not_stand(self, state: GameState) -> str:
        """Why the last roll may not be stood on, in words for the STAND button."""
        return "Not allowed yet"

    def effect_of_standing(self, state: GameState) -> str:
        """What standing now would do to the other players, in words for the STAND button."""
        return ""

    def limit(self, state: GameState) -> str:
        """A headline that warns of a limit on the turn to come, if there is one."""
        return ""


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"
