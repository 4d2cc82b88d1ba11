"""What the tracker remembers: the trail of a thing that moves, and the rest of one that lies still."""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from vision.reading import Die
from vision.watch.frame_gate import SmallFrame
from vision.watch.looks import Glimpse


class Sighting(NamedTuple):
    """A thing like a die, in one scan. Places are in small pixels, and times in seconds."""

    seconds: float
    place: complex
    bold: bool
    moving: bool
    near_hand: float  # the share of the square round it, two edges across, that is occluded
    under_hand: float  # the same for its own square
    look: Glimpse | None = None  # None if it did not move, or another look could add nothing


@dataclass(eq=False)
class Trail:
    """One thing's sightings, oldest first. `source` is the rest that it seemed to set off from."""

    sightings: list[Sighting]
    source: "Rest | None" = None

    @property
    def last(self) -> Sighting:
        return self.sightings[-1]


@dataclass(eq=False)
class Rest:
    """A thing that has stopped and been read, and what has been seen of its place since."""

    place: complex
    frame: SmallFrame  # in which it was read
    die: Die | None  # None if the reader saw no die there
    look: Glimpse
    trail: Trail  # by which it came
    strays: tuple[Sighting, ...]  # of trails that were lost just before it came
    since: float  # when it stopped
    stopped_dead: bool  # from full speed, as when a camera repeats a frame
    uncovered: bool  # a hand or a cup was over its place just before
    unwatched: bool  # nothing at all was seen of how it came
    near_hand: float  # when it was read
    flew_in: bool = False  # no hand was in the picture, so it came over the rim and through the air
    turned: bool = False  # `die` has the face that it landed on, and not the one that it shows
    room: float = inf  # die edges to the nearest other die
    track: int = 0  # 0 until it has been in a reading
    seen: float = -inf  # when it was last seen lying there
    missed: float = inf  # when it was first not, unless it has been seen since
    hand_when_missed: float = 0.0
    struck: bool = False  # something was moving beside it then
    emptied: float = inf  # when its place was seen to be empty, or to hold another die
    hand_left: float = inf  # when the tray was first clear of hands after that
    rereads: list[float] = field(default_factory=list)  # when it was read again

    @property
    def doubted_since(self) -> float:
        """When it stopped; but a die that was read late has time for a second look all the same."""
        return max(self.since, self.rereads[0] - 0.2)

    @property
    def hidden(self) -> bool:
        return self.missed < inf
