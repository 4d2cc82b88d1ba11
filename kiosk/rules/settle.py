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
