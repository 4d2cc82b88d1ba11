"""The dice of a turn as they are shown: each with the roll that it came from and its group's points."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from kiosk.rules import State
from kiosk.table import faces
from kiosk.table.faces import Token
from kiosk.table.games import TEXTS
from kiosk.table.view import DieView, Row
from kiosk.table.views.recap import LastTurn


class TurnDice(NamedTuple):
    """The parts of a `Play` that have the same names."""

    kept: tuple[DieView, ...] = ()
    dice: tuple[DieView, ...] = ()
    earlier: Row | None = None
    outcome: Row | None = None


def turn_dice(turn: LastTurn, state: State) -> TurnDice:
    texts, last = TEXTS[turn.rolls[0].before.game], turn.rolls[-1]
    final = (None if turn.ending is last else turn.ending.call) if turn.ending else state.turn.call
    calls = [*(change.call for change in turn.rolls[1:]), final]
    kept: tuple[DieView, ...] = ()
    dice: tuple[DieView, ...] = ()
    for change, call in zip(turn.rolls, calls, strict=True):
        kept = among(kept + dice, faces.kept_with(change.call, change.before))
        thrown = texts.last_roll(change.roll, change.before, call)
        dice = tuple(replace(die, roll=change.before.turn.rolls + 1) for die in thrown)

    at_stake = texts.turn_points(last.before, last.call)
    earlier = None
    if gathered := at_stake - _points(kept):
        count = min(die.roll for die in kept + dice) - 1
        label = "earlier" if count < 1 else "roll 1" if count == 1 else f"rolls 1–{count}"
        earlier = Row(label, f"+{gathered}")
    ended = turn.ended
    outcome = texts.outcome(ended.score, at_stake + _points(dice)) if ended else None
    return TurnDice(kept, dice, earlier, outcome)


def among(shown: Sequence[DieView], kept: Iterable[Token]) -> tuple[DieView, ...]:
    """The kept dice as they were last shown, in that order. One older than the sitting's past is plain."""
    wanted, found = list(kept), []
    for die in shown:
        if (token := Token(die.face, die.black)) in wanted:
            wanted.remove(token)
            found.append(die)
    return tuple(replace(die, scoring=True) for die in (*(die.drawn() for die in wanted), *found))


def _points(dice: Iterable[DieView]) -> int:
    return sum(group.points for _, group in {(die.roll, die.group) for die in dice} if group)
