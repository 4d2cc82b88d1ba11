"""Fits the decision model to cases."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.read.decision_model import logits
from vision.read.outputs import Lie
from vision.training.cases import Case, answers
from vision.training.fit import fit
from vision.training.labels import EITHER
from vision.types import Array

# Clutter and mishaps are drawn several times as often as they happen. These undo some of that.
_CLASS_WEIGHTS = ([0.5, 1], [1, 1], [1, 0.6, 0.6, 0.5, 0.4, 1], None)  # for each of `Chances`
# The weight of a picture with a mishap and no profile, which is mostly one that somebody chose to take.
_MISHAP_WEIGHTS = {Lie.COCKED: 0.25, Lie.STACKED: 0.12, Lie.MOVING: 0.25}
_WIDTH, _PAIR_WIDTH, _MARK_WIDTH = 96, 24, 24
_NEIGHBOURS = 10  # the weightiest that each candidate is fitted with, which are all that ever count
_BATCH = 512
_NOISE = 0.2  # added to the evidence, so that no decision hangs on a fine difference
_RATE = 6e-3


def rows_of(cases: Sequence[Case]) -> list[Array]:
    """The four parts of the evidence, the answers and a weight, with a row for each candidate of any case."""
    rows = []
    for case in cases:
        if case.evidence:
            own, marks, pairs, weights = case.evidence
            nearness = weights / (3 + pairs[..., 0]) ** 2
            others = np.argsort(-nearness, 1)[:, np.arange(_NEIGHBOURS) % len(own)]
            index = np.arange(len(own))[:, None]
            rarity = (
                1
                if case.calibrated
                else min((_MISHAP_WEIGHTS.get(lie, 1) for lie in case.dice["lie"]), default=1)
            )
            weight = np.full(len(own), rarity)
            rows.append((own, marks, pairs[index, others], weights[index, others], answers(case), weight))
    return [np.concatenate(column).astype(np.float16) for column in zip(*rows, strict=True)]


def _first_weights(own: int, mark: int, pair: int) -> nn.ParameterDict:
    outs = 2 + Lie.NOT_A_DIE
    shapes = {
        "pair": (pair, _PAIR_WIDTH),
        "pair bias": (1, _PAIR_WIDTH),
        "own": (own, _WIDTH),
        "neighbours": (_PAIR_WIDTH, _WIDTH),
        "bias": (1, _WIDTH),
        "out": (_WIDTH, outs),
        "own out": (own, outs),
        "out bias": (1, outs),
        "mark": (mark, _MARK_WIDTH),
        "hidden mark": (_WIDTH, _MARK_WIDTH),
        "mark out": (_MARK_WIDTH, 1),
        "mark direct": (mark, 1),
    }
    return nn.ParameterDict(
        {name: torch.randn(shape) / (4 + shape[0]) ** 0.5 / 2 for name, shape in shapes.items()}
    )


def fit_weights(shards: Sequence[Sequence[Array]], steps: int, checkpoint: Path) -> dict[str, Array]:
    """The decision model's weights, fitted to what `rows_of` gave for each of some shards."""
    *evidence, truth, row_weights = (
        torch.tensor(np.concatenate(column)) for column in zip(*filter(None, shards), strict=True)
    )
    weights = _first_weights(*(part.shape[-1] for part in evidence[:3]))
    class_weights = [
        None if own is None else torch.tensor(own, dtype=torch.float32) for own in _CLASS_WEIGHTS
    ]

    reach = row_weights.double().cumsum(0)

    def losses() -> dict[str, Tensor]:
        chosen = torch.searchsorted(reach, torch.rand(_BATCH, dtype=torch.float64) * reach[-1])
        own, marks, pairs, pair_weights = (part[chosen].float() for part in evidence)
        noisy = [part + torch.randn_like(part) * _NOISE for part in (own, marks)]
        outs = logits(dict(weights.items()), [*noisy, pairs, pair_weights], torch)
        classes = (out if out.dim() == 2 else torch.stack([torch.zeros_like(out), out], 1) for out in outs)
        return {
            name: functional.cross_entropy(out, right, weight, ignore_index=EITHER, reduction="sum") / _BATCH
            for name, out, right, weight in zip(
                ("die", "dark", "lie", "mark"), classes, truth[chosen].long().T, class_weights, strict=True
            )
        }

    fit(weights, losses, steps, _RATE, checkpoint)
    return {name: tensor.detach().cpu().numpy() for name, tensor in weights.items()}


def averaged(models: Sequence[Mapping[str, Array]]) -> dict[str, Array]:
    """One wider model whose logits are the mean of theirs. On real pictures each has its own quirks."""
    joined = {}
    for name in models[0]:
        parts = [model[name] for model in models]
        if name in ("neighbours", "hidden mark"):  # from one hidden layer to another
            joined[name] = torch.block_diag(*map(torch.tensor, parts)).numpy()  # type: ignore[no-untyped-call]
        elif name in ("out", "mark out"):
            joined[name] = np.vstack(parts) / len(models)
        elif name in ("own out", "out bias", "mark direct"):
            joined[name] = np.mean(parts, 0)
        else:
            joined[name] = np.hstack(parts)
    return joined
