"""A picture with its known answers, and the answers for drawn dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.read.outputs import FOREIGN, MARKS, Lie
from vision.synthetic import Camera, Pose, Stage
from vision.types import Array, Image

EITHER = -1  # a label that would be unfair to insist on, or is not known
_UP = np.array([0, 0, 1.0])
_FACE_POINTS = np.stack(np.meshgrid(*[np.linspace(-0.34, 0.34, 5)] * 2), -1).reshape(-1, 2)

LABEL = np.dtype(
    [
        ("at", "f4", 2),  # the centre of the top face, in pixels
        ("size", "f4"),
        ("mark", "i4"),
        ("lie", "i4"),
        ("dark", "f4"),
        ("lean", "f4", 2),
        ("seen", "f4"),  # the share of the face that is in view
        ("real", "?"),  # photographed: its place and size are rough, and its colour and lean unknown
    ]
)


@dataclass
class Example:
    """A picture, with the labels of what is in it."""

    picture: Image
    die_size: float
    dice: Array  # of LABEL
    hand: Array | None  # its cover, at a reduced size
    decoys: Array  # x, y and size of places that look like a die and are not


def view_angle(camera: Camera, point: Array, normal: Array = _UP) -> float:
    """In degrees, between a surface's normal and the way to the camera."""
    back = camera.position - point
    return float(np.degrees(np.arccos(np.clip(normal @ back / np.linalg.norm(back), -1, 1))))


def _share_seen(stage: Stage, pose: Pose, normal: Array, poses: Sequence[Pose], hand: Array | None) -> float:
    camera = stage.camera
    sides = pose.rotation.T[np.abs(pose.rotation.T @ normal) < 0.5]
    points = camera.project(pose.centre + (normal / 2 + _FACE_POINTS @ sides) * pose.edge)
    hidden = np.zeros(len(points), bool)
    if stage.look.shape and pose.centre[2] < stage.look.wall:
        hidden |= [stage.behind_rim(*point) for point in points.tolist()]
    if hand is not None:
        last = np.array(hand.shape[::-1]) - 1
        columns, rows = np.clip(points * hand.shape[0] / camera.height, 0, last).astype(int).T
        hidden |= hand[rows, columns] > 128
    depth = np.linalg.norm(camera.position - pose.centre)
    for other in poses:
        if (
            np.linalg.norm(other.centre - pose.centre) < 2.2
            and np.linalg.norm(camera.position - other.centre) < depth
        ):
            hull = cv2.convexHull(camera.project(other.skin).astype(np.float32))
            hidden |= [cv2.pointPolygonTest(hull, point, False) > 0 for point in points.tolist()]
    return float(1 - hidden.mean())


def _label(stage: Stage, pose: Pose, lie: int, poses: Sequence[Pose], hand: Array | None) -> object:
    camera = stage.camera
    face, normal = pose.facing(camera.position - pose.centre if lie in (Lie.COCKED, Lie.MOVING) else _UP)
    top = pose.centre + normal * pose.edge / 2
    at, size = camera.project(top), camera.size_at(top) * pose.edge
    seen, angle = _share_seen(stage, pose, normal, poses, hand), view_angle(camera, top, normal)
    mark = FOREIGN if pose.style.foreign or face in pose.style.designs else MARKS.index(face)
    clipped = min(*at, *((camera.width, camera.height) - at)) < 0.4 * size
    if lie == Lie.MOVING or seen < 0.8 or angle > 44 or clipped:
        mark = EITHER
    if lie == Lie.FLAT and seen < 0.99:
        lie = Lie.COVERED if seen < 0.8 else EITHER
    if lie == Lie.FLAT and angle > 42:
        lie = EITHER
    return at, size, mark, lie, pose.style.dark, (at - camera.project(pose.centre)) * 2 / size, seen, False


def label(stage: Stage, poses: Sequence[Pose], lies: Sequence[Lie], hand: Array | None = None) -> Array:
    """A LABEL for each drawn die. `hand` is the cover of a hand that was drawn over them."""
    rows = [_label(stage, pose, lie, poses, hand) for pose, lie in zip(poses, lies, strict=True)]
    return np.array(rows, LABEL)
