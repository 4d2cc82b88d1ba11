"""Learns a table's profile from its empty tray and a shot of five dice on each face."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision.calibration.outline import find_outline
from vision.crops import CROP, Pyramid
from vision.level import fit_level
from vision.likeness import face_picture, likeness
from vision.outputs import FOREIGN, MARKS
from vision.pictures import load_picture
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import DICE, DiceSet, Face
from vision.sifting import is_faint
from vision.sightings import Sighting
from vision.taught import Taught
from vision.types import Array, Image, VisionError

# The shots of each set, in order. In the Airships shot of 1s, the black die shows its star.
SHOTS: dict[DiceSet, tuple[Face, ...]] = {
    "standard": ("1", "2", "3", "4", "5", "6"),
    "airships": ("1", "2", "3", "4", "V", "X"),
}
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_PLAINLY = 0.95  # so sure must the classifier be of another face before the operator is contradicted
_READ = 0.7  # a face that most dice show less clearly than this is odd
_BLANK = 6  # grey levels of spread across a face
_DISTINCT = 0.975  # the likeness below which a worn face is not simply another
_TWINS = 0.99  # the likeness at which two faces cannot be told apart


@dataclass(frozen=True)
class _Shot:
    dice: list[Sighting]
    faces: list[Taught]


class Lesson:
    """Collects shots. Showing a face again replaces its earlier shot."""

    def __init__(self, empty: Image, outline: Array) -> None:
        self._empty, self._outline = empty, np.asarray(outline, float)
        self._shots: dict[tuple[DiceSet, Face], _Shot] = {}

    def show(self, dice: DiceSet, face: Face, image: Image) -> None:
        """Learns from one shot, or raises VisionError with what is wrong with it."""
        if image.shape != self._empty.shape:
            raise VisionError("the picture is not the same size as the one of the empty tray")
        pyramid = Pyramid(image)
        size = self._die_size() if self._shots else self._measure(pyramid)
        seen = Reader(dice, Profile(self._empty, self._outline, size)).sight(pyramid)[0] if size else []
        if len(seen) > DICE:
            seen = [die for die in seen if not (is_faint(pyramid, die, ()) or _is_blank(pyramid, die))]
        if len(seen) != DICE:
            raise VisionError(
                f"{len(seen)} {'die' if len(seen) == 1 else 'dice'} seen in the tray, not {DICE}"
            )
        dark = [die for die in seen if die.darkness > 0.5]
        if dice == "airships" and not dark:
            # Under glare the black die may look only somewhat darker than the rest.
            *_, second, darkest = sorted(seen, key=lambda die: die.darkness)
            dark = [darkest] if darkest.darkness > max(0.05, 20 * second.darkness) else []
        if dice == "airships" and len(dark) != 1:
            raise VisionError(f"{len(dark)} black dice seen, where Airships has one")
        faces = []
        for is_dark, group in ((False, [die for die in seen if die not in dark]), (True, dark)):
            if group:
                due: Face = "star" if is_dark and (dice, face) == ("airships", "1") else face
                known = [
                    one
                    for shot in self._shots.values()
                    for one in shot.faces
                    if (one.dice, one.dark) == (dice, is_dark)
                ]
                faces += _learn(pyramid, group, dice, due, is_dark, known)
        self._shots[dice, face] = _Shot(seen, faces)

    def profile(self) -> Profile:
        if not self._shots:
            raise VisionError("no dice were shown")
        faces = [taught for shot in self._shots.values() for taught in shot.faces]
        for odd in (taught for taught in faces if taught.odd):
            alike = [one for one in faces if (one.dice, one.dark) == (odd.dice, odd.dark)]
            others = [one for one in alike if one.face != odd.face]
            scores = likeness(odd.picture, [other.pattern for other in others])
            for other, score in zip(others, scores, strict=True):
                if score > _TWINS:
                    shot = "1" if odd.face == "star" else odd.face
                    raise VisionError(f"{odd.dice}-{shot}: the {odd.face} looks the same as the {other.face}")
        return Profile(self._empty, self._outline, self._die_size(), tuple(faces), fit_level(self._dice()))

    def _dice(self) -> list[Sighting]:
        return [die for shot in self._shots.values() for die in shot.dice]

    def _die_size(self) -> float:
        return float(np.median([die.size for die in self._dice()]))

    @staticmethod
    def _measure(pyramid: Pyramid) -> float | None:
        sizes = [die.size for die in Reader().sight(pyramid)[0]]
        return float(np.median(sizes)) if sizes else None


def _is_blank(pyramid: Pyramid, die: Sighting) -> bool:
    """A hard shadow is as square as a die, but has no marks."""
    middle = face_picture(pyramid, die)[CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
    return bool(die.legible < 0.5 and middle.std() < _BLANK)


def _is_worn(face: Taught, shown: Face, shot: Sequence[Taught], known: Sequence[Taught]) -> bool:
    """A 3 with a faded pip reads as a 2. But it is far more like the other 3s than the taught 2s."""
    if not (shown.isdigit() and face.face.isdigit() and shown < face.face):
        return False
    fellows, real = (
        likeness(face.picture, [one.pattern for one in others]).max(initial=0)
        for others in ([one for one in shot if one is not face], [one for one in known if one.face == shown])
    )
    return bool(0 < real < _DISTINCT and 1 - real > 1.7 * (1 - fellows))


def _learn(
    pyramid: Pyramid, group: list[Sighting], dice: DiceSet, due: Face, dark: bool, known: Sequence[Taught]
) -> list[Taught]:
    """One face, as each die of one colour shows it: wear and light differ from die to die."""
    # An emblem may resemble a letter or a single pip. Anything else read with confidence is a mistake.
    allowed: set[Face] = {due, "1", "V", "X"} if due == "star" else {due}
    if dice == "standard" and due in ("1", "6") and len(group) > 1:
        allowed.add("star")  # a maker's badge in place of the pips
    faces = [Taught(dice, due, dark, False, face_picture(pyramid, die)) for die in group]
    misread = {
        face: shown
        for face, die in zip(faces, group, strict=True)
        if die.legible > _PLAINLY and (shown := MARKS[die.marks[:FOREIGN].argmax()]) not in allowed
    }
    if not all(_is_worn(face, shown, faces, known) for face, shown in misread.items()):
        shown, count = Counter(misread.values()).most_common(1)[0]
        raise VisionError(f"{'a die shows' if count == 1 else f'{count} dice show'} {shown}, not {due}")
    if not misread and 2 * sum(bool(die.marks[MARKS.index(due)] > _READ) for die in group) > len(group):
        return faces
    scores = np.array([likeness(face.picture, [one.pattern for one in faces]) for face in faces])
    if scores[:, scores.sum(0).argmax()].min() < 0.6:
        raise VisionError(f"the dice do not all show the same face, which should be {due}")
    return [replace(face, odd=True) for face in faces]


def _pictures_in(folder: Path) -> dict[str, Path]:
    try:
        return {
            path.stem.lower(): path for path in sorted(folder.iterdir()) if path.suffix.lower() in _SUFFIXES
        }
    except OSError as error:
        raise VisionError(f"{folder}: {error.strerror}") from error


def from_folder(folder: Path) -> Profile:
    """From `empty.jpg` and `teach/<dice>-<face>.jpg`, in any letter case. A whole set may be left out."""
    empty_path = _pictures_in(folder).get("empty")
    if not empty_path:
        raise VisionError(f"{folder / 'empty.jpg'} is missing")
    teach = next((path for path in folder.iterdir() if path.name.lower() == "teach"), folder / "teach")
    found = _pictures_in(teach)
    due = [
        (dice, face) for dice in SHOTS if any(name.startswith(dice) for name in found) for face in SHOTS[dice]
    ]
    if not due:
        raise VisionError(f"{teach} has no shots, such as standard-1.jpg or airships-1.jpg")
    missing = [f"{dice}-{face}.jpg" for dice, face in due if f"{dice}-{face}".lower() not in found]
    if missing:
        raise VisionError(f"{teach} lacks {', '.join(missing)}")
    empty = load_picture(empty_path)
    if sum(not die.doubt for die in Reader().read(empty).dice) >= DICE - 1:
        raise VisionError(f"{empty_path}: there are dice in the tray")
    try:
        lesson = Lesson(empty, find_outline(empty))
    except VisionError as error:
        raise VisionError(f"{empty_path}: {error}") from error
    refusals = []
    for dice, face in due:
        path = found[f"{dice}-{face}".lower()]
        image = load_picture(path)
        try:
            lesson.show(dice, face, image)
        except VisionError as error:
            refusals.append(f"{path.name}: {error}")
    if refusals:
        raise VisionError(f"{teach}: {'; '.join(refusals)}")
    return lesson.profile()
