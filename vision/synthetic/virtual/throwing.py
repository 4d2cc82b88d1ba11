"""The ways of letting dice go, and the ways in which a throw goes wrong."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from vision.synthetic.camera import turn
from vision.synthetic.die import Pose
from vision.synthetic.virtual import physics
from vision.synthetic.virtual.handling import OFFSTAGE, Arm, fly
from vision.synthetic.virtual.physics import UP, Disc, Flight, moved_to, place_of
from vision.synthetic.virtual.world import Piece, Script, Wanted, World

TRIES = 60
GENTLE_EDGES = (2.8, 5.0)  # how far a gentle roll goes: 4.5 to 8 cm with 16 mm dice
SAME_SPOT = 0.25  # edges from its old place, for a die that is rolled back to it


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
    spin_seconds: float = 0.45


class Release(NamedTuple):
    """Where the hand lets go, and the dice as they leave it."""

    place: complex
    discs: list[Disc]


def throw(world: World, dice: str, wanted: list[Wanted], mishaps: Mishaps) -> Script:
    arm = Arm(world)
    target = world.find([mishaps.knock])[0] if mishaps.knock else None
    places = [piece.place for piece in world.pieces]
    toss = partial(_toss, world, arm.side, len(wanted), target)
    release, lying = _aim(world, toss, places, target, mishaps.careless)
    rests = _rests(world, dice, wanted, release.discs)
    _go_wrong(world, rests, [disc.path[-1] for disc in lying], mishaps)
    flights = _knocks(world, lying)
    if target in flights and mishaps.knock_to:
        path, tipped = flights[target].places, mishaps.knock_to._replace(black=target.shows.black)
        flights[target] = physics.skid(path, target.pose, world.lying(dice, tipped, path[-1]))
    yield from arm.move(release.place + arm.side, 0.25, curl=0.95, height=3)
    pieces = [Piece(rest) for rest in rests]
    for number, (piece, disc) in enumerate(zip(pieces, release.discs, strict=True)):
        spin = mishaps.spin_seconds * (number == mishaps.spinning)
        flights[piece] = physics.tumble(disc, rests[number], spin)
    world.pieces += pieces
    letting_go = _let_go(world, arm, release.place)
    yield from _alongside(fly(world, flights), letting_go)
    if mishaps.lost is not None:
        world.pieces.remove(pieces[mishaps.lost])
    yield from letting_go


def roll_gently(world: World, dice: str, wanted: list[Wanted]) -> Script:
    yield from _roll_from_low(world, Arm(world), dice, wanted, None)


def rethrow(world: World, dice: str, piece: Piece, to: Wanted) -> Script:
    """Pick a die up and roll it gently back to where it lay. The hand stays over the tray."""
    arm = Arm(world)
    yield from arm.reach(piece.place)
    world.pieces.remove(piece)
    yield from arm.move(piece.place + 2 * arm.side, 0.3, curl=0.95, height=2.5)
    spot = piece.place + SAME_SPOT * world.rng.random() * world.any_direction()
    yield from _roll_from_low(world, arm, dice, [to._replace(black=piece.shows.black)], spot)


def dribble(world: World, dice: str, wanted: list[Wanted], gap: float) -> Script:
    """Let the dice out of the hand one at a time, about `gap` seconds apart."""
    arm = Arm(world)
    places = [piece.place for piece in world.pieces]
    ways = [arm.side * cmath.rect(1, angle) for angle in (0, 0.4, -0.4, 0.8, -0.8)]
    spots = [way * (world.walls.reach(way) - 2) for way in ways]
    hand = max(spots, key=lambda spot: min([2.5, *(abs(spot - place) for place in places)]))
    yield from arm.move(hand + 0.5 * arm.side, 0.35, curl=0.85, height=2.5)
    for each in wanted:
        release, _ = _aim(world, partial(_drop, world, hand), places)
        (rest,) = _rests(world, dice, [each], release.discs)
        piece = Piece(rest, moving=True)
        places.append(piece.place)
        world.pieces.append(piece)
        world.meanwhile.append(fly(world, {piece: physics.tumble(release.discs[0], rest)}))
        sway = hand + 0.5 * arm.side + 0.3 * world.any_direction()
        yield from arm.move(sway, gap * world.rng.uniform(0.7, 1.3), curl=0.7, height=2.5)
    yield from arm.leave(curl=0.2)
    while any(piece.moving for piece in world.pieces):
        yield


def _roll_from_low(world: World, arm: Arm, dice: str, wanted: list[Wanted], to: complex | None) -> Script:
    places = [piece.place for piece in world.pieces]
    release, lying = _aim(world, partial(_push, world, arm.side, len(wanted), to), places)
    flights = _knocks(world, lying)
    rests = _rests(world, dice, wanted, release.discs)
    # A hand so low has to be behind the dice, or they would roll into it.
    behind = cmath.rect(
        1, cmath.phase(release.place - sum(disc.path[-1] for disc in release.discs) / len(rests))
    )
    yield from arm.move(release.place + 0.6 * behind, 0.45, 0.9, 1.4, behind)
    for rest, disc in zip(rests, release.discs, strict=True):
        world.pieces.append(Piece(rest))
        flights[world.pieces[-1]] = physics.tumble(disc, rest)

    def open_hand() -> Script:
        yield from arm.move(release.place, 0.15, 0.3, 1.4, behind)
        yield from arm.move(release.place + behind, world.rng.uniform(0.1, 0.4), 0.3, 1.8, behind)
        yield from arm.leave(0.4, curl=0.3)

    opening = open_hand()
    yield from _alongside(fly(world, flights), opening)
    yield from opening


def _alongside(script: Script, other: Script) -> Script:
    """Run both until the first ends."""
    for _ in script:
        next(other, None)
        yield


def _let_go(world: World, arm: Arm, release: complex) -> Script:
    yield from arm.move(release - 2.5 * arm.side, 0.12, curl=0, height=3)
    yield from arm.leave(world.rng.uniform(0.25, 0.55), curl=0.2)


def _rests(world: World, dice: str, wanted: list[Wanted], discs: list[Disc]) -> list[Pose]:
    return [
        physics.squared_to(world.lying(dice, each, disc.path[-1]), disc.last_step)
        for each, disc in zip(wanted, discs, strict=True)
    ]


def _knocks(world: World, lying: list[Disc]) -> dict[Piece, Flight]:
    """The slide of each lying die that is hit."""
    flights = {}
    for piece, disc in zip(world.pieces, lying, strict=True):
        if disc.travel:
            twist = turn(UP, 25 * disc.travel * world.rng.normal())
            rest = replace(moved_to(piece.pose, disc.path[-1]), rotation=twist @ piece.pose.rotation)
            flights[piece] = physics.skid(disc.path, piece.pose, rest)
    return flights


def _handful(world: World, centre: complex, count: int) -> list[complex]:
    start = world.any_direction()
    return [centre + start * cmath.rect(1.2 * (count > 1), each * math.tau / count) for each in range(count)]


def _toss(world: World, side: complex, count: int, target: Piece | None) -> Release:
    """A full throw from the player's side, at the `target` or the middle."""
    rng = world.rng
    across = side * cmath.rect(1, rng.normal(0, 0.5))
    hand = across * (world.walls.reach(across) - 2.4)
    aim = cmath.phase((target.place if target else world.any_direction() * 2.5) - hand)
    discs = [
        Disc(place, cmath.rect(rng.uniform(13, 23), aim + rng.normal(0, 0.25)), drop=rng.uniform(1.5, 2.2))
        for place in _handful(world, hand, count)
    ]
    return Release(hand, discs)


