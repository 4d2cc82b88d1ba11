"""How an honest player, who can see the dice and the screen, answers the kiosk."""

from collections import Counter
from collections.abc import Sequence

from kiosk.rules.moves import Roll
from kiosk.table.inputs import Button
from kiosk.table.view import DieView, Play, View


def answer(view: View, thrown: Roll, call: str, *, handed_over: bool) -> Button | None:
    """The button to press, or None if neither is true. `call` is the player's call, in the kiosk's words."""
    screen = view.body
    assert isinstance(screen, Play)
    asked, keep, stand = screen.headline, view.keep.label, view.stand.label
    ringed = [die for die in screen.dice if die.ringed]
    others = [die for die in screen.dice if not die.ringed]
    unseen = Counter(thrown.faces) - Counter(die.face for die in others)

    def yes_if(true: bool) -> Button:
        return Button.STAND if true else Button.KEEP

    if asked.startswith("Did "):
        return yes_if(handed_over)
    if asked.startswith("Is the ringed die the black"):
        return yes_if(ringed[0].face == thrown.black and not any(die.black for die in others))
    if asked.startswith("Is the ringed die"):
        return yes_if(ringed[0].face in unseen)
    if asked.startswith(("Was the ringed die", "Void this")):
        return yes_if(_are(others, thrown))
    if asked.startswith("Were these"):
        return yes_if(_are(screen.dice, thrown))
    if keep == "Count these":
        return Button.KEEP if _are(screen.dice, thrown) else None
    if keep.startswith(("Buy", "It lies flat")):
        return Button.KEEP
    if screen.asking and call:
        return yes_if(stand.endswith(call) or (keep != call and not keep.startswith("No")))
    return None


def _are(dice: Sequence[DieView], thrown: Roll) -> bool:
    shown = Counter(die.face for die in dice if die.face != "?")
    return len(dice) == len(thrown.faces) and not shown - Counter(thrown.faces)
