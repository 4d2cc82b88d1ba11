"""Checks a video file's container format before FFmpeg opens it.

FFmpeg plays half a file without complaint, shows a text file as a film, and follows a playlist
on to the network, so only known containers are handed to it, and only whole ones.
"""

from pathlib import Path
from typing import BinaryIO

BARE_JPEGS = {".mjpeg", ".mjpg"}
SUFFIXES = BARE_JPEGS | {".mp4", ".m4v", ".mov", ".3gp", ".avi", ".mkv", ".webm", ".mpg", ".mpeg"}
SUFFIXES |= {".ts", ".mts", ".m2ts", ".flv", ".ogv", ".wmv", ".h264", ".y4m"}
HEAD_BYTES = 512
MATROSKA = b"\x1a\x45\xdf\xa3"
MP4_BOXES = {b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip"}
PHOTO_BRANDS = {b"heic", b"heix", b"mif1", b"avif"}  # phones wrap photos in the same boxes
# These state no length: MPEG, raw H.264, Flash, Ogg, Windows Media and raw YUV.
STREAMS = (b"\x00\x00\x01\xba", b"\x00\x00\x00\x01", b"FLV", b"OggS", b"\x30\x26\xb2\x75", b"YUV4MPEG2")
PICTURES = (b"\xff\xd8\xff", b"\x89PNG")


def container(head: bytes, suffix: str) -> str | None:
    """The kind of container that a file's first bytes announce."""
    if head[4:8] in MP4_BOXES:
        return None if head[8:12] in PHOTO_BRANDS else "mp4"
    if head.startswith(b"RIFF") and head[8:12] == b"AVI ":
        return "avi"
    if head.startswith(MATROSKA):
        return "matroska"
    transport = b"GGG" in (head[0::188], head[4::192]) and suffix.lower() in SUFFIXES
    jpegs = head.startswith(b"\xff\xd8") and suffix.lower() in BARE_JPEGS
    return "stream" if transport or jpegs or head.startswith(STREAMS) else None


def is_video(path: Path) -> bool:
    """Whether to treat a file as a video: by its content or, where that says nothing, by its name."""
    try:
        head = b""
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(HEAD_BYTES)
    except OSError:
        head = b""
    if container(head, path.suffix):
        return True
    return path.suffix.lower() in SUFFIXES and not head.startswith(PICTURES)


def is_cut_short(file: BinaryIO, kind: str, size: int) -> bool:
    """Whether the container promises more bytes than the file has."""
    file.seek(0)
    if kind == "mp4":
        return _mp4_is_cut_short(file, size)
    if kind == "avi":
        return int.from_bytes(file.read(8)[4:], "little") + 8 > size
    if kind == "matroska":
        for _ in ("header", "segment"):
            file.seek(4, 1)
            file.seek(min(_matroska_length(file), size + 1), 1)
        return file.tell() > size
    return False


def _mp4_is_cut_short(file: BinaryIO, size: int) -> bool:
    place, indexed = 0, False
    for _ in range(100_000):  # far more boxes than any recording has
        file.seek(place)
        box = file.read(16)
        length, name = int.from_bytes(box[:4]), box[4:8]
        if length == 1:
            length = int.from_bytes(box[8:])
        indexed |= name == b"moov"
        if length < 8 or place + length > size:
            # Some phones append notes of their own, which are no box and no loss.
            return not indexed or (length >= 8 and name in MP4_BOXES)
        place += length
    return False


def _matroska_length(file: BinaryIO) -> int:
    """A number whose leading zeros give its width. A live recording leaves it unknown, which counts as 0."""
    first = file.read(1)
    width = 9 - int.from_bytes(first).bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(first + file.read(width - 1)) & unknown
    return 0 if length == unknown else length
