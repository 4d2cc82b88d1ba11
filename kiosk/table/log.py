"""Where the table writes everything down before it shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from kiosk.rules import Sitting

# Notes of these kinds stay on the screen until the deal ends. The others are "throw" and "question".
LISTED = ("counted", "ignored", "typed", "fixed", "late", "undone", "skipped")


@dataclass(frozen=True)
class Note:
    """The reading, question or correction behind a move. `detail` is JSON; `picture` is a frame's key."""

    kind: str
    text: str
    detail: Mapping[str, object] = field(default_factory=dict)
    picture: str | None = None


class Sink(Protocol):
    """Each call stores all that it is given, or raises and stores nothing."""

    def begin(self, sitting: Sitting) -> None:
        """A new sitting has been dealt."""

    def append(self, steps: Sequence[Sitting], notes: Sequence[Note]) -> None:
        """The sitting after each of some moves that belong together, such as an undo and a new roll."""

    def note(self, note: Note) -> None:
        """Something that made no move, such as an ignored throw."""

    def finish(self, why: str) -> None:
        """The sitting is over: "settled", "unpaid" or "set aside"."""

    def settle(self, number: int) -> None:
        """The tabs of an earlier sitting, which ended unpaid, have been paid."""
