"""What a player who does as the screen says would throw next: for a table that throws its own dice."""

from typing import NamedTuple

from kiosk.rules.throws import legal_throws
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.throws.verdict import Kind


class NextThrow(NamedTuple):
    """Pick up all but the dice to `leave`, written as they show, and throw `dice`, perhaps with the black."""

    leave: str
    dice: int
    black: bool


def next_throw(context: Context) -> NextThrow | None:
    """None while only a press will do."""
    ledger, verdict = context.ledger, context.pending.verdict
    if context.sheets or not ledger.in_play or verdict.kind is Kind.QUESTION or context.pending.held:
        return None
    state, throw = ledger.state, legal_throws(ledger.state)[0]
    if not throw.plain:
        return None
    standing = []
    if verdict.kind is Kind.WAIT and (outcome := verdict.likeliest).cocked and outcome.throw.plain:
        throw = outcome.throw
        standing = [token for die, token in zip(outcome.dice, outcome.tokens, strict=True) if die.read.flat]
    leave = [faces.on_the_table(die, state) for die in faces.tokens(throw.kept) + standing]
    black = throw.due.black and not any(die.black for die in standing)
    return NextThrow(faces.notation(leave), throw.due.count - len(standing), black)
