"""The KEEP and STAND buttons, their lamps, and the operator's key switch."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any

from gpiozero import LED, Button

from hardware.gpio import header_factory

log = logging.getLogger(__name__)

STEADY = 0.01  # lgpio reports a level once it has lasted this long, and drops shorter spikes
MISSED_AFTER = 0.05
RETRY_AFTER = 5.0


class Switch(StrEnum):
    KEEP = "keep"
    STAND = "stand"
    KEY = "key"


@dataclass(frozen=True)
class SwitchEdge:
    """A switch closed (`down`) or opened, at `seconds` on the panel's clock."""

    switch: Switch
    down: bool
    seconds: float


@dataclass(frozen=True)
class Pins:
    """BCM numbers, None where nothing is fitted. The lamps' pins are low at power-on: they start dark."""

    keep: int = 5
    stand: int = 6
    key: int | None = 16
    keep_lamp: int | None = 23
    stand_lamp: int | None = 24


class Panel:
    """Reports each opening and closing of a switch, and lights the lamps. It never raises: see `problem`.

    Wire each switch between its pin and ground, and each lamp through a driver that a high pin turns on.

        panel = Panel(Pins(), events.put)
        panel.light(keep=True, stand=False)

    `put` is called on gpiozero's thread, and should only queue the edge. Taps, holds and bounce are for
    its reader to judge. `factory` makes the gpiozero pin factory; `clock` gives seconds.
    """

    def __init__(
        self,
        pins: Pins,
        put: Callable[[SwitchEdge], object],
        factory: Callable[[], Any] = header_factory,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.problem: str | None = None
        self._pins, self._put, self._make_factory, self._clock = pins, put, factory, clock
        self._factory: Any = None
        self._buttons: dict[Switch, Button] = {}  # a Button that nothing refers to goes silent
        self._lamps: dict[Switch, LED] = {}
        self._lit = dict.fromkeys((Switch.KEEP, Switch.STAND), False)
        self._down = dict.fromkeys(Switch, False)
        self._differs_since: dict[Switch, float] = {}
        self._reporting = threading.Lock()
        self._retry_at = 0.0
        self._guarded(self._open)

    def poll(self) -> None:
        """Reports missed edges, or retries pins that failed. Call it on every pass of the main loop."""
        if self.problem is None:
            self._guarded(self._catch_missed_edges)
        elif self._clock() >= self._retry_at:
            self._guarded(self._open)

    def light(self, keep: bool, stand: bool) -> None:
        """Turns each button's lamp on or off."""
        wanted = {Switch.KEEP: keep, Switch.STAND: stand}
        if wanted != self._lit:
            self._lit = wanted
            self._guarded(self._show_lamps)

    def close(self) -> None:
        for button in self._buttons.values():
            with suppress(Exception):
                # Closing leaves lgpio's callback in place, and its next call would end lgpio's thread.
                button.pin.when_changed = None
        for lamp in self._lamps.values():
            with suppress(Exception):
                lamp.off()  # a closed pin floats
        for device in (*self._buttons.values(), *self._lamps.values(), self._factory):
            with suppress(Exception):
                device.close()
        self._buttons, self._lamps, self._factory = {}, {}, None

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:  # gpiozero and lgpio share no base class
            cause = str(error).strip("'") or type(error).__name__
            if "busy" in cause:
                cause = "another program is using their pins"
            self.problem = f"The buttons are not working: {cause}."
            self._retry_at = self._clock() + RETRY_AFTER
            self.close()
            for switch in (Switch.KEEP, Switch.STAND):
                self._report(switch, False)

    def _open(self) -> None:
        pins, self._factory = self._pins, self._make_factory()
        for switch, pin in ((Switch.KEEP, pins.keep), (Switch.STAND, pins.stand), (Switch.KEY, pins.key)):
            if pin is not None:
                button = self._buttons[switch] = Button(pin, bounce_time=STEADY, pin_factory=self._factory)
                button.when_pressed = partial(self._report, switch, True)
                button.when_released = partial(self._report, switch, False)
                self._report(switch, bool(button.is_pressed))
        for switch, pin in ((Switch.KEEP, pins.keep_lamp), (Switch.STAND, pins.stand_lamp)):
            if pin is not None:
                # Plain on and off: software PWM would flicker in the camera's picture.
                self._lamps[switch] = LED(pin, pin_factory=self._factory)
        self._show_lamps()
        self.problem = None

    def _show_lamps(self) -> None:
        for switch, lamp in self._lamps.items():
            lamp.value = self._lit[switch]

    def _report(self, switch: Switch, down: bool) -> None:
        # All callbacks share one thread. An exception here would end it, and every button with it.
        try:
            with self._reporting:
                self._differs_since.pop(switch, None)
                if down != self._down[switch]:
                    self._down[switch] = down
                    self._put(SwitchEdge(switch, down, self._clock()))
        except Exception:
            log.exception("an edge of %s was lost", switch)

    def _catch_missed_edges(self) -> None:
        """Reports a level that has gone unreported for `MISSED_AFTER`, as when lgpio's thread has died."""
        now = self._clock()
        for switch, button in self._buttons.items():
            down = bool(button.is_pressed)
            if down == self._down[switch]:
                self._differs_since.pop(switch, None)
            elif now - self._differs_since.setdefault(switch, now) >= MISSED_AFTER:
                self._report(switch, down)
