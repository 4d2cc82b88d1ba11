"""Turns rests into the numbers that the fitted model weighs. Training uses the very same code."""

from collections.abc import Sequence
from math import hypot, inf, log1p
from typing import NamedTuple

import numpy as np

from vision.reading import Die, Doubt
from vision.types import Array
from vision.watch.looks import Glimpse
from vision.watch.scan import HELD
from vision.watch.tracker import has_run
from vision.watch.tracks import Rest, Sighting

MOST_LOOKS, MOST_STRAYS = 10, 4  # for each die: the latest of its own, and the nearest of lost trails
STRAY_REACH = 5.0  # die edges
CAMERA_HEIGHT = 27.0  # die edges, as a rule
LOOK_WIDTH, OWN_WIDTH, PAIR_WIDTH = 25, 18, 27
RAN = OWN_WIDTH - 1  # the column that says whether a die was seen on its way, free of the fingers
# The columns of each that rest on the mask of hands, which misses a hand of the table's own colour.
HAND_COLUMNS = (13, 14), (0, 2, 7, 8), (6,)


class OriginEvidence(NamedTuple):
    """A row for each new rest. `pairs` has a column for each earlier one."""

    looks: Array  # rests x looks x LOOK_WIDTH, padded with zeros. The first number of a look is 1
    own: Array  # rests x OWN_WIDTH
    pairs: Array  # rests x earlier x PAIR_WIDTH. The first number is 1 if they can be one die


def gather(new: Sequence[Rest], earlier: Sequence[Rest], edge: float) -> OriginEvidence:
    looks = np.zeros((len(new), MOST_LOOKS + MOST_STRAYS, LOOK_WIDTH), np.float32)
    pairs = np.zeros((len(new), len(earlier), PAIR_WIDTH), np.float32)
    for row, rest in enumerate(new):
        for column, numbers in enumerate(_looks(rest, edge)):
            looks[row, column] = numbers
        for column, other in enumerate(earlier):
            if other is not rest and other.since < rest.since and other.seen <= rest.rereads[0]:
                pairs[row, column] = _pair(other, rest, new, earlier, edge)
    own = np.array([_own(rest, edge) for rest in new], np.float32).reshape(len(new), OWN_WIDTH)
    return OriginEvidence(looks, own, pairs)


def _die(rest: Rest) -> Die:
    assert rest.die
    return rest.die


def _looks(rest: Rest, edge: float) -> list[list[float]]:
    sightings = rest.trail.sightings
    neighbours = zip(sightings, [None, *sightings], [*sightings[1:], None], strict=False)
    steps = [step for step in neighbours if step[0].look]
    strays = sorted(
        (
            one
            for one in rest.strays
            if abs(one.place - rest.place) < STRAY_REACH * edge and one.seconds < rest.since
        ),
        key=lambda one: abs(one.place - rest.place),
    )
    return [
        *(_look(*step, rest, edge, own=True) for step in steps[-MOST_LOOKS:]),
        *(_look(one, None, None, rest, edge, own=False) for one in strays[:MOST_STRAYS]),
    ]


def _look(
    one: Sighting, before: Sighting | None, after: Sighting | None, rest: Rest, edge: float, *, own: bool
) -> list[float]:
    look = one.look
    assert look
    coming, going = _velocity(before, one) / edge, _velocity(one, after) / edge
    # A sliding die goes straight and slows evenly. The top of a rolling one swerves and lurches.
    change = (going - coming) * coming.conjugate() / abs(coming) if coming and going else 0j
    turn, away = _turn(one, rest.look, rest.place, edge), one.place - rest.place
    # The camera's true height moves the turn along the die's way, and never across it.
    along_the_way = turn * away.conjugate() / abs(away) if away else 0j
    return [
        1,
        own,
        3 * abs(turn),
        5 * min(look.lean_error, 0.5),
        3 * (look.tilt - rest.look.tilt),
        look.flat,
        look.cocked,
        look.moving,
        look.covered,
        look.not_a_die,
        float(look.marks @ rest.look.marks),
        float(look.marks.max()),
        one.bold,
        2 * one.near_hand,
        2 * one.under_hand,
        log1p(abs(one.place - rest.place) / edge),
        log1p(abs(coming or going)) / 2,
        log1p(abs(change.imag)) / 2,
        log1p(max(change.real, 0)) / 2,
        3 * abs(_turn(one, before.look, before.place, edge)) if before and before.look else 0,
        before is None,
        min(max(rest.since - one.seconds, 0.0), 1.0),
        3 * along_the_way.real,
        3 * abs(along_the_way.imag),
        abs(turn) / hypot(look.lean_error, rest.look.lean_error) / 2,
    ]


