"""Settling up: who pays whom."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from kiosk.rules.events import Event, Paid
from kiosk.rules.moves import Pay
from kiosk.rules.names import with_a_tab
from kiosk.rules.refusal import Refused
from kiosk.rules.state import State

MAX_PAYMENT = 10**12


class Payment(NamedTuple):
    payer: str
    payee: str
    chips: int


def pay(state: State, move: Pay, events: list[Event]) -> State:
    payer, payee = with_a_tab(move.payer, state.tabs), with_a_tab(move.payee, state.tabs)
    if payer == payee:
        raise Refused("a payment needs two different people")
    if not 1 <= move.chips <= MAX_PAYMENT:
        raise Refused(f"a payment must be 1 to {MAX_PAYMENT} chips")
    events.append(Paid(payer, payee, move.chips))
    return replace(
        state,
        tabs=state.tabs.plus(payer, move.chips).plus(payee, -move.chips),
        settled=state.settled.plus(payer, move.chips).plus(payee, -move.chips),
    )


def payments(tabs: Mapping[str, int]) -> tuple[Payment, ...]:
    """Payments that clear every tab: always fewer of them than there are players."""
    if sum(tabs.values()):
        raise Refused("chips are still in play: finish or end the deal before settling up")
    owes = {name: -tab for name, tab in tabs.items() if tab < 0}
    owed = {name: tab for name, tab in tabs.items() if tab > 0}
    plan = []
    while owes:
        # A debt that equals a credit clears two tabs at once; failing that, the largest go first.
        matches = ((payer, payee) for payer in owes for payee in owed if owes[payer] == owed[payee])
        payer, payee = next(matches, (max(owes, key=owes.__getitem__), max(owed, key=owed.__getitem__)))
        chips = min(owes[payer], owed[payee])
        plan.append(Payment(payer, payee, chips))
        for side, name in ((owes, payer), (owed, payee)):
            side[name] -= chips
            if not side[name]:
                del side[name]
    return tuple(plan)


def owed_by(state: State, name: str) -> int:
    """What a player owes, or if negative is owed. Chips that they still have in play are no debt."""
    in_pot = state.paid.get(name, 0) if name in state.order else 0
    staked = sum(bet.stake * (bet.backer == name) + bet.lay * (bet.layer == name) for bet in state.bets)
    return -(state.tabs[name] + in_pot + staked)


def payments_for(state: State, name: str) -> tuple[Payment, ...]:
    """Payments that clear one player's debt or credit at any point, with those seated if any are."""
    debt = owed_by(state, name)
    sign = 1 if debt > 0 else -1
    present = [other for other in state.seats if other != name]
    room = {other: -sign * owed_by(state, other) for other in present or state.tabs if other != name}
    others = sorted(room, key=lambda other: -room[other])
    shares, left = {}, abs(debt)
    for other in others:
        shares[other] = min(left, max(0, room[other]))
        left -= shares[other]
    shares[others[0]] += left  # forfeited into the pot, or due to somebody who has gone
    return tuple(
        Payment(name, other, chips) if debt > 0 else Payment(other, name, chips)
        for other, chips in shares.items()
        if chips
    )
