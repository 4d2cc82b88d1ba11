"""Who pays whom, at any point of a sitting: the one list that every screen shows."""

from dataclasses import replace

from kiosk.rules import State
from kiosk.rules.settle import Payment, owed_by, payments, payments_for


def debts(state: State) -> tuple[Payment, ...]:
    """The payments that are due whoever wins the deal in play. Between deals they clear every tab.

    Those who have left come first, and settle with people who are still at the table.
    """
    plan: list[Payment] = []
    for name in state.tabs if state.seats else ():
        if name not in state.seats and owed_by(state, name):
            for payment in payments_for(state, name):
                plan.append(payment)
                paid = state.tabs.plus(payment.payer, payment.chips).plus(payment.payee, -payment.chips)
                state = replace(state, tabs=paid)
    tabs = {name: -owed_by(state, name) for name in state.seats or state.tabs}
    # Chips that a leaver forfeited are owed to the pot's winner, who is not yet known.
    unknown_winner = ""
    among_the_rest = payments({**tabs, unknown_winner: -sum(tabs.values())})
    return (*plan, *(payment for payment in among_the_rest if payment.payee != unknown_winner))


def debts_of(state: State, name: str) -> tuple[Payment, ...]:
    """Those of the `debts` that this player pays or is paid."""
    return tuple(payment for payment in debts(state) if name in (payment.payer, payment.payee))
