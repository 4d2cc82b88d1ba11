"""Small crowded pictures with exact labels, for the two networks to learn from."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice_sets import AIRSHIPS
from vision.read.outputs import Lie
from vision.synthetic import Camera, DieStyle, Look, Pose, Stage, clutter, grounds, logos, scenes, turn
from vision.synthetic.film import develop, expose
from vision.synthetic.light import random_light
from vision.synthetic.makes import rare_style
from vision.synthetic.paint import any_paint, clouds, hsv, scale, soften
from vision.synthetic.style import random_style
from vision.synthetic.surfaces import random_surface, texture
from vision.training.labels import LABEL, Example, label, view_angle
from vision.training.photos import Photos, paste
from vision.types import Array, Image

SIDE = 272
SHARD = 500
_ON_PAPER = 0.13
_ON_PHOTO = 0.25
_STACKED = 0.05
_HARSH = 0.18  # the added chance of each thing that makes a face hard to read


def random_stage(
    rng: Generator,
    photos: Photos,
    frame: tuple[int, int] = (SIDE, SIDE),
    sizes: tuple[float, float] = (23, 38),
) -> Stage:
    """Part of a tray, a bare surface or a photograph, under any light. `sizes` bounds a die's edge."""
    look, ground = replace(scenes.random_look(rng), mats=0), rng.random()
    if ground < _ON_PAPER:
        # A flash or a bright room leaves pale dice on paper with hardly an outline.
        paper = hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.12), rng.uniform(0.72, 0.95))
        light = replace(look.light, contact=rng.uniform(0, 0.3), exposure=rng.uniform(0.8, 1.15), glare=0.02)
        flash = replace(light, towards=(rng.normal(0, 0.1), rng.normal(0, 0.1)))
        room = replace(light, ambient=rng.uniform(0.7, 1), softness=rng.uniform(0.15, 0.4))
        look = replace(look, shape=None, floor=("plain", paper), light=flash if rng.random() < 0.5 else room)
    elif ground < 0.67:
        look = replace(look, shape=None, floor=random_surface(rng) if rng.random() < 0.8 else look.floor)
    if rng.random() < _HARSH:
        look = replace(look, light=replace(look.light, exposure=rng.uniform(1.2, 2.5)))
    elif rng.random() < _HARSH:
        look = replace(look, light=replace(look.light, glare=rng.uniform(0.15, 0.4)))
    while True:
        size, centre = rng.uniform(*sizes), rng.uniform(-0.8, 0.8, 2) * look.outline().max(0)
        slant = rng.uniform(0, 36) * rng.choice([0.4, 1, 1])
        camera = Camera(*frame, size, rng.uniform(13, 40), slant, rng.uniform(0, 360), tuple(-centre * size))
        if view_angle(camera, camera.on_floor(frame[0] / 2, frame[1] / 2)) < 36:
            break
    stage = Stage(look, camera)
    if _ON_PAPER < ground < _ON_PAPER + _ON_PHOTO:
        stage.empty = photos.ground(rng, *frame)
    return stage


def logo(rng: Generator, photos: Photos) -> Array:
    """A drawn logo, or one made from a photograph of some object."""
    if rng.random() < 0.6:
        return logos.random_logo(rng)
    design = logos.from_picture(rng, photos.some_object(rng))
    return logos.framed(rng, design) if rng.random() < 0.3 else design


