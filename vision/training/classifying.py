"""The classifiers' batches: crops of dice as the detector would offer them, and of things that are not.

Both learn from the same crops. The quick one also learns to answer as the careful one does.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.crops import CROP_GRID, resampled, standardised
from vision.read import outputs
from vision.read.outputs import Lie
from vision.training.fit import forward
from vision.training.labels import EITHER, LABEL, Truth
from vision.training.networks import Classifiers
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

_DRAWN, _REAL, _NOT_DICE = 368, 40, 104  # in each batch
_DICE = _DRAWN + _REAL
_TRAY_WEIGHT = 3.5  # so that about half of the drawn dice lie in plain trays
_MISLABELLED = 0.02  # bounds what a photographed die with a wrong label can teach


def _mean_where(losses: Tensor, known: Tensor) -> Tensor:
    return (losses * known).sum() / known.sum().clamp(min=1)


def _crop(picture: Image, move: Array) -> Image:
    return resampled(picture, CROP_GRID, move)


def _owners(parts: Sequence[Array]) -> Tensor:
    return torch.tensor(np.repeat(np.arange(len(parts)), [len(part) for part in parts]))


class ClassifierBatches:
    """Draws training batches from the examples' pictures and truths, whose decoys are by `find_decoys`.

    The examples from `first_tray` on are of plain trays.
    """

    def __init__(
        self, networks: Classifiers, pictures: Array, truths: Sequence[Truth], first_tray: int
    ) -> None:
        self._networks, self._pictures = networks, np.asarray(pictures)
        dice, decoys = [truth.dice for truth in truths], [truth.decoys for truth in truths]
        labels = np.concatenate(dice)
        self._dice = {name: torch.tensor(labels[name].copy()) for name in LABEL.names or ()}
        self._decoys = torch.tensor(np.concatenate(decoys), dtype=torch.float32)
        self._owners, self._decoy_owners = _owners(dice), _owners(decoys)
        self._upright = torch.tensor([float(truth.upright) for truth in truths])
        weights = (self._dice["seen"] > 0.4) * torch.where(self._dice["lie"] == Lie.FLAT, 1.5, 1)
        weights *= torch.where(self._owners >= first_tray, _TRAY_WEIGHT, 1)
        real = self._dice["real"]
        self._drawn = HardSampler(weights * ~real)
        self._real = HardSampler(weights * real) if real.any() else self._drawn
        self._not_dice = HardSampler(torch.ones(len(self._decoys)))

    def _crops(self, dice: dict[str, Tensor], chosen: Tensor, decoys: Tensor) -> tuple[Tensor, Tensor]:
        """The crops, and the offset, log size and lean that each die's should give."""
        owners = torch.cat([self._owners[chosen], self._decoy_owners[decoys]])
        places = torch.cat([dice["at"], self._decoys[decoys, :2]])
        sizes, count = torch.cat([dice["size"], self._decoys[decoys, 2]]), len(owners)
        wide = (torch.arange(count) < _DICE) & (torch.rand(2, count) < 0.3)
        zoom = torch.where(wide[0], uniform(count, -0.35, 0.35), torch.randn(count) * 0.07)
        offset = (torch.randn(count, 2) * torch.where(wide[1], 0.14, 0.045)[:, None]).clamp(-0.28, 0.28)
        turns = random_axes(self._upright[owners])
        axes = turns * (sizes * zoom.exp())[:, None, None]
        crops = colours(cut(self._pictures, owners, places - (axes * offset[:, None]).sum(2), axes, _crop))
        # The strides have no common factor, so that the changes meet in every combination.
        crops[::3] = recoloured(crops[::3])
        crops[::7] = shaded(crops[::7])
        crops[::11] = blurred(crops[::11], 1.6)
        crops[1::2] = exposed(crops[1::2])
        geometry = torch.cat([offset[:_DICE], -zoom[:_DICE, None], in_axes(turns[:_DICE], dice["lean"])], 1)
        return standardised(crops), geometry

    def losses(self) -> dict[str, Tensor]:
        """Draws a batch, and gives both networks' losses on it by name."""
        drawn, real, decoys = self._drawn.draw(_DRAWN), self._real.draw(_REAL), self._not_dice.draw(_NOT_DICE)
        chosen = torch.cat([drawn, real])
        dice = {name: column[chosen] for name, column in self._dice.items()}
        crops, geometry = self._crops(dice, chosen, decoys)
        careful, quick = forward(self._networks.careful, crops), forward(self._networks.quick, crops)
        (losses, trouble), (quick_losses, _) = (_judge(out, dice, geometry) for out in (careful, quick))
        self._drawn.record(drawn, trouble[:_DRAWN])
        self._real.record(real, trouble[_DRAWN:_DICE] / 4)
        self._not_dice.record(decoys, trouble[_DICE:])
        return losses | {
            "quick": torch.stack(list(quick_losses.values())).sum(),
            "distilled": _disagreement(quick, careful.detach()),
        }


def _judge(out: Tensor, dice: dict[str, Tensor], geometry: Tensor) -> tuple[dict[str, Tensor], Tensor]:
    """One network's losses by name, and how much trouble each crop gave it."""
    lies, marks = functional.pad(dice["lie"], (0, _NOT_DICE), value=Lie.NOT_A_DIE), dice["mark"]
    lie = functional.cross_entropy(out[:, outputs.LIE], lies, ignore_index=EITHER, reduction="none")
    out, exact = out[:_DICE], ~dice["real"]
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
    trouble = mark * legible + (dark + off_lean / 2) * clear + lie[:_DICE] * still * 0.3
    return losses, torch.cat([trouble, lie[_DICE:]])


def _disagreement(quick: Tensor, careful: Tensor) -> Tensor:
    """How far the quick network's chances are from the careful one's, with both softened."""
    return (
        2
        * torch.stack(
            [
                functional.kl_div(
                    (quick[rows, columns] / 2).log_softmax(1),
                    (careful[rows, columns] / 2).log_softmax(1),
                    reduction="batchmean",
                    log_target=True,
                )
                for rows, columns in ((slice(_DICE), outputs.MARK), (slice(None), outputs.LIE))
            ]
        ).sum()
    )
