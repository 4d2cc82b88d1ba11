"""What unscored dice amount to."""

from dataclasses import dataclass
from enum import Enum, auto

from kiosk.table.throws.evidence import Dice
from kiosk.table.throws.hypotheses import Hypothesis


class Kind(Enum):
    THROW = auto()
    # These wait for more dice, or for the same dice to be thrown properly.
    NOTHING = auto()
    SHORT = auto()
    COCKED = auto()
    WRONG = auto()
    OFFER = auto()
    # These wait for a press, and hold whatever is thrown meanwhile.
    UNTRUSTED = auto()
    FACE = auto()
    COLOUR = auto()
    PICK = auto()
    WHOSE = auto()
    BUY = auto()
    WHICH_CALL = auto()
    LATE = auto()

    @property
    def holds(self) -> bool:
        return self.value >= Kind.UNTRUSTED.value


class Why(Enum):
    """Why dice are not simply scored."""

    # NOTHING or OFFER
    SET_DOWN = auto()
    UNSEEN = auto()  # the camera missed how they came
    # OFFER
    PARTLY_ROLLED = auto()
    CROWDED = auto()
    THROWN_TWICE = auto()
    LEFT_OVER = auto()  # some may be from an earlier throw that was not scored
    NOT_PICKED_UP = auto()
    TAKEN_AWAY = auto()  # they fit only since a die was lifted out
    # SHORT
    STRAY = auto()  # likely thrown by a player who has not noticed that their turn is over
    # WRONG or PICK
    TOO_MANY = auto()
    NOT_DUE = auto()
    OTHER_SET = auto()
    KNOCKED = auto()


@dataclass(frozen=True)
class Verdict:
    """`dice` are the throw so far, `fits` what it could mean, and `ringed` the dice to point out.

    `picks` are the sets of dice that a press could count as the throw, likeliest first.
    With `late`, it is about the roll last scored and these dice together, as if that roll were undone.
    """

    kind: Kind
    dice: Dice = ()
    fits: tuple[Hypothesis, ...] = ()
    ringed: Dice = ()
    why: Why | None = None
    picks: tuple[Dice, ...] = ()
    late: bool = False