def _styles(rng: Generator) -> list[DieStyle]:
    if rng.random() < 0.42:
        styles = scenes.random_dice(rng, AIRSHIPS)[2:]
        # The emblem is the most varied face and the rarest, so one die has it on three sides.
        styles[0] = replace(styles[2], faces=("star", "V", "star", "X", "star", "1"))
    else:
        styles = [random_style(rng, dark=False), random_style(rng, dark=rng.random() < 0.7)]
        if rng.random() < 0.25:
            blue, red = (hsv(hue, rng.uniform(0.6, 0.95), rng.uniform(0.45, 0.85)) for hue in (0.62, 0.98))
            styles[0] = replace(styles[0], ink=blue, accent=red, accented=("1", "4"))
        if rng.random() < 0.55:
            styles.insert(rng.integers(3), rare_style(rng))
    flaws = {
        "worn": rng.uniform(0.4, 0.95),
        "marbled": rng.uniform(0.2, 0.5),
        "clear": rng.uniform(0.15, 0.35),
    }
    flaws = {name: amount for name, amount in flaws.items() if rng.random() < _HARSH}
    return [replace(style, **flaws) for style in styles]  # type: ignore[arg-type]


def _handful(rng: Generator, styles: list[DieStyle], photos: Photos) -> list[DieStyle]:
    """Dice in these paints. Each has its own marks: odd designs are what training lacks."""
    chosen = rng.integers(len(styles), size=rng.integers(4, 13))
    if rng.random() < 0.4:
        # Dice of one colour merge when they lie flush.
        chosen[2:] = rng.integers(min(2, len(styles)))
    handful = []
    for index in chosen:
        style, kind = replace(styles[index], maker=int(rng.integers(2**62))), rng.random()
        if kind < 0.055:
            style = replace(style, designs=dict.fromkeys(style.faces, logo(rng, photos)))
        handful.append(replace(style, foreign=True) if kind > 0.965 else style)
    return handful


def upset(rng: Generator, stage: Stage, poses: list[Pose]) -> list[Lie]:
    """Cocks, stacks or smears some of the dice, in place, and says how each now lies."""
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
        if chance < (0.2 if by_wall else 0.09 if by_die else 0.035):
            degrees, lies[index] = rng.uniform(20, 46), Lie.COCKED
            if near and by_die and not by_wall and rng.random() < 0.7:
                poses[index] = scenes.leaning_on(rng, pose, near, degrees)
            else:
                poses[index] = scenes.cocked(rng, pose, degrees, pose.centre[:2] * 2)
        elif chance > 1 - _STACKED and near:
            poses[index], lies[index] = scenes.stacked(rng, pose, near), Lie.STACKED
        elif 0.3 < chance < 0.35:
            poses[index], lies[index] = smeared(rng, pose), Lie.MOVING
    return lies


def smeared(rng: Generator, pose: Pose) -> Pose:
    """The die sliding or rolling while the shutter is open."""
    angle, length = rng.uniform(0, 6.3), 0.2 + 0.7 * rng.random() ** 2
    if rng.random() < 0.5:
        pose = pose.tilted(rng.uniform(0, 360), rng.uniform(0, 50))
    return replace(pose, smear=(length * np.cos(angle), length * np.sin(angle)))


def strew(picture: Image, count: int, die_size: float, rng: Generator, photos: Photos) -> Array:
    """Lays drawn and photographed things on the picture. Returns their places and a die's size, N x 3."""
    places = rng.uniform(0.05, 0.95, (count, 2)) * picture.shape[1::-1]
    for at in places:
        if rng.random() < 0.65:
            clutter.ANY[rng.integers(len(clutter.ANY))](picture, at, die_size, rng)
            continue
        thing = photos.some_object(rng)
        centre = np.array(thing.shape[1::-1]) / 2
        zoom = die_size * np.exp(rng.uniform(0, 1.4)) / max(thing.shape[:2])
        move = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), zoom)
        move[:, 2] += at - centre
        paste(picture, thing, move, die_size * 0.1, rng)
    return np.column_stack([places, np.full(count, die_size)])


def _spinning(rng: Generator, stage: Stage, pose: Pose, picture: Image) -> Image:
    """The picture with a die on it that turns while the shutter is open."""
    axis = (0, 0, 1.0) if rng.random() < 0.4 else (rng.normal(), rng.normal(), rng.normal())
    angles = np.linspace(-1, 1, 5) * rng.uniform(12, 35)
    turning = (replace(pose, rotation=turn(axis, angle) @ pose.rotation, smear=(0.08, 0)) for angle in angles)
    return np.asarray(np.mean([stage.draw([one], on=picture) for one in turning], 0), np.uint8)


