"""Throws rigid, rounded cubes in MuJoCo, and keeps the clips that the virtual table plays.

Lengths are in edges of a 16 mm die. Each throw has a floor of its own, from dead felt to bare wood.
"""

from collections.abc import Callable
from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.random import Generator

from vision.synthetic.virtual.clips import STEP, Clip, ClipKind
from vision.types import Array

GRAVITY = 9.81 / 0.016
SUBSTEPS = 16
LONGEST = 3.6  # seconds
WALL_HEIGHT = 1.3
AT_REST = 0.006  # the most that a centre or a quaternion changes once its die has stopped
TURNED_OVER, LEVEL = 60.0, 6.0  # degrees between a die's last top face and the vertical, at some time
_DIE = """<body><freejoint/><inertial pos="0 0 0" mass="1" diaginertia="0.16 0.16 0.16"/>
<geom type="box" size="0.39 0.39 0.39" margin="0.11"/></body>"""  # the margin rounds its edges
_WALL = f'<geom type="box" size="0.35 60 {WALL_HEIGHT / 2}" pos="0.35 0 {WALL_HEIGHT / 2}"/>'
_SQUARE = np.array([1.0, 0, 0, 0])


@dataclass(frozen=True)
class Launch:
    """How dice set off: a row for each, of centre, quaternion, velocity and spin about the room's axes."""

    dice: list[Array]
    wall: bool = False
    friction: tuple[float, float] = (0.3, 0.8)
    damping: tuple[float, float] = (110, 330)  # less of it gives more bounce
    drag: float = 0.004  # against turning on the spot


def simulate(launch: Launch, rng: Generator) -> Clip | None:
    """The dice until they stop, or None if they have not stopped in `LONGEST` seconds."""
    model = mujoco.MjModel.from_xml_string(
        f"""<mujoco><option timestep="{STEP / SUBSTEPS}" gravity="0 0 {-GRAVITY}" cone="elliptic"/>
        <default><geom solref="-300000 {-rng.uniform(*launch.damping)}" solimp="0.95 0.95 0.01" condim="6"
        friction="{rng.uniform(*launch.friction)} {launch.drag} 0.003"/></default>
        <worldbody><geom type="plane" size="0 0 1"/>{_WALL * launch.wall}{_DIE * len(launch.dice)}</worldbody>
        </mujoco>"""
    )
    data, dice = mujoco.MjData(model), np.array(launch.dice)
    for die, rotation in zip(dice, Clip(dice[:, None, :7]).rotations[:, 0], strict=True):
        die[10:] = rotation.T @ die[10:]  # the engine takes a spin about the die's own axes
    data.qpos[:], data.qvel[:] = dice[:, :7].ravel(), dice[:, 7:].ravel()
    steps, calm = [data.qpos.copy()], round(0.15 / STEP)
    while len(steps) <= calm or np.abs(np.array(steps[-calm:]) - steps[-1]).max() > AT_REST:
        if len(steps) * STEP > LONGEST:
            return None
        mujoco.mj_step(model, data, SUBSTEPS)
        steps.append(data.qpos.copy())
    last = np.flatnonzero(np.abs(np.array(steps) - steps[-1]).max(axis=1) > AT_REST).max(initial=0)
    return Clip(np.array([*steps[: last + 1], steps[-1]]).reshape(last + 2, -1, 7).transpose(1, 0, 2))


def _any_way_up(rng: Generator) -> Array:
    quaternion = rng.normal(size=4)
    return np.asarray(quaternion / np.linalg.norm(quaternion))


def _thrown(rng: Generator, place: complex, height: float, velocity: complex, rise: float = 0.0) -> Array:
    """A die that rolls off the fingers, and so has some forward spin."""
    spin = rng.normal(0, 11, 3) + np.array([-velocity.imag, velocity.real, 0]) * rng.uniform(0, 1.3)
    return np.asarray(
        np.r_[place.real, place.imag, height, _any_way_up(rng), velocity.real, velocity.imag, rise, spin]
    )


