"""The second stage of reading: one quick look at each candidate, and careful ones while there is doubt."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.crops import Pyramid
from vision.read import outputs
from vision.read.detect import Candidate
from vision.read.networks import CAREFUL, QUICK, THOROUGH, Classifier, run_classifier, sigmoid, softmax
from vision.read.outputs import Lie
from vision.types import Array

_LOOKS = QUICK, CAREFUL, THOROUGH  # each takes three or four times as long as the last
# These only say when another look is not worth its time. The decision weighs whatever looks were taken.
_SETTLED = 0.01  # the chance of another face, another colour, or anything but a die that lies on the floor
_SETTLED_FLAT = 0.7  # some flat dice can only be told from cocked ones by the table's level
_SETTLED_LEAN = 0.12
_CENTRED = 0.15  # in die edges, and in the logarithm of the size
_HOPELESS = 0.0004  # the product of the two networks' chances of a die
# How far a size may be corrected. Left free, the looks can creep out to a neighbour or the wall of a cup.
_LEEWAY = 1.35


@dataclass(frozen=True, eq=False)
class Classified:
    """A candidate, moved to where the classifiers put its face, with their opinion of it."""

    x: float
    y: float
    size: float
    candidate: Candidate
    looks: Array  # a row of the columns of `outputs` for each look, as chances
    mean: Array  # of the careful looks, or else the quick one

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
        """From 0 to 1: how far detector and classifier both take this for a die."""
        return math.sqrt(max(self.real, 0) * self.strength)

    @property
    def plain(self) -> bool:
        """Whether one look settled it."""
        return len(self.looks) == 1

    @property
    def dismissed(self) -> bool:
        """No network sees a die in it, so it is not worth a decision."""
        return bool(_dismissed(np.array(self.real), np.array(self.strength)))


def _dismissed(real: Array, strengths: Array) -> Array:
    return np.asarray(np.maximum(real, 0.001) * strengths < _HOPELESS)


def look(pyramid: Pyramid, places: Array, sizes: Array, network: Classifier, models: Path) -> Array:
    """A row of the columns of `outputs`, as chances, for the face at each place. Needs at least one."""
    crops = [
        pyramid.crop(x, y, size, network.side)
        for (x, y), size in zip(places.tolist(), sizes.tolist(), strict=True)
    ]
    rows = run_classifier(crops, models / network.file)
    for columns in (outputs.MARK, outputs.LIE):
        rows[:, columns] = softmax(rows[:, columns])
    rows[:, outputs.DARK] = sigmoid(rows[:, outputs.DARK])
    return rows


def is_settled(rows: Array) -> Array:
    """Which looks were squarely at a die that lies on the floor, with a clear face and colour."""
    lies, dark = rows[:, outputs.LIE], rows[:, outputs.DARK]
    sure = np.minimum(lies[:, Lie.FLAT] + lies[:, Lie.COCKED], rows[:, outputs.MARK].max(1))
    centred = np.abs(rows[:, outputs.PLACE]).max(1) < _CENTRED
    clear = np.minimum(sure, np.maximum(dark, 1 - dark)) > 1 - _SETTLED
    return np.asarray(clear & centred & (lies[:, Lie.FLAT] > _SETTLED_FLAT))


def classify(
    pyramid: Pyramid,
    candidates: Sequence[Candidate],
    models: Path,
    die_size: float | None = None,
    flat_leans: Callable[[Array], Array] | None = None,
) -> list[Classified]:
    """Takes one to three looks at each candidate, with the networks in the folder `models`.

    The first is at the table's own scale, if its `die_size` is known, so that a die on top of another looks
    large. `flat_leans` gives the leans of flat dice at some places. Only a die that leans so is plain.
    """
    table = np.array(candidates).reshape(-1, 4)
    places, strengths = table[:, :2].copy(), table[:, 3]
    sizes = np.full(len(table), die_size) if die_size else table[:, 2].copy()
    least, most = sizes / _LEEWAY, sizes * _LEEWAY
    rows = np.zeros((len(table), len(_LOOKS), outputs.COLUMNS))
    taken, active = np.zeros(len(table), int), np.arange(len(table))
    for number, network in enumerate(_LOOKS):
        if not len(active):
            break
        new = rows[active, number] = look(pyramid, places[active], sizes[active], network, models)
        places[active] += new[:, outputs.OFFSET].clip(-0.35, 0.35) * sizes[active, None]
        sizes[active] *= np.exp(new[:, outputs.LOG_SIZE])
        sizes = sizes.clip(least, most)
        taken[active] += 1
        settled = is_settled(new) & bool(flat_leans or number)
        if flat_leans:
            settled &= np.hypot(*(new[:, outputs.LEAN] - flat_leans(places[active])).T) < _SETTLED_LEAN
        # A careful look costs four quick ones, so each asks for more promise than the last.
        promise = (1 - new[:, outputs.LIE][:, Lie.NOT_A_DIE]) / 5 ** (number + 1)
        active = active[~(settled | _dismissed(promise, strengths[active]))]
    return [
        Classified(x, y, size, candidate, own[:count], own[1:].mean(0) if count > 2 else own[count - 1])
        for (x, y), size, candidate, own, count in zip(
            places.tolist(), sizes.tolist(), candidates, rows, taken.tolist(), strict=True
        )
    ]
