"""A USB stick, mounted for as long as one job takes.

The kiosk has no privileges. It connects to dice-kiosk-stick.socket, whose helper mounts the stick and
answers with one line. When the kiosk stops sending, or dies, the helper unmounts it and answers again.
"""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

SOCKET = "DICE_KIOSK_STICK_SOCKET"
MOUNT_SECONDS = 30.0
RELEASE_SECONDS = 60.0
_LONGEST_LINE = 4096

_REFUSALS = {
    "absent": "No USB stick is plugged in.",
    "several": "More than one USB stick is plugged in. Leave just one.",
    "unreadable": "The stick cannot be read. It must be formatted as FAT32 or exFAT.",
}
_NO_ANSWER = "The USB ports are not answering. Try again, or restart the kiosk."
_PULLED = "The stick was pulled out too soon, or is faulty."
_READ_ONLY = "The stick cannot be written. It may be locked, or need repair on a computer."
_FAULTS = {
    errno.ENOSPC: "The stick is full.",
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
}


class StickError(Exception):
    """The stick cannot be used. The message gives the cause, in sentences for the screen."""


class Stick:
    """Whichever stick is plugged in, reached through the helper that listens at `address`."""

    def __init__(self, address: str) -> None:
        self._address = address

    @classmethod
    def of_installed_kiosk(cls) -> Self | None:
        """The stick of an installed kiosk, or None when not running under the kiosk's systemd unit."""
        address = os.environ.get(SOCKET)
        return cls(address) if address else None

    @contextmanager
    def mounted(self) -> Iterator[Path]:
        """Gives the stick's top folder. It blocks, so keep it off the main loop.

        However the block ends, the stick may then be pulled out. What it wrote is on the stick unless
        `StickError` is raised, as it is for any `OSError` in the block.
        """
        with socket.socket(socket.AF_UNIX) as helper, helper.makefile("rb") as answers:
            helper.settimeout(MOUNT_SECONDS)
            try:
                helper.connect(self._address)
            except OSError:
                raise StickError(_NO_ANSWER) from None
            word, _, folder = _answer(answers).partition(" ")
            if word != "mounted":
                raise StickError(_REFUSALS.get(word, _NO_ANSWER))
            try:
                yield Path(folder)
            except OSError as error:
                raise StickError(_FAULTS.get(error.errno or 0, _PULLED)) from error
            finally:
                with suppress(OSError):
                    helper.settimeout(RELEASE_SECONDS)
                    helper.shutdown(socket.SHUT_WR)
                released = _answer(answers) == "released"
            if not released:
                raise StickError(_PULLED)


def _answer(answers: IO[bytes]) -> str:
    """The helper's next line, or "" if none comes."""
    with suppress(OSError):
        return os.fsdecode(answers.readline(_LONGEST_LINE).rstrip(b"\n"))
    return ""
