"""Every legal way in which the next throw could be meant."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from kiosk.rules import Sitting
from kiosk.rules.dice import Due
from kiosk.rules.moves import Buy, Keep, Move, Pass, Stand
from kiosk.rules.scoring import Call
from kiosk.rules.state import Phase, State
from kiosk.table import faces
from kiosk.table.faces import Token


class Meaning(Enum):
    THROW_ON = auto()  # the player throws on, which needs no press
    OTHER_CALL = auto()  # than the one that they chose with KEEP
    BUY = auto()
    NEXT_PLAYER = auto()  # somebody forgot to stand or pass
    LATE_DICE = auto()  # the rest of the roll that was last scored


@dataclass(frozen=True)
class Hypothesis:
    """After `moves`, a roll of `due` is legal."""

    meaning: Meaning
    due: Due
    moves: tuple[Move, ...] = ()
    call: Call | None = None

    @property
    def plain(self) -> bool:
        """Whether it can be scored with no press."""
        return self.meaning is Meaning.THROW_ON

    @property
    def keeps(self) -> Counter[Token]:
        """The dice of the last roll that may still lie in the tray."""
        return Counter(faces.tokens(self.call.keeps) if self.call else ())

    @property
    def points(self) -> int:
        return self.call.points if self.call else 0


def chosen_call(state: State) -> Call | None:
    """The call that a press has settled."""
    turn = state.turn
    return turn.call if turn.called or (turn.kept and not state.game_rules.dice_make_the_call) else None


def hypotheses(state: State) -> list[Hypothesis]:
    """The player's own come first, the highest call leading. The next player's, if any, is last."""
    turn = state.turn
    if state.over:
        return []
    if turn.phase is Phase.THROW:
        return [Hypothesis(Meaning.THROW_ON, turn.due)]
    if turn.phase is Phase.BUST:
        return [Hypothesis(Meaning.BUY, turn.due, (Buy(),)), *_next_player(state, Pass())]
    found = []
    chosen = chosen_call(state)
    for call in turn.distinct_calls:
        if chosen is None:
            naming = (Keep(call.face),) if call.face and not state.game_rules.dice_make_the_call else ()
            found.append(Hypothesis(Meaning.THROW_ON, call.due, naming, call))
        elif (call.points, call.keeps) == (chosen.points, chosen.keeps):
            found.insert(0, Hypothesis(Meaning.THROW_ON, call.due, (), chosen))
        else:
            found.append(Hypothesis(Meaning.OTHER_CALL, call.due, (Keep(call.face),), call))
    if state.stand_score is not None:
        found += _next_player(state, Stand())
    return found


def _next_player(state: State, forgotten: Move) -> list[Hypothesis]:
    """Real dice are never the house opponent's."""
    if state.house_seat and Sitting(state).play(forgotten).state.house_to_play:
        return []
    return [Hypothesis(Meaning.NEXT_PLAYER, state.game_rules.dice, (forgotten,))]
