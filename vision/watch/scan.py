"""Finds the dice and the hands in one small frame. Only this module calls the detector."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.profile import Profile
from vision.read.detect import Candidate
from vision.reader import Reader
from vision.types import Array
from vision.watch import motion, patches
from vision.watch.frame_gate import SmallFrame
from vision.watch.occlusion import Backdrop

WEAKEST_SPOT, BOLD_SPOT = 0.3, 0.5  # the detector's strength for what may be a die, and for what is
HAND, FINGERTIP = 0.5, 0.35  # its chance of a hand, for a hand and for a spot that may be part of one
STILL = 0.92  # likeness of a die to itself a moment before
# In die edges.
IN_PLACE = 0.12  # the reader and the detector are out by no more
SAME_PLACE = 0.35
ONE_DIE = 0.72  # a rolling die shows two faces, and the detector may mark both
CLEAR = 4.0  # across a square with no hand in it, round a faint thing that is then no fingertip
CHANGE_REACH, CONTEXT = 0.4, 1.2  # round a change: what the detector is asked about, and what it is shown
OVERHANG = 0.6  # a top face can show above the tray's wall
# The share of the square round a die, two edges across, that a hand takes up.
TOUCHED, HELD = 0.04, 0.22
TRAY_MOVED = 0.01  # of the picture, that has become or ceased to be floor
REACHED_IN = 1.5  # die faces of floor


class Blob(NamedTuple):
    """Something like a die, in one frame."""

    place: complex
    bold: bool  # it is nothing like a fingertip
    moving: bool  # it was not so in the frame before


class Peak(NamedTuple):
    """A `Candidate` that is known by its place on the table, with its size in small pixels."""

    place: complex
    size: float
    strength: float


class Detected(NamedTuple):
    """The detector's own opinion of a frame."""

    spots: dict[complex, bool]  # the place of each thing like a die, and whether it is bold
    hand: Array  # a mask
    peaks: tuple[Peak, ...] = ()  # however faint, for the reader


@dataclass(frozen=True, eq=False)
class Scan:
    """What lies, moves and is hidden in one frame. `edge` is a die's, in small pixels."""

    frame: SmallFrame
    edge: float
    blobs: tuple[Blob, ...]
    occluded: Array  # a mask of hands, sleeves and cups
    hidden_floor: Array  # the part of it that is over the tray's floor
    dark: Array  # a mask of deep shadows, and of hands that pass for them
    detected: Detected

    @property
    def seconds(self) -> float:
        return self.frame.seconds

    @property
    def has_hand(self) -> bool:
        return bool((self.occluded & self.detected.hand).any())

    @property
    def reached_in(self) -> bool:
        return self.faces(self.hidden_floor) > REACHED_IN

    @property
    def running(self) -> int:
        """How many dice move free of the fingers."""
        return sum(blob.bold and blob.moving and self.covered(blob.place) < HELD for blob in self.blobs)

    @property
    def loose(self) -> list[Blob]:
        """Whatever may be a die, and is moving well clear of any hand."""
        return [blob for blob in self.blobs if blob.moving and not self.covered(blob.place, CLEAR)]

    @property
    def candidates(self) -> list[Candidate]:
        """All that the detector found, in the pixels of the full picture."""
        found = ((self.frame.pixel(peak.place), peak) for peak in self.detected.peaks)
        return [
            Candidate(at.real, at.imag, peak.size / self.frame.scale, peak.strength) for at, peak in found
        ]

    def faces(self, mask: Array) -> float:
        """The area of a mask, in die faces."""
        return cv2.countNonZero(mask) / (self.edge / 2) ** 2

    def covered(self, place: complex, across: float = 2) -> float:
        """The share of the square round a place, so many die edges across, that is occluded."""
        return self.share(self.occluded, place, across)

    def is_dark(self, place: complex) -> bool:
        return self.share(self.dark, place, 1) > 0.5

    def share(self, mask: Array, place: complex, across: float) -> float:
        """Of the square round a place, so many die edges across, that a mask marks."""
        pixel, side = self.frame.framing.pixel(place) / 2, max(2, round(across * self.edge / 2))
        return cv2.mean(cv2.getRectSubPix(mask, (side, side), (pixel.real, pixel.imag)))[0]

    def shows(self, place: complex, reach: float = SAME_PLACE) -> bool:
        """Whether there is something like a die within `reach` die edges."""
        return any(abs(blob.place - place) <= reach * self.edge for blob in self.blobs)


