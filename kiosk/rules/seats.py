"""Players who come, go and change their names."""

from dataclasses import replace

from kiosk.rules import bets, deals
from kiosk.rules.events import Event, Joined, Left, Renamed
from kiosk.rules.names import MAX_PLAYERS, TABLE_FULL, clean_name, find_name, seated, with_a_tab
from kiosk.rules.refusal import Refused
from kiosk.rules.state import State


def join(state: State, text: str, events: list[Event]) -> State:
    # Somebody who comes back takes up the tab that they left.
    name = find_name(text, state.tabs) or clean_name(text)
    if name in state.seats:
        raise Refused(f"{name} is already at the table")
    if len(state.seats) >= MAX_PLAYERS:
        raise Refused(TABLE_FULL)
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
    if len(state.still_in) == 1 and state.wins_by_outlasting(state.still_in[0]):
        return deals.win(state, state.still_in[0], "last left", events)
    return deals.move_on(state, events) if name == state.player else state


def rename(state: State, text: str, new_text: str, events: list[Event]) -> State:
    old, new = with_a_tab(text, state.tabs), clean_name(new_text)
    if new == old:
        raise Refused(f"{old} has that name already")
    if other := find_name(new, _without(tuple(state.tabs), old)):
        raise Refused(f"another player in this sitting is called {other}")
    events.append(Renamed(old, new))

    def one(name: str) -> str:
        return new if name == old else name

    return replace(
        state,
        seats=tuple(map(one, state.seats)),
        order=tuple(map(one, state.order)),
        out=tuple(map(one, state.out)),
        played=tuple(map(one, state.played)),
        first=one(state.first),
        player=state.player and one(state.player),
        winner=state.winner and one(state.winner),
        house_seat=state.house_seat and one(state.house_seat),
        tabs=state.tabs.renamed(old, new),
        scores=state.scores.renamed(old, new),
        paid=state.paid.renamed(old, new),
        settled=state.settled.renamed(old, new),
        bets=tuple(
            replace(bet, backer=one(bet.backer), layer=one(bet.layer), player=one(bet.player))
            for bet in state.bets
        ),
    )


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)
