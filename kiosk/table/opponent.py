"""The house opponent: it throws its own dice and makes its own choices, at a pace that can be followed."""

from dataclasses import replace
from random import Random

from kiosk.rules import Move, Sitting, State, Turn
from kiosk.rules.planning import Planning, Strategy
from kiosk.rules.strategy import must_throw, next_move, plan, random_roll
from kiosk.table.ledger import Ledger
from kiosk.table.views import recap

# Seconds for which each of these is left on the screen before the house's next move.
AFTER_A_DEAL = 7.0  # a tie, whose scores go with the next roll
AFTER_A_TURN = 3.0
AFTER_A_ROLL = 2.0
AFTER_A_CHOICE = 1.0


class Opponent:
    """Plays `State.house_seat`. All that it knows is in the sitting, so it carries on after a restart."""

    def __init__(self, ledger: Ledger, random: Random) -> None:
        self._ledger, self._random = ledger, random
        self._planned_for: State | None = None
        self._planning: Planning | None = None
        self._strategy: Strategy | None = None
        self._shown: Turn | None = None
        self._until = 0.0  # when the turn has been shown as it is for long enough

    def tick(self, now: float, *, watched: bool) -> bool:
        """Takes one step of planning, and makes a move if one is due. Says whether it tried to.

        Unless the play screen is `watched`, it makes none and starts its wait again.
        """
        sitting = self._ledger.sitting
        if sitting is None or not sitting.state.house_to_play:
            return False
        self._plan(sitting.state)
        if not watched:
            self._shown = None
            return False
        if self._shown is not sitting.state.turn:
            self._shown, self._until = sitting.state.turn, now + _pause(sitting)
        move = self._move(sitting.state) if now >= self._until else None
        if move is None:
            return False
        self._shown = None  # a move that cannot be stored is tried again after another pause
        self._ledger.play(move, for_house=True)
        return True

    def _plan(self, state: State) -> None:
        position = replace(state, turn=state.new_turn())
        if position != self._planned_for:
            self._planned_for, self._planning, self._strategy = position, plan(state), None
        if self._planning and not self._strategy:
            try:
                next(self._planning)
            except StopIteration as done:
                self._strategy = done.value

    def _move(self, state: State) -> Move | None:
        if self._strategy:
            return next_move(state, self._strategy, self._random)
        return random_roll(state, self._random) if must_throw(state) else None


def _pause(sitting: Sitting) -> float:
    turn = sitting.state.turn
    if not turn.rolls:
        ending = recap.deal_ending(sitting)
        return AFTER_A_DEAL if ending and not ending.after.over else AFTER_A_TURN
    return AFTER_A_CHOICE if must_throw(sitting.state) else AFTER_A_ROLL
