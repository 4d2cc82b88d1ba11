"""What the two networks give out, for training and for reading alike."""

from enum import IntEnum

from vision.reading import Face

MARKS: tuple[Face, ...] = ("1", "2", "3", "4", "5", "6", "V", "X", "star")
FOREIGN = len(MARKS)  # the class of a marking from neither set


class Lie(IntEnum):
    FLAT = 0
    COCKED = 1
    STACKED = 2
    MOVING = 3
    COVERED = 4
    NOT_A_DIE = 5


# The classifier's columns. Lengths are in die edges, along the crop's own axes.
MARK = slice(0, 10)
LIE = slice(10, 16)
DARK = 16
OFFSET = slice(17, 19)  # from the crop's centre to the face's
LOG_SIZE = 19
LEAN = slice(20, 22)  # the face's normal as the camera sees it: 0 when it looks straight at the lens
GEOMETRY = slice(OFFSET.start, LEAN.stop)
LEAN_LOG_ERROR = 22  # how far out that lean is likely to be
COLUMNS = 23

# The detector's maps.
HEAT = 0
CELL_OFFSET = slice(1, 3)
CELL_LOG_SIZE = 3
HAND_MAP = 4
MAPS = 5
