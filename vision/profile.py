"""What calibration learns about one table, and the file that keeps it."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.dice_sets import NAMED_SETS
from vision.files import write_atomically
from vision.read.likeness import FACE
from vision.read.outputs import MARKS
from vision.read.pose import Level
from vision.read.templates import Taught
from vision.types import Array, Image, VisionError

FORMAT = "dice-kiosk profile"
VERSION = 1
MAX_BYTES = 64_000_000


@dataclass(frozen=True, eq=False)
class Profile:
    """One table: its empty tray, its outline, and its dice. `die_size` is a die's edge in pixels."""

    empty: Image  # the tray with nothing in it
    outline: Array  # the corners of its floor, N x 2, in pixels
    die_size: float
    faces: tuple[Taught, ...] = ()
    level: Level | None = None
    camera: Mapping[str, Any] = field(default_factory=dict)  # the controls that were locked

    @property
    def sets(self) -> tuple[str, ...]:
        """The names of the dice sets that were taught."""
        names = dict.fromkeys([*NAMED_SETS, *(face.dice for face in self.faces)])
        return tuple(name for name in names if self.taught(name))

    def taught(self, dice: str) -> list[Taught]:
        return [face for face in self.faces if face.dice == dice]

    def mask(self) -> Array:
        """255 on the tray's floor and 0 elsewhere, at the size of `empty`."""
        mask = np.zeros(self.empty.shape[:2], np.uint8)
        cv2.fillPoly(mask, [np.round(self.outline).astype(np.int32)], (255,))
        return mask

    def fitted(self, width: int, height: int) -> "Profile | None":
        """This profile for the same view at another resolution. None if the picture's shape differs."""
        zoom = width / self.empty.shape[1]
        if (height, width) == self.empty.shape[:2]:
            return self
        if abs(height / self.empty.shape[0] / zoom - 1) > 0.02:
            return None
        return replace(
            self,
            empty=cv2.resize(self.empty, (width, height), interpolation=cv2.INTER_AREA),
            outline=self.outline * zoom,
            die_size=self.die_size * zoom,
            level=self.level and self.level._replace(spread=self.level.spread / zoom),
        )

    def to_bytes(self) -> bytes:
        faces = [
            {
                "dice": one.dice,
                "face": one.face,
                "dark": one.dark,
                "odd": one.odd,
                "picture": _pack(one.picture),
            }
            for one in self.faces
        ]
        stored = {
            "format": FORMAT,
            "version": VERSION,
            "outline": np.round(np.asarray(self.outline, float), 2).tolist(),
            "die_size": float(self.die_size),
            "level": self.level,
            "camera": dict(self.camera),
            "faces": faces,
            "empty": _pack(self.empty),
        }
        return json.dumps(stored).encode()

    @classmethod
    def from_bytes(cls, raw: bytes, name: str) -> "Profile":
        """`name` says in messages where the bytes came from."""
        try:
            stored = json.loads(raw)
            if stored["format"] != FORMAT:
                raise ValueError
            if stored["version"] <= VERSION:
                return _unpack_profile(stored)
        except (ValueError, KeyError, TypeError, RecursionError, cv2.error) as error:
            raise VisionError(f"{name}: not a table profile, or a damaged one") from error
        raise VisionError(
            f"{name}: the profile is version {stored['version']}, from a newer kiosk than this one"
        )

    def save(self, path: Path) -> None:
        """Whatever happens, the file holds either the old profile or this one."""
        try:
            write_atomically(path, self.to_bytes())
        except OSError as error:
            raise VisionError(f"{path}: cannot save the profile: {error.strerror}") from error

    @classmethod
    def load(cls, path: Path | str) -> "Profile":
        try:
            with Path(path).open("rb") as file:
                raw = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise VisionError(f"{path}: {error.strerror}") from error
        if len(raw) > MAX_BYTES:
            raise VisionError(f"{path}: larger than a profile's limit of {MAX_BYTES // 10**6} MB")
        return cls.from_bytes(raw, str(path))


def _pack(picture: Array) -> str:
    return base64.b64encode(cv2.imencode(".png", picture)[1].tobytes()).decode()


def _unpack(text: str, flags: int) -> Array:
    picture = cv2.imdecode(np.frombuffer(base64.b64decode(text), np.uint8), flags)
    if picture is None:
        raise ValueError
    return picture


def _unpack_profile(stored: dict[str, Any]) -> Profile:
    faces = tuple(
        Taught(
            one["dice"],
            one["face"],
            bool(one["dark"]),
            bool(one["odd"]),
            _unpack(one["picture"], cv2.IMREAD_GRAYSCALE),
        )
        for one in stored["faces"]
    )
    empty, outline = (
        _unpack(stored["empty"], cv2.IMREAD_COLOR),
        np.array(stored["outline"], float).reshape(-1, 2),
    )
    size, level = float(stored["die_size"]), stored["level"] and Level(*map(float, stored["level"]))
    sound = all(
        isinstance(one.dice, str) and one.face in MARKS and one.picture.shape == (FACE, FACE) for one in faces
    )
    if not (sound and len(outline) >= 3 and np.isfinite(outline).all() and 8 < size < min(empty.shape[:2])):
        raise ValueError
    return Profile(empty, outline, size, faces, level or None, dict(stored["camera"]))
