"""Reads text as people really save it: in UTF-8, UTF-16 or Windows-1252, with any line ends."""

import codecs
import logging
import re
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from bs4.dammit import UnicodeDammit

_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCODINGS = ("utf-8", "windows-1252", "utf-16le", "utf-16be")  # the last two only with a byte-order mark
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # `TextError` says it


class TextError(ValueError):
    """Text cannot be read. The message names the cause, and the file if there is one."""


def decode(raw: bytes) -> str:
    """The text, with plain line ends. Raises `TextError` if it is in none of the encodings."""
    if raw in _EMPTY:
        return ""
    found = UnicodeDammit(raw, user_encodings=_ENCODINGS[:2])
    if found.contains_replacement_characters or found.original_encoding not in _ENCODINGS:
        raise TextError("not text in UTF-8, UTF-16 or Windows-1252")
    return str(found.unicode_markup).replace("\r\n", "\n").replace("\r", "\n")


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
