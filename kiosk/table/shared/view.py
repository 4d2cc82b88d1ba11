"""All that a screen away from the table may show of it."""

from dataclasses import dataclass

from kiosk.rules.settle import Payment
from kiosk.table.context import Context
from kiosk.table.shared.scoreboard import Scoreboard, TabLine, tab_lines
from kiosk.table.view import Moment, Play

PAUSED = "The game is paused"


@dataclass(frozen=True)
class SharedView:
    """With no sitting, `board` and `play` are None, and `tabs` and `debts` are of one that has just ended.

    `play` is the table's own screen, whatever covers it: `board` with the dice and the words of the moment.
    """

    board: Scoreboard | None
    play: Play | None
    tabs: tuple[TabLine, ...]
    debts: tuple[Payment, ...]
    halt: str  # why no throw would count just now, though a sitting is open
    moment: Moment | None  # the latest that has words, for its few seconds
    waiting: tuple[str, ...]  # who is in for the next sitting


def shared_view(context: Context, play: Play | None, *, paused: bool) -> SharedView:
    ledger = context.ledger
    moment = next((moment for moment in reversed(context.announcer.moments) if moment.text), None)
    if ledger.sitting:
        board = ledger.scoreboard
        halt = PAUSED if paused or context.resting else ""
        return SharedView(board, play, board.tabs, board.debts, halt, moment, context.waiting)
    just_ended = context.announcer.now - ledger.finished_at < 60 * context.options.rules.idle_minutes
    if ledger.finished and just_ended:
        tabs, debts = tab_lines(ledger.finished), ledger.final_debts
        return SharedView(None, None, tabs, debts, "", moment, context.waiting)
    return SharedView(None, None, (), (), "", moment, context.waiting)
