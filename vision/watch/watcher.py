"""Decides when to scan the tray, when to have it read, and when to give the reading."""

from collections.abc import Callable
from enum import Enum, auto
from math import inf
from statistics import median

from vision.reader import HAND, Reader
from vision.reading import DICE, Arrival, Reading, Tray
from vision.types import Image
from vision.watch import motion
from vision.watch.frame_gate import FrameGate, SmallFrame
from vision.watch.history import FrameHistory, LookBack
from vision.watch.pause import HAND_REST, HANDLED_REST, PASSING, REST, Pause
from vision.watch.rereading import SCENERY, dice_in, unread, warm_up
from vision.watch.scan import CLEAR, Blob, Scan
from vision.watch.tracker import OVERLOOKED, Tracker

# In seconds.
SCAN_EVERY = 0.125  # while anything moves in the tray
IDLE_SCAN = 1.0  # while only its light changes
SEARCH_EVERY = 0.6  # for dice of any size, until some are found
FIXTURE = 1.0  # a thing that keeps still for so long is part of the table
HAND_FIXTURE = 30.0  # or for so long, if it hides a die or looks like a hand
MEMORY = 0.6  # from before a reading, for a die that it missed


class WatchState(Enum):
    SETTLED = auto()  # the dice are as the last reading gave them
    CHANGING = auto()  # they are moving, or in somebody's hand
    PAUSED = auto()  # they have stopped and been read, and the reading waits to see that they stay so


class Watcher:
    """Gives a reading whenever the tray is at rest and is not as it was at the last one.

    `tray` says what is going on now. `picture` is the frame of the last rest, and `things` are the pixels, as
    x + iy, of whatever lay there that is like a die, whether or not it could be read. `reader` may be
    replaced at any time, and the dice keep their tracks. The readings depend on the frames and their times
    alone, and never on how long the work takes. `on_read` is given each picture just before it is read.
    """

    def __init__(self, reader: Reader, on_read: Callable[[Image], object] = lambda picture: None) -> None:
        self.reader, self._on_read = reader, on_read
        self.tray = Tray.MOVING
        self.picture: Image | None = None
        self.things: tuple[complex, ...] = ()
        self._gate = FrameGate()
        self._tracker = Tracker()
        self._watch: _Watch | None = None

    def see(self, image: Image, seconds: float) -> Reading | None:
        """Takes the next frame, and its time on any clock that counts seconds."""
        return self.follow(self._gate.admit(image, seconds, self.reader.profile))

    def follow(self, frame: SmallFrame) -> Reading | None:
        """As `see`, for a frame from a `FrameGate`, which may be running ahead on another thread."""
        if self._watch is None or frame.first:
            warm_up()
            self._tracker.forget()
            self._watch = _Watch(self.reader, self._tracker, frame, self._on_read)
        elif self._watch.reader is not self.reader:
            self._watch.use(self.reader, frame)
        reading = self._watch.follow(frame)
        self.tray, self.picture, self.things = self._watch.tray, self._watch.picture, self._watch.things
        return reading


