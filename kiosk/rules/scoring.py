"""A way to go on from a roll. Each game's `scoring` finds them."""

from dataclasses import dataclass

from kiosk.rules.dice import Due
from kiosk.rules.moves import Roll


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
        """Whether every die has scored, the black one included, so that all must be thrown again."""
        return self.due == Due(4, black=True)