class Scanner:
    """Knows the table: the size of its dice, its tray's floor, and how it looks with nothing over it."""

    def __init__(self, first: SmallFrame) -> None:
        self.backdrop = Backdrop(first.small, first.framing)
        self.edge = 0.0  # of a die, in small pixels. 0 until it is known
        self._detector = Reader()
        self._floor: Array = np.ones(first.edges.shape[:2], np.uint8)
        self._floor_framing, self._calibrated = first.framing, first.seconds

    def calibrate(self, profile: Profile | None, frame: SmallFrame) -> None:
        """Takes the dice's size and the tray's floor from a profile that suits this frame."""
        before, self._floor = self._floor_in(frame), np.ones_like(self._floor)
        self._floor_framing, self._calibrated = frame.framing, frame.seconds
        if profile:
            self.edge = profile.die_size * frame.small.shape[1] / profile.empty.shape[1]
            floor = np.minimum(cv2.resize(profile.mask(), self._floor.shape[::-1]), 1)
            self._floor = motion.grow(floor, OVERHANG * self.edge / 2)
            if not before.all() and np.mean(before != self._floor) > TRAY_MOVED:
                empty = cv2.resize(profile.empty, frame.small.shape[1::-1], interpolation=cv2.INTER_AREA)
                self.backdrop = Backdrop(empty, frame.framing)

    def on_floor(self, mask: Array | None, frame: SmallFrame) -> bool:
        """Whether a mask of this frame marks more than a speck of the tray's floor."""
        return (
            mask is not None
            and cv2.countNonZero(cv2.bitwise_and(mask, self._floor_in(frame))) > motion.FEW_PIXELS
        )

    def scan(self, frame: SmallFrame, before: SmallFrame, earlier: Scan | None) -> Scan:
        """A blob that is not as it was `before` is moving.

        With an `earlier` scan, the detector is run only on what has changed since.
        """
        floor, edge = self._floor_in(frame), self.edge
        wanted, known = floor, Detected({}, np.zeros_like(floor))
        if (
            earlier
            and earlier.seconds >= self._calibrated
            and (earlier.edge, earlier.frame.framing) == (edge, frame.framing)
        ):
            changed = motion.moved(earlier.frame.edges, frame.edges)
            wanted, known = floor & (0 if changed is None else changed), earlier.detected
        detected = self._detect(frame, wanted, known)
        bold = [place for place, is_bold in detected.spots.items() if is_bold]
        occluded, dark, others = self.backdrop.compare(frame, detected.hand, bold, edge)
        blobs: list[Blob] = []
        # A die that spins fast is a disc with no marks, which the detector passes over.
        for place in [*bold, *detected.spots, *others]:
            pixel = frame.framing.pixel(place) / 2
            on_floor = cv2.getRectSubPix(floor, (1, 1), (pixel.real, pixel.imag)).any()
            if on_floor and all(abs(blob.place - place) >= ONE_DIE * edge for blob in blobs):
                blobs.append(Blob(place, place in bold, patches.likeness(before, frame, place, edge) < STILL))
        return Scan(frame, edge, tuple(blobs), occluded, occluded & floor, dark, detected)

    def _floor_in(self, frame: SmallFrame) -> Array:
        return frame.framing.redraw(self._floor, self._floor_framing)

    def _detect(self, frame: SmallFrame, wanted: Array, known: Detected) -> Detected:
        """Runs the detector on the box round a mask, and keeps what is `known` of the rest."""
        if not wanted.any():
            return known
        inner, outer = (_box(wanted, round(margin * self.edge / 2)) for margin in (CHANGE_REACH, CONTEXT))
        rows, columns = outer
        glance = self._detector.glance(
            frame.small[2 * rows.start : 2 * rows.stop, 2 * columns.start : 2 * columns.stop], self.edge
        )
        hand, fresh = known.hand.copy(), np.zeros_like(known.hand)
        fresh[outer] = cv2.resize(glance.hand, fresh[outer].shape[::-1]) > HAND
        hand[inner] = fresh[inner]
        corner = 2 * complex(columns.start, rows.start)
        found = {
            frame.framing.place(corner + complex(x, y)): strength >= BOLD_SPOT
            and glance.hand_at(x, y) < FINGERTIP
            for x, y, strength in glance.spots
            if strength >= WEAKEST_SPOT and _inside(corner + complex(x, y), inner)
        }
        kept = {
            place: bold
            for place, bold in known.spots.items()
            if not _inside(frame.framing.pixel(place), inner)
        }
        peaks = [peak for peak in known.peaks if not _inside(frame.framing.pixel(peak.place), inner)]
        peaks += [
            Peak(frame.framing.place(corner + complex(x, y)), size, strength)
            for x, y, size, strength in glance.peaks
            if _inside(corner + complex(x, y), inner)
        ]
        return Detected(found | kept, hand, tuple(peaks))


def _box(mask: Array, margin: int) -> tuple[slice, slice]:
    """The rows and columns that hold what a mask marks, and a margin round it."""
    left, top, width, height = cv2.boundingRect(mask)
    return (
        slice(max(top - margin, 0), min(top + height + margin, mask.shape[0])),
        slice(max(left - margin, 0), min(left + width + margin, mask.shape[1])),
    )


def _inside(pixel: complex, box: tuple[slice, slice]) -> bool:
    rows, columns = box
    return bool(rows.start <= pixel.imag / 2 < rows.stop and columns.start <= pixel.real / 2 < columns.stop)
