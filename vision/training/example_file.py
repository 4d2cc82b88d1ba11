"""Keeps the examples' pictures in one file, since a full run has more of them than fit in memory."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.training.examples import SIDE
from vision.training.labels import Example
from vision.types import Array

SHARD = 250  # examples that are made at one go
_SHAPE = SIDE, SIDE, 4  # blue, green, red and the cover of a hand


def write_shard(path: Path, number: int, examples: Sequence[Example]) -> None:
    """Processes may write different shards at once, in any order."""
    pixels = np.zeros((SHARD, *_SHAPE), np.uint8)
    for tile, example in zip(pixels, examples, strict=True):
        tile[..., :3], tile[..., 3] = example.picture, 0 if example.hand is None else example.hand
    path.touch()
    with path.open("r+b") as file:
        file.seek(number * pixels.nbytes)
        file.write(pixels.data)


def read_shard(path: Path, number: int) -> Array:
    """Its pictures, SHARD x SIDE x SIDE x 4. They are read from the file as they are used."""
    return np.asarray(np.memmap(path, np.uint8, "c", number * SHARD * int(np.prod(_SHAPE)), (SHARD, *_SHAPE)))
