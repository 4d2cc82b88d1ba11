"""Judges a camera's view of the tray, and says in plain words what to change."""

from collections.abc import Sequence
from enum import StrEnum

import cv2
import numpy as np

from vision.calibration.outline import FoundTray
from vision.reading import Die
from vision.types import Array, Image

DARKEST = 70  # of 255, for the brightest things in view: with dice there, that is the dice
GRAINIEST = 0.045  # noise as a share of that: a camera hides gloom by turning up its gain
GLARE_SHARE = 0.015  # of the tray
SOFTEST = 0.05  # blur as a share of a die's edge; a pip's radius is about twice that
SMALLEST_DIE = 28  # px
USUAL_DIE = 0.06  # of the picture's height, for judging focus when no dice can be made out
FLICKER_DEPTH = 0.015


class Advice(StrEnum):
    """One fault in the camera's view, and what the operator should do about it."""

    DARK = "Too dark: add a light over the tray."
    BRIGHT = "Too bright: dim the lamp or move it further away."
    GLARE = "Glare on the tray: move the lamp to one side, or shade it."
    BLURRED = "Out of focus: wipe the lens, then turn its ring or raise the camera."
    FLICKER = "The light flickers: try the other mains setting, or another lamp."
    SMALL = "The dice look too small: bring the camera closer."
    CUT_OFF = "Part of the tray is cut off: turn or raise the camera until all of it shows."
    NO_TRAY = "No tray in sight. A bare table will do; if there is a tray, show the camera all of its rim."


def judge(frames: Sequence[Image], tray: FoundTray | None, dice: Sequence[Die] = ()) -> list[Advice]:
    """What is wrong, with causes before their effects. `frames` are a few in a row, newest last."""
    image = frames[-1]
    size = float(np.median([die.size for die in dice])) if dice else None
    floor = _floor(image, tray, dice)
    dark = too_dark(image)
    washed_out = float(np.median(floor)) > 245
    checks = {
        Advice.DARK: dark,
        Advice.BRIGHT: washed_out,
        Advice.FLICKER: flicker(frames) > FLICKER_DEPTH,
        Advice.GLARE: tray is not None and not washed_out and _glare(floor) > GLARE_SHARE,
        Advice.BLURRED: not dark and blur(image) > max(1.9, SOFTEST * (size or USUAL_DIE * image.shape[0])),
        Advice.CUT_OFF: tray is not None and tray.cut_off,
        Advice.SMALL: size is not None and size < SMALLEST_DIE,
        Advice.NO_TRAY: not (tray or dark),
    }
    return [advice for advice, applies in checks.items() if applies]


def too_dark(image: Image) -> bool:
    brightness = image[::2, ::2].max(axis=2).astype(np.float32)
    brightest = float(np.percentile(cv2.blur(brightness, (3, 3)), 99.8))
    noise = float(np.median(np.abs(np.diff(brightness, axis=1))))
    return brightest < DARKEST or noise > GRAINIEST * brightest


def blur(image: Image) -> float:
    """The width (sigma, in px) of the strongest edges, from how much more blur weakens them."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)
    near, far = 1.0, 2.0
    fine, coarse = (_slope(cv2.GaussianBlur(grey, (0, 0), sigma)) for sigma in (near, far))
    # Steps, not thin lines: a line's two sides cancel under blur, and it would pass for sharp.
    crests = coarse >= np.percentile(coarse[::2, ::2], 99.8)
    # Blur merges two steps that are side by side into one crest, which lies on neither.
    fine = cv2.dilate(fine, np.ones((round(2 * far + 1),) * 2))
    ratio = float(np.median(fine[crests] / np.maximum(coarse[crests], 1e-3))) ** 2
    return float(np.sqrt(max(0.0, far**2 - ratio * near**2) / max(ratio - 1, 1e-3)))


def flicker(frames: Sequence[Image]) -> float:
    """How much whole rows of the picture swing up and down from frame to frame, as a share."""
    if len(frames) < 4:
        return 0.0
    thumbs = [cv2.resize(frame[::4, ::4, 1], (16, 36), interpolation=cv2.INTER_AREA) for frame in frames]
    # A hand changes part of a row, and settling exposure goes one way: medians ignore both.
    swings = np.median(np.diff(np.log(np.array(thumbs, np.float32) + 8), axis=0), axis=2)
    up, down = np.maximum(swings, 0).mean(axis=0), np.maximum(-swings, 0).mean(axis=0)
    return float(2 * np.median(np.minimum(up, down)))


def _slope(grey: Array) -> Array:
    return cv2.magnitude(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))


def _floor(image: Image, tray: FoundTray | None, dice: Sequence[Die]) -> Array:
    """How white the floor is at each place that no die covers."""
    scale = 160 / image.shape[1]
    whiteness = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).min(axis=2)
    bare = np.zeros_like(whiteness)
    if tray:
        cv2.fillPoly(bare, [np.round(tray.outline * scale).astype(np.int32)], (1,))
    for die in dice:
        cv2.circle(bare, (round(die.x * scale), round(die.y * scale)), round(die.size * scale), (0,), -1)
    # Dice that were not made out, being blurred or tiny, are still narrower than a patch of glare.
    broad = cv2.morphologyEx(whiteness, cv2.MORPH_OPEN, np.ones((9, 9), np.uint8))
    return broad[bare > 0] if bare.any() else broad.ravel()


def _glare(floor: Array) -> float:
    return float((floor > min(240.0, float(np.median(floor)) + 70)).mean())
