"""The classifier's lessons: crops of dice as the detector would offer them, and of things that are not."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision import outputs
from vision.crops import Pyramid, classifier_input, turned
from vision.outputs import Lie
from vision.training.examples import EITHER, SIDE, Example
from vision.training.fit import as_batch
from vision.types import Array

BATCH = 96
_NOT_DICE = 18  # of each batch


class Lessons:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        self._dice = np.concatenate([example.dice for example in examples])
        self._owners = np.repeat(np.arange(len(examples)), [len(example.dice) for example in examples])
        self._decoys = [(owner, decoy) for owner, example in enumerate(examples) for decoy in example.decoys]
        # Rare and hard cases come round more often.
        weights = (self._dice["seen"] > 0.4) * np.where(
            np.isin(self._dice["lie"], (Lie.COCKED, Lie.STACKED)), 1.3, 1
        )
        weights *= np.where(self._dice["mark"] >= 4, 1.5, 1) * np.where(
            self._dice["lie"] == Lie.MOVING, 0.7, 1
        )
        self._draws = np.cumsum(weights) / weights.sum()

    def _die(self, rng: Generator) -> tuple[Array, list[float]]:
        index = int(np.searchsorted(self._draws[:-1], rng.random()))
        die = self._dice[index]
        zoom = rng.normal(0, 0.09) if rng.random() < 0.7 else rng.uniform(-0.35, 0.35)
        axes = turned(die["size"] * np.exp(zoom), rng.uniform(0, 6.3), rng.random() < 0.5)
        if rng.random() < 0.2:
            stretch = np.exp(rng.uniform(-0.19, 0.19))
            axes = np.diag([stretch, 1 / stretch]) @ axes
        offset = np.clip(rng.normal(0, 0.05 if rng.random() < 0.6 else 0.12, 2), -0.24, 0.24)
        x, y = die["at"] - axes @ offset
        crop = Pyramid(self._examples[self._owners[index]].picture).crop(x, y, axes)
        lean = np.linalg.solve(axes, die["lean"]) * die["size"] * np.exp(zoom)
        return crop, [die["mark"], die["lie"], die["dark"], *offset, -zoom, *lean]

    def _not_a_die(self, rng: Generator) -> Array:
        while True:
            kind = rng.random()
            owner, (x, y, size) = self._decoys[rng.integers(len(self._decoys))]
            example = self._examples[owner]
            if kind < 0.25 and len(example.dice):
                # A side face, or the gap between two dice.
                die = rng.choice(example.dice)
                (x, y), size = die["at"] + turned(die["size"], rng.uniform(0, 6.3))[0] * rng.uniform(0.5, 0.95), die["size"]  # fmt: skip
            elif kind < 0.37 and len(example.dice):
                # A pip, or a whole huddle, taken for one die.
                die = rng.choice(example.dice)
                x, y = die["at"] + rng.normal(0, 0.2, 2) * die["size"]
                size = die["size"] * (rng.uniform(0.25, 0.5) if kind < 0.33 else rng.uniform(1.9, 2.8))
            elif kind < 0.45:
                x, y = rng.uniform(0, SIDE, 2)
            x, y, size = x + rng.normal(0, 0.07) * size, y + rng.normal(0, 0.07) * size, size * np.exp(rng.normal(0, 0.12))  # fmt: skip
            if not is_die(example, x, y, size):
                return Pyramid(example.picture).crop(
                    x, y, turned(size, rng.uniform(0, 6.3), rng.random() < 0.5)
                )

    def losses(self, network: nn.Module, rng: Generator) -> dict[str, Tensor]:
        count = BATCH - _NOT_DICE
        crops, rows = zip(*(self._die(rng) for _ in range(count)), strict=True)
        batch = np.stack([*crops, *(self._not_a_die(rng) for _ in range(_NOT_DICE))])
        grey = rng.random(BATCH) < 0.06
        batch[grey] = batch[grey] @ np.full((3, 3), [[0.114], [0.587], [0.299]])
        out = network(as_batch(classifier_input(batch))).flatten(1)
        truth = torch.tensor(np.array(rows, np.float32))
        lies = torch.cat([truth[:, 1].long(), torch.full((_NOT_DICE,), Lie.NOT_A_DIE)])
        lie = functional.cross_entropy(out[:, outputs.LIE], lies, ignore_index=EITHER)
        out, clear = out[:count], truth[:, 0] != EITHER
        mark = functional.cross_entropy(out[:, outputs.MARK], truth[:, 0].long(), ignore_index=EITHER)
        dark = functional.binary_cross_entropy_with_logits(out[clear, outputs.DARK], truth[clear, 2])
        error = functional.smooth_l1_loss(
            out[:, outputs.OFFSET.start :], truth[:, 3:], reduction="none", beta=0.03
        )
        return {
            "mark": mark * 1.5,
            "lie": lie,
            "dark": dark,
            "place": error[:, :3].mean() * 4,
            "lean": error[clear, 3:].mean() * 3,
        }


def is_die(example: Example, x: float, y: float, size: float) -> bool:
    """Whether a crop of this place and size has a die's top face near enough to its middle."""
    dice = example.dice[example.dice["seen"] > 0.1]
    near = np.hypot(*(dice["at"] - (x, y)).T) < 0.45 * np.maximum(dice["size"], size)
    return bool((near & (np.abs(np.log(dice["size"] / size)) < 0.58)).any())
