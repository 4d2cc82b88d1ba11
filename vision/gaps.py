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
_WORTH_ASKING = 0.15  # the chance of a die with a legible face
_FILLED = 0.55
_LARGEST_PATCH = 300  # pixels across, so that a huge picture costs no more


class _Gap(NamedTuple):
    place: Candidate
    boldness: float  # its contrast, against its neighbour's
    filled: float  # the share of it that has its neighbour's colour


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
    floor = np.median(_patch(pyramid, die.x, die.y, 6 * die.size)[::23], 0)
    stands_out = float(_unlike(floor, body))
    for way in range(_WAYS):
        x, y = (die.size * turn(way * math.tau / _WAYS) for turn in (math.cos, math.sin))
        gap = Candidate(die.x + 1.04 * x, die.y + 1.04 * y, die.size, 0.15)
        room = min(one.apart(gap) for one in dice) / die.size
        if room < 0.8:
            continue
        patch = _patch(pyramid, gap.x, gap.y, 0.7 * die.size)
        boldness = float(patch.std(0).mean() / contrast)
        if boldness > _BARE and _unlike(np.median(patch, 0), body) < _OTHER_COLOUR:
            # Further out than the side of a die can show.
            beyond = _patch(pyramid, die.x + 1.25 * x, die.y + 1.25 * y, 0.4 * die.size)
            share = min(np.mean(_unlike(part, body) < min(0.3, stands_out / 2)) for part in (patch, beyond))
            yield _Gap(gap, boldness, float(share) if room > 0.88 and stands_out > 0.25 else 0)


def _promise(gap: Sighting) -> float:
    return gap.sharp * gap.legible


def overlooked(pyramid: Pyramid, dice: Sequence[Sighting], profile: Profile | None) -> list[Sighting]:
    """No more than would make up a set. In a tray, a die's worth of its colour is suspect in itself."""
    if len(dice) >= DICE:
        return []
    places = [gap for die in dice for gap in _beside(pyramid, die, dice)]
    if profile:
        places = [gap for gap in places if is_new(gap.place.x, gap.place.y, pyramid.image, profile, 0.5)]
    gaps: list[Sighting] = []
    for gap, _, _ in sorted(places, key=lambda place: -place.boldness):
        if len(gaps) < _MOST and all(other.apart(gap) > 0.25 * gap.size for other in gaps):
            gaps.append(Sighting(gap, gap.size))
    for looks, least in ((LOOKS[:1], 0.02), (LOOKS[1:2], 0.06), (LOOKS[2:], _WORTH_ASKING)):
        look(pyramid, gaps, looks)
        gaps = [
            gap
            for gap in gaps
            if _promise(gap) > least and all(gap.apart(die) > 0.7 * die.size for die in dice)
        ]
    fullest = max(places, key=lambda place: place.filled, default=None)
    if not gaps and profile and fullest and fullest.filled > _FILLED:
        # Its face is only a guess, but the table needs one to offer.
        suspect = Sighting(fullest.place, fullest.place.size)
        look(pyramid, [suspect], LOOKS[:1])
        suspect.x, suspect.y, suspect.strength = fullest.place.x, fullest.place.y, 0.0
        return [suspect]
    return sorted(survivors(gaps, 0), key=lambda gap: -_promise(gap))[: DICE - len(dice)]
