"""Stored trajectories of rigid dice, which `vision.training.following.engine` recorded.

A clip is one or two dice on an open floor, or before one wall. Any of a cube's 24 symmetries turns it into
a throw of another face, and any turn, mirroring and shift of the floor into a throw at another place.
"""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from vision.types import Array

FILE = Path(__file__).with_name("clips.npz")
VERSION = 1
STEP = 1 / 120  # seconds between poses
_UNITS = np.array([128.0] * 3 + [512.0] * 4)  # stored steps to a die's edge, and to a quaternion's unit


class ClipKind(StrEnum):
    """What a clip shows. Its first die sets off along +x from the origin, unless its anchor is there."""

    TOSS = "toss"
    CLASH = "clash"  # two tossed dice that hit each other
    GENTLE = "gentle"  # a short roll from just above the floor
    DROP = "drop"
    SPIN = "spin"  # on a corner
    SLIDE = "slide"  # one face stays up
    TWIRL = "twirl"  # the same, spinning fast
    # The anchor is a wall whose face is at x = 0, and which is met at y = 0.
    REBOUND = "rebound"
    COCKED = "cocked"
    LOST = "lost"
    # The anchor is the second die, which lies square at the origin.
    KNOCK = "knock"
    TIP = "tip"  # it is knocked on to another face
    STACK = "stack"


@dataclass(frozen=True, eq=False)
class Clip:
    """`poses` is dice x steps x 7: a centre in die edges, and a quaternion with its real part first."""

    poses: Array

    @property
    def seconds(self) -> float:
        return float(STEP * (self.poses.shape[1] - 1))

    @cached_property
    def places(self) -> Array:
        """Dice x steps, as x + iy."""
        return np.asarray(self.poses[..., 0] + 1j * self.poses[..., 1])

    @property
    def heights(self) -> Array:
        return self.poses[..., 2]

    @cached_property
    def rotations(self) -> Array:
        """Dice x steps x 3 x 3."""
        quaternions = self.poses[..., 3:] / np.linalg.norm(self.poses[..., 3:], axis=-1, keepdims=True)
        w, x, y, z = np.moveaxis(quaternions, -1, 0)
        rows = [
            [0.5 - y * y - z * z, x * y - w * z, x * z + w * y],
            [x * y + w * z, 0.5 - x * x - z * z, y * z - w * x],
            [x * z - w * y, y * z + w * x, 0.5 - x * x - y * y],
        ]
        return np.asarray(np.moveaxis(2 * np.array(rows), (0, 1), (-2, -1)))


def to_bytes(clips: Mapping[ClipKind, Sequence[Clip]]) -> bytes:
    """Each kind's clips end to end, as the changes from step to step, which compress well."""
    arrays: dict[str, Array] = {"version": np.array(VERSION)}
    for kind, some in clips.items():
        poses = np.round(np.concatenate([clip.poses for clip in some], axis=1) * _UNITS).astype(np.int16)
        arrays[kind] = np.diff(poses, axis=1, prepend=np.int16(0)).transpose(0, 2, 1).copy()
        arrays[f"{kind} steps"] = np.array([clip.poses.shape[1] for clip in some])
    np.savez_compressed(stored := io.BytesIO(), **arrays)  # type: ignore[arg-type]
    return stored.getvalue()


@cache
def stored_clips(kind: ClipKind) -> list[Clip]:
    with np.load(FILE) as stored:
        poses = np.cumsum(stored[kind].transpose(0, 2, 1), axis=1) / _UNITS
        return [Clip(part) for part in np.split(poses, np.cumsum(stored[f"{kind} steps"])[:-1], axis=1)]
