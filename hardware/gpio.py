"""The 40-pin header, through lgpio: the only gpiozero backend that works on a Pi 5."""

import contextlib
import importlib
import sys
import tempfile
from pathlib import Path
from typing import Any

from hardware.health import board_model

DEVICES = Path("/dev")
# Pi 5, Pi 4 and older boards. The label stays put; the chip's number moves from kernel to kernel.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class GpioError(Exception):
    """The header cannot be used. The message names the cause in one line."""


def is_raspberry_pi() -> bool:
    return (board_model() or "").startswith("Raspberry Pi")


def load_lgpio() -> Any:
    """Imports and returns lgpio, from a writable folder: it makes a FIFO in the working directory."""
    if "lgpio" not in sys.modules:
        try:
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                importlib.import_module("lgpio")
        except ImportError as error:
            raise GpioError("the pins' software is missing: install python3-lgpio") from error
    lgpio = sys.modules["lgpio"]
    if not hasattr(lgpio, "gpiochip_open"):  # what pip installs on Python 3.13
        raise GpioError("lgpio is an empty copy from pip: remove it, and install python3-lgpio")
    return lgpio


def open_header(lgpio: Any) -> tuple[int, int]:
    """The header's chip number, and an open handle to it."""
    numbers = sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*"))
    barred = False
    for chip in numbers:
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            barred = True
            continue
        if lgpio.gpio_get_chip_info(handle)[3] in HEADER_LABELS:
            return chip, handle
        lgpio.gpiochip_close(handle)
    if barred:
        raise GpioError("the pins are barred to this user, who must join the 'gpio' group")
    raise GpioError("no Raspberry Pi pin header was found")


def header_factory() -> Any:
    """A gpiozero pin factory for the header. It never falls back to another backend, or to mock pins."""
    lgpio = load_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    from gpiozero.pins.local import LocalPiFactory

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            # gpiozero 2.0.1 ignores LGPIOFactory(chip=...), so its constructor is done again here.
            LocalPiFactory.__init__(self)
            self._chip, self._handle = open_header(lgpio)
            self.pin_class = LGPIOPin

    return HeaderFactory()
