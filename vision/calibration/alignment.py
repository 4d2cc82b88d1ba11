"""Finds where the tray's rim has got to, compared with the picture taken at calibration."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration.shapes import resized
from vision.types import Array, Image

WIDTH = 256  # px of the thumbnails that are compared
# How like its old self the rim must look to be:
IN_PLACE = 0.95  # surely unmoved
ROUGHLY = 0.72  # near enough for now, perhaps under an arm
FOUND = 0.55  # believed in a new place
FAINT = 0.3  # believed in the old one, when no other fits better
STRETCH = 0.12  # any more, and the dice no longer look as they were taught
TURNS = (0, 5, -5, 10, -10, 15, -15, 22, -22)  # degrees
ZOOMS = (0.9, 0.95, 1.05, 1.1)
POSES = [(degrees, 1.0) for degrees in TURNS] + [(0, zoom) for zoom in ZOOMS]
SEARCH = 0.2  # of the width, each way
UNMOVED = np.eye(2, 3, dtype=np.float32)


def thumbnail(image: Image, width: int = WIDTH) -> Array:
    """A small copy in floats. Skipping pixels first makes it several times cheaper."""
    height = round(width * image.shape[0] / image.shape[1])
    if image.shape[1] > 2 * width:
        image = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)


def relief(thumb: Array) -> Array:
    """Where the edges are, whatever the light's strength and whichever side it comes from."""
    logs = np.log(cv2.GaussianBlur(thumb, (0, 0), 0.8) + (0.15 * sum(cv2.mean(thumb)) / 3 + 1))
    slopes = cv2.magnitude(cv2.Sobel(logs, cv2.CV_32F, 1, 0), cv2.Sobel(logs, cv2.CV_32F, 0, 1))
    strength = cv2.transform(slopes, np.ones((1, 3), np.float32))
    # Levelling off keeps white dice and glints from outweighing the rim.
    return cv2.divide(strength, strength + 1.5)


def filled(polygon: Array, shape: tuple[int, ...]) -> Array:
    return cv2.fillPoly(np.zeros(shape[:2], np.uint8), [np.round(polygon).astype(np.int32)], (1,))


def moved(points: Array, warp: Array) -> Array:
    result: Array = (points @ warp[:, :2].T + warp[:, 2]).astype(np.float32)
    return result


@dataclass(frozen=True, eq=False)
class Match:
    warp: Array  # 2 x 3, from the calibration's thumbnail to today's
    likeness: float


