"""What one check found."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "skip", "warn", "fail"]


@dataclass(frozen=True)
class Finding:
    status: Status
    detail: str
    fix: str | None = None


def ok(detail: str) -> Finding:
    return Finding("ok", detail)


def skip(detail: str) -> Finding:
    """This machine has nothing to check, and needs nothing."""
    return Finding("skip", detail)


def warn(detail: str, fix: str) -> Finding:
    """The kiosk will play, but not as well as it should."""
    return Finding("warn", detail, fix)


def fail(detail: str, fix: str) -> Finding:
    return Finding("fail", detail, fix)


def from_message(status: Status, message: str, fix: str | None = None) -> Finding:
    """Splits one of the hardware's messages, whose first sentence is the trouble and the rest its cure."""
    trouble, stop, cure = message.partition(". ")
    return Finding(status, trouble + stop.strip(), fix or cure or None)
