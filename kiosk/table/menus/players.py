"""Joining, leaving and being skipped."""

from functools import partial

from kiosk.rules import Refused
from kiosk.rules.moves import Join, Leave, Move, Skip
from kiosk.rules.names import MAX_PLAYERS
from kiosk.rules.refusal import counted
from kiosk.table.context import Context
from kiosk.table.log import Note
from kiosk.table.menus.sheets import Countdown, Menu, MenuChoice, Speller
from kiosk.table.seats import colours_for, free_names
from kiosk.table.view import Cue, Item, Page, Tone


def menu(context: Context) -> None:
    state = context.ledger.state
    choices = []
    if len(state.seats) < MAX_PLAYERS:
        choices.append(MenuChoice(Item("Join"), partial(_join, context)))
    if state.seats:
        choices.append(MenuChoice(Item("Leave"), partial(_leave, context)))
    if state.player:
        choices.append(MenuChoice(Item(f"Skip {state.player}"), partial(_skip, context), "Skip"))
    context.open(Menu(Page("Players"), lambda: choices))


def _play(context: Context, move: Move, *notes: Note) -> None:
    context.close()
    before = context.ledger.state
    if context.ledger.play(move, notes=notes):
        if not notes:
            context.announcer.say(str(context.ledger.current.events[0]), Tone.PLAIN, Cue.CLICK)
        after = context.ledger.state
        if (after.deal, after.player) != (before.deal, before.player):
            context.pending.clear(f"{before.player}'s turn was given up")


def _join(context: Context) -> None:
    ledger = context.ledger
    state = ledger.state
    names = [*free_names(ledger.colours)[:1], *(name for name in state.tabs if name not in state.seats)][:50]
    colours = colours_for(names, ledger.colours)

    def named(name: str) -> None:
        if refusal := ledger.current.refusal(Join(name)):
            raise Refused(refusal)
        _play(context, Join(name))

    choices = [
        MenuChoice(
            Item(name, "back again" * (name in state.tabs), colour=colours[name]),
            partial(named, name),
            "Join",
        )
        for name in names
    ]
    spell = partial(context.open, Speller("Who is joining?", named, context.back))
    choices.append(MenuChoice(Item("Enter a name"), spell))
    text = "You play from the next deal."
    if state.anted:
        text += " If the pot is carried, you match what the others have put in."
    context.open(Menu(Page("Who is joining?", (text,)), lambda: choices))


def _leave(context: Context) -> None:
    ledger = context.ledger
    state = ledger.state

    def leave(name: str) -> None:
        if state.over or name not in state.order:
            _play(context, Leave(name))
            return
        paid = state.paid.get(name, 0)
        text = (f"{name} forfeits {counted(paid, 'chip')} in the pot, and keeps their tab.",) if paid else ()
        act = partial(_play, context, Leave(name), Note("skipped", f"{name} left in mid-deal"))
        context.open(Countdown(Page(f"{name} is leaving", text), context.announcer.now, act, context.close))

    choices = [
        MenuChoice(Item(name, colour=ledger.colours[name]), partial(leave, name), "Leave")
        for name in state.seats
    ]
    context.open(Menu(Page("Who is leaving?"), lambda: choices))


def _skip(context: Context) -> None:
    _play(context, Skip(), Note("skipped", f"{context.ledger.state.player} was skipped"))
