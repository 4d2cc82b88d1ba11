"""Decides when the tray is at rest, and has it read."""

from collections import deque
from dataclasses import dataclass, replace
from math import inf
from statistics import median

import cv2
import numpy as np

from vision.reader import HAND, Reader
from vision.reading import Arrival, Doubt, Reading, Tray
from vision.types import Array, Image
from vision.watch import pixels
from vision.watch.glimpse import SAME_PLACE, any_within
from vision.watch.lookout import STILL, Lookout, Sight
from vision.watch.tracks import Found, Tracks

# In seconds.
REST = 0.12  # dice that have not moved for so long are at rest
FROZEN_REST = 0.25  # but dice that stop dead from full speed may be a frame that the camera repeats
SECOND_LOOK = 0.3  # a rest for which something else moved, or a die was in doubt, must last so long
HAND_REST = 0.5  # a hand that keeps still for so long has finished setting dice down
GIVE_UP = 1.5  # a die that looks blurred for so long, and does not move, is just unclear
GAP = 0.35  # anything may have happened between frames so far apart
IDLE_LOOK = 1.0  # between looks at a picture that does not change
HAND_LOOK = 0.05  # between looks at a hand, while no die moves

QUIET = 10  # grey levels by which no pixel of a still picture changes
GUESSED_EDGE = 14.0  # of a die, in a small frame's pixels, until one has been read
BACKLOG = 40  # frames kept until then


@dataclass(frozen=True)
class _Rest:
    """A reading that is held back, in case the dice were not yet at rest."""

    found: list[Found]
    problem: str | None
    small: Image
    seconds: float


