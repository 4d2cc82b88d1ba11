"""Keeps the tracks from one reading to the next.

At a rest, every die that was read is followed back (`approach`) and given its track (`identity`). While
that leaves doubt, the frames between the scans are looked at too.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import inf

from vision.reading import Arrival, Die
from vision.watch.approach import Approach, Came, Lying, trace
from vision.watch.history import FrameHistory, LookBack
from vision.watch.identity import RETHROW, Found, identify, thrown_at
from vision.watch.scan import HELD, SAME_PLACE, Scan
from vision.watch.track import Track, TrackState, next_state

# In seconds.
OVERLOOKED = 1.0  # for which a die that the reader missed is still part of its throw
CLOSER_LOOKS = (0.05, 0.0)  # between the scans of each look back, while doubt remains
LOOK_BACK = 0.3  # before a die stopped, in which it may have been seen to roll


class Tracker:
    """A track's number is never used again."""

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

    def match(self, dice: Sequence[Die], history: FrameHistory) -> list[Track]:
        """The tracks that these dice, read in the newest scan, would make. New ones are numbered 0.

        A die that was not read again, or is under a hand, keeps its track until it is seen to go.
        """
        scan, found = history.scans[-1], self._trace(dice, history.scans)
        unread = [
            track
            for track in self.tracks
            if all(abs(each.place - track.place) > 2 * SAME_PLACE * scan.edge for each in found)
        ]
        lying = [track for track in unread if track.as_read]
        others = [track for track in self.tracks if track not in lying]
        matched = identify(others, found, scan.edge)
        for apart in CLOSER_LOOKS:
            if history.look_back(self._in_doubt(matched, found, history.scans), apart):
                found = self._trace(dice, history.scans)
                matched = identify(others, found, scan.edge)
        moved = {die.track for die in matched}
        hidden = [each for each in unread if each.state is TrackState.HIDDEN and each not in lying]
        return [
            *(
                Track(die, each.place, scan.frame, _is_thrown(die, each))
                for die, each in zip(matched, found, strict=True)
            ),
            *(track.seen_in(scan.frame) for track in lying + hidden if track.die.track not in moved),
        ]

    def accept(self, tracks: Sequence[Track], seconds: float) -> tuple[Die, ...]:
        """Makes a match, from this time, the last reading. Gives its dice in the order of their tracks."""
        numbered = [replace(t, die=replace(t.die, track=t.die.track or next(self._numbers))) for t in tracks]
        self.tracks, self._read = sorted(numbered, key=lambda track: track.die.track), seconds
        return tuple(track.die for track in self.tracks)

    def _trace(self, dice: Sequence[Die], scans: Sequence[Scan]) -> list[Found]:
        scan = scans[-1]
        places = [scan.frame.place(die.x, die.y) for die in dice]
        alike = [track.place for track in self.tracks if track.as_read]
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


def _is_thrown(die: Die, found: Found) -> bool:
    """A die that was seen to come is unknown only if it may be a kept die that a throw knocked."""
    seen = found.approach.came is not Came.UNSEEN
    return die.arrival is Arrival.TUMBLED or (die.arrival is Arrival.UNKNOWN and seen)


def _last_roll(found: Found, scans: Sequence[Scan]) -> LookBack:
    """When a die may have been seen rolling to its place: not while a hand was there."""
    end = found.approach.stopped
    lately = (scan for scan in scans if end - LOOK_BACK < scan.seconds < end)
    hidden = (scan.seconds for scan in lately if scan.covered(found.place) >= HELD)
    return LookBack(max(hidden, default=end - LOOK_BACK), end, found.place)
