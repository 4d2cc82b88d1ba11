"""What a player who does as the screen says would throw next: for a table that throws its own dice."""

from typing import NamedTuple

from kiosk.rules.dice import ordinary_face
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.judge import Kind
from kiosk.table.stories import Plot, stories


class NextThrow(NamedTuple):
    """Pick up all but the dice to `leave`, written as they show, and throw `dice`, perhaps with the black."""

    leave: str
    dice: int
    black: bool


def next_throw(context: Context) -> NextThrow | None:
    """None while only a press will do."""
    ledger, verdict = context.ledger, context.umpire.verdict
    if context.sheets or not ledger.in_play or (verdict and verdict.kind.holds):
        return None
    state, story = ledger.state, stories(ledger.current)[0]
    if story.plot is not Plot.ON:
        return None
    standing = []
    if verdict and verdict.kind is Kind.COCKED and verdict.stories[0].plot is Plot.ON:
        story = verdict.stories[0]
        standing = context.umpire.judge().tokens([piece for piece in verdict.dice if not piece.cocked])
    kept = faces.kept_with(story.call, state)
    leave = kept + standing
    if state.game == "airships" and faces.dice_set(state) == "standard":
        leave = [die._replace(face=ordinary_face(die.face)) for die in leave]
    black = story.due.black and not any(die.black for die in standing)
    return NextThrow(faces.notation(leave), story.due.count - len(standing), black)