def _drop(world: World, hand: complex) -> Release:
    """One die that falls out of the hand towards the middle."""
    rng = world.rng
    speed = cmath.rect(physics.speed_for(rng.uniform(3, 8)), cmath.phase(-hand) + rng.normal(0, 0.5))
    return Release(hand, [Disc(hand, speed, drop=rng.uniform(1.0, 1.6))])


def _push(world: World, side: complex, count: int, to: complex | None) -> Release:
    """A short roll from just above the floor, away from the player if there is room. It ends near `to`."""
    rng, spread = world.rng, 0.3
    while True:
        end = world.any_direction() * rng.uniform(0, 3.5) if to is None else to
        way = -side * cmath.rect(rng.uniform(*GENTLE_EDGES), rng.normal(0, spread))
        places = _handful(world, end - way, count)
        if all(world.look.holds(place.real, place.imag) for place in places):
            break
        spread += 0.05
    stray = 0.15 * (to is None)
    discs = [
        Disc(place, cmath.rect(physics.speed_for(abs(way)), cmath.phase(way) + rng.normal(0, stray)), 0.3)
        for place in places
    ]
    return Release(end - way, discs)


def _aim(
    world: World,
    attempt: Callable[[], Release],
    places: Sequence[complex],
    target: Piece | None = None,
    careless: bool = False,
) -> tuple[Release, list[Disc]]:
    """Try releases until one hits the `target` and nothing else, or take the best.

    Also gives the paths of the dice that lie at `places`.
    """
    tries = []
    for _ in range(TRIES):
        release, lying = attempt(), [Disc(place) for place in places]
        thrown = release.discs
        faults = sum(abs(one.place - place) < 1.2 and one.drop < 1 for one in thrown for place in places)
        physics.roll([*thrown, *lying], world.walls)
        ends = [*(disc.path[-1] for disc in (*thrown, *lying)), *world.coins]
        faults += 10 * (sum(abs(one.path[-1] - end) < 1.25 for one in thrown for end in ends) - len(thrown))
        for disc in lying:
            aimed_at = target is not None and disc.path[0] == target.place
            faults += 5 * (disc.travel < 0.7) if aimed_at else (disc.travel > 0 and not careless)
        faults += target is not None and abs(target.place - release.place) < 4
        tries.append((faults, release, lying))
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
