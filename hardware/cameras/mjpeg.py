"""MJPEG over HTTP, as a phone's camera app sends it: one JPEG in each part of an endless reply."""

import http.client
import math
import re
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import quote

from hardware.stream_address import StreamAddress

LARGEST_PART = 16_000_000  # bytes
_START_OF_JPEG = b"\xff\xd8"
_LENGTH = re.compile(rb"content-length:\s*([0-9]{1,12})", re.IGNORECASE)
_STAMP = re.compile(rb"x-timestamp:\s*([0-9]{1,12}\.[0-9]+)", re.IGNORECASE)  # seconds, from mjpg-streamer
_REFUSALS = {
    401: "wants a user and password, or other ones. Give them as http://USER:PASSWORD@ in its address",
    403: "does not let this computer in",
    404: "has nothing at that path. It is often /video",
}


class StreamFault(Exception):
    """What is wrong, as words that follow "The stream at HOST"."""


def connect(address: StreamAddress, timeout: float) -> http.client.HTTPResponse:
    """The reply, with its headers read. `timeout` then holds for each read too. Raises StreamFault."""
    url = quote(address.without_login, safe="%/:?#[]!$&'()*+,;=")
    logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if address.user or address.password:
        logins.add_password(None, f"{address.scheme}://{address.shown}", address.user, address.password)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}),  # the camera is in the same room
        urllib.request.HTTPDigestAuthHandler(logins),
        urllib.request.HTTPBasicAuthHandler(logins),
    )
    try:
        reply: http.client.HTTPResponse = opener.open(url, timeout=timeout)
    except urllib.error.HTTPError as error:
        raise StreamFault(_REFUSALS.get(error.code, f"answers with error {error.code}")) from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(getattr(error, "reason", None), ssl.SSLError):
            raise StreamFault("has no certificate that can be trusted. Use its http:// address") from None
        raise StreamFault("does not answer. Is its app running, on the same Wi-Fi?") from None
    if reply.headers.get_content_maintype() != "multipart" or not reply.headers.get_boundary():
        reply.close()
        raise StreamFault("is a page or a still picture, not MJPEG video. Its path is often /video")
    return reply


def jpegs(reply: http.client.HTTPResponse) -> Iterator[tuple[bytes, float]]:
    """Each picture as soon as it is whole, with the camera's own time for it or NaN, until the reply ends.

    Raises TimeoutError if it stalls, and StreamFault for a part that is too large.
    """
    # Cameras disagree on whether the header's boundary includes the dashes.
    boundary = b"--" + reply.headers.get_boundary("").strip("-").encode()
    unread = bytearray()
    with suppress(ConnectionError, ssl.SSLError, http.client.HTTPException):
        while more := reply.read1(1 << 18):
            unread += more
            while (start := unread.find(_START_OF_JPEG)) >= 0:
                length, stamp = _LENGTH.search(unread, 0, start), _STAMP.search(unread, 0, start)
                end = start + int(length[1]) if length else unread.find(boundary, start)
                if not start <= end <= len(unread):
                    break
                picture = bytes(unread[start:end]), float(stamp[1]) if stamp else math.nan
                del unread[: max(end, start + 1)]
                yield picture
            if len(unread) > LARGEST_PART:
                raise StreamFault(f"sends no picture within the limit of {LARGEST_PART // 10**6} MB")
