"""What the rules need to know of a game. Seats, chips, undo and the notation are the same for all."""

from abc import ABC, abstractmethod

from kiosk.rules import deals
from kiosk.rules.dice import ORDINARY, Due
from kiosk.rules.events import Event, TurnEnd
from kiosk.rules.house import HouseRules, Rule
from kiosk.rules.moves import Roll
from kiosk.rules.scoring import Call
from kiosk.rules.state import State
from kiosk.rules.strategy import Planning, stand_when_allowed


class GameRules(ABC):
    """One game, to be given to `house.register`.

    A method that makes a move gives the state after it, and adds what the move caused to `events`.
    The move is already known to be in place, and a roll to have the dice due.
    """

    name: str  # as typed in commands, and as stored
    title: str
    dice: Due  # all of them, which every turn starts with
    white_faces = ORDINARY  # in the order of the ordinary faces that stand for them
    black_faces: tuple[str, ...] = ()
    house_rules: tuple[Rule, ...] = ()  # each also has a field in `HouseRules`
    buys_and_bets = False
    has_rounds = False  # if so, `end_round` must heed `State.time_called`
    best_turn_is_a_record = False
    dice_make_the_call = False  # whether the dice thrown next show which call was meant

    @abstractmethod
    def roll(self, state: State, player: str, dice: Roll, call: Call | None, events: list[Event]) -> State:
        """`call` is how the player went on from the roll before, if there was one."""

    @abstractmethod
    def finish(self, state: State, player: str, points: int, why: TurnEnd, events: list[Event]) -> State:
        """Ends the turn with this score."""

    def end_round(self, state: State, events: list[Event]) -> State:
        """Everybody still in has had a turn."""
        return deals.decide(state, events)

    def plan(self, state: State) -> Planning:
        """Works out the best play for the turn that `state` is in, with any buys taken to be free.

        The answer holds until the turn ends, time is called or the players change.
        """
        yield
        return stand_when_allowed

    def why_not_stand(self, state: State) -> str:
        return f"{state.player} has nothing to stand on"

    def why_no_call(self, state: State) -> str:
        return "there is nothing to call"

    def kept_with(self, call: Call, state: State) -> Roll:
        """All the dice that are not thrown if the player goes on with this call."""
        turn = state.turn
        return Roll(turn.aside + call.keeps.white, turn.black_aside or call.keeps.black)

    def on_ordinary_dice(self, rules: HouseRules) -> bool:
        """False if the table has the game's own dice, which bear its faces."""
        return True

    def opening(self, state: State) -> int:
        """The points that this turn must score for its player to stay in."""
        return 0

    def rolls_left(self, state: State) -> int:
        """0 if there is no limit."""
        return 0

    def buys_left(self, state: State) -> int:
        return 0
