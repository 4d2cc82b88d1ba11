"""Has each die read as it stops, and read again while it is in doubt."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from statistics import median

from vision.reader import HAND, Reader
from vision.reading import DICE, Die, Doubt, Reading
from vision.types import Array, Image
from vision.watch import motion, patches
from vision.watch.frame_gate import SmallFrame
from vision.watch.looks import Glimpse, look_at
from vision.watch.occlusion import discs
from vision.watch.scan import HELD, IN_PLACE, SAME_PLACE, STILL, TOUCHED, Scan
from vision.watch.tracker import HOP, OWN_PLACE, Tracker, has_run
from vision.watch.tracks import Rest, Trail

SCENERY = (Doubt.CLIPPED, Doubt.FAINT, Doubt.UNKNOWN)
PASSING = (Doubt.MOVING, Doubt.COVERED)
FINGERTIP = 0.4  # the share of its own square that is occluded, for a thing to be part of a hand
STOPPED_DEAD = 0.4  # likeness of a die's place to the frame before the die lay there
UNEXPLAINED = 0.25  # die faces of change, away from every known die, that are worth a reading
# In die edges.
NEIGHBOUR = 1.3  # a die so near another bears on how that one is read, and may have been missed beside it
MARGIN = 0.25  # round a change, and round a hand
# In seconds.
SECOND_LOOKS = (0.1, 0.3, 0.8)  # after a die in doubt has stopped
IN_FINGERS = 0.4  # for which a die that has not run must keep still, while a hand may be carrying it
AMONG_ROLLING = 0.24  # and one that has, while others run: no finger can turn it sooner
LONGEST_ROLL = 2.0
OVERLOOKED = 1.0  # for which a die that the reader missed is still part of its throw
MOST_FRAMES = 12


class RestReader:
    """Turns the tracker's stopped trails into rests.

    `problem` is the reader's latest doubt about the whole picture, and `picture` the one that it last read.
    `edge` is the size of the dice that it last found, in small pixels.
    """

    def __init__(self, tracker: Tracker, first: SmallFrame, on_read: Callable[[Image], object]) -> None:
        self.problem: str | None = None
        self.picture: Image | None = None
        self.edge = 0.0
        self.frames = deque([first], maxlen=MOST_FRAMES)  # the latest in which something moved
        self._tracker, self._first, self._on_read = tracker, first, on_read
        self._swept: SmallFrame | None = None
        self._other_set = False

    def use(self, reader: Reader, before: Reader | None) -> None:
        """The next sweep reads everything afresh."""
        self._reader, self._swept = reader, None
        self._other_set |= before is not None and before.dice != reader.dice

    def stopped(self, scan: Scan) -> list[Trail]:
        """The trails that have stopped in plain view, once one is due: one reading does for all."""
        lain = {trail: _has_lain(trail, scan) for trail in self._tracker.in_view(scan) if _is_plain(trail)}
        due = any(seconds >= _patience(trail, scan) for trail, seconds in lain.items())
        return list(lain) if due else []

    def second_looks(self, frame: SmallFrame) -> list[Rest]:
        """The rests that were read in doubt, and have had time to settle in a new picture."""
        return [
            rest
            for rest in self._tracker.lying
            if (self.problem or _may_clear(rest))
            and not rest.hidden
            and frame.picture is not self.picture
            and any(max(rest.rereads) < rest.doubted_since + wait <= frame.seconds for wait in SECOND_LOOKS)
        ]

    def read_stopped(self, scan: Scan, earlier: Sequence[Scan]) -> None:
        """Reads whatever has just stopped, or is due a second look. `earlier` are the last few scans."""
        uncovered = [
            rest
            for rest in self._tracker.lying
            if _in_doubt(rest) and not rest.hidden and scan.covered(rest.place) < rest.near_hand - HELD / 2
        ]
        trails, rests = self.stopped(scan), self.second_looks(scan.frame) + uncovered
        # The reader judges a doubtful die better with all the others in view.
        context = rests and self._tracker.lying
        if places := [*(trail.last.place for trail in trails), *(rest.place for rest in context)]:
            self._read(scan, earlier, discs(scan.frame, places, NEIGHBOUR * scan.edge), trails, rests)

    def sweep(self, scan: Scan, earlier: Sequence[Scan]) -> None:
        """Reads any change that no rest explains, since a dim die may not show in a small frame."""
        then, now, edge, tracker = self._swept, scan.frame, scan.edge, self._tracker
        self._swept = now.without_picture()
        if then is None:
            self._read(scan, earlier, None, [], [rest for rest in tracker.lying if not rest.hidden])
            self._other_set = False
        elif then.small is not now.small:
            changed = motion.changes(now.framing.redraw(then.edges, then.framing), now.edges)
            changed[motion.grow(scan.occluded, MARGIN * edge) > 0] = 0
            changed[
                discs(now, (rest.place for rest in tracker.lying + tracker.left), NEIGHBOUR * edge) > 0
            ] = 0
            doubted = [rest for rest in tracker.lying if _is_worth_rereading(rest, scan)]
            if self.problem or doubted or scan.faces(changed) > UNEXPLAINED:
                again = discs(now, (rest.place for rest in doubted), NEIGHBOUR * edge)
                self._read(scan, earlier, motion.grow(changed, MARGIN * edge) | again, [], doubted)

    def _read(
        self,
        scan: Scan,
        earlier: Sequence[Scan],
        within: Array | None,
        trails: list[Trail],
        rests: list[Rest],
    ) -> None:
        frame, tracker = scan.frame, self._tracker
        if frame.picture is None:
            return
        found = {frame.place(die.x, die.y): die for die in self._dice(scan, frame.picture, within)}
        for rest in rests:
            rest.rereads.append(scan.seconds)
            rest.near_hand = scan.covered(rest.place)
        new: list[tuple[complex, Die | None, Trail]] = []
        for place, die in found.items():
            trail = min(tracker.in_view(scan), key=lambda one: abs(one.last.place - place), default=None)
            if not trail or abs(trail.last.place - place) > OWN_PLACE * scan.edge:
                trail = Trail([])
            there = [rest for rest in tracker.lying if abs(rest.place - place) < OWN_PLACE * scan.edge]
            if there and self._is_as_it_was(there[0], die, place, scan):
                self._refresh(there[0], die, scan, asked=there[0] in rests)
                tracker.drop(trail)
            elif trail in trails or not (trail.sightings or self._is_moving(place, scan)):
                new.append((place, die, trail))
        claimed = [trail for _, _, trail in new]
        new += [(one.last.place, None, one) for one in trails if one in tracker.trails and one not in claimed]
        looks = look_at(frame, [place for place, _, _ in new], scan.edge)
        for (place, read, trail), look in zip(new, looks, strict=True):
            tracker.begin(self._rest(place, read, look, trail, scan, earlier), scan.edge)
        for rest in tracker.dice:
            others = (
                abs(other.place - rest.place)
                for other in tracker.dice
                if other is not rest and not other.hidden
            )
            rest.room = min(others, default=inf) / scan.edge

    def _rest(
        self,
        place: complex,
        die: Die | None,
        look: Glimpse,
        trail: Trail,
        scan: Scan,
        earlier: Sequence[Scan],
    ) -> Rest:
        since, stopped_dead = self._still_since(place, scan)
        before = [each for each in earlier if each.seconds < since][-2:]
        uncovered = any(each.covered(place) >= TOUCHED for each in [*before, scan])
        on_its_way = any(
            one.seconds < since and (one.moving or abs(one.place - place) < HOP * scan.edge)
            for one in trail.sightings
        )
        gap = any(each.after_gap and each.seconds >= since for each in self.frames)
        hands = any(each.occluded.any() for each in (*earlier, scan) if each.seconds > since - LONGEST_ROLL)
        return Rest(
            place,
            scan.frame.without_picture(),
            die,
            look,
            trail,
            strays=tuple(self._tracker.strays),
            since=since,
            stopped_dead=stopped_dead,
            uncovered=uncovered,
            unwatched=gap or not before or not (uncovered or on_its_way),
            flew_in=has_run(trail, place, scan.edge) and not hands,
            near_hand=scan.covered(place),
            seen=scan.seconds,
            rereads=[scan.seconds],
        )

    def _dice(self, scan: Scan, picture: Image, within: Array | None) -> list[Die]:
        """What the reader finds, less whatever is part of a hand or of the table."""
        if not scan.running:  # this picture may be the reading's own
            self._on_read(picture)
        if self._reader.profile:
            reading = self._reader.read(picture, None, within, scan.candidates, self._due(scan, within))
        else:  # the next dice may be of another size
            reading = self._reader.read(picture, scan.edge / scan.frame.scale)
            if not (reading.dice or scan.reached_in or scan.frame.moved is not None):
                reading = self._reader.read(picture)
            self.edge = edge_of(reading, scan.frame)
        self.picture, self.problem = picture, problem_of(reading)
        # Whether a die is missing, and so may be beneath another, is for the table to say.
        dice = (replace(die, doubt=None) if die.only_if_short else die for die in reading.dice)
        return [die for die in dice if self._is_a_die(die, scan)]

    def _due(self, scan: Scan, within: Array | None) -> int:
        """The most dice that can be within a mask, beside those that lie or run elsewhere."""
        if within is None:
            return DICE
        lying = (rest.place for rest in self._tracker.dice if not rest.hidden and not _in_doubt(rest))
        running = (trail.last.place for trail in self._tracker.in_view(scan) if trail.last.bold)
        return max(DICE - sum(not scan.share(within, place, 0) for place in (*lying, *running)), 0)

    def _is_a_die(self, die: Die, scan: Scan) -> bool:
        place = scan.frame.place(die.x, die.y)
        if die.doubt and scan.covered(place) >= HELD:
            return False  # a knuckle, a ring, or a die that will be read when the hand has gone
        return not (
            die.doubt in SCENERY and patches.likeness(self._first, scan.frame, place, scan.edge) > STILL
        )

    def _is_as_it_was(self, rest: Rest, die: Die, place: complex, scan: Scan) -> bool:
        """A shadow or a neighbour changes how a die's place looks, and leaves the die alone."""
        if not rest.hidden or rest.die is None:
            return True
        alike = die.label == rest.die.label or die.doubt is not None or rest.turned
        return alike and abs(rest.place - place) < IN_PLACE * scan.edge

    def _refresh(self, rest: Rest, die: Die, scan: Scan, *, asked: bool) -> None:
        """A sure reading stands. One in doubt gives way to a later one."""
        if rest.die is None and scan.seconds - rest.since > OVERLOOKED:  # it must not join a later throw
            rest.trail, rest.strays, rest.unwatched = Trail([]), (), True
        if self._other_set or rest.die is None or (_in_doubt(rest) and (asked or not die.doubt)):
            rest.die = die
        if rest.hidden or asked:
            rest.frame, rest.seen, rest.missed = scan.frame.without_picture(), scan.seconds, inf

    def _is_moving(self, place: complex, scan: Scan) -> bool:
        before = next((each for each in reversed(self.frames) if each.seconds < scan.seconds), scan.frame)
        return patches.likeness(before, scan.frame, place, scan.edge) < STILL

    def _still_since(self, place: complex, scan: Scan) -> tuple[float, bool]:
        """When the place first looked as it does, and whether the die there stopped dead."""
        since = min(self.frames[-1].seconds, scan.seconds)
        for earlier in reversed(self.frames):
            if (likeness := patches.likeness(earlier, scan.frame, place, scan.edge)) < STILL:
                return since, likeness < STOPPED_DEAD
            since = earlier.seconds
        return since, False


