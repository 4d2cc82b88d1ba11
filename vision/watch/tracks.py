"""Decides which of the dice now in the tray are the dice of the reading before."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf

from vision.reading import Arrival, Doubt
from vision.types import Image
from vision.watch import journeys, pixels
from vision.watch.glimpse import SAME_PLACE, Glimpse, any_within
from vision.watch.pairing import Found, Inquest, Puzzle

UNTOUCHED = 0.9  # likeness of a die to itself at the reading before


class Tracks:
    """The dice of the last reading, and how the tray looked then."""

    def __init__(self) -> None:
        self.dice: list[Found] = []
        self._small: Image | None = None
        self.seconds = -inf
        self._numbers = count(1)

    def forget(self) -> None:
        self.dice, self._small, self.seconds = [], None, -inf

    def shift(self, by: complex) -> None:
        self.dice = [Found(old.die, old.place + by) for old in self.dice]
        if self._small is not None:
            self._small = pixels.shifted(self._small, by)

    def looks_as_before(self, small: Image, place: complex, edge: float) -> bool:
        slack = max(2, round(0.2 * edge))  # a camera that refocuses shifts the picture
        return self._small is not None and pixels.likeness(self._small, small, place, edge, slack) > UNTOUCHED

    def update(self, found: list[Found], small: Image, glimpses: Sequence[Glimpse], edge: float) -> None:
        """Give each die just read its arrival and its track, and keep them as the last reading."""
        since = [glimpse for glimpse in glimpses if glimpse.seconds >= self.seconds]
        puzzle = Puzzle(self.dice, found, edge)
        puzzle.pair(lambda old, new: self._unmoved(old, new, small, since, edge), Arrival.UNMOVED)
        for old in list(puzzle.old):
            # The reader may lose a die in a shadow, but one that looks the same has not gone.
            if not any_within((new.place for new in found), old.place, 0.7 * edge) and self.looks_as_before(
                small, old.place, edge
            ):
                puzzle.keep(old)
        # A coin has not turned into the die that landed on it, nor the top of a stack into the die beneath.
        puzzle.old = [old for old in puzzle.old if old.die.doubt not in (Doubt.FAINT, Doubt.STACKED)]
        for new, arrival in Inquest(puzzle, glimpses, since, [new.place for new in found]).arrivals():
            puzzle.done.append(Found(replace(new.die, arrival=arrival, track=next(self._numbers)), new.place))
        self.dice = sorted(puzzle.done, key=lambda each: each.die.track)
        self._small, self.seconds = small, glimpses[-1].seconds

    def _unmoved(self, old: Found, new: Found, small: Image, since: list[Glimpse], edge: float) -> bool:
        if abs(new.place - old.place) > SAME_PLACE * edge:
            return False
        if self.looks_as_before(small, old.place, edge):
            touched = any(not glimpse.shows(old.place, edge) or glimpse.hides(old.place) for glimpse in since)
            return old.resembles(new) or not touched or bool(old.die.doubt or new.die.doubt)
        in_place = abs(new.place - old.place) < 0.1 * edge
        return in_place and old.resembles(new) and journeys.absence(since, old.place, edge) < 0.2
