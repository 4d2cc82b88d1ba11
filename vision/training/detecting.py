"""The detector's lessons: patches of the examples at many scales, and what it should make of them."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision import outputs
from vision.crops import SPOT_SIZE, STRIDE, Pyramid, detector_input
from vision.training.examples import Example
from vision.training.fit import as_batch
from vision.training.rota import Rota
from vision.types import Array

PATCH = 80
BATCH = 32
_CELLS = PATCH // STRIDE
_WEIGHT = outputs.MAPS  # an extra target map: 0 where a die may be found or missed without blame
_ROWS, _COLUMNS = np.indices((_CELLS, _CELLS), np.float32) + 0.5


def _patch(example: Example, rng: Generator) -> tuple[Array, Array]:
    # Dice far too large are shown too, or their pips would be found as dice when the size is not known.
    size = (
        SPOT_SIZE * np.exp(rng.uniform(-0.33, 0.36))
        if rng.random() < 0.88
        else 29 * np.exp(rng.uniform(0, 1.4))
    )
    stretch = np.exp(rng.uniform(-0.18, 0.18)) if rng.random() < 0.2 else 1.0
    small, steps = Pyramid(example.picture).shrunk(example.die_size / size, stretch)
    spare = np.array(small.shape[1::-1]) - PATCH
    corner = np.round(rng.random(2) * (spare + 8) - 4)
    if size > 28 and len(example.dice):
        corner = np.round(rng.choice(example.dice["at"]) / steps - rng.random(2) * PATCH)
    move = np.column_stack([np.eye(2), -corner])
    patch = cv2.warpAffine(
        small, move, (PATCH, PATCH), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )

    target = np.zeros((outputs.MAPS + 1, _CELLS, _CELLS), np.float32)
    target[_WEIGHT] = 1
    for die in example.dice:
        x, y = ((die["at"] + 0.5) / steps - corner) / STRIDE
        edge = die["size"] / np.sqrt(steps.prod())
        if edge > 28 or not (-2 < x < _CELLS + 2 and -2 < y < _CELLS + 2):
            continue
        away = (_COLUMNS - x) ** 2 + (_ROWS - y) ** 2
        if die["seen"] < 0.5 or not 9 < edge < 22 or not (0.3 < x < _CELLS - 0.3 and 0.3 < y < _CELLS - 0.3):
            target[_WEIGHT, away < (edge / STRIDE * 0.6) ** 2] = 0
            continue
        np.maximum(
            target[outputs.HEAT],
            np.exp(-away / (2 * (edge / STRIDE * 0.2) ** 2)) * 0.99,
            target[outputs.HEAT],
        )
        target[outputs.HEAT, int(y), int(x)] = 1
        near = away < 2.3
        target[outputs.CELL_OFFSET, near] = x - _COLUMNS[near], y - _ROWS[near]
        target[outputs.CELL_LOG_SIZE, near] = np.log(edge / SPOT_SIZE)
    if example.hand is not None:
        cover = cv2.warpAffine(
            cv2.resize(example.hand, small.shape[1::-1]),
            move,
            (PATCH, PATCH),
            borderMode=cv2.BORDER_REPLICATE,
        )
        target[outputs.HAND_MAP] = cv2.resize(cover, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) / 255

    if rng.random() < 0.06:
        patch = np.repeat(patch[..., 1:2], 3, 2)
    # In a whole frame the brightest thing is often somewhere else.
    planes = (detector_input(patch) + 1) * np.float32(1 - 0.7 * rng.random() ** 2) - 1
    if rng.random() < 0.5:
        planes, target = planes.swapaxes(1, 2), target[[0, 2, 1, 3, 4, 5]].swapaxes(1, 2)
    return planes, target


class Lessons:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples, self._rota = examples, Rota(np.ones(len(examples)))

    def losses(self, network: nn.Module, rng: Generator) -> dict[str, Tensor]:
        drawn = self._rota.draw(BATCH, rng)
        patches, targets = zip(*(_patch(self._examples[index], rng) for index in drawn), strict=True)
        maps, target = network(as_batch(np.stack(patches))), torch.from_numpy(np.stack(targets))
        logits, heat = maps[:, outputs.HEAT], target[:, outputs.HEAT]
        centres, chance = heat == 1, logits.sigmoid()
        missed = -functional.logsigmoid(logits) * (1 - chance) ** 2
        invented = -functional.logsigmoid(-logits) * chance**2 * (1 - heat) ** 4 * target[:, _WEIGHT]
        mistakes = torch.where(centres, missed, invented)
        near = (heat > 0.3).unsqueeze(1)
        place = slice(outputs.CELL_OFFSET.start, outputs.CELL_LOG_SIZE + 1)
        error = (maps[:, place] - target[:, place]).abs() * torch.tensor([0.5, 0.5, 2]).view(3, 1, 1)
        hand = functional.binary_cross_entropy_with_logits(
            maps[:, outputs.HAND_MAP], target[:, outputs.HAND_MAP], reduction="none"
        )
        self._rota.mark(drawn, mistakes.amax((1, 2)) * 0.5 + hand.mean((1, 2)) * 2)
        return {
            "heat": mistakes.sum() / centres.sum().clamp(min=1),
            "place": (error * near).sum() / near.sum().clamp(min=1),
            "hand": hand.mean() * 3,
        }
