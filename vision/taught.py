"""Recognises a pub's own faces by their likeness to the ones shown at calibration."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision import nets
from vision.crops import Pyramid
from vision.likeness import Pattern, face_picture, likeness
from vision.outputs import MARKS
from vision.reading import DiceSet, Face
from vision.sightings import Sighting
from vision.types import Array

_LIKE = 0.75  # the likeness at which a face may be a taught one
_GOOD = 0.87  # at which it probably is
_CLOSE = 0.93  # and at which nothing can be spoiling the picture
_WEIGHT = 8  # of the pictures against the classifier
_ODD = 0.3  # added to the chance of each odd face
_RIVAL = 0.2  # the chance of a second face that the pictures must clearly rule out
_MISTAKABLE = 1.5  # times as much left unexplained by that face as by the best


@dataclass(frozen=True, eq=False)
class Taught:
    """One picture of a face of one colour of die. It is `odd` if the classifier could not read it unaided."""

    dice: DiceSet
    face: Face
    dark: bool
    odd: bool
    picture: Array

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(self.picture)


def _of_its_colour(die: Sighting, taught: Sequence[Taught]) -> list[Taught]:
    return [face for face in taught if face.dark == (die.darkness > 0.5)]


def _fits(picture: Array, taught: Sequence[Taught]) -> Array:
    return likeness(picture, [face.pattern for face in taught])


def familiarity(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> float:
    """The likeness to the taught face that this is most like."""
    return float(_fits(face_picture(pyramid, die), _of_its_colour(die, taught)).max(initial=0))


def _unexplained(fit: Array) -> Array:
    """What a match leaves over tells a 5 from a 4, which it is very like."""
    return np.asarray(1.003 - fit)


def _log_odds(fit: Array) -> Array:
    return np.asarray(-_WEIGHT * np.log(_unexplained(fit)))


def taught_darkness(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> float:
    """The chance of a dark die, corrected by the taught faces."""
    if not 0.005 < die.darkness < 0.995 or len({face.dark for face in taught}) < 2:
        return die.darkness
    odds = _log_odds(_fits(face_picture(pyramid, die), taught))
    dark = np.array([face.dark for face in taught])
    return float(nets.chance(nets.log_odds(die.darkness) + odds[dark].max() - odds[~dark].max()))


def second_opinion(pyramid: Pyramid, die: Sighting, taught: Sequence[Taught]) -> Array:
    """The chance of each mark, corrected by what this pub's dice are known to look like."""
    alike = _of_its_colour(die, taught)
    if not alike:
        return die.marks
    picture = face_picture(pyramid, die)
    # The classifier may be sure and wrong about an odd face, and once in a while about any other.
    odd = sorted({MARKS.index(face.face) for face in alike if face.odd})
    named = [face for face in alike if MARKS.index(face.face) == die.marks.argmax()]
    if die.legible > 0.998 and not odd and _fits(picture, named).max(initial=0) > _CLOSE:
        return die.marks
    prior = die.marks + 3e-4
    prior[odd] += _ODD
    shown = [MARKS.index(face.face) for face in alike]
    fits = np.zeros(len(prior))
    np.maximum.at(fits, shown, _fits(picture, alike))
    # A mark that was never shown has no picture to be unlike, so a good match counts little against it.
    unshown = np.setdiff1d(range(len(prior)), shown)
    fits[unshown] = (
        _LIKE if fits.argmax() in odd else fits.max() - np.interp(fits.max(), (0.5, 0.85), (0, 0.1))
    )
    # The edge of a shadow spoils every match, and the least bad one then proves little.
    trust = np.interp(fits.max(), (0.8, _CLOSE), (0.4, 1))
    # With its outline in doubt, what the classifier read may be half of a top and half of a side.
    alone = die.real**2 * prior / prior.sum() + (1 - die.real**2) / len(prior)
    marks = trust * nets.shares(np.log(prior) + _log_odds(fits)) + (1 - trust) * alone
    best, left = int(marks.argmax()), _unexplained(fits)
    # A 3 that has lost a pip is a 2 in every picture, so only the players can tell.
    rivals = (prior > _RIVAL) & (left < _MISTAKABLE * left[best]) & (best not in odd)
    # Nor does the classifier get its way against a good match with another face.
    rivals |= fits > max(fits[best], _GOOD)
    marks[rivals] = np.maximum(marks[rivals], marks[best] / 4)
    return np.asarray(marks / marks.sum())
