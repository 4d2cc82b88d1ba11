"""What people do to the kiosk, as it arrives on the main loop's queue. Times are monotonic seconds."""

from dataclasses import dataclass
from enum import StrEnum


class Button(StrEnum):
    KEEP = "keep"
    STAND = "stand"


class Key(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    ENTER = "enter"
    ESCAPE = "escape"
    BACKSPACE = "backspace"


@dataclass(frozen=True)
class Edge:
    """A button went down or came up. A `clean` one (a key, a finger on the screen) cannot bounce."""

    button: Button
    down: bool
    at: float
    clean: bool = False


@dataclass(frozen=True)
class Tap:
    """A whole tap at one instant, as a recording lists it."""

    button: Button
    at: float


@dataclass(frozen=True)
class KeyPress:
    key: Key
    at: float


@dataclass(frozen=True)
class Typed:
    text: str
    at: float


@dataclass(frozen=True)
class Touch:
    """A finger or the mouse chose the item at `index` in the view's `items`."""

    index: int
    at: float


Input = Edge | Tap | KeyPress | Typed | Touch
