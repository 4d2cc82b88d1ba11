"""What the reader is asked about at a rest, and what is made of its answer."""

from collections.abc import Sequence

import numpy as np

from vision.read import networks
from vision.reading import DICE, Die, Doubt, Reading
from vision.types import Array
from vision.watch import motion, patches
from vision.watch.history import FrameHistory
from vision.watch.occlusion import discs
from vision.watch.scan import HELD, SAME_PLACE, STILL, Scan
from vision.watch.track import Track, TrackState

SCENERY = (Doubt.CLIPPED, Doubt.FAINT, Doubt.UNKNOWN)
FINGERTIP = 0.5  # the share of its own square that is occluded, for a faint blob to be part of a hand
# In die edges.
MARGIN = 0.25  # round a change, and round a hand
ROUND_A_DIE = 0.7
NEIGHBOUR = 1.6  # a die so near another bears on how that one is read: it may lean on it, or show its side


def warm_up() -> None:
    """Loads the classifiers for this thread, so that the first throw is read as quickly as any."""
    for model in (networks.QUICK, networks.CAREFUL, networks.THOROUGH):
        networks.run_classifier(
            [np.zeros((model.side, model.side, 3), np.uint8)], networks.MODELS / model.file
        )


def unread(scan: Scan, last: Scan, tracks: Sequence[Track]) -> tuple[Array, int]:
    """A mask of what the `last` reading, which made these tracks, does not account for in this scan,
    and the most dice of a set that can be there.

    Hands are left out, and so is each die that lies by itself just as it was read. One that was in
    doubt is read again when there is nothing new to read.
    """
    then, now, edge = last.frame, scan.frame, scan.edge
    lying = [track for track in tracks if track.undisturbed and track.as_read]
    wanted = [
        blob.place
        for blob in scan.blobs
        if (blob.bold or scan.covered(blob.place, 1) <= FINGERTIP)
        and all(abs(blob.place - track.place) > SAME_PLACE * edge for track in lying)
    ] or [track.place for track in lying if track.die.doubt]
    wanted += [track.place for track in tracks if track.state is TrackState.LYING and track not in lying]
    apart = [track.place for track in lying]
    while near := [one for one in apart if any(abs(one - other) < NEIGHBOUR * edge for other in wanted)]:
        wanted, apart = wanted + near, [one for one in apart if one not in near]
    changed = motion.changes(now.framing.redraw(then.edges, then.framing), now.edges)
    changed[motion.grow(scan.occluded, MARGIN * edge) > 0] = 0
    changed = motion.grow(changed, MARGIN * edge / 2)
    changed[discs(now, apart, edge) > 0] = 0
    elsewhere = sum(track.place in apart and not track.die.doubt for track in lying)
    return changed | discs(now, wanted, ROUND_A_DIE * edge), max(DICE - elsewhere, 0)


def dice_in(reading: Reading, history: FrameHistory) -> list[Die]:
    """A reading of the newest scan's frame, less whatever is part of a hand or of the table."""
    return [die for die in reading.dice if _is_a_die(die, history)]


def _is_a_die(die: Die, history: FrameHistory) -> bool:
    scan = history.scans[-1]
    place = scan.frame.place(die.x, die.y)
    if die.doubt and scan.covered(place) >= HELD:
        return False  # a knuckle, a ring, or a die that will be read when the hand has gone
    return not (
        die.doubt in SCENERY and patches.likeness(history.first, scan.frame, place, scan.edge) > STILL
    )
