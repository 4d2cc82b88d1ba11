"""The detector's batches: patches of the examples at many scales, and what it should make of them."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.crops import SPOT_SIZE, STRIDE, Pyramid, detector_input
from vision.read import outputs
from vision.training.fit import as_batch
from vision.training.labels import Example
from vision.training.sampler import HardSampler
from vision.types import Array

PATCH = 80
BATCH = 32
_CELLS = PATCH // STRIDE
# Two more target maps: 0 where a die may be found or missed without blame, and 1 where its place is exact.
_BLAME, _EXACT = outputs.MAPS, outputs.MAPS + 1
_ROWS, _COLUMNS = np.indices((_CELLS, _CELLS), np.float32) + 0.5


def _shown_size(rng: Generator) -> float:
    """A random size at which to show an example's dice.

    Some are far from the right one: with no profile every size is tried, and a pip is not a die.
    """
    kind = rng.random()
    if kind < 0.86:
        return float(SPOT_SIZE * np.exp(rng.uniform(-0.33, 0.36)))
    return float(29 * np.exp(rng.uniform(0, 1.4)) if kind < 0.96 else rng.uniform(5, 8))


def _mark_die(target: Array, x: float, y: float, edge: float, seen: float, real: bool) -> None:
    """Writes a die into the target maps. `x` and `y` are in cells, and `edge` in pixels of the patch."""
    away = (_COLUMNS - x) ** 2 + (_ROWS - y) ** 2
    if seen < 0.5 or not 9 < edge < 22 or not (0.3 < x < _CELLS - 0.3 and 0.3 < y < _CELLS - 0.3):
        target[_BLAME, away < (edge / STRIDE * 0.6) ** 2] = 0
        return
    heat = target[outputs.HEAT]
    np.maximum(heat, np.exp(away * (-0.5 / (edge / STRIDE * 0.2) ** 2)) * 0.99, out=heat)
    heat[int(y), int(x)] = 1
    if not real:
        near = away < 1.3
        target[outputs.CELL_OFFSET, near] = x - _COLUMNS[near], y - _ROWS[near]
        target[outputs.CELL_LOG_SIZE, near] = np.log(edge / SPOT_SIZE)
        target[_EXACT, near] = 1


def _patch(example: Example, rng: Generator) -> tuple[Array, Array]:
    size, dice = _shown_size(rng), example.dice
    stretch = np.exp(rng.uniform(-0.24, 0.24)) if rng.random() < 0.2 else 1.0
    steps = example.die_size / size * np.array([stretch, 1 / stretch])
    spare = example.picture.shape[1::-1] / steps - PATCH
    corner = rng.random(2) * (spare + 8) - 4
    if len(dice) and (size > 28 or dice["real"][0]):
        corner = dice["at"][rng.integers(len(dice))] / steps - rng.random(2) * PATCH

    def cut(layer: Array, pixel: float) -> Array:
        """From a copy of the picture whose pixels each span `pixel` of the original's."""
        move = np.column_stack([np.diag(steps / pixel), (corner + 0.5) * steps / pixel - 0.5])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(layer, move, (PATCH, PATCH), flags=flags, borderMode=cv2.BORDER_REPLICATE)

    patch = cut(*Pyramid(example.picture).level(example.die_size / size))
    target = np.zeros((outputs.MAPS + 2, _CELLS, _CELLS), np.float32)
    target[_BLAME] = 1
    places, edges = ((dice["at"] + 0.5) / steps - corner) / STRIDE, dice["size"] * size / example.die_size
    for index in np.flatnonzero((edges <= 28) & (np.abs(places - _CELLS / 2).max(1) < _CELLS / 2 + 2)):
        x, y = places[index].tolist()
        _mark_die(target, x, y, float(edges[index]), dice["seen"][index], dice["real"][index])
    if example.hand is not None:
        cover = cut(example.hand, len(example.picture) / len(example.hand))
        target[outputs.HAND_MAP] = cv2.resize(cover, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) / 255

    # In a whole frame the brightest thing is often somewhere else.
    planes = (detector_input(patch) + 1) * np.float32(1 - 0.7 * rng.random() ** 2) - 1
    if rng.random() < 0.5:
        planes, target = planes.swapaxes(1, 2), target[[0, 2, 1, 3, 4, 5, 6]].swapaxes(1, 2)
    return planes, target


class DetectorBatches:
    """Draws training batches for the detector from a list of examples."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples, self._sampler = examples, HardSampler(np.ones(len(examples)))

    def losses(self, network: nn.Module, rng: Generator) -> dict[str, Tensor]:
        """Draws a batch, and gives the network's losses on it by name."""
        drawn = self._sampler.draw(BATCH, rng)
        patches, targets = zip(*(_patch(self._examples[index], rng) for index in drawn), strict=True)
        maps, target = network(as_batch(np.stack(patches))), torch.from_numpy(np.stack(targets))
        logits, heat = maps[:, outputs.HEAT], target[:, outputs.HEAT]
        centres, chance = heat == 1, logits.sigmoid()
        missed = -functional.logsigmoid(logits) * (1 - chance) ** 2
        invented = -functional.logsigmoid(-logits) * chance**2 * (1 - heat) ** 4 * target[:, _BLAME]
        mistakes = torch.where(centres, missed, invented)
        exact = target[:, _EXACT].unsqueeze(1)
        place = slice(outputs.CELL_OFFSET.start, outputs.CELL_LOG_SIZE + 1)
        error = (maps[:, place] - target[:, place]).abs() * torch.tensor([0.5, 0.5, 2]).view(3, 1, 1)
        hand = functional.binary_cross_entropy_with_logits(
            maps[:, outputs.HAND_MAP], target[:, outputs.HAND_MAP], reduction="none"
        )
        self._sampler.record(drawn, mistakes.amax((1, 2)) * 0.5 + hand.mean((1, 2)) * 2)
        return {
            "heat": mistakes.sum() / centres.sum().clamp(min=1),
            "place": (error * exact).sum() / exact.sum().clamp(min=1),
            "hand": hand.mean() * 3,
        }