class _Watch:
    """A watcher's work on one unbroken run of frames."""

    def __init__(
        self, reader: Reader, tracker: Tracker, first: SmallFrame, on_read: Callable[[Image], object]
    ) -> None:
        self._on_read = on_read
        self.picture: Image | None = None
        self.things: tuple[complex, ...] = ()
        self._tracker, self._history = tracker, FrameHistory(first)
        self._scanner = self._history.scanner
        self._state = WatchState.CHANGING
        self._pause: Pause | None = None  # only while PAUSED
        self._last: Reading | None = None
        self._moved = first.seconds  # when anything last moved on the floor
        self._searched = self._read_in_vain = -inf  # when dice were last searched for, or found not thrown
        self.use(reader, first)

    def use(self, reader: Reader, frame: SmallFrame) -> None:
        self.reader = reader
        self._scanner.calibrate(reader.profile, frame)
        self._unscanned = True  # something has happened since the last scan
        self._given: Scan | None = None  # that of the last reading, if this reader gave it with no problem
        self._read: Scan | None = None  # the last that the reader saw, while what it made of that holds

    @property
    def tray(self) -> Tray:
        scans = self._history.scans
        if self._tracker.hidden or (scans and scans[-1].reached_in and not scans[-1].blobs):
            return Tray.BLOCKED
        if self._state is not WatchState.SETTLED:
            return Tray.MOVING
        return Tray.STILL if self._tracker.tracks else Tray.EMPTY

    def follow(self, frame: SmallFrame) -> Reading | None:
        history = self._history
        if frame.repeated:  # it would make rolling dice seem to have stopped
            return None
        if frame.after_gap or self._scanner.on_floor(frame.moved, frame):
            history.add(frame)
            self._moved, self._unscanned = frame.seconds, True
        if not self._scanner.edge:
            reading = self._search(frame)
            if not self._scanner.edge:
                return reading
        if (
            frame.picture is not None
            and self._scan_is_due(frame)
            and (reading := self._scan(frame, frame.picture))
        ):
            return reading
        if self._unscanned:
            return None
        if self._pause and self._has_lasted(self._pause, frame.seconds):
            return self._give(self._pause)
        self._absorb_fixture(frame)
        return None

    def _hand_at_work(self, seconds: float) -> bool:
        return self._history.scans[-1].reached_in and seconds - self._moved < HAND_REST

    def _scan_is_due(self, frame: SmallFrame) -> bool:
        if not self._history.scans:
            return True
        last = self._history.scans[-1]
        waited = frame.seconds - last.seconds
        if self._unscanned or (self._state is WatchState.CHANGING and last.seconds - self._moved < HAND_REST):
            # The first frame in which nothing moves is the soonest that a throw can be read.
            just_stopped = last.seconds <= self._moved < frame.seconds and not last.reached_in
            return waited >= SCAN_EVERY or just_stopped
        if self._pause and self._pause.wants_second_look(frame):
            return True
        return waited >= IDLE_SCAN and frame.small is not last.frame.small

    def _scan(self, frame: SmallFrame, picture: Image) -> Reading | None:
        """Moves to the state that this frame calls for. Gives a throw that a hand has come back for."""
        scan, pause, reading = self._history.scan(frame), self._pause, None
        self._unscanned = False
        if pause and pause.disturbed(scan):
            reading = self._give(pause) if pause.ended_by_a_hand(scan) else None
            self._change()
        self._tracker.follow(scan)
        if self._pause and not self._pause.thrown and self._tracker.last_emptied == scan.seconds:
            self._change()
        unknown = [blob for blob in scan.free if not self._tracker.has_one_lying(blob.place, scan.edge)]
        if any(blob.moving for blob in unknown):
            self._change()
        elif self._may_read(scan) and (not self._were_read(unknown) or self._worth_reading(scan)):
            self._have_read(frame, picture, scan)
        elif not self._pause:
            settled = self._read and self._tracker.all_lying
            self._state = WatchState.SETTLED if settled else WatchState.CHANGING
        return reading

    def _change(self) -> None:
        self._state, self._pause, self._read = WatchState.CHANGING, None, None

    def _may_read(self, scan: Scan) -> bool:
        """Fingers that arrange dice uncover them again and again, and reading is costly."""
        if not self._hand_at_work(scan.seconds):
            return True
        # While a die is hidden, only a throw would be given.
        wanted = not self._tracker.hidden or self._history.free_die_moved(scan.seconds - OVERLOOKED)
        return wanted and scan.seconds - self._read_in_vain >= HAND_REST

    def _were_read(self, blobs: list[Blob]) -> bool:
        return all(self._read and self._read.shows(blob.place) for blob in blobs)

    def _worth_reading(self, scan: Scan) -> bool:
        """With no new die in sight: one may have gone, or be too dim for the detector, or be clearer now."""
        if self._pause:
            return self._pause.wants_second_look(scan.frame)
        if self._tracker.hidden:
            return False
        if self._moved == scan.seconds or self._hand_at_work(scan.seconds):
            return (HANDLED_REST if scan.reached_in else 0) <= scan.seconds - self._tracker.last_emptied < inf
        if self._read is None or not self._tracker.all_lying:
            return True
        then, now = self._read.frame, scan.frame
        unsure = self._last is not None and not self._last.sure
        differs = motion.moved(now.framing.redraw(then.edges, then.framing), now.edges)
        return self._scanner.on_floor(differs, now) or (unsure and now.small is not then.small)

    def _have_read(self, frame: SmallFrame, picture: Image, scan: Scan) -> None:
        history = self._history
        self._on_read(picture)
        if self.reader.profile:
            within, due = unread(scan, self._given, self._tracker.tracks) if self._given else (None, DICE)
            reading = self.reader.read(picture, None, within, scan.candidates, due)
        else:  # the next dice may be of another size
            reading = self.reader.read(picture, self._scanner.edge / frame.scale)
            reading = reading if reading.dice or scan.reached_in else self.reader.read(picture)
            self._scanner.edge = _edge(reading, frame) or self._scanner.edge
        tracks = self._tracker.match(dice_in(reading, history), history)
        self._pause = Pause.begin(
            frame, tracks, None if reading.problem == HAND else reading.problem, history
        )
        self._state, self._read = WatchState.PAUSED, scan
        self._read_in_vain = -inf if self._pause.thrown else scan.seconds

    def _has_lasted(self, pause: Pause, seconds: float) -> bool:
        may_be_carrying = self._hand_at_work(seconds) and seconds - self._tracker.last_emptied < HANDLED_REST
        if not pause.thrown and (self._tracker.hidden or may_be_carrying):  # only a throw is urgent
            return False
        return pause.has_lasted(seconds, self._history.scans, seconds - self._moved)

    def _give(self, pause: Pause) -> Reading | None:
        """Makes a pause the last reading, and gives that if it is news."""
        history, last, scan = self._history, self._last, self._history.scans[-1]
        dice = self._tracker.accept(pause.tracks, pause.frame.seconds)
        self._last = reading = Reading(dice, pause.problem)
        self._given = None if pause.problem else self._read
        self._state, self._pause, self.picture = WatchState.SETTLED, None, pause.frame.picture
        clear = (blob.place for blob in scan.blobs if not blob.moving and not scan.covered(blob.place, CLEAR))
        self.things = tuple(map(scan.frame.pixel, clear))
        self._unscanned = self._read is not scan  # what has changed since it was read may yet be a die
        history.forget(pause.frame.seconds - MEMORY)
        if not scan.occluded.any():
            self._scanner.backdrop.learn(scan.frame, [blob.place for blob in scan.blobs], scan.edge)
        unmoved = all(die.arrival is Arrival.UNMOVED for die in dice)
        return None if last and unmoved and _gist(last) == _gist(reading) else reading

    def _absorb_fixture(self, frame: SmallFrame) -> None:
        """Whatever has kept still for long is part of the table, so that nothing blocks the tray for ever."""
        scan = self._history.scans[-1]
        patience = HAND_FIXTURE if scan.has_hand or self._tracker.hidden else FIXTURE
        if frame.seconds - self._moved >= patience and scan.occluded.any():
            self._scanner.backdrop.learn(frame, [], scan.edge)
            self._moved, self._unscanned = frame.seconds, True

    def _search(self, frame: SmallFrame) -> Reading | None:
        """With no profile, looks for dice of any size. Once some are found, looks back on how they came."""
        lull = frame.seconds - self._moved >= REST / 2
        if frame.picture is None or not self._unscanned:
            return None
        if not lull and frame.seconds - self._searched < SEARCH_EVERY:
            self._state = WatchState.CHANGING
            return None
        self._searched, reading = frame.seconds, self.reader.read(frame.picture)
        self._scanner.edge = _edge(reading, frame)
        if self._scanner.edge:
            self._history.look_back([LookBack(-inf, frame.seconds - SCAN_EVERY)], SCAN_EVERY / 2)
        elif lull:
            last, self._last = self._last, Reading((), None if reading.problem == HAND else reading.problem)
            self._state, self._unscanned = WatchState.SETTLED, False
            return None if last == self._last else self._last
        return None


def _edge(reading: Reading, frame: SmallFrame) -> float:
    """The size of a reading's dice in small pixels, or 0 if it has none to go by."""
    sizes = [die.size for die in reading.dice if die.doubt not in SCENERY + PASSING]
    return median(sizes) * frame.scale if sizes else 0.0


def _gist(reading: Reading) -> object:
    return reading.problem, [(die.track, die.face, die.colour, die.doubt) for die in reading.dice]
