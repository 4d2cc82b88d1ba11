"""Fits the origin model to labelled cases, and sets the benefit of the doubt that honest players get."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.origins import thrown_chance
from vision.read.networks import softmax
from vision.reading import Origin
from vision.synthetic.virtual.world import Cause
from vision.training.following.cases import RestCase
from vision.types import Array
from vision.watch.evidence import HAND_COLUMNS, LOOK_WIDTH, OWN_WIDTH, PAIR_WIDTH, RAN, gather
from vision.watch.origin_model import LITTER, NEVER, THROWN, UNTHROWN, logits

MOST_EARLIER = 8
WIDTH, BATCH, DECAY = 48, 48, 0.2
JITTER = 0.05  # noise on every number of the evidence: real footage is not as the drawn films are
HANDS_MISSED = 0.25  # the share of cases that are learnt as if no hand had been found
HELD_OUT = 4  # one film in so many sets the benefit of the doubt
REFUSED = 0.01  # the share of ordinary fair throws in plain view that may be offered instead of scored
MOST_BENEFIT = 1.0  # for each die that ran, as a logarithm of its odds
ORDINARY = ("throw", "knock", "tip", "spin", "gentle", "dribble", "rethrow")
_BENEFIT_STEPS = 10
_SHAPES = {
    "look": (LOOK_WIDTH, WIDTH),
    "look again": (WIDTH, WIDTH // 2),
    "strongest": (WIDTH // 2, WIDTH),
    "total": (WIDTH // 2, WIDTH),
    "own": (OWN_WIDTH, WIDTH),
    "bias": (WIDTH,),
    "out": (WIDTH, 3),
    "own direct": (OWN_WIDTH, 3),
    "out bias": (3,),
    "pair": (PAIR_WIDTH, WIDTH),
    "own pair": (WIDTH, WIDTH),
    "pair again": (WIDTH, WIDTH),
    "pair out": (WIDTH, 2),
    "pair direct": (PAIR_WIDTH, 2),
}


class Rows(NamedTuple):
    """A row for each new rest. A `label` is an origin, or 3 more than the column of the rest that it was."""

    looks: Array
    own: Array
    pairs: Array
    label: Array
    taken: Array  # the columns whose dice went to other rests
    by_hand: Array
    case: Array
    way: Array


def rows_of(cases: Sequence[RestCase]) -> Rows:
    parts = [_rows(case, number) for number, case in enumerate(cases)]
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))


def _rows(case: RestCase, number: int) -> Rows:
    earlier = case.earlier[-MOST_EARLIER:]
    looks, own, pairs = gather(case.new, earlier, case.edge)
    pairs = np.pad(pairs, ((0, 0), (0, MOST_EARLIER - len(earlier)), (0, 0)))
    labels, truths = [], [case.truths[rest] for rest in case.new]
    sure = [
        truth.die for rest, truth in zip(case.new, truths, strict=True) if rest.die and not rest.die.doubt
    ]
    for row, (die, _, came) in enumerate(truths):
        rest = case.new[row]
        if (
            die
            and rest.die
            and rest.die.doubt
            and rest.room < 1
            and any(one and one.number == die.number for one in sure)
        ):
            labels.append(LITTER)  # a second find of one die, such as its side
            continue
        olds = [case.truths[rest].die for rest in earlier]
        same = [
            at
            for at, old in enumerate(olds)
            if die and old and old.number == die.number and pairs[row, at, 0]
        ]
        fair = die and came is Cause.THROWN and die.cause is not Cause.HANDLED
        labels.append(3 + same[-1] if same else THROWN if fair else UNTHROWN if die else LITTER)
    label, columns = np.array(labels), 3 + np.arange(MOST_EARLIER)
    taken = np.isin(columns, label) & (columns != label[:, None])
    by_hand = np.array([bool(die and die.cause is Cause.HANDLED) for die, _, _ in truths], np.float32)
    ways = np.array([truth.way for truth in truths])
    return Rows(looks, own, pairs, label, taken, by_hand, np.full(len(label), number), ways)


def fit_origins(
    films: Sequence[Sequence[RestCase]], steps: int, seed: int
) -> tuple[dict[str, Array], Counter[str]]:
    """The weights, and a count of what they make of the films that they were not fitted to."""
    training, held_out = (
        rows_of(
            [case for number, film in enumerate(films) if (number % HELD_OUT == 0) == held for case in film]
        )
        for held in (False, True)
    )
    weights = _train(training, steps, seed)
    # Likelihoods, and not chances: the table knows better than the films how often people cheat.
    counts = np.bincount(training.label, minlength=3) + 1
    weights["out bias"][UNTHROWN] += np.log(counts[THROWN] / counts[UNTHROWN])
    # Only a die that ran gets the benefit of the doubt: evidence that is missing is no evidence of a roll.
    in_view = Rows(*(column[_in_plain_view(held_out)] for column in held_out))
    for _ in range(_BENEFIT_STEPS):
        fair = [origins for way, thrown, origins in _handfuls(weights, in_view) if thrown and way in ORDINARY]
        if sum(thrown_chance(each) < 0.5 for each in fair) <= REFUSED * len(fair):
            break
        weights["own direct"][RAN, UNTHROWN] -= MOST_BENEFIT / _BENEFIT_STEPS
    return weights, _tally(weights, held_out)


def _in_plain_view(rows: Rows) -> Array:
    """Which rows are of a case in which most of the new dice were seen to run."""
    new = rows.label <= UNTHROWN
    return np.asarray(
        (2 * np.bincount(rows.case, rows.own[:, RAN] * new) > np.bincount(rows.case, new))[rows.case]
    )


def _train(rows: Rows, steps: int, seed: int) -> dict[str, Array]:
    """Each new die and each earlier one is learnt given all the other pairs, so that the odds multiply."""
    torch.manual_seed(seed)
    weights = {
        name: (torch.randn(shape) / (2 * shape[0]) ** 0.5).requires_grad_() for name, shape in _SHAPES.items()
    }
    optimiser = torch.optim.AdamW(weights.values(), 0.01, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps + 1)
    tensors = [torch.from_numpy(column) for column in rows[:7]]
    cases = int(rows.case.max()) + 1
    for _ in range(steps):
        chosen = torch.isin(tensors[6], torch.randint(cases, (BATCH,))).nonzero()[:, 0]
        looks, own, pairs, label, taken, by_hand, case = (each[chosen] for each in tensors)
        found = (torch.rand(cases) > HANDS_MISSED)[case]
        for numbers, columns in zip((looks, own[:, None], pairs), HAND_COLUMNS, strict=True):
            numbers[..., columns] *= found[:, None, None]
        new, same, handled = logits(
            weights, (_jittered(looks), own + JITTER * torch.randn_like(own), _jittered(pairs)), torch
        )
        loss = functional.cross_entropy(torch.hstack([new, same.masked_fill(taken, NEVER)]), label)
        loss += _column_loss(same - new.logsumexp(1, keepdim=True), label, case, cases)
        paired = handled.gather(1, (label[:, None] - 3).clamp(min=0))[:, 0]
        loss += functional.binary_cross_entropy_with_logits(paired, by_hand, (label >= 3).float())
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return {name: each.detach().numpy() for name, each in weights.items()}


def _column_loss(odds: Tensor, label: Tensor, case: Tensor, cases: int) -> Tensor:
    """For each earlier die: which of the dice that no other has claimed is it, if any is?"""
    own = label[:, None] == 3 + torch.arange(MOST_EARLIER)
    odds = odds.clamp(max=20)
    rivals = odds.exp() * (own | (label[:, None] < 3))
    totals = torch.ones(cases, MOST_EARLIER).index_add(0, case, rivals)
    return (totals.log().sum() - odds[own].sum()) / len(label)


def _jittered(numbers: Tensor) -> Tensor:
    """The first number says whether there are any, and is left alone."""
    return torch.cat([numbers[..., :1], numbers[..., 1:] + JITTER * torch.randn_like(numbers[..., 1:])], -1)


def _chances(weights: dict[str, Array], rows: Rows) -> Array:
    new, same, _ = logits(weights, rows[:3])
    return softmax(np.hstack([new, np.where(rows.taken, NEVER, same)]).astype(float))


def _handfuls(weights: dict[str, Array], rows: Rows) -> list[tuple[str, bool, list[Origin]]]:
    """The new dice of each case: how they were brought in, whether most were thrown, and their origins."""
    chances, handfuls = _chances(weights, rows), []
    for case in np.unique(rows.case):
        if len(new := np.flatnonzero((rows.case == case) & (rows.label <= UNTHROWN))):
            thrown = bool(np.mean(rows.label[new] == THROWN) >= 0.5)
            handfuls.append((str(rows.way[new[-1]]), thrown, [Origin(*chances[row, :3]) for row in new]))
    return handfuls


def _tally(weights: dict[str, Array], rows: Rows) -> Counter[str]:
    tally: Counter[str] = Counter()
    for way, thrown, origins in _handfuls(weights, rows):
        counted = thrown_chance(origins) >= 0.5
        tally[f"{'fair' if thrown else 'foul'} {way}, {'counted' if counted else 'offered'}"] += 1
    likeliest = _chances(weights, rows).argmax(1)
    tally["moved dice, known again"] = int(((rows.label >= 3) & (likeliest == rows.label)).sum())
    tally["moved dice, taken for others"] = int(((rows.label >= 3) & (likeliest != rows.label)).sum())
    tally["new dice, taken for moved ones"] = int(((rows.label <= UNTHROWN) & (likeliest >= 3)).sum())
    return tally
