"""Keeps each step's result in the work folder, so that a stopped run goes on where it was."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from vision.files import write_atomically

Result = TypeVar("Result")


def stored(path: Path, make: Callable[[], Result]) -> Result:
    """What `make` returns, which is called only if no earlier run left it at `path`."""
    if not path.exists():
        write_atomically(path, pickle.dumps(make()))
    result: Result = pickle.loads(path.read_bytes())
    return result
