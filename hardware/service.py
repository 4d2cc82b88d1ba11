"""Talks to systemd: readiness, the watchdog, and asking for a shutdown."""

import math
import os
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

POWER_OFF_FILE = "DICE_KIOSK_POWER_OFF_FILE"


class PowerError(Exception):
    """The machine cannot be shut down from here. The message names the cause in one line."""


class Notifier:
    """The `Type=notify` protocol. Outside systemd it does nothing, and it never raises or blocks."""

    def __init__(self, environment: Mapping[str, str] = os.environ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) if address else None
        if self._socket:
            self._socket.setblocking(False)
        limit = environment.get("WATCHDOG_USEC", "")
        ours = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        self._interval = int(limit) / 1e6 / 4 if limit.isdecimal() and ours else None
        self._fed = -math.inf

    def ready(self) -> None:
        self._send("READY=1")

    def alive(self, now: float) -> None:
        """Feeds the watchdog when it is due. Call it from the main loop, so a stuck loop is restarted."""
        if self._interval and now - self._fed >= self._interval and self._send("WATCHDOG=1"):
            self._fed = now

    def status(self, text: str) -> None:
        """Sets the line that `systemctl status` shows."""
        self._send(f"STATUS={' '.join(text.split())}")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def _send(self, message: str) -> bool:
        with suppress(OSError):
            if self._socket:
                self._socket.sendto(message.encode(errors="replace"), self._address)
                return True
        return False


def can_power_off() -> bool:
    return bool(os.environ.get(POWER_OFF_FILE))


def power_off() -> None:
    """Asks for a clean shutdown, which then stops the kiosk with SIGTERM like any other service.

    The kiosk has no privileges and cannot gain any. It makes a file in RAM, for which
    dice-kiosk-power-off.path is watching.
    """
    if not can_power_off():
        raise PowerError("Only an installed kiosk can shut its machine down.")
    try:
        Path(os.environ[POWER_OFF_FILE]).touch()
    except OSError as error:
        raise PowerError(f"The shutdown could not be started ({error.strerror}).") from error
