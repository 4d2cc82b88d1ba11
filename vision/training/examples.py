"""Small crowded pictures with exact labels, for the networks to learn from."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.read.outputs import Lie
from vision.synthetic import Camera, Look, Pose, Stage, grounds, scenes
from vision.synthetic.film import add_noise, develop
from vision.synthetic.light import random_light
from vision.synthetic.makes import rare_style
from vision.synthetic.paint import any_paint, clouds
from vision.synthetic.style import random_style
from vision.synthetic.surfaces import random_surface
from vision.training.handfuls import handful, household_handful, pub_handful
from vision.training.labels import LABEL, READABLE, Example, Truth, label, side_faces, view_angle
from vision.training.mishaps import CaughtDie, draw_dice, upset
from vision.training.photos import Photos
from vision.training.surroundings import NO_DECOYS, add_board, add_ground, bare_ground, draw_hand, strew
from vision.training.views import (
    OVERHEAD,
    SHARP,
    foreshorten,
    part_of_a_table,
    photograph,
    random_look,
    random_slant,
    staged,
)

SIDE = 256
DIE_SIZES = 23, 40  # pixels along an edge
_UPRIGHT = 0.9  # of slanting views
_FAINTEST_BLUR = 16  # grey levels


def _with_dice(rng: Generator, stage: Stage, size: float, photos: Photos, household: bool = False) -> Example:
    camera, floor = stage.camera, stage.empty.copy()
    styles = (household_handful if household else handful)(rng, photos)
    poses = scenes.scatter(rng, styles, stage, mixed_sizes=rng.random() < 0.15)
    if not stage.look.shape and len(poses) > 2 and rng.random() < 0.14:
        row = scenes.lined_up(rng, poses[: rng.integers(3, 6)])
        poses = row + [one for one in poses[len(row) :] if not any(scenes.overlap(one, die) for die in row)]
    found = [NO_DECOYS]
    if household and rng.random() < 0.3:
        found.append(add_board(floor, rng.random(2) * SIDE, size, rng, photos))
    for pose in poses[: 0 if stage.look.shape else rng.choice([0, 0, 0, 1, 1, 2])]:
        found.append(add_ground(floor, camera.project(pose.centre), size, rng, photos))
    if rng.random() < 0.1:
        sheen = np.clip(clouds(rng, SIDE, SIDE, SIDE / 2), 0, 1.2) * rng.uniform(60, 170)
        floor = cv2.add(floor, cv2.merge([sheen.astype(np.uint8)] * 3))
    decoys = np.vstack([*found, strew(floor, rng.choice([0, 0, 1, 2, 4]), size, rng, photos)])
    slanting = view_angle(camera, camera.on_floor(SIDE / 2, SIDE / 2, 1)) > OVERHEAD
    if slanting and not stage.look.shape:
        floor, decoys = foreshorten(floor, decoys, camera)
    dice = upset(rng, stage, poses, 0.03, 0.04) if household else upset(rng, stage, poses)
    picture = draw_dice(rng, stage, dice, floor)
    hand = draw_hand(rng, stage, picture, photos) if rng.random() < 0.2 and not household else None
    labels = label(stage, dice, hand)
    for die in labels:
        # A blur that hardly shows would teach that any smudge is a moving die.
        if die["lie"] == Lie.MOVING and die["seen"] > 0.2:
            now, then = (cv2.getRectSubPix(one, (15, 15), die["at"].tolist()) for one in (picture, floor))
            die["seen"] = die["seen"] if cv2.absdiff(now, then).mean((0, 1)).max() > _FAINTEST_BLUR else 0.2
    decoys = np.vstack([decoys, rng.permutation(side_faces(camera, dice))[:3]])
    truth = Truth(size, labels, decoys, _UPRIGHT * slanting)
    if household and rng.random() < SHARP:
        return Example(add_noise(picture, rng.uniform(0.5, 3), rng), hand, truth)
    return Example(photograph(picture, size, rng, photos), hand, truth)


def _in_cups(rng: Generator, photos: Photos) -> Example:
    """Four dice, each in a tight cup of its own, often so like it in colour that the cup has the outline."""
    light = replace(random_light(rng), ambient=rng.uniform(0.4, 1), contact=rng.uniform(0, 0.5))
    size = rng.uniform(26, 36)
    camera = Camera(SIDE, SIDE, size, rng.uniform(25, 60), rng.uniform(0, 10), rng.uniform(0, 360))
    stage, dice, decoys = Stage(Look(None, floor=random_surface(rng), light=light), camera), [], []
    for at in rng.normal(np.array([(1, 1), (1, 3), (3, 1), (3, 3)]) * SIDE / 4, 5):
        style = rare_style(rng) if rng.random() < 0.2 else random_style(rng, rng.random() < 0.6, black=True)
        grounds.cup(stage.empty, at, size, rng, style.body if rng.random() < 0.75 else any_paint(rng))
        x, y = camera.on_floor(at[0], at[1], 0.5)[:2] + rng.normal(0, 0.09, 2)
        dice.append(CaughtDie(Pose.lying(style, style.faces[rng.integers(6)], x, y, rng.uniform(0, 360))))
        decoys += [(*at, size * rng.uniform(1.7, 2.2)), (*at, size * rng.uniform(0.2, 0.4))]
    picture = photograph(draw_dice(rng, stage, dice, stage.empty), size, rng, photos)
    if rng.random() < 0.3:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return Example(picture, None, Truth(size, label(stage, dice), np.array(decoys)))


def drawn(rng: Generator, photos: Photos) -> list[Example]:
    """One or two examples. About one in five has no dice."""
    kind, size = rng.random(), rng.uniform(*DIE_SIZES)
    if kind < 0.3:
        picture, decoys = bare_ground(rng, SIDE, size, photos)
        return [
            Example(photograph(picture, size, rng, photos), None, Truth(size, np.zeros(0, LABEL), decoys))
        ]
    if kind < 0.35:
        return [_in_cups(rng, photos)]
    look = random_look(rng)
    stage = staged(rng, look, part_of_a_table(rng, look, random_slant(rng), SIDE, size), photos)
    return [_with_dice(rng, stage, size, photos) for _ in range(2)]


def at_home(rng: Generator, photos: Photos) -> list[Example]:
    """A few examples as a phone or a laptop sees a kitchen table, often by one low lamp."""
    kind, size = rng.random(), rng.uniform(30, DIE_SIZES[1] + 4)
    if kind < 0.08:
        return [_in_cups(rng, photos), _in_cups(rng, photos)]
    look = replace(random_look(rng), shape=None)
    if kind < 0.35:
        way, low = rng.uniform(0, 6.3), rng.uniform(0.8, 2)
        lamp = replace(
            look.light, towards=(low * np.cos(way), low * np.sin(way)), ambient=rng.uniform(0.15, 0.5)
        )
        look = replace(look, light=lamp)
    slant = rng.uniform(20, READABLE) if rng.random() < 0.4 else random_slant(rng)
    stage = staged(rng, look, part_of_a_table(rng, look, slant, SIDE, size), photos)
    return [_with_dice(rng, stage, size, photos, household=True) for _ in range(3)]


def in_a_tray(rng: Generator, photos: Photos) -> list[Example]:
    """Four examples as an installed camera sees them, with many stacks.

    Their labels can nearly always be told from the picture, so they teach outlines that clutter would hide.
    """
    look, size = replace(scenes.random_look(rng), mats=0), rng.uniform(*DIE_SIZES)
    stage, made = Stage(look, part_of_a_table(rng, look, rng.uniform(0, OVERHEAD), SIDE, size)), []
    for _ in range(4):
        floor = stage.empty.copy()
        decoys = strew(floor, rng.choice([0, 1, 2]), size, rng, photos)
        dice = upset(rng, stage, scenes.scatter(rng, pub_handful(rng, photos), stage), 0.2, 0.02)
        picture = develop(draw_dice(rng, stage, dice, floor), size, rng)
        made.append(Example(picture, None, Truth(size, label(stage, dice), decoys)))
    return made
