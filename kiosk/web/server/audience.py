"""Who may hold a stream without a pass. Televisions have places of their own, and are never refused."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from kiosk.web.server.limits import MOST_TELEVISIONS, MOST_VISITORS


class Spectator(NamedTuple):
    """One stream. `end` closes it."""

    address: str
    end: Callable[[], None]


class Audience:
    def __init__(self) -> None:
        self._visitors: list[Spectator] = []
        self._televisions: list[Spectator] = []  # the longest-standing first

    def admit_visitor(self, visitor: Spectator) -> bool:
        if has_room := len(self._visitors) < MOST_VISITORS:
            self._visitors.append(visitor)
        return has_room

    def admit_television(self, television: Spectator) -> None:
        """Anybody can open that page. So when it is full, the newest stream of the greediest address ends."""
        if len(self._televisions) >= MOST_TELEVISIONS:
            held = Counter(each.address for each in self._televisions)
            ousted = max(reversed(self._televisions), key=lambda each: held[each.address])
            self._televisions.remove(ousted)
            ousted.end()
        self._televisions.append(television)

    def leave(self, spectator: Spectator) -> None:
        for spectators in (self._visitors, self._televisions):
            if spectator in spectators:
                spectators.remove(spectator)
