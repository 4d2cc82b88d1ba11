"""A deal from its ante to its win, tie or voiding, and whose turn comes next."""

from dataclasses import replace
from typing import TypeVar

from kiosk.rules import bets
from kiosk.rules.events import Dealt, Event, NewLeader, Tie, Voided, WinBy, Won
from kiosk.rules.shared_state import NOTHING
from kiosk.rules.state import State
from kiosk.rules.tally import Tally

InPlay = TypeVar("InPlay", bound=State)


def into_pot(state: InPlay, name: str, chips: int) -> InPlay:
    """Moves chips from a tab into the pot."""
    return replace(state, tabs=state.tabs.plus(name, -chips), paid=state.paid.plus(name, chips))


def deal(state: State, events: list[Event]) -> State:
    ante = state.rules.ante if state.rules.stakes else 0
    carried = state.pot
    for name in state.seats:
        catching_up = 0 if name in state.order else state.anted
        state = into_pot(state, name, ante + catching_up)
    seat = (state.first_seat - 1) % len(state.seats) if state.deal else 0
    first = state.seats[seat]
    events.append(Dealt(state.title, state.deal + 1, first, state.pot, carried))
    return replace(
        state.of(state),
        player=first,
        deal=state.deal + 1,
        first_seat=seat,
        first=first,
        order=state.seats[seat:] + state.seats[:seat],
        winner=None,
        scores=Tally(dict.fromkeys(state.seats, 0)) if state.starts_at_zero else NOTHING,
        out=(),
        round=1,
        played=(),
        anted=state.anted + ante,
        carried=carried,
    )


def score(state: InPlay, player: str, points: int | None, events: list[Event]) -> InPlay:
    """Adds a finished turn to the scores."""
    scores = state.scores if points is None else state.scores.plus(player, points)
    after = replace(state, scores=scores, played=(*state.played, player))
    if after.leaders == (player,) != state.leaders:
        events.append(NewLeader(player, scores[player]))
    return after


def drop(state: InPlay, names: set[str]) -> InPlay:
    return replace(state, out=tuple(name for name in state.seats if name in names or name in state.out))


def move_on(state: State, events: list[Event]) -> State:
    """Gives the dice to whoever is next, or finishes the round."""
    for name in state.still_in:
        if name not in state.played:
            return _turn_of(state, name)
    return state.after_round(events) or decide(state, events)


def decide(state: State, events: list[Event]) -> State:
    """The leader wins. If there is no one leader, the pot is carried to a new deal."""
    if len(state.leaders) == 1:
        return win(state, state.leaders[0], "best score", events)
    events.append(Tie(state.leaders, state.pot))
    return deal(bets.refund(state, events), events)


def next_round(state: State) -> State:
    return replace(_turn_of(state, state.still_in[0]), round=state.round + 1, played=())


def win(state: State, winner: str, why: WinBy, events: list[Event]) -> State:
    events.append(Won(winner, state.pot, state.scores.get(winner), why))
    return _close(replace(state, winner=winner, tabs=state.tabs.plus(winner, state.pot)), events)


def void(state: State, events: list[Event]) -> State:
    events.append(Voided(state.pot))
    tabs = state.tabs
    for name, chips in state.paid.items():
        tabs = tabs.plus(name, chips)
    return _close(replace(state, tabs=tabs), events)


def _close(state: State, events: list[Event]) -> State:
    return replace(_turn_of(bets.refund(state, events), None), paid=NOTHING, anted=0, carried=0)


def _turn_of(state: State, player: str | None) -> State:
    return replace(state, player=player, turn=state.new_turn())
