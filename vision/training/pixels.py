"""Cuts batches from the examples' pictures, and varies them."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from vision.types import Array, Image


def uniform(count: int, low: float, high: float) -> Tensor:
    return torch.rand(count) * (high - low) + low


def sometimes(count: int, share: float) -> Tensor:
    return torch.rand(count) < share


def _each(values: Tensor) -> Tensor:
    """One value for each picture of a batch, ready to multiply it."""
    return values[:, None, None, None]


def cut(
    pictures: Sequence[Image],
    owners: Tensor,
    places: Tensor,
    axes: Tensor,
    take: Callable[[Image, Array], Image],
) -> Tensor:
    """What `take` makes of each owner's picture and its affine move, as N x 4 x H x W bytes."""
    moves = torch.cat([axes, places[..., None]], 2).numpy()
    cuts = [take(pictures[owner], move) for owner, move in zip(owners.tolist(), moves, strict=True)]
    return torch.from_numpy(np.stack(cuts)).permute(0, 3, 1, 2)


def colours(cuts: Tensor) -> Tensor:
    return cuts[:, :3].contiguous().float()


def random_axes(upright: Tensor, oblong: float = 0.08) -> Tensor:
    """N x 2 x 2, of unit area: mirrored, turned unless kept `upright` by that chance, and some squeezed.

    A picture that was stretched to another shape has oblong pixels. Some more are, by the chance `oblong`.
    """
    count = len(upright)
    angle = torch.where(torch.rand(count) < upright, torch.randn(count) * 0.16, uniform(count, 0, math.tau))
    stretch = (uniform(count, -1, 1) * (0.16 * sometimes(count, 0.2) + 0.16 * sometimes(count, oblong))).exp()
    across, down = stretch * (1 - 2 * sometimes(count, 0.5).float()), 1 / stretch
    cos, sin = angle.cos(), angle.sin()
    return torch.stack([cos * across, -sin * down, sin * across, cos * down], 1).view(-1, 2, 2)


def in_axes(axes: Tensor, vectors: Tensor) -> Tensor:
    """Vectors of the picture, N x ... x 2, measured along each one's axes."""
    a, b, c, d = axes.flatten(1).T.reshape(4, -1, *[1] * (vectors.dim() - 2))
    x, y = vectors.unbind(-1)
    return torch.div(torch.stack([d * x - b * y, a * y - c * x], -1), (a * d - b * c)[..., None])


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
    levels = (batch + 0.03).log_().mul_(curve).exp_().mul_(gain * 255 ** (1 - curve))
    return levels.addcmul_(torch.randn(batch.shape[1:]), _each(4 * torch.rand(count) ** 3)).clamp_(0, 255)
