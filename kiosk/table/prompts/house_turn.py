"""The prompt while the house plays: what it has and what it does. Neither button does anything."""

from kiosk.rules.turn import Phase
from kiosk.table.context import Context
from kiosk.table.games import TEXTS
from kiosk.table.prompts import outlook, turn
from kiosk.table.prompts.prompt import Prompt
from kiosk.table.view import Tone

HANDS_OFF = "It throws its own dice, on the screen."


def prompt(context: Context) -> Prompt:
    sitting = context.ledger.current
    state, name = sitting.state, sitting.state.player
    now, why_nothing = state.turn, outlook.why_nothing(sitting)
    if not now.rolls:
        usual, alarm = turn.in_turn(context), outlook.alarm(sitting)
        return Prompt(f"{alarm} {name} plays now".strip(), usual.detail or HANDS_OFF, usual.tone)
    if now.phase is Phase.BUST:
        return Prompt(f"{name} busts, with {now.total} at stake", why_nothing, Tone.BAD)
    if now.phase is Phase.THROW:
        return Prompt(f"{name} buys the dice back", HANDS_OFF)
    assert now.call is not None
    if now.kept:
        call = f"{TEXTS[state.game].call(now.call)}." if now.keep_chooses else ""
        return Prompt(f"{name} throws {turn.due_now(state)}", call)
    taken = state.standing_call or now.call
    points = now.total + taken.points
    scores = state.rank(points) is not None
    return Prompt(f"{name} has {points}" if scores else f"{name} has no score yet", why_nothing)
