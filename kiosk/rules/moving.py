"""State + move -> state: checks that a move is in place, and hands it to its game."""

from dataclasses import replace

from kiosk.rules import bets, deals, seats, settle
from kiosk.rules.events import Event, Rolled
from kiosk.rules.games import GAMES
from kiosk.rules.moves import (
    Bet,
    Buy,
    End,
    Join,
    Keep,
    Leave,
    Move,
    Next,
    Pass,
    Pay,
    Rename,
    Roll,
    Skip,
    Stand,
    Time,
)
from kiosk.rules.names import MIN_PLAYERS
from kiosk.rules.refusal import Refused, listed
from kiosk.rules.state import State
from kiosk.rules.turn import Phase


def apply(state: State, move: Move, events: list[Event]) -> State:
    """The state after any move but undo. What the move caused is added to `events`."""
    match move:
        case Join(name):
            return seats.join(state, name, events)
        case Leave(name):
            return seats.leave(state, name, events)
        case Rename(old, new):
            return seats.rename(state, old, new, events)
        case Pay():
            return settle.pay(state, move, events)
        case Next():
            return _next(state, move, events)
    if state.player is None:
        raise Refused("the deal is over: next deals again")
    return _in_deal(state, state.player, move, events)


def _in_deal(state: State, player: str, move: Move, events: list[Event]) -> State:
    match move:
        case End():
            return deals.void(state, events)
        case Skip():
            return state.after_turn(player, None, "skipped", events)
        case Bet():
            return bets.place(state, move, events)
        case Buy() | Pass() | Time():
            return state.after_own_move(player, move, events)
    return _in_turn(state, player, move, events)


def _in_turn(state: State, player: str, move: Move, events: list[Event]) -> State:
    match move:
        case _ if state.turn.phase is Phase.BUST:
            raise Refused(f"{player} must first buy or pass")
        case Roll():
            _check_dice(state, player, move)
            events.append(Rolled(player, move))
            return state.after_roll(player, move, state.turn.call_for(move.due), events)
        case _ if state.turn.phase is Phase.THROW:
            raise Refused(f"{player} must first throw {state.turn.due}")
        case Keep(face):
            return _keep(state, face)
        case Stand():
            if state.stand_score is None:
                raise Refused(state.why_not_stand())
            return state.after_turn(player, state.stand_score, "stood", events)
    raise Refused(f"{move} is not a move here")


def _next(state: State, move: Next, events: list[Event]) -> State:
    if not state.over:
        raise Refused("this deal is not over")
    if len(state.seats) < MIN_PLAYERS:
        raise Refused(f"a deal needs at least {MIN_PLAYERS} players")
    rules = state.rules.changed(dict(move.changes)) if move.changes else state.rules
    if state.house_seat and rules.stakes:
        raise Refused("the house plays for points only")
    return deals.deal(GAMES[move.game or state.game].of(replace(state, rules=rules)), events)


def _check_dice(state: State, player: str, roll: Roll) -> None:
    title = state.title
    if roll.black is not None:
        if not state.dice.black:
            raise Refused(f"{title} has no black die")
        if roll.black not in state.black_faces:
            raise Refused(f"the black die has no {roll.black}")
    for face in roll.white:
        if face not in state.white_faces:
            raise Refused(f"the dice of {title} have no {face}")
    if roll.due not in state.dues:
        raise Refused(f"{player} must throw {', or '.join(map(str, state.dues))}, not {roll.due}")


def _keep(state: State, face: str | None) -> State:
    faces = [call.face for call in state.turn.calls if call.face]
    if face is not None and face not in faces:
        raise Refused(f"keep {listed(faces, 'or')}, not {face}" if faces else state.why_no_call())
    return replace(state, turn=replace(state.turn, kept=True, called=face))
