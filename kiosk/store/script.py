"""A sitting as text: a header that says how it began, then its moves."""

import re
from collections.abc import Iterable, Iterator

from kiosk.rules import Move, Refused, Roll
from kiosk.store.entries import BY_HAND, LogEntry
from kiosk.store.opening import Opening

VERSION = 2
# The header and the marks are comments, so that anything which reads the notation can pass over them.
_HEADER = re.compile(r"\s*#\s*dice-kiosk\s+sitting,\s+format\s+([0-9]{1,9}):(.*)", re.IGNORECASE)


def lines(opening: Opening, moves: Iterable[LogEntry]) -> Iterator[str]:
    yield f"# dice-kiosk sitting, format {VERSION}: {opening.to_json()}"
    for move in moves:
        yield "  # ".join((move.text, *move.marks.split()))


def read_header(line: str) -> Opening | None:
    """The opening on this line, or None if it is not a header."""
    found = _HEADER.match(line)
    if not found:
        return None
    if int(found[1]) > VERSION:
        raise Refused(f"these moves are from a newer dice-kiosk (format {found[1]}, not {VERSION}): upgrade")
    return Opening.from_json(found[2])


def read_marks(line: str, move: Move) -> tuple[str, ...]:
    """Whether the line on which this move was read marks it as a typed or fixed roll."""
    comments = [comment.strip().lower() for comment in line.split("#")[1:]]
    return tuple(mark for mark in BY_HAND if mark in comments and isinstance(move, Roll))
