"""What the networks give out, for training and for reading alike."""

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
    STEEP = 5  # seen from so low that a side may be taken for its top
    NOT_A_DIE = 6


# The classifiers' columns. Lengths are in die edges, along the crop's own axes.
MARK = slice(0, 10)
LIE = slice(10, 17)
DARK = 17
OFFSET = slice(18, 20)  # from the crop's centre to the face's
LOG_SIZE = 20
PLACE = slice(OFFSET.start, LOG_SIZE + 1)
LEAN = slice(21, 23)  # the face's normal as the camera sees it: 0 when it looks straight at the lens
TILT = 23  # radians from lying flat on the table, on any face
LEAN_LOG_ERROR = 24  # how far out that lean is likely to be
COLUMNS = 25

# The detector's maps.
HEAT = 0
CELL_OFFSET = slice(1, 3)
CELL_LOG_SIZE = 3
HAND_MAP = 4
MAPS = 5
