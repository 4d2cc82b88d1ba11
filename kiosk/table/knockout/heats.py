"""What is done to a knockout and to the table's sitting together. Each may raise `Refused`.

A sitting always ends before the knockout is told, so a power cut between the two leaves no stray game.
"""

from kiosk.knockout.steps import BeginHeat, Close, Scratch, UndoResult
from kiosk.rules import Leave, Refused, Sitting
from kiosk.table.context import Context
from kiosk.table.knockout.night import seated
from kiosk.table.log import Note
from kiosk.table.view import Tone

OTHER_GAME = "another game is being played: finish or end it first"


def begin(context: Context) -> None:
    night = context.night
    _end_the_sitting(context)
    night.take(BeginHeat())
    assert night.knockout is not None
    terms, usual = night.knockout.terms, context.options.rules
    rules = usual.changed({"stakes": False, "target": terms.target or usual.target})
    if context.ledger.begin(Sitting.start(terms.game, night.knockout.named(seated(night.knockout)), rules)):
        context.cup = context.lineup.uses_cup(context.options)
        context.close()


def scratch(context: Context, entrant: int) -> None:
    """Somebody in a heat that is being played leaves its sitting, which the table's Undo can take back."""
    night, knockout = context.night, context.night.knockout
    if knockout and knockout.latest and night.heat_is_on and entrant in knockout.latest.entrants:
        if not knockout.latest.decided:
            name = knockout.names[entrant]
            before = context.ledger.state
            context.ledger.play(Leave(name), notes=[Note("skipped", f"{name} was scratched")])
            if context.ledger.state.player != before.player:
                context.pending.clear(f"{name}'s turn was given up")
            return
        _end_the_sitting(context)
    night.take(Scratch(entrant))


def undo_result(context: Context) -> None:
    _end_the_sitting(context)
    context.night.take(UndoResult())


def close(context: Context) -> None:
    _end_the_sitting(context)
    context.night.take(Close())


def take_the_table(context: Context) -> None:
    """Ends another game's sitting, which must be between deals. Any debts are kept as unpaid tabs."""
    if context.night.has_the_table:
        return
    if context.ledger.in_play:
        raise Refused(OTHER_GAME)
    owing = any(context.ledger.state.tabs.values())
    if context.finish("set aside") and owing:
        context.announcer.say("The last players' tabs are kept. Hold KEEP, and find Unpaid tabs.", Tone.PLAIN)


def can_tidy(context: Context) -> bool:
    """Whether `tidy` has anything to do."""
    knockout = context.night.knockout
    if knockout is None or context.sheets:
        return False
    return knockout.champion is not None or not (context.night.has_the_table or context.ledger.in_play)


def tidy(context: Context) -> None:
    """For a table that has been left: a knockout that is won closes, and any other gets the table back."""
    if context.night.knockout and context.night.knockout.champion is not None:
        close(context)
    else:
        take_the_table(context)


def _end_the_sitting(context: Context) -> None:
    context.night.follow()
    if context.night.heat_is_on and not context.finish("settled"):
        raise Refused("the heat could not be put away")