def _in_doubt(rest: Rest) -> bool:
    return rest.die is None or (rest.die.doubt is not None and not rest.turned)


def _is_worth_rereading(rest: Rest, scan: Scan) -> bool:
    """Whether it was left in doubt some time ago, and the detector still takes it for a die."""
    bold = any(blob.bold and abs(blob.place - rest.place) < SAME_PLACE * scan.edge for blob in scan.blobs)
    stale = scan.seconds - max(rest.rereads) > OVERLOOKED
    return _in_doubt(rest) and stale and not rest.hidden and (bold or rest.die is not None)


def _may_clear(rest: Rest) -> bool:
    """Whether it is in doubt, and likelier a die than not."""
    if rest.die is None or rest.die.doubt is Doubt.FAINT:
        return any(one.bold and one.look for one in rest.trail.sightings)
    return _in_doubt(rest)


def _is_plain(trail: Trail) -> bool:
    """Whether it is still, and no part of a hand."""
    last = trail.last
    return not last.moving and last.under_hand <= FINGERTIP and (last.bold or last.near_hand < TOUCHED)


def _has_lain(trail: Trail, scan: Scan) -> float:
    near = SAME_PLACE * scan.edge / 2
    return scan.seconds - next(
        one.seconds for one in trail.sightings if abs(one.place - trail.last.place) < near
    )


def _patience(trail: Trail, scan: Scan) -> float:
    """The seconds for which a die lies before it is worth a reading of its own."""
    busy = scan.reached_in and scan.frame.moved is not None
    if busy and not has_run(trail, trail.last.place, scan.edge):
        return IN_FINGERS
    return AMONG_ROLLING if any(blob.bold and blob.moving for blob in scan.blobs) else 0.0


def problem_of(reading: Reading) -> str | None:
    """A hand is none, since the watcher knows what it hides."""
    return None if reading.problem == HAND else reading.problem


def edge_of(reading: Reading, frame: SmallFrame) -> float:
    """The size of a reading's dice in small pixels, or 0 if it has none to go by."""
    sizes = [die.size for die in reading.dice if die.doubt not in SCENERY + PASSING]
    return median(sizes) * frame.scale if sizes else 0.0
