"""Random tables and dice, and the ways in which thrown dice lie."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.dice_sets import DiceSet
from vision.synthetic import clutter
from vision.synthetic.camera import Camera
from vision.synthetic.die import Pose
from vision.synthetic.film import develop
from vision.synthetic.hand import Hand
from vision.synthetic.light import random_light
from vision.synthetic.paint import any_paint, flat_turn, hsv
from vision.synthetic.stage import Look, Shape, Stage
from vision.synthetic.style import DieStyle, dice_set, random_style
from vision.synthetic.surfaces import random_surface
from vision.types import Array, Image


def random_look(rng: Generator) -> Look:
    shapes: list[Shape] = ["rectangular", "rectangular", "octagonal", "round"]
    depth = rng.uniform(4.6, 6)
    return Look(
        shape=shapes[rng.integers(4)],
        reach=(depth * rng.uniform(1.1, 1.7), depth),
        wall=rng.uniform(0.8, 1.7),
        rim_width=rng.uniform(0.3, 1),
        floor=random_surface(rng, ("felt", "felt", "felt", "leather", "leather", "wood", "plain")),
        rim=random_surface(rng, ("wood", "wood", "leather", "plain")),
        table=random_surface(rng, ("wood", "wood", "plain", "stone")),
        light=random_light(rng),
        mats=int(rng.integers(3)),
        seed=int(rng.integers(2**62)),
    )


def random_table(rng: Generator, width: int = 1280, height: int = 720) -> Stage:
    """A tray that fills most of the picture, as an installed camera sees it."""
    look = random_look(rng)
    across, down = look.outline(look.rim_width).max(0) * 2
    camera = Camera(
        width,
        height,
        die_size=min(width / across, height / down) * rng.uniform(0.8, 0.95),
        distance=rng.uniform(22, 36),
        slant=rng.uniform(0, 18),
        heading=rng.uniform(0, 360),
    )
    return Stage(look, camera)


def random_dice(rng: Generator, dice: DiceSet) -> list[DieStyle]:
    """Five dice of a random make: four white and one black, or for ordinary dice, often all alike."""
    if not dice.black and rng.random() < 0.6:
        return [random_style(rng, dark=rng.random() < 0.4)] * 5
    white = random_style(rng, dark=False)
    return dice_set(dice, white, random_style(rng, dark=True, like=white, black=True))


def random_hand(rng: Generator, x: float, y: float) -> Hand:
    return Hand(
        x,
        y,
        height=rng.uniform(1.2, 3.5),
        bearing=rng.uniform(0, 360),
        curl=rng.random(),
        size=rng.uniform(0.65, 1.2),
        left=rng.random() < 0.5,
        skin=hsv(rng.uniform(0.01, 0.09), rng.uniform(0.22, 0.55), rng.uniform(0.35, 0.98)),
        sleeve=any_paint(rng) if rng.random() < 0.6 else None,
    )


def overlap(one: Pose, other: Pose) -> bool:
    """Whether two dice on the floor would be in each other's space."""
    gap = (other.centre - one.centre)[:2]
    if np.hypot(*gap) > 0.75 * (one.edge + other.edge):
        return False
    sides = np.hstack([one.rotation, other.rotation])[:2]
    sides = sides[:, np.hypot(*sides) > 0.9]
    first, second = one.skin[:, :2] @ sides, other.skin[:, :2] @ sides
    return not ((first.max(0) < second.min(0) + 0.01) | (second.max(0) < first.min(0) + 0.01)).any()


