"""The phones that wait for a press at the table, in turn, and the limits on pestering it."""

from http import HTTPStatus
from math import ceil, inf
from typing import NamedTuple

from kiosk.rules.names import MAX_PLAYERS
from kiosk.rules.refusal import counted
from kiosk.web.requests import RequestDenied

ANSWER_SECONDS = 120.0  # at the head of the queue, before it counts as refused
WAITS = (10.0, 30.0, 120.0, 600.0)  # seconds that an address waits after its first refusal, its second...


class SeatRequest(NamedTuple):
    """`sender` is the phone's network address, which clearing its cookies does not change."""

    phone: str
    sender: str
    name: str
    entering: bool = False  # the knockout, and not the sitting


class SeatQueue:
    def __init__(self) -> None:
        self.waiting: tuple[SeatRequest, ...] = ()
        self._head_since = inf
        self._refusals: dict[str, tuple[int, float]] = {}  # by sender: how many, and when it may ask again

    @property
    def head(self) -> SeatRequest | None:
        return self.waiting[0] if self.waiting else None

    def of(self, phone: str) -> SeatRequest | None:
        return next((request for request in self.waiting if request.phone == phone), None)

    def add(self, request: SeatRequest, now: float) -> None:
        """Raises `RequestDenied` if it may not wait."""
        if self.of(request.phone):
            raise RequestDenied("this phone has already asked for a seat")
        if any(other.name.casefold() == request.name.casefold() for other in self.waiting):
            raise RequestDenied(f"another phone is already asking to be {request.name}")
        wait = ceil(self._refusals.get(request.sender, (0, now))[1] - now)
        if wait > 0:
            raise RequestDenied(
                f"wait {counted(wait, 'second')} before you ask again", HTTPStatus.TOO_MANY_REQUESTS
            )
        if len(self.waiting) >= MAX_PLAYERS:
            raise RequestDenied("too many phones are waiting for seats", HTTPStatus.TOO_MANY_REQUESTS)
        self._keep((*self.waiting, request), now)

    def overdue(self, now: float) -> SeatRequest | None:
        return self.head if now - self._head_since >= ANSWER_SECONDS else None

    def remove(self, request: SeatRequest, now: float) -> None:
        self._keep(tuple(other for other in self.waiting if other != request), now)

    def refuse(self, request: SeatRequest, now: float) -> list[SeatRequest]:
        """Drops and gives all that its sender has asked for. That sender must wait, longer each time."""
        count = self._refusals.get(request.sender, (0, now))[0]
        self._refusals[request.sender] = count + 1, now + WAITS[min(count, len(WAITS) - 1)]
        dropped = [other for other in self.waiting if other.sender == request.sender]
        self._keep(tuple(other for other in self.waiting if other not in dropped), now)
        return dropped

    def _keep(self, waiting: tuple[SeatRequest, ...], now: float) -> None:
        if waiting[:1] != self.waiting[:1]:
            self._head_since = now
        self.waiting = waiting
