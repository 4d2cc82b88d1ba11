"""Settling up: each tab, and who pays whom."""

from collections.abc import Iterable, Mapping

from kiosk.rules.moves import End
from kiosk.rules.settle import Payment
from kiosk.rules.state import State
from kiosk.table.context import Context
from kiosk.table.menus.sheets import Countdown, Decision
from kiosk.table.seats import colours_for
from kiosk.table.shared.debts import debts
from kiosk.table.view import Page, PaymentView, Seat, Settle


def label(context: Context) -> str:
    return "Settle up" if _has_chips(context.ledger.state) else "Finish playing"


def show(context: Context) -> None:
    """With no chips there are no tabs to show, and it only asks whether to finish."""
    ledger = context.ledger
    unfinished, chips = ledger.in_play, _has_chips(ledger.state)
    state = ledger.current.play(End()).state if unfinished else ledger.state
    colours, owing = ledger.colours, debts(state)
    between_deals = "Finishing starts new tabs at 0." if chips else "Finishing frees the table for others."
    text = "Finishing now calls off the deal in play." if unfinished else between_deals

    def finish() -> None:
        context.close()
        if context.finish("settled") and chips:
            _show_closed(
                context, tabs_page(state.tabs, owing, colours, "Final tabs", "Thank you for playing.")
            )

    def confirm() -> None:
        page = Page("Ending the game to settle up", ("Nobody wins this deal, and the pot goes back.",))
        page = page if chips else Page("Ending the game")
        context.open(Countdown(page, context.announcer.now, finish, context.close))

    body = (
        tabs_page(state.tabs, owing, colours, label(context), text)
        if chips
        else Page(label(context), (text,))
    )
    context.open(
        Decision(body, ("Play on", context.close), ("Finish", confirm if unfinished else finish), slow=True)
    )


def show_finished(context: Context) -> None:
    state = context.ledger.finished
    assert state is not None
    _show_closed(
        context,
        tabs_page(
            state.tabs,
            context.ledger.final_debts,
            colours_for(state.tabs),
            "The last players' tabs",
            "These tabs are closed.",
        ),
    )


def _has_chips(state: State) -> bool:
    return state.rules.stakes or any(state.tabs.values())


def tabs_page(
    tabs: Mapping[str, int], owing: Iterable[Payment], colours: dict[str, int], title: str, text: str
) -> Settle:
    seats = tuple(Seat(name, colours[name], tab=tab) for name, tab in tabs.items())
    return Settle(title, seats, tuple(PaymentView(*payment) for payment in owing), text)


def _show_closed(context: Context, body: Settle) -> None:
    context.open(Decision(body, ("Done", context.close), ("Done", context.close), slow=True))
