"""The classifier's lessons: crops of dice as the detector would offer them, and of things that are not."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision import outputs
from vision.crops import CROP, Pyramid, classifier_input, turned
from vision.outputs import Lie
from vision.training.examples import EITHER, Example
from vision.training.fit import as_batch
from vision.training.rota import Rota
from vision.types import Array

_DICE, _NOT_DICE = 76, 20  # in each batch
_SHADED = 0.12


def _shaded(crop: Array, rng: Generator) -> Array:
    """With the edge of a lampshade's or a player's shadow across the face, which few scenes have."""
    angle, (down, across) = rng.uniform(0, 6.3), np.indices((CROP, CROP)) - (CROP - 1) / 2
    inside = (across * np.cos(angle) + down * np.sin(angle) + rng.normal(0, 5)) / rng.uniform(0.7, 4)
    return np.asarray(crop * (1 - rng.uniform(0.15, 0.36) * (1 + np.tanh(inside)))[..., None])


class Lessons:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        self._dice = np.concatenate([example.dice for example in examples])
        self._decoys = np.concatenate([example.decoys for example in examples])
        self._owners = np.repeat(np.arange(len(examples)), [len(example.dice) for example in examples])
        self._decoy_owners = np.repeat(
            np.arange(len(examples)), [len(example.decoys) for example in examples]
        )
        rarity = np.select([self._dice["lie"] == Lie.COCKED, self._dice["lie"] == Lie.STACKED], [1.8, 2.5], 1)
        self._dice_rota = Rota((self._dice["seen"] > 0.4) * rarity)
        self._decoy_rota = Rota(np.ones(len(self._decoys)))

    def _die(self, index: int, rng: Generator) -> tuple[Array, list[float]]:
        die = self._dice[index]
        zoom = rng.normal(0, 0.09) if rng.random() < 0.7 else rng.uniform(-0.35, 0.35)
        axes = turned(die["size"] * np.exp(zoom), rng.uniform(0, 6.3), rng.random() < 0.5)
        if rng.random() < 0.25:
            stretch = np.exp(rng.uniform(-0.23, 0.23))
            axes = np.diag([stretch, 1 / stretch]) @ axes
        offset = np.clip(rng.normal(0, 0.05 if rng.random() < 0.6 else 0.12, 2), -0.24, 0.24)
        x, y = die["at"] - axes @ offset
        crop = Pyramid(self._examples[self._owners[index]].picture).crop(x, y, axes)
        lean = np.linalg.solve(axes, die["lean"]) * die["size"] * np.exp(zoom)
        return crop, [die["mark"], die["lie"], die["dark"], *offset, -zoom, *lean]

    def _not_a_die(self, index: int, rng: Generator) -> Array:
        example, (x, y, size) = self._examples[self._decoy_owners[index]], self._decoys[index]
        x, y = rng.normal((x, y), 0.05 * size)
        axes = turned(size * np.exp(rng.normal(0, 0.1)), rng.uniform(0, 6.3), rng.random() < 0.5)
        return Pyramid(example.picture).crop(x, y, axes)

    def losses(self, network: nn.Module, rng: Generator) -> dict[str, Tensor]:
        dice, decoys = self._dice_rota.draw(_DICE, rng), self._decoy_rota.draw(_NOT_DICE, rng)
        crops, rows = zip(*(self._die(index, rng) for index in dice), strict=True)
        batch = np.stack([*crops, *(self._not_a_die(index, rng) for index in decoys)])
        for index in np.flatnonzero(rng.random(len(batch)) < _SHADED):
            batch[index] = _shaded(batch[index], rng)
        grey = rng.random(len(batch)) < 0.06
        batch[grey] = (batch[grey] @ np.array([0.114, 0.587, 0.299]))[..., None]
        out = network(as_batch(classifier_input(batch)))
        truth = torch.tensor(np.array(rows, np.float32))
        lies = torch.cat([truth[:, 1].long(), torch.full((_NOT_DICE,), Lie.NOT_A_DIE)])
        lie = functional.cross_entropy(out[:, outputs.LIE], lies, ignore_index=EITHER, reduction="none")
        out, marks = out[:_DICE], truth[:, 0].long()
        mark = functional.cross_entropy(out[:, outputs.MARK], marks, ignore_index=EITHER, reduction="none")
        dark = functional.binary_cross_entropy_with_logits(
            out[:, outputs.DARK], truth[:, 2], reduction="none"
        )
        error = functional.smooth_l1_loss(
            out[:, outputs.OFFSET.start :], truth[:, 3:], reduction="none", beta=0.03
        )
        clear = marks != EITHER
        disowned = out[:, outputs.LIE].softmax(1)[:, Lie.NOT_A_DIE]
        self._dice_rota.mark(dice, mark + dark * clear + disowned)
        self._decoy_rota.mark(decoys, lie[_DICE:])
        return {
            "mark": mark.mean() * 2,
            "lie": lie.mean() * 1.5,
            "dark": dark[clear].mean() * 2,
            "place": error[:, :3].mean() * 4,
            "lean": error[clear, 3:].mean() * 3,
        }
