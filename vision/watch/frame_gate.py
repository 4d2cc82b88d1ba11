"""The cheap stage, which sees every frame: it makes a small copy and marks what moved.

It needs nothing from the later stages, so it gives the same frames however far behind they are.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.profile import Profile
from vision.types import Array, Image
from vision.watch import motion
from vision.watch.motion import Framing

SMALL_DIE = 16  # pixels along a die's edge in a small frame, if its size is known
LARGEST_SMALL = 640 * 360  # pixels
SAMPLE = 160 * 90  # pixels that are compared to see whether a frame has changed at all
LEAST_NOISE, MOST_NOISE = 12.0, 40.0  # grey levels
CLEARLY, MAJORITY = 0.4, 4  # a new framing fits better by so much, in so many parts for each that is worse
FRESH = 0.2  # seconds for which a picture stands for later ones: a die in doubt is read again in a new one
LONGEST_REPEAT = 0.25  # seconds: a picture that stays just the same for longer is of a still tray
GAP = 0.35  # seconds: anything may have happened between frames so far apart


@dataclass(frozen=True, eq=False)
class SmallFrame:
    """One frame, as the later stages get it. Frames that show no change share their pictures."""

    seconds: float
    picture: Image | None  # at full size. None once it has been let go, to save memory
    small: Image
    scale: float  # small pixels to a full one
    edges: Image
    framing: Framing
    moved: Array | None = None  # a mask of what has moved since the last frame in which anything did
    after_gap: bool = False
    repeated: bool = False  # it is the very picture in which something last moved, sent again
    first: bool = False  # nothing that came before can be compared with it

    def without_picture(self) -> "SmallFrame":
        """For keeping, since the full picture is most of a frame's memory."""
        return replace(self, picture=None)

    def place(self, x: float, y: float) -> complex:
        """The place on the table of a pixel of the full picture."""
        return self.framing.place(complex(x + 0.5, y + 0.5) * self.scale - (0.5 + 0.5j))

    def pixel(self, place: complex) -> complex:
        """The reverse, as x + iy."""
        return (self.framing.pixel(place) + (0.5 + 0.5j)) / self.scale - (0.5 + 0.5j)


class FrameGate:
    """Turns pictures into `SmallFrame`s. A picture of another size, or an earlier time, starts afresh."""

    def __init__(self) -> None:
        self._last: SmallFrame | None = None
        self._shape: tuple[int, ...] = ()
        self._sample: Image = np.zeros((1, 1, 3), np.uint8)
        self._noise = LEAST_NOISE
        self._pictured = 0.0  # when the picture that frames now share was taken

    def admit(self, image: Image, seconds: float, profile: Profile | None = None) -> SmallFrame:
        """`profile` says how big the dice are, and so how small a copy will do."""
        last = self._last
        if last is None or image.shape != self._shape or seconds < last.seconds:
            frame = self._begin(image, seconds, profile)
        else:
            frame = replace(
                last, seconds=seconds, moved=None, after_gap=seconds - last.seconds > GAP, first=False
            )
            sample = cv2.resize(image, self._sample.shape[1::-1])
            change = cv2.norm(sample, self._sample, cv2.NORM_INF)
            frame = replace(frame, repeated=self._is_repeated(last, change, seconds))
            if change > self._noise:
                frame, self._sample = self._compare(frame, image), sample
                quiet = frame.moved is None  # then that much change is only the camera's noise
                self._noise = min(max(change + 2 if quiet else self._noise - 1, LEAST_NOISE), MOST_NOISE)
            elif seconds - self._pictured >= FRESH:
                frame = replace(frame, picture=image)
        if frame.picture is image:
            self._pictured = seconds
        self._last = frame
        return frame

    def _is_repeated(self, last: SmallFrame, change: float, seconds: float) -> bool:
        moving = last.moved is not None or last.repeated
        return moving and not change and seconds - self._last_moved.seconds < LONGEST_REPEAT

    def _begin(self, image: Image, seconds: float, profile: Profile | None) -> SmallFrame:
        self._shape = image.shape
        height, width = image.shape[:2]
        scale = min(1.0, (LARGEST_SMALL / (width * height)) ** 0.5)
        if profile:
            scale = min(scale, SMALL_DIE / profile.die_size * profile.empty.shape[1] / width)
        small = _shrink(image, _size(image, scale))
        frame = SmallFrame(
            seconds, image, small, small.shape[1] / width, motion.edges(small), Framing(), first=True
        )
        self._sample = cv2.resize(image, _size(image, min(1.0, (SAMPLE / (width * height)) ** 0.5)))
        self._last_moved = self._steady = self._unshaken = frame.without_picture()
        return frame

    def _compare(self, frame: SmallFrame, image: Image) -> SmallFrame:
        small = _shrink(image, frame.small.shape[1::-1])
        edges, steady = motion.edges(small), self._steady
        moved, framing = motion.moved(self._last_moved.edges, edges), frame.framing
        shaken = moved is not None and motion.is_widespread(moved)
        # Measured from before the shaking began, so that errors do not add up.
        found = motion.reframed(steady.framing, steady.small, small) if shaken else None
        if found and _fits_better(found, framing, steady, edges):
            framing, self._unshaken = found, steady
        elif moved is None and _fits_better(self._unshaken.framing, framing, self._unshaken, edges):
            framing = self._unshaken.framing  # it was a mistake, or the camera has come back
        frame = replace(frame, picture=image, small=small, edges=edges, framing=framing, moved=moved)
        if moved is not None:
            self._last_moved = frame.without_picture()
        if found is None or framing == steady.framing:
            self._steady = frame.without_picture()
        return frame


def _fits_better(framing: Framing, other: Framing, earlier: SmallFrame, edges: Image) -> bool:
    """Whether it explains how most of the picture has moved. An arm moves as one too, but is less of it."""
    if framing == other:
        return False
    mine, theirs = (
        motion.misfit(each.redraw(earlier.edges, earlier.framing), edges) for each in (framing, other)
    )
    better, worse = (np.count_nonzero(one + CLEARLY < two) for one, two in ((mine, theirs), (theirs, mine)))
    return bool(better > MAJORITY * worse + 1)


def _size(image: Image, scale: float) -> tuple[int, int]:
    """Width and height at a scale: even, so that they can be halved."""
    return max(2, 2 * round(image.shape[1] * scale / 2)), max(2, 2 * round(image.shape[0] * scale / 2))


def _shrink(image: Image, size: tuple[int, ...]) -> Image:
    """Halving first averages nearly as well as INTER_AREA, in a fraction of its time."""
    while image.shape[1] > 2.2 * size[0] and image.shape[0] > 2:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size)
