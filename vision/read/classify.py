"""The second stage of reading: a close look at each candidate, and more looks while there is doubt."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.crops import Pyramid, turned
from vision.read import outputs
from vision.read.detect import Candidate
from vision.read.networks import run_classifier, sigmoid, softmax
from vision.read.outputs import Lie
from vision.types import Array

# Each look's axes, for a die whose edge is 1: another zoom, turn and mirroring every time.
_LOOKS = turned(
    np.array([1, 1, 0.92, 1.08, 1.05, 0.95, 1, 1.03]),
    np.radians([0, 135, 200, 290, 65, 340, 250, 160]),
    np.arange(8) % 2 == 1,
)
_ROUNDS = (slice(0, 1), slice(1, 2), slice(2, 4), slice(4, 8))
_SETTLED = 0.01  # with less doubt than this, more looks are not worth their time
_SETTLED_FLAT = 0.7  # some flat dice can only be told from cocked ones by the table's level
_SETTLED_LEAN = 0.12  # about twice the usual error of one look
_CENTRED = 0.12  # die edges: a look from further off the face counts for less
# How far a size may be corrected. Left free, the looks can creep out to a neighbour or the wall of a cup.
_LEEWAY = 1.18


@dataclass(frozen=True, eq=False)
class Classified:
    """A candidate, moved to where the classifier puts its face, with the classifier's opinion of it."""

    x: float
    y: float
    size: float
    candidate: Candidate
    looks: Array  # a row of the columns of `outputs` for each look, as chances, with the picture's axes
    mean: Array  # of those rows, weighted by how well centred each was

    @property
    def marks(self) -> Array:
        return self.mean[outputs.MARK]

    @property
    def lies(self) -> Array:
        return self.mean[outputs.LIE]

    @property
    def darkness(self) -> float:
        return float(self.mean[outputs.DARK])

    @property
    def lean(self) -> Array:
        return self.mean[outputs.LEAN]

    @property
    def strength(self) -> float:
        """The detector's, from 0 to 1."""
        return self.candidate.strength

    @property
    def real(self) -> float:
        """The chance that this is a die."""
        return 1 - float(self.lies[Lie.NOT_A_DIE])

    @property
    def die_like(self) -> float:
        """From 0 to 1: how far both networks take this for a die."""
        return math.sqrt(max(self.real, 0) * self.strength)

    @property
    def dismissed(self) -> bool:
        """Neither network sees a die in it, so it is not worth a decision."""
        return bool(_dismissed(np.array(self.real), np.array(self.strength)))


def _dismissed(real: Array, strengths: Array) -> Array:
    return np.asarray(np.maximum(real, _SETTLED / 2) * strengths < _SETTLED / 5)


def _look(pyramid: Pyramid, places: Array, sizes: Array, looks: Array, model: Path) -> Array:
    """Candidates x looks x columns, with offsets and leans turned back to the picture's axes."""
    crops = [
        pyramid.crop(x, y, axes * size)
        for (x, y), size in zip(places.tolist(), sizes.tolist(), strict=True)
        for axes in looks
    ]
    rows = run_classifier(crops, model).reshape(len(places), len(looks), -1)
    zooms = np.hypot(*looks[:, 0].T)
    for columns in (outputs.MARK, outputs.LIE):
        rows[..., columns] = softmax(rows[..., columns])
    rows[..., outputs.DARK] = sigmoid(rows[..., outputs.DARK])
    rows[..., outputs.OFFSET] = (looks @ rows[..., outputs.OFFSET, None])[..., 0]
    rows[..., outputs.LEAN] = (looks @ rows[..., outputs.LEAN, None])[..., 0] / zooms[:, None]
    rows[..., outputs.LOG_SIZE] = rows[..., outputs.LOG_SIZE].clip(-0.4, 0.4) + np.log(zooms)
    return rows


def _plain(means: Array) -> Array:
    """Which candidates are plainly flat dice, with a clear face and colour."""
    not_a_die, dark = means[:, outputs.LIE][:, Lie.NOT_A_DIE], means[:, outputs.DARK]
    doubt = np.maximum.reduce([not_a_die, 1 - means[:, outputs.MARK].max(1), np.minimum(dark, 1 - dark)])
    centred = np.abs(means[:, outputs.OFFSET]).max(1) < _CENTRED
    return np.asarray((doubt < _SETTLED) & centred & (means[:, outputs.LIE][:, Lie.FLAT] > _SETTLED_FLAT))


def classify(
    pyramid: Pyramid,
    candidates: Sequence[Candidate],
    model: Path,
    die_size: float | None = None,
    flat_leans: Callable[[Array], Array] | None = None,
) -> list[Classified]:
    """Takes one to eight looks at each candidate, and at least two if the `die_size` is not known.

    `flat_leans` gives the leans of flat dice at some places. A die that leans otherwise gets more looks.
    """
    table = np.array(candidates).reshape(-1, 4)
    expected = np.full(len(table), die_size) if die_size else table[:, 2]
    least, most = expected / _LEEWAY, expected * _LEEWAY
    places, sizes = table[:, :2], table[:, 2].clip(least, most)
    rows = np.zeros((len(table), len(_LOOKS), outputs.COLUMNS))
    means, taken, active = rows[:, 0].copy(), np.zeros(len(table), int), np.arange(len(table))
    for looks in _ROUNDS:
        if not len(active):
            break
        new = rows[active, looks] = _look(pyramid, places[active], sizes[active], _LOOKS[looks], model)
        places[active] += new[..., outputs.OFFSET].mean(1) * sizes[active, None]
        sizes[active] *= np.exp(new[..., outputs.LOG_SIZE].mean(1))
        sizes = sizes.clip(least, most)
        so_far, taken[active] = rows[active, : looks.stop], looks.stop
        weights = 1 / (1 + (so_far[..., outputs.OFFSET] ** 2).sum(2, keepdims=True) / _CENTRED**2) ** 2
        means[active] = (so_far * weights).sum(1) / weights.sum(1)
        real, strengths = 1 - means[active, outputs.LIE][:, Lie.NOT_A_DIE], table[active, 3]
        plain = _plain(means[active]) & bool(die_size or looks.stop > 1)
        if flat_leans:
            off_level = np.hypot(*(means[active, outputs.LEAN] - flat_leans(places[active])).T)
            plain &= off_level < _SETTLED_LEAN * math.sqrt(looks.stop)
        # The more looks that a thing has had, the more promise it needs to get another.
        active = active[~(plain | _dismissed(real / looks.stop**2, strengths))]
    return [
        Classified(x, y, size, candidate, own[:count], mean)
        for (x, y), size, candidate, own, count, mean in zip(
            places.tolist(), sizes.tolist(), candidates, rows, taken, means, strict=True
        )
    ]
