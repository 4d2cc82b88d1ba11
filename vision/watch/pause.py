"""A reading that is held back until its dice have shown that they are at rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from vision.reading import DICE, Arrival, Doubt
from vision.watch import motion, patches
from vision.watch.approach import LYING
from vision.watch.frame_gate import SmallFrame
from vision.watch.history import FrameHistory
from vision.watch.scan import STILL, TOUCHED, Scan
from vision.watch.track import Track

# Seconds for which dice must have kept still.
REST = 0.095
FROZEN_REST = 0.25  # if they stopped dead from full speed, as in a frame that the camera repeats
DOUBTFUL_REST = 0.3  # if one is in doubt, and may be about to fall
BLURRED_REST = 0.8  # if one looks blurred or covered
HIDDEN_REST = 0.8  # if they were thrown, and the hand may be hiding another
HANDLED_REST = 1.5  # if they were not thrown, and a hand is still at work in the tray
SPINNING_REST = 4.0  # if something that may be a die is still moving

HAND_REST = 0.4  # seconds: a hand that keeps still for so long has finished setting dice down
LEANING = 1.2  # seconds: a hand that has hidden the same floor for so long did not throw
STOPPED_DEAD = 0.4  # likeness of a die's place to the frame before the die lay there
ROOM_FOR_A_DIE = 3.0  # die faces of floor
PASSING = (Doubt.MOVING, Doubt.COVERED)


@dataclass(frozen=True)
class Pause:
    """What was read in `frame`. The dice have been as they are `since` then, and `needs` more seconds."""

    frame: SmallFrame
    tracks: Sequence[Track]
    problem: str | None
    since: float
    needs: float

    @classmethod
    def begin(
        cls, frame: SmallFrame, tracks: Sequence[Track], problem: str | None, history: FrameHistory
    ) -> "Pause":
        moved = [track for track in tracks if track.die.arrival is not Arrival.UNMOVED]
        since, stopped_dead = _still_since(history, frame, [track.place for track in moved])
        doubts = {track.die.doubt for track in moved if track.die.doubt}
        if Doubt.MOVING in doubts or (Doubt.COVERED in doubts and Doubt.STACKED not in doubts):
            needs = BLURRED_REST
        else:
            needs = DOUBTFUL_REST if doubts or problem else FROZEN_REST if stopped_dead else REST
        return cls(frame, [_lasting(track) for track in tracks], problem, since, needs)

    @property
    def thrown(self) -> bool:
        return any(track.thrown for track in self.tracks)

    def wants_second_look(self, frame: SmallFrame) -> bool:
        """Whether it was read in doubt, and this is a new picture of dice that have had time to settle."""
        doubtful = self.problem is not None or any(track.die.doubt for track in self.tracks)
        settled = (self.since + wait for wait in (DOUBTFUL_REST, self.needs))
        new = frame.picture is not self.frame.picture
        return doubtful and new and any(self.frame.seconds < at <= frame.seconds for at in settled)

    def disturbed(self, scan: Scan) -> list[complex]:
        """The places of the dice that had stopped, and are not as they were."""
        places = (track.place for track in self.tracks if track.die.arrival is not Arrival.UNMOVED)
        return [
            place for place in places if patches.likeness(self.frame, scan.frame, place, scan.edge) < LYING
        ]

    def ended_by_a_hand(self, scan: Scan) -> bool:
        """Whether a throw lay long enough to count, before a hand came for it."""
        reached = all(scan.covered(place) >= TOUCHED for place in self.disturbed(scan))
        return self.thrown and reached and scan.seconds - self.since >= max(self.needs, FROZEN_REST)

    def has_lasted(self, seconds: float, scans: Sequence[Scan], quiet: float) -> bool:
        """Whether the dice, being as they were, are at rest. Nothing has moved for `quiet` seconds."""
        rested = seconds - self.since
        spinning = bool(scans[-1].loose) and quiet < FROZEN_REST
        if rested < (SPINNING_REST if spinning else self.needs):
            return False
        if self.thrown and sum(not track.die.doubt for track in self.tracks) == DICE:
            return True  # whatever else moves or is hidden is no die
        if not scans[-1].occluded.any():  # what moves may be a shadow, or a die too blurred to find
            return quiet >= REST / 2 or rested >= DOUBTFUL_REST
        hand_at_work = scans[-1].reached_in and quiet < HAND_REST
        if not self.thrown:
            return not hand_at_work or rested >= HANDLED_REST
        return not hand_at_work or rested >= HIDDEN_REST or not self._may_hide_a_die(scans)

    def _may_hide_a_die(self, scans: Sequence[Scan]) -> bool:
        """Whether some floor went out of sight with the throw, and has not been seen since."""
        lately, long = (
            reduce(
                np.bitwise_and,
                (scan.hidden_floor for scan in scans if scan.seconds >= start),
                scans[-1].hidden_floor,
            )
            for start in (self.since - REST, self.since - LEANING)
        )
        return scans[-1].faces(lately & ~motion.grow(long, scans[-1].edge / 4)) > ROOM_FOR_A_DIE


def _still_since(history: FrameHistory, frame: SmallFrame, places: list[complex]) -> tuple[float, bool]:
    """When the dice at these places were first all as they are, and whether one stopped dead."""
    since = history.frames[-1].seconds
    for earlier in reversed(history.frames) if places else ():
        likeness = min(patches.likeness(earlier, frame, place, history.scanner.edge) for place in places)
        if likeness < STILL or frame.seconds - since > BLURRED_REST:
            return since, likeness < STOPPED_DEAD
        since = earlier.seconds
    return since, False


def _lasting(track: Track) -> Track:
    """A die that has looked blurred or covered for long, and is neither, is just unclear."""
    return (
        replace(track, die=replace(track.die, doubt=Doubt.UNCLEAR)) if track.die.doubt in PASSING else track
    )
