"""Decides when to scan the tray, when to have it read, and when to give the reading."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from math import inf

import numpy as np

from vision.reader import Reader
from vision.reading import DICE, Arrival, Reading, Tray
from vision.types import Image
from vision.watch.frame_gate import FrameGate, SmallFrame
from vision.watch.looks import warm_up
from vision.watch.report import report
from vision.watch.resting import RestReader, edge_of, problem_of
from vision.watch.scan import CLEAR, Scan, Scanner
from vision.watch.tracker import Tracker
from vision.watch.waiting import HAND_REST, REST, is_at_rest

# Seconds between scans.
SCAN_EVERY = 0.125  # while anything moves in the tray
ROLLING_SCAN = 0.06  # while more sightings of a running die may change the answer
IDLE_SCAN = 1.0  # while only the light changes
SEARCH_EVERY = 0.6  # for dice of any size, until some are found
# Seconds for which a thing keeps still before it is part of the table.
FIXTURE = 1.0
HAND_FIXTURE = 30.0  # if it hides a die or looks like a hand
FEW = 3  # dice: more than this roll for long enough to be judged without the frame in which they began
MOST_SCANS, MOST_UNSEARCHED = 30, 45
_GONE: Image = np.empty(0, np.uint8)


class Watcher:
    """Gives a reading whenever the tray is at rest and is not as it was at the last one.

    `tray` says what is going on now. `picture` is the frame of the last rest, and `things` are the pixels, as
    x + iy, of whatever lay there that is like a die, whether or not it could be read. `reader` may be
    replaced at any time, and the dice keep their tracks. The readings depend on the frames and their times
    alone, and never on how long the work takes. `on_read` is given a picture of dice at rest just before
    it is read.
    """

    def __init__(self, reader: Reader, on_read: Callable[[Image], object] = lambda picture: None) -> None:
        self.reader, self._on_read = reader, on_read
        self.tray = Tray.MOVING
        self.picture: Image | None = None
        self.things: tuple[complex, ...] = ()
        self._gate = FrameGate()
        self._numbers = count(1)  # of tracks, which are never used again
        self._watch: _Watch | None = None

    def see(self, image: Image, seconds: float) -> Reading | None:
        """Takes the next frame, and its time on any clock that counts seconds."""
        return self.follow(self._gate.admit(image, seconds, self.reader.profile))

    def follow(self, frame: SmallFrame) -> Reading | None:
        """As `see`, for a frame from a `FrameGate`, which may be running ahead on another thread."""
        if self._watch is None or frame.first:
            warm_up()
            self._watch = _Watch(self.reader, self._numbers, frame, self._on_read)
        elif self._watch.reader is not self.reader:
            self._watch.use(self.reader, frame)
        reading = self._watch.follow(frame)
        self.tray, self.picture, self.things = self._watch.tray, self._watch.picture, self._watch.things
        return reading


class _Watch:
    """A watcher's work on one unbroken run of frames."""

    def __init__(
        self, reader: Reader, numbers: Iterator[int], first: SmallFrame, on_read: Callable[[Image], object]
    ) -> None:
        self.picture: Image | None = None
        self.things: tuple[complex, ...] = ()
        self._numbers, self._scanner, self._tracker = numbers, Scanner(first), Tracker()
        self._rests = RestReader(self._tracker, first.without_picture(), on_read)
        self._scans: deque[Scan] = deque(maxlen=MOST_SCANS)
        self._unsearched: deque[SmallFrame] = deque(maxlen=MOST_UNSEARCHED)  # until dice have a size
        self._unsearched.append(first.without_picture())
        self._passed_over: deque[tuple[SmallFrame, SmallFrame]] = deque(maxlen=4)  # each with the one before
        self._last: Reading | None = None
        self._moved = first.seconds  # when anything last moved on the floor
        self._searched = -inf
        self._settled = False  # the tray is as the last reading gave it
        self.reader = reader
        self.use(reader, first)

    def use(self, reader: Reader, frame: SmallFrame) -> None:
        self._rests.use(reader, self.reader)
        self.reader = reader
        self._scanner.calibrate(reader.profile, frame)
        self._unscanned = True  # something has happened since the last scan

    @property
    def tray(self) -> Tray:
        if self._scans and (scan := self._scans[-1]).occluded.any():
            hidden = (rest for rest in self._tracker.dice if rest.hidden)
            if any(scan.covered(rest.place) for rest in hidden) or (scan.reached_in and not scan.blobs):
                return Tray.BLOCKED
        if not self._settled:
            return Tray.MOVING
        return Tray.STILL if self._tracker.dice else Tray.EMPTY

    def follow(self, frame: SmallFrame) -> Reading | None:
        if frame.repeated:  # it would make rolling dice seem to have stopped
            return None
        if not self._scanner.edge:
            reading = self._search(frame)
            if not self._scanner.edge:
                return reading
        self._track(frame)
        if self._unscanned or frame.picture is None:
            return None
        reading = None if self._settled else self._give(frame)
        self._absorb_fixture(frame)
        return reading

    def _track(self, frame: SmallFrame) -> None:
        rests, tracker = self._rests, self._tracker
        before = rests.frames[-1]
        if self._scanner.on_floor(frame.moved, frame):
            rests.frames.append(frame.without_picture())
            self._moved, self._unscanned = frame.seconds, True
        if not self._scan_is_due(frame):
            if self._moved == frame.seconds:
                self._passed_over.append((frame, before))
            return
        last = self._scans[-1] if self._scans else None
        # Held against the last movement alone, a die that had changed since would seem to move for ever.
        scan = self._scanner.scan(
            frame, last.frame if last and last.seconds > before.seconds else before, last
        )
        if last and 0 < scan.running <= FEW and not last.running:
            # A short roll may be half over by now, so the frame in which it began is followed first.
            midway = [each for each in self._passed_over if frame.seconds - each[0].seconds >= ROLLING_SCAN]
            for skipped, its_before in midway[-1:]:
                tracker.follow(self._scanner.scan(skipped, its_before, last))
        self._passed_over.clear()
        tracker.follow(scan)
        rests.read_stopped(scan, self._scans)
        self._scanner.edge = rests.edge or self._scanner.edge
        self._scans.append(scan)
        if last:  # of an earlier scan, only the masks are wanted
            self._scans[-2] = replace(last, frame=replace(last.frame, picture=None, small=_GONE, edges=_GONE))
        self._unscanned = self._settled = False

    def _scan_is_due(self, frame: SmallFrame) -> bool:
        if not self._scans:
            return True
        last = self._scans[-1]
        waited, trails = frame.seconds - last.seconds, self._tracker.in_view(last)
        if self._unscanned or (trails and last.seconds - self._moved < HAND_REST):
            # The first frame in which nothing moves is the soonest that a throw can be read.
            if last.seconds <= self._moved < frame.seconds and not last.reached_in:
                return True
            return waited >= (ROLLING_SCAN if self._tracker.wants_a_closer_watch(last) else SCAN_EVERY)
        if frame.picture is not None and self._rests.second_looks(frame):
            return True
        return waited >= IDLE_SCAN and frame.small is not last.frame.small

    def _is_at_rest(self, seconds: float) -> bool:
        problem = self._rests.problem is not None
        return is_at_rest(self._tracker, self._scans, seconds, seconds - self._moved, problem=problem)

    def _give(self, frame: SmallFrame) -> Reading | None:
        """Makes the tray the last reading once it is at rest, and gives that if it is news."""
        scan, tracker, rests = self._scans[-1], self._tracker, self._rests
        if not self._is_at_rest(frame.seconds):
            return None
        # The sweep can wait while every die of a throw is in hand, or an arm would fill it.
        whole = len(tracker.dice) >= DICE and not all(rest.track for rest in tracker.dice)
        if not whole and (frame.seconds - self._moved >= HAND_REST or not scan.occluded.any()):
            rests.sweep(scan, list(self._scans)[:-1])
            if not self._is_at_rest(frame.seconds):
                return None
        last, reading = self._last, Reading(report(tracker, scan, self._numbers), rests.problem)
        self._last, self._settled, self.picture = reading, True, rests.picture
        clear = (blob.place for blob in scan.blobs if not blob.moving and not scan.covered(blob.place, CLEAR))
        self.things = tuple(map(scan.frame.pixel, clear))
        if not scan.occluded.any() and frame.seconds > self._moved:
            self._scanner.backdrop.learn(scan.frame, [blob.place for blob in scan.blobs], scan.edge)
        unmoved = all(die.arrival is Arrival.UNMOVED for die in reading.dice)
        return None if last and unmoved and _gist(last) == _gist(reading) else reading

    def _absorb_fixture(self, frame: SmallFrame) -> None:
        """Whatever has kept still for long is part of the table, so that nothing blocks the tray for ever."""
        scan = self._scans[-1]
        if frame.seconds - self._moved < FIXTURE or not scan.occluded.any():
            return
        hides_a_die = any(rest.hidden for rest in self._tracker.dice)
        if frame.seconds - self._moved >= HAND_FIXTURE or not (scan.has_hand or hides_a_die):
            self._scanner.backdrop.learn(frame, [], scan.edge)
            self._moved, self._unscanned = frame.seconds, True

    def _search(self, frame: SmallFrame) -> Reading | None:
        """With no profile, looks for dice of any size. Once some are found, follows the frames so far."""
        if self._scanner.on_floor(frame.moved, frame):
            self._unsearched.append(frame.without_picture())
            self._moved, self._unscanned, self._settled = frame.seconds, True, False
        lull = frame.seconds - self._moved >= REST / 2
        if (
            frame.picture is None
            or not self._unscanned
            or not (lull or frame.seconds - self._searched >= SEARCH_EVERY)
        ):
            return None
        self._searched, reading = frame.seconds, self.reader.read(frame.picture)
        self._scanner.edge = edge_of(reading, frame)
        if self._scanner.edge:
            for earlier in (each for each in self._unsearched if each.seconds < frame.seconds):
                self._track(earlier)
            self._unsearched.clear()
            self._unscanned = True
        elif lull:
            last, self._last = self._last, Reading((), problem_of(reading))
            self._settled, self._unscanned = True, False
            return None if last == self._last else self._last
        return None


def _gist(reading: Reading) -> object:
    return reading.problem, [(die.track, die.face, die.colour, die.doubt) for die in reading.dice]