def _turn(one: Sighting, other: Glimpse, place: complex, edge: float) -> complex:
    """The change of lean since another look at `place`, less what a die that only slid would show."""
    assert one.look
    return one.look.lean - other.lean - (one.place - place) / edge / CAMERA_HEIGHT


def _velocity(one: Sighting | None, other: Sighting | None) -> complex:
    return (other.place - one.place) / max(other.seconds - one.seconds, 0.01) if one and other else 0j


def _own(rest: Rest, edge: float) -> list[float]:
    die, moving = _die(rest), [one for one in rest.trail.sightings if one.moving]
    free = [one for one in moving if one.near_hand < HELD and one.bold]
    return [
        rest.uncovered,
        rest.unwatched,
        2 * rest.near_hand,
        bool(free),
        log1p(max((abs(one.place - rest.place) for one in free), default=0) / edge),
        log1p(max((abs(one.place - rest.place) for one in moving), default=0) / edge),
        2 * min(free[-1].seconds - free[0].seconds, 0.6) if free else 0,
        2 * moving[-1].near_hand if moving else 0,
        2 * min((one.near_hand for one in moving), default=0.5),
        rest.trail.source is not None,
        die.doubt is None,
        die.doubt in (Doubt.FAINT, Doubt.UNKNOWN),
        not die.flat,
        die.confidence,
        4 * max(1 - rest.room, 0),
        rest.look.not_a_die,
        float(rest.look.marks[-1]),
        has_run(rest.trail, rest.place, edge),
    ]


def _same_face(one: Die, other: Die) -> float:
    chances = dict(other.guesses)
    return sum(chance * chances.get(face, 0.0) for face, chance in one.guesses)


def _soon(seconds: float) -> float:
    """A time as a number from -1 to 1, which tells fractions of a second apart."""
    return seconds / (abs(seconds) + 0.4) if abs(seconds) < inf else np.sign(seconds)


def _pair(old: Rest, rest: Rest, new: Sequence[Rest], earlier: Sequence[Rest], edge: float) -> list[float]:
    apart, same_face = abs(old.place - rest.place) / edge, _same_face(_die(old), _die(rest))
    moving = [one for one in rest.trail.sightings if one.moving]
    started = moving[0].seconds if moving else rest.since
    passing = [
        abs(one.place - old.place) / edge for one in moving if old.seen <= one.seconds <= old.missed + 0.15
    ]
    elsewhere = sum(one.seconds <= old.seen and abs(one.place - old.place) > edge for one in moving)
    since_missed = [one for one in moving if one.seconds >= old.missed]
    leans = [abs(_turn(one, rest.look, rest.place, edge)) for one in since_missed if one.look]
    rivals = [other for other in new if other not in (rest, old) and other.since > old.seen]
    strikers = [
        abs(one.place - old.place) / edge
        for other in rivals
        for one in other.trail.sightings
        if one.moving and one.bold and old.seen - 0.1 <= one.seconds <= old.missed
    ]
    return [
        1,
        log1p(apart),
        1 / (1 + 4 * apart),
        same_face,
        abs(_die(old).darkness - _die(rest).darkness),
        old.emptied < inf,
        2 * old.hand_when_missed,
        old.struck,
        1 / (1 + min(strikers, default=inf)),
        old.hand_left < started,
        _soon(rest.since - old.missed),
        _soon(rest.since - old.emptied),
        _soon(started - old.missed),
        _soon(started - old.emptied),
        _soon(old.emptied - old.missed),
        rest.trail.source is old,
        1 / (1 + min(passing, default=inf)),
        min(elsewhere, 2),
        3 * max(leans, default=0),
        log1p(max((abs(one.place - old.place) for one in since_missed), default=0) / edge),
        not old.track,
        not _die(old).flat,
        _die(old).doubt is not None,
        min(sum(abs(other.place - old.place) < apart * edge for other in rivals), 2),
        min(sum(_same_face(_die(old), _die(other)) for other in rivals), 1),
        any(other.trail.source is old for other in rivals),
        min(sum(abs(other.missed - old.missed) < 0.5 for other in earlier) - 1, 4) / 4,
    ]
