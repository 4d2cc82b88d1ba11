"""Standard output that reports its own failures, so that no command has to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any


class OutputFailed(BaseException):
    """Ends the command. It is no `Exception`, since the kiosk catches those in order to play on."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"standard output cannot be written: {error.strerror}")
        self.reader_left = isinstance(error, BrokenPipeError)


class CheckedOutput:
    """Stands in for a stream. A write that fails raises `OutputFailed`."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream, name)
        return CheckedOutput(found) if name == "buffer" else found

    def write(self, content: Any) -> int:
        with self._checked():
            return self._stream.write(content)

    def flush(self) -> None:
        with self._checked():
            self._stream.flush()

    @contextmanager
    def _checked(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # What is still buffered would fail again as Python exits, with a second message.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise OutputFailed(error) from error