def scatter(
    rng: Generator,
    styles: Sequence[DieStyle],
    stage: Stage,
    mixed_sizes: bool = False,
) -> list[Pose]:
    """Dice at rest on random faces: apart, touching, or flush in rows and blocks."""
    huddle, flush = rng.choice([0, 0.3, 0.9]), rng.choice([0, 0.3, 1], p=[0.5, 0.3, 0.2])
    look, camera = stage.look, stage.camera
    frame = np.array([camera.width, camera.height])
    lying: list[tuple[Pose, float]] = []
    for style in styles:
        face, edge = style.faces[rng.integers(6)], rng.uniform(0.75, 1.3) if mixed_sizes else 1.0
        for _ in range(200):
            x, y = rng.random(2) * frame
            spot = camera.on_floor(x, y, 1)[:2]
            yaw = rng.uniform(0, 360)
            if lying and rng.random() < huddle:
                other, other_yaw = lying[rng.integers(len(lying))]
                step = np.array([rng.uniform(1, 1.45), 0]) @ flat_turn(rng.uniform(0, 6.3))
                if rng.random() < flush:
                    yaw = other_yaw + 90 * rng.integers(4)
                    step = np.array([1.005, rng.choice([0, rng.normal(0, 0.2)])]) @ flat_turn(np.radians(yaw))
                    yaw += 90 * rng.integers(4)
                spot = other.centre[:2] + step * (edge + other.edge) / 2
            pose = Pose.lying(style, face, spot[0], spot[1], yaw, edge)
            clear = look.shape is None or look.holds(spot[0], spot[1], 0.66 * edge)
            seen = (
                np.abs(camera.project(np.array([*spot, 1])) - frame / 2) < frame / 2 - camera.die_size * 0.4
            )
            if clear and seen.all() and not any(overlap(pose, other) for other, _ in lying):
                lying.append((pose, yaw))
                break
    return [pose for pose, _ in lying]


def cocked(rng: Generator, pose: Pose, degrees: float, away_from: Array) -> Pose:
    """The die tipped as if it leant on something at the point `away_from`."""
    across, down = (away_from - pose.centre[:2]) * rng.choice([-1, 1])
    bearing = np.degrees(np.arctan2(down, across)) + 90
    yaw = bearing + 90 * rng.integers(4) + (rng.normal(0, 6) if rng.random() < 0.7 else rng.uniform(0, 90))
    return Pose.lying(pose.style, pose.face, pose.centre[0], pose.centre[1], yaw, pose.edge).tilted(
        bearing, degrees
    )


def leaning_on(rng: Generator, pose: Pose, neighbour: Pose, degrees: float) -> Pose:
    """The die tipped either way, and moved to where it rests against a side of a flat neighbour."""
    sides = np.array([axis[:2] * way for axis in neighbour.rotation.T for way in (1, -1)])
    side = sides[np.argmax(sides @ (pose.centre - neighbour.centre)[:2])]
    tilt = np.radians(degrees)
    gap = (neighbour.edge + pose.edge * (np.cos(tilt) + np.sin(tilt)) * 0.94) / 2
    place = neighbour.centre[:2] + side * gap + side[::-1] * (1, -1) * rng.normal(0, 0.25)
    return cocked(rng, replace(pose, centre=np.array([*place, 0])), degrees, place - side)


def lined_up(rng: Generator, dice: Sequence[Pose]) -> list[Pose]:
    """The same dice pushed flush into one row, centred where the first lay."""
    yaw = rng.uniform(0, 360) if rng.random() < 0.5 else 90 * rng.integers(4) + rng.normal(0, 3)
    row = []
    for number, pose in enumerate(dice):
        step = np.array([(number - len(dice) // 2) * 1.01, rng.normal(0, 0.03)]) @ flat_turn(np.radians(yaw))
        x, y = dice[0].centre[:2] + step
        row.append(Pose.lying(pose.style, pose.face, x, y, yaw + 90 * rng.integers(4)))
    return row


def stacked(rng: Generator, pose: Pose, below: Pose) -> Pose:
    return replace(
        pose, centre=below.centre + np.array([*rng.uniform(-0.28, 0.28, 2), (below.edge + pose.edge) / 2])
    )


def photograph(rng: Generator, stage: Stage, dice: Sequence[Pose]) -> Image:
    """The dice as a camera would give them, now and then with a coin, a cap or a stain in the tray."""
    floor = stage.empty
    if rng.random() < 0.25:
        floor = floor.copy()
        spot = np.array([*rng.uniform(-0.7, 0.7, 2) * stage.look.outline().max(0), 0])
        draw = clutter.SMALL[rng.integers(len(clutter.SMALL))]
        draw(floor, stage.camera.project(spot), stage.camera.die_size, rng)
    return develop(stage.draw(dice, on=floor), stage.camera.die_size, rng)
