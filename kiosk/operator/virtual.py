"""The operator's hands, for trying calibration on the virtual table."""

from kiosk.operator.calibration.dice import ShowFaces, ThrowDice
from kiosk.operator.calibration.prove import Prove
from kiosk.operator.calibration.tray import EmptyTray
from kiosk.operator.operator import Operator
from vision.dice_sets import as_dice_set
from vision.synthetic.virtual import VirtualTable


def oblige(operator: Operator, table: VirtualTable) -> None:
    """Does what the page asks for. The kiosk still has to see it through the camera."""
    screen = operator.screen
    table.pick_up()
    if isinstance(screen, ShowFaces):
        table.dice = screen.wanted[0]
        table.place(" ".join(f"b{d.face}" if d.black and d.face != "star" else d.face for d in screen.dice))
    elif not isinstance(screen, EmptyTray):
        if isinstance(screen, ThrowDice | Prove):
            table.dice = screen.wanted
        table.throw(5, black=bool(as_dice_set(table.dice).black))
