"""A die that has been read, and the states that it goes through until the next reading."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf

from vision.reading import Arrival, Die
from vision.watch import patches
from vision.watch.approach import LYING
from vision.watch.frame_gate import SmallFrame
from vision.watch.scan import IN_PLACE, TOUCHED, Scan

LEAP = 3.0  # die edges that a knocked die goes between two scans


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
    thrown: bool = False  # it has just come in a throw
    state: TrackState = TrackState.LYING
    missed: float = inf  # when it was first not seen lying there
    emptied: float = inf  # when its place was first seen empty
    taken: float = inf  # when the hand that lifted it left the tray

    @property
    def undisturbed(self) -> bool:
        return self.state is TrackState.LYING and self.emptied == inf

    def seen_in(self, frame: SmallFrame) -> "Track":
        """Unmoved, at its pixel of a later frame: the camera may have shifted."""
        at = frame.pixel(self.place)
        die = replace(self.die, x=at.real, y=at.imag, arrival=Arrival.UNMOVED)
        return replace(self, die=die, thrown=False)

    @property
    def as_read(self) -> bool:
        """Whether its place looks, in the newest scan, as it did when it was read."""
        return self.missed == inf


def next_state(track: Track, scan: Scan) -> Track:
    """A track after one more scan."""
    state, missed = track.state, min(track.missed, scan.seconds)
    slack = max(1, round(IN_PLACE * scan.edge))
    if patches.likeness(track.frame, scan.frame, track.place, scan.edge, slack) >= LYING:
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
