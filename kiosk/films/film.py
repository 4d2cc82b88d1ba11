"""A stretch of the camera's frames, compressed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np

from vision.types import Image, VisionError

Crop = tuple[int, int, int, int]  # left, top, width and height, in the camera's pixels

SLOW_MOTION = 3  # how many times slower than life an action replay runs
ACTION_SECONDS = 1.5


class FilmFrame(NamedTuple):
    """`jpeg` shows the `crop` of one frame, perhaps smaller. Frames of a still tray share one."""

    seconds: float
    crop: Crop
    jpeg: bytes


@dataclass(frozen=True)
class Film:
    frames: tuple[FilmFrame, ...]

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(map(len, {frame.jpeg for frame in self.frames}))

    def action(self) -> "Film":
        """The last `ACTION_SECONDS` in which anything moved, with no frame repeated."""
        moving = [next(alike) for _, alike in groupby(self.frames, key=lambda frame: frame.jpeg)]
        return Film(tuple(frame for frame in moving if frame.seconds >= moving[-1].seconds - ACTION_SECONDS))

    def pictures(self, backdrop: Image) -> Iterator[tuple[Image, float]]:
        """Each frame in its place on `backdrop`, which has the camera's size, and its time from the first.

        Raises VisionError for a frame that is damaged.
        """
        shown, picture = None, backdrop
        for seconds, crop, jpeg in self.frames:
            if (crop, jpeg) != shown:
                shown, picture = (crop, jpeg), _pasted(jpeg, crop, backdrop)
            yield picture, seconds - self.frames[0].seconds


def _pasted(jpeg: bytes, crop: Crop, backdrop: Image) -> Image:
    left, top, width, height = crop
    picture = backdrop.copy()
    place = picture[top : top + height, left : left + width]
    part = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if part is None or not place.size or place.shape[:2] != (height, width):
        raise VisionError("a frame of the film is damaged")
    place[:] = (
        part
        if part.shape == place.shape
        else cv2.resize(part, (width, height), interpolation=cv2.INTER_CUBIC)
    )
    return picture
