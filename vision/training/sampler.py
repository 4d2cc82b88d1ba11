"""Chooses which items go into each batch."""

import torch
from torch import Tensor


class HardSampler:
    """Draws items by their `weights`, and more often those whose loss was high last time."""

    def __init__(self, weights: Tensor) -> None:
        self._weights, self._losses = weights, torch.full((len(weights),), 0.2)

    def draw(self, count: int) -> Tensor:
        totals = (self._weights * (0.12 + self._losses)).cumsum(0, dtype=torch.float64)
        drawn = torch.searchsorted(totals, torch.rand(count, dtype=torch.float64) * totals[-1], right=True)
        return drawn.clamp(max=len(totals) - 1)

    def record(self, drawn: Tensor, losses: Tensor) -> None:
        self._losses.scatter_(0, drawn, self._losses[drawn].lerp(losses.detach().clamp(max=0.5), 0.65))
