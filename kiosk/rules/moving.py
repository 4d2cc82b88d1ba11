"""State + move -> state: checks that a move is in place, and hands it to its game."""

from dataclasses import replace

from kiosk.rules import airships, bets, deals, seats, ship
from kiosk.rules.dice import faces_of
from kiosk.rules.events import Event, Rolled
from kiosk.rules.house import TITLES
from kiosk.rules.moves import Bet, Buy, End, Join, Keep, Leave, Move, Next, Pass, Roll, Skip, Stand
from kiosk.rules.names import MIN_PLAYERS
from kiosk.rules.refusal import Refused, listed
from kiosk.rules.state import Phase, State


def apply(state: State, move: Move, events: list[Event]) -> State:
    """The state after any move but undo. What the move caused is added to `events`."""
    match move:
        case Join(name):
            return seats.join(state, name, events)
        case Leave(name):
            return seats.leave(state, name, events)
        case Next():
            return _next(state, move, events)
    player = state.player
    if player is None:
        raise Refused("the deal is over: next deals again")
    is_ship = state.game == "ship"
    match move:
        case End():
            return deals.void(state, events)
        case Skip():
            return (ship.finish if is_ship else airships.finish)(state, player, 0, "skipped", events)
        case Buy() | Pass() | Bet() if is_ship:
            raise Refused(f"there is no buying or betting in {TITLES['ship']}")
        case Bet():
            return bets.place(state, move, events)
        case Buy() | Pass() if state.turn.phase is not Phase.BUST:
            raise Refused("no buy is on offer")
        case Buy():
            return airships.buy(state, player, events)
        case Pass():
            return airships.finish(state, player, 0, "bust", events)
        case _ if state.turn.phase is Phase.BUST:
            raise Refused(f"{player} must first buy or pass")
        case Roll():
            _check_dice(state, player, move)
            events.append(Rolled(player, move))
            call = next((call for call in state.turn.open_calls if call.due == move.due), None)
            return (ship.roll if is_ship else airships.roll)(state, player, move, call, events)
        case _ if state.turn.phase is Phase.THROW:
            raise Refused(f"{player} must first throw {state.turn.due}")
        case Keep(face):
            return _keep(state, face)
        case Stand():
            return (ship.stand if is_ship else airships.stand)(state, player, events)
    raise Refused(f"{move} is not a move here")


def _next(state: State, move: Next, events: list[Event]) -> State:
    if not state.over:
        raise Refused("this deal is not over")
    if len(state.seats) < MIN_PLAYERS:
        raise Refused(f"a deal needs at least {MIN_PLAYERS} players")
    rules = state.rules.changed(dict(move.changes)) if move.changes else state.rules
    return deals.deal(replace(state, game=move.game or state.game, rules=rules), events)


def _check_dice(state: State, player: str, roll: Roll) -> None:
    title = TITLES[state.game]
    if roll.black is not None:
        if state.game == "ship":
            raise Refused(f"{title} has no black die")
        if roll.black not in faces_of(state.game, black=True):
            raise Refused(f"the black die has no {roll.black}")
    for face in roll.white:
        if face not in faces_of(state.game):
            raise Refused(f"the dice of {title} have no {face}")
    if roll.due not in state.dues:
        raise Refused(f"{player} must throw {', or '.join(map(str, state.dues))}, not {roll.due}")


def _keep(state: State, face: str | None) -> State:
    faces = [call.face for call in state.turn.calls if call.face]
    if face is not None and face not in faces:
        if faces:
            raise Refused(f"keep {listed(faces, 'or')}, not {face}")
        if state.game == "airships":
            raise Refused("there is no star to call")
        raise Refused("both cargo dice must be thrown again" if state.turn.cargo else "there is no cargo yet")
    return replace(state, turn=replace(state.turn, kept=True, called=face))
