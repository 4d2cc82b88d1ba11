"""Draws one die by casting rays at a rounded cube."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.reading import Face
from vision.synthetic.camera import Camera, turn
from vision.synthetic.light import Light
from vision.synthetic.style import DieStyle
from vision.types import Array

_NORMALS = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)], float)
_FACE_UP = [
    turn((0, 1, 0), -90),
    turn((0, 1, 0), 90),
    turn((1, 0, 0), 90),
    turn((1, 0, 0), -90),
    np.eye(3),
    turn((1, 0, 0), 180),
]


@dataclass(frozen=True, eq=False)
class Pose:
    """A die in space. `smear` is how far it moves while the shutter is open, in die edges."""

    style: DieStyle
    centre: Array
    rotation: Array
    edge: float = 1.0
    smear: tuple[float, float] = (0.0, 0.0)

    @classmethod
    def lying(
        cls, style: DieStyle, face: Face, x: float, y: float, yaw: float = 0, edge: float = 1
    ) -> "Pose":
        """Flat on the floor with this face up, turned by `yaw` degrees."""
        rotation = turn((0, 0, 1), yaw) @ _FACE_UP[style.faces.index(face)]
        return cls(style, np.array([x, y, edge / 2]), rotation, edge)

    def tilted(self, towards: float, degrees: float) -> "Pose":
        """Tipped about a level axis, and resting on the floor. `towards` is the axis's bearing in degrees."""
        bearing = np.radians(towards)
        rotation = turn((np.cos(bearing), np.sin(bearing), 0), degrees) @ self.rotation
        lowest = (_skin(self.style.edge_radius, self.style.ball_radius) @ rotation[2]).min() * self.edge
        return Pose(self.style, np.array([*self.centre[:2], -lowest]), rotation, self.edge, self.smear)

    def facing(self, direction: Array) -> tuple[Face, Array]:
        """The face that looks most nearly this way, and its normal."""
        normals = _NORMALS @ self.rotation.T
        best = int(np.argmax(normals @ direction))
        return self.style.faces[best], normals[best]

    @property
    def face(self) -> Face:
        return self.facing(np.array([0, 0, 1.0]))[0]

    @cached_property
    def skin(self) -> Array:
        """Points of the surface whose hull is the die's outline from any side."""
        points = _skin(self.style.edge_radius, self.style.ball_radius)
        return np.asarray(points @ self.rotation.T * self.edge + self.centre)


@lru_cache(maxsize=16)
def _skin(edge_radius: float, ball_radius: float) -> Array:
    steps = np.array([-1, -0.4, 0, 0.4, 1])
    ways = np.stack(np.meshgrid(steps, steps, steps), -1).reshape(-1, 3)
    ways = ways[np.abs(ways).max(1) == 1]
    inner = 0.5 - edge_radius
    corners = np.sign(ways + 1e-6) * inner, np.sign(ways - 1e-6) * inner, ways * inner
    points = np.vstack(
        [corner + ways / np.linalg.norm(ways, axis=1)[:, None] * edge_radius for corner in corners]
    )
    return np.asarray(points * np.minimum(1, ball_radius / np.linalg.norm(points, axis=1))[:, None])


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(0) + np.float32(1e-12)))


def _surface(style: DieStyle, eye: Array, rays: Array) -> tuple[Array, Array]:
    """Where rays meet the die, and its normals there, in its own frame."""
    inner, ball = np.float32(0.5 - style.edge_radius), np.float32(style.ball_radius)
    points = eye + rays * ((np.copysign(np.float32(0.5), -rays) - eye) / rays).max(0)
    for _ in range(3):
        out = points - np.clip(points, -inner, inner)
        to_box = np.sqrt((out * out).sum(0)) - np.float32(style.edge_radius)
        radius = np.sqrt((points * points).sum(0))
        points = points + rays * np.clip(np.maximum(to_box, radius - ball), 0, 0.12)
    on_ball = np.clip((radius - ball - to_box) * 30 + 0.5, 0, 1)
    return points, _unit(_unit(out) * (1 - on_ball) + points / radius * on_ball)


