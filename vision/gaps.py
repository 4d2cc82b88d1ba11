"""Finds dice that the detector missed because they lie flush with others and have no outline of their own."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.change import is_new
from vision.crops import Pyramid
from vision.profile import Profile
from vision.reading import DICE
from vision.sightings import LOOKS, Sighting, look, survivors
from vision.spots import Candidate
from vision.types import Array

_WAYS = 16  # round each die
_MOST = 32
_BARE = 0.3  # a place with less than this share of its neighbour's contrast has no face on it
_OTHER_COLOUR = 0.4  # in the logarithm of any channel
_SAME_LIGHT = 0.3  # the share that must have the colour: the rest may be marks, or in a shadow
_WORTH_ASKING = 0.15  # the chance of a die with a legible face
_WORTH_ASKING_IN_A_TRAY = 0.04  # where there is no print or pattern to mislead
_FILLED = 0.5
_LARGEST_PATCH = 300  # pixels across, so that a huge picture costs no more


class _Gap(NamedTuple):
    place: Candidate
    beside: Sighting
    boldness: float  # its contrast, against its neighbour's


def _patch(pyramid: Pyramid, x: float, y: float, side: float) -> Array:
    level, step = pyramid.level(side / _LARGEST_PATCH)
    pixels = max(2, round(side / step))
    return cv2.getRectSubPix(level, (pixels, pixels), (x / step, y / step)).reshape(-1, 3)


def _unlike(colours: Array, other: Array) -> Array:
    return np.asarray(np.abs(np.log((colours + 10.0) / (other + 10.0))).max(-1))


def _beside(pyramid: Pyramid, die: Sighting, dice: Sequence[Sighting]) -> Iterator[_Gap]:
    """Free places round a die that have its colour and some marks."""
    face = _patch(pyramid, die.x, die.y, 0.8 * die.size)
    body, contrast = np.median(face, 0), face.std(0).mean() + 1e-6
    size = min(die.size, float(np.median([one.size for one in dice])))
    for way in range(_WAYS):
        x, y = (1.04 * size * turn(way * math.tau / _WAYS) for turn in (math.cos, math.sin))
        gap = Candidate(die.x + x, die.y + y, size, 0.15)
        if _room(gap, dice) > 0.8:
            patch = _patch(pyramid, gap.x, gap.y, 0.7 * die.size)
            boldness = float(patch.std(0).mean() / contrast)
            if boldness > _BARE and np.mean(_unlike(patch[::3], body) < _OTHER_COLOUR) > _SAME_LIGHT:
                yield _Gap(gap, die, boldness)


def _room(place: Candidate | Sighting, dice: Sequence[Sighting]) -> float:
    """In edges of the smallest die, since one that lies flush seems too large."""
    return min(die.apart(place) for die in dice) / min(die.size for die in dice)


def _bare_colour(pyramid: Pyramid, empty: Pyramid, place: Candidate) -> Array:
    """What a place would look like now with nothing on it: as those nearby do that were like it."""
    before = np.median(_patch(empty, place.x, place.y, 0.7 * place.size), 0)
    now, then = (_patch(one, place.x, place.y, 5 * place.size)[::23] for one in (pyramid, empty))
    unlike = _unlike(then, before)
    return np.asarray(np.median(now[unlike <= np.quantile(unlike, 0.15) + 0.05], 0))


def _filled(pyramid: Pyramid, empty: Pyramid, gap: _Gap) -> float:
    """The share of a gap that has its neighbour's colour, where the tray has another."""
    die = gap.beside
    body = np.median(_patch(pyramid, die.x, die.y, 0.8 * die.size), 0)
    stands_out = float(_unlike(_bare_colour(pyramid, empty, gap.place), body))
    if stands_out < 0.25:
        return 0
    shares = []
    # The second square is further out than the side of a die can show.
    for reach, side in ((1, 0.7), (1.2, 0.4)):
        x, y = die.x + reach * (gap.place.x - die.x), die.y + reach * (gap.place.y - die.y)
        shares.append(
            np.mean(_unlike(_patch(pyramid, x, y, side * die.size), body) < min(0.3, stands_out / 2))
        )
    return float(min(shares))


def _promise(gap: Sighting) -> float:
    return gap.sharp * gap.legible


def _faces_in(
    pyramid: Pyramid, places: Sequence[_Gap], dice: Sequence[Sighting], least: float
) -> list[Sighting]:
    gaps: list[Sighting] = []
    for gap, _, _ in sorted(places, key=lambda place: -place.boldness):
        if len(gaps) < _MOST and all(other.apart(gap) > 0.25 * gap.size for other in gaps):
            gaps.append(Sighting(gap, gap.size))
    for looks, share in ((LOOKS[:1], 0.13), (LOOKS[1:2], 0.4), (LOOKS[2:], 1)):
        look(pyramid, gaps, looks)
        gaps = [gap for gap in gaps if _promise(gap) > share * least and _room(gap, dice) > 0.7]
    return sorted(survivors(gaps, 0), key=lambda gap: -_promise(gap))


def _suspect(
    pyramid: Pyramid, places: Sequence[_Gap], dice: Sequence[Sighting], profile: Profile
) -> list[Sighting]:
    """In a tray, a die's worth of its colour is suspect even with no face to be seen."""
    empty = Pyramid(profile.empty)
    filled = {gap.place: _filled(pyramid, empty, gap) for gap in places if _room(gap.place, dice) > 0.88}
    place = max(filled, key=filled.__getitem__, default=None)
    if place is None or filled[place] < _FILLED:
        return []
    # Its face is only a guess, but the table needs one to offer.
    suspect = Sighting(place, place.size)
    look(pyramid, [suspect], LOOKS[:1])
    suspect.x, suspect.y, suspect.strength = place.x, place.y, 0.0
    return [suspect]


def overlooked(pyramid: Pyramid, dice: Sequence[Sighting], profile: Profile | None) -> list[Sighting]:
    """No more than would make up a set. A row can hide a second die behind the first that is found."""
    found: list[Sighting] = []
    newest = list(dice)
    while newest and len(known := [*dice, *found]) < DICE:
        places = [gap for die in newest for gap in _beside(pyramid, die, known)]
        if profile:
            places = [gap for gap in places if is_new(gap.place.x, gap.place.y, pyramid.image, profile, 0.5)]
        least = _WORTH_ASKING_IN_A_TRAY if profile else _WORTH_ASKING
        newest = _faces_in(pyramid, places, known, least)[: DICE - len(known)]
        found += newest or (_suspect(pyramid, places, known, profile) if profile else [])
    return found
