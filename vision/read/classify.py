"""The second stage of reading: one quick look at each candidate, and slower ones while there is doubt."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from vision.crops import Pyramid
from vision.read import outputs
from vision.read.detect import BOLD, Candidate, strongest_first
from vision.read.networks import CAREFUL, QUICK, THOROUGH, Classifier, run_classifier, sigmoid, softmax
from vision.read.outputs import Lie
from vision.reading import DICE
from vision.types import Array

_LOOKS = QUICK, CAREFUL, THOROUGH  # each takes three or four times as long as the last
# By the number of looks taken: which of them count, and how much. The first only centres the others.
_HEEDED = {1: slice(1), 2: slice(1, 2), 3: slice(1, 3)}
_SHARES = {1: np.array([1, 0, 0]), 2: np.array([0, 1, 0]), 3: np.array([0, 0.4, 0.6])}
# These only say when another look is not worth its time. The decision weighs whatever looks were taken.
CLEAR = 0.98  # the chance of one face, of one colour, and of a die that lies still and in view
_LEVEL, _UNCOCKED = 0.2, 0.3  # how far a lean may be from that of a flat die, and the chance of a tilt
_PLAIN_ENOUGH = 0.9  # the chance of a die with one face, to count it or take the dice's size from it
_CENTRED = 0.2  # in die edges, and in the logarithm of the size
_STACKED, _STACKED_IF_SHORT = 0.5, 0.03  # the chance of a die beneath
# The product of the two networks' chances of a die: usually, while a tray is a die short, and at the least.
_PROMISING, _WORTH_A_TRY, _HOPELESS = 0.012, 0.002, 0.0004
_SAME = 0.25  # in die edges, and in the logarithm of the size, between two finds of one face
_APART = 0.7  # die edges, between two that are counted as two dice
# How far a size may be corrected. Left free, the looks can creep out to a neighbour or the wall of a cup.
_LEEWAY = 1.35


@dataclass(frozen=True, eq=False)
class Classified:
    """A candidate, moved to where the classifiers put its face, with their opinion of it."""

    x: float
    y: float
    size: float
    candidate: Candidate
    looks: Array  # a row of the columns of `outputs`, as chances: the quick look, or else each later one
    mean: Array  # of those
    effort: int = 1  # how many looks were taken
    first_sight: float = 1.0  # the quick look's chance of the mark that is likeliest in the end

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
    def dismissed(self) -> bool:
        """No network sees a die in it, so it is not worth a decision."""
        return max(self.real, 0.001) * self.strength < _HOPELESS


def _look(pyramid: Pyramid, places: Array, sizes: Array, network: Classifier, models: Path) -> Array:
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


def plain_sizes(pyramid: Pyramid, candidates: Sequence[Candidate], models: Path) -> Array:
    """The sizes of those, of one or more, in which a quick look finds a die with a clear face."""
    table = np.array(candidates)
    rows = _look(pyramid, table[:, :2], table[:, 2], QUICK, models)
    return np.asarray((table[:, 2] * np.exp(rows[:, outputs.LOG_SIZE]))[_with_a_face(rows) > _PLAIN_ENOUGH])


def _with_a_face(rows: Array) -> Array:
    """Each look's chance of a die with the likeliest of the known faces."""
    real = 1 - rows[:, outputs.LIE][:, Lie.NOT_A_DIE]
    return np.asarray(real * rows[:, outputs.MARK][:, : outputs.FOREIGN].max(1))


def _is_plain(rows: Array, flat_leans: Array) -> Array:
    """Which looks were squarely at a level die with a clear face and colour. It may yet be on another."""
    lies, dark = rows[:, outputs.LIE], rows[:, outputs.DARK]
    face = rows[:, outputs.MARK][:, : outputs.FOREIGN].max(1)
    chances = lies[:, : Lie.MOVING].sum(1), face, np.maximum(dark, 1 - dark)
    level = (np.hypot(*(rows[:, outputs.LEAN] - flat_leans).T) < _LEVEL) & (lies[:, Lie.COCKED] < _UNCOCKED)
    centred = np.abs(rows[:, outputs.PLACE]).max(1) < _CENTRED
    return np.asarray((np.minimum.reduce(chances) > CLEAR) & level & centred)


def _repeats(places: Array, sizes: Array, promise: Array) -> Array:
    """Which have come to the same face as a more promising one."""
    points = places @ (1, 1j)
    near = np.abs(points[:, None] - points) < _SAME * sizes
    alike = np.abs(np.log(sizes[:, None] / sizes)) < _SAME
    return np.asarray((near & alike & (promise[:, None] < promise)).any(1))


