"""Checks a shot of five dice on one face, and keeps its pictures of that face."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.read.classify import Classified
from vision.read.likeness import face_picture, likeness
from vision.read.outputs import FOREIGN, MARKS
from vision.read.templates import Taught, is_odd
from vision.reading import Face
from vision.types import VisionError

_PLAINLY = 0.95  # so sure must the classifier be of another face before the operator is contradicted
_SAME_FACE = 0.6  # the least likeness between two dice that show one face
_DISTINCT = 0.975  # the likeness below which a worn face is not simply another
_TWINS = 0.99  # the likeness at which two faces cannot be told apart


def faces_in_shot(
    pyramid: Pyramid, seen: Sequence[Classified], dice: DiceSet, face: Face, known: Sequence[Taught]
) -> list[Taught]:
    """A picture of the face on each die. Raises VisionError if they show something else."""
    dark = [die for die in seen if die.darkness > 0.5]
    if dice.black and not dark:
        # Under glare the black die may look only somewhat darker than the rest.
        *_, second, darkest = sorted(seen, key=lambda die: die.darkness)
        dark = [darkest] if darkest.darkness > max(0.05, 20 * second.darkness) else []
    if dice.black and len(dark) != 1:
        raise VisionError(f"{len(dark)} black dice seen, where a set of {dice.noun} has one")
    faces = []
    for is_dark, group in ((False, [die for die in seen if die not in dark]), (True, dark)):
        if group:
            due = dice.on_dark_die(face) if is_dark else face
            alike = [one for one in known if (one.dice, one.dark) == (dice, is_dark)]
            faces += _of_one_colour(pyramid, group, dice, due, is_dark, alike)
    return faces


def check_distinct(faces: Sequence[Taught], sets: Mapping[str, DiceSet]) -> None:
    """Raises VisionError if a face that the classifier cannot read looks just like another."""
    for odd in (taught for taught in faces if taught.odd):
        others = [
            one for one in faces if (one.dice, one.dark) == (odd.dice, odd.dark) and one.face != odd.face
        ]
        for other, score in zip(others, likeness(odd.picture, [one.pattern for one in others]), strict=True):
            if score > _TWINS:
                shot = sets[odd.dice].on_white_die(odd.face)
                raise VisionError(f"{odd.dice}-{shot}: the {odd.face} looks the same as the {other.face}")


def _is_worn(face: Taught, shown: Face, shot: Sequence[Taught], known: Sequence[Taught]) -> bool:
    """Whether a die that reads as `shown` is a worn `face`, such as a 3 with a faded pip.

    It is, if it is far more like the others in its shot than like the taught pictures of `shown`.
    """
    if not (shown.isdigit() and face.face.isdigit() and shown < face.face):
        return False
    fellows, real = (
        likeness(face.picture, [one.pattern for one in others]).max(initial=0)
        for others in ([one for one in shot if one is not face], [one for one in known if one.face == shown])
    )
    return bool(0 < real < _DISTINCT and 1 - real > 1.7 * (1 - fellows))


def _of_one_colour(
    pyramid: Pyramid, group: list[Classified], dice: DiceSet, due: Face, dark: bool, known: Sequence[Taught]
) -> list[Taught]:
    """One face, as each die of one colour shows it: wear and light differ from die to die."""
    # An emblem may resemble a letter or a single pip. Anything else read with confidence is a mistake.
    allowed: set[Face] = {due, "1", "V", "X"} if due == "star" else {due}
    if not dice.black and due in ("1", "6") and len(group) > 1:
        allowed.add("star")  # a maker's badge in place of the pips
    faces = [Taught(dice, due, dark, False, face_picture(pyramid, die)) for die in group]
    plain = {
        face: MARKS[die.marks[:FOREIGN].argmax()]
        for face, die in zip(faces, group, strict=True)
        if die.marks[:FOREIGN].max() > _PLAINLY
    }
    misread = {face: shown for face, shown in plain.items() if shown not in allowed}
    # A classifier that can read few of these dice is in no position to contradict the operator.
    if 2 * len(plain) > len(group) and not all(
        _is_worn(face, shown, faces, known) for face, shown in misread.items()
    ):
        shown, count = Counter(misread.values()).most_common(1)[0]
        raise VisionError(f"{'a die shows' if count == 1 else f'{count} dice show'} {shown}, not {due}")
    if not is_odd(group, due):
        return faces
    scores = np.array([likeness(face.picture, [one.pattern for one in faces]) for face in faces])
    if scores[:, scores.sum(0).argmax()].min() < _SAME_FACE:
        raise VisionError(f"the dice do not all show the same face, which should be {due}")
    return [replace(face, odd=True) for face in faces]
