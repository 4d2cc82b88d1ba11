"""The training loop, which can be stopped and started again."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.files import replacing

Losses = Callable[[], dict[str, Tensor]]
_DECAY = 0.03
_SAVE_EVERY = 120  # seconds


def _halved() -> torch.autocast:
    """Half precision, on a processor that has it."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def forward(network: nn.Module, batch: Tensor) -> Tensor:
    with _halved():
        answers: Tensor = network(batch.contiguous(memory_format=torch.channels_last))
    return answers.float()


@torch.no_grad()
def _whitened_step(weight: Tensor, momentum: Tensor, rate: float) -> None:
    """Muon's update, which learns far more than Adam from each batch. PyTorch's own takes no convolutions."""
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 0.07)
    step = weight.grad.lerp(momentum, 0.93).reshape(len(weight), -1)
    step = step / (step.norm() + 1e-12)
    with _halved():
        for _ in range(5):  # Newton-Schulz steps, which bring every singular value near to 1
            gram = step @ step.T
            pull = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
            step = torch.addmm(step, pull, step, beta=3.4445)
    weight.sub_(rate * (_DECAY * weight + step.view(weight.shape) * (0.2 * max(step.shape) ** 0.5)))


def fit(
    network: nn.Module, losses: Losses, steps: int, rate: float, checkpoint: Path, pause: int | None = None
) -> None:
    """Lowers the sum of `losses`, which draws a fresh batch at each call. Resumes from any checkpoint.

    With a `pause`, it stops after that many of the steps.
    """
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # A layer with no bias is a hidden one, followed by a batch norm.
    layers = (one for one in network.modules() if isinstance(one, nn.Conv2d | nn.Linear))
    hidden = (layer.weight for layer in layers if layer.bias is None and layer.weight.requires_grad)
    momenta = {weight: torch.zeros_like(weight) for weight in hidden}
    rest = [weight for weight in network.parameters() if weight not in momenta]
    adam = torch.optim.AdamW(rest, rate, (0.9, 0.99), weight_decay=_DECAY, fused=True)
    first, running, saved = 0, dict[str, Tensor](), time.monotonic()
    if checkpoint.exists():
        weights, first = torch.load(checkpoint)
        network.load_state_dict(weights)
        torch.manual_seed(torch.initial_seed() + first)  # or the same batches would come again
    last = pause or steps
    progress = tqdm(range(first + 1, last + 1), checkpoint.stem, steps, initial=first, mininterval=15)
    for done in progress:
        now = rate * min((done - first) / 100, 1, (steps + 1 - done) / (0.8 * steps))
        network.zero_grad()
        parts = losses()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        for weight, momentum in momenta.items():
            _whitened_step(weight, momentum, now)
        adam.param_groups[0]["lr"] = now
        adam.step()
        for name, part in parts.items():
            running.setdefault(name, part.detach().clone()).lerp_(part.detach(), 0.01)
        if done % 100 == 0:
            progress.set_postfix({name: part.item() for name, part in running.items()}, refresh=False)
        if done == last or time.monotonic() - saved > _SAVE_EVERY:
            saved = time.monotonic()
            with replacing(checkpoint) as partial, partial.open("wb") as file:
                torch.save([network.state_dict(), done], file)
    network.eval()
