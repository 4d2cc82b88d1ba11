"""Keeps up with what moves in the tray, between one reading and the next."""

from collections import deque
from math import inf

import cv2
import numpy as np

from vision.spots import Glance
from vision.types import Array, Image
from vision.watch import pixels
from vision.watch.cover import Backdrop
from vision.watch.glimpse import SAME_PLACE, Glimpse, any_within

MEMORY = 450  # glimpses
STILL = 0.96  # likeness of a die to itself a moment before
TOUCH = 0.8  # die edges from a die's centre to a hand that may be touching it
WEAKEST_SPOT = 0.3


class Lookout:
    """Turns the detector's glances into glimpses, and knows when each kind of thing last moved."""

    def __init__(self, small: Image, seconds: float, backdrop: Backdrop | None = None) -> None:
        self.anchor = small  # the frame in which a die last moved
        self.small = small  # the frame of the last glimpse
        self.glimpses: deque[Glimpse] = deque(maxlen=MEMORY)
        self.lying: list[complex] = []  # where dice have stopped, and have not been seen to leave
        self.decoys: list[complex] = []  # spots that the reader found not to be dice
        self.stirred = seconds  # when a die last moved, came or went
        self.rolled = -inf  # when one was last seen rolling free
        self.fidgeted = -inf  # when something that is neither a die nor a hand last moved on the floor
        self.reached = -inf  # when a hand last moved over the floor
        self.unseen = 0.0  # floor, in die faces, that has been hidden ever since a die last rolled
        self.backdrop = backdrop or Backdrop(small, seconds)
        self._hidden: Array = np.zeros(pixels.halve(small).shape[:2], np.uint8)

    @property
    def blocked(self) -> bool:
        return any(self.glimpses[-1].hides(place) for place in self.lying)

    @property
    def only_hands_move(self) -> bool:
        last = self.glimpses[-1]
        return last.reached_into and not last.busy and self.stirred < last.seconds

    def shift(self, by: complex) -> None:
        """The camera has moved, and everything remembered moves with it."""
        self.small = self.anchor = pixels.shifted(self.small, by)
        self.backdrop.shift(by)
        self.lying = [place + by for place in self.lying]
        self.decoys = [place + by for place in self.decoys]
        for glimpse in self.glimpses:
            glimpse.shift(by)

    def look(
        self, small: Image, moved: Array | None, seconds: float, sight: "Sight", *, after_gap: bool = False
    ) -> None:
        edge = sight.edge
        cover = self.backdrop.cover(small, sight.hand, [*sight.spots, *self.lying], edge)
        over_floor = cover & sight.floor
        faces = (edge / 2) ** 2
        reached_into = cv2.countNonZero(over_floor) > 1.5 * faces
        glimpse = Glimpse(seconds, sight.spots, pixels.grow(cover, TOUCH * edge / 2), reached_into, after_gap)
        if self.glimpses:
            self._follow(self.glimpses[-1], glimpse, small, edge)
        if moved is not None:
            on_floor = (pixels.halve(moved * 4) > 1) & sight.floor
            by_hand = pixels.grow(glimpse.shade | (self.glimpses[-1].shade if self.glimpses else 0), 2)
            if cv2.countNonZero(on_floor & ~by_hand) > 0.2 * faces:
                self.fidgeted, glimpse.busy = seconds, True
            if reached_into and cv2.countNonZero(on_floor & by_hand) > 0.5 * faces:
                self.reached = seconds
        self._hidden = over_floor if self.rolled == seconds else self._hidden & over_floor
        self.unseen = cv2.countNonZero(self._hidden) / faces
        self.glimpses.append(glimpse)
        self.small = small
        if self.stirred == seconds:
            self.anchor = small
        self.backdrop.learn(small, seconds, wary=self.blocked or bool((sight.hand > 0.5).any()))

    def _follow(self, last: Glimpse, now: Glimpse, small: Image, edge: float) -> None:
        near = SAME_PLACE * edge

        def changed(place: complex) -> bool:
            return pixels.likeness(self.small, small, place, edge) < STILL

        for spot in now.spots:
            if now.hides(spot) or any_within(self.decoys, spot, near):
                continue
            if changed(spot):
                self.stirred = now.seconds
            elif not any_within(self.lying, spot, near):
                self.lying.append(spot)
                self.stirred, self.anchor = max(self.stirred, last.seconds), self.small
        for spot in last.spots:
            if now.bare(spot, edge) and not last.hides(spot) and changed(spot):
                self.stirred = now.seconds
                if not any_within([*self.lying, *self.decoys], spot, near):
                    last.rolling.append(spot)
                    self.rolled = now.seconds
        gone = [
            place for place in self.lying if now.bare(place, edge) and (last.hides(place) or changed(place))
        ]
        if gone:
            self.lying = [place for place in self.lying if place not in gone]
            self.stirred = now.seconds


class Sight:
    """A glance in the pixels of a small frame, less whatever is outside the tray."""

    def __init__(self, glance: Glance, scale: float, edge: float, floor: Array) -> None:
        self.edge = edge
        self.floor = floor
        self.hand = glance.hand
        places = [complex(x, y) * scale for x, y, strength in glance.spots if strength >= WEAKEST_SPOT]
        self.spots = [place for place in places if self._on_floor(place)]

    def _on_floor(self, place: complex) -> bool:
        row, column = int(place.imag / 2), int(place.real / 2)
        return (
            0 <= row < self.floor.shape[0] and 0 <= column < self.floor.shape[1] and self.floor[row, column]
        )