def _look_up(atlas: Array, points: Array, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The atlas's four layers at each point, and the face that the point is on."""
    x, y, z = points
    size = np.abs(points)
    on_z = size[2] >= np.maximum(size[0], size[1])
    on_x = ~on_z & (size[0] >= size[1])
    face = np.where(on_z, 4 + (z < 0), np.where(on_x, x < 0, 2 + (y < 0)))
    across = np.clip(np.where(on_z, x, np.where(on_x, y, z)), -0.47, 0.47)
    down = np.clip(np.where(on_z, y, np.where(on_x, z, x)), -0.47, 0.47)
    side = atlas.shape[0]
    columns = ((across + 0.5 + face) * side - 0.5).astype(np.float32).reshape(shape)
    rows = ((down + 0.5) * side - 0.5).astype(np.float32).reshape(shape)
    layers = cv2.remap(atlas, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.ascontiguousarray(layers.reshape(-1, 4).T), face


_ACROSS_AXIS = np.eye(3, dtype=np.float32)[:, [1, 1, 2, 2, 0, 0]]
_DOWN_AXIS = np.eye(3, dtype=np.float32)[:, [2, 2, 0, 0, 1, 1]]


def shade(
    pose: Pose, camera: Camera, light: Light, floor: Array, corner: Array, shape: tuple[int, ...]
) -> Array:
    """The die's colours, 0 to 255, over a box of the picture. The `floor` colour lights it from below."""
    style = pose.style
    rows, columns = np.indices(shape).reshape(2, -1)
    rays = (pose.rotation.T @ camera.rays(columns + corner[0], rows + corner[1]) + 1e-7).astype(np.float32)
    eye = (pose.rotation.T @ (camera.position - pose.centre) / pose.edge).astype(np.float32)[:, None]
    lamp = (pose.rotation.T @ light.direction).astype(np.float32)
    up = pose.rotation[2].astype(np.float32)
    points, smooth = _surface(style, eye, rays)
    atlas = style.atlas(camera.size_at(pose.centre) * pose.edge)
    (ink, slope_x, slope_y, marbling), face = _look_up(atlas, points, shape)
    slopes = _ACROSS_AXIS.take(face, 1) * slope_x + _DOWN_AXIS.take(face, 1) * slope_y
    normals = _unit(smooth + slopes * np.float32(style.drilled))

    body = np.array(style.body, np.float32)[:, None] ** 2 * np.exp(marbling * np.float32(style.marbled))
    if style.marbled > 0.1 and style.dark:
        body = body + np.maximum(marbling, 0) * np.float32(style.marbled * 0.12)
    if style.swirl:
        body = body + (np.array(style.swirl, np.float32)[:, None] ** 2 - body) * np.clip(marbling, 0, 1)
    if style.clear:
        bent = _unit(rays - smooth * np.float32(0.55)) + np.float32(1e-7)
        far = points + bent * ((np.copysign(np.float32(0.5), bent) - points) / bent).min(0)
        ghosts, far_face = _look_up(atlas, far, shape)
        inside = ghosts[0] * 1.3 + np.cos(far_face * 2 + style.maker % 7, dtype=np.float32) * 0.5 - 0.2
        body = body * (1 + style.clear * inside) + ghosts[0] * np.float32(style.clear * 0.03)
    albedo = body + (style.inks.take(face, 1) - body) * ink

    upward = up @ normals
    direct = np.maximum(lamp @ normals, 0) * np.float32((1 - light.ambient) / light.direction[2])
    sky = (0.62 + 0.38 * upward) * np.clip(0.85 + 0.45 * (up @ points), 0, 1) * np.float32(light.ambient)
    bounce = np.asarray(floor, np.float32)[:, None] ** 2 * (0.3 * (1 - upward))
    colour = albedo * (direct + np.array(light.tint, np.float32)[:, None] ** 2 * sky + bounce)

    mirrored = rays - normals * (2 * (rays * normals).sum(0))
    width = np.float32(0.015 + light.softness * 0.3)
    glint = np.exp((lamp @ mirrored - 1) / width)
    # A flat face mirrors the lamp all over or not at all, and `glare` already decides how much.
    curved = np.clip((1 - np.abs(normals).max(0)) * 25, 0.06, 1)
    veil = (
        np.clip(upward, 0, 1) ** 8 * (1 + points[0] * 0.7) * np.float32(light.glare / max(1, light.exposure))
    )
    colour = colour + (glint * curved * np.float32(style.gloss * 1.3) + veil)
    shown = np.sqrt(np.maximum(colour, 0) * np.float32(light.exposure)) * 255
    return np.asarray(shown.T.reshape(*shape, 3))
