"""Calibrates a virtual table the way an operator would: from its pictures alone."""

from functools import lru_cache

from vision.calibration.outline import find_outline
from vision.profile import Profile
from vision.synthetic.stage import Look
from vision.synthetic.style import DieStyle
from vision.synthetic.virtual.table import VirtualTable
from vision.teach import SHOTS, Lesson
from vision.types import VisionError

TRIES = 4  # ways to lay out each shot


def calibrated(table: VirtualTable) -> Profile:
    """A profile of both dice sets on this table, in its usual light. The table itself is not disturbed."""
    return _calibrated(table.look, table.size, table.white, table.black)


@lru_cache(maxsize=4)
def _calibrated(look: Look, size: tuple[int, int], white: DieStyle, black: DieStyle | None) -> Profile:
    table = VirtualTable(size=size, look=look, white=white, black=black)
    empty = table.frame()[0]
    lesson = Lesson(empty, find_outline(empty))
    for dice, faces in SHOTS.items():
        table.dice = dice
        for face in faces:
            dark = "star" if (dice, face) == ("airships", "1") else f"b{face}"
            for tries_left in reversed(range(TRIES)):
                table.lay(f"{face} {face} {face} {face} {dark}")
                try:
                    lesson.show(dice, face, table.frame()[0])
                    break
                except VisionError:
                    if not tries_left:
                        raise
    return lesson.profile()