def _flat(rng: Generator, speed: float, spin: float) -> Array:
    half_yaw = rng.uniform(0, np.pi)
    return np.asarray(np.r_[0, 0, 0.5, np.cos(half_yaw), 0, 0, np.sin(half_yaw), speed, 0, 0, 0, 0, spin])


def _toss(rng: Generator) -> Launch:
    return Launch([_thrown(rng, 0j, rng.uniform(1.4, 3), rng.uniform(18, 44), rng.normal(0, 4))])


def _clash(rng: Generator) -> Launch:
    speed, height, beside = rng.uniform(20, 40), rng.uniform(1.4, 2.6), 1.5 * np.exp(1j * rng.uniform(1, 3.1))
    other = speed * rng.uniform(0.9, 1.2) * np.exp(-1j * rng.uniform(0.1, 0.45))
    return Launch([_thrown(rng, 0j, height, speed), _thrown(rng, beside, height, other)])


def _gentle(rng: Generator) -> Launch:
    return Launch([_thrown(rng, 0j, rng.uniform(0.85, 1.2), rng.uniform(16, 32))], friction=(0.25, 0.6))


def _drop(rng: Generator) -> Launch:
    return Launch([_thrown(rng, 0j, rng.uniform(1.6, 2.8), rng.uniform(1, 14))])


def _spin(rng: Generator) -> Launch:
    corner_up = np.zeros(4)
    mujoco.mju_quatZ2Vec(corner_up, np.ones(3) + rng.normal(0, 0.08, 3))
    spin = np.r_[rng.normal(0, 4, 2), rng.uniform(90, 260)]
    die = np.r_[0, 0, 1.3, corner_up * (1, -1, -1, -1), rng.uniform(5, 14), 0, 0, spin]
    return Launch([die], friction=(0.15, 0.4), damping=(250, 400), drag=rng.uniform(0.008, 0.03))


def _slide(rng: Generator) -> Launch:
    return Launch([_flat(rng, rng.uniform(18, 50), rng.normal(0, 10))], friction=(0.12, 0.35))


def _twirl(rng: Generator) -> Launch:
    return Launch([_flat(rng, rng.uniform(3, 22), rng.uniform(50, 170))], friction=(0.08, 0.25))


def _at_wall(rng: Generator, away: float, height: float, speed: float, rise: float = 0.0) -> Array:
    return _thrown(rng, complex(-away), height, speed * np.exp(1j * rng.normal(0, 0.35)), rise)


def _rebound(rng: Generator) -> Launch:
    away = rng.uniform(3, 15)
    return Launch([_at_wall(rng, away, rng.uniform(1.4, 2.8), rng.uniform(14, 32) + 1.8 * away)], wall=True)


def _cocked(rng: Generator) -> Launch:
    die = _at_wall(rng, rng.uniform(3, 6), rng.uniform(1.2, 2), rng.uniform(14, 24))
    return Launch([die], wall=True, friction=(0.7, 1.0), damping=(300, 500))


def _lost(rng: Generator) -> Launch:
    return Launch(
        [_at_wall(rng, rng.uniform(4, 8), 3, rng.uniform(40, 60), 10)], wall=True, damping=(60, 120)
    )


def _at_die(rng: Generator, away: float, height: float, speed: float, miss: float) -> list[Array]:
    way = np.exp(1j * rng.uniform(0, 2 * np.pi))
    thrown = _thrown(rng, way * complex(-away, rng.normal(0, miss)), height, speed * way)
    return [thrown, np.r_[0, 0, 0.5, _SQUARE, np.zeros(6)]]


def _knock(rng: Generator) -> Launch:
    away = rng.uniform(2.5, 7)
    return Launch(_at_die(rng, away, rng.uniform(0.9, 2.4), rng.uniform(10, 34) + 2.5 * away, 0.4))


