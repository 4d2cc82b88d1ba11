"""What the play screen says, and what each button does about it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from kiosk.table.view import DieView, Tone


@dataclass(frozen=True)
class Answer:
    """A button is guarded whenever its `meaning` changes, which stepping through choices does not do."""

    label: str
    act: Callable[[], object]
    meaning: Hashable


@dataclass(frozen=True)
class Prompt:
    headline: str
    detail: str = ""
    tone: Tone = Tone.PLAIN
    keep: Answer | None = None
    stand: Answer | None = None
    asking: bool = False
    dice: tuple[DieView, ...] | None = None  # shown in place of the last roll
    ringed: frozenset[int] = frozenset()  # tracks
    step: Callable[[int], None] | None = None  # for the arrow keys, where KEEP steps through choices
    public_headline: str = ""
    stand_note: str = ""  # what standing does to the others, or why it is not allowed


def sentences(*parts: str) -> str:
    """Those that are not empty, in a row."""
    return " ".join(filter(None, parts))