class Rim:
    """The calibrated tray's rim, as a pattern to look for."""

    def __init__(self, empty: Image, outline: Array) -> None:
        self._relief = relief(thumbnail(empty))
        self.outline: Array = outline * (WIDTH / empty.shape[1])
        outer, inner = (filled(resized(self.outline, by), self._relief.shape) for by in (0.12, -0.16))
        # An outline can be made so big that none of its edge is in the picture.
        self._band = outer - inner if (outer > inner).any() else outer
        self._around = 1 - filled(resized(self.outline, 0.25), self._relief.shape)
        # A cloth that fills the picture has no rim: there is nothing to follow, and nothing to lose.
        levels = np.percentile(self._relief[self._band > 0], (30, 97))
        faint, strong = levels / (1 - levels)  # without the levelling off
        bounded = inner.size > 1.03 * filled(self.outline, inner.shape).sum()
        self.visible = bool(bounded and strong > 4 * faint and strong > 0.24)

    def likeness(self, seen: Array, warp: Array) -> float:
        """How like the rim `seen` (a relief) is, if the tray has moved by `warp`. At most 1."""
        return self._correlation(seen, warp, self._band)

    def table_moved_too(self, seen: Array, warp: Array, last: Array = UNMOVED) -> bool:
        """If the table round the tray moved with it, then it is the camera that was knocked."""
        return self._correlation(seen, warp, self._around) >= self._correlation(seen, last, self._around)

    def apart(self, warp: Array, other: Array) -> float:
        """The furthest that two warps put any part of the outline from each other, in thumbnail px."""
        return float(np.linalg.norm(moved(self.outline, warp) - moved(self.outline, other), axis=1).max())

    def landmarks(self, count: int) -> Array:
        """Points on the rim's stronger edges, in order round the tray."""
        strong = (self._band > 0) & (self._relief >= np.percentile(self._relief[self._band > 0], 80))
        points = np.argwhere(strong)[:, ::-1] + 0.5
        across, down = (points - self.outline.mean(axis=0)).T
        order = np.argsort(np.arctan2(down, across))
        chosen: Array = points[order[np.linspace(0, len(order) - 1, count).astype(int)]].astype(np.float32)
        return chosen

    def locate(self, seen: Array, last: Array, *, closely: bool) -> Array | None:
        """The warp that fits: `last` itself if the tray has not moved, None if it is not to be found."""
        if not self.visible:
            return last
        staying = self.likeness(seen, last)
        if staying >= (IN_PLACE if closely else ROUGHLY):
            return last
        # An arm across the rim spoils the likeness, but no shift fits better. That much is quick to see.
        if not closely and staying >= FAINT and self.apart(self._search(seen, POSES[:1]), last) < 2.5:
            return last
        best = self._refine(seen, last)
        if best.likeness < ROUGHLY + 0.1:
            best = max(best, self._refine(seen, self._search(seen, POSES)), key=lambda match: match.likeness)
        if self.apart(best.warp, last) < 0.7 or best.likeness < staying + (0.03 if staying > FOUND else 0.1):
            return last if staying >= FAINT else None
        stretch = np.abs(np.linalg.svd(best.warp[:, :2], compute_uv=False) - 1).max()
        return best.warp if best.likeness >= FOUND and stretch <= STRETCH else None

    def _back(self, seen: Array, warp: Array, size: tuple[int, ...]) -> Array:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(seen, warp, size[::-1], flags=flags, borderValue=(-1e3,))

    def _correlation(self, seen: Array, warp: Array, where: Array) -> float:
        back = self._back(seen, warp, self._relief.shape)
        shared = (where > 0) & (back >= 0)
        if shared.sum() < max(50, where.sum() / 3):
            return 0.0
        then, now = self._relief[shared], back[shared]
        then, now = then - then.mean(), now - now.mean()
        return float(then @ now / max(np.sqrt((then @ then) * (now @ now)), 1e-6))

    def _search(self, seen: Array, poses: Sequence[tuple[int, float]]) -> Array:
        """Tries every shift at each turn and size, on pictures of half the size."""
        pattern = cv2.pyrDown((self._relief - self._relief[self._band > 0].mean()) * self._band)
        margin = round(SEARCH * WIDTH / 2)
        field = cv2.copyMakeBorder(
            cv2.pyrDown(seen - seen.mean()), margin, margin, margin, margin, cv2.BORDER_CONSTANT
        )
        middle = self.outline.mean(axis=0) / 2
        tries = []
        for degrees, zoom in poses:
            turn = cv2.getRotationMatrix2D((float(middle[0]), float(middle[1])), degrees, zoom)
            turned = cv2.warpAffine(pattern, turn, pattern.shape[::-1])
            _, score, _, place = cv2.minMaxLoc(cv2.matchTemplate(field, turned, cv2.TM_CCORR))
            turn[:, 2] = 2 * (turn[:, 2] + place - margin)
            # A round tray fits at every turn, so the least is preferred.
            tries.append((score / zoom * (1 - abs(degrees) / 200), turn.astype(np.float32)))
        return max(tries, key=lambda tried: tried[0])[1]

    def _refine(self, seen: Array, start: Array) -> Match:
        first = Match(start, self.likeness(seen, start))
        band = cv2.warpAffine(self._band, start, seen.shape[::-1], flags=cv2.INTER_NEAREST)
        until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)
        try:
            _, warp = cv2.findTransformECC(
                self._relief, seen, start.copy(), cv2.MOTION_AFFINE, until, band, 3
            )
        except cv2.error:  # OpenCV's way to say that the pictures are not alike
            return first
        return max(first, Match(warp, self.likeness(seen, warp)), key=lambda match: match.likeness)
