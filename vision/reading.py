"""What the camera saw: all that the rest of the kiosk knows of the tray."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

Face = Literal["1", "2", "3", "4", "5", "6", "V", "X", "star"]
Colour = Literal["white", "black"]

DICE = 5  # in a set


class Tray(StrEnum):
    """What is going on in the tray. Only an empty or a still one gives a reading."""

    EMPTY = "empty"
    MOVING = "moving"
    BLOCKED = "blocked"
    STILL = "still"


class Arrival(StrEnum):
    """How a die came to lie where it does, since the reading before."""

    UNMOVED = "unmoved"
    SLID = "slid"  # never left the tray: pushed, turned or knocked, perhaps on to another face
    PLACED = "placed"  # came out from under a hand or a cup, already at rest
    TUMBLED = "tumbled"  # was seen rolling free
    UNKNOWN = "unknown"  # a single picture, the first frame, or a gap in the video


class Doubt(StrEnum):
    """Why a die cannot be scored as it was read."""

    UNCLEAR = "unclear"  # the face; the likeliest ones are still worth offering
    COLOUR = "colour"  # the face is clear, but not whether this is the black die
    COCKED = "cocked"
    STACKED = "stacked"
    MOVING = "moving"
    COVERED = "covered"
    CLIPPED = "clipped"  # by the edge of the picture
    STEEP = "steep"  # seen from too low to tell its top from a side
    UNKNOWN = "unknown"  # a marking that no set has
    OTHER_SET = "other set"  # a face of the set that is not in play
    FAINT = "faint"  # may not be a die at all


class Guess(NamedTuple):
    """One face that a die may show, and its chance from 0 to 1."""

    face: Face
    confidence: float


class Origin(NamedTuple):
    """How well each story explains what was seen of a die that has come to rest. Only ratios matter.

    `earlier` has the tracks of dice that lay elsewhere, each with the likelihood that this is that die.
    """

    thrown: float  # it is new to the tray, and turned over freely
    unthrown: float  # it is new, and was set down, slid or spun flat
    litter: float = 0.0
    earlier: tuple[tuple[int, float], ...] = ()
    handled: float = 1.0  # the chance that a hand moved it, if it is an earlier die


@dataclass(frozen=True)
class Die:
    """One die. `x`, `y` (the centre of its top face) and `size` (its edge) are in frame pixels.

    `guesses` ranks every face of the set in play, likeliest first. `darkness` is the chance that
    this is a dark die, and `presence` that it is a die at all. `track` names one physical die for as
    long as it stays in the tray: an unmoved or slid die has the track that it had in the reading
    before, any other a new one.
    """

    guesses: tuple[Guess, ...]
    darkness: float
    x: float
    y: float
    size: float
    doubt: Doubt | None = None
    arrival: Arrival = Arrival.UNKNOWN
    track: int = 0
    origin: Origin | None = None  # from a watcher, for a die that has moved since the reading before
    presence: float = 1.0
    colour_unsure: bool = False  # whatever `doubt` names, since that is only the chief one
    only_if_short: bool = False  # it looks a little stacked, which matters only while a die is missing

    @property
    def face(self) -> Face:
        return self.guesses[0].face

    @property
    def confidence(self) -> float:
        return self.guesses[0].confidence

    @property
    def colour(self) -> Colour:
        return "black" if self.darkness > 0.5 else "white"

    @property
    def label(self) -> str:
        """The face, after a `b` if the die is black, as in a move."""
        return f"b{self.face}" if self.colour == "black" and self.face != "star" else self.face

    @property
    def flat(self) -> bool:
        return self.doubt not in (Doubt.COCKED, Doubt.STACKED)


_DOUBT_WORDS = {
    Doubt.UNCLEAR: "a face is unclear",
    Doubt.COLOUR: "cannot tell which die is black",
    Doubt.COCKED: "a die is cocked",
    Doubt.STACKED: "a die is on top of another",
    Doubt.MOVING: "a die is moving",
    Doubt.COVERED: "a die is partly covered",
    Doubt.CLIPPED: "a die is cut off by the edge of the picture",
    Doubt.STEEP: "a die is seen from too low an angle",
    Doubt.UNKNOWN: "a die has an unknown face",
    Doubt.OTHER_SET: "a die belongs to the other set",
    Doubt.FAINT: "something may or may not be a die",
}


@dataclass(frozen=True)
class Reading:
    """The dice in a still tray. `problem` is a doubt about the whole picture, in words.

    `weak` are things too unlikely to be dice to ask about, likeliest first, for whoever knows that
    more dice are due.
    """

    dice: tuple[Die, ...] = ()
    problem: str | None = None
    weak: tuple[Die, ...] = ()

    @property
    def reason(self) -> str | None:
        """Why this is not safe to score, or None if it is."""
        doubts = (_DOUBT_WORDS[die.doubt] for die in self.dice if die.doubt)
        return self.problem or next(doubts, None)

    @property
    def sure(self) -> bool:
        return self.reason is None
