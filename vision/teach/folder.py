"""Learns a profile from a folder of pictures: `throws/*`, or `empty.jpg` and `teach/`, or both."""

from pathlib import Path
from statistics import median

import cv2

from vision.calibration.outline import find_tray, whole_picture
from vision.crops import Pyramid
from vision.dice_sets import NAMED_SETS, STANDARD, DiceSet
from vision.pictures import load_picture
from vision.profile import Profile
from vision.read.outputs import FOREIGN, MARKS
from vision.reader import Reader, read_picture
from vision.reading import DICE, Doubt, Face
from vision.teach.background import ThrowPicture, empty_tray, view_differs
from vision.teach.lesson import Lesson
from vision.types import Array, Image, VisionError

FEWEST_THROWS, MOST_THROWS = 5, 60
_LONGEST_SIDE = 1920  # pixels: larger pictures are shrunk, which bounds the memory and the profile's size
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", ".ppm", ".heic", ".heif")
_STRAYS = 0.1  # the share of thrown dice that may lie outside the outline before it is disbelieved
_PLAINLY = 0.95  # the classifier's chance of a face that says which set a throw is of


def from_folder(folder: Path) -> Profile:
    """Names may be in any letter case. Raises VisionError with one line that names the file and the cause."""
    inside = _listing(folder)
    empty_path = _pictures(folder).get("empty")
    thrown = "throws" in inside
    if not (thrown or empty_path):
        raise VisionError(f"{folder} has neither throws/ nor empty.jpg")
    shots = _shots(inside.get("teach", folder / "teach"), whole_sets=not thrown)
    throws = _throws(inside["throws"]) if thrown else {}
    empty = _empty(empty_path, throws) if empty_path else empty_tray([throw for throw, _ in throws.values()])
    lesson = Lesson(empty, _outline(empty, [throw for throw, _ in throws.values()]))
    sets = {name for _, own in throws.values() for name in own} or {name for name, _ in shots} or {STANDARD}
    for throw, own in throws.values():
        if len(could_be := own or sets) == 1:
            lesson.watch(next(iter(could_be)), throw.image)
    refusals = []
    for (dice, face), path in shots.items():
        image = _load(path)
        try:
            lesson.show(dice, face, image)
        except VisionError as error:
            refusals.append(f"{path.name}: {error}")
    if refusals:
        raise VisionError(f"{inside['teach']}: {'; '.join(refusals)}")
    return lesson.profile()


def _listing(folder: Path) -> dict[str, Path]:
    """Less the hidden files that a Mac or a phone leaves behind."""
    try:
        return {path.name.lower(): path for path in sorted(folder.iterdir()) if not path.name.startswith(".")}
    except OSError as error:
        raise VisionError(f"{folder}: {error.strerror}") from error


def _pictures(folder: Path) -> dict[str, Path]:
    return {path.stem.lower(): path for path in _listing(folder).values() if path.suffix.lower() in _SUFFIXES}


def _load(path: Path) -> Image:
    image = load_picture(path)
    zoom = _LONGEST_SIDE / max(image.shape[:2])
    return cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA) if zoom < 1 else image


def _shots(teach: Path, whole_sets: bool) -> dict[tuple[DiceSet, Face], Path]:
    """Beside throws, any shots will do. Alone, they must cover each set that they begin."""
    found = _pictures(teach) if whole_sets or teach.exists() else {}
    due = [
        (dice, face)
        for dice in NAMED_SETS
        if any(name.startswith(dice) for name in found)
        for face in dice.white
    ]
    paths = {(dice, face): path for dice, face in due if (path := found.get(f"{dice}-{face}".lower()))}
    if whole_sets and not due:
        examples = " or ".join(f"{dice}-1.jpg" for dice in NAMED_SETS)
        raise VisionError(f"{teach} has no shots, such as {examples}")
    if whole_sets and (missing := [f"{dice}-{face}.jpg" for dice, face in due if (dice, face) not in paths]):
        raise VisionError(f"{teach} lacks {', '.join(missing)}")
    return paths


def _throws(folder: Path) -> dict[Path, tuple[ThrowPicture, set[DiceSet]]]:
    """Each picture with its dice, and the sets of which it shows a face that no other set has."""
    paths = [path for path in _listing(folder).values() if path.suffix.lower() in _SUFFIXES]
    if not FEWEST_THROWS <= len(paths) <= MOST_THROWS:
        count = f"{len(paths)} picture{'' if len(paths) == 1 else 's'}"
        raise VisionError(
            f"{folder} has {count}: give from {FEWEST_THROWS} to {MOST_THROWS}, each of a throw"
        )
    images = {path: _load(path) for path in paths}
    for path, image in images.items():
        if image.shape != images[paths[0]].shape:
            raise VisionError(
                f"{path} is not the same size as {paths[0].name}: take all with one fixed camera"
            )
    throws = {path: _throw(image) for path, image in images.items()}
    with_dice = [throw for throw, _ in throws.values() if throw.dice]
    if not with_dice:
        raise VisionError(f"{folder}: no dice were found in any picture")
    if len(with_dice) < FEWEST_THROWS:
        raise VisionError(
            f"{folder}: only {len(with_dice)} of the pictures show dice, and {FEWEST_THROWS} must"
        )
    _check_one_view({path: throw for path, (throw, _) in throws.items()})
    return throws


def _throw(image: Image) -> tuple[ThrowPicture, set[DiceSet]]:
    reading, seen = read_picture(Pyramid(image), STANDARD)
    solid = [(die, one) for die, one in zip(reading.dice, seen, strict=True) if die.doubt is not Doubt.FAINT]
    plain = [MARKS[one.marks.argmax()] for _, one in solid if one.marks[:FOREIGN].max() > _PLAINLY]
    owners = ([dice for dice in NAMED_SETS if face in dice.faces] for face in plain)
    return ThrowPicture(image, [die for die, _ in solid]), {names[0] for names in owners if len(names) == 1}


def _check_one_view(pictures: dict[Path, ThrowPicture]) -> None:
    (first_path, first), *others = pictures.items()
    size = median(die.size for picture in pictures.values() for die in picture.dice)
    for path, picture in others:
        if view_differs(first, picture, size):
            raise VisionError(f"{path}: the camera or the tray has moved since {first_path.name}")


def _empty(path: Path, throws: dict[Path, tuple[ThrowPicture, set[DiceSet]]]) -> Image:
    empty = _load(path)
    if sum(not die.doubt for die in Reader().read(empty).dice) >= DICE - 1:
        raise VisionError(f"{path}: there are dice in the tray")
    if throws:
        first_path, (first, _) = next(item for item in throws.items() if item[1][0].dice)
        if empty.shape != first.image.shape:
            raise VisionError(f"{path} is not the same size as {first_path.name}")
        _check_one_view({first_path: first, path: ThrowPicture(empty, ())})
    return empty


def _outline(empty: Image, throws: list[ThrowPicture]) -> Array:
    """The tray's, unless no tray shows or the dice that were thrown lie outside it."""
    tray, dice = find_tray(empty), [die for throw in throws for die in throw.dice]
    if tray and sum(not tray.holds(die.x, die.y) for die in dice) <= _STRAYS * len(dice):
        return tray.outline
    return whole_picture(empty)