def _detail(rng: Generator, photos: Photos, picture: Image) -> Array:
    """The fine shading of some photograph, about 0 and within 1 either way, at the size of the picture."""
    grey = cv2.cvtColor(photos.ground(rng, *picture.shape[1::-1]), cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray(np.tanh((grey - soften(grey, rng.uniform(4, 16))) / 40))


def draw_hand(rng: Generator, stage: Stage, picture: Image, photos: Photos) -> Array:
    """Draws a hand somewhere over the picture, with the blemishes of a real one. Returns its cover."""
    size = picture.shape[1::-1]
    hand = stage.draw_hand(
        picture, scenes.random_hand(rng, *stage.camera.on_floor(*rng.random(2) * size)[:2])
    )
    creases = clouds(rng, size[0], size[1], rng.uniform(3, 20), rng.uniform(3, 20)) * rng.uniform(0, 0.08)
    creases += _detail(rng, photos, picture) * rng.uniform(0, 0.2)
    scale(picture, 1 + creases * cv2.resize(hand, size) / 255)
    return hand


def photograph(picture: Image, die_size: float, rng: Generator, photos: Photos) -> Image:
    """`film.develop`, and now and then reflections, a coarse sensor, a harsh curve or no colour."""
    if rng.random() < 0.25:
        scale(picture, 1 + _detail(rng, photos, picture) * rng.uniform(0.03, 0.2))
    if rng.random() < 0.07:
        zoom = rng.uniform(15, 22) / die_size
        coarse = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        picture = cv2.resize(coarse, picture.shape[1::-1])
    if rng.random() < 0.1:
        picture = expose(picture, rng.uniform(1.1, 1.9) * np.exp(rng.normal(0, 0.15, 3)), rng.uniform(1, 2))
    picture = develop(picture, die_size, rng)
    return (
        cv2.transform(picture, np.tile(rng.dirichlet([1, 5, 3]), (3, 1))) if rng.random() < 0.06 else picture
    )


def add_ground(picture: Image, near: Array, die_size: float, rng: Generator) -> Array:
    """Paints a cup, a grille or the like round a point. Returns it as decoys: the whole is no large die."""
    at = near + rng.normal(0, 0.15 * die_size, 2)
    grounds.ANY[rng.integers(len(grounds.ANY))](picture, at, die_size, rng)
    return np.array([(*at, die_size * rng.uniform(1.8, 3.2))])


def _with_dice(rng: Generator, stage: Stage, photos: Photos) -> Example:
    camera, picture = stage.camera, stage.empty.copy()
    poses = scenes.scatter(rng, _handful(rng, _styles(rng), photos), stage, mixed_sizes=rng.random() < 0.15)
    if not stage.look.shape and rng.random() < 0.14:
        row = scenes.lined_up(rng, poses[: rng.integers(3, 6)])
        poses = row + [one for one in poses[len(row) :] if not any(scenes.overlap(one, die) for die in row)]
    decoys = [np.zeros((0, 3))]
    for pose in poses[: 0 if stage.look.shape else rng.choice([0, 0, 0, 1, 1, 3])]:
        decoys.append(add_ground(picture, camera.project(pose.centre), camera.die_size, rng))
    if rng.random() < 0.1:
        sheen = np.clip(clouds(rng, SIDE, SIDE, SIDE / 2), 0, 1.2) * rng.uniform(60, 170)
        picture = cv2.add(picture, cv2.merge([sheen.astype(np.uint8)] * 3))
    decoys.append(strew(picture, rng.choice([0, 0, 1, 2, 4]), camera.die_size, rng, photos))
    lies = upset(rng, stage, poses)
    spinning = [
        pose for pose, lie in zip(poses, lies, strict=True) if lie == Lie.MOVING and rng.random() < 0.3
    ]
    for pose in spinning:
        picture = _spinning(rng, stage, pose, picture)
    picture = stage.draw([pose for pose in poses if pose not in spinning], on=picture)
    hand = draw_hand(rng, stage, picture, photos) if rng.random() < 0.22 else None
    labels = label(stage, poses, lies, hand)
    for die in labels:
        # A blur that hardly shows would teach that any smudge is a moving die.
        now, then = (cv2.getRectSubPix(one, (15, 15), die["at"].tolist()) for one in (picture, stage.empty))
        if die["lie"] == Lie.MOVING and cv2.absdiff(now, then).mean((0, 1)).max() < 35:
            die["seen"] = 0.2
    picture = photograph(picture, camera.die_size, rng, photos)
    return Example(picture, camera.die_size, labels, hand, np.vstack(decoys))


def bare_ground(rng: Generator, size: float, photos: Photos) -> tuple[Image, Array]:
    """A photograph or a surface, perhaps so magnified that its grain is as large as a die, and its decoys."""
    if rng.random() < 0.6:
        picture = photos.ground(rng, SIDE, SIDE)
    else:
        picture = texture(random_surface(rng), SIDE, SIDE, size * np.exp(rng.uniform(0, 2)), rng)
    decoys = [add_ground(picture, rng.random(2) * SIDE, size, rng) for _ in range(rng.choice([0, 0, 1, 2]))]
    return picture, np.vstack([*decoys, strew(picture, rng.choice([0, 0, 5, 9]), size, rng, photos)])


def draw_shard(seed: int, number: int, photos: Photos) -> Iterator[Example]:
    """SHARD examples, of which one in five has no dice."""
    # No other code that draws pictures makes a seed of this form, so tests never meet these dice.
    rng = np.random.default_rng([seed, number, 0xD1CE])
    for _ in range(SHARD // 5):
        size = rng.uniform(23, 38)
        picture, decoys = bare_ground(rng, size, photos)
        yield Example(photograph(picture, size, rng, photos), size, np.zeros(0, LABEL), None, decoys)
        for _ in range(2):
            stage = random_stage(rng, photos)
            yield _with_dice(rng, stage, photos)
            yield _with_dice(rng, stage, photos)


def in_cups(rng: Generator, photos: Photos) -> Example:
    """Four dice, each in a tight cup of its own, often so like it in colour that the cup has the outline."""
    light = replace(random_light(rng), ambient=rng.uniform(0.4, 1), contact=rng.uniform(0, 0.5))
    camera = Camera(
        SIDE, SIDE, rng.uniform(26, 36), rng.uniform(25, 60), rng.uniform(0, 10), rng.uniform(0, 360)
    )
    stage, poses, decoys = Stage(Look(None, floor=random_surface(rng), light=light), camera), [], []
    for at in rng.normal(np.array([(1, 1), (1, 3), (3, 1), (3, 3)]) * SIDE / 4, 5):
        style = rare_style(rng) if rng.random() < 0.15 else random_style(rng, rng.random() < 0.7, black=True)
        grounds.cup(
            stage.empty, at, camera.die_size, rng, style.body if rng.random() < 0.75 else any_paint(rng)
        )
        x, y = camera.on_floor(at[0], at[1], 0.5)[:2] + rng.normal(0, 0.09, 2)
        poses.append(Pose.lying(style, style.faces[rng.integers(6)], x, y, rng.uniform(0, 360)))
        decoys += [
            (*at, camera.die_size * rng.uniform(1.7, 2.2)),
            (*at, camera.die_size * rng.uniform(0.2, 0.4)),
        ]
    picture = photograph(stage.draw(poses), camera.die_size, rng, photos)
    if rng.random() < 0.3:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return Example(picture, camera.die_size, label(stage, poses, [Lie.FLAT] * 4), None, np.array(decoys))
