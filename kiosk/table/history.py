"""What the table may ask about earlier play. Whoever answers does the I/O."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kiosk.league import Figures, League, UnpaidTabs
from kiosk.rules import Roll
from kiosk.table.log import Note


class LoggedThrow(NamedTuple):
    """A scored, ignored, typed or fixed throw, as its note was logged. `roll` is None unless it was scored.

    `note.picture` is a key that the screen can draw. A fixed roll has the picture and the detail of the throw
    that it put right.
    """

    note: Note
    roll: Roll | None


class History(Protocol):
    """No call raises: with no log to read, the answers are empty. Each is quick enough for every frame.

    The house and the ready-made names such as Red are never regulars, nor in a company.
    """

    def regulars(self, beside: Sequence[str] = ()) -> Sequence[str]:
        """The known players but those `beside`, the likeliest to sit down with them first."""

    def companies(self) -> Sequence[tuple[str, ...]]:
        """Up to five groups that have played together, each in seat order, the likeliest first."""

    def league(self) -> League: ...

    def figures(self, player: str) -> Figures | None: ...

    def unpaid(self) -> Sequence[UnpaidTabs]:
        """The latest first."""

    def throws(self) -> Sequence[LoggedThrow]:
        """The latest of the sitting in play, oldest first."""


class NoHistory:
    """The history of a table that keeps no log."""

    def regulars(self, beside: Sequence[str] = ()) -> Sequence[str]:
        return ()

    def companies(self) -> Sequence[tuple[str, ...]]:
        return ()

    def league(self) -> League:
        return League()

    def figures(self, player: str) -> Figures | None:
        return None

    def unpaid(self) -> Sequence[UnpaidTabs]:
        return ()

    def throws(self) -> Sequence[LoggedThrow]:
        return ()
