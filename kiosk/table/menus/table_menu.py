"""The menu that holding KEEP opens. What a game has keeps its place, and is greyed while it is of no use."""

from collections.abc import Callable
from functools import partial

from kiosk.rules import Refused
from kiosk.rules.games import GAMES
from kiosk.rules.moves import End, Time
from kiosk.table.context import Context
from kiosk.table.knockout import menus as knockout_menus
from kiosk.table.log import Note
from kiosk.table.menus import bets, corrections, debts, league, players, settle, undo, unpaid
from kiosk.table.menus.sheets import Book, Countdown, Menu, MenuChoice, choice
from kiosk.table.view import Page
from kiosk.table.views import lessons


def show(context: Context) -> None:
    """With no game on the table it is short enough to have no page under it."""
    knockout = [_line(context, "Knockout", knockout_menus.show)] if context.night.knockout else []
    lesson = _line(context, "How to play", how_to_play)
    if context.ledger.sitting:
        also = ", ".join([*(extra.label for extra in context.extras), "Operator"])
        choices = [
            *_about_the_game(context),
            *knockout,
            _line(context, "Stop or settle up", _stopping),
            lesson,
            _line(context, "More", _more, f"{also}…"),
        ]
    else:
        choices = [*knockout, lesson, *_about_the_table(context)]
    context.open(Menu(Page("Table menu"), lambda: [*choices, choice("Close", context.close)]))


def _line(
    context: Context, label: str, opens: Callable[[Context], None], value: str = "", why_not: str = ""
) -> MenuChoice:
    return choice(label, partial(opens, context), value, why_not=why_not)


def _unless(possible: object, why_not: str) -> str:
    return "" if possible else why_not


def _about_the_game(context: Context) -> list[MenuChoice]:
    ledger, line = context.ledger, partial(_line, context)
    state = ledger.state
    bet = line("Side bet", bets.presets, why_not=_unless(bets.trips(state), "there is no trip to bet on"))
    return [
        line("Fix a die", corrections.fix, why_not=_unless(ledger.last_roll(), "no roll has been thrown")),
        line("Undo", undo.show, why_not=_unless(undo.target(ledger.current), "there is nothing to undo")),
        line(
            "See the last throws",
            corrections.last_throws,
            why_not=_unless(ledger.throws, "there are none yet"),
        ),
        *([bet] if state.takes_bets and state.rules.betting else []),
        line("Players", players.menu, "join, leave, skip"),
    ]


def _about_the_table(context: Context) -> list[MenuChoice]:
    line, owing = partial(_line, context), len(context.history.unpaid())
    return [
        line("Standings", league.show),
        *([line("The last players' tabs", settle.show_finished)] if context.ledger.finished else []),
        *([line("Unpaid tabs", unpaid.show, str(owing))] if owing else []),
        *(line(extra.label, extra.open, extra.value) for extra in context.extras),
        line("Operator", _operator),
    ]


def _stopping(context: Context) -> None:
    ledger, line = context.ledger, partial(_line, context)
    state, over = ledger.state, _unless(ledger.in_play, "the deal is over")
    debt = any(debts.has_any(context, name) for name in state.tabs)
    pay = line("Pay a debt", debts.show, why_not=_unless(debt, "nobody owes anything"))
    last_round = line("Last round", _call_time, "closing time", over or ledger.current.refusal(Time()) or "")
    choices = [
        line(settle.label(context), settle.show),
        *([pay] if state.rules.stakes or debt else []),
        *([last_round] if state.has_rounds else []),
        line("End game", _end_game, "nobody wins", over),
        choice("Back", context.back),
    ]
    context.open(Menu(Page("Stop or settle up"), lambda: choices))


def _more(context: Context) -> None:
    line, listed = partial(_line, context), context.ledger.listed
    no_throw = _unless(corrections.typeable(context), "nobody is to throw")
    choices = [
        line("Type in a roll", corrections.type_in, why_not=no_throw),
        *([line("By hand this deal", corrections.listed, str(len(listed)))] if listed else []),
        *_about_the_table(context),
        choice("Back", context.back),
    ]
    context.open(Menu(Page("More"), lambda: choices))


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
    context.open(Countdown(Page("Last round", (text,)), context.announcer.now, call, context.close))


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
