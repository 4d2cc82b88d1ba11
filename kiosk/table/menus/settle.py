"""Settling up: each tab, and who pays whom."""

from dataclasses import replace

from kiosk.rules import payments
from kiosk.rules.moves import End
from kiosk.rules.state import State
from kiosk.table.context import Context
from kiosk.table.menus.sheets import Countdown, Decision
from kiosk.table.seats import colours_for
from kiosk.table.view import Page, PaymentView, Seat, Settle


def label(context: Context) -> str:
    state = context.ledger.state
    return "Settle up" if state.rules.stakes or any(state.tabs.values()) else "Finish playing"


def tabs(context: Context, state: State, title: str, text: str) -> Settle:
    shown = state.rules.stakes or any(state.tabs.values())
    colours = colours_for(state.tabs, None if state is context.ledger.finished else context.ledger.colours)
    seats = tuple(Seat(name, colours[name], tab=tab if shown else None) for name, tab in state.tabs.items())
    return Settle(title, seats, tuple(PaymentView(*payment) for payment in payments(state.tabs)), text)


def show(context: Context) -> None:
    ledger = context.ledger
    unfinished = ledger.in_play
    state = ledger.current.play(End()).state if unfinished else ledger.state
    text = "Finishing now voids the deal in play." if unfinished else "Finishing starts new tabs at 0."
    body = tabs(context, state, label(context), text)

    def finish() -> None:
        context.close()
        if context.finish("settled") and not state.house_seat:
            show_finished(context, replace(body, title="Final tabs", text="Thank you for playing."))

    def confirm() -> None:
        page = Page("Ending the game to settle up", ("The deal is void, and the pot goes back.",))
        context.open(Countdown(page, context.announcer.now, finish, context.close))

    context.open(
        Decision(body, ("Play on", context.close), ("Finish", confirm if unfinished else finish), slow=True)
    )


def show_finished(context: Context, body: Settle | None = None) -> None:
    assert context.ledger.finished is not None
    body = body or tabs(context, context.ledger.finished, "The last sitting", "These tabs are closed.")
    context.open(Decision(body, ("Done", context.close), ("Done", context.close), slow=True))
