"""The training loop, which can be stopped and started again. It uses a GPU if there is one."""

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


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def forward(network: nn.Module, batch: Tensor) -> Tensor:
    """The network's answers, worked out in half precision where the hardware has it."""
    native = batch.is_cuda or torch.cpu._is_avx512_bf16_supported()
    with torch.autocast(batch.device.type, torch.bfloat16, enabled=native, cache_enabled=False):
        answers: Tensor = network(batch.contiguous(memory_format=torch.channels_last))
    return answers.float()


@torch.no_grad()
def _whitened_step(weight: Tensor, momentum: Tensor, rate: Tensor) -> None:
    """Muon's update, which learns far more than Adam from each batch. PyTorch's own takes no convolutions."""
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 0.07)
    step = weight.grad.lerp(momentum, 0.93).reshape(len(weight), -1)
    step = (step / (step.norm() + 1e-12)).to(torch.bfloat16 if step.is_cuda else step.dtype)
    for _ in range(5):  # Newton-Schulz steps, which bring every singular value near to 1
        gram = step @ step.T
        step = torch.addmm(step, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), step, beta=3.4445)
    weight.sub_(rate * (_DECAY * weight + step.view(weight.shape) * (0.2 * max(step.shape) ** 0.5)))


def _recorded(step: Callable[[], None]) -> Callable[[], None]:
    """The step as a CUDA graph: with networks this small, launching a kernel is most of its time."""
    torch.backends.cudnn.benchmark = True
    aside, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
    aside.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(aside):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(aside)
    with torch.cuda.graph(graph):
        step()
    return graph.replay


def fit(network: nn.Module, losses: Losses, steps: int, rate: float, checkpoint: Path) -> None:
    """Lowers the sum of `losses`, which draws a fresh batch at each call. Resumes from any checkpoint."""
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # A layer with no bias is a hidden one, followed by a batch norm.
    layers = (one for one in network.modules() if isinstance(one, nn.Conv2d | nn.Linear))
    momenta = {layer.weight: torch.zeros_like(layer.weight) for layer in layers if layer.bias is None}
    rest, now = [weight for weight in network.parameters() if weight not in momenta], torch.zeros(())
    adam = torch.optim.AdamW(rest, now, (0.9, 0.99), weight_decay=_DECAY, fused=True, capturable=now.is_cuda)
    done, running = 0, dict[str, Tensor]()
    if checkpoint.exists():
        weights, done = torch.load(checkpoint, now.device)
        network.load_state_dict(weights)

    def step() -> None:
        network.zero_grad()
        parts = losses()
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        for weight, momentum in momenta.items():
            _whitened_step(weight, momentum, now)
        adam.step()
        for name, part in parts.items():
            running.setdefault(name, part.detach().clone()).lerp_(part.detach(), 0.01)

    take_step, first, saved = _recorded(step) if now.is_cuda else step, done, time.monotonic()
    progress = tqdm(range(first + 1, steps + 1), checkpoint.stem, steps, initial=first, mininterval=15)
    for done in progress:
        now.fill_(rate * min((done - first) / 100, 1, (steps + 1 - done) / (0.8 * steps)))
        take_step()
        if done % 100 == 0:
            progress.set_postfix({name: part.item() for name, part in running.items()}, refresh=False)
        if done == steps or time.monotonic() - saved > _SAVE_EVERY:
            saved = time.monotonic()
            with replacing(checkpoint) as partial, partial.open("wb") as file:
                torch.save([network.state_dict(), done], file)
    network.eval()
