"""Paying what one player owes, or is owed, while the sitting goes on."""

from collections.abc import Callable
from functools import partial

from kiosk.rules import Pay
from kiosk.rules.refusal import counted
from kiosk.rules.settle import owed_by
from kiosk.rules.state import State
from kiosk.table.context import Context
from kiosk.table.menus import chips
from kiosk.table.menus.sheets import Decision, Menu, MenuChoice
from kiosk.table.shared.debts import debts_of
from kiosk.table.view import Cue, Item, Page, Row, Tone

MOST_PEOPLE = 90  # on one list; the latest to have joined


def has_any(context: Context, name: str) -> bool:
    return _net_debt(context, name) != 0


def _net_debt(context: Context, name: str) -> int:
    debts = context.ledger.scoreboard.debts
    return sum(it.chips for it in debts if it.payer == name) - sum(
        it.chips for it in debts if it.payee == name
    )


def changed_for_leavers(before: State, after: State) -> list[str]:
    """A clause for each player who has left, and was told of a debt that a correction has changed."""

    def clause(name: str) -> str:
        debt = owed_by(after, name)
        verb = "is now owed" if debt < 0 else "now owes"
        amount = counted(abs(debt), "chip") if debt else "nothing"
        return f"{name} has left, and {verb} {amount}"

    left = (name for name in before.tabs if name in after.tabs and name not in after.seats)
    return [clause(name) for name in left if owed_by(before, name) != owed_by(after, name)]


def show(context: Context) -> None:
    """Call it only if somebody `has_any`."""
    names = [name for name in context.ledger.state.tabs if has_any(context, name)]
    choices = [
        *_people(context, names, partial(statement, context)),
        MenuChoice(Item("Another payment"), partial(_payer, context)),
    ]
    context.open(Menu(Page("Who is settling?"), lambda: choices))


def statement(context: Context, name: str) -> None:
    """Shows what would clear this player's tab, and records it if they say that it has been paid."""
    debt = _net_debt(context, name)
    title = f"{name} {'owes' if debt > 0 else 'is owed'} {counted(abs(debt), 'chip')}"
    _confirm(context, title, [Pay(*payment) for payment in debts_of(context.ledger.state, name)])


def _confirm(context: Context, title: str, payments: list[Pay]) -> None:
    def record() -> None:
        context.close()
        if context.ledger.play(*payments):
            total = counted(sum(payment.chips for payment in payments), "chip")
            context.announcer.say(f"Recorded as paid: {total}.", Tone.GOOD, Cue.CHIPS)

    rows = tuple(Row(f"{payment.payer} pays {payment.payee}", str(payment.chips)) for payment in payments)
    page = Page(title, ("Settle now, or leave it on the tab.",), rows=rows)
    context.open(Decision(page, ("Later", context.close), ("It is paid", record), slow=True))


def _people(context: Context, names: list[str], act: Callable[[str], object]) -> list[MenuChoice]:
    def item(name: str) -> Item:
        debt = _net_debt(context, name)
        value = f"owes {debt}" if debt > 0 else f"is owed {-debt}" if debt else ""
        return Item(name, value, colour=context.ledger.colours[name])

    return [MenuChoice(item(name), partial(act, name)) for name in names[-MOST_PEOPLE:]]


def _payer(context: Context) -> None:
    choices = _people(context, list(context.ledger.state.tabs), partial(_payee, context))
    context.open(Menu(Page("Who pays?", step=(1, 3)), lambda: choices))


def _payee(context: Context, payer: str) -> None:
    others = [name for name in context.ledger.state.tabs if name != payer]
    choices = _people(context, others, partial(_amount, context, payer))
    context.open(Menu(Page(f"Whom does {payer} pay?", step=(2, 3)), lambda: choices))


def _amount(context: Context, payer: str, payee: str) -> None:
    state = context.ledger.state

    def chosen(amount: int) -> None:
        _confirm(context, f"A payment of {counted(amount, 'chip')}", [Pay(payer, payee, amount)])

    debt, most = owed_by(state, payer), max(1, *(abs(owed_by(state, name)) for name in state.tabs))
    first = (debt, "all that is owed") if debt > 0 else (1, "")
    chips.choose(context, Page("How many chips?", step=(3, 3)), chosen, most, first)
