"""Decides when the dice that have stopped are all that are coming."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from vision.reading import DICE, Doubt
from vision.watch import motion
from vision.watch.resting import SCENERY
from vision.watch.scan import HELD, TOUCHED, Scan
from vision.watch.tracker import SETTLED, Tracker, has_run
from vision.watch.tracks import Rest

# Seconds for which dice must have kept still.
REST = 0.095
FROZEN_REST = 0.25  # if they stopped dead from full speed, as in a frame that the camera repeats
DOUBTFUL_REST = 0.3  # if one is in doubt, and may be about to fall
BLURRED_REST = 0.8  # if one looks blurred, covered or cocked
HIDDEN_REST = 0.8  # if they were thrown, and the hand may be hiding another
HANDLED_REST = 1.5  # if they were not thrown, and a hand is still at work in the tray
SPINNING_REST = 4.0  # if something that may be a die is still moving

HAND_REST = 0.4  # seconds: a hand that keeps still for so long has finished setting dice down
LEANING = 1.2  # seconds: a hand that has hidden the same floor for so long did not throw
ROOM_FOR_A_DIE = 3.0  # die faces of floor


def is_at_rest(
    tracker: Tracker, scans: Sequence[Scan], seconds: float, quiet: float, *, problem: bool
) -> bool:
    """Whether the tray can be given as a reading. Nothing has moved on its floor for `quiet` seconds."""
    scan, new = scans[-1], [rest for rest in tracker.dice + tracker.left if not rest.track]
    changes = [*(rest.since for rest in new), *(rest.emptied for rest in tracker.left)]
    since = max(changes, default=seconds - quiet)
    rested, hand_at_work = seconds - since, scan.reached_in and quiet < HAND_REST
    if quiet < FROZEN_REST and _is_rolling(tracker, scan, rested):
        return False
    runners = [rest for rest in new if has_run(rest.trail, rest.place, scan.edge)]
    if quiet < DOUBTFUL_REST and rested < SPINNING_REST and any(_may_spin(rest, scan) for rest in new):
        return False
    if any(map(_is_being_taken, runners)):
        return True
    if any(
        seconds - _counted_from(rest) < _needs(rest, problem, tracker.dice)
        for rest in new
        if rest in tracker.lying
    ):
        return False
    if runners and sum(not rest.die.doubt for rest in tracker.dice if rest.die and not rest.hidden) == DICE:
        return True  # whatever else moves or is hidden is no die
    if any(_is_unread(rest, scan, seconds) for rest in tracker.lying):
        return False
    if not scan.occluded.any():  # what moves may be a shadow, or a die too blurred to find
        return quiet >= REST / 2 or rested >= DOUBTFUL_REST
    if not runners:  # only a throw is urgent
        return not any(rest.hidden for rest in tracker.dice) and (not hand_at_work or rested >= HANDLED_REST)
    return not hand_at_work or rested >= HIDDEN_REST or not _may_hide_a_die(scans, since)


def _is_rolling(tracker: Tracker, scan: Scan, rested: float) -> bool:
    """Whether a die is on its way, or has yet to be read."""
    dice = [trail.last for trail in tracker.in_view(scan) if trail.last.bold]
    if any(
        one.near_hand < HELD or (one.moving and one.under_hand < HELD and rested < HIDDEN_REST)
        for one in dice
    ):
        return True
    return bool(scan.loose) and rested < SPINNING_REST


def _is_being_taken(rest: Rest) -> bool:
    """Whether a hand has come for a thrown die, which lay for long enough to count."""
    return rest.hidden and rest.hand_when_missed >= TOUCHED and rest.seen - rest.since >= 2 * SETTLED


def _may_spin(rest: Rest, scan: Scan) -> bool:
    """A die that spins in step with the camera's frames seems to lie still, and is read in doubt."""
    moved = any(one.look for one in rest.trail.sightings)
    doubt = rest.die.doubt if rest.die and moved and not rest.hidden else None
    return doubt in (Doubt.COCKED, Doubt.MOVING) or (doubt not in (None, *SCENERY) and not scan.reached_in)


def _is_unread(rest: Rest, scan: Scan, seconds: float) -> bool:
    """Whether something rolled to a stop in which the reader sees no die yet, such as a spinning one."""
    return (
        not rest.die and seconds - rest.since < DOUBTFUL_REST and has_run(rest.trail, rest.place, scan.edge)
    )


def _counted_from(rest: Rest) -> float:
    return rest.doubted_since if rest.die and rest.die.doubt else rest.since


def _needs(rest: Rest, problem: bool, dice: Sequence[Rest]) -> float:
    doubt = rest.die and rest.die.doubt
    stack = any(other.die and other.die.doubt is Doubt.STACKED for other in dice)
    if doubt in (Doubt.MOVING, Doubt.COCKED) or (doubt is Doubt.COVERED and not stack):
        return BLURRED_REST
    return DOUBTFUL_REST if doubt or problem else FROZEN_REST if rest.stopped_dead else REST


def _may_hide_a_die(scans: Sequence[Scan], since: float) -> bool:
    """Whether some floor has been out of sight since the throw, or the hand is going on with it."""
    lately, long = (
        reduce(
            np.bitwise_and,
            (scan.hidden_floor for scan in scans if scan.seconds >= start),
            scans[-1].hidden_floor,
        )
        for start in (since - REST, since - LEANING)
    )
    if len(scans) > 1 and scans[-1].faces(scans[-1].hidden_floor) >= scans[-2].faces(scans[-2].hidden_floor):
        lately = scans[-1].hidden_floor
    return scans[-1].faces(lately & ~motion.grow(long, scans[-1].edge / 4)) > ROOM_FOR_A_DIE
