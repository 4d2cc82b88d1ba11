"""The address of a network camera. It may hold a password, so only its host and port are ever shown."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

HTTP, RTSP = ("http", "https"), ("rtsp", "rtsps")
LONGEST = 2000  # characters
# Also what was plainly meant for an address, so that no mistyped one is quoted as a missing file.
_MEANT_FOR_ONE = re.compile(r"(?i)[a-z]{2,}:/|[a-z]*//|[^/\\]*:[^\\]*@|[\w.-]{4,}:[0-9]+(/|$)")


class AddressError(ValueError):
    """The message says what is wrong with an address, and quotes no part of it."""


def is_stream(name: str) -> bool:
    """Whether a camera's name is meant as a network address, though it may not be a valid one."""
    name = name.strip()
    return not name.startswith("/") and ("://" in name or _MEANT_FOR_ONE.match(name) is not None)


@dataclass(frozen=True)
class StreamAddress:
    """`url` is whole, and `without_login` lacks the user and password before the host."""

    scheme: str
    shown: str
    url: str = field(repr=False)
    without_login: str = field(repr=False)
    user: str = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def parse(cls, name: str) -> Self:
        """Raises AddressError."""
        name = name.strip()
        if len(name) > LONGEST:
            raise AddressError(f"a stream's address can have at most {LONGEST:,} characters")
        if name.partition("://")[0].lower() not in HTTP + RTSP:
            raise AddressError("a stream's address must begin with http://, https://, rtsp:// or rtsps://")
        try:
            parts = urlsplit(name)
            # An @ further on means that the password holds a / ? or #, and has been taken for the host.
            sound = parts.hostname and parts.port != 0 and name.count("@") == parts.netloc.count("@")
        except ValueError:
            sound = False
        if not (sound and name.isprintable()):
            raise AddressError(
                "that is not a stream's address, such as http://192.168.1.20:8080/video. "
                "In a password, write / ? # and @ as %2F %3F %23 and %40"
            )
        host = parts.netloc.rpartition("@")[2]
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        return cls(parts.scheme, host, parts.geturl(), parts._replace(netloc=host).geturl(), user, password)
