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
PICTURES = 40  # of which so many keep their picture
STILL = 0.92  # likeness of a die to itself a moment before
CREPT = 0.86  # and to itself when it stopped, since when the camera may have refocused
TOUCH = 0.8  # die edges from a die's centre to a hand that may be touching it
WEAKEST_SPOT = 0.3
BOLD_SPOT = 0.5
ROLLING_ON = 0.25  # s


class Sight:
    """A glance in the pixels of a small frame, less whatever is outside the tray."""

    def __init__(self, glance: Glance, scale: float, edge: float, floor: Array) -> None:
        self.edge, self.floor, self.hand = edge, floor, glance.hand
        self.spots: list[complex] = []
        self.bold: list[complex] = []
        for x, y, strength in glance.spots:
            place = complex(x, y) * scale
            # A rolling die shows two faces, and the detector may mark both.
            again = any_within(self.spots, place, 0.85 * edge)
            if strength >= WEAKEST_SPOT and pixels.is_set(floor, place) and not again:
                self.spots.append(place)
                if strength >= BOLD_SPOT and glance.hand_at(x, y) < 0.35:
                    self.bold.append(place)


class Lookout:
    """Turns the detector's glances into glimpses, and knows when each kind of thing last moved."""

    def __init__(self, small: Image, seconds: float, table: Image | None = None) -> None:
        self.small = small  # the frame of the last glimpse
        self.glimpses: deque[Glimpse] = deque(maxlen=MEMORY)
        self.lying: list[complex] = []  # where dice have stopped, and have not been seen to leave
        self.stirred = seconds  # when a die last moved, came or went
        self.rolled = -inf  # when one was last seen rolling free
        self.thrown = -inf  # and when for a second glimpse running, which a fingertip never is
        self.fidgeted = -inf  # when something that is neither a die nor a hand last moved on the floor
        self.reached = -inf  # when a hand last moved over the floor
        self.unseen = 0.0  # floor, in die faces, that has been hidden ever since a die last rolled
        self._anchor = small  # the frame in which a die last moved
        self._decoys: list[complex] = []  # spots that the reader found not to be dice
        self.backdrop = Backdrop(small if table is None else table, seconds)
        self._hidden: Array = np.zeros(pixels.halve(small).shape[:2], np.uint8)

    @property
    def blocked(self) -> bool:
        return any(self.glimpses[-1].hides(place) for place in self.lying)

    @property
    def only_hands_move(self) -> bool:
        last = self.glimpses[-1]
        return last.reached_into and not last.busy and self.stirred < last.seconds

    def shift(self, by: complex, seconds: float) -> None:
        """The camera has moved, and everything remembered moves with it."""
        self.small, self.stirred = pixels.shifted(self.small, by), seconds
        self.backdrop.shift(by)
        self.lying = [place + by for place in self.lying]
        self._decoys = [place + by for place in self._decoys]
        for glimpse in self.glimpses:
            glimpse.shift(by)

    def look(
        self, small: Image, moved: Array | None, seconds: float, sight: Sight, *, after_gap: bool = False
    ) -> None:
        edge = sight.edge
        cover = self.backdrop.cover(small, sight.hand, [*sight.spots, *self.lying], edge)
        over_floor = cover & sight.floor
        reached_into = _faces(over_floor, edge) > 1.5
        shade = pixels.grow(cover, TOUCH * edge / 2)
        now = Glimpse(seconds, sight.spots, sight.bold, shade, reached_into, after_gap, small=small)
        last = self.glimpses[-1] if self.glimpses else now
        self._follow(last, now, small, edge)
        if moved is not None:
            self._blame(np.minimum(pixels.halve(moved), sight.floor), last, now, small, edge)
        self._hidden = over_floor if self.rolled == seconds else self._hidden & over_floor
        self.unseen = _faces(self._hidden, edge)
        self.glimpses.append(now)
        if len(self.glimpses) > PICTURES:
            self.glimpses[-PICTURES - 1].small = None
        self.small = small
        if self.stirred == seconds:
            self._anchor = small
        under = [place for place in self.lying if now.hides(place)]
        hidden = not all(any_within(now.bold, place, SAME_PLACE * edge) for place in under)
        self.backdrop.learn(small, seconds, over_dice=bool(under), hides_dice=hidden)

    def confirm(self, dice: list[complex], small: Image, seconds: float, edge: float) -> bool:
        """Take the reader's word for where the dice are. False if one is under a hand, or has crept."""
        last = self.glimpses[-1]
        free = [spot for spot in last.spots if not last.hides(spot)]
        self._decoys = [spot for spot in free if not any_within(dice, spot, SAME_PLACE * edge)]
        self.lying = list(dice)
        if any(pixels.likeness(self._anchor, small, place, edge) < CREPT for place in dice):
            self.stirred, self._anchor = seconds, small
            return False
        return not self.blocked

    def _follow(self, last: Glimpse, now: Glimpse, small: Image, edge: float) -> None:
        near = SAME_PLACE * edge

        def changed(place: complex) -> bool:
            return pixels.likeness(self.small, small, place, edge) < STILL

        def credible(spot: complex, glimpse: Glimpse) -> bool:
            """A faint spot may be a fast die, or a fingertip on the rim, which must not hold up a reading."""
            return spot in glimpse.bold or any_within(self.lying, spot, near)

        for spot in now.spots:
            if now.hides(spot):
                continue
            if changed(spot):
                now.stirring.append(spot)
                if credible(spot, now):
                    self.stirred = now.seconds
            elif spot in now.bold and not any_within([*self.lying, *self._decoys], spot, near):
                self.lying.append(spot)
                if last.seconds > self.stirred:
                    self.stirred, self._anchor = now.seconds, small
        for spot in last.spots:
            if now.bare(spot, edge) and not last.hides(spot) and credible(spot, last) and changed(spot):
                self.stirred = now.seconds
                if spot in last.bold and not any_within([*self.lying, *self._decoys], spot, near):
                    last.rolling.append(spot)
        if last.rolling:
            self.thrown = now.seconds if now.seconds - self.rolled < ROLLING_ON else self.thrown
            self.rolled = now.seconds
        for place in list(self.lying):
            if now.bare(place, edge) and (last.hides(place) or changed(place)):
                self.lying.remove(place)
                self.stirred = now.seconds

    def _blame(self, moved: Array, last: Glimpse, now: Glimpse, small: Image, edge: float) -> None:
        """Put movement on the floor down to a hand, or else to something that the detector cannot see."""
        by_hand = pixels.grow(now.shade | last.shade, 2)
        if now.reached_into and _faces(moved & by_hand, edge) > 0.5:
            self.reached = now.seconds
        for place in self.lying:
            cv2.circle(by_hand, (round(place.real / 2), round(place.imag / 2)), round(edge / 2), (1,), -1)
        if _faces(moved & ~by_hand & pixels.beyond_a_shake(self.small, small), edge) > 0.2:
            self.fidgeted, now.busy = now.seconds, True


def _faces(mask: Array, edge: float) -> float:
    """The area of a mask, in die faces."""
    return cv2.countNonZero(mask) / (edge / 2) ** 2
