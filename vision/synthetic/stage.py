"""A table with its tray, drawn once, on which dice and hands are then drawn quickly."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import cv2
import numpy as np

from vision.synthetic import clutter
from vision.synthetic.camera import Camera
from vision.synthetic.die import Pose, shade
from vision.synthetic.hand import Hand, hand_layers
from vision.synthetic.light import Light
from vision.synthetic.paint import blend, box_round, clouds, fill, hull_cover, ring_points, scale, soften
from vision.synthetic.surfaces import Surface, texture
from vision.types import Array, Image

Shape = Literal["rectangular", "octagonal", "round"]


@dataclass(frozen=True)
class Look:
    """A table. `reach` is half the tray floor's width and depth, in die edges."""

    shape: Shape | None = "rectangular"  # None: dice are thrown on the bare table
    reach: tuple[float, float] = (9.0, 5.4)
    wall: float = 1.3
    rim_width: float = 0.7
    floor: Surface = ("felt", (0.26, 0.43, 0.09))
    rim: Surface = ("wood", (0.2, 0.36, 0.56))
    table: Surface = ("wood", (0.11, 0.17, 0.28))
    light: Light = field(default_factory=Light)
    mats: int = 1  # beside the tray
    seed: int = 0

    def outline(self, grown: float = 0.0) -> Array:
        """The corners of the floor, N x 2. Octagonal and round trays are as wide as they are deep."""
        if self.shape in ("rectangular", None):
            return np.asarray([(1, 1), (-1, 1), (-1, -1), (1, -1)] * (np.array(self.reach) + grown))
        corners = 8 if self.shape == "octagonal" else 48
        return ring_points(corners, np.pi / corners) * float(
            (min(self.reach) + grown) / np.cos(np.pi / corners)
        )

    def holds(self, x: float, y: float, margin: float = 0.72) -> bool:
        """Whether this point is on the floor, at least `margin` from the walls."""
        return cv2.pointPolygonTest(self.outline().astype(np.float32), (x, y), True) >= margin


def _at_height(outline: Array, height: float) -> Array:
    return np.column_stack([outline, np.full(len(outline), height)])


