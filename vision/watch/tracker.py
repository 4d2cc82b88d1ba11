"""Decides which of the dice now in the tray are the dice of the reading before, and how the others came.

Each known die is a `Track` in a named state. At a rest, every die that was read is followed back
(`approach`), and tracks are assigned to dice in one step, by `cost`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import count
from math import inf

from vision.reading import Arrival, Die, Doubt
from vision.watch import patches
from vision.watch.approach import LYING, Approach, Came, Lying, trace
from vision.watch.assignment import assign
from vision.watch.frame_gate import SmallFrame
from vision.watch.history import History, LookBack
from vision.watch.scan import HELD, IN_PLACE, SAME_PLACE, TOUCHED, Scan

# In die edges.
SENT_FLYING = 0.5  # further than a die goes that another is set down against
TIP = 0.7  # the least that a die goes when it is knocked on to another face
SKID = 1.0  # further than a thrown die goes on one face
TURN = 1.5  # how far a die goes when it is turned over by hand, or the table is bumped
LEAP = 3.0  # how far a knocked die goes between two scans
KNOCK = 7.0  # and in all
# In seconds.
RETHROW = 0.45  # nobody picks a die up and throws it again faster than this
TOGETHER = 0.6  # within which the dice of one throw leave the hand, or come out from under it
OVERLOOKED = 1.0  # for which a die that the reader missed is still part of its throw
CLOSER_LOOKS = (0.05, 0.0)  # between the scans of each look back, while doubt remains
LOOK_BACK = 0.3  # before a die stopped, in which it may have been seen to roll
# The parts of the cost. A die that was knocked or carried costs 1, and one that has not moved nothing.
EACH_EDGE = 0.1
OTHER_FACE = 1.3
NOT_FOLLOWED = 1.5
DIE_GONE = 10.0  # for a track that is given no die
SURE_MARGIN = 0.7  # by which a die must beat every rival that shows another face


class TrackState(Enum):
    LYING = auto()  # where it was read
    HIDDEN = auto()  # a hand is over its place
    STRUCK = auto()  # it left with no hand near, so it is still in the tray
    LIFTED = auto()  # it left under a hand that has been over the tray ever since
    GONE = auto()


@dataclass(frozen=True)
class Track:
    """A die of the last reading, and what has been seen of it since."""

    die: Die
    place: complex
    frame: SmallFrame  # in which it was last read
    state: TrackState = TrackState.LYING
    missed: float = inf  # when it was first not seen lying there
    emptied: float = inf  # when its place was first seen empty
    taken: float = inf  # when the hand that lifted it left the tray

    @property
    def undisturbed(self) -> bool:
        return self.state is TrackState.LYING and self.emptied == inf

    def looks_as_read(self, scan: Scan) -> bool:
        slack = max(1, round(IN_PLACE * scan.edge))
        return patches.likeness(self.frame, scan.frame, self.place, scan.edge, slack) >= LYING


@dataclass(frozen=True)
class Found:
    """A die that has just been read."""

    die: Die
    place: complex
    approach: Approach
    as_before: bool = False  # its place looks as it did at the last reading
    thrown_at: float = inf

    @property
    def thrown(self) -> bool:
        return self.thrown_at < inf


class Tracker:
    """Keeps the tracks from one reading to the next. A track's number is never used again."""

    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._read = -inf  # when the last reading was taken
        self._numbers = count(1)

    @property
    def hidden(self) -> bool:
        return any(track.state is TrackState.HIDDEN for track in self.tracks)

    @property
    def all_lying(self) -> bool:
        return all(track.undisturbed for track in self.tracks)

    @property
    def last_emptied(self) -> float:
        """When a die was last seen to have left its place; minus infinity if none has."""
        return max((track.emptied for track in self.tracks if track.emptied < inf), default=-inf)

    def has_one_lying(self, place: complex, edge: float) -> bool:
        """Whether a die of the last reading has lain at this place ever since."""
        return any(
            track.emptied == inf and abs(track.place - place) < SAME_PLACE * edge for track in self.tracks
        )

    def forget(self) -> None:
        self.tracks, self._read = [], -inf

    def follow(self, scan: Scan) -> None:
        """Brings each track's state up to date with the newest scan."""
        self.tracks = [next_state(track, scan) for track in self.tracks]

    def match(self, dice: Sequence[Die], history: History) -> list[Track]:
        """The tracks that these dice, read in the newest scan, would make. New ones are numbered 0."""
        scan, found = history.scans[-1], self._trace(dice, history.scans)
        matched = identify(self.tracks, found, scan.edge)
        for apart in CLOSER_LOOKS:
            if history.look_back(self._in_doubt(matched, found, history.scans), apart):
                found = self._trace(dice, history.scans)
                matched = identify(self.tracks, found, scan.edge)
        read = [Track(die, each.place, scan.frame) for die, each in zip(matched, found, strict=True)]
        # The reader may lose a die in a shadow or under a hand, but it has not been seen to go.
        return read + [
            replace(track, die=replace(track.die, arrival=Arrival.UNMOVED))
            for track in self.tracks
            if (track.state is TrackState.HIDDEN or track.looks_as_read(scan))
            and all(each.die.track != track.die.track for each in read)
            and all(abs(each.place - track.place) > 2 * SAME_PLACE * scan.edge for each in read)
        ]

    def accept(self, tracks: Sequence[Track], seconds: float) -> tuple[Die, ...]:
        """Makes a match, from this time, the last reading. Gives its dice in the order of their tracks."""
        numbered = [replace(t, die=replace(t.die, track=t.die.track or next(self._numbers))) for t in tracks]
        self.tracks, self._read = sorted(numbered, key=lambda track: track.die.track), seconds
        return tuple(track.die for track in self.tracks)

    def _trace(self, dice: Sequence[Die], scans: Sequence[Scan]) -> list[Found]:
        scan = scans[-1]
        places = [scan.frame.place(die.x, die.y) for die in dice]
        alike = [track.place for track in self.tracks if track.looks_as_read(scan)]
        as_before = [any(abs(place - other) < SAME_PLACE * scan.edge for other in alike) for place in places]
        new = [
            place
            for place, same in zip(places, as_before, strict=True)
            if not (same and self.has_one_lying(place, scan.edge))
        ]
        earlier = [Lying(track.place, min(track.emptied, track.missed + RETHROW)) for track in self.tracks]
        # A die that lay unread through the last reading must not join a later throw.
        stale = min(self._read, scan.seconds - OVERLOOKED)
        traced = zip(new, trace(scans, new, earlier), strict=True)
        approaches = {place: way for place, way in traced if way.stopped > stale}
        ways = [approaches.get(place, Approach(Came.UNSEEN)) for place in places]
        return list(map(Found, dice, places, ways, as_before, [thrown_at(way, ways) for way in ways]))

    def _in_doubt(
        self, matched: Sequence[Die], found: Sequence[Found], scans: Sequence[Scan]
    ) -> list[LookBack]:
        """Where the frames between the scans may show a roll, or which die it was that got knocked."""
        unrolled = [
            _last_roll(each, scans)
            for die, each in zip(matched, found, strict=True)
            if die.arrival is not Arrival.UNMOVED and not each.thrown and each.approach.origin is None
        ]
        thrown = min((each.thrown_at for each in found), default=inf)
        level = {
            (die.track, die.face)
            for die, each in zip(matched, found, strict=True)
            if each.approach.came in (Came.GLIDING, Came.UNSEEN)
        }
        return unrolled + [
            LookBack(track.missed - LOOK_BACK / 2, track.emptied + LOOK_BACK / 2, track.place)
            for track in self.tracks
            if thrown - RETHROW < track.missed <= track.emptied < inf
            and (track.die.track, track.die.face) not in level
        ]


