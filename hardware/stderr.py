"""Silences C libraries, which write to standard error without going through Python."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

STDERR = 2


@contextmanager
def stderr_discarded() -> Iterator[None]:
    """Within the block, discards all that any thread of this process writes to standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no standard error
            kept = os.dup(STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, STDERR)
            os.dup2(undo.enter_context(Path(os.devnull).open("wb")).fileno(), STDERR)
        yield
