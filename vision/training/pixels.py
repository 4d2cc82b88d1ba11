"""Cuts batches from the examples' pictures and varies them, all in PyTorch, so that a GPU can do it.

Nothing here may wait for a result or copy from the host, because `fit` records each step as a CUDA graph.
"""

import math

import numpy as np
import torch
from torch import Tensor

from vision.crops import resampled
from vision.training.examples import SIDE
from vision.types import Array


def uniform(count: int, low: float, high: float) -> Tensor:
    return torch.rand(count) * (high - low) + low


def sometimes(count: int, share: float) -> Tensor:
    return torch.rand(count) < share


def _each(values: Tensor) -> Tensor:
    """One value for each picture of a batch, ready to multiply it."""
    return values[:, None, None, None]


class Pictures:
    """The examples' pictures, on the device that is training."""

    def __init__(self, pictures: Array) -> None:
        self._pixels = torch.as_tensor(pictures.view(np.int32)[..., 0])

    def sample(self, owners: Tensor, places: Tensor, axes: Tensor, grid: Tensor) -> Tensor:
        """Each owner's picture at `places + axes @ grid`, N x 4 x H x W. The grid is H x W x 2."""
        if not self._pixels.is_cuda:  # OpenCV is ten times as quick on a CPU
            moves, points = torch.cat([axes, places[..., None]], 2).numpy(), grid.numpy()
            pictures = self._pixels[..., None].view(torch.uint8).numpy()
            cuts = [
                resampled(pictures[owner], points, move) for owner, move in zip(owners, moves, strict=True)
            ]
            return torch.from_numpy(np.stack(cuts)).float().permute(0, 3, 1, 2)
        x, y = (
            (at + across * grid[..., 0] + down * grid[..., 1]).clamp(0, SIDE - 1.001)
            for across, down, at in torch.cat([axes, places[..., None]], 2).permute(1, 2, 0)[..., None, None]
        )
        first = (owners[:, None, None] * SIDE + y.long()) * SIDE + x.long()
        top_left, top_right, bottom_left, bottom_right = (
            self._pixels.view(-1)[step:].take(first)[..., None].view(torch.uint8).float()
            for step in (0, 1, SIDE, SIDE + 1)
        )
        right, lower = x.frac()[..., None], y.frac()[..., None]
        top, bottom = top_left.lerp(top_right, right), bottom_left.lerp(bottom_right, right)
        return top.lerp(bottom, lower).permute(0, 3, 1, 2)


def random_axes(upright: Tensor) -> Tensor:
    """N x 2 x 2, of unit area: mirrored, turned unless kept `upright` by that chance, and some squeezed.

    A picture that was stretched to another shape has oblong pixels.
    """
    count = len(upright)
    angle = torch.where(torch.rand(count) < upright, torch.randn(count) * 0.16, uniform(count, 0, math.tau))
    stretch = (uniform(count, -1, 1) * (0.16 * sometimes(count, 0.2) + 0.16 * sometimes(count, 0.08))).exp()
    across, down = stretch * (1 - 2 * sometimes(count, 0.5).float()), 1 / stretch
    cos, sin = angle.cos(), angle.sin()
    return torch.stack([cos * across, -sin * down, sin * across, cos * down], 1).view(-1, 2, 2)


def in_axes(axes: Tensor, vectors: Tensor) -> Tensor:
    """Vectors of the picture, N x ... x 2, measured along each one's axes."""
    a, b, c, d = axes.flatten(1).T.reshape(4, -1, *[1] * (vectors.dim() - 2))
    x, y = vectors.unbind(-1)
    return torch.stack([d * x - b * y, a * y - c * x], -1) / (a * d - b * c)[..., None]


def shaded(batch: Tensor) -> Tensor:
    """With the edge of a shadow across each, which few scenes have."""
    count, side = len(batch), batch.shape[-1]
    steps, angle = torch.arange(side) - (side - 1) / 2, _each(uniform(count, 0, math.tau))
    inside = steps * angle.cos() + steps[:, None] * angle.sin() + _each(torch.randn(count) * side / 7)
    edge = (inside / _each(uniform(count, 0.5, 2) ** 2)).tanh()
    return batch - batch * _each(uniform(count, 0.12, 0.36)) * (1 + edge)


def recoloured(batch: Tensor) -> Tensor:
    """With the channels mixed anew, so that a die is not learnt by heart."""
    count = len(batch)
    swap = (torch.rand(count, 3).argsort(1)[..., None] == torch.arange(3)).float()
    mix = swap.lerp(torch.rand(count, 3, 3).mul(3).softmax(2), torch.rand(count, 1, 1) ** 3)
    return torch.einsum("nij,njhw->nihw", mix, batch)


def blurred(batch: Tensor, most: float) -> Tensor:
    """Out of focus, by up to `most` pixels."""
    steps = torch.arange(batch.shape[-1])
    spread = (-0.5 * ((steps - steps[:, None]) / _each(uniform(len(batch), 0.4, most))) ** 2).softmax(-1)
    return spread @ batch @ spread.mT


def exposed(batch: Tensor) -> Tensor:
    """Under another curve, gain and cast, which may burn the brightest parts out, and with noise."""
    count = len(batch)
    curve = _each((torch.randn(count) * 0.15).exp())
    gain = _each((torch.randn(count) * 0.12).exp()) * (torch.randn(count, 3, 1, 1) * 0.04).exp()
    levels = ((batch / 255 + 1e-4).log() * curve).exp() * (gain * 255)
    return levels.addcmul(torch.randn(batch.shape[1:]), _each(4 * torch.rand(count) ** 3)).clamp(0, 255)
