"""The tabs of sittings that ended before their players had settled up."""

from functools import partial

from kiosk.league import UnpaidTabs
from kiosk.rules import payments
from kiosk.table.context import Context
from kiosk.table.menus import naming, settle
from kiosk.table.menus.sheets import Countdown, Decision, Menu, MenuChoice
from kiosk.table.seats import colours_for
from kiosk.table.view import Cue, Item, Page, Tone
from kiosk.table.views.league import dated

MOST_LISTED = 90  # the latest


def show(context: Context) -> None:
    choices = [
        MenuChoice(
            Item(naming.some_of(list(dict(each.tabs))), dated(each.evening)),
            partial(_open, context, each),
            "Show",
        )
        for each in context.history.unpaid()[:MOST_LISTED]
    ]
    choices.append(MenuChoice(Item("Close"), context.close, "Close"))
    context.open(Menu(Page("Unpaid tabs"), lambda: choices, slow=True))


def _open(context: Context, unpaid: UnpaidTabs) -> None:
    def clear() -> None:
        context.close()
        if context.ledger.settle(unpaid.sitting):
            context.announcer.say("Those tabs are settled.", Tone.GOOD, Cue.CHIPS)

    def confirm() -> None:
        page = Page("Marking those tabs as paid", ("They will not be shown again.",))
        context.open(Countdown(page, context.announcer.now, clear, context.back))

    tabs = dict(unpaid.tabs)
    body = settle.tabs_page(
        tabs,
        payments(tabs),
        colours_for(tabs),
        f"Tabs of {dated(unpaid.evening)}",
        "These are still to be paid.",
    )
    context.open(Decision(body, ("Later", context.back), ("It is paid", confirm), slow=True))
