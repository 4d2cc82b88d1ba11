"""The prompt when no deal is being played, and the offer of a game to somebody who throws the dice then."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.rules import End
from kiosk.rules.refusal import counted, sentence
from kiosk.table.context import Context
from kiosk.table.menus import debts, naming, seating, table_menu
from kiosk.table.menus.sheets import Action, Decision
from kiosk.table.options import Lineup
from kiosk.table.prompts import outlook
from kiosk.table.prompts.prompt import Answer, Prompt, sentences
from kiosk.table.view import Page, Tone
from kiosk.table.views.lessons import WELCOME

NAMES_ON_A_BUTTON = 22  # characters


def prompt(context: Context) -> Prompt:
    ledger = context.ledger
    deal = ledger.state.deal if ledger.sitting else None
    again = _start(context) if context.waiting else _play_again(context, deal)
    change = Answer("New game", partial(seating.begin, context), ("new", deal))
    if ledger.in_play:
        label = f"Carry on: {naming.some_of(ledger.state.seats, NAMES_ON_A_BUTTON)}"
        return Prompt(
            "The game is paused", keep=Answer(label, partial(_carry_on, context), "carry on"), stand=change
        )
    if not ledger.sitting:
        learn = Answer("How to play", partial(table_menu.how_to_play, context), "learn")
        return Prompt("", keep=again or learn, stand=change)
    winner = ledger.state.winner
    prize = f" {counted(ledger.prize, 'chip')}" if ledger.prize else ""
    headline = f"{winner} wins{prize}!" if winner else "The game was ended"
    detail = sentences(outlook.why_nothing(ledger.current) if winner else "", context.announcer.news)
    if isinstance(ledger.current.undoable, End):  # whoever has left may have paid up already
        leavers = debts.changed_for_leavers(ledger.current.past[-1].before, ledger.state)
        detail = sentences(*map(sentence, leavers), detail)
    return Prompt(headline, detail, Tone.GOOD if winner else Tone.PLAIN, again, change)


def offer_a_game(context: Context) -> None:
    def instead(opens: Callable[[Context], None]) -> None:
        context.close()
        opens(context)

    ledger = context.ledger
    keep: tuple[str, Action]
    if ledger.in_play:
        keep = "Carry on", partial(instead, _carry_on)
        text = f"The game of {naming.some_of(ledger.state.seats)} is waiting. Carry on, and throw again."
    elif ledger.sitting and not ledger.state.house_seat:
        keep = "Not now", context.close
        text = f"The tabs of {naming.some_of(tuple(ledger.state.tabs))} are still open."
    else:
        keep = "Play the house", partial(instead, seating.play_the_house)
        text = "Play your friends or, on your own, play the house for points."
    page = Page("Fancy a game?", (text,), dice=WELCOME.dice)
    context.open(Decision(page, keep, ("New game", partial(instead, seating.begin))))


def _carry_on(context: Context) -> None:
    context.rested = None


def _start(context: Context) -> Answer:
    names = context.waiting
    if len(names) == 1:
        return Answer("Add players", partial(seating.RollCall, context), "add")
    last = context.again
    # Strangers must not find themselves playing for the last company's ante.
    terms = last if set(names) & set(last.names) else Lineup(game=last.game)
    deal = partial(context.deal, replace(terms, names=names, house=False), new=True)
    return Answer(f"Start: {naming.some_of(names, NAMES_ON_A_BUTTON)}", deal, ("start", names))


def _play_again(context: Context, deal: int | None) -> Answer | None:
    """If they may have gone it says for whom, so that strangers do not play under their names."""
    lineup, new = context.again, context.ledger.sitting is None
    seats = lineup.seats if new else context.ledger.state.seats
    if len(seats) < 2:
        return None
    label = (
        f"Play again: {naming.some_of(seats, NAMES_ON_A_BUTTON)}"
        if new or context.may_have_gone
        else "Play again"
    )
    return Answer(label, partial(context.deal, lineup, new=new), ("again", deal))
