"""The phones that wait for a press at the table, in turn, and the limits on pestering it."""

from enum import Enum, auto
from http import HTTPStatus
from math import ceil
from typing import NamedTuple

from kiosk.rules.names import MAX_PLAYERS
from kiosk.rules.refusal import counted
from kiosk.web.requests import RequestDenied

ANSWER_SECONDS = 120.0  # on the table's screen, before it counts as refused
MOVE_SECONDS = 600.0
WAITS = (10.0, 30.0, 120.0, 600.0)  # seconds that an address waits after its first refusal, its second...


class Wish(Enum):
    JOIN = auto()
    CLAIM = auto()  # the seat of a player who has no phone
    MOVE = auto()  # a seat from another phone. The table is never asked this: somebody goes to its menu
    ENTER = auto()  # the knockout


class SeatRequest(NamedTuple):
    """`sender` is the phone's network address, which clearing its cookies does not change."""

    phone: str
    sender: str
    name: str
    wish: Wish


class SeatQueue:
    def __init__(self) -> None:
        self._waited: dict[SeatRequest, float] = {}  # seconds in which each could have been answered
        self._refusals: dict[str, tuple[int, float]] = {}  # by sender: how many, and when it may ask again

    @property
    def waiting(self) -> tuple[SeatRequest, ...]:
        return tuple(self._waited)

    @property
    def head(self) -> SeatRequest | None:
        """The one that the table is to be asked about."""
        return next((request for request in self._waited if request.wish is not Wish.MOVE), None)

    @property
    def moves(self) -> list[SeatRequest]:
        return [request for request in self._waited if request.wish is Wish.MOVE]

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
        self._waited[request] = 0.0

    def wait(self, seconds: float, *, showing: bool) -> list[SeatRequest]:
        """Lets time pass, and gives those that are overdue. The head's runs only while it is `showing`."""
        if showing and (head := self.head):
            self._waited[head] += seconds
        for move in self.moves:
            self._waited[move] += seconds
        return [
            request
            for request, waited in self._waited.items()
            if waited >= (MOVE_SECONDS if request.wish is Wish.MOVE else ANSWER_SECONDS)
        ]

    def remove(self, request: SeatRequest) -> None:
        del self._waited[request]

    def refuse(self, request: SeatRequest, now: float) -> list[SeatRequest]:
        """Drops and gives all that its sender has asked for. That sender must wait, longer each time."""
        count = self._refusals.get(request.sender, (0, now))[0]
        self._refusals[request.sender] = count + 1, now + WAITS[min(count, len(WAITS) - 1)]
        dropped = [other for other in self.waiting if other.sender == request.sender]
        for other in dropped:
            self.remove(other)
        return dropped