class Stage:
    """Draws dice and hands on one table, seen by one camera.

    `empty` is the table's picture. Draw on it (with `clutter`) to leave something lying there.
    """

    def __init__(self, look: Look, camera: Camera) -> None:
        self.look, self.camera = look, camera
        self._rng = np.random.default_rng(look.seed)
        self._rim: Array = np.zeros((camera.height, camera.width), np.uint8)
        self.empty = self._texture(look.table if look.shape else look.floor)
        if look.shape:
            for _ in range(look.mats):
                beside = np.array(
                    [
                        (look.outline()[:, 0].max() + 3.6) * self._rng.choice([-1, 1]),
                        self._rng.uniform(-4, 4),
                        0,
                    ]
                )
                clutter.beer_mat(self.empty, camera.project(beside), camera.die_size, self._rng)
            self._build_tray()
        patches = clouds(self._rng, camera.width, camera.height, camera.die_size * 9)
        self._brightness = np.exp(np.minimum(patches, 1) * np.float32(look.light.uneven))
        scale(self.empty, self._brightness)

    @property
    def outline(self) -> Array:
        """The tray's floor in pixels."""
        return self.camera.project(_at_height(self.look.outline(), 0))

    def draw(self, dice: Sequence[Pose] = (), hands: Sequence[Hand] = (), on: Image | None = None) -> Image:
        """A new picture of these dice and hands, on the empty table or on a picture drawn earlier."""
        picture = (self.empty if on is None else on).copy()
        for pose in dice:
            self._cast_shadow(picture, pose)
        for pose in sorted(dice, key=lambda pose: -float(np.linalg.norm(self.camera.position - pose.centre))):
            self._draw_die(picture, pose)
        for hand in hands:
            self.draw_hand(picture, hand)
        return picture

    def draw_hand(self, picture: Image, hand: Hand) -> Array:
        """Draws in place, and returns the hand's cover, 0 to 255, at a reduced size."""
        colours, cover, shadow = hand_layers(hand, self.camera, self.look.light)
        left, top, width, height = cv2.boundingRect(np.maximum(cover, shadow))
        if width:
            zoom_x, zoom_y = self.camera.width / cover.shape[1], self.camera.height / cover.shape[0]
            small = np.s_[top : top + height, left : left + width]
            part = picture[
                round(top * zoom_y) : round((top + height) * zoom_y),
                round(left * zoom_x) : round((left + width) * zoom_x),
            ]
            opaque = cover[small] * np.float32(1 / 255)
            through = (1 - opaque) * (1 - shadow[small] * np.float32(self.look.light.shadow_depth / 255))
            kept = cv2.resize(cv2.merge([cv2.convertScaleAbs(through, alpha=255)] * 3), part.shape[1::-1])
            added = cv2.resize(cv2.convertScaleAbs(colours[small] * opaque[..., None]), part.shape[1::-1])
            part[:] = cv2.add(cv2.multiply(part, kept, scale=1 / 255), added)
        return cover

    def behind_rim(self, x: float, y: float) -> bool:
        return bool(self._rim[_nearest(self._rim, x, y)])

    def _texture(self, surface: Surface) -> Image:
        return texture(surface, self.camera.width, self.camera.height, self.camera.die_size, self._rng)

    def _mask(self, points: Array) -> Array:
        mask = np.zeros_like(self._rim)
        fill(mask, self.camera.project(points))
        return mask

    def _build_tray(self) -> None:
        look, light = self.look, self.look.light
        floor, lip = _at_height(look.outline(), 0), _at_height(look.outline(), look.wall)
        base, top = (_at_height(look.outline(look.rim_width), height) for height in (0, look.wall))
        fall = np.array([*light.towards, 1.0]) * look.wall
        blur = (light.softness + 0.03) * look.wall * self.camera.die_size
        scale(self.empty, 1 - soften(self._mask(top - fall), blur) * np.float32(light.shadow_depth / 255))

        wood = self._texture(look.rim)
        inside = wood.copy()
        walls = np.full(self._rim.shape, 160, np.uint8)
        for start in range(len(floor)):
            ends = [start - 1, start]
            inward = -floor[ends].mean(0) / np.linalg.norm(floor[ends].mean(0))
            lit = light.ambient * 0.55 + (1 - light.ambient) * max(0, float(inward @ light.direction))
            fill(walls, self.camera.project(np.vstack([floor[ends], lip[ends[::-1]]])), int(255 * lit**0.5))
        scale(inside, walls * np.float32(1 / 255))
        opening = self._mask(lip)
        cloth = self._texture(look.floor)
        scale(cloth, 1 - (255 - soften(self._mask(lip - fall), blur)) * np.float32(light.shadow_depth / 255))
        body = hull_cover(self.camera.project(np.vstack([base, top])), self._rim.shape)
        blend(self.empty, inside, body)
        blend(self.empty, cloth, np.minimum(self._mask(floor), opening) * np.float32(1 / 255))
        blend(self.empty, wood, cv2.subtract(self._mask(top), opening) * np.float32(1 / 255))
        self._rim = cv2.subtract(cv2.convertScaleAbs(body, alpha=255), opening)

    def _cast_shadow(self, picture: Image, pose: Pose) -> None:
        light, size = self.look.light, self.camera.die_size * pose.edge
        lift = max(0.0, pose.centre[2] / pose.edge - 0.5)
        for lean, blur, depth in (
            (light.towards, light.softness * (1 + lift), light.shadow_depth * (1 - pose.style.clear / 2)),
            ((0, 0), 0.16 + lift / 4, light.contact * light.ambient**0.5 / (1 + 2 * lift)),
        ):
            outline = self.camera.project(pose.skin - np.array([*lean, 1.0]) * pose.skin[:, 2:])
            found = box_round(outline, 2.5 * blur * size + 2, picture)
            if found:
                box, corner = found
                shadow = soften(hull_cover(outline - corner, picture[box].shape), blur * size)
                scale(picture[box], 1 - shadow * depth * (self._rim[box] < 128))

    def _draw_die(self, picture: Image, pose: Pose) -> None:
        outline = self.camera.project(pose.skin)
        smear = np.array(pose.smear) * self.camera.die_size
        found = box_round(outline, 1 + np.abs(smear).max() / 2, picture)
        if not found:
            return
        box, corner = found
        shape = picture[box].shape[:2]
        here = _nearest(picture, *outline.mean(0))
        colours = shade(pose, self.camera, self.look.light, self.empty[here] / 255, corner, shape)
        colours = colours * self._brightness[here]
        cover = hull_cover(outline - corner, shape)
        if np.abs(smear).max() >= 1:
            kernel = _streak(smear)
            colours = cv2.filter2D(np.minimum(colours, 300) * cover[..., None], -1, kernel)
            cover = cv2.filter2D(cover, -1, kernel)
            colours = colours / np.maximum(cover, 1e-3)[..., None]
        if pose.centre[2] < self.look.wall and self.look.holds(pose.centre[0], pose.centre[1], margin=0):
            cover = cover * (1 - self._rim[box] * np.float32(1 / 255))
        blend(picture[box], colours, np.clip(cover, 0, 1))


def _nearest(picture: Array, x: float, y: float) -> tuple[int, int]:
    return min(max(int(y), 0), picture.shape[0] - 1), min(max(int(x), 0), picture.shape[1] - 1)


def _streak(smear: Array) -> Array:
    reach = int(np.abs(smear).max() / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    columns, rows = np.round(reach + np.linspace(-0.5, 0.5, 4 * reach)[:, None] * smear).astype(int).T
    np.add.at(kernel, (rows, columns), 1 / len(rows))
    return kernel
