"""Reads text as people really save it: in UTF-8, UTF-16 or Windows-1252, with any line ends."""

import codecs
import re
from collections.abc import Iterator
from io import BufferedIOBase
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

# In order of preference. Left to rank them itself, the library takes some short UTF-8 for Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class TextError(ValueError):
    """Text cannot be read. The message names the cause, and the file if there is one."""


def decode(raw: bytes) -> str:
    """The text, with plain line ends. Raises `TextError` if it is in none of the encodings."""
    raw = raw.removeprefix(codecs.BOM_UTF8)  # lines in Windows-1252 may have been added after it
    matches = from_bytes(raw, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    if not matches:
        raise TextError("not text in UTF-8, UTF-16 or Windows-1252")
    best = min(matches, key=lambda match: ENCODINGS.index(match.encoding.replace("ascii", "utf_8")))
    return str(best).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    """The file's text with plain line ends. A file of more than `limit` bytes is refused unread."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
        if len(raw) > limit:
            raise TextError(f"larger than the limit of {limit:,} bytes")
        return decode(raw)
    except (OSError, TextError) as error:
        raise TextError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def split_lines(stream: BufferedIOBase, longest: int) -> Iterator[bytes]:
    """Each line as soon as it has arrived, cut to `longest` bytes, for `decode` to read on its own."""
    chunk = stream.read1()
    if chunk in (b"\xff", b"\xfe"):
        chunk += stream.read(1)
    # The bytes of a line end also occur inside UTF-16 letters, so that is recoded before it is split.
    wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    utf16 = codecs.getincrementaldecoder("utf-16")(errors="replace")
    rest = b""
    while chunk:
        *whole, rest = re.split(rb"[\r\n]", rest + (utf16.decode(chunk).encode() if wide else chunk))
        yield from (line[:longest] for line in whole)
        rest = rest[:longest]
        chunk = stream.read1()
    yield rest
