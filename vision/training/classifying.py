"""The classifiers' batches: crops of dice as the detector would offer them, and of things that are not.

A pupil learns from the same crops as its teacher, and also learns to answer as that one does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.crops import crop_grid, resampled, standardised
from vision.read import outputs
from vision.read.outputs import Lie
from vision.training.fit import forward
from vision.training.labels import EITHER, LABEL, Truth
from vision.training.pixels import (
    blurred,
    colours,
    cut,
    exposed,
    in_axes,
    random_axes,
    recoloured,
    shaded,
    uniform,
)
from vision.training.sampler import HardSampler
from vision.types import Array, Image

_MISLABELLED = 0.02  # bounds what a photographed die with a wrong label can teach


class Batch(NamedTuple):
    """How many crops of each kind are learnt from at once, and their side in pixels."""

    drawn: int
    real: int
    not_dice: int
    side: int
    oblong: float  # as for `random_axes`


def _mean_where(losses: Tensor, known: Tensor) -> Tensor:
    return (losses * known).sum() / known.sum().clamp(min=1)


def _owners(parts: Sequence[Array]) -> Tensor:
    return torch.tensor(np.repeat(np.arange(len(parts)), [len(part) for part in parts]))


class ClassifierBatches:
    """Draws training batches from the examples' pictures and truths, whose decoys are by `find_decoys`.

    `shares` says how often each example's dice are drawn.
    """

    def __init__(
        self, pictures: Sequence[Image], truths: Sequence[Truth], shares: Sequence[float], batch: Batch
    ) -> None:
        self._pictures, self._batch = pictures, batch
        dice, decoys = [truth.dice for truth in truths], [truth.decoys for truth in truths]
        labels = np.concatenate(dice)
        self._dice = {name: torch.tensor(labels[name].copy()) for name in LABEL.names or ()}
        self._decoys = torch.tensor(np.concatenate(decoys), dtype=torch.float32)
        self._owners, self._decoy_owners = _owners(dice), _owners(decoys)
        self._upright = torch.tensor([float(truth.upright) for truth in truths])
        weights = (self._dice["seen"] > 0.4) * torch.where(self._dice["lie"] == Lie.FLAT, 1.5, 1)
        weights *= torch.tensor(shares)[self._owners]
        real = self._dice["real"]
        self._drawn = HardSampler(weights * ~real)
        self._real = HardSampler(weights * real) if real.any() else self._drawn
        self._not_dice = HardSampler(torch.ones(len(self._decoys)))

    def _crop(self, picture: Image, move: Array) -> Image:
        return resampled(picture, crop_grid(self._batch.side), move)

    def _crops(self, dice: dict[str, Tensor], chosen: Tensor, decoys: Tensor) -> tuple[Tensor, Tensor]:
        """The crops, and the offset, log size and lean that each die's should give."""
        owners = torch.cat([self._owners[chosen], self._decoy_owners[decoys]])
        places = torch.cat([dice["at"], self._decoys[decoys, :2]])
        sizes, count = torch.cat([dice["size"], self._decoys[decoys, 2]]), len(owners)
        wide = (torch.arange(count) < len(chosen)) & (torch.rand(2, count) < 0.3)
        zoom = torch.where(wide[0], uniform(count, -0.35, 0.35), torch.randn(count) * 0.07)
        offset = (torch.randn(count, 2) * torch.where(wide[1], 0.14, 0.045)[:, None]).clamp(-0.28, 0.28)
        turns = random_axes(self._upright[owners], self._batch.oblong)
        axes = turns * (sizes * zoom.exp())[:, None, None]
        crops = colours(
            cut(self._pictures, owners, places - (axes * offset[:, None]).sum(2), axes, self._crop)
        )
        # The strides have no common factor, so that the changes meet in every combination.
        crops[::3] = recoloured(crops[::3])
        crops[::7] = shaded(crops[::7])
        crops[::11] = blurred(crops[::11], self._batch.side / 30)
        crops[1::2] = exposed(crops[1::2])
        own = slice(len(chosen))
        geometry = torch.cat([offset[own], -zoom[own, None], in_axes(turns[own], dice["lean"])], 1)
        return standardised(crops), geometry

    def losses(self, network: nn.Module, pupil: nn.Module | None = None) -> dict[str, Tensor]:
        """Draws a batch, and gives the networks' losses on it by name."""
        samplers, counts = (self._drawn, self._real, self._not_dice), self._batch[:3]
        drawn, real, decoys = (sampler.draw(count) for sampler, count in zip(samplers, counts, strict=True))
        chosen = torch.cat([drawn, real])
        dice = {name: column[chosen] for name, column in self._dice.items()}
        crops, geometry = self._crops(dice, chosen, decoys)
        answers = forward(network, crops)
        losses, trouble = _judge(answers, dice, geometry)
        on_drawn, on_real, on_decoys = torch.split(trouble, list(counts))
        self._drawn.record(drawn, on_drawn)
        self._real.record(real, on_real / 4)
        self._not_dice.record(decoys, on_decoys)
        if pupil:
            own = forward(pupil, crops)
            losses["pupil"] = torch.stack(list(_judge(own, dice, geometry)[0].values())).sum()
            losses["distilled"] = _disagreement(own, answers.detach(), len(chosen))
        return losses


