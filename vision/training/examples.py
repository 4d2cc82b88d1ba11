"""Small crowded pictures with exact labels: the only thing that the networks ever learn from."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.outputs import FOREIGN, MARKS, Lie
from vision.synthetic import Camera, DieStyle, Pose, Stage, clutter, scenes, turn
from vision.synthetic.film import develop
from vision.synthetic.paint import clouds, hsv, scale
from vision.synthetic.style import random_style
from vision.synthetic.surfaces import random_surface, texture
from vision.types import Array, Image

SIDE = 272
SHARD = 500
_ON_PAPER = 0.15
_STACKED = 0.07
_HARSH = 0.22  # the added chance of each thing that makes a face hard to read
EITHER = -1  # a label that would be unfair to insist on
_UP = np.array([0, 0, 1.0])
_FACE_POINTS = np.stack(np.meshgrid(*[np.linspace(-0.34, 0.34, 5)] * 2), -1).reshape(-1, 2)

LABEL = np.dtype(
    [
        ("at", "f4", 2),
        ("size", "f4"),
        ("mark", "i4"),
        ("lie", "i4"),
        ("dark", "f4"),
        ("lean", "f4", 2),
        ("seen", "f4"),
    ]
)


@dataclass
class Example:
    picture: Image
    die_size: float
    dice: Array  # of LABEL; `seen` is the share of the face that is in view
    hand: Array | None  # its cover, at a reduced size
    decoys: Array  # x, y and size of places that look like a die and are not


def _view_angle(camera: Camera, point: Array, normal: Array = _UP) -> float:
    back = camera.position - point
    return float(np.degrees(np.arccos(np.clip(normal @ back / np.linalg.norm(back), -1, 1))))


def _stage(rng: Generator) -> Stage:
    look = replace(scenes.random_look(rng), mats=0)
    if rng.random() < 0.6:
        look = replace(look, shape=None, floor=random_surface(rng) if rng.random() < 0.8 else look.floor)
    if rng.random() < _ON_PAPER:
        # A flash or a bright room leaves pale dice on paper with hardly an outline.
        paper = hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.12), rng.uniform(0.72, 0.95))
        light = replace(look.light, contact=rng.uniform(0, 0.3), exposure=rng.uniform(0.8, 1.15), glare=0.02)
        flash = replace(light, towards=(rng.normal(0, 0.1), rng.normal(0, 0.1)))
        room = replace(light, ambient=rng.uniform(0.7, 1), softness=rng.uniform(0.15, 0.4))
        look = replace(look, shape=None, floor=("plain", paper), light=flash if rng.random() < 0.5 else room)
    if rng.random() < _HARSH:
        look = replace(look, light=replace(look.light, exposure=rng.uniform(1.2, 2.5)))
    elif rng.random() < _HARSH:
        look = replace(look, light=replace(look.light, glare=rng.uniform(0.15, 0.4)))
    while True:
        size, centre = rng.uniform(23, 38), rng.uniform(-0.8, 0.8, 2) * look.outline().max(0)
        slant = rng.uniform(0, 32) * rng.choice([0.4, 1])
        camera = Camera(
            SIDE, SIDE, size, rng.uniform(13, 40), slant, rng.uniform(0, 360), tuple(-centre * size)
        )
        if _view_angle(camera, camera.on_floor(SIDE / 2, SIDE / 2)) < 33:
            return Stage(look, camera)


def _styles(rng: Generator) -> list[DieStyle]:
    if rng.random() < 0.5:
        styles = scenes.random_dice(rng, "airships")[2:]
        # The emblem is the most varied face and the rarest, so one die has it on three sides.
        styles[0] = replace(styles[2], faces=("star", "V", "star", "X", "star", "1"))
    else:
        styles = [random_style(rng, dark=False), random_style(rng, dark=rng.random() < 0.7)]
        if rng.random() < 0.25:
            blue, red = (hsv(hue, rng.uniform(0.6, 0.95), rng.uniform(0.45, 0.85)) for hue in (0.62, 0.98))
            styles[0] = replace(styles[0], ink=blue, accent=red, accented=("1", "4"))
    if rng.random() < 0.2:
        styles.append(replace(random_style(rng, dark=rng.random() < 0.5), foreign=True))
    flaws = {
        "worn": rng.uniform(0.4, 0.95),
        "marbled": rng.uniform(0.2, 0.5),
        "clear": rng.uniform(0.15, 0.35),
    }
    flaws = {name: amount for name, amount in flaws.items() if rng.random() < _HARSH}
    return [replace(style, **flaws) for style in styles]  # type: ignore[arg-type]


def _handful(rng: Generator, styles: list[DieStyle]) -> list[DieStyle]:
    """Dice in these paints. Each has its own marks: odd designs are what training lacks."""
    chosen = rng.integers(len(styles), size=rng.integers(4, 13))
    if rng.random() < 0.4:
        # Dice of one colour merge when they lie flush.
        chosen[2:] = rng.integers(min(2, len(styles)))
    return [replace(styles[index], maker=int(rng.integers(2**62))) for index in chosen]


def _upset(rng: Generator, stage: Stage, poses: list[Pose]) -> list[Lie]:
    """Cock, stack or smear some of the dice, in place."""
    lies = [Lie.FLAT] * len(poses)
    for index, pose in enumerate(poses):
        chance = rng.random()
        others = [
            other for other, lie in zip(poses, lies, strict=True) if other is not pose and lie == Lie.FLAT
        ]
        near = min(others, key=lambda other: float(np.linalg.norm(other.centre - pose.centre)), default=None)
        by_wall = stage.look.shape and not stage.look.holds(pose.centre[0], pose.centre[1], 1.0)
        by_die = near and np.linalg.norm(near.centre - pose.centre) < 1.45
        if any(other.centre[2] > 1 and np.hypot(*(other.centre - pose.centre)[:2]) < 0.6 for other in poses):
            continue
        if chance < (0.2 if by_wall else 0.09 if by_die else 0.02):
            prop = near.centre[:2] if near and by_die else pose.centre[:2] * 2
            poses[index], lies[index] = scenes.cocked(rng, pose, rng.uniform(20, 48), prop), Lie.COCKED
        elif chance > 1 - _STACKED and near:
            poses[index], lies[index] = scenes.stacked(rng, pose, near), Lie.STACKED
        elif 0.3 < chance < 0.35:
            angle, length = rng.uniform(0, 6.3), 0.2 + 0.7 * rng.random() ** 2
            if rng.random() < 0.5:
                pose = pose.tilted(rng.uniform(0, 360), rng.uniform(0, 50))
            poses[index] = replace(pose, smear=(length * np.cos(angle), length * np.sin(angle)))
            lies[index] = Lie.MOVING
    return lies


def _share_seen(stage: Stage, pose: Pose, normal: Array, poses: list[Pose], hand: Array | None) -> float:
    camera = stage.camera
    sides = pose.rotation.T[np.abs(pose.rotation.T @ normal) < 0.5]
    points = camera.project(pose.centre + (normal / 2 + _FACE_POINTS @ sides) * pose.edge)
    hidden = np.array([pose.centre[2] < stage.look.wall and stage.behind_rim(*point) for point in points])
    if hand is not None:
        columns, rows = np.clip(points * hand.shape[0] / SIDE, 0, hand.shape[0] - 1).astype(int).T
        hidden |= hand[rows, columns] > 128
    depth = np.linalg.norm(camera.position - pose.centre)
    for other in poses:
        if (
            np.linalg.norm(other.centre - pose.centre) < 2.2
            and np.linalg.norm(camera.position - other.centre) < depth
        ):
            hull = cv2.convexHull(camera.project(other.skin).astype(np.float32))
            hidden |= [cv2.pointPolygonTest(hull, (x, y), False) > 0 for x, y in points]
    return float(1 - hidden.mean())


def _label(stage: Stage, pose: Pose, lie: int, poses: list[Pose], hand: Array | None) -> tuple[object, ...]:
    camera = stage.camera
    face, normal = pose.facing(camera.position - pose.centre if lie in (Lie.COCKED, Lie.MOVING) else _UP)
    top = pose.centre + normal * pose.edge / 2
    at, size = camera.project(top), camera.size_at(top) * pose.edge
    seen, angle = _share_seen(stage, pose, normal, poses, hand), _view_angle(camera, top, normal)
    mark = FOREIGN if pose.style.foreign else MARKS.index(face)
    if lie == Lie.MOVING or seen < 0.8 or angle > 42 or min(*at, *(SIDE - at)) < 0.4 * size:
        mark = EITHER
    if lie == Lie.FLAT and seen < 0.99:
        lie = Lie.COVERED if seen < 0.8 else EITHER
    if lie == Lie.FLAT and angle > 40:
        lie = EITHER
    return at, size, mark, lie, pose.style.dark, (at - camera.project(pose.centre)) * 2 / size, seen


def _strew(picture: Image, count: int, die_size: float, rng: Generator) -> Array:
    places = rng.uniform(0.05, 0.95, (count, 2)) * SIDE
    for at in places:
        clutter.ANY[rng.integers(len(clutter.ANY))](picture, at, die_size, rng)
    return np.column_stack([places, np.full(count, die_size)])


def _spinning(rng: Generator, stage: Stage, pose: Pose, picture: Image) -> Image:
    """The picture with a die on it that turns while the shutter is open."""
    axis = (0, 0, 1.0) if rng.random() < 0.4 else (rng.normal(), rng.normal(), rng.normal())
    angles = np.linspace(-1, 1, 5) * rng.uniform(12, 35)
    turning = (replace(pose, rotation=turn(axis, angle) @ pose.rotation, smear=(0.08, 0)) for angle in angles)
    return np.asarray(np.mean([stage.draw([one], on=picture) for one in turning], 0), np.uint8)


def _example(rng: Generator, stage: Stage, styles: list[DieStyle]) -> Example:
    camera, picture = stage.camera, stage.empty.copy()
    if rng.random() < 0.1:
        sheen = np.clip(clouds(rng, SIDE, SIDE, SIDE / 2), 0, 1.2) * rng.uniform(60, 170)
        picture = cv2.add(picture, cv2.merge([sheen.astype(np.uint8)] * 3))
    decoys = _strew(picture, rng.choice([0, 0, 1, 2, 4]), camera.die_size, rng)
    poses = scenes.scatter(rng, _handful(rng, styles), stage, mixed_sizes=rng.random() < 0.15)
    lies = _upset(rng, stage, poses)
    spinning = [
        pose for pose, lie in zip(poses, lies, strict=True) if lie == Lie.MOVING and rng.random() < 0.35
    ]
    for pose in spinning:
        picture = _spinning(rng, stage, pose, picture)
    picture = stage.draw([pose for pose in poses if pose not in spinning], on=picture)
    hand = None
    if rng.random() < 0.2:
        hand = stage.draw_hand(picture, scenes.random_hand(rng, *camera.on_floor(*rng.random(2) * SIDE)[:2]))
        creases = clouds(rng, SIDE, SIDE, rng.uniform(3, 20), rng.uniform(3, 20)) * rng.uniform(0, 0.08)
        scale(picture, 1 + creases * cv2.resize(hand, (SIDE, SIDE)) / 255)
    labels = np.array(
        [_label(stage, pose, lie, poses, hand) for pose, lie in zip(poses, lies, strict=True)], LABEL
    )
    for die in labels:
        # A blur that hardly shows would teach that any smudge is a moving die.
        now, then = (cv2.getRectSubPix(one, (15, 15), die["at"].tolist()) for one in (picture, stage.empty))
        if die["lie"] == Lie.MOVING and cv2.absdiff(now, then).mean((0, 1)).max() < 35:
            die["seen"] = 0.2
    return Example(develop(picture, camera.die_size, rng), camera.die_size, labels, hand, decoys)


def _no_dice(rng: Generator) -> Example:
    """Clutter, or a surface so magnified that its grain is as large as a die."""
    size = rng.uniform(23, 38)
    picture = texture(random_surface(rng), SIDE, SIDE, size * np.exp(rng.uniform(0, 2)), rng)
    decoys = _strew(picture, rng.choice([0, 5, 9]), size, rng)
    return Example(develop(picture, size, rng), size, np.zeros(0, LABEL), None, decoys)


def draw_shard(seed: int, number: int) -> Iterator[Example]:
    # No other code that draws pictures makes a seed of this form, so tests never meet these dice.
    rng = np.random.default_rng([seed, number, 0xD1CE])
    for _ in range(SHARD // 5):
        yield _no_dice(rng)
        for _ in range(2):
            stage = _stage(rng)
            yield _example(rng, stage, _styles(rng))
            yield _example(rng, stage, _styles(rng))


def save_shard(folder: Path, seed: int, number: int) -> None:
    """Draws a shard, unless an earlier run has."""
    path = folder / f"shard-{number:03}.pickle"
    if not path.exists():
        partial = path.with_suffix(".partial")
        partial.write_bytes(pickle.dumps(list(draw_shard(seed, number))))
        partial.replace(path)


def load_shards(folder: Path, count: int) -> list[Example]:
    paths = sorted(folder.glob("shard-*.pickle"))[:count]
    return [example for path in paths for example in pickle.loads(path.read_bytes())]