def _stack(rng: Generator) -> Launch:
    speed, fall = rng.uniform(3, 9), rng.uniform(0.3, 0.9)
    away = speed * np.sqrt(2 * fall / GRAVITY) + rng.uniform(0, 0.4)
    return Launch(_at_die(rng, away, 1.75 + fall, speed, 0.15), friction=(0.6, 1.0), damping=(400, 700))


def tilts(clip: Clip, die: int = 0) -> Array:
    """At each step, the degrees by which the face that ends on top is off level."""
    upward = clip.rotations[die, :, 2]
    top = np.abs(upward[-1]).argmax()
    return np.asarray(np.degrees(np.arccos((upward[:, top] * np.sign(upward[-1, top])).clip(-1, 1))))


def _rolled(clip: Clip, die: int = 0) -> bool:
    """Whether the die turned over after it first came down, and lies flat on the floor."""
    landed = int(np.argmax(clip.heights[die] < 0.9))
    return bool(tilts(clip, die)[landed:].max() > TURNED_OVER and clip.heights[die, -1] < 0.52)


def _stayed_level(clip: Clip, die: int = 0) -> bool:
    return bool(tilts(clip, die).max() < LEVEL)


def _met_wall(clip: Clip) -> bool:
    return bool(-0.85 < clip.places[0].real.max() < -0.4)


def _pushed(clip: Clip) -> bool:
    return _rolled(clip) and abs(clip.places[1, -1]) > 0.3 and clip.heights[1, -1] < 0.52


def _clashed(clip: Clip) -> bool:
    nearest = np.linalg.norm(clip.poses[0, :, :3] - clip.poses[1, :, :3], axis=1).min()
    return _rolled(clip) and _rolled(clip, 1) and nearest < 1.2


# For each kind: how many are kept, how one is launched, and what it must show.
RECIPES: dict[ClipKind, tuple[int, Callable[[Generator], Launch], Callable[[Clip], bool]]] = {
    ClipKind.TOSS: (260, _toss, _rolled),
    ClipKind.CLASH: (70, _clash, _clashed),
    ClipKind.GENTLE: (150, _gentle, lambda clip: _rolled(clip) and 2.5 < abs(clip.places[0, -1]) < 5.5),
    ClipKind.DROP: (120, _drop, _rolled),
    ClipKind.SPIN: (40, _spin, lambda clip: clip.seconds > 0.7 and np.abs(clip.places).max() < 6),
    ClipKind.SLIDE: (90, _slide, lambda clip: _stayed_level(clip) and 2 < abs(clip.places[0, -1]) < 9),
    ClipKind.TWIRL: (30, _twirl, lambda clip: _stayed_level(clip) and clip.seconds < 1.5),
    ClipKind.REBOUND: (300, _rebound, lambda clip: _rolled(clip) and _met_wall(clip)),
    ClipKind.COCKED: (20, _cocked, lambda clip: _met_wall(clip) and 25 < tilts(clip)[-1] < 50),
    ClipKind.LOST: (15, _lost, lambda clip: clip.places[0, -1].real > 8),
    ClipKind.KNOCK: (130, _knock, lambda clip: _pushed(clip) and tilts(clip, 1).max() < 45),
    ClipKind.TIP: (130, _knock, lambda clip: _pushed(clip) and tilts(clip, 1)[0] > 45),
    ClipKind.STACK: (15, _stack, lambda clip: clip.heights[0, -1] > 1.45 and abs(clip.places[1, -1]) < 0.1),
}


def record(kind: ClipKind, seed: int, share: float = 1.0) -> list[Clip]:
    """Throws until there are enough clips of this kind. `share` is of the full number."""
    count, launch, shows = RECIPES[kind]
    rng, clips = np.random.default_rng([seed, list(ClipKind).index(kind)]), list[Clip]()
    while len(clips) < max(1, round(count * share)):
        launched = launch(rng)
        if (clip := simulate(launched, rng)) and shows(clip):
            if launched.wall:
                clip.poses[..., 1] -= clip.poses[0, np.abs(clip.poses[0, :, 0]).argmin(), 1]
            clips.append(Clip(clip.poses))
    return clips
