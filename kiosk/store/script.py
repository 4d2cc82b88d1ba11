"""A sitting as text: a header that says how it began, then its moves."""

import re
from collections.abc import Iterator, Sequence

from kiosk.rules import Move, Refused, Roll
from kiosk.store.log import Opening, Played
from kiosk.store.marks import BY_HAND, Marks

VERSION = 2
_VERBS_SINCE_2 = ("time", "pay", "rename")
# Both are comments, so that anything which reads the notation can pass over them.
_HEADER = re.compile(r"\s*#\s*dice-kiosk\s+sitting,\s+format\s+([0-9]{1,9}):(.*)", re.IGNORECASE)
_MARK = "  # "


def lines(opening: Opening, moves: Sequence[Played]) -> Iterator[str]:
    """The header names format 1 if that can hold the sitting, so that an earlier release reads it too."""
    body = [move.text + "".join(_MARK + mark for mark in move.marks if mark in BY_HAND) for move in moves]
    since_2 = opening.house_seat or any(
        line != move.text or line.split()[0] in _VERBS_SINCE_2 for line, move in zip(body, moves, strict=True)
    )
    yield f"# dice-kiosk sitting, format {VERSION if since_2 else 1}: {opening.to_json()}"
    yield from body


def read_header(line: str) -> Opening | None:
    """The opening on this line, or None if it is not a header."""
    found = _HEADER.match(line)
    if not found:
        return None
    if int(found[1]) > VERSION:
        raise Refused(f"these moves are from a newer dice-kiosk (format {found[1]}, not {VERSION}): upgrade")
    return Opening.from_json(found[2])


def read_marks(line: str, move: Move) -> Marks:
    """Whether the line on which this move was read marks it as a typed or fixed roll."""
    comments = [comment.strip().lower() for comment in line.split("#")[1:]]
    return tuple(mark for mark in BY_HAND if mark in comments and isinstance(move, Roll))
