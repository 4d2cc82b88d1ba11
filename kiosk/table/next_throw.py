"""What a player who does as the screen says would throw next: for a table that throws its own dice."""

from typing import NamedTuple

from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.throws.hypotheses import hypotheses
from kiosk.table.throws.verdict import Kind


class NextThrow(NamedTuple):
    """Pick up all but the dice to `leave`, written as they show, and throw `dice`, perhaps with the black."""

    leave: str
    dice: int
    black: bool


def next_throw(context: Context) -> NextThrow | None:
    """None while only a press will do."""
    ledger, verdict = context.ledger, context.pending.verdict
    if context.sheets or not ledger.in_play or verdict.kind.holds or context.pending.held:
        return None
    state, hypothesis = ledger.state, hypotheses(ledger.state)[0]
    if not hypothesis.plain:
        return None
    standing = []
    if verdict.kind is Kind.COCKED and verdict.fits[0].plain:
        hypothesis = verdict.fits[0]
        standing = context.pending.fit().tokens(die for die in verdict.dice if not die.cocked)
    kept = faces.kept_with(hypothesis.call, state)
    leave = [faces.on_the_table(die, state) for die in kept + standing]
    black = hypothesis.due.black and not any(die.black for die in standing)
    return NextThrow(faces.notation(leave), hypothesis.due.count - len(standing), black)
