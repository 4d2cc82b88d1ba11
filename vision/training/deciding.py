"""Fits the decision model to cases, and sets its thresholds on others that it was not fitted to."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.read.decide import decide
from vision.read.decision_model import Chances, DecisionModel, Thresholds, chances_of, logits
from vision.read.outputs import Lie
from vision.training.cases import Case, answers
from vision.training.labels import EITHER
from vision.types import Array


class Aims(NamedTuple):
    """The shares of questions and of mistakes that the thresholds are set to keep to."""

    asked: float  # the share of ordinary throws in which a die may be doubted as not flat, foreign or no die
    misread: float  # the share of surely read faces that may be wrong


# Pictures with no profile are drawn far more cluttered and blurred, and no chips ride on them.
CALIBRATED, UNCALIBRATED = Aims(0.015, 0.0005), Aims(0.06, 0.005)
ASK_EMPTY = 0.05  # of empty trays
FALSE_HANDS = 0.002  # of pictures with no hand
_LEAST_HAND = 1.0  # die faces: anything smaller hides no die
_RISKS = np.geomspace(0.004, 0.35, 64).round(4).tolist()
# Clutter and mishaps are drawn several times as often as they happen. These undo that, for each of `Chances`.
_CLASS_WEIGHTS = (torch.tensor([0.3, 1]), None, torch.tensor([1, 0.6, 0.4, 0.3, 0.3]), None)
_WIDTH, _PAIR_WIDTH, _MARK_WIDTH = 96, 24, 24
_NEIGHBOURS = 12  # the weightiest that each candidate is fitted with, which are all that ever count
_BATCH = 512
_NOISE = 0.12  # added to the evidence, so that no decision hangs on a fine difference
_RATE, _DECAY = 6e-3, 0.1


def _rows(cases: Sequence[Case]) -> list[Tensor]:
    """The four parts of the evidence, and the answers, with a row for each candidate of any case."""
    rows = []
    for case in cases:
        if case.evidence:
            own, marks, pairs, weights = case.evidence
            nearness = weights / (3 + pairs[..., 0]) ** 2
            others = np.argsort(-nearness, 1)[:, np.arange(_NEIGHBOURS) % len(own)]
            index = np.arange(len(own))[:, None]
            rows.append((own, marks, pairs[index, others], weights[index, others], answers(case)))
    return [torch.from_numpy(np.concatenate(column)) for column in zip(*rows, strict=True)]


def _first_weights(own: int, mark: int, pair: int) -> dict[str, Tensor]:
    outs = 2 + Lie.NOT_A_DIE
    shapes = {
        "pair": (pair, _PAIR_WIDTH),
        "pair bias": (1, _PAIR_WIDTH),
        "own": (own, _WIDTH),
        "heard": (_PAIR_WIDTH, _WIDTH),
        "bias": (1, _WIDTH),
        "out": (_WIDTH, outs),
        "own out": (own, outs),
        "out bias": (1, outs),
        "mark": (mark, _MARK_WIDTH),
        "hidden mark": (_WIDTH, _MARK_WIDTH),
        "mark out": (_MARK_WIDTH, 1),
        "mark direct": (mark, 1),
    }
    return {
        name: (torch.randn(shape) / (4 + shape[0]) ** 0.5 / 2).requires_grad_()
        for name, shape in shapes.items()
    }


def _loss(weights: dict[str, Tensor], evidence: Sequence[Tensor], truth: Tensor) -> Tensor:
    die, dark, lies, marks = logits(weights, evidence, torch)
    total = torch.zeros(())
    for number, out in enumerate((die, dark, lies, marks)):
        classes = out if out.dim() == 2 else torch.stack([torch.zeros_like(out), out], 1)
        total = total + functional.cross_entropy(
            classes, truth[:, number], _CLASS_WEIGHTS[number], ignore_index=EITHER, reduction="sum"
        )
    return total / len(truth)


def _fit(cases: Sequence[Case], steps: int) -> dict[str, Array]:
    *evidence, truth = _rows(cases)
    weights = _first_weights(*(part.shape[-1] for part in evidence[:3]))
    adam = torch.optim.AdamW(weights.values(), _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, _RATE, steps + 10, pct_start=0.2)
    for _ in range(steps):
        chosen = torch.randint(len(truth), (_BATCH,))
        own, marks, pairs, pair_weights = (part[chosen] for part in evidence)
        noisy = [part + torch.randn_like(part) * _NOISE for part in (own, marks)]
        adam.zero_grad()
        torch.autograd.backward(_loss(weights, [*noisy, pairs, pair_weights], truth[chosen]))
        adam.step()
        schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _misread_threshold(judged: Sequence[tuple[Case, Chances | None]], allowed: float) -> float:
    """The greatest chance of a wrong face at which no more than that share of the faces passed are wrong."""
    doubts, wrongs = [], []
    for case, chances in judged:
        if chances:
            marks = answers(case)[:, 3]
            faces = (marks != EITHER) & (chances.die * chances.lies[:, Lie.FLAT] > 0.5)
            doubts += (1 - chances.marks.max(1))[faces].tolist()
            wrongs += (chances.marks.argmax(1) != marks)[faces].tolist()
    doubt, wrong = np.array(doubts), np.array(wrongs, bool)
    safe = [risk for risk in _RISKS if wrong[doubt <= risk].sum() <= allowed * (doubt <= risk).sum()]
    return float(max(safe, default=_RISKS[0]))


def _thresholds(judged: Sequence[tuple[Case, Chances | None]], aims: Aims) -> Thresholds:
    """The thresholds that just keep to the aims."""
    false_hands = [case.false_hand for case, _ in judged if not np.isnan(case.false_hand)]
    hand = max(_LEAST_HAND, float(np.quantile([0, *false_hands], 1 - FALSE_HANDS)))
    throws = [(case, chances) for case, chances in judged if case.ordinary and len(case.dice) and chances]

    def allowed(risk: float) -> bool:
        thresholds = Thresholds(risk, 1, risk, hand)
        readings = (
            decide(case.found, chances, thresholds, case.dice_set, case.frame)[0] for case, chances in throws
        )
        return sum(any(die.doubt for die in dice) for dice in readings) <= aims.asked * len(throws)

    risk = _RISKS[min(bisect_left(_RISKS, True, key=allowed), len(_RISKS) - 1)]
    empties = [chances.die.max() if chances else 0 for case, chances in judged if not len(case.dice)]
    empty = float(np.clip(np.quantile([0, *empties], 1 - ASK_EMPTY), _RISKS[0], risk))
    return Thresholds(risk, _misread_threshold(judged, aims.misread), empty, hand)


def cross_validated(shards: Sequence[Sequence[Case]], steps: int) -> list[tuple[Case, Chances | None]]:
    """Each case, with its chances by a model fitted to the other half of the shards, so to other tables."""
    halves = [[case for shard in shards[side::2] for case in shard] for side in (0, 1)]
    judged = []
    for fitted, held_out in (halves, halves[::-1]):
        weights = _fit(fitted, steps // 2)
        judged += [(case, case.evidence and chances_of(weights, case.evidence)) for case in held_out]
    return judged


def fit_decision(shards: Sequence[Sequence[Case]], steps: int) -> DecisionModel:
    """A model fitted to all the cases, with thresholds set by `cross_validated`."""
    judged = cross_validated(shards, steps)
    return DecisionModel(
        _fit([case for shard in shards for case in shard], steps),
        _thresholds([pair for pair in judged if pair[0].calibrated], CALIBRATED),
        _thresholds([pair for pair in judged if not pair[0].calibrated], UNCALIBRATED),
    )
