"""Joining, leaving, being skipped and changing a name."""

from collections.abc import Callable
from functools import partial

from kiosk.rules import Refused
from kiosk.rules.moves import Join, Leave, Move, Rename, Skip
from kiosk.rules.names import MAX_PLAYERS, TABLE_FULL
from kiosk.rules.refusal import counted
from kiosk.table.context import Context
from kiosk.table.log import Note
from kiosk.table.menus import debts, naming
from kiosk.table.menus.sheets import Countdown, Menu, MenuChoice
from kiosk.table.seats import colours_for, free_names
from kiosk.table.view import Cue, Item, Page, Tone

MOST_BACK_AGAIN = 40


def menu(context: Context) -> None:
    state = context.ledger.state
    full = TABLE_FULL if len(state.seats) >= MAX_PLAYERS else ""
    nobody = "" if context.names else "nobody is at the table"
    no_skip = "nobody is to throw" if state.over or state.house_to_play else ""
    skip = Item("Skip" if no_skip else f"Skip {state.player}")
    # A leaver's name is still on their tab, and in the standings.
    known = (*context.names, *_gone(context))
    leaving = partial(_who, context, context.names, "Who is leaving?", "Leave", _leave)
    choices = [
        MenuChoice(Item("Join"), partial(_join, context), why_not=full),
        MenuChoice(Item("Leave"), leaving, why_not=nobody),
        MenuChoice(skip, partial(_skip, context), "Skip", why_not=no_skip),
        MenuChoice(Item("Rename"), partial(_who, context, known, "Whose name?", "Rename", _rename)),
    ]
    context.open(Menu(Page("Players"), lambda: choices))


def _gone(context: Context) -> list[str]:
    state = context.ledger.state
    return [name for name in state.tabs if name not in state.seats][-MOST_BACK_AGAIN:]


def _who(
    context: Context, names: tuple[str, ...], title: str, verb: str, act: Callable[[Context, str], None]
) -> None:
    choices = [
        MenuChoice(Item(name, colour=context.ledger.colours[name]), partial(act, context, name), verb)
        for name in names
    ]
    context.open(Menu(Page(title), lambda: choices))


def _play(context: Context, move: Move, *notes: Note) -> bool:
    context.close()
    before = context.ledger.state
    if not context.ledger.play(move, notes=notes):
        return False
    after = context.ledger.state
    if (after.deal, after.player) != (before.deal, before.player):
        context.pending.clear(f"{before.player}'s turn was given up")
    return True


def _play_aside(context: Context, move: Join | Rename) -> None:
    if refusal := context.ledger.play_aside(move):
        raise Refused(refusal)
    context.close()


def _join(context: Context) -> None:
    ledger = context.ledger
    state = ledger.state
    gone = _gone(context)
    names = [*free_names(ledger.colours)[:1], *gone]
    colours = colours_for(names, ledger.colours)

    def named(name: str) -> None:
        _play_aside(context, Join(name))

    known = [
        MenuChoice(
            Item(name, "back again" * (name in gone), colour=colours[name]), partial(named, name), "Join"
        )
        for name in names
    ]
    text = "You play from the next deal."
    if state.anted:
        text += " If the pot is carried, you match what the others have put in."
    naming.pick(context, Page("Who is joining?", (text,)), named, tuple(state.tabs), before=known)


def _leave(context: Context, name: str) -> None:
    state = context.ledger.state

    def leave(*notes: Note) -> None:
        if not _play(context, Leave(name), *notes):
            return
        if debts.has_any(context, name):
            debts.statement(context, name)
        else:
            square = ", all square" * state.rules.stakes
            context.announcer.say(f"{name} leaves{square}.", Tone.PLAIN, Cue.CLICK)

    if state.over or name not in state.order:
        leave()
        return
    paid = state.paid.get(name, 0)
    text = (f"{name} forfeits {counted(paid, 'chip')} in the pot, and keeps their tab.",) if paid else ()
    act = partial(leave, Note("skipped", f"{name} left in mid-deal"))
    context.open(Countdown(Page(f"{name} is leaving", text), context.announcer.now, act, context.close))


def _skip(context: Context) -> None:
    _play(context, Skip(), Note("skipped", f"{context.ledger.state.player} was skipped"))


def _rename(context: Context, old: str) -> None:
    def named(new: str) -> None:
        _play_aside(context, Rename(old, new))

    naming.pick(context, Page(f"A new name for {old}"), named, tuple(context.ledger.state.tabs))
