"""The menu that holding KEEP opens. Its items keep their places: one that cannot be used now is greyed."""

from collections.abc import Callable
from functools import partial

from kiosk.rules import Refused
from kiosk.rules.games import GAMES
from kiosk.rules.moves import End, Time
from kiosk.table.context import Context
from kiosk.table.knockout import menus as knockout_menus
from kiosk.table.log import Note
from kiosk.table.menus import bets, corrections, debts, league, players, settle, undo, unpaid
from kiosk.table.menus.sheets import Book, Countdown, Menu, MenuChoice
from kiosk.table.view import Item, Page
from kiosk.table.views import lessons

# An item, what it opens, and why it cannot be used now, if that is so.
Line = tuple[Item, Callable[[Context], None], str | None]


def show(context: Context) -> None:
    ledger, owing = context.ledger, len(context.history.unpaid())
    lines: list[Line] = [
        *(_of_the_sitting(context) if ledger.sitting else ()),
        *([(Item("Knockout"), knockout_menus.show, None)] if context.night.knockout else ()),
        (Item("How to play"), how_to_play, None),
        (Item("Standings"), league.show, None),
        (Item("The last sitting's tabs"), settle.show_finished, _unless(ledger.finished, "there are none")),
        *([(Item("Unpaid tabs", str(owing)), unpaid.show, None)] if owing else []),
        *((Item(extra.label, extra.value), extra.open, None) for extra in context.extras),
        (Item("Operator"), _operator, None),
        (Item("Close"), Context.close, None),
    ]
    choices = [MenuChoice(item, partial(act, context), why_not=why_not or "") for item, act, why_not in lines]
    context.open(Menu(Page("Table menu"), lambda: choices))


def _of_the_sitting(context: Context) -> list[Line]:
    """A house that allows no chips or no bets never shows their items."""
    ledger, house = context.ledger, context.options.rules
    sitting, state = ledger.current, ledger.state
    debt = any(debts.has_any(context, name) for name in state.tabs)
    bet: Line = Item("Side bet"), bets.presets, _unless(bets.trips(state), "there is no trip to bet on")
    pay: Line = Item("Pay a debt"), debts.show, _unless(debt, "nobody owes anything")
    listed = Item("By hand this deal", str(len(ledger.listed) or ""))
    return [
        (Item("Fix a die"), corrections.fix, _unless(ledger.last_roll(), "no roll has been thrown")),
        (Item("Undo"), undo.show, _unless(undo.target(sitting), "there is nothing to undo")),
        (Item("See the last throws"), corrections.last_throws, _unless(ledger.throws, "there are none yet")),
        (
            Item("Type in a roll"),
            corrections.type_in,
            _unless(corrections.typeable(context), "no roll is due"),
        ),
        *([bet] if house.betting else []),
        (Item("Players"), players.menu, None),
        (Item(settle.label(context)), settle.show, None),
        *([pay] if house.stakes else []),
        (Item("Call time"), _call_time, sitting.refusal(Time()) if ledger.in_play else "the deal is over"),
        (listed, corrections.listed, _unless(ledger.listed, "nothing has been done by hand")),
        (Item("End game"), _end_game, _unless(ledger.in_play, "the deal is over")),
    ]


def _unless(possible: object, why_not: str) -> str | None:
    return None if possible else why_not


def how_to_play(context: Context) -> None:
    ledger = context.ledger
    rules = ledger.state.rules if ledger.in_play else context.options.rules
    games = [ledger.state.game] if ledger.in_play else list(GAMES)
    slides = [*(slide for game in games for slide in lessons.slides(game, rules)), lessons.AT_THE_TABLE]
    context.open(Book([Page(s.title, s.text, dice=s.dice, rows=s.rows) for s in slides], context.close))


def _call_time(context: Context) -> None:
    def call() -> None:
        context.close()
        if refusal := context.ledger.play_aside(Time()):
            raise Refused(refusal)

    text = "This round is the last, and the highest score then wins. Players who are level play on."
    context.open(Countdown(Page("Calling time", (text,)), context.announcer.now, call, context.close))


def _end_game(context: Context) -> None:
    def end() -> None:
        context.close()
        if context.ledger.play(End(), notes=[Note("skipped", "The game was ended unfinished")]):
            context.pending.clear("the game was ended")

    pot = ("Every chip in the pot goes back to whoever paid it.",) if context.ledger.state.pot else ()
    context.open(Countdown(Page("Ending the game", pot), context.announcer.now, end, context.close))


def _operator(context: Context) -> None:
    context.close()
    context.wants_operator = True
