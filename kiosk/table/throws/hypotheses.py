"""The game's legal throws, in the terms of the dice in the tray."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from kiosk.rules.state import State
from kiosk.rules.throws import legal_throws
from kiosk.rules.turn import LegalThrow, Meaning
from kiosk.table import faces
from kiosk.table.faces import Token


class Late(Enum):
    DICE = auto()  # the rest of the roll that was last scored


Deniable = Meaning | Late


@dataclass(frozen=True)
class Hypothesis(LegalThrow):
    @property
    def keeps(self) -> Counter[Token]:
        """The dice of the last roll that may still lie in the tray."""
        return Counter(faces.tokens(self.call.keeps) if self.call else ())

    @property
    def points(self) -> int:
        return self.call.points if self.call else 0


def hypotheses(state: State) -> list[Hypothesis]:
    return [Hypothesis(**vars(throw)) for throw in legal_throws(state)]
