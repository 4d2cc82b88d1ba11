"""Who is who: a name is one player in any letter case, and follows the operator's renamings."""

import re
from collections.abc import Sequence

from kiosk.ready_made import READY_MADE
from kiosk.store.entries import LogEntry

FORMER_PLAYER = "Former player"  # with a number, it takes the place of an erased name
_ERASED = re.compile(rf"{FORMER_PLAYER} [0-9]+", re.IGNORECASE)
_READY_MADE = {name.casefold() for name in READY_MADE}


def is_erased(name: str) -> bool:
    return bool(_ERASED.fullmatch(name))


def holds_a_place(name: str) -> bool:
    """A ready-made name such as Red is somebody else each night."""
    return name.casefold() not in _READY_MADE and not is_erased(name)


class Renamings:
    def __init__(self, renamings: Sequence[tuple[LogEntry, str, str]]) -> None:
        self._steps = [(entry.id, {old.casefold(), new.casefold()}, new) for entry, old, new in renamings]
        self._involved = {key for _, keys, _ in self._steps for key in keys}

    def present_name(self, name: str, since: int) -> str:
        """What the player is called now who had this name at the entry with the id `since`."""
        if name.casefold() in self._involved:
            for at, keys, new in self._steps:
                if at > since and name.casefold() in keys:
                    name = new
        return name
