"""The second stage of reading: a close look at each candidate, and more looks where there is doubt."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from vision import nets, outputs
from vision.crops import Pyramid, turned
from vision.outputs import Lie
from vision.spots import Candidate
from vision.types import Array

# Each look's turn in degrees, zoom and mirroring.
_LOOKS = [
    (0, 1, False),
    (135, 1, True),
    (200, 0.92, False),
    (290, 1.08, True),
    (65, 1.05, False),
    (340, 0.95, True),
    (250, 1, False),
    (160, 1.03, True),
]
_SETTLED = 0.985
_SETTLED_FLAT = 0.7  # some flat dice can only be told from cocked ones by their neighbours
_BATCH = 32


class Sighting:
    """A candidate, and the classifier's mean opinion of it over the looks taken so far."""

    def __init__(self, candidate: Candidate) -> None:
        self.x, self.y, self.size, self.strength = candidate
        self._opinions: list[Array] = []
        self._mean = np.zeros(outputs.COLUMNS)

    @property
    def marks(self) -> Array:
        return self._mean[outputs.MARK]

    @property
    def lies(self) -> Array:
        return self._mean[outputs.LIE]

    @property
    def darkness(self) -> float:
        return float(self._mean[outputs.DARK])

    @property
    def lean(self) -> Array:
        return self._mean[outputs.LEAN]

    @property
    def real(self) -> float:
        """The chance that this is a die."""
        return 1 - float(self.lies[Lie.NOT_A_DIE])

    @property
    def settled(self) -> bool:
        surest = min(self.marks.max(), self.real, max(self.darkness, 1 - self.darkness))
        return bool(surest > _SETTLED and self.lies[Lie.FLAT] > _SETTLED_FLAT)

    def apart(self, other: "Sighting") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def _take(self, rows: Array, axes: Sequence[Array]) -> None:
        """Adds what some looks gave, and moves to where they put the face."""
        shift = np.mean([turn @ row[outputs.OFFSET] for turn, row in zip(axes, rows, strict=True)], 0)
        spans = np.array([math.hypot(*turn[0]) for turn in axes])
        for turn, row, span in zip(axes, rows, spans, strict=True):
            row[outputs.LEAN] = turn @ row[outputs.LEAN] / span
        # A first look from well off centre has done its job by saying where the face is.
        if len(self._opinions) == 1 and np.abs(self._opinions[0][outputs.OFFSET]).max() > 0.16:
            self._opinions.clear()
        self._opinions += list(rows)
        self._mean = np.mean(self._opinions, 0)
        self.x, self.y = self.x + float(shift[0]), self.y + float(shift[1])
        self.size = float(np.mean(spans * np.exp(rows[:, outputs.LOG_SIZE].clip(-0.4, 0.4))))


def _look(pyramid: Pyramid, sightings: Sequence[Sighting], looks: Sequence[tuple[int, float, bool]]) -> None:
    if not sightings:
        return
    axes = [
        [turned(one.size * zoom, math.radians(turn), flip) for turn, zoom, flip in looks] for one in sightings
    ]
    crops = [
        pyramid.crop(one.x, one.y, turn) for one, turns in zip(sightings, axes, strict=True) for turn in turns
    ]
    rows = np.vstack([nets.classify(crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH)])
    for columns in (outputs.MARK, outputs.LIE):
        rows[:, columns] = nets.shares(rows[:, columns])
    rows[:, outputs.DARK] = nets.chance(rows[:, outputs.DARK])
    for one, turns, own in zip(sightings, axes, rows.reshape(len(sightings), len(looks), -1), strict=True):
        one._take(own, turns)


def _survivors(sightings: Iterable[Sighting], least: float) -> list[Sighting]:
    """Those that may be dice, keeping the likelier of two that claim one face."""
    kept: list[Sighting] = []
    for one in sorted(sightings, key=lambda one: -one.real - one.strength):
        if one.real * (0.5 + one.strength) > least and not any(
            one.apart(other) < 0.5 * max(one.size, other.size)
            and (other.real > 0.9 or one.size < other.size * 1.4)
            for other in kept
        ):
            kept.append(one)
    return kept


def inspect(pyramid: Pyramid, candidates: Iterable[Candidate], thorough: bool = False) -> list[Sighting]:
    """Two looks at each likely candidate; eight if they leave any doubt, or if `thorough`."""
    sightings = [Sighting(candidate) for candidate in candidates]
    _look(pyramid, sightings, _LOOKS[:1])
    sightings = _survivors(sightings, 0.01)
    _look(pyramid, sightings, _LOOKS[1:2])
    sightings = _survivors(sightings, 0.03)
    _look(pyramid, [one for one in sightings if thorough or not one.settled], _LOOKS[2:])
    return _survivors(sightings, 0.03)
