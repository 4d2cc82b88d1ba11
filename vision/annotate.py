"""Marks a reading on its picture, so that a person can see what the reader saw."""

from pathlib import Path

import cv2

from vision.files import write_atomically
from vision.reading import Reading
from vision.types import Image, VisionError

_SURE, _UNSURE = (90, 230, 90), (0, 190, 255)


def annotate(image: Image, reading: Reading) -> Image:
    marked = image.copy()
    for die in reading.dice:
        colour, radius = _UNSURE if die.doubt else _SURE, round(die.size * 0.8)
        cv2.circle(marked, (round(die.x), round(die.y)), radius, colour, max(1, radius // 16), cv2.LINE_AA)
        text = f"{die.label} {die.doubt or ''}"
        _write(
            marked,
            text,
            (round(die.x) - radius // 2, round(die.y) - radius - 4),
            max(0.5, die.size / 70),
            colour,
        )
    if reading.reason:
        scale = max(0.5, image.shape[1] / 1400)
        _write(marked, reading.reason, (8, round(32 * scale)), scale, _UNSURE)
    return marked


def _write(image: Image, text: str, at: tuple[int, int], scale: float, colour: tuple[int, int, int]) -> None:
    for shade, offset in (((0, 0, 0), max(1, round(scale * 2))), (colour, 0)):
        place = (at[0] + offset, at[1] + offset)
        cv2.putText(
            image, text, place, cv2.FONT_HERSHEY_SIMPLEX, scale, shade, max(1, round(scale * 2)), cv2.LINE_AA
        )


def save_picture(path: Path, image: Image) -> None:
    try:
        write_atomically(path, cv2.imencode(path.suffix, image)[1].tobytes())
    except OSError as error:
        raise VisionError(f"{path}: cannot be saved: {error.strerror}") from error
