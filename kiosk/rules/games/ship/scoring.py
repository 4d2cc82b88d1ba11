"""What one roll adds to ship, captain and crew, and the ways to go on from it."""

from kiosk.rules.dice import Due
from kiosk.rules.moves import Roll
from kiosk.rules.turn import Call

FIVE = Due(5)
CREW = ("6", "5", "4")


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
        Call(None, points, Roll(gained), Due(FIVE.count - held)),
        *(Call(face, points, Roll((*gained, face)), Due(1)) for face in singles),
    )
