"""Every way in which the next throw could be meant."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from kiosk.rules import Sitting
from kiosk.rules.dice import FIVE, Due
from kiosk.rules.moves import Buy, Keep, Move, Pass, Stand
from kiosk.rules.refusal import counted
from kiosk.rules.scoring import Call
from kiosk.rules.state import Phase, State
from kiosk.table.faces import Token, tokens


class Plot(StrEnum):
    ON = "on"  # the player throws on, which needs no press
    OTHER_CALL = "other call"  # than the one that they chose with KEEP
    BUY = "buy"
    NEXT_PLAYER = "next player"  # somebody forgot to stand or pass


@dataclass(frozen=True)
class Story:
    """After `moves`, a roll of `due` is legal."""

    plot: Plot
    due: Due
    moves: tuple[Move, ...] = ()
    call: Call | None = None

    @property
    def keeps(self) -> Counter[Token]:
        """The dice of the last roll that may still lie in the tray."""
        return Counter(tokens(self.call.keeps) if self.call else ())

    @property
    def points(self) -> int:
        return self.call.points if self.call else 0


def chosen_call(state: State) -> Call | None:
    """The call that a press has settled. In Ship a plain KEEP means that all the cargo is thrown."""
    turn = state.turn
    return turn.call if turn.called or (turn.kept and state.game == "ship") else None


def stories(sitting: Sitting) -> list[Story]:
    """The player's own stories come first, the highest call leading."""
    state = sitting.state
    turn, five = state.turn, FIVE[state.game]
    if state.over:
        return []
    if turn.phase is Phase.THROW:
        return [Story(Plot.ON, turn.due)]
    if turn.phase is Phase.BUST:
        return [Story(Plot.BUY, turn.due, (Buy(),)), Story(Plot.NEXT_PLAYER, five, (Pass(),))]
    found = []
    chosen = chosen_call(state)
    for call in turn.distinct_calls:
        if chosen is None:
            # The rules find the star's call from the dice, but cannot know which cargo die stayed.
            naming = (Keep(call.face),) if call.face and state.game == "ship" else ()
            found.append(Story(Plot.ON, call.due, naming, call))
        elif (call.points, call.keeps) == (chosen.points, chosen.keeps):
            found.insert(0, Story(Plot.ON, call.due, (), chosen))
        else:
            found.append(Story(Plot.OTHER_CALL, call.due, (Keep(call.face),), call))
    if state.stand_score is not None:
        found.append(Story(Plot.NEXT_PLAYER, five, (Stand(),)))
    return found


def call_words(call: Call, state: State) -> str:
    """A call in a few words, short enough for a button."""
    if state.game == "ship":
        return f"Keep the {call.face}" if call.face else "Throw both"
    points = counted(call.points, "point")
    return f"Star as {call.face} ({points})" if call.keeps.black else f"Rethrow the star ({points})"
