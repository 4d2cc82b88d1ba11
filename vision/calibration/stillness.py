"""Tells when to take a calibration shot. It knows nothing of dice, so it works before any are taught."""

import cv2
import numpy as np

from vision.calibration.alignment import filled, thumbnail
from vision.types import Array, Image

WIDTH = 160
REST = 0.5  # seconds
CHANGE = 14  # of 255
SPECKS = 3  # changed pixels that are only noise


class Stillness:
    """Follows whether the picture, or the part within `outline`, is at rest.

    `rests` counts the times that it has come to rest.
    """

    def __init__(self, outline: Array | None = None) -> None:
        self.still = False
        self.rests = 0
        self._outline = outline
        self._anchor: Array | None = None
        self._since = 0.0

    def see(self, image: Image, seconds: float) -> None:
        grey = cv2.cvtColor(thumbnail(image, WIDTH), cv2.COLOR_BGR2GRAY)
        if (
            self._anchor is None
            or grey.shape != self._anchor.shape
            or self._changed(grey, self._anchor, image)
        ):
            self._anchor, self._since, self.still = grey, seconds, False
        elif not self.still and seconds - self._since >= REST:
            self.still = True
            self.rests += 1

    def _changed(self, grey: Array, anchor: Array, image: Image) -> bool:
        # A flickering lamp dims whole rows, which nothing in the tray does.
        flicker = np.median((grey[:, ::4] + 1) / (anchor[:, ::4] + 1), axis=1, keepdims=True)
        changed = np.abs(grey - anchor * np.clip(flicker, 0.7, 1.4)) > CHANGE
        if self._outline is not None:
            changed &= filled(self._outline * (WIDTH / image.shape[1]), changed.shape) > 0
        return bool(changed.sum() > SPECKS)
