"""Reads text as people really save it: with a BOM, in UTF-16 or Windows-1252, with any line ends."""

import codecs
from pathlib import Path


class TextError(ValueError):
    """A text file cannot be read. The message names the file and the cause."""


def decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    """The file's text with plain line ends. A file of more than `limit` bytes is refused unread."""
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise TextError(f"{path}: {error.strerror or error}") from error
    if len(raw) > limit:
        raise TextError(f"{path}: larger than the limit of {limit:,} bytes")
    return decode(raw)
