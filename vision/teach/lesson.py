"""Collects what throws and shots show of one table's dice, and makes its profile."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.profile import Profile
from vision.read.change import depth_in_tray
from vision.read.classify import Classified
from vision.read.likeness import face_picture
from vision.read.pose import fit_level
from vision.read.templates import Taught, with_unsteady_as_odd
from vision.reader import Reader, read_picture
from vision.reading import DICE, Die, Doubt, Face, Reading
from vision.teach.shots import check_distinct, faces_in_shot
from vision.types import Array, Image, VisionError

_MOST_PICTURES = 5  # of one face and colour from throws: each makes every reading a little slower
_TILTED = 0.25  # the sine of an angle off level


@dataclass(frozen=True)
class _Learnt:
    flat: list[Classified]  # which give the size of a die, and what level looks like
    faces: list[Taught]


class Lesson:
    """Learns from `watch` and `show` in any order. Both raise VisionError for an unusable picture."""

    def __init__(self, empty: Image, outline: Array) -> None:
        self._empty, self._outline = empty, np.asarray(outline, float)
        self._throws: list[_Learnt] = []
        self._shots: dict[tuple[DiceSet, Face], _Learnt] = {}
        self._unclear: set[tuple[DiceSet, Face]] = set()

    def watch(self, dice: DiceSet, image: Image) -> None:
        """Learns from one ordinary throw of any number of dice. Only surely read faces are kept."""
        pyramid = Pyramid(image)
        self.learn(dice, pyramid, *self.read(dice, pyramid))

    def learn(self, dice: DiceSet, pyramid: Pyramid, reading: Reading, seen: list[Classified]) -> None:
        """As `watch`, for a throw that `read` has been given already."""
        pairs = list(zip(reading.dice, seen, strict=True))
        self._unclear |= {(dice, die.face) for die in reading.dice if die.doubt is Doubt.UNCLEAR}
        faces = [
            Taught(dice, die.face, die.colour == "black", False, face_picture(pyramid, one))
            for die, one in pairs
            if not die.doubt
        ]
        flat = [one for die, one in pairs if die.doubt in (None, Doubt.UNCLEAR, Doubt.COLOUR, Doubt.UNKNOWN)]
        self._throws.append(_Learnt(flat, faces))

    def show(self, dice: DiceSet, face: Face, image: Image) -> None:
        """Learns from a shot of five dice on this face, in place of what was known of it.

        A black die shows whatever it has on that side.
        """
        pyramid = Pyramid(image)
        reading, seen = self.read(dice, pyramid)
        unlikely = sorted(reading.dice, key=lambda die: -die.presence)[DICE:]
        seen = [
            one for die, one in zip(reading.dice, seen, strict=True) if not (die.doubt and die in unlikely)
        ]
        if len(seen) != DICE:
            raise VisionError(
                f"{len(seen)} {'die' if len(seen) == 1 else 'dice'} seen in the tray, not {DICE}"
            )
        self._shots[dice, face] = _Learnt(seen, faces_in_shot(pyramid, seen, dice, face, self._faces()))

    def unlearnt(self, dice: DiceSet) -> list[Face]:
        """The shots of this set that are still needed: of faces that have not come up, or were unclear."""
        known = [one for one in self._faces() if one.dice == dice]
        # A face that the classifier cannot read may have passed for any other in the throws.
        sure = set() if any(one.odd for one in known) else {one.face for one in known}
        sure -= {face for name, face in self._unclear if name == dice}
        lacking = [face for face in dice.white if not {face, dice.on_dark_die(face)} <= sure]
        return [face for face in lacking if (dice, face) not in self._shots]

    def profile(self) -> Profile:
        if not (faces := self._faces()):
            raise VisionError("no die could be read")
        check_distinct(faces, {dice: dice for dice, _ in self._shots})
        flat = self._flat()
        # Each die is first measured against the rest, so that a cocked one does not tip the level.
        off = fit_level(flat).lean_at(np.array([(die.x, die.y) for die in flat])) - [die.lean for die in flat]
        level = fit_level(flat, np.exp(-(((off**2).sum(1) / _TILTED**2) ** 2)))
        taught = tuple(with_unsteady_as_odd(faces, flat))
        return Profile(self._empty, self._outline, median(die.size for die in flat), taught, level)

    def _flat(self) -> list[Classified]:
        return [die for learnt in (*self._throws, *self._shots.values()) for die in learnt.flat]

    def _faces(self) -> list[Taught]:
        shown = [face for shot in self._shots.values() for face in shot.faces]
        replaced = {(one.dice, one.face) for one in shown}
        thrown = defaultdict(list)
        for one in (face for throw in self._throws for face in throw.faces):
            if (one.dice, one.face) not in replaced:
                thrown[one.dice, one.face, one.dark].append(one)
        return shown + [face for alike in thrown.values() for face in alike[:_MOST_PICTURES]]

    def read(self, dice: DiceSet, pyramid: Pyramid) -> tuple[Reading, list[Classified]]:
        """Reads the tray by its size and empty picture alone, and learns nothing."""
        if pyramid.image.shape != self._empty.shape:
            raise VisionError("the picture is not the same size as the one of the empty tray")
        sized: list[Classified] | list[Die] = self._flat() or [
            die
            for die in Reader().read(pyramid.image).dice
            if die.doubt is not Doubt.FAINT
            and depth_in_tray(die.x, die.y, Profile(self._empty, self._outline, die.size)) > -1
        ]
        if not sized:
            return Reading(), []
        profile = Profile(self._empty, self._outline, median(die.size for die in sized))
        return read_picture(pyramid, dice, profile)
