"""A hand and its sleeve, seen from above."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.synthetic.camera import Camera
from vision.synthetic.light import Light
from vision.synthetic.paint import Paint, flat_turn, soften, stroke
from vision.types import Array

# For the four fingers: how far across the hand each starts, and its length.
_FINGERS = ((-1.6, 3.9), (-0.55, 4.4), (0.55, 4.1), (1.55, 3.2))


@dataclass(frozen=True)
class Hand:
    """`x` and `y` are where the fingertips pinch; the arm lies behind, in the direction `bearing`."""

    x: float
    y: float
    height: float = 2.0
    bearing: float = 90.0  # degrees; 90 reaches in from the bottom of the picture
    curl: float = 0.5  # 0 is flat and spread, 1 a fist
    size: float = 1.0
    left: bool = False
    skin: Paint = (0.52, 0.62, 0.82)
    sleeve: Paint | None = (0.35, 0.22, 0.16)

    def limbs(self) -> list[tuple[Array, float]]:
        """Lines in the world with their widths: the sleeve first, then bare parts from the wrist out."""
        reach = 1 - 0.72 * self.curl
        knuckles = 4.2 * reach
        parts: list[tuple[list[tuple[float, float]], float]] = [
            ([(knuckles + 6.5, 0), (knuckles + 40, 0)], 4.4),
            ([(knuckles + 3, 0), (knuckles + 40, 0)], 3.3),
        ]
        parts += [([(knuckles + 1, side), (knuckles + 3.2, side * 0.6)], 2.6) for side in (-0.9, 0.9)]
        thumb = (knuckles - 0.6 - self.curl, -3.9 + 2 * self.curl)
        parts.append(([(knuckles + 3.2, -1.3), (knuckles + 1.2, -2.9), thumb], 1.2))
        for across, length in _FINGERS:
            tip = (knuckles - length * reach, across * (1.55 - 0.75 * self.curl))
            parts.append(([(knuckles + 0.4, across), tip], 1.02))
        turned = flat_turn(np.radians(self.bearing))
        limbs = []
        for line, width in parts:
            flat = np.array(line) * (1, -1 if self.left else 1) * self.size @ turned + (self.x, self.y)
            limbs.append((np.column_stack([flat, np.full(len(flat), self.height)]), width * self.size))
        return limbs


def hand_layers(hand: Hand, camera: Camera, light: Light) -> tuple[Array, Array, Array]:
    """Colours from 0 to 255, cover and shadow, over the whole picture at a reduced size."""
    shrink = max(1.0, camera.die_size / 14)
    shape = round(camera.height / shrink), round(camera.width / shrink)
    size = camera.size_at(np.array([hand.x, hand.y, hand.height])) / shrink
    cover, shadow, sleeve, bulge, nails = (np.zeros(shape, np.uint8) for _ in range(5))
    fall = np.array([*light.towards, 1.0]) * hand.height
    for number, (line, width) in enumerate(hand.limbs()):
        if number == 0 and hand.sleeve is None:
            continue
        seen = (camera.project(line) + 0.5) / shrink - 0.5
        stroke(cover if number else sleeve, seen, width * size)
        stroke(shadow, camera.project(line - fall) / shrink, width * camera.die_size / shrink)
        stroke(bulge, seen, width * size * 0.62)
        if number > 3 and hand.curl < 0.7:
            back = (seen[-2] - seen[-1]) / np.linalg.norm(seen[-2] - seen[-1]) * size * hand.size
            stroke(nails, np.array([seen[-1] - back * 0.05, seen[-1] + back * 0.2]), width * size * 0.55)
    relief = soften(bulge.astype(np.float32) / 255, size * 0.22)
    slope = sum(cv2.Sobel(relief, cv2.CV_32F, 1 - axis, axis) * light.towards[axis] for axis in (0, 1))
    lit = np.clip(0.58 + 0.45 * relief - slope * size * 0.03, 0.2, 1.15).astype(np.float32)
    worn = sleeve.astype(np.float32) / 255
    paints = zip(hand.skin, hand.sleeve or hand.skin, strict=True)
    colours = cv2.merge([lit * (worn * (255 * (cloth - skin)) + 255 * skin) for skin, cloth in paints])
    colours = cv2.add(colours, cv2.merge([nails * np.float32(paler) for paler in (0.17, 0.1, 0.06)]))
    blur = (light.softness + 0.04) * (1 + hand.height) * camera.die_size / shrink
    return colours, np.maximum(cover, sleeve), soften(shadow, blur)
