"""The small fitted model that turns the evidence about each die into likelihoods."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from vision.read.networks import MODELS, damaged
from vision.types import Array

FILE = MODELS / "origins.json"
THROWN, UNTHROWN, LITTER = range(3)
NEVER = -30.0  # the logit of a pair that cannot be one die

Weights = Mapping[str, Any]


def logits(weights: Weights, evidence: Any, arrays: ModuleType = np) -> tuple[Any, Any, Any]:
    """For each die: its three origins as a new die; that it is each earlier one; and that a hand moved that.

    Training runs this same code, on tensors, with torch for `arrays`.
    """
    looks, own, pairs = evidence
    each = (looks @ weights["look"]).clip(min=0)
    each = (each @ weights["look again"]).clip(min=0) * looks[..., :1]
    pooled = arrays.amax(each, -2) @ weights["strongest"] + arrays.sqrt(each.sum(-2) + 1) @ weights["total"]
    hidden = (own @ weights["own"] + pooled + weights["bias"]).clip(min=0)
    paired = (pairs @ weights["pair"] + (hidden @ weights["own pair"])[..., None, :]).clip(min=0)
    out = (paired @ weights["pair again"]).clip(min=0) @ weights["pair out"] + pairs @ weights["pair direct"]
    same = out[..., 0] * pairs[..., 0] + NEVER * (1 - pairs[..., 0])
    return hidden @ weights["out"] + own @ weights["own direct"] + weights["out bias"], same, out[..., 1]


def to_bytes(weights: Mapping[str, Array]) -> bytes:
    return json.dumps(
        {name: np.round(each.astype(float), 4).tolist() for name, each in weights.items()}
    ).encode()


@cache
def load_weights(path: Path = FILE) -> Weights:
    """Raises VisionError if the file cannot be read."""
    try:
        return {name: np.array(values, np.float32) for name, values in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, AttributeError) as error:
        raise damaged(path) from error