class Watcher:
    """Gives a reading whenever the tray is at rest and not as it was at the last one.

    `tray` says what is going on now. `reader` may be replaced at any time, and the dice keep their tracks.
    """

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.tray = Tray.MOVING
        self._tracks = Tracks()
        self._shape: tuple[int, ...] = ()

    def see(self, image: Image, seconds: float) -> Reading | None:
        """Take the next frame, and its time on any clock that counts seconds."""
        if image.shape != self._shape or seconds < self._seconds:
            self._start(image, seconds)
        if self.reader is not self._used:
            self._take_reader()
        after_gap, self._seconds = seconds - self._seconds > GAP, seconds
        if (
            self._lookout.stirred <= self._settled
            and seconds - self._looked < IDLE_LOOK
            and not self._gate.opens(image)
        ):
            return None
        small = pixels.shrink(image, self._size)
        self._look(image, small, seconds, after_gap)
        reading = self._settle(image, small, seconds) if self._lookout.stirred > self._settled else None
        self.tray = self._state()
        return reading

    def _start(self, image: Image, seconds: float) -> None:
        self._shape, self._size = image.shape, pixels.small_size(image)
        self._scale = self._size[0] / image.shape[1]
        self._gate = pixels.Gate(image)
        self._seconds = self._looked = seconds
        self._lookout = Lookout(pixels.shrink(image, self._size), seconds)
        self._tracks.forget()
        self._edge: float | None = None
        self._backlog: deque[tuple[Image, float]] = deque(maxlen=BACKLOG)
        self._settled = -inf
        self._held: _Rest | None = None
        self._last: Reading | None = None
        self._take_reader()

    def _take_reader(self) -> None:
        self._used, profile = self.reader, self.reader.profile
        self._floor: Array = np.ones((self._size[1] // 2, self._size[0] // 2), np.uint8)
        if profile:
            self._edge = profile.die_size * self._size[0] / profile.empty.shape[1]
            floor = np.minimum(cv2.resize(profile.mask(), self._floor.shape[::-1]), 1)
            self._floor = pixels.grow(floor, 0.6 * self._edge / 2)  # a top face can show above the wall
        self._settled, self._held = -inf, None

    def _look(self, image: Image, small: Image, seconds: float, after_gap: bool) -> None:
        lookout, waited = self._lookout, seconds - self._looked
        if not lookout.glimpses:
            moved = None
        elif waited < HAND_LOOK and lookout.only_hands_move:
            return
        else:
            quiet = pixels.difference(lookout.small, small) <= QUIET
            moved = None if quiet else pixels.motion(lookout.small, small)
            if moved is None and not after_gap and waited < IDLE_LOOK:
                self._gate.tolerate(image)
                return
        if moved is not None and (by := pixels.camera_shift(lookout.small, small, moved)):
            lookout.shift(by)
            self._tracks.shift(by)
            self._held, lookout.stirred = None, seconds
            moved = pixels.motion(lookout.small, small)
        if self._edge is None:
            self._backlog.append((cv2.resize(image, (2 * self._size[0], 2 * self._size[1])), seconds))
        lookout.look(small, moved, seconds, self._sight(image), after_gap=after_gap)
        self._looked = seconds
        self._gate.close(image)

    def _sight(self, image: Image) -> Sight:
        edge, scale = self._edge or GUESSED_EDGE, self._size[0] / image.shape[1]
        return Sight(self.reader.glance(image, edge / scale), scale, edge, self._floor)

    def _settle(self, image: Image, small: Image, seconds: float) -> Reading | None:
        lookout, held = self._lookout, self._held
        if held and lookout.rolled > held.seconds:
            held = self._held = None
        if held and (lookout.blocked or lookout.stirred > held.seconds):
            # A hand has come back for dice that were at rest after all.
            self._held = None
            return self._give(held) if lookout.glimpses[-1].reached_into and self._may_give(held) else None
        rested = seconds - lookout.stirred
        if lookout.blocked or rested < (FROZEN_REST if lookout.rolled == lookout.stirred else REST):
            return None
        just_thrown = lookout.stirred - lookout.rolled < 1 and lookout.rolled > self._tracks.seconds
        if not just_thrown and seconds - lookout.reached < HAND_REST and lookout.glimpses[-1].reached_into:
            return None
        if held and seconds - held.seconds < SECOND_LOOK - REST:
            return None
        rest = self._held = self._read(image, small, seconds)
        if rest is None:
            return None
        if not self._may_give(rest):
            if rested < GIVE_UP:
                return None
            rest = replace(rest, found=[_unclear(each) for each in rest.found])
        restless = seconds - lookout.fidgeted < REST or (
            seconds - lookout.reached < REST and lookout.unseen > 3
        )
        doubtful = rest.problem or any(each.die.doubt for each in rest.found)
        return None if (restless or doubtful) and rested < SECOND_LOOK else self._give(rest)

    @staticmethod
    def _may_give(rest: _Rest) -> bool:
        return not any(each.die.doubt in (Doubt.MOVING, Doubt.COVERED) for each in rest.found)

    def _read(self, image: Image, small: Image, seconds: float) -> _Rest | None:
        """Have the frame read. None if a die turns out to be under a hand, or creeping."""
        reading = self._read_at_any_size(image)
        lookout, edge = self._lookout, self._edge or GUESSED_EDGE
        found = [Found(die, complex(die.x, die.y) * self._scale) for die in reading.dice]
        glimpse = lookout.glimpses[-1]
        # A doubtful die on a hand is a knuckle or a ring: a real one there would be among those lying.
        found = [each for each in found if not (each.die.doubt and glimpse.hides(each.place))]
        places = [each.place for each in found]
        free = [spot for spot in glimpse.spots if not glimpse.hides(spot)]
        lookout.decoys = [spot for spot in free if not any_within(places, spot, 2 * SAME_PLACE * edge)]
        lookout.lying = places
        if lookout.blocked:
            return None
        if any(pixels.likeness(lookout.anchor, small, place, edge) < STILL for place in places):
            lookout.stirred, lookout.anchor = seconds, small
            return None
        return _Rest(found, None if reading.problem == HAND else reading.problem, small, seconds)

    def _read_at_any_size(self, image: Image) -> Reading:
        if self.reader.profile:
            return self.reader.read(image)
        if self._edge:
            reading = self.reader.read(image, self._edge / self._scale)
            if reading.dice and not all(die.doubt for die in reading.dice):
                return reading
        reading = self.reader.read(image)
        if sizes := [die.size for die in reading.dice if not die.doubt]:
            self._edge = median(sizes) * self._scale
            self._look_again()
        return reading

    def _look_again(self) -> None:
        """Go through the first throw once more, now that the size of its dice is known."""
        lookout = None
        while self._backlog:
            image, seconds = self._backlog.popleft()
            small = pixels.halve(image)
            lookout = lookout or Lookout(small, seconds, self._lookout.backdrop)
            lookout.look(small, pixels.motion(lookout.small, small), seconds, self._sight(image))
            self._lookout = lookout

    def _give(self, rest: _Rest) -> Reading | None:
        glimpses = [glimpse for glimpse in self._lookout.glimpses if glimpse.seconds <= rest.seconds]
        self._tracks.update(rest.found, rest.small, glimpses, self._edge or GUESSED_EDGE)
        self._settled, self._held = rest.seconds, None
        last, reading = self._last, Reading(tuple(each.die for each in self._tracks.dice), rest.problem)
        self._last = reading
        unmoved = all(die.arrival is Arrival.UNMOVED for die in reading.dice)
        return None if last and unmoved and _gist(last) == _gist(reading) else reading

    def _state(self) -> Tray:
        lookout = self._lookout
        if lookout.blocked or (lookout.glimpses[-1].reached_into and not lookout.lying):
            return Tray.BLOCKED
        if lookout.stirred > self._settled:
            return Tray.MOVING
        return Tray.STILL if self._tracks.dice else Tray.EMPTY


def _unclear(found: Found) -> Found:
    stuck = found.die.doubt in (Doubt.MOVING, Doubt.COVERED)
    return Found(replace(found.die, doubt=Doubt.UNCLEAR), found.place) if stuck else found


def _gist(reading: Reading) -> object:
    return reading.problem, [(die.track, die.face, die.colour, die.doubt) for die in reading.dice]
