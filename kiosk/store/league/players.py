"""Who is who: a name is one player in any letter case, and follows the operator's renamings."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache

from kiosk.league import Memo
from kiosk.ready_made import READY_MADE
from kiosk.store.dates import evening_of
from kiosk.store.entries import LogEntry
from kiosk.store.league.summary import Summary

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
        if self._steps and name.casefold() in self._involved:
            for at, keys, new in self._steps:
                if at > since and name.casefold() in keys:
                    name = new
        return name


class Roster:
    """Every player by their present name: as it was first typed, or as the operator has spelt it since.

    `seated` has each sitting's, oldest first, with None for the house and for an erased player.
    """

    def __init__(
        self, renamings: Renamings, summaries: Mapping[int, Summary], memos: Sequence[LogEntry]
    ) -> None:
        self.spellings: dict[str, str] = {}  # by name in folded case
        self.spelt = spelt = cache(self._spelling)
        present = renamings.present_name
        self.seated = {
            number: [
                None if at == it.house else spelt(present(seat.name, seat.since))
                for at, seat in enumerate(it.seats)
            ]
            for number, it in sorted(summaries.items())
        }
        self.memos: list[tuple[str, Memo]] = []  # each with its topic
        for entry in memos:
            topic, players, data = json.loads(entry.text)
            names = tuple(spelt(present(name, entry.id)) or name for name in players)
            self.memos.append((topic, Memo(names, data, evening_of(entry.at))))

    def _spelling(self, name: str) -> str | None:
        return None if is_erased(name) else self.spellings.setdefault(name.casefold(), name)
