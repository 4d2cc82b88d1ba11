"""Dice that do not lie flat and still: cocked, stacked, sliding, spinning and tumbling."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.read.outputs import Lie
from vision.synthetic import Pose, Stage, scenes, turn
from vision.training.labels import EITHER
from vision.types import Image

_ROCKING = 0.04  # of dice
_INSTANTS = np.array([-0.375, -0.125, 0.125, 0.375])  # of the time that the shutter is open


class CaughtDie(NamedTuple):
    """A die as the shutter finds it. `turning` is the axis and the degrees by which it turns meanwhile."""

    pose: Pose
    lie: int = Lie.FLAT
    turning: tuple[tuple[float, float, float], float] | None = None


def moving(rng: Generator, pose: Pose) -> CaughtDie:
    """The die sliding, spinning flat or tumbling, so fast that it blurs."""
    kind, way, length = rng.random(), rng.uniform(0, 6.3), 0.16 + 1.7 * rng.random() ** 2.5
    turning = None
    if kind < 0.12:
        turning, length = ((0.0, 0.0, 1.0), rng.uniform(30, 120)), length * 0.2
    elif kind > 0.4:
        spun = turn((rng.normal(), rng.normal(), rng.normal()), rng.uniform(0, 180))
        pose = replace(pose, rotation=spun @ pose.rotation).tilted(0, 0)
        pose = replace(pose, centre=pose.centre + np.array([0, 0, 1.2 * rng.random() ** 3]))
        if kind > 0.75:
            turning = (-np.sin(way), np.cos(way), rng.normal(0, 0.5)), rng.uniform(15, 30) + 50 * length
    return CaughtDie(replace(pose, smear=(length * np.cos(way), length * np.sin(way))), Lie.MOVING, turning)


def _rocking(rng: Generator, pose: Pose) -> CaughtDie:
    """Nearly at rest: it teaches tilt, and may be called flat or not."""
    smear = rng.normal(0, 0.05, 2)
    return CaughtDie(
        replace(pose.tilted(rng.uniform(0, 360), rng.uniform(3, 20)), smear=(smear[0], smear[1])), EITHER
    )


def upset(
    rng: Generator, stage: Stage, poses: Sequence[Pose], stacked: float = 0.08, blurred: float = 0.09
) -> list[CaughtDie]:
    """The same dice, some of them no longer flat and still. The last two are the shares to try for."""
    dice = [CaughtDie(pose) for pose in poses]
    for index, pose in enumerate(poses):
        apart = [float(np.hypot(*(other.pose.centre - pose.centre)[:2])) for other in dice]
        if any(other.lie == Lie.STACKED and gap < 0.6 for other, gap in zip(dice, apart, strict=True)):
            continue
        stacks = [other.pose.centre[:2] for other in dice if other.lie == Lie.STACKED]
        free = [
            number
            for number, other in enumerate(dice)
            if number != index
            and other.lie == Lie.FLAT
            and all(np.hypot(*(other.pose.centre[:2] - stack)) > 1.3 for stack in stacks)
        ]
        nearest = min(free, key=apart.__getitem__, default=None)
        by_wall = stage.look.shape and not stage.look.holds(pose.centre[0], pose.centre[1], 1.0)
        by_die, chance = nearest is not None and apart[nearest] < 1.45, rng.random()
        if chance < (0.2 if by_wall else 0.08 if by_die else 0.035):
            degrees = rng.uniform(20, 46)
            if nearest is not None and by_die and not by_wall and rng.random() < 0.7:
                dice[index] = CaughtDie(scenes.leaning_on(rng, pose, poses[nearest], degrees), Lie.COCKED)
            else:
                dice[index] = CaughtDie(scenes.cocked(rng, pose, degrees, pose.centre[:2] * 2), Lie.COCKED)
        elif chance > 1 - stacked and nearest is not None:
            dice[index] = CaughtDie(scenes.stacked(rng, pose, poses[nearest]), Lie.STACKED)
        elif 0.3 < chance < 0.3 + blurred:
            dice[index] = moving(rng, pose)
        elif 0.5 < chance < 0.5 + _ROCKING:
            dice[index] = _rocking(rng, pose)
    return dice


def draw_dice(rng: Generator, stage: Stage, dice: Sequence[CaughtDie], floor: Image) -> Image:
    """A new picture of the dice on this floor."""
    picture = floor
    for pose, _, turning in dice:
        if turning:
            (axis, degrees), (across, down) = turning, pose.smear
            instants = (
                replace(
                    pose,
                    centre=pose.centre + np.array([across, down, 0]) * instant,
                    rotation=turn(axis, degrees * instant) @ pose.rotation,
                    smear=(across / len(_INSTANTS), down / len(_INSTANTS)),
                )
                for instant in _INSTANTS
            )
            total = sum(stage.draw([one], on=picture).astype(np.uint16) for one in instants)
            picture = np.asarray(total // len(_INSTANTS), np.uint8)
    # Dice that are drawn together shade only the floor, so the top of a stack is often drawn after the rest.
    shading = rng.random() < 0.4
    later = [die.pose for die in dice if shading and die.lie == Lie.STACKED]
    picture = stage.draw([die.pose for die in dice if not die.turning and die.pose not in later], on=picture)
    return stage.draw(later, on=picture) if later else picture
