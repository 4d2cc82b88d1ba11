"""Calibrates a virtual table the way an operator would: from its pictures alone."""

from functools import lru_cache

from vision.calibration.outline import find_outline
from vision.dice_sets import NAMED_SETS
from vision.profile import Profile
from vision.synthetic.camera import Camera
from vision.synthetic.stage import Look
from vision.synthetic.style import DieStyle
from vision.synthetic.virtual.table import VirtualTable
from vision.teach import Lesson
from vision.types import VisionError

TRIES = 4  # ways to lay out each shot


def calibrated(table: VirtualTable) -> Profile:
    """A profile of the named dice sets on this table, in its usual light. The table is not disturbed."""
    return _calibrated(table.look, table.camera, table.white, table.black)


@lru_cache(maxsize=4)
def _calibrated(look: Look, camera: Camera, white: DieStyle, black: DieStyle | None) -> Profile:
    table = VirtualTable(
        size=(camera.width, camera.height), camera=camera, look=look, white=white, black=black
    )
    empty = table.frame()[0]
    lesson = Lesson(empty, find_outline(empty))
    for dice in NAMED_SETS:
        table.dice = dice
        for face in dice.white:
            for tries_left in reversed(range(TRIES)):
                table.lay(f"{face} {face} {face} {face} b{dice.on_dark_die(face)}")
                try:
                    lesson.show(dice, face, table.frame()[0])
                    break
                except VisionError:
                    if not tries_left:
                        raise
    return lesson.profile()