def _last_roll(found: Found, scans: Sequence[Scan]) -> LookBack:
    """When a die may have been seen rolling to its place: not while a hand was there."""
    end = found.approach.stopped
    lately = (scan for scan in scans if end - LOOK_BACK < scan.seconds < end)
    hidden = (scan.seconds for scan in lately if scan.covered(found.place) >= HELD)
    return LookBack(max(hidden, default=end - LOOK_BACK), end, found.place)


def next_state(track: Track, scan: Scan) -> Track:
    """A track after one more scan."""
    state, missed = track.state, min(track.missed, scan.seconds)
    if track.looks_as_read(scan):
        return replace(track, state=TrackState.LYING, missed=inf)
    if track.emptied == inf and scan.shows_still(track.place):  # in a shadow, or with a finger beside it
        return replace(track, state=TrackState.LYING, missed=missed)
    if state in (TrackState.LYING, TrackState.HIDDEN):
        if scan.covered(track.place) >= TOUCHED:
            return replace(track, state=TrackState.HIDDEN, missed=missed)
        if scan.shows(track.place, IN_PLACE):
            return replace(track, missed=missed)
        near = any(blob.moving and abs(blob.place - track.place) < LEAP * scan.edge for blob in scan.blobs)
        struck = state is TrackState.LYING and near and not scan.frame.after_gap
        state = TrackState.STRUCK if struck else TrackState.LIFTED
        track = replace(track, state=state, missed=missed, emptied=min(track.emptied, scan.seconds))
    if state is TrackState.LIFTED and not scan.reached_in:
        return replace(track, state=TrackState.GONE, taken=scan.seconds)
    return track


def thrown_at(approach: Approach, all_of_them: Sequence[Approach]) -> float:
    """When a die's throw was first seen, if it rolled or left the hand with dice that did; else infinity.

    One die of a throw may stop under the hand, or skid.
    """
    rolled = (each for each in all_of_them if each.came is Came.ROLLING)
    return min((each.started for each in rolled if _came_with(approach, each)), default=inf)


