"""Players who come and go."""

from dataclasses import replace

from kiosk.rules import bets, deals
from kiosk.rules.events import Event, Joined, Left
from kiosk.rules.names import MAX_PLAYERS, clean_name, find_name, seated
from kiosk.rules.refusal import Refused
from kiosk.rules.state import State


def join(state: State, text: str, events: list[Event]) -> State:
    # Somebody who comes back takes up the tab that they left.
    name = find_name(text, state.tabs) or clean_name(text)
    if name in state.seats:
        raise Refused(f"{name} is already at the table")
    if len(state.seats) >= MAX_PLAYERS:
        raise Refused(f"the table seats no more than {MAX_PLAYERS}")
    events.append(Joined(name))
    return replace(state, seats=(*state.seats, name), tabs=state.tabs.plus(name, 0))


def leave(state: State, text: str, events: list[Event]) -> State:
    name = seated(text, state.seats)
    events.append(Left(name))
    state = replace(
        bets.refund(state, events, lambda bet: name in bet.people),
        first_seat=state.first_seat - (state.seats.index(name) < state.first_seat),
        seats=_without(state.seats, name),
        order=_without(state.order, name),
        out=_without(state.out, name),
        played=_without(state.played, name),
        # A finished deal's scores are its result, and stay as they were.
        scores=state.scores if state.over else state.scores.without(name),
    )
    if state.over:
        return state
    if len(state.order) == 1:
        return deals.win(state, state.order[0], "last left", events)
    # Outlasting the dropped is not enough for somebody who has yet to make the opening score.
    if len(state.still_in) == 1 and (not state.opening or state.still_in[0] in state.played):
        return deals.win(state, state.still_in[0], "last left", events)
    return deals.move_on(state, events) if name == state.player else state


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
