"""Standard output that reports its own failures, so that no command has to."""

import os
from collections.abc import Callable
from typing import IO, Any

from kiosk.cli.common import BadInput


class CheckedOutput:
    """Stands in for a stream. A write that fails raises `BadInput`, unless the reader has merely left."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream, name)
        return CheckedOutput(found) if name == "buffer" else found

    def write(self, content: Any) -> int:
        # click probes a stream with empty writes, and would swallow the error.
        return int(self._checked(self._stream.write, content) if content else self._stream.write(content))

    def flush(self) -> None:
        self._checked(self._stream.flush)

    def _checked(self, action: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except OSError as error:
            # What is still buffered would fail again as Python exits, with a second message.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if isinstance(error, BrokenPipeError):
                raise  # as in `export | head`: click ends quietly
            raise BadInput(f"standard output cannot be written: {error.strerror}") from error
