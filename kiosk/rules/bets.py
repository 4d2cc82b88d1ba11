"""Side bets on a player's next turn, in a game that takes them."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from kiosk.rules.events import BetPlaced, BetRefunded, BetSettled, Event
from kiosk.rules.moves import Bet
from kiosk.rules.names import seated
from kiosk.rules.refusal import Refused
from kiosk.rules.state import State

MAX_AMOUNT = 1_000_000
MAX_OPEN = 500

InPlay = TypeVar("InPlay", bound=State)


def place(state: State, bet: Bet, events: list[Event]) -> State:
    if not state.takes_bets:
        raise Refused(f"there is no buying or betting in {state.title}")
    if not state.rules.betting:
        raise Refused("the house allows no side bets")
    backer, layer, player = (seated(name, state.seats) for name in bet.people)
    if backer == layer:
        raise Refused("a bet needs two different people")
    if layer == player:
        raise Refused(f"{player} cannot bet against their own trip")
    if player not in state.still_in:
        raise Refused(f"{player} has no trip to come in this deal")
    if player == state.player and state.turn.rolls:
        raise Refused(f"{player}'s trip has already begun")
    if not 1 <= bet.amount <= MAX_AMOUNT:
        raise Refused(f"the amount must be 1 to {MAX_AMOUNT} points")
    if not all(1 <= chips <= state.rules.max_stake for chips in (bet.stake, bet.lay)):
        raise Refused(f"each stake must be 1 to {state.rules.max_stake} chips")
    if len(state.bets) >= MAX_OPEN:
        raise Refused(f"no more than {MAX_OPEN} bets can be open at once")
    bet = replace(bet, backer=backer, layer=layer, player=player)
    events.append(BetPlaced(bet))
    tabs = state.tabs.plus(backer, -bet.stake).plus(layer, -bet.lay)
    return replace(state, tabs=tabs, bets=(*state.bets, bet))


def settle(state: InPlay, reached: int, events: list[Event]) -> InPlay:
    """Pays out the bets on the trip that has just ended."""
    tabs = state.tabs
    for bet in state.bets:
        if bet.player == state.player:
            winner = bet.backer if reached >= bet.amount else bet.layer
            tabs = tabs.plus(winner, bet.stake + bet.lay)
            events.append(BetSettled(bet, winner))
    return replace(state, tabs=tabs, bets=tuple(bet for bet in state.bets if bet.player != state.player))


def refund(state: State, events: list[Event], which: Callable[[Bet], bool] = lambda bet: True) -> State:
    tabs = state.tabs
    for bet in filter(which, state.bets):
        tabs = tabs.plus(bet.backer, bet.stake).plus(bet.layer, bet.lay)
        events.append(BetRefunded(bet))
    return replace(state, tabs=tabs, bets=tuple(bet for bet in state.bets if not which(bet)))
