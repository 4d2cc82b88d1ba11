"""What is remembered of a frame in which something moved."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from vision.types import Array, Image
from vision.watch import pixels

SAME_PLACE = 0.35  # die edges


def any_within(places: Iterable[complex], place: complex, reach: float) -> bool:
    return any(abs(other - place) <= reach for other in places)


@dataclass
class Glimpse:
    """Places are in the pixels of a small frame, and masks are half that size."""

    seconds: float
    spots: list[complex]  # everything like a die
    bold: list[complex]  # those that are nothing like a fingertip
    shade: Array  # where a die would be hidden or touched by a hand or a cup
    reached_into: bool  # something is over the tray's floor
    after_gap: bool = False
    busy: bool = False  # something other than a hand moved on the floor
    small: Image | None = None  # the picture itself, for the last few glimpses only
    stirring: list[complex] = field(default_factory=list)  # free spots that changed since the last glimpse
    rolling: list[complex] = field(default_factory=list)  # free spots that had moved on by the next glimpse

    def hides(self, place: complex) -> bool:
        return pixels.is_set(self.shade, place)

    def shows(self, place: complex, edge: float) -> bool:
        return any_within(self.spots, place, SAME_PLACE * edge)

    def at_peace(self, place: complex, edge: float) -> bool:
        return not (self.hides(place) or any_within(self.stirring, place, SAME_PLACE * edge))

    def bare(self, place: complex, edge: float) -> bool:
        """The place is in plain view, and no die lies there."""
        return not self.shows(place, edge) and not self.hides(place)

    def shift(self, by: complex) -> None:
        self.spots = [spot + by for spot in self.spots]
        self.bold = [spot + by for spot in self.bold]
        self.stirring = [spot + by for spot in self.stirring]
        self.rolling = [spot + by for spot in self.rolling]
        self.small = None
        self.shade = pixels.shifted(self.shade, by / 2)
