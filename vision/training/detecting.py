"""The detector's batches: patches of the examples at many scales, and what it should make of them."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.crops import SPOT_SIZE, STRIDE, halve
from vision.read import outputs
from vision.training.examples import SIDE
from vision.training.fit import forward
from vision.training.labels import LABEL, Truth
from vision.training.pixels import (
    blurred,
    colours,
    cut,
    exposed,
    in_axes,
    random_axes,
    shaded,
    sometimes,
    uniform,
)
from vision.training.sampler import HardSampler
from vision.types import Array, Image

_PATCH, _BATCH = 80, 128
_CELLS = _PATCH // STRIDE
_MOST_DICE = 24  # in one example


def _patch(picture: Image, move: Array) -> Image:
    """The patch that an affine move takes from the origin, drawn at twice the size to keep it smooth."""
    fine = move @ np.array([[0.5, 0, 0.25 - _PATCH / 2], [0, 0.5, 0.25 - _PATCH / 2], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return halve(cv2.warpAffine(picture, fine, (2 * _PATCH, 2 * _PATCH), None, flags, cv2.BORDER_REPLICATE))


def _shown_sizes() -> Tensor:
    """Random sizes at which to show the examples' dice.

    Some are far from the right one: with no profile many sizes are tried, and a pip is not a die.
    """
    wrong = torch.where(sometimes(_BATCH, 0.75), 29 * uniform(_BATCH, 0, 1.4).exp(), uniform(_BATCH, 6, 8))
    return torch.where(sometimes(_BATCH, 0.87), SPOT_SIZE * uniform(_BATCH, -0.33, 0.36).exp(), wrong)


class DetectorBatches:
    """Draws training batches for a detector from the examples' pictures and their truths."""

    def __init__(self, network: nn.Module, pictures: Sequence[Image], truths: Sequence[Truth]) -> None:
        self._network, self._pictures = network, pictures
        self._sampler = HardSampler(torch.ones(len(truths)))
        dice = np.zeros((len(truths), _MOST_DICE), LABEL)
        for row, truth in zip(dice, truths, strict=True):
            row[: len(truth.dice)] = truth.dice[:_MOST_DICE]
        self._dice = {name: torch.tensor(dice[name].copy()) for name in ("at", "size", "seen", "real")}
        self._die_sizes = torch.tensor([float(truth.die_size) for truth in truths])
        self._upright = torch.tensor([float(truth.upright) for truth in truths])
        steps = torch.arange(_CELLS) - (_CELLS - 1) / 2
        self._cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), -1)

    def _patches(self, drawn: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Patches, the cover of their hands, and the places (in cells) and edges of the dice in them."""
        shown, at = _shown_sizes(), self._dice["at"][drawn]
        steps = self._die_sizes[drawn] / shown
        axes = random_axes(self._upright[drawn].clamp(min=0.3)) * steps[:, None, None]
        spare, wander = (SIDE - _PATCH * steps[:, None]).clamp(min=0) + 24, torch.rand(_BATCH, 2) - 0.5
        close = ((shown > 28) & (self._dice["size"][drawn, 0] > 0))[:, None]
        centres = torch.where(close, at[:, 0] + wander * _PATCH * steps[:, None], SIDE / 2 + wander * spare)
        patches = cut(self._pictures, drawn, centres, axes, _patch)
        places = in_axes(axes, at - centres[:, None]) / STRIDE
        return (
            colours(patches),
            patches[:, 3] / 255,
            places,
            self._dice["size"][drawn] / steps[:, None],
        )

    def losses(self) -> dict[str, Tensor]:
        """Draws a batch, and gives the network's losses on it by name."""
        drawn = self._sampler.draw(_BATCH)
        patches, hands, places, edges = self._patches(drawn)
        patches[::8] = shaded(patches[::8])
        patches[::7] = blurred(patches[::7], 1.1)
        patches = exposed(patches)
        # As `detector_input`, but in a whole frame the brightest thing is often somewhere else.
        brightest = patches.amax((1, 2, 3)).clamp(min=32) / (1 - 0.7 * torch.rand(_BATCH) ** 2)
        maps = forward(self._network, patches * (2 / brightest[:, None, None, None]) - 1)

        # Each cell answers for the nearest die. An empty row of the table has no edge, and is never near.
        (x, y), steps = (places + (edges == 0)[..., None] * 1e3).unbind(-1), self._cells[0, :, :1]
        across, down = (x[:, None] - steps).square(), (y[:, None] - steps).square()
        away, nearest = (across[:, None] + down[:, :, None]).min(-1)
        known = torch.stack(
            [*places.unbind(-1), edges, *(self._dice[name][drawn].float() for name in ("seen", "real"))], 1
        )
        own = known.gather(2, nearest.flatten(1)[:, None].expand(-1, 5, -1)).view(-1, 5, _CELLS, _CELLS)
        at, (edge, seen, real) = own[:, :2], own[:, 2:].unbind(1)
        gaps, reach = at - self._cells.permute(2, 0, 1), edge / STRIDE
        due = (seen >= 0.5) & (edge > 9) & (edge < 22) & (at.abs().amax(1) < _CELLS / 2 - 0.3)
        centres = due & (gaps.abs().amax(1) <= 0.5)
        heat = due * (-0.5 * away / (reach * 0.2 + 1e-3) ** 2).exp()
        excused = ~due & (edge <= 28) & (away < (reach * 0.6) ** 2)
        exact = due & (away < 1.3) & (real == 0)

        logits = maps[:, outputs.HEAT]
        missed = -functional.logsigmoid(logits) * (1 - logits.sigmoid()) ** 2
        invented = -functional.logsigmoid(-logits) * logits.sigmoid() ** 2 * (1 - heat) ** 4 * ~excused
        mistakes = torch.where(centres, missed, invented)
        offset = (maps[:, outputs.CELL_OFFSET] - gaps).abs().sum(1)
        size = (maps[:, outputs.CELL_LOG_SIZE] - (edge.clamp(min=1) / SPOT_SIZE).log()).abs()
        hand = functional.binary_cross_entropy_with_logits(
            maps[:, outputs.HAND_MAP], functional.avg_pool2d(hands, STRIDE).clamp(0, 1), reduction="none"
        )
        self._sampler.record(drawn, mistakes.amax((1, 2)) * 0.5 + hand.mean((1, 2)) * 2)
        return {
            "heat": mistakes.sum() / centres.sum().clamp(min=1),
            "place": ((offset * 0.5 + size * 2) * exact).sum() / exact.sum().clamp(min=1),
            "hand": hand.mean() * 3,
        }
