"""A sitting as text: a header that says how it began, then its moves."""

import re
from collections.abc import Iterable, Iterator

from kiosk.rules import Refused
from kiosk.store.log import Opening

VERSION = 1
# A comment, so that anything which reads the notation can pass over it.
_HEADER = re.compile(r"\s*#\s*dice-kiosk\s+sitting,\s+format\s+([0-9]{1,9}):(.*)", re.IGNORECASE)


def lines(opening: Opening, moves: Iterable[str]) -> Iterator[str]:
    yield f"# dice-kiosk sitting, format {VERSION}: {opening.to_json()}"
    yield from moves


def read_header(line: str) -> Opening | None:
    """The opening on this line, or None if it is not a header."""
    found = _HEADER.match(line)
    if not found:
        return None
    if int(found[1]) > VERSION:
        raise Refused(f"these moves are from a newer dice-kiosk (format {found[1]}, not {VERSION}): upgrade")
    return Opening.from_json(found[2])
