"""Compares today's picture with the calibration's: where the tray is, how it is lit, how clear it looks."""

from dataclasses import replace

import cv2
import numpy as np

from vision.calibration.alignment import UNMOVED, WIDTH, Rim, filled, moved, relief, thumbnail
from vision.profile import Profile
from vision.read.pose import Level
from vision.types import Array, Image

PROBES = 300
LIGHT_WIDTH = 64  # px of the map of light
LIGHT_LEVELS = 40  # steps of that map's bytes to each unit of logarithm
CLARITY_WIDTH = 512
HAZY = 0.6  # of the calibration's crispness
SECTORS = 8
OUT_OF_SIGHT = 0.06  # of the outline's area, much of which is wall


class Baseline:
    """A profile, made ready for comparisons. A warp leads from its thumbnail to today's."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.rim = Rim(profile.empty, profile.outline)
        self._thumb = thumbnail(profile.empty)
        self._logs = _light_logs(self._thumb)
        self._floor = filled(self.rim.outline * (LIGHT_WIDTH / WIDTH), self._logs.shape) > 0
        self.same_light: Array = np.zeros_like(self._logs)
        self._probes = self.rim.landmarks(PROBES)
        self._crispness = self._crispness_of(profile.empty, UNMOVED)

    def probes(self, image: Image, warp: Array) -> Array:
        """A few pixels on the rim's edges: cheap enough for every frame, and a knock changes most."""
        x, y = (moved(self._probes, warp) * (image.shape[1] / WIDTH)).astype(int).T
        pixels: Array = image[np.clip(y, 0, image.shape[0] - 1), np.clip(x, 0, image.shape[1] - 1)].mean(
            axis=1
        )
        return pixels

    def locate(self, seen: Array, last: Array, *, closely: bool) -> Array | None:
        """Where the tray is: `last` itself if it has not moved, and None if it cannot be trusted."""
        if seen.shape != self._thumb.shape[:2]:
            return None
        return self.rim.locate(seen, last, closely=closely)

    def cut_off(self, warp: Array) -> bool:
        outline = moved(self.rim.outline, warp)
        now = filled(outline, self._thumb.shape).sum() / abs(np.linalg.det(warp[:, :2]))
        return self.rim.visible and bool(
            now < (1 - OUT_OF_SIGHT) * filled(self.rim.outline, self._thumb.shape).sum()
        )

    def light(self, thumb: Array, warp: Array) -> Array:
        """A smooth map of how each colour's light has changed, as a logarithm.

        A wide median leaves dice, coins and hands out of it, so none can become part of the empty tray.
        """
        change = _light_logs(_back(thumb, warp, self._thumb.shape)) - self._logs
        levels = cv2.medianBlur(np.clip(change * LIGHT_LEVELS + 128.5, 0, 255).astype(np.uint8), 17)
        gain: Array = cv2.blur((levels.astype(np.float32) - 128) / LIGHT_LEVELS, (5, 5))
        return gain

    def level(self, gain: Array) -> float:
        """The light on the tray, as a share of what it was."""
        return float(np.exp(np.median(gain[self._floor])))

    def light_change(self, gain: Array, other: Array) -> float:
        return float(np.percentile(np.abs(gain - other)[self._floor].max(axis=1), 90))

    def hazy(self, image: Image, warp: Array) -> float:
        """The share of the rim that has lost its fine detail, as it does behind a smear or out of focus."""
        kept = self._crispness_of(image, warp) / self._crispness
        return float(np.mean(kept < HAZY)) if self.rim.visible else 0.0

    def fitted(self, shape: tuple[int, ...], warp: Array, gain: Array, *, knocked: bool) -> Profile:
        """The profile as it would be if it were made now, from frames of this shape."""
        empty = self._profile.empty
        lit = cv2.multiply(empty, cv2.resize(np.exp(gain), empty.shape[1::-1]), dtype=cv2.CV_8U)
        whole = warp * (shape[1] / WIDTH)
        whole[:, :2] *= WIDTH / empty.shape[1]
        zoom, level = float(np.sqrt(abs(np.linalg.det(whole[:, :2])))), self._profile.level
        outline = moved(self._profile.outline, whole)
        if level:
            # How flat dice lean goes with the table: along with a knocked camera's view, but not with a tray.
            slip = (outline.mean(axis=0) / zoom - self._profile.outline.mean(axis=0)) * knocked
            level = Level(
                level.x - level.spread * slip[0], level.y - level.spread * slip[1], level.spread / zoom
            )
        return replace(
            self._profile,
            level=level,
            empty=cv2.warpAffine(lit, whole, (shape[1], shape[0]), borderMode=cv2.BORDER_REPLICATE),
            outline=outline,
            die_size=self._profile.die_size * zoom,
        )

    def _crispness_of(self, image: Image, warp: Array) -> Array:
        """For each sector of the rim, its edges' fine detail as a share of their coarse contrast."""
        grey = cv2.cvtColor(thumbnail(image, CLARITY_WIDTH), cv2.COLOR_BGR2GRAY)
        places = moved(self._probes, warp) * (CLARITY_WIDTH / WIDTH)
        around = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)], np.float32)
        middle = cv2.GaussianBlur(grey, (0, 0), 1.2)
        fine, coarse = (
            np.abs(cv2.remap(detail, places[:, None] + around, None, cv2.INTER_NEAREST)).max(axis=1)
            for detail in (grey - middle, middle - cv2.blur(middle, (11, 11)))
        )
        sectors = np.array_split(np.arange(len(places)), SECTORS)
        return np.array([(fine[part].mean() + 0.01) / (coarse[part].mean() + 0.01) for part in sectors])


def fit(profile: Profile, image: Image) -> Profile | None:
    """The profile moved and relit to suit one picture, or None if that does not show its tray."""
    baseline, thumb = Baseline(profile), thumbnail(image)
    seen = relief(thumb)
    warp = baseline.locate(seen, UNMOVED, closely=True)
    if warp is None:
        return None
    knocked = baseline.rim.table_moved_too(seen, warp)
    return baseline.fitted(image.shape, warp, baseline.light(thumb, warp), knocked=knocked)


def _back(thumb: Array, warp: Array, shape: tuple[int, ...]) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(thumb, warp, (shape[1], shape[0]), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _light_logs(thumb: Array) -> Array:
    logs: Array = np.log(thumbnail(thumb, LIGHT_WIDTH) + 1)
    return logs
