"""Decides when the tray is at rest, and has it read."""

from dataclasses import dataclass, replace
from math import inf

from vision.reader import HAND, Reader
from vision.reading import Arrival, Doubt, Reading, Tray
from vision.types import Image
from vision.watch import pixels
from vision.watch.eyes import IDLE_LOOK, Eyes
from vision.watch.lookout import STILL, Lookout
from vision.watch.pairing import Found
from vision.watch.tracks import Tracks

# In seconds.
REST = 0.12  # dice that have not moved for so long are at rest
FROZEN_REST = 0.25  # but dice that stop dead from full speed may be a frame that the camera repeats
SECOND_LOOK = 0.3  # a rest in which something else moved, or a die was in doubt, must last so long
HAND_REST = 0.4  # a hand that keeps still for so long has finished setting dice down
PATIENCE = 1.2  # the longest wait for a hand that is clear of the dice, or for a die that only looks blurred

_PASSING = (Doubt.MOVING, Doubt.COVERED)
_SCENERY = (Doubt.CLIPPED, Doubt.FAINT, Doubt.UNKNOWN)


@dataclass(frozen=True)
class _Rest:
    """A reading that may be held back, in case the dice were not yet at rest."""

    found: list[Found]
    problem: str | None
    small: Image
    seconds: float

    @property
    def unsettled(self) -> bool:
        """A die is blurred, or is covered by something other than a die."""
        doubts = {each.die.doubt for each in self.found}
        return Doubt.MOVING in doubts or (Doubt.COVERED in doubts and Doubt.STACKED not in doubts)

    @property
    def doubtful(self) -> bool:
        return bool(self.problem) or any(each.die.doubt for each in self.found)


class Watcher:
    """Gives a reading whenever the tray is at rest and is not as it was at the last one.

    `tray` says what is going on now. `reader` may be replaced at any time, and the dice keep their tracks.
    """

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.tray = Tray.MOVING
        self._eyes: Eyes | None = None
        self._tracks = Tracks()
        self._held: _Rest | None = None
        self._last: Reading | None = None
        self._settled = -inf  # the time of the last rest that was read and accepted

    def see(self, image: Image, seconds: float) -> Reading | None:
        """Take the next frame, and its time on any clock that counts seconds."""
        eyes = self._eyes
        if eyes is None or image.shape != eyes.shape or seconds < eyes.seconds:
            eyes = self._eyes = Eyes(self.reader, image, seconds)
            self._tracks.forget()
            self._held, self._last, self._settled = None, None, -inf
        elif eyes.reader is not self.reader:
            eyes.use(self.reader)
            self._held, self._settled = None, -inf
        if shift := eyes.take(image, seconds, at_ease=eyes.lookout.stirred <= self._settled):
            self._tracks.shift(shift)
            self._held = None
        due = eyes.lookout.stirred > self._settled or self._worth_another_try(eyes)
        reading = self._settle(eyes, image) if due else None
        self.tray = self._state(eyes.lookout)
        return reading

    def _worth_another_try(self, eyes: Eyes) -> bool:
        """The detector may have missed a die, the light come back, or a shadow left a doubtful die."""
        if self._settled < eyes.lookout.fidgeted <= eyes.seconds - REST:
            return True
        unsure = self._last is not None and not self._last.sure
        return unsure and eyes.changed > self._settled and eyes.seconds - self._settled >= IDLE_LOOK

    def _settle(self, eyes: Eyes, image: Image) -> Reading | None:
        lookout, held, now = eyes.lookout, self._held, eyes.seconds
        if held and (lookout.blocked or lookout.stirred > held.seconds):
            self._held = None
            # If it is a hand that has come back for them, the dice were at rest after all.
            by_hand = lookout.glimpses[-1].reached_into and lookout.rolled <= held.seconds
            return self._give(held, eyes) if by_hand and not held.unsettled else None
        rested = now - lookout.stirred
        if not self._at_rest(lookout, now):
            return None
        if held and now - held.seconds < SECOND_LOOK - REST and rested < SECOND_LOOK:
            clear = not (held.doubtful or _restless(lookout, now))
            return self._give(held, eyes) if clear else None
        rest = self._held = self._read(eyes, image)
        if rest is None or (rest.unsettled and rested < PATIENCE):
            return None
        if (rest.doubtful or _restless(lookout, now)) and rested < SECOND_LOOK and not held:
            return None
        return self._give(rest, eyes)

    def _at_rest(self, lookout: Lookout, now: float) -> bool:
        rested = now - lookout.stirred
        if lookout.blocked or rested < (FROZEN_REST if lookout.rolled == lookout.stirred else REST):
            return False
        just_thrown = lookout.thrown > self._tracks.seconds and lookout.stirred - lookout.thrown < 1
        # Only a throw is urgent. Otherwise a hand that is at work in the tray may have more to do.
        at_work = lookout.glimpses[-1].reached_into and now - lookout.reached < HAND_REST
        return just_thrown or not at_work or rested > PATIENCE

    def _read(self, eyes: Eyes, image: Image) -> _Rest | None:
        """Have the frame read. None if a die turns out to be under a hand, or creeping."""
        reading, small, lookout = eyes.read(image), eyes.shrink(image), eyes.lookout

        def is_a_die(found: Found) -> bool:
            if found.die.doubt and lookout.glimpses[-1].hides(found.place):
                return False  # a knuckle or a ring: had a die stopped there, the tray would be blocked
            always_there = pixels.likeness(eyes.first, small, found.place, eyes.edge) > STILL
            return not (found.die.doubt in _SCENERY and always_there)

        found = [Found(die, complex(die.x, die.y) * eyes.scale) for die in reading.dice]
        found = list(filter(is_a_die, found))
        if not lookout.confirm([each.place for each in found], small, eyes.seconds, eyes.edge):
            return None
        return _Rest(found, None if reading.problem == HAND else reading.problem, small, eyes.seconds)

    def _give(self, rest: _Rest, eyes: Eyes) -> Reading | None:
        glimpses = [glimpse for glimpse in eyes.lookout.glimpses if glimpse.seconds <= rest.seconds]
        self._tracks.update([_lasting(each) for each in rest.found], rest.small, glimpses, eyes.edge)
        self._settled, self._held = rest.seconds, None
        last, reading = self._last, Reading(tuple(each.die for each in self._tracks.dice), rest.problem)
        self._last = reading
        unmoved = all(die.arrival is Arrival.UNMOVED for die in reading.dice)
        return None if last and unmoved and _gist(last) == _gist(reading) else reading

    def _state(self, lookout: Lookout) -> Tray:
        if lookout.blocked or (lookout.glimpses[-1].reached_into and not lookout.glimpses[-1].spots):
            return Tray.BLOCKED
        if lookout.stirred > self._settled:
            return Tray.MOVING
        return Tray.STILL if self._tracks.dice else Tray.EMPTY


def _restless(lookout: Lookout, now: float) -> bool:
    """Whether a die that the detector cannot see may be rolling, or lying under a hand that is moving off."""
    return now - lookout.fidgeted < REST or (now - lookout.reached < REST and lookout.unseen > 3)


def _lasting(found: Found) -> Found:
    """A die that has looked blurred or covered for long, and is neither, is just unclear."""
    if found.die.doubt in _PASSING:
        return Found(replace(found.die, doubt=Doubt.UNCLEAR), found.place)
    return found


def _gist(reading: Reading) -> object:
    return reading.problem, [(die.track, die.face, die.colour, die.doubt) for die in reading.dice]