class Looks:
    """The looks taken so far at the candidates of one picture, with the networks in the folder `models`.

    The first is at the table's own scale, if its `die_size` is known, so that a die on top of another looks
    large. `flat_leans` gives the leans of flat dice at some places. Without it, a die has every look.
    """

    def __init__(
        self,
        pyramid: Pyramid,
        models: Path,
        die_size: float | None = None,
        flat_leans: Callable[[Array], Array] | None = None,
    ) -> None:
        self._pyramid, self._models, self._die_size, self._flat_leans = pyramid, models, die_size, flat_leans
        self.candidates: list[Candidate] = []
        self._first = np.zeros((0, outputs.COLUMNS))

    def add(self, candidates: Sequence[Candidate]) -> None:
        """Takes the quick look at each."""
        if candidates:
            places, sizes, _ = self._columns(candidates)
            self._first = np.vstack([self._first, _look(self._pyramid, places, sizes, QUICK, self._models)])
            self.candidates += candidates

    def counted(self) -> list[Candidate]:
        """One for each die that the quick looks have made sure of, where they put its face."""
        places, sizes, strengths = self._columns(self.candidates)
        table = np.column_stack([places + _offsets(self._first, sizes), sizes, strengths])
        plain = (_with_a_face(self._first) > _PLAIN_ENOUGH) & (strengths > BOLD / 2)
        dice: list[Candidate] = []
        for one in strongest_first(Candidate(*row) for row in table[plain].tolist()):
            if all(math.hypot(one.x - die.x, one.y - die.y) > _APART * die.size for die in dice):
                dice.append(one)
        return dice

    def finish(self, due: int = DICE) -> list[Classified]:
        """Takes up to two more looks at each. Stacks are looked for only while fewer are seen than are `due`.

        Of two candidates that turn out to be one face, only the likelier is given.
        """
        places, sizes, strengths = self._columns(self.candidates)
        least, most, count = sizes / _LEEWAY, sizes * _LEEWAY, len(sizes)
        rows, last = np.zeros((count, len(_LOOKS), outputs.COLUMNS)), np.zeros((count, outputs.COLUMNS))
        taken, active, distinct = np.zeros(count, int), np.ones(count, bool), np.ones(count, bool)
        for number, network in enumerate(_LOOKS):
            if not active.any():
                break
            new = rows[active, number] = last[active] = (
                _look(self._pyramid, places[active], sizes[active], network, self._models)
                if number
                else self._first
            )
            places[active] += _offsets(new, sizes[active])
            sizes[active] *= np.exp(new[:, outputs.LOG_SIZE])
            sizes, taken = sizes.clip(least, most), taken + active
            lies = last[:, outputs.LIE]
            promise = (1 - lies[:, Lie.NOT_A_DIE]) * strengths
            distinct &= ~_repeats(places, sizes, promise * distinct)
            short = bool(self._flat_leans and np.count_nonzero(distinct & (promise > BOLD)) < due)
            second_opinion = (strengths > BOLD) & (network is QUICK)
            active &= distinct & ((promise > (_WORTH_A_TRY if short else _PROMISING)) | second_opinion)
            if self._flat_leans:
                may_be_stacked = lies[:, Lie.STACKED] > (_STACKED_IF_SHORT if short else _STACKED)
                flat_leans = self._flat_leans(places)
                active &= ~_is_plain(last, flat_leans) | may_be_stacked
                if network is not THOROUGH:
                    places[active] += _towards_the_top(last, flat_leans, sizes)[active]
        columns = places.tolist(), sizes.tolist(), self.candidates, rows, taken.tolist()
        return [_classified(*one) for one in compress(zip(*columns, strict=True), distinct)]

    def _columns(self, candidates: Sequence[Candidate]) -> tuple[Array, Array, Array]:
        """Their places, the sizes at which they are first looked at, and their strengths."""
        table = np.array(candidates, float).reshape(-1, 4)
        return (
            table[:, :2],
            np.full(len(table), self._die_size) if self._die_size else table[:, 2],
            table[:, 3],
        )


def _offsets(rows: Array, sizes: Array) -> Array:
    """From each look's centre to its face's, in pixels."""
    return np.asarray(rows[:, outputs.OFFSET].clip(-0.35, 0.35) * sizes[:, None])


def _towards_the_top(rows: Array, flat_leans: Array, sizes: Array) -> Array:
    """In pixels: from the face of a die that is not cocked to where the table's level puts its top.

    A look that takes part of a side for the top is off centre by just as much as it misjudges the lean.
    """
    uncocked = rows[:, outputs.LIE][:, [Lie.COCKED]] < _UNCOCKED
    return np.asarray((flat_leans - rows[:, outputs.LEAN]) / 2 * sizes[:, None] * uncocked)


def _classified(place: list[float], size: float, candidate: Candidate, rows: Array, taken: int) -> Classified:
    mean = _SHARES[taken] @ rows
    first_sight = float(rows[0, outputs.MARK][mean[outputs.MARK].argmax()])
    return Classified(place[0], place[1], size, candidate, rows[_HEEDED[taken]], mean, taken, first_sight)
