"""Where a game stood when a throw was made, with nobody named."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Self

from kiosk.rules import Bet, HouseRules, Join, Leave, Pay, Refused, Rename, Sitting, State
from kiosk.rules.sitting import Step


@dataclass(frozen=True)
class Position:
    """`moves` lead to it from a first deal among "Player 1" and so on. `cup` is whether a cup was in use."""

    game: str
    players: int
    rules: Mapping[str, str]
    moves: tuple[str, ...]
    cup: bool

    @classmethod
    def of(cls, sitting: Sitting, cup: bool) -> Self:
        """With the whole deal's moves; or, if it began too long ago to be played again, with the turn's."""
        state = sitting.state
        deal = _latest(sitting.past, lambda before: before.deal == state.deal)
        turn = _latest(deal, lambda before: (before.player, before.round) == (state.player, state.round))
        for steps in (deal, turn):
            players = len((steps[0].before if steps else state).order)
            position = cls(state.game, players, state.rules.as_text(), _nameless(steps), cup)
            with suppress(Refused):
                if position.sitting().state.turn == state.turn:
                    break
        return position

    def sitting(self) -> Sitting:
        """Raises `Refused` if the position is not one that the rules allow."""
        sitting = Sitting.start(self.game, map(_name, range(self.players)), HouseRules(**self.rules))
        for move in self.moves:
            sitting = sitting.play(move)
        return sitting


def _name(seat: int) -> str:
    return f"Player {seat + 1}"


def _latest(steps: Sequence[Step], belongs: Callable[[State], bool]) -> list[Step]:
    return list(takewhile(lambda step: belongs(step.before), reversed(steps)))[::-1]


def _nameless(steps: Sequence[Step]) -> tuple[str, ...]:
    """Bets, debts and newcomers change nothing about what a throw means."""
    moves = []
    for before, move in steps:
        if isinstance(move, Leave):
            places = (at for at, name in enumerate(before.order) if name.casefold() == move.name.casefold())
            moves += [str(Leave(_name(place))) for place in places]
        elif not isinstance(move, Bet | Join | Pay | Rename):
            moves.append(str(move))
    return tuple(moves)
