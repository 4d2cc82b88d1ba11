"""Compares a die's face with the pictures of this table's own dice that calibration kept."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vision.crops import Pyramid
from vision.read.classify import Classified
from vision.read.likeness import Pattern, face_picture, likeness
from vision.read.outputs import FOREIGN, MARKS
from vision.reading import Face
from vision.types import Array

_PLAUSIBLE = 0.001  # the classifier's chance of a face or a colour, below which it is not worth comparing
_READ, _MISREAD = 0.7, 0.3  # its chance of a face that it reads, and of one that it does not
_STEADY, _OFTEN = 0.85, 0.09  # its chance at a first sight, and the share of dice that may fall below it
_CLOSE = 0.95  # a likeness that leaves no room for another face


@dataclass(frozen=True, eq=False)
class Taught:
    """One picture of a face of one colour of die. It is `odd` if the classifiers need help to read it."""

    dice: str  # the name of its set
    face: Face
    dark: bool
    odd: bool
    picture: Array
    pattern: Pattern = field(init=False, repr=False)

    def __post_init__(self) -> None:
        # Made now, so that a game's first throws are read as quickly as the rest.
        object.__setattr__(self, "pattern", Pattern(self.picture))


def is_odd(dice: Sequence[Classified], face: Face) -> bool:
    """Whether the classifier cannot be trusted with this face, as these dice show it."""
    chances = np.array([die.marks[MARKS.index(face)] for die in dice])
    return bool(chances.min() < _MISREAD or np.median(chances) < _READ)


def with_unsteady_as_odd(faces: Sequence[Taught], dice: Sequence[Classified]) -> list[Taught]:
    """Also makes a face odd if a quick look often falters on these dice, as it does on see-through ones."""
    sights = defaultdict(list)
    for die in dice:
        sights[MARKS[die.marks[:FOREIGN].argmax()]].append(die.first_sight < _STEADY)
    unsteady = {face for face, faltered in sights.items() if np.mean(faltered) > _OFTEN}
    return [replace(one, odd=True) if one.face in unsteady else one for one in faces]


def template_fits(pyramid: Pyramid, die: Classified, taught: Sequence[Taught]) -> Array:
    """The best likeness to each mark on light dice and on dark ones, 2 x marks. 0 if it was not compared.

    The faces that the classifier finds plausible come first, with the odd ones, about which it can be sure
    and wrong. The rest are compared only if none of those is close.
    """
    fits = np.zeros((2, len(die.marks)))
    colours = (1 - die.darkness, die.darkness)
    faces = [face for face in taught if colours[face.dark] > _PLAUSIBLE]
    likely = [face for face in faces if face.odd or die.marks[MARKS.index(face.face)] > _PLAUSIBLE]
    picture = face_picture(pyramid, die)
    for group in (likely, [face for face in faces if face not in likely]):
        if fits.max() < _CLOSE:
            for face, fit in zip(group, likeness(picture, [face.pattern for face in group]), strict=True):
                place = int(face.dark), MARKS.index(face.face)
                fits[place] = max(fits[place], fit)
    return fits
