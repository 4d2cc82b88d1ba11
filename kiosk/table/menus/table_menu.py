"""The menu that holding KEEP opens. It lists only what can be done now."""

from collections.abc import Callable
from functools import partial

from kiosk.rules.house import GAMES
from kiosk.rules.moves import End
from kiosk.table.context import Context
from kiosk.table.log import Note
from kiosk.table.menus import bets, corrections, league, players, settle
from kiosk.table.menus.sheets import Book, Countdown, Menu, MenuChoice
from kiosk.table.view import Item, Page
from kiosk.table.views import lessons


def show(context: Context) -> None:
    ledger = context.ledger
    sitting = ledger.sitting
    entries: list[tuple[object, Item, Callable[[Context], None]]] = []
    if sitting:
        undoable = corrections.undoable(context)
        entries = [
            (ledger.last_roll(), Item("Fix a die"), corrections.fix),
            (undoable, Item("Undo", undoable or ""), corrections.undo),
            (ledger.throws, Item("See the last throws"), corrections.last_throws),
            (corrections.typeable(context), Item("Type in a roll"), corrections.type_in),
            (bets.trips(sitting.state), Item("Side bet"), bets.presets),
            (True, Item("Players", "join, leave, skip"), players.menu),
            (ledger.listed, Item("By hand this deal", str(len(ledger.listed))), corrections.listed),
        ]
        if context.camera_down:
            entries.sort(key=lambda entry: entry[2] is not corrections.type_in)
    entries += [
        (True, Item("How to play"), how_to_play),
        (sitting, Item(settle.label(context) if sitting else ""), settle.show),
        (ledger.finished, Item("The last sitting's tabs"), settle.show_finished),
        (ledger.in_play, Item("End game"), _end_game),
        *((True, Item(extra.label, extra.value), extra.open) for extra in context.extras),
        (True, Item("Standings", "league, records"), league.show),
        (True, Item("Operator"), _operator),
        (True, Item("Close"), Context.close),
    ]
    choices = [MenuChoice(item, partial(act, context)) for offered, item, act in entries if offered]
    context.open(Menu(Page("Table menu"), lambda: choices))


def how_to_play(context: Context) -> None:
    ledger = context.ledger
    rules = ledger.state.rules if ledger.in_play else context.options.rules
    games = [ledger.state.game] if ledger.in_play else list(GAMES)
    slides = [*(slide for game in games for slide in lessons.slides(game, rules)), lessons.AT_THE_TABLE]
    context.open(Book([Page(s.title, s.text, dice=s.dice, rows=s.rows) for s in slides], context.close))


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
