"""Finds what hangs over the table: hands, sleeves, cups and glasses, but not their shadows.

Two opinions are joined. The detector knows a hand, even on wood of its own colour. Anything else
that is big, has an outline and is not the colour of the table beneath it is in the way too.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from vision.types import Array, Image
from vision.watch import motion
from vision.watch.frame_gate import SmallFrame
from vision.watch.motion import Framing

OTHER_HUE = 0.965  # cosine between two colours; a shadow darkens a colour without turning it so far
BRIGHTER = 1.45  # times the table: no shadow is
DARKER = 0.65  # and at less than this, a shadow cannot be told from a dark hand of the table's own hue
DIFFERENT = 0.1  # of the table's brightness
SAME_TINT = 0.15  # of a colour's gain, by which the others' may differ under one light
NOISE, TOO_DARK = 10, 30  # grey levels: a smaller difference is none, and a darker colour has no hue
SMALL, BIG = 0.5, 5.0  # die faces: less than any die, and more than a chip or a bottle cap
COMPACT = 0.4  # of the square round it, that a die fills
OUTLINED = 0.25  # the share of a thing's outline that must be an edge which the table does not have
NEW_EDGE, FAINTEST_EDGE = 1.5, 0.08  # times the table's edge there, and of the brightness there
DIE_RADIUS = 0.75  # die edges, with its sides and its blur
FINGER = 1.5  # die edges from a hand, within which any thing is part of it
_SUM = np.ones((1, 3), np.float32)
_SQUARE = np.ones((3, 3), np.uint8)


class _Part(NamedTuple):
    """A connected part of a mask: the rows and columns round it, and its own mask within them."""

    box: tuple[slice, slice]
    mask: Array
    area: int

    @property
    def centre(self) -> complex:
        rows, columns = self.box
        return complex(columns.start + columns.stop, rows.start + rows.stop) / 2

    @property
    def is_compact(self) -> bool:
        return bool(self.area > COMPACT * (max(self.mask.shape) - 2) ** 2)


class Backdrop:
    """The table as it looks with nothing over it, at mask size. `edge` is always a die's, in small pixels."""

    def __init__(self, small: Image, framing: Framing) -> None:
        self._table: Array = motion.halve(small).astype(np.float32)
        self._framing = framing

    def learn(self, frame: SmallFrame, dice: Iterable[complex], edge: float) -> None:
        """Takes this frame as the table, but for the places of `dice`: enough of them look like a thing."""
        now = motion.halve(frame.small).astype(np.float32)
        cv2.copyTo(self._lit_as(now, frame), discs(frame, dice, edge), now)
        self._table, self._framing = now, frame.framing

    def compare(
        self, frame: SmallFrame, hand: Array, dice: Iterable[complex], edge: float
    ) -> tuple[Array, Array, list[complex]]:
        """Masks of what is in the way and of what is dark, and the places of other things of a die's size.

        `hand` is the detector's mask, and `dice` are the places of dice in plain view.
        """
        now = motion.halve(frame.small).astype(np.float32)
        table = self._lit_as(now, frame)
        seen, known, along = _dot(now, now), _dot(table, table), _dot(now, table)
        differs = seen + known - 2 * along > DIFFERENT**2 * known + NOISE**2
        differs &= discs(frame, dice, DIE_RADIUS * edge) == 0
        other_hue = (along * along < OTHER_HUE**2 * seen * known) & (seen > TOO_DARK**2)
        odd = differs & (other_hue | (seen > BRIGHTER**2 * known + (2 * NOISE) ** 2))
        face = (edge / 2) ** 2
        things = [part for part in _parts(odd, SMALL * face) if _is_outlined(part, now, table)]
        big = _drawn([part for part in things if part.area > BIG * face], odd)
        small = [part for part in things if part.area <= BIG * face and part.is_compact]
        occluded = _drawn(_parts(big | (hand & differs), face), odd)
        if occluded.any():  # a fingertip is cut off from its hand where that crosses wood of its own colour
            near = cv2.dilate(occluded, np.ones((round(FINGER * edge) | 1,) * 2, np.uint8))
            occluded |= near & _drawn(things, odd)
        dark = (seen < DARKER**2 * known).view(np.uint8)
        return occluded, dark, [frame.framing.place(2 * part.centre) for part in small]

    def _lit_as(self, now: Array, frame: SmallFrame) -> Array:
        """The table in a frame's light: its strength and colour, and the bands of a flickering lamp."""
        table = frame.framing.redraw(self._table, self._framing)
        ratios = (now[:, ::6] + 2) / (table[:, ::6] + 2)
        colours = np.sort(ratios[::4].reshape(-1, 3), axis=0)
        gain = colours[len(colours) // 2]
        blue, green, red = cv2.split(ratios / gain)
        # An arm may fill most of a row, so a row's light is judged only where the hue is the table's.
        plain = np.abs(blue - green) + np.abs(red - green) < SAME_TINT * green
        rows = ((green * plain).sum(axis=1) + 1) / (plain.sum(axis=1, dtype=np.float32) + 1)
        lit = cv2.transform(table, np.diag(gain))
        return np.asarray((lit.reshape(len(lit), -1) * cv2.blur(rows[:, None], (1, 3))).reshape(lit.shape))


def _dot(colours: Array, others: Array) -> Array:
    return cv2.transform(colours * others, _SUM)


def discs(frame: SmallFrame, places: Iterable[complex], radius: float) -> Array:
    """A mask of what is within `radius` small pixels of any of these places."""
    mask = np.zeros(frame.edges.shape[:2], np.uint8)
    for pixel in map(frame.framing.pixel, places):
        cv2.circle(mask, (int(pixel.real / 2), int(pixel.imag / 2)), round(radius / 2), (1,), -1)
    return mask


def _parts(mask: Array, least: float) -> list[_Part]:
    """Those of more than `least` pixels, without the thin lines that a shaken camera makes."""
    solid = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _SQUARE)
    if cv2.countNonZero(solid) <= least:
        return []
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    parts = []
    for label, (left, top, width, height, area) in enumerate(stats.tolist()):
        if label and area > least:
            box = slice(max(top - 1, 0), top + height + 1), slice(max(left - 1, 0), left + width + 1)
            parts.append(_Part(box, (labels[box] == label).view(np.uint8), area))
    return parts


def _drawn(parts: list[_Part], like: Array) -> Array:
    mask = np.zeros(like.shape, np.uint8)
    for part in parts:
        mask[part.box] |= part.mask
    return mask


def _is_outlined(part: _Part, now: Array, table: Array) -> bool:
    """A patch of coloured light has no outline, and what has gone has one only in the backdrop."""
    seen, known = (cv2.morphologyEx(each[part.box], cv2.MORPH_GRADIENT, _SQUARE) for each in (now, table))
    least = FAINTEST_EDGE * motion.strongest(now[part.box]) + NOISE / 2
    new_edge = motion.strongest(seen - NEW_EDGE * known) > least
    return cv2.mean(new_edge.view(np.uint8), part.mask - cv2.erode(part.mask, _SQUARE))[0] > OUTLINED
