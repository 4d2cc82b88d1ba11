"""The sea chart behind everything: soundings, coasts, rhumb lines and a compass rose."""

import math
from functools import lru_cache

import cv2
import numpy as np
import pygame
from pygame import Surface

from kiosk.screens import svg
from vision.types import Array

_DEEP, _SHALLOW, _LAND = (7, 22, 36), (17, 56, 76), (34, 62, 68)
_SHORE, _SOUNDING, _RHUMB = (88, 100, 84), (26, 64, 82), (38, 64, 72)
_ROSE = (0.47, 0.5)  # as shares of the width and the height
_COARSE = 4  # the wash and the coasts are worked out at a quarter of the size
_SUBPIXEL = 4  # OpenCV takes coordinates with this many binary places


def _heights(width: int, height: int) -> Array:
    """A landscape that is under water in the middle, where the game is, and above 0 near the edges."""
    random = np.random.RandomState(11)
    xs, ys = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    land = (xs**2 + ys**2) * 0.75 - 0.95
    for cells, weight in ((5, 0.3), (11, 0.14), (23, 0.07), (47, 0.035)):
        shape = [max(2, cells * side // max(width, height)) for side in (height, width)]
        noise = random.standard_normal(shape).astype(np.float32)
        land += weight * cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    return np.asarray(land, np.float32)


@lru_cache(maxsize=2)  # too slow to draw to be let fall out of the common cache
def chart(size: tuple[int, int]) -> Surface:
    width, height = size
    land = _heights(width // _COARSE, height // _COARSE)
    depth = np.clip(1 + land[..., None] / 1.3, 0.15, 1)
    wash = np.array(_DEEP) + depth * (np.array(_SHALLOW) - _DEEP)
    wash += np.clip(land[..., None] * 30, 0, 1) * (np.array(_LAND) - wash)
    pixels = cv2.resize(wash.astype(np.uint8), size, interpolation=cv2.INTER_LINEAR)

    fine = cv2.resize(land, size, interpolation=cv2.INTER_LINEAR)
    for level, colour in ((-0.3, _SOUNDING), (-0.16, _SOUNDING), (-0.07, _SOUNDING), (0, _SHORE)):
        lines, _ = cv2.findContours((fine > level).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)
        cv2.polylines(pixels, lines, True, colour, 1, cv2.LINE_AA)

    x, y, reach = width * _ROSE[0], height * _ROSE[1], width + height
    for point in range(32):
        angle = point * math.tau / 32
        ends = np.array([(x, y), (x + reach * math.cos(angle), y + reach * math.sin(angle))]) * 2**_SUBPIXEL
        colour = _SOUNDING if point % 4 else _RHUMB
        cv2.polylines(pixels, [ends.astype(np.int32)], False, colour, 1, cv2.LINE_AA, _SUBPIXEL)

    surface = Surface(size, 0, 32)
    surface.blit(pygame.image.frombuffer(pixels.data, size, "RGB"), (0, 0))
    rose = svg.picture("compass", min(size) // 2, alpha=30)
    surface.blit(rose, rose.get_rect(center=(round(x), round(y))))
    return surface
