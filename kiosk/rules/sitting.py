"""A sitting: its state, and enough of its past to undo."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiosk.rules import deals
from kiosk.rules.events import Event, Undone
from kiosk.rules.games import GAMES, find_game
from kiosk.rules.house import Game, HouseRules
from kiosk.rules.moves import Aside, Buy, End, Keep, Move, Next, Pass, Skip, Stand, Undo
from kiosk.rules.moving import apply
from kiosk.rules.names import clean_players, seated
from kiosk.rules.notation import parse_move
from kiosk.rules.refusal import Refused
from kiosk.rules.shared_state import SharedState
from kiosk.rules.state import State

# Bounded so that memory stays flat however long the evening. The store can go further back.
UNDO_DEPTH = 200


class Step(NamedTuple):
    before: State
    move: Move

    @property
    def by_the_house(self) -> bool:
        """Whether it is part of a turn of the seat that the table plays itself."""
        return self.before.house_to_play and not isinstance(self.move, Aside | End | Undo)


@dataclass(frozen=True)
class Sitting:
    """Any number of deals on one set of tabs. `move` is the last one played, and `events` what it caused.

    >>> Sitting.start("ship", ["Ann", "Bo"]).play("roll 6 5 4 1 2").play("stand").state.scores
    {'Ann': 3, 'Bo': 0}
    """

    state: State
    move: Move | None = None
    events: tuple[Event, ...] = ()
    past: tuple[Step, ...] = ()

    @classmethod
    def start(
        cls, game: str, players: Iterable[str], rules: HouseRules | None = None, house_seat: str | None = None
    ) -> Sitting:
        """Seats the players clockwise and takes the first ante.

        `house_seat` names the player whom the table plays itself. That sitting is for points only.
        """
        chosen, seats = find_game(game), clean_players(players)
        empty = SharedState(rules=rules or HouseRules(), seats=seats)
        if house_seat is not None:
            for_points = empty.rules.changed({"stakes": False})
            empty = replace(empty, rules=for_points, house_seat=seated(house_seat, seats))
        events: list[Event] = []
        state = deals.deal(GAMES[chosen].of(empty), events)
        return cls(state, events=tuple(events))

    def play(self, move: Move | str) -> Sitting:
        """The sitting after a move, or a line of notation. Raises `Refused` if it is not allowed."""
        parsed = parse_move(move) if isinstance(move, str) else move
        if parsed is None:
            raise Refused("there is no move on this line")
        if isinstance(parsed, Undo):
            if not self.past:
                raise Refused("there is nothing to undo")
            last = self.past[-1]
            return Sitting(last.before, parsed, (Undone(last.move),), self.past[:-1])
        events: list[Event] = []
        state = apply(self.state, parsed, events)
        return Sitting(state, parsed, tuple(events), (*self.past[1 - UNDO_DEPTH :], Step(self.state, parsed)))

    def refusal(self, move: Move | str) -> str | None:
        """Why the move would be refused, or None if it is allowed."""
        try:
            self.play(move)
        except Refused as refused:
            return str(refused)
        return None

    def allows(self, move: Move | str) -> bool:
        return self.refusal(move) is None

    def legal_moves(self) -> tuple[Move, ...]:
        """The allowed moves that need no dice, name or stake. `state.dues` says what may be rolled."""
        calls = [Keep(call.face) for call in self.state.turn.calls if call.face]
        moves: list[Move] = [Keep(), *calls, Stand(), Buy(), Pass(), Next(), Skip(), End(), Undo()]
        return tuple(filter(self.allows, moves))

    @property
    def undoable(self) -> Move | None:
        return self.past[-1].move if self.past else None

    def next_deal(self, game: Game | None = None, rules: HouseRules | None = None) -> Next:
        """The move that deals this game under these rules, naming only what changes."""
        changes = rules.changes_from(self.state.rules) if rules else ()
        return Next(None if game == self.state.game else game, changes)

    def __repr__(self) -> str:
        return f"Sitting({self.state!r})"
