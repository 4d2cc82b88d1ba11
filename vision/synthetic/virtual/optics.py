"""Draws the virtual table as its camera sees it, and draws no more than has changed."""

from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.synthetic import clutter, film
from vision.synthetic.camera import Camera
from vision.synthetic.die import Pose
from vision.synthetic.paint import Paint, fill, ring_points, soften
from vision.synthetic.stage import Look, Stage
from vision.synthetic.virtual.world import World
from vision.types import Array, Image

GRAINS = 3  # patterns of sensor noise, shown in turn
NOISE = 1.6  # grey levels
CUP_RADIUS, CUP_HEIGHT = 2.3, 3.5


@dataclass(frozen=True)
class Lens:
    """The state of the room's light and of the camera."""

    light: float = 1.0
    tint: Paint = (1.0, 1.0, 1.0)
    shift: complex = 0j  # pixels
    blur: float = 0.0  # die edges
    glare: float = 0.0
    zoom: float = 1.0


@lru_cache(maxsize=4)
def _stage(look: Look, camera: Camera) -> Stage:
    return Stage(look, camera)


@lru_cache(maxsize=2)
def _grains(width: int, height: int) -> list[Image]:
    rng, grey = np.random.default_rng(0), np.full((height, width, 3), 128, np.uint8)
    return [film.add_noise(grey, NOISE, rng) for _ in range(GRAINS)]


@lru_cache(maxsize=1)
def _reflection(width: int, height: int) -> Image:
    rows, columns = np.indices((height, width), np.float32)
    away = ((columns - 0.56 * width) ** 2 + (rows - 0.45 * height) ** 2) / (0.22 * height) ** 2
    return np.dstack([cv2.convertScaleAbs(np.exp(-away), alpha=400)] * 3)


class Optics:
    def __init__(self, look: Look, camera: Camera) -> None:
        self.lens = Lens()
        self._look, self._camera = look, camera
        self._count = 0
        self._scene: object = None
        self._clean: Image = np.empty(0)
        self._frames: dict[int, Image] = {}
        self._floor: object = None
        self._resting: list[Pose] = []
        self._at_rest: Image = np.empty(0)

    @property
    def stage(self) -> Stage:
        return _stage(self._look, replace(self._camera, die_size=self._camera.die_size * self.lens.zoom))

    def picture(self, world: World) -> Image:
        poses = [piece.pose for piece in world.pieces]
        scene = poses, list(world.hands.values()), world.cup, len(world.coins), world.shadow, self.lens
        if scene != self._scene:
            self._scene, self._clean, self._frames = scene, self._through_lens(self._draw(world)), {}
        self._count += 1
        grain = self._count % GRAINS
        if grain not in self._frames:
            noise = _grains(self._camera.width, self._camera.height)[grain]
            self._frames[grain] = cv2.addWeighted(self._clean, 1, noise, 1, -128)
        return self._frames[grain]

    def _draw(self, world: World) -> Image:
        stage = self.stage
        moving, resting = [piece for piece in world.pieces if piece.moving], self._draw_resting(world, stage)
        picture = stage.draw([piece.pose for piece in moving if not piece.blur], on=resting)
        if blurred := [piece.blur for piece in moving if piece.blur]:
            early, late = (stage.draw(poses, on=picture) for poses in zip(*blurred, strict=True))
            picture = cv2.addWeighted(early, 0.5, late, 0.5, 0)
        if world.cup:
            _draw_cup(picture, stage.camera, *world.cup)
        for hand in world.hands.values():
            stage.draw_hand(picture, hand)
        if world.shadow is not None:
            size = np.array([stage.camera.width, stage.camera.height])
            outline = (ring_points(16) * (0.25, 0.8) + (1.7 * world.shadow - 0.35, 0.6)) * size
            film.cast_shadow(picture, outline, 0.45, 0.5 * stage.camera.die_size)
        return picture

    def _draw_resting(self, world: World, stage: Stage) -> Image:
        resting = [piece.pose for piece in world.pieces if not piece.moving]
        floor = stage, len(world.coins)
        added = [pose for pose in resting if pose not in self._resting]
        beside = any(np.linalg.norm(new.centre - old.centre) < 1.8 for new in added for old in self._resting)
        if floor != self._floor or beside or len(resting) - len(added) != len(self._resting):
            self._at_rest, added = stage.empty.copy(), resting
            for number, coin in enumerate(world.coins):
                at = stage.camera.project(np.array([coin.real, coin.imag, 0]))
                draw = clutter.cap if number % 2 else clutter.coin
                draw(self._at_rest, at, stage.camera.die_size, np.random.default_rng(number))
        if added:
            self._at_rest = stage.draw(added, on=self._at_rest)
        self._floor, self._resting = floor, resting
        return self._at_rest

    def _through_lens(self, picture: Image) -> Image:
        lens, size = self.lens, (self._camera.width, self._camera.height)
        if lens.glare:
            picture = cv2.addWeighted(picture, 1, _reflection(*size), lens.glare, 0)
        if lens.shift:
            move = np.array([[1, 0, lens.shift.real], [0, 1, lens.shift.imag]], np.float32)
            picture = cv2.warpAffine(picture, move, size, borderMode=cv2.BORDER_REPLICATE)
        if lens.blur:
            picture = soften(picture, lens.blur * self._camera.die_size)
        if (lens.light, lens.tint) != (1, (1, 1, 1)):
            picture = cv2.transform(picture, np.diag(lens.tint) * lens.light)
        return picture


def _draw_cup(picture: Image, camera: Camera, place: complex, lift: float) -> None:
    """A leather cup, mouth down."""

    def ring(radius: float, height: float) -> Array:
        points = ring_points(32) * radius + (place.real, place.imag)
        return camera.project(np.column_stack([points, np.full(len(points), lift + height)]))

    sides = np.vstack([ring(CUP_RADIUS, 0), ring(0.85 * CUP_RADIUS, CUP_HEIGHT)]).astype(np.float32)
    fill(picture, cv2.convexHull(sides)[:, 0], (24, 38, 70))
    fill(picture, ring(0.85 * CUP_RADIUS, CUP_HEIGHT), (40, 62, 108))
    fill(picture, ring(0.7 * CUP_RADIUS, CUP_HEIGHT), (32, 50, 90))
