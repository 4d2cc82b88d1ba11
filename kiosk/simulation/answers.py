"""How an honest player, who can see the dice and the screen, answers the kiosk."""

from collections import Counter
from collections.abc import Sequence

from kiosk.rules.moves import Roll
from kiosk.table.buttons.inputs import Button
from kiosk.table.table import Table
from kiosk.table.throws.verdict import Kind
from kiosk.table.view import DieView, Play


def answer(table: Table, thrown: Roll, call: str, *, handed_over: bool) -> Button | None:
    """The button to press, or None if neither is true. `call` is the player's call, in the kiosk's words."""
    view = table.view()
    screen = view.body
    assert isinstance(screen, Play)
    ringed = [die for die in screen.dice if die.ringed]
    others = [die for die in screen.dice if not die.ringed]
    match table.question:
        case Kind.WHOSE:
            return _yes_if(handed_over)
        case Kind.LATE:
            return _yes_if(_are(screen.dice, thrown))
        case Kind.COLOUR:
            return _yes_if(ringed[0].face == thrown.black and not any(die.black for die in others))
        case Kind.FACE:
            return _yes_if(ringed[0].face in Counter(thrown.faces) - Counter(die.face for die in others))
        case Kind.PICK:
            return _yes_if(_are(others, thrown))
        case Kind.WHICH_CALL if not _are(screen.dice, thrown):
            return Button.STAND if view.stand.label.startswith("No") else None
        case Kind.WHICH_CALL:
            # Only the labels say which call is which.
            return _yes_if(view.stand.label.endswith(call))
        case Kind.OFFER | Kind.UNTRUSTED:
            return Button.KEEP if _are(screen.dice, thrown) else None
        case Kind.BUY | Kind.COCKED | Kind.WRONG:
            return Button.KEEP
    return None


def _yes_if(true: bool) -> Button:
    return Button.STAND if true else Button.KEEP


def _are(dice: Sequence[DieView], thrown: Roll) -> bool:
    shown = Counter(die.face for die in dice if die.face != "?")
    return len(dice) == len(thrown.faces) and not shown - Counter(thrown.faces)
