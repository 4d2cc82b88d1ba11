"""What the caller can say, as data. `kiosk.screens.voice` has the words."""

from dataclasses import dataclass
from enum import Enum, auto


class PhraseKind(Enum):
    POINTS = auto()  # a finished turn scored `number`
    TOTAL = auto()  # which brings its player's score to `number`
    LEAD = auto()  # the score just called is the one to beat
    TO_BEAT = auto()  # the next player must beat `number`
    NO_SCORE = auto()
    BUST = auto()
    OUT = auto()  # the player is dropped from the deal
    LAST_ROUND = auto()
    TIE = auto()
    NO_WINNER = auto()  # nobody scored, and all play again
    WINNER = auto()
    HOUSE_WINS = auto()
    CORRECTION = auto()  # what follows replaces an earlier call
    SAYING = auto()  # a game's own `words`


@dataclass(frozen=True)
class Phrase:
    """One sentence of a call. A winner has a `name`, and a `colour` that indexes `seats.COLOURS`."""

    kind: PhraseKind
    number: int = 0
    name: str = ""
    colour: int = 0
    words: str = ""
