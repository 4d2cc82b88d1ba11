"""The training loop, which can be stopped and started again."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import tqdm

from vision.files import replacing
from vision.types import Array

Losses = Callable[[nn.Module, Generator], dict[str, Tensor]]
_RATE = 2.5e-3
_DECAY = 0.05


def as_batch(planes: Array) -> Tensor:
    return torch.from_numpy(planes).contiguous(memory_format=torch.channels_last)


@torch.no_grad()
def _whitened_step(weight: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon's update, which learns far more than Adam from the few batches that a CPU can afford.

    PyTorch's own takes no convolutions, and works in bfloat16, which most CPUs emulate slowly.
    """
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 0.1)
    step = weight.grad.lerp(momentum, 0.9).reshape(len(weight), -1)
    strengths, ways = torch.linalg.eigh(step @ step.T)
    step = (ways * (strengths.clamp(min=0) + strengths[-1] * 1e-4 + 1e-20).rsqrt()) @ ways.T @ step
    weight.mul_(1 - rate * _DECAY).sub_(step.view(weight.shape), alpha=rate * 0.2 * step.shape[1] ** 0.5)
    weight.grad = None


def fit(network: nn.Module, losses: Callable[[int], Losses], steps: int, seed: int, checkpoint: Path) -> None:
    """Trains on a fresh batch from `losses(step)` at each step, resuming from any checkpoint."""
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    hidden = [weight for weight in network.parameters() if weight.dim() > 1][:-1]
    momenta = [torch.zeros_like(weight) for weight in hidden]
    # Adam takes the rest: it passes over weights whose gradient has been used up.
    adam = torch.optim.AdamW(network.parameters(), _RATE, (0.9, 0.99), weight_decay=0.01)
    done = 0
    if checkpoint.exists():
        weights, adam_state, momenta, done = torch.load(checkpoint)
        network.load_state_dict(weights)
        adam.load_state_dict(adam_state)
    running: dict[str, float] = {}
    progress = tqdm(range(done, steps), checkpoint.stem, steps, initial=done, mininterval=30)
    for step in progress:
        rate = adam.param_groups[0]["lr"] = _RATE * min((step + 1) / 30, 1, (steps - step) / (0.8 * steps))
        parts = losses(step)(network, np.random.default_rng([seed, step]))
        adam.zero_grad()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        for weight, momentum in zip(hidden, momenta, strict=True):
            _whitened_step(weight, momentum, rate)
        adam.step()
        for name, part in parts.items():
            running[name] = 0.98 * running.get(name, part.item()) + 0.02 * part.item()
        progress.set_postfix(running, refresh=False)
        if (step + 1) % 250 == 0 or step + 1 == steps:
            with replacing(checkpoint) as partial, partial.open("wb") as file:
                torch.save([network.state_dict(), adam.state_dict(), momenta, step + 1], file)
    network.eval()
