"""Spends as little on each frame as it can: a few pixels, then a small copy, and only then the detector."""

from collections import deque
from math import inf
from statistics import median

import cv2
import numpy as np

from vision.reader import Reader
from vision.reading import Reading
from vision.types import Array, Image
from vision.watch import pixels
from vision.watch.lookout import Lookout, Sight

# In seconds.
GAP = 0.35  # anything may have happened between frames so far apart
DICE_LOOK = 0.025  # between looks, however fast the camera
HAND_LOOK = 0.05  # between looks at a hand, while no die moves
BLOCKED_LOOK = 0.12  # between looks at a hand that keeps still over the dice
IDLE_LOOK = 1.0  # between looks at a picture that does not change
LULL = 0.06  # without movement, before dice of every size are looked for
SEARCH_EVERY = 0.6  # until the first are found, if there is no lull

QUIET = 10  # grey levels by which no pixel of a still picture changes
GUESSED_EDGE = 14.0  # of a die, in a small frame's pixels, until one has been read
BACKLOG = 40  # frames kept until then


class Eyes:
    """Feeds a `Lookout` from frames of one size. With no profile, it also finds out how big the dice are."""

    def __init__(self, reader: Reader, image: Image, seconds: float) -> None:
        self.shape, self.seconds = image.shape, seconds
        self._size = pixels.small_size(image)
        self.scale = self._size[0] / image.shape[1]
        self.first = self.shrink(image)  # the first frame of all
        self.lookout = Lookout(self.first, seconds)
        self.changed = seconds  # when the picture last changed at all, if only in its light
        self._gate = pixels.Gate(image)
        self._edge: float | None = None
        self._backlog: deque[tuple[Image, float]] = deque(maxlen=BACKLOG)
        self._looked = self._searched = -inf
        self._moved = seconds
        self._sight: Sight | None = None
        self._floor: Array = np.ones((self._size[1] // 2, self._size[0] // 2), np.uint8)
        self.use(reader)

    @property
    def edge(self) -> float:
        """Of a die, in the pixels of a small frame."""
        return self._edge or GUESSED_EDGE

    def use(self, reader: Reader) -> None:
        self.reader, self._sight = reader, None
        before, self._floor = self._floor, np.ones_like(self._floor)
        if profile := reader.profile:
            self._edge = profile.die_size * self._size[0] / profile.empty.shape[1]
            floor = np.minimum(cv2.resize(profile.mask(), self._floor.shape[::-1]), 1)
            self._floor = pixels.grow(floor, 0.6 * self._edge / 2)  # a top face can show above the wall
            if self.lookout.glimpses and (before != self._floor).mean() > 0.01:
                self.lookout.backdrop.replace(self.shrink(profile.empty))  # the tray has been moved

    def shrink(self, image: Image) -> Image:
        return pixels.shrink(image, self._size)

    def take(self, image: Image, seconds: float, *, at_ease: bool) -> complex:
        """Returns how far the camera has moved. `at_ease` says that nothing is waiting to be read."""
        after_gap, self.seconds = seconds - self.seconds > GAP, seconds
        waited = seconds - self._looked
        due = (
            self._sight is None
            or after_gap
            or waited >= (BLOCKED_LOOK if self.lookout.blocked else IDLE_LOOK)
        )
        too_soon = not due and waited < (HAND_LOOK if self.lookout.only_hands_move else DICE_LOOK)
        shift = 0j
        if due or not (too_soon or (at_ease and not self._gate.opens(image))):
            shift = self._look(image, seconds, due, after_gap)
        if not self.reader.profile and self._searched < self._moved:
            self._find_size(image, seconds)
        return shift

    def read(self, image: Image) -> Reading:
        if self.reader.profile:
            return self.reader.read(image)
        reading = self.reader.read(image, self.edge / self.scale)
        if self._edge:
            self._measure(reading)
        return reading

    def _look(self, image: Image, seconds: float, due: bool, after_gap: bool) -> complex:
        lookout, small = self.lookout, self.shrink(image)
        quiet = pixels.difference(lookout.small, small) <= QUIET
        moved = None if quiet else pixels.motion(lookout.small, small)
        if moved is None and not due:
            self._gate.tolerate(image)
            return 0j
        if moved is not None and not due and not (pixels.halve(moved) & self._floor).any():
            return 0j  # only the people round the table
        shift = 0j if moved is None else pixels.camera_shift(lookout.small, small, moved)
        if shift:
            lookout.shift(shift, seconds)
            self.first = pixels.shifted(self.first, shift)
            moved = pixels.motion(lookout.small, small)
        if not quiet or self._sight is None:
            self._sight, self.changed = self._glance(image), seconds
        if moved is not None:
            self._moved = seconds
        if self._edge is None:
            self._backlog.append((cv2.resize(image, (2 * self._size[0], 2 * self._size[1])), seconds))
        lookout.look(small, moved, seconds, self._sight, after_gap=after_gap)
        self._gate.close(image)
        self._looked = seconds
        return shift

    def _glance(self, image: Image) -> Sight:
        scale = self._size[0] / image.shape[1]
        return Sight(self.reader.glance(image, self.edge / scale), scale, self.edge, self._floor)

    def _find_size(self, image: Image, seconds: float) -> None:
        """Something moved, and it may be dice that are too big or too small for the detector to see."""
        lull = seconds - self._moved >= LULL
        if self._edge is None:
            pause = bool(self.lookout.lying) and LULL <= seconds - self.lookout.stirred < 2 * LULL
            if not (lull or seconds - self._searched >= (2 * LULL if pause else SEARCH_EVERY)):
                return
        elif not lull or self.lookout.lying:
            return
        self._searched, before = seconds, self._edge
        if self._measure(self.reader.read(image)) and not (before and 0.8 < self.edge / before < 1.25):
            self._look_again()
            self._sight = None

    def _measure(self, reading: Reading) -> bool:
        if sizes := [die.size for die in reading.dice if not die.doubt]:
            self._edge = median(sizes) * self.scale
        return bool(sizes)

    def _look_again(self) -> None:
        """Go through the first throw once more, now that the size of its dice is known."""
        for number, (image, seconds) in enumerate(self._backlog):
            small = pixels.halve(image)
            if not number:
                self.lookout = Lookout(small, seconds, self.first)
            self.lookout.look(small, pixels.motion(self.lookout.small, small), seconds, self._glance(image))
        self._backlog.clear()
