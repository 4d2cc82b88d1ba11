"""What one roll is worth, and the ways to go on from it, in each game."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from kiosk.rules.dice import FIVE, STAR, WHITE, Due
from kiosk.rules.moves import Roll

CREW = ("6", "5", "4")

# Airships points by how many dice of one roll show the face, from none to five.
POINTS = {
    "1": (0, 0, 0, 1, 2, 5),
    "2": (0, 0, 0, 2, 4, 10),
    "3": (0, 0, 0, 3, 6, 15),
    "4": (0, 0, 0, 4, 8, 20),
    "V": (0, 5, 10, 25, 50, 500),
    "X": (0, 10, 20, 50, 100, 1000),
}


@dataclass(frozen=True)
class Call:
    """One way to go on: which dice of the roll it `keeps`, for what `points`, and what is `due` next.

    `face` is what the star is called, or the cargo die that stays.
    """

    face: str | None
    points: int
    keeps: Roll
    due: Due

    @property
    def all_five(self) -> bool:
        return self.due == FIVE["airships"]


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
    return Call(face, sum(points.values()), keeps, left if left.count else FIVE["airships"])


def crew_gained(held: int, faces: tuple[str, ...]) -> tuple[str, ...]:
    """Which of ship, captain and crew this roll adds to the `held` that came before."""
    got = held
    while got < len(CREW) and CREW[got] in faces:
        got += 1
    return CREW[held:got]


def ship_calls(gained: tuple[str, ...], held: int, cargo: tuple[str, ...], either: bool) -> tuple[Call, ...]:
    """Throw all that is not crew; or, where the house allows, keep one cargo die, the higher first."""
    points = sum(map(int, cargo))
    singles = sorted(set(cargo), reverse=True) if either else []
    return (
        Call(None, points, Roll(gained), Due(FIVE["ship"].count - held)),
        *(Call(face, points, Roll((*gained, face)), Due(1)) for face in singles),
    )
