"""Finds what hangs over the table: hands, sleeves, cups and glasses, but not their shadows.

Two opinions are joined. The detector knows a hand, even on wood of its own colour. Anything else
that is big, has an outline and is not the colour of the table beneath it is in the way too.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.types import Array, Image
from vision.watch import pixels

OTHER_HUE = 0.965  # cosine between two colours; a shadow darkens a colour without turning it so far
BRIGHTER = 1.45  # times the table: no shadow is
BIG = 2.5  # in die faces, not counting the dice that the detector sees
CHANGE = 12  # grey levels
LEARN_SECONDS = 0.6  # unchanged for so long, a pixel is the table
FIXTURE_SECONDS = 3.0  # unchanged for so long, a thing that hides no die is part of the table
MISTAKE_SECONDS = 0.2  # or for so long, if it is said to be over dice that are in plain view
FORGET_SECONDS = 30.0  # and after so long anything is, so that nothing can block the tray for ever
_SUM = np.ones((1, 3), np.float32)


class Backdrop:
    """The table as it looks with nothing over it, at half the size of a small frame."""

    def __init__(self, small: Image, seconds: float) -> None:
        self._recent = pixels.halve(small)  # each pixel as it was when it last changed
        self._table: Array = self._recent.astype(np.float32)
        self._changed = np.full(self._table.shape[:2], float(seconds))
        self._cover: Array = np.zeros(self._table.shape[:2], np.uint8)
        self._dice = self._cover
        self._mostly_hand = False

    def replace(self, small: Image) -> None:
        self._table = pixels.halve(small).astype(np.float32)

    def shift(self, by: complex) -> None:
        self._table = pixels.shifted(self._table, by / 2)

    def cover(self, small: Image, hand: Array, dice: Iterable[complex], edge: float) -> Array:
        """A mask of what is in the way. `hand` is the detector's map; `dice` are not in the way."""
        now = pixels.halve(small).astype(np.float32)
        self._relight(now)
        self._dice = np.zeros_like(self._cover)
        for die in dice:
            cv2.circle(self._dice, (round(die.real / 2), round(die.imag / 2)), round(0.42 * edge), (1,), -1)
        table = self._table
        lengths = [cv2.transform(colours * colours, _SUM) for colours in (now, table)]
        along = cv2.transform(now * table, _SUM)
        apart = lengths[0] + lengths[1] - 2 * along
        differs = apart > 0.01 * lengths[1] + 100
        other_hue = differs & (along * along < OTHER_HUE**2 * lengths[0] * lengths[1]) & (lengths[0] > 900)
        odd = other_hue | (differs & (lengths[0] > BRIGHTER**2 * lengths[1] + 400))
        is_hand = cv2.resize(hand, differs.shape[::-1]) > 0.5
        self._cover = self._things(odd.view(np.uint8), now, edge / 2) | (is_hand & differs)
        self._cover = _without_specks(self._cover, 2 * (edge / 2) ** 2)
        self._mostly_hand = cv2.mean(is_hand.view(np.uint8), self._cover)[0] > 0.25
        return self._cover

    def learn(self, small: Image, seconds: float, *, over_dice: bool, hides_dice: bool) -> None:
        """Take whatever has kept still as the table."""
        now = pixels.halve(small)
        changed = pixels.strongest(cv2.absdiff(now, self._recent)) > CHANGE
        cv2.copyTo(now, changed.view(np.uint8), self._recent)
        self._changed[changed] = seconds
        lately = self._changed > seconds - LEARN_SECONDS
        near = pixels.grow(self._cover, 2) > 0
        settled = ~near & (~lately if lately.mean() < 0.02 else self._changed < seconds - FIXTURE_SECONDS)
        patience = MISTAKE_SECONDS if over_dice else FIXTURE_SECONDS
        if hides_dice or self._mostly_hand:
            patience = FORGET_SECONDS
        if near.any() and np.mean(self._changed[near] > seconds - patience) < 0.1:
            settled |= near
        # Dice that became part of the table would leave marks on it, and enough marks look like a thing.
        settled &= (pixels.grow(self._dice, 2) == 0) | near
        cv2.copyTo(now.astype(np.float32), settled.view(np.uint8), self._table)

    def _relight(self, now: Array) -> None:
        """Follow the strength and colour of the light, going by most of what is in view."""
        clear = self._cover[::5, ::5] == 0
        if clear.mean() > 0.2:
            gains = np.sort((now[::5, ::5][clear] + 2) / (self._table[::5, ::5][clear] + 2), axis=0)
            self._table = cv2.transform(self._table, np.diag(gains[len(gains) // 2]))

    def _things(self, odd: Array, now: Array, edge: float) -> Array:
        things = np.zeros_like(odd)
        bulk = cv2.erode(odd & ~self._dice, np.ones((2, 2), np.uint8))  # a shaken camera's edges are thinner
        if cv2.countNonZero(bulk) < BIG * edge**2:
            return things
        _, labels = cv2.connectedComponents(odd, connectivity=4)
        square = np.ones((3, 3), np.uint8)
        seen, remembered = (
            cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, square) for picture in (now, self._table)
        )
        new_edge = pixels.strongest(seen - 1.5 * remembered) > 0.08 * pixels.strongest(now) + 4
        for label in np.flatnonzero(np.bincount(labels[bulk > 0]) > BIG * edge**2):
            thing = (labels == label).view(np.uint8)
            outline = thing > (cv2.erode(thing, square) | self._dice)
            # A patch of coloured light has no outline, and what has gone has one only in the backdrop.
            if outline.any() and new_edge[outline].mean() > 0.25:
                things |= thing
        return things


def _without_specks(mask: Array, area: float) -> Array:
    if not mask.any():
        return mask
    opened = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(opened)
    big: Array = stats[:, cv2.CC_STAT_AREA] > area
    return np.asarray(opened * big[np.asarray(labels, np.intp)])
