"""Turns pygame's keys, touches and clicks into the table's input events."""

from collections.abc import Callable
from enum import Enum, auto

import pygame
from pygame.event import Event

from kiosk.screens.canvas import Scroll, Target
from kiosk.table.buttons.inputs import Button, Edge, Input, Key, KeyPress, Touch, Typed
from kiosk.table.view import Entry


class Command(Enum):
    """What is asked of the kiosk itself, and not of the table."""

    QUIT = auto()
    OPERATOR = auto()
    THROW = auto()  # on the virtual table


Control = Input | Command

_BUTTONS = {pygame.K_k: Button.KEEP, pygame.K_s: Button.STAND}
# Where K and S lie, for a keyboard whose layout has no Latin letters.
_PLACES = {pygame.KSCAN_K: Button.KEEP, pygame.KSCAN_S: Button.STAND}
_KEYS = {
    pygame.K_UP: Key.UP,
    pygame.K_DOWN: Key.DOWN,
    pygame.K_LEFT: Key.LEFT,
    pygame.K_RIGHT: Key.RIGHT,
    pygame.K_RETURN: Key.ENTER,
    pygame.K_KP_ENTER: Key.ENTER,
    pygame.K_ESCAPE: Key.ESCAPE,
    pygame.K_BACKSPACE: Key.BACKSPACE,
}


class Controls:
    """`target_at` says what lies at a place on the display, given as shares of its width and height."""

    def __init__(self, target_at: Callable[[float, float], Target | None]) -> None:
        self._target_at = target_at
        self._held: dict[tuple[str, int], Button] = {}  # by the key, finger or mouse that holds it

    def translate(
        self, event: Event, now: float, size: tuple[int, int], entry: Entry | None
    ) -> list[Control]:
        """`size` is what the mouse moves in. In an `entry` for a name, K, S and Space are letters."""
        match event.type:
            case pygame.QUIT:
                return [Command.QUIT]
            case pygame.KEYDOWN:
                return self._key_down(event, now, typing=entry is not None and not entry.secret)
            case pygame.KEYUP:
                return self._release(("key", event.key), now)
            case pygame.TEXTINPUT if entry and not self._held and (event.text.isdigit() or not entry.secret):
                return [Typed(event.text, now)]
            case pygame.FINGERDOWN:
                return self._point(("finger", event.finger_id), event.x, event.y, now)
            case pygame.FINGERUP:
                return self._release(("finger", event.finger_id), now)
            case pygame.MOUSEBUTTONDOWN if _is_click(event):
                return self._point(("mouse", 0), event.pos[0] / size[0], event.pos[1] / size[1], now)
            case pygame.MOUSEBUTTONUP if _is_click(event):
                return self._release(("mouse", 0), now)
            case pygame.MOUSEWHEEL if event.y:
                return [KeyPress(Key.UP if event.y > 0 else Key.DOWN, now)]
            case pygame.WINDOWFOCUSLOST:
                return self.release_all(now)
        return []

    def release_all(self, now: float) -> list[Control]:
        """For when the releases can no longer arrive: a button must not be left down."""
        return [edge for holder in list(self._held) for edge in self._release(holder, now)]

    def _key_down(self, event: Event, now: float, typing: bool) -> list[Control]:
        if event.key == pygame.K_F2:
            return [Command.OPERATOR]
        if event.key in _KEYS:
            return [KeyPress(_KEYS[event.key], now)]
        if typing:
            return []
        if event.key == pygame.K_SPACE:
            return [Command.THROW]
        button = _BUTTONS.get(event.key) if event.key < 128 else _PLACES.get(event.scancode)
        return self._press(("key", event.key), button, now) if button else []

    def _point(self, holder: tuple[str, int], across: float, down: float, now: float) -> list[Control]:
        match target := self._target_at(across, down):
            case Button():
                return self._press(holder, target, now)
            case Key():
                return [KeyPress(target, now)]
            case Scroll(steps):
                return [KeyPress(Key.DOWN if steps > 0 else Key.UP, now)] * abs(steps)
            case int():
                return [Touch(target, now)]
        return []

    def _press(self, holder: tuple[str, int], button: Button, now: float) -> list[Control]:
        if holder in self._held:
            return []
        already = button in self._held.values()
        self._held[holder] = button
        return [] if already else [Edge(button, True, now, clean=True)]

    def _release(self, holder: tuple[str, int], now: float) -> list[Control]:
        button = self._held.pop(holder, None)
        if button is None or button in self._held.values():
            return []
        return [Edge(button, False, now, clean=True)]


def _is_click(event: Event) -> bool:
    """SDL reports each touch a second time, as a mouse."""
    return bool(event.button == pygame.BUTTON_LEFT and not getattr(event, "touch", False))
