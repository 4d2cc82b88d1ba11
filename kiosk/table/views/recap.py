"""How the game came to stand as it does, read from the moves, so that a restart loses none of it."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from kiosk.rules import Roll, Sitting, State
from kiosk.rules.events import Event, TurnEnded
from kiosk.rules.moves import Leave, Move, Next, Stand
from kiosk.rules.turn import Call
from kiosk.table.seats import present_names

Happening = TypeVar("Happening")


class Change(NamedTuple):
    """One move, with the states on either side. `names` gives the present name of each player then."""

    before: State
    move: Move
    after: State
    names: dict[str, str]

    @property
    def events(self) -> tuple[Event, ...]:
        return Sitting(self.before).play(self.move).events

    @property
    def player(self) -> str:
        """Whose turn it was."""
        return self.names.get(self.before.player or "", "")

    @property
    def roll(self) -> Roll:
        assert isinstance(self.move, Roll)
        return self.move

    @property
    def ends_deal(self) -> bool:
        return not self.before.over and (self.after.over or self.after.deal != self.before.deal)

    @property
    def ends_turn(self) -> bool:
        before, after = self.before, self.after
        if before.over or after.turn.rolls:
            return False
        passed = len(after.played) > len(before.played) or after.round != before.round
        return self.ends_deal or passed or (isinstance(self.move, Leave) and after.player != before.player)

    @property
    def call(self) -> Call | None:
        """How this move took the roll before it."""
        turn = self.before.turn
        if isinstance(self.move, Roll):
            return turn.call_for(self.move.due)
        if isinstance(self.move, Stand):
            return self.before.standing_call
        return turn.call

    def event(self, kind: type[Happening]) -> Happening | None:
        return next((event for event in self.events if isinstance(event, kind)), None)


class LastTurn(NamedTuple):
    """The turn with the latest roll. `rolls` is oldest first, and `ending` is None while it goes on."""

    rolls: tuple[Change, ...]
    ending: Change | None

    @property
    def ended(self) -> TurnEnded | None:
        """None while the turn goes on, or if it was cut short by somebody leaving."""
        return self.ending.event(TurnEnded) if self.ending else None


def changes(sitting: Sitting) -> Iterator[Change]:
    """The moves that still stand, newest first."""
    after = sitting.state
    for before, move in reversed(sitting.past):
        yield Change(before, move, after, present_names(before, sitting.state))
        after = before


def last_turn(sitting: Sitting) -> LastTurn | None:
    """None until the first roll after a new deal was asked for. It may be of the tie before this deal."""
    rolls: list[Change] = []
    ending = None
    for change in changes(sitting):
        if isinstance(change.move, Next):
            break
        if not rolls and change.ends_turn:
            ending = change
        if isinstance(change.move, Roll):
            rolls.insert(0, change)
            if not change.before.turn.rolls:
                break
    return LastTurn(tuple(rolls), ending) if rolls else None


def turn_ending(sitting: Sitting) -> Change | None:
    """The move that ended the turn before this one, until the next roll or deal."""
    for change in changes(sitting):
        if change.ends_turn:
            return change
        if isinstance(change.move, Roll | Next):
            break
    return None


def first_deal_shown(sitting: Sitting) -> int:
    """The number of the deal in play or, until its first roll, of the one whose result still shows."""
    ending = deal_ending(sitting)
    return (ending.before if ending else sitting.state).deal


def deal_ending(sitting: Sitting) -> Change | None:
    """The move that won, tied or voided the latest deal to end, until the next roll."""
    for change in changes(sitting):
        if change.ends_deal:
            return change
        if isinstance(change.move, Roll):
            break
    return None
