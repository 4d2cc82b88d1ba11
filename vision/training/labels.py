"""A picture with its known answers, and the answers for drawn dice."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import cv2
import numpy as np

from vision.read.outputs import FOREIGN, MARKS, Lie
from vision.synthetic import Camera, Pose, Stage
from vision.types import Array, Image

EITHER = -1  # a label that would be unfair to insist on, or is not known
# Degrees from straight above: the most from which a face is to be read, and the least from which it is not.
READABLE, TOO_STEEP = 51, 55
WHOLE_FACE = 0.55  # die edges from the picture's edge, within which a pip may be cut off
_UP = np.array([0, 0, 1.0])
_FACE_POINTS = np.stack(np.meshgrid(*[np.linspace(-0.34, 0.34, 5)] * 2), -1).reshape(-1, 2)

LABEL = np.dtype(
    [
        ("at", "f4", 2),  # the centre of the top face, in pixels
        ("size", "f4"),
        ("mark", "i8"),
        ("lie", "i8"),
        ("dark", "f4"),
        ("lean", "f4", 2),
        ("tilt", "f4"),
        ("seen", "f4"),  # the share of the face that is in view
        ("real", "?"),  # photographed: its place and size are rough, and its colour and lean unknown
    ]
)


class Truth(NamedTuple):
    """What is in a picture."""

    die_size: float
    dice: Array  # of LABEL
    decoys: Array  # x, y and size of places that look like a die and are not
    upright: float = 0.0  # the share of the time for which it is to be shown this way up


class Example(NamedTuple):
    """A picture for the networks to learn from."""

    picture: Image
    hand: Array | None  # its cover, 0 to 255
    truth: Truth


class Posed(Protocol):
    """A drawn die, and how it lies."""

    @property
    def pose(self) -> Pose: ...
    @property
    def lie(self) -> int: ...


def view_angle(camera: Camera, point: Array, normal: Array = _UP) -> float:
    """In degrees, between a surface's normal and the way to the camera."""
    back = camera.position - point
    return float(np.degrees(np.arccos(min(normal @ back / (back @ back) ** 0.5, 1))))


def _share_seen(stage: Stage, pose: Pose, normal: Array, poses: Sequence[Pose], hand: Array | None) -> float:
    camera = stage.camera
    sides = pose.rotation.T[np.abs(pose.rotation.T @ normal) < 0.5]
    points = camera.project(pose.centre + (normal / 2 + _FACE_POINTS @ sides) * pose.edge)
    last = np.array([camera.width - 1, camera.height - 1])
    hidden = ((points < -1) | (points > last + 1)).any(1)
    if stage.look.shape and pose.centre[2] < stage.look.wall:
        hidden |= [stage.behind_rim(*point) for point in points.tolist()]
    if hand is not None:
        columns, rows = np.clip(points, 0, last).astype(int).T
        hidden |= hand[rows, columns] > 128
    depth = np.linalg.norm(camera.position - pose.centre)
    for other in poses:
        if (
            np.linalg.norm(other.centre - pose.centre) < 2.6
            and np.linalg.norm(camera.position - other.centre) < depth
        ):
            hull = cv2.convexHull(camera.project(other.skin).astype(np.float32))
            hidden |= [cv2.pointPolygonTest(hull, point, False) > 0 for point in points.tolist()]
    return float(1 - hidden.mean())


def _label(stage: Stage, die: Posed, poses: Sequence[Pose], hand: Array | None) -> object:
    camera, pose, lie = stage.camera, die.pose, die.lie
    back = (camera.position - pose.centre) / np.linalg.norm(camera.position - pose.centre)
    face, normal = pose.facing(back + _UP if lie in (Lie.COCKED, Lie.MOVING) else _UP)
    top = pose.centre + normal * pose.edge / 2
    at, size = camera.project(top), camera.size_at(top) * pose.edge
    seen, angle = _share_seen(stage, pose, normal, poses, hand), view_angle(camera, top, normal)
    mark = FOREIGN if pose.style.foreign or face in pose.style.designs else MARKS.index(face)
    if (lie == Lie.MOVING and np.hypot(*pose.smear) > 0.25) or seen < 0.8 or angle > TOO_STEEP + 8:
        mark = EITHER
    if lie == Lie.FLAT and angle > READABLE:
        lie = Lie.STEEP if angle > TOO_STEEP else EITHER
    elif lie == Lie.FLAT and seen < 0.95:
        lie = Lie.COVERED if seen < 0.8 else EITHER
    lean, tilt = (
        (at - camera.project(pose.centre)) * 2 / size,
        np.arccos(min(np.abs(pose.rotation[2]).max(), 1)),
    )
    return at, size, mark, lie, pose.style.dark, lean, tilt, seen, False


def label(stage: Stage, dice: Sequence[Posed], hand: Array | None = None) -> Array:
    """A LABEL for each drawn die. `hand` is the cover of a hand that was drawn over them."""
    poses = [die.pose for die in dice]
    return np.array([_label(stage, die, poses, hand) for die in dice], LABEL)


def side_faces(camera: Camera, dice: Sequence[Posed]) -> Array:
    """The x, y and size of each side of a flat die that faces the camera enough to pass for a top."""
    found = []
    for pose in (die.pose for die in dice if die.lie == Lie.FLAT):
        for normal in np.vstack([pose.rotation.T, -pose.rotation.T]):
            middle = pose.centre + normal * pose.edge / 2
            if abs(normal[2]) < 0.5 and view_angle(camera, middle, normal) < 62:
                found.append((*camera.project(middle), camera.size_at(middle) * pose.edge))
    return np.reshape(found, (-1, 3))
