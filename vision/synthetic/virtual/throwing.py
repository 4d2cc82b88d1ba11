"""A throw, and the ways in which one goes wrong."""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np

from vision.reading import DiceSet
from vision.synthetic.camera import turn
from vision.synthetic.die import Pose
from vision.synthetic.virtual import physics
from vision.synthetic.virtual.handling import OFFSTAGE, Arm, fly
from vision.synthetic.virtual.physics import UP, Disc, Flight, moved_to, place_of
from vision.synthetic.virtual.world import Piece, Script, Wanted, World

TRIES = 60


@dataclass(frozen=True)
class Mishaps:
    """Each of the first four is the index of a thrown die."""

    cocked: int | None = None
    stacked: int | None = None
    spinning: int | None = None
    lost: int | None = None
    knock: Wanted | None = None
    knock_to: Wanted | None = None
    careless: bool = False  # lying dice take their chance of being hit


def throw(world: World, dice: DiceSet, wanted: list[Wanted], mishaps: Mishaps) -> Script:
    arm = Arm(world)
    target = world.find([mishaps.knock])[0] if mishaps.knock else None
    release, thrown, lying = _aim(world, arm.side, len(wanted), target, mishaps.careless)
    rests = [world.lying(dice, each, disc.path[-1]) for each, disc in zip(wanted, thrown, strict=True)]
    _go_wrong(world, rests, [disc.path[-1] for disc in lying], mishaps)

    flights: dict[Piece, Flight] = {}
    for piece, disc in zip(world.pieces, lying, strict=True):
        if disc.travel:
            twist = turn(UP, 25 * disc.travel * world.rng.normal())
            rest = replace(moved_to(piece.pose, disc.path[-1]), rotation=twist @ piece.pose.rotation)
            if piece is target and mishaps.knock_to:
                rest = world.lying(dice, mishaps.knock_to._replace(black=piece.shows.black), disc.path[-1])
            flights[piece] = physics.skid(disc.path, piece.pose, rest)
    yield from arm.move(release + arm.side, 0.25, curl=0.95, height=3)
    pieces = [Piece(rest) for rest in rests]
    for number, (piece, disc) in enumerate(zip(pieces, thrown, strict=True)):
        flights[piece] = physics.tumble(disc, rests[number], 0.45 * (number == mishaps.spinning))
    world.pieces += pieces
    letting_go = _let_go(world, arm, release)
    for _ in fly(world, flights):
        next(letting_go, None)
        yield
    if mishaps.lost is not None:
        world.pieces.remove(pieces[mishaps.lost])
    yield from letting_go


def _let_go(world: World, arm: Arm, release: complex) -> Script:
    yield from arm.move(release - 2.5 * arm.side, 0.12, curl=0, height=3)
    yield from arm.leave(world.rng.uniform(0.25, 0.55), curl=0.2)


def _aim(
    world: World, side: complex, count: int, target: Piece | None, careless: bool
) -> tuple[complex, list[Disc], list[Disc]]:
    """Try throws until one hits the `target` and nothing else, or take the best."""
    rng, tries = world.rng, []
    for _ in range(TRIES):
        across = side * cmath.rect(1, rng.normal(0, 0.5))
        release = across * (world.walls.reach(across) - 2.4)
        aim = (target.place if target else world.any_direction() * 2.5) - release
        start = world.any_direction()
        thrown = []
        for number in range(count):
            place = release + start * cmath.rect(1.2 * (count > 1), number * math.tau / count)
            speed = cmath.rect(rng.uniform(13, 23), cmath.phase(aim) + rng.normal(0, 0.25))
            thrown.append(Disc(place, speed, drop=rng.uniform(1.5, 2.2)))
        lying = [Disc(piece.place) for piece in world.pieces]
        physics.roll([*thrown, *lying], world.walls)
        ends = [*(disc.path[-1] for disc in (*thrown, *lying)), *world.coins]
        faults = 10 * sum(abs(disc.path[-1] - end) < 1.25 for disc in thrown for end in ends) - 10 * count
        for piece, disc in zip(world.pieces, lying, strict=True):
            faults += 5 * (disc.travel < 0.7) if piece is target else (disc.travel > 0 and not careless)
        faults += target is not None and abs(target.place - release) < 4
        tries.append((faults, release, thrown, lying))
        if not faults:
            break
    return min(tries, key=lambda tried: tried[0])[1:]


def _go_wrong(world: World, rests: list[Pose], others: list[complex], mishaps: Mishaps) -> None:
    def rest_but(index: int) -> list[complex]:
        return [*others, *(place_of(rest) for number, rest in enumerate(rests) if number != index)]

    if (index := mishaps.cocked) is not None:
        ways = [cmath.rect(1, math.tau * step / 24) for step in range(24)]
        walls = [way * (world.walls.reach(way) - 0.7) for way in ways]
        free = [spot for spot in walls if all(abs(spot - other) > 1.6 for other in rest_but(index))]
        stopped = place_of(rests[index])
        spot = min(free, key=lambda each: abs(each - stopped))
        bearing = math.degrees(cmath.phase(spot)) + 90
        flat = Pose.lying(rests[index].style, rests[index].face, spot.real, spot.imag, bearing)
        rests[index] = flat.tilted(bearing, -38)
    if (index := mishaps.stacked) is not None:
        if not rest_but(index):
            raise ValueError("there is no other die to land on")
        below = rest_but(index)[-1] + 0.27 * world.any_direction()
        rests[index] = replace(rests[index], centre=np.array([below.real, below.imag, 1.5]))
    if (index := mishaps.lost) is not None:
        away = place_of(rests[index]) or 1
        rests[index] = moved_to(rests[index], away / abs(away) * OFFSTAGE, lift=1.5)
