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
LOOKS = [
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
_BOLD = 0.3  # the detector's strength at which a thing is worth every look
_BATCH = 32
_NEARER = 1.18  # how much larger or smaller perspective makes a die of known size
_OBLONG = (4 / 3) ** 0.5  # a 4:3 picture shown at 16:9, or the reverse


class Sighting:
    """A candidate, and the classifier's mean opinion of it over the looks taken so far."""

    def __init__(self, candidate: Candidate, known_size: float | None = None) -> None:
        self.x, self.y, size, self.strength = candidate
        # In a flush block the networks can take two dice for one large one.
        self._sizes = (known_size / _NEARER, known_size * _NEARER) if known_size else (0, math.inf)
        self._resize(size)
        self.two_faced = False  # a second face of it shows nearly as well as this one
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

    @darkness.setter
    def darkness(self, chance: float) -> None:
        self._mean[outputs.DARK] = chance

    @property
    def lean(self) -> Array:
        return self._mean[outputs.LEAN]

    @property
    def real(self) -> float:
        """The chance that this is a die."""
        return 1 - float(self.lies[Lie.NOT_A_DIE])

    @property
    def sharp(self) -> float:
        """The chance of a die at rest. Glare, grain and shiny pips all pass for blurred ones."""
        return self.real - float(self.lies[Lie.MOVING])

    @property
    def legible(self) -> float:
        """The chance of the likeliest face that either set has."""
        return float(self.marks[: outputs.FOREIGN].max())

    @property
    def settled(self) -> bool:
        surest = min(self.marks.max(), self.real, max(self.darkness, 1 - self.darkness))
        return bool(surest > _SETTLED and self.lies[Lie.FLAT] > _SETTLED_FLAT)

    @property
    def obvious(self) -> bool:
        """So plain at the first look that a second could add nothing."""
        centred = np.abs(self._mean[outputs.OFFSET]).max() < 0.1
        return bool(self.settled and centred and self.marks.max() > 0.995 and self.lies[Lie.FLAT] > 0.85)

    def apart(self, other: "Sighting | Candidate") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def _take(self, rows: Array, axes: Sequence[Array]) -> None:
        """Adds what some looks gave, and moves to where they put the face."""
        turns = np.array(axes)
        shift = (turns @ rows[:, outputs.OFFSET, None]).sum(0)[:, 0] / len(rows)
        spans = np.abs(turns[:, 0, 0] * turns[:, 1, 1] - turns[:, 0, 1] * turns[:, 1, 0]) ** 0.5
        rows[:, outputs.LEAN] = (turns @ rows[:, outputs.LEAN, None])[..., 0] / spans[:, None]
        # A first look from well off centre has done its job by saying where the face is.
        if len(self._opinions) == 1 and np.abs(self._opinions[0][outputs.OFFSET]).max() > 0.16:
            self._opinions.clear()
        self._opinions += list(rows)
        self._mean = np.add.reduce(self._opinions) / len(self._opinions)
        self.x, self.y = self.x + float(shift[0]), self.y + float(shift[1])
        self._resize(float(spans @ np.exp(rows[:, outputs.LOG_SIZE].clip(-0.4, 0.4))) / len(rows))

    def _resize(self, size: float) -> None:
        self.size = min(max(size, self._sizes[0]), self._sizes[1])


def look(
    pyramid: Pyramid,
    sightings: Sequence[Sighting],
    looks: Sequence[tuple[int, float, bool]],
    stretch: float = 1,
) -> None:
    if not sightings:
        return
    axes = [
        [
            np.diag([1 / stretch, stretch]) @ turned(one.size * zoom, math.radians(turn), flip)
            for turn, zoom, flip in looks
        ]
        for one in sightings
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


def survivors(sightings: Iterable[Sighting], least: float) -> list[Sighting]:
    """Those that may be dice, keeping the likelier of two that claim one face."""
    kept: list[Sighting] = []
    for one in sorted(sightings, key=lambda one: -one.real - one.strength):
        if (one.real * (0.5 + one.strength) > least or one.strength > _BOLD) and not any(
            one.apart(other) < 0.5 * max(one.size, other.size)
            and 1 / 2.2 < one.size / other.size < (2.2 if other.real > 0.9 else 1.4)
            for other in kept
        ):
            kept.append(one)
    return kept


def _unswell(sightings: Sequence[Sighting]) -> list[Sighting]:
    """A die that lies flush seems to take in part of its neighbour. Holds it to the size of those nearby."""
    dice = [one for one in sightings if one.real > 0.5]
    swollen = []
    for one in dice:
        if len(dice) > 2 and any(other is not one and one.apart(other) < 1.15 * one.size for other in dice):
            usual = float(np.median([other.size for other in dice if other is not one]))
            if one.size > 1.08 * usual:
                swollen.append((one, usual))
    for one, usual in swollen:
        one._sizes, one._opinions = (usual / _NEARER, usual), []
        one._resize(usual)
    return [one for one, _ in swollen]


def inspect(
    pyramid: Pyramid, candidates: Iterable[Candidate], size: float | None = None, thorough: bool = False
) -> list[Sighting]:
    """One or two looks at each candidate; eight if they leave any doubt, or if `thorough`."""
    sightings = [Sighting(candidate, size) for candidate in candidates]
    look(pyramid, sightings, LOOKS[:1])
    sightings = survivors(sightings, 0.01)
    look(pyramid, [one for one in sightings if thorough or not one.obvious], LOOKS[1:2])
    swollen = _unswell(sightings) if size else []
    sightings = survivors(sightings, 0.03)
    look(pyramid, [one for one in sightings if thorough or one in swollen or not one.settled], LOOKS[2:])
    return survivors(sightings, 0.03)


def unstretch(pyramid: Pyramid, die: Sighting) -> None:
    """Oblong pixels squeeze faces. Undoing that may confirm the likeliest face, but never change it."""
    for stretch in (_OBLONG, 1 / _OBLONG):
        again = Sighting(Candidate(die.x, die.y, die.size, die.strength))
        look(pyramid, [again], LOOKS, stretch)
        if again.marks[die.marks.argmax()] > 0.92:
            die.marks[:] = again.marks
