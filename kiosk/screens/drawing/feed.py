"""Part of a camera frame, at the size at which it is shown."""

from typing import NamedTuple

import cv2
import numpy as np
import pygame
from pygame import Surface

from kiosk.screens.drawing.strokes import Area
from kiosk.screens.drawing.theme import GOLD, NIGHT
from kiosk.table.view import Point
from vision.types import Image


class FramePart(NamedTuple):
    """`crop` of the picture called `key` is shown `size` pixels large, in the middle of `room`."""

    key: str
    crop: Area
    size: tuple[int, int]
    room: tuple[int, int]
    outline: tuple[Point, ...]
    line: int  # the outline's thickness


class ScaledFrame(NamedTuple):
    frame: Image
    image: Surface


def develop(shot: FramePart, frame: Image) -> ScaledFrame:
    left, top, width, height = shot.crop
    pixels = _resized(frame[top : top + height, left : left + width], shot.size)
    across, down = shot.room[0] - shot.size[0], shot.room[1] - shot.size[1]
    # What the frame leaves bare takes the colour of its edge, darkened: kinder than black bars.
    edge = [0.4 * shade for shade in cv2.mean(pixels[:, :1] if across > down else pixels[:1])]
    if len(shot.outline) > 2:
        corners = ((np.array(shot.outline) - (left, top)) * shot.size[0] / width).astype(np.int32)
        for colour, thickness in ((NIGHT, 2 * shot.line), (GOLD, shot.line)):
            cv2.polylines(pixels, [corners], True, colour[::-1], thickness, cv2.LINE_AA)
    margins = (down // 2, down - down // 2, across // 2, across - across // 2)
    pixels = cv2.copyMakeBorder(pixels, *margins, cv2.BORDER_CONSTANT, value=edge)
    return ScaledFrame(frame, pygame.image.frombuffer(pixels.data, shot.room, "BGR"))


def _resized(frame: Image, size: tuple[int, int]) -> Image:
    """Averaging a whole frame is slow and sampling it makes pips flicker, so sample at twice the size."""
    if frame.shape[1] > 2 * size[0]:
        frame = cv2.resize(frame, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_NEAREST)
    frame = cv2.resize(frame, size, interpolation=cv2.INTER_LINEAR)
    return frame if frame.ndim == 3 else cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR)
