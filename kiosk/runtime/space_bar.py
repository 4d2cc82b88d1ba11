"""Space stands in for a pair of hands on the virtual table."""

from kiosk.app import Kiosk
from kiosk.operator.virtual import oblige
from kiosk.runtime.players import throw_what_is_due
from kiosk.table.view import Idle, Page, Play, Tone
from vision.synthetic.virtual import VirtualTable

HINTED_THROWS = 4
HINT = "This is the virtual table: K is KEEP, S is STAND, and Space throws the dice."
CALIBRATION_HINT = "On the virtual table, Space does what the screen asks."
BRIEFLY = 3.0  # seconds


class SpaceBar:
    def __init__(self, table: VirtualTable) -> None:
        self._table = table
        self._throws = 0

    def throw(self, kiosk: Kiosk) -> None:
        if self._table.busy:
            return
        if kiosk.operator:
            oblige(kiosk.operator, self._table)
        elif throw_what_is_due(kiosk, self._table):
            self._throws += 1
        else:
            kiosk.notices.set("space", _why_no_throw(kiosk), Tone.PLAIN, BRIEFLY)

    def hint(self, kiosk: Kiosk) -> None:
        hint = None
        if kiosk.operator:
            body = kiosk.operator.view().body
            hint = CALIBRATION_HINT if isinstance(body, Page) and body.step else None
        elif self._throws < HINTED_THROWS and isinstance(kiosk.table.view().body, Idle | Play):
            hint = HINT
        kiosk.notices.set("hint", hint, Tone.PLAIN)


def _why_no_throw(kiosk: Kiosk) -> str:
    sitting, view = kiosk.table.sitting, kiosk.table.view()
    if not sitting or sitting.state.over:
        return "Start a game first: press S."
    if sitting.state.house_to_play and isinstance(view.body, Play):
        return "The house throws its own dice: wait for your turn."
    return "No dice are due: answer with K or S."