def _judge(out: Tensor, dice: dict[str, Tensor], geometry: Tensor) -> tuple[dict[str, Tensor], Tensor]:
    """One network's losses by name, and how much trouble each crop gave it."""
    marks, count = dice["mark"], len(geometry)
    lies = functional.pad(dice["lie"], (0, len(out) - count), value=Lie.NOT_A_DIE)
    lie = functional.cross_entropy(out[:, outputs.LIE], lies, ignore_index=EITHER, reduction="none")
    out, exact = out[:count], ~dice["real"]
    clear, still = exact & (marks != EITHER), dice["lie"] != Lie.MOVING
    mark = functional.cross_entropy(out[:, outputs.MARK], marks, ignore_index=EITHER, reduction="none")
    mark = torch.where(exact, mark, -((-mark).exp() + _MISLABELLED).log())
    dark = functional.binary_cross_entropy_with_logits(out[:, outputs.DARK], dice["dark"], reduction="none")
    place, lean, tilt = (
        functional.smooth_l1_loss(out[:, columns], truth, reduction="none", beta=0.02)
        for columns, truth in (
            (outputs.PLACE, geometry[:, :3]),
            (outputs.LEAN, geometry[:, 3:]),
            (outputs.TILT, dice["tilt"]),
        )
    )
    off_lean = (out[:, outputs.LEAN] - geometry[:, 3:]).detach().norm(dim=1)
    losses = {
        "mark": mark.mean() * 3,
        "lie": lie.mean() * 2.5,
        "dark": _mean_where(dark, exact) * 1.0,
        "place": _mean_where(place.mean(1), exact) * 4,
        "lean": _mean_where(lean.mean(1), exact) * 4,
        "tilt": _mean_where(tilt, exact) * 1.5,
        "lean error": _mean_where((out[:, outputs.LEAN_LOG_ERROR] - (off_lean + 0.01).log()).abs(), exact)
        * 0.1,
    }
    # A face that the network knows it cannot read has little to teach.
    legible = out[:, outputs.MARK].softmax(1).amax(1) ** 2
    trouble = mark * legible + (dark + off_lean / 2) * clear + lie[:count] * still * 0.3
    return losses, torch.cat([trouble, lie[count:]])


def _disagreement(pupil: Tensor, teacher: Tensor, dice: int) -> Tensor:
    """How far the pupil's chances are from the teacher's, with both softened. The `dice` come first."""
    return (
        2
        * torch.stack(
            [
                functional.kl_div(
                    (pupil[rows, columns] / 2).log_softmax(1),
                    (teacher[rows, columns] / 2).log_softmax(1),
                    reduction="batchmean",
                    log_target=True,
                )
                for rows, columns in ((slice(dice), outputs.MARK), (slice(None), outputs.LIE))
            ]
        ).sum()
    )