def _came_with(approach: Approach, other: Approach) -> bool:
    return (
        approach.started >= other.started - 2 * TOGETHER
        and other.started <= approach.stopped <= other.stopped + TOGETHER
    )


def cost(track: Track, found: Found, edge: float) -> float:
    """How hard it is to believe that this is the track's die: below 1 if it has not moved."""
    apart, way = abs(found.place - track.place) / edge, found.approach
    same_face = found.die.face == track.die.face and found.die.colour == track.die.colour
    if _unmoved(track, found, apart, same_face):
        return apart
    # A coin has not turned into the die that landed on it, nor the top of a stack into the die beneath.
    faint = Doubt.FAINT in (track.die.doubt, found.die.doubt)
    if found.die.colour != track.die.colour or faint or track.die.doubt is Doubt.STACKED:
        return inf
    from_there = way.origin is not None and abs(way.origin - track.place) < SAME_PLACE * edge
    nudged = apart < TIP and way.came is not Came.ROLLING
    skidded = way.came is Came.GLIDING and way.travel > SKID
    # Another face just where this die lay is the die that struck it, and stopped dead.
    followed = (from_there and apart > TIP) or (same_face and (from_there or nudged or skidded))
    least, most = _reach(track, found, same_face)
    if not least <= apart < most:
        return inf
    return 1 + EACH_EDGE * apart + OTHER_FACE * (not same_face) + NOT_FOLLOWED * (not followed)


def _unmoved(track: Track, found: Found, apart: float, same_face: bool) -> bool:
    if track.emptied < inf and found.approach.came is not Came.UNSEEN:
        return False  # it was picked up, and has come back just as it lay
    if found.as_before:
        return apart < SAME_PLACE and (
            same_face or bool(track.die.doubt or found.die.doubt) or track.emptied == inf
        )
    return apart < IN_PLACE and same_face and track.emptied == inf


def _reach(track: Track, found: Found, same_face: bool) -> tuple[float, float]:
    """The least and the most, in die edges, that the track's die can have gone to be this one."""
    way, handled = found.approach, track.state is not TrackState.STRUCK
    if way.came is Came.UNSEEN and not found.thrown and (not handled or track.taken <= track.missed):
        return 0, LEAP * same_face  # nothing was seen of it at all
    if same_face and not found.thrown and handled and way.started <= track.taken:
        # Carried. But nobody carries a die back to where it was: that may be a roll that the hand hid.
        return SAME_PLACE * (track.emptied < way.started), inf
    began = found.thrown_at if found.thrown else way.started
    missed_then = began - RETHROW < track.missed < min(way.stopped + RETHROW, track.taken)
    if missed_then and not (handled and track.emptied < began):
        # It left too late to have been picked up and thrown; or it is only hidden, and has not left at all.
        return 0, KNOCK if track.emptied < inf else TIP
    under_the_fingers = began <= track.emptied and way.travel < TURN and (same_face or not found.thrown)
    return 0, TURN * under_the_fingers


def identify(tracks: Sequence[Track], found: Sequence[Found], edge: float) -> list[Die]:
    """Each die that was found, with its arrival, and with the track that it keeps or else 0."""
    costs = [[cost(track, each, edge) for each in found] for track in tracks]
    pairs = assign(costs, DIE_GONE)
    moved = [found[j].approach for i, j in pairs.items() if costs[i][j] >= 1]
    knocked = [way for way in moved if way.travel > SENT_FLYING]
    dice = [replace(each.die, arrival=_arrival(each, knocked), track=0) for each in found]
    spare = set(range(len(found))) - set(pairs.values())
    for i, j in pairs.items():
        old, die = tracks[i].die, found[j].die
        # The face alone settles nothing in a throw: a thrown die may show the one that was knocked over.
        most = [SURE_MARGIN + OTHER_FACE * (each.thrown and die.face == old.face) for each in found]
        rivals = [k for k in spare if costs[i][k] < costs[i][j] + most[k] and found[k].die.face != die.face]
        if costs[i][j] < 1:
            steadier = replace(old, x=die.x, y=die.y) if die.doubt and not old.doubt else die
            dice[j] = replace(steadier, arrival=Arrival.UNMOVED, track=old.track)
        elif rivals:
            for k in (j, *rivals):
                dice[k] = replace(dice[k], arrival=Arrival.UNKNOWN)
        else:
            dice[j] = replace(die, arrival=Arrival.SLID, track=old.track)
    return dice


def _arrival(found: Found, knocked: Sequence[Approach]) -> Arrival:
    """How a new die came. One that sent another flying was thrown, though it may have stopped dead."""
    if found.thrown or any(_came_with(found.approach, other) for other in knocked):
        return Arrival.TUMBLED
    return Arrival.UNKNOWN if found.approach.came is Came.UNSEEN else Arrival.PLACED
