"""The Airships dice, what one roll of them is worth, and the ways to go on from it."""

from collections import Counter
from functools import lru_cache

from kiosk.rules.dice import STAR, Due
from kiosk.rules.moves import Roll
from kiosk.rules.turn import Call

FIVE = Due(4, black=True)
WHITE = ("1", "2", "3", "4", "V", "X")
BLACK = (STAR, "2", "3", "4", "V", "X")

# Points by how many dice of one roll show the face, from none to five.
POINTS = {
    "1": (0, 0, 0, 1, 2, 5),
    "2": (0, 0, 0, 2, 4, 10),
    "3": (0, 0, 0, 3, 6, 15),
    "4": (0, 0, 0, 4, 8, 20),
    "V": (0, 5, 10, 25, 50, 500),
    "X": (0, 10, 20, 50, 100, 1000),
}


@lru_cache(maxsize=256)
def airships_calls(roll: Roll) -> tuple[Call, ...]:
    """Every call that scores, highest first. A bust has none."""
    faces = WHITE if roll.black == STAR else (None,)
    calls = (_airships_call(roll, face) for face in faces)
    return tuple(sorted((call for call in calls if call.points), key=lambda call: -call.points))


def _airships_call(roll: Roll, face: str | None) -> Call:
    black = face or roll.black
    counts = Counter((*roll.white, black) if black else roll.white)
    points = {shown: POINTS[shown][count] for shown, count in counts.items()}
    keeps = Roll(
        tuple(white for white in roll.white if points[white]),
        roll.black if black and points[black] else None,
    )
    left = Due(len(roll.white) - len(keeps.white), keeps.black != roll.black)
    return Call(face, sum(points.values()), keeps, left if left.count else FIVE)


def all_five(call: Call) -> bool:
    """Whether every die has scored, so that all must be thrown again."""
    return call.due == FIVE
