"""A filmed throw as the parts of a zip file: `film.json`, and its frames as `film/N.jpg`."""

import io
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

import PIL.Image

from kiosk.films.film import Film, FilmFrame
from kiosk.films.position import Position
from kiosk.films.reel import MOST_FRAMES
from kiosk.films.throw import Consequence, FilmedThrow
from kiosk.rules import Refused
from kiosk.rules.names import MAX_PLAYERS
from vision.profile import Profile
from vision.types import VisionError

INDEX = "film.json"
LARGEST = 64_000_000  # bytes, of all the frames
MOST_MOVES = 1000


def film_parts(throw: FilmedThrow) -> Iterator[tuple[str, bytes]]:
    """Each part's name and content. The profile is not among them."""
    numbers: dict[bytes, int] = {}
    frames = [
        [round(seconds - throw.film.frames[0].seconds, 4), numbers.setdefault(jpeg, len(numbers)), *crop]
        for seconds, crop, jpeg in throw.film.frames
    ]
    index = {"position": asdict(throw.position), "outcome": asdict(throw.outcome), "frames": frames}
    yield INDEX, json.dumps(index).encode()
    yield from ((_name(number), jpeg) for jpeg, number in numbers.items())


def film_from_parts(read: Callable[[str], bytes], profile: Profile | None) -> FilmedThrow:
    """Raises VisionError past a limit, and KeyError, TypeError, ValueError or OSError for damage."""
    index = json.loads(read(INDEX))
    if not 0 < len(index["frames"]) <= MOST_FRAMES:
        raise VisionError(f"a film must have from 1 to {MOST_FRAMES:,} frames")
    jpegs: dict[int, bytes] = {}
    frames: list[FilmFrame] = []
    for seconds, number, *crop in index["frames"]:
        left, top, width, height = map(int, crop)
        if min(left, top) < 0 or not (frames[-1].seconds if frames else 0) <= seconds < math.inf:
            raise ValueError
        if number not in jpegs:
            jpegs[number] = _no_larger(read(_name(number)), width, height)
            if sum(map(len, jpegs.values())) > LARGEST:
                raise VisionError(f"its film is larger than the limit of {LARGEST // 10**6} MB")
        frames.append(FilmFrame(float(seconds), (left, top, width, height), jpegs[number]))
    outcome = Consequence(tuple(map(str, index["outcome"]["moves"])), bool(index["outcome"]["asked"]))
    return FilmedThrow(Film(tuple(frames)), _position(index["position"]), outcome, profile)


def _name(number: int) -> str:
    return f"film/{number:04}.jpg"


def _no_larger(jpeg: bytes, width: int, height: int) -> bytes:
    """By its header, so that a small file cannot unpack into a huge picture."""
    try:
        size = PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except PIL.Image.DecompressionBombError:
        raise ValueError from None
    if size[0] > width or size[1] > height:
        raise ValueError
    return jpeg


def _position(stored: dict[str, Any]) -> Position:
    players, moves = int(stored["players"]), tuple(map(str, stored["moves"]))
    if players > MAX_PLAYERS or len(moves) > MOST_MOVES:
        raise ValueError
    position = Position(str(stored["game"]), players, dict(stored["rules"]), moves, bool(stored["cup"]))
    try:
        position.sitting()
    except Refused as refused:
        raise VisionError(f"its game cannot be set up: {refused}") from None
    return position
