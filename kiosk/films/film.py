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

    def on(self, backdrop: Image) -> Image:
        """In its place on a copy of `backdrop`. Raises VisionError if it is damaged."""
        left, top, width, height = self.crop
        picture = backdrop.copy()
        place = picture[top : top + height, left : left + width]
        part = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if part is None or not place.size or place.shape[:2] != (height, width):
            raise VisionError("a frame of the film is damaged")
        place[:] = (
            part
            if part.shape == place.shape
            else cv2.resize(part, (width, height), interpolation=cv2.INTER_CUBIC)
        )
        return picture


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
        for frame in self.frames:
            if (frame.crop, frame.jpeg) != shown:
                shown, picture = (frame.crop, frame.jpeg), frame.on(backdrop)
            yield picture, frame.seconds - self.frames[0].seconds
