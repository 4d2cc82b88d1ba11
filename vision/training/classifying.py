"""The classifier's batches: crops of dice as the detector would offer them, and of things that are not."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.crops import CROP, Pyramid, classifier_input, turned
from vision.read import outputs
from vision.read.outputs import Lie
from vision.training.fit import as_batch
from vision.training.labels import EITHER, Example
from vision.training.sampler import HardSampler
from vision.types import Array

_DRAWN, _REAL, _NOT_DICE = 68, 8, 20  # in each batch
_DICE = _DRAWN + _REAL
_DOWN, _ACROSS = np.indices((CROP, CROP)) - (CROP - 1) / 2


def _shaded(crop: Array, rng: Generator) -> Array:
    """The crop with the edge of a shadow across its face, which few scenes have."""
    angle = rng.uniform(0, 6.3)
    inside = (_ACROSS * np.cos(angle) + _DOWN * np.sin(angle) + rng.normal(0, 5)) / rng.uniform(0.7, 4)
    return np.asarray(crop * (1 - rng.uniform(0.15, 0.36) * (1 + np.tanh(inside)))[..., None])


def _recoloured(crop: Array, rng: Generator) -> Array:
    """The crop with swapped channels and a new curve, so that a die is not learnt by heart."""
    curve = ((np.arange(256) / 255) ** rng.uniform(0.7, 1.45) * 255).astype(np.uint8)
    return cv2.LUT(crop[..., rng.permutation(3)], curve)


def _random_axes(sizes: Array, rng: Generator) -> Array:
    """N x 2 x 2, turned and mirrored, and some squeezed as by oblong pixels or a slanting view."""
    count = len(sizes)
    axes = turned(sizes, rng.uniform(0, 6.3, count), rng.random(count) < 0.5)
    stretch = np.exp(rng.uniform(-0.26, 0.26, count) * (rng.random(count) < 0.22))
    return np.asarray(np.stack([stretch, 1 / stretch], 1)[..., None] * axes)


def _mean_where(losses: Tensor, known: Tensor) -> Tensor:
    return (losses * known).sum() / known.sum().clamp(min=1)


class ClassifierBatches:
    """Draws training batches for the classifier from a list of examples."""

    def __init__(self, examples: Sequence[Example], decoys: Sequence[Array]) -> None:
        """`decoys` has what `find_decoys` gave for each example."""
        self._pictures = [example.picture for example in examples]
        self._dice = np.concatenate([example.dice for example in examples])
        self._decoys = np.concatenate(decoys)
        self._owners = np.repeat(np.arange(len(examples)), [len(example.dice) for example in examples])
        self._decoy_owners = np.repeat(np.arange(len(examples)), [len(own) for own in decoys])
        rarity = np.select([self._dice["lie"] == Lie.COCKED, self._dice["lie"] == Lie.STACKED], [1.5, 1.5], 1)
        weights, real = (self._dice["seen"] > 0.4) * rarity, self._dice["real"]
        self._drawn = HardSampler(weights * ~real)
        self._real = HardSampler(weights * real) if real.any() else self._drawn
        self._not_dice = HardSampler(np.ones(len(self._decoys)))

    def _crops(self, owners: Array, places: Array, axes: Array) -> list[Array]:
        return [
            Pyramid(self._pictures[owner]).crop(x, y, own)
            for owner, (x, y), own in zip(owners.tolist(), places.tolist(), axes, strict=True)
        ]

    def _dice_crops(self, chosen: Array, rng: Generator) -> tuple[list[Array], Array]:
        """The crops, and the offset, log size and lean that each should give."""
        dice = self._dice[chosen]
        wide = rng.random((2, _DICE)) < 0.3
        zoom = np.where(wide[0], rng.uniform(-0.35, 0.35, _DICE), rng.normal(0, 0.08, _DICE))
        axes = _random_axes(dice["size"] * np.exp(zoom), rng)
        offset = (rng.normal(0, 1, (_DICE, 2)) * np.where(wide[1], 0.13, 0.05)[:, None]).clip(-0.26, 0.26)
        places = dice["at"] - (axes @ offset[..., None])[..., 0]
        lean = np.linalg.solve(axes, dice["lean"][..., None])[..., 0] * (dice["size"] * np.exp(zoom))[:, None]
        return self._crops(self._owners[chosen], places, axes), np.column_stack([offset, -zoom, lean])

    def _decoy_crops(self, chosen: Array, rng: Generator) -> list[Array]:
        places, sizes = self._decoys[chosen, :2], self._decoys[chosen, 2]
        axes = _random_axes(sizes * np.exp(rng.normal(0, 0.1, len(sizes))), rng)
        return self._crops(self._decoy_owners[chosen], rng.normal(places, 0.05 * sizes[:, None]), axes)

    def losses(self, network: nn.Module, rng: Generator) -> dict[str, Tensor]:
        """Draws a batch, and gives the network's losses on it by name."""
        drawn, real = self._drawn.draw(_DRAWN, rng), self._real.draw(_REAL, rng)
        chosen, decoys = np.concatenate([drawn, real]), self._not_dice.draw(_NOT_DICE, rng)
        crops, geometry = self._dice_crops(chosen, rng)
        batch = np.stack([*crops, *self._decoy_crops(decoys, rng)])
        for change, share in ((_shaded, 0.12), (_recoloured, 0.3)):
            for index in np.flatnonzero(rng.random(len(batch)) < share):
                batch[index] = change(batch[index], rng)
        out, dice = network(as_batch(classifier_input(batch))), self._dice[chosen]
        marks, lies, darks = (torch.tensor(dice[name].tolist()) for name in ("mark", "lie", "dark"))
        lies = torch.cat([lies, torch.full((_NOT_DICE,), Lie.NOT_A_DIE)])
        lie = functional.cross_entropy(out[:, outputs.LIE], lies, ignore_index=EITHER, reduction="none")
        out, exact = out[:_DICE], torch.tensor(~dice["real"])
        clear = exact & (marks != EITHER)
        mark = functional.cross_entropy(out[:, outputs.MARK], marks, ignore_index=EITHER, reduction="none")
        dark = functional.binary_cross_entropy_with_logits(out[:, outputs.DARK], darks, reduction="none")
        truth = torch.tensor(geometry, dtype=torch.float32)
        error = functional.smooth_l1_loss(out[:, outputs.GEOMETRY], truth, reduction="none", beta=0.03)
        off_lean = (out[:, outputs.LEAN] - truth[:, 3:]).detach().norm(dim=1)
        doubt = out[:, outputs.LEAN_LOG_ERROR]

        trouble = (
            mark + dark * clear + out[:, outputs.LIE].softmax(1)[:, Lie.NOT_A_DIE] + off_lean * clear / 2
        )
        self._drawn.record(drawn, trouble[:_DRAWN])
        self._real.record(real, trouble[_DRAWN:] / 4)  # a few of their labels are wrong
        self._not_dice.record(decoys, lie[_DICE:])
        return {
            "mark": mark.mean() * 2,
            "lie": lie.mean() * 1.5,
            "dark": _mean_where(dark, clear) * 1.5,
            "place": _mean_where(error[:, :3].mean(1), exact) * 4,
            "lean": _mean_where(error[:, 3:].mean(1), clear) * 4,
            "lean error": _mean_where((doubt - (off_lean + 0.01).log()).abs(), clear) * 0.1,
        }
