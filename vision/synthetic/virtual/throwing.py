"""The ways of letting dice go, fair and foul, and the ways in which a throw goes wrong."""

import cmath
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np

from vision.synthetic.die import Pose
from vision.synthetic.virtual import handling
from vision.synthetic.virtual.aiming import HANDFUL, Aimer, Laid, Proposals
from vision.synthetic.virtual.clips import ClipKind
from vision.synthetic.virtual.handling import Arm, fly
from vision.synthetic.virtual.physics import Flight, place_of
from vision.synthetic.virtual.world import Cause, Piece, Script, Wanted, World

PLANS = 30  # tries at a whole throw. The later half go without a knock, for which there may be no room
SAME_SPOT = 0.25  # edges from its old place, for a die that is rolled back to it
REBOUNDS, CLASHES = 0.5, 0.3  # the chances that a tossed die reaches a wall, and hits another
CARELESS_HITS = 0.12  # the chance, for each die that lies in the tray, that a careless throw hits one
PALM = 1.0  # edges from the middle of a handful to the fingertips


@dataclass(frozen=True)
class Mishaps:
    """Each of the first six is the index of a thrown die."""

    cocked: int | None = None
    stacked: int | None = None
    spinning: int | None = None
    lost: int | None = None
    planted: int | None = None
    turned: int | None = None
    turned_to: Wanted | None = None
    knock: Wanted | None = None
    knock_to: Wanted | None = None
    careless: bool = False  # lying dice take their chance of being hit
    spin_seconds: float = 0.45
    hover: float = 0.0  # seconds for which the open hand stays over the dice


@dataclass
class ThrowPlan:
    """Where the hand lets go, the `way` that it throws, and each flight by the index of its die."""

    hand: complex
    way: complex
    flights: dict[int, Flight] = field(default_factory=dict)
    knocked: dict[Piece, Flight] = field(default_factory=dict)


def throw(
    world: World, dice: str, wanted: list[Wanted], mishaps: Mishaps, kind: ClipKind = ClipKind.TOSS
) -> Script:
    """Lets a handful go, as clips of this kind."""
    arm = Arm(world)
    plan = _plan(world, dice, wanted, mishaps, kind, arm.side)
    cause = Cause.SKIDDED if kind in (ClipKind.SLIDE, ClipKind.TWIRL) else Cause.THROWN
    pieces = {index: Piece(flight.at(0), cause=cause) for index, flight in plan.flights.items()}
    held = list(pieces.values())
    if mishaps.planted is not None:
        spot = _room_under(world, plan)
        held.append(Piece(world.lying(dice, wanted[mishaps.planted], spot), cause=Cause.SET_DOWN))
    height = max((piece.pose.centre[2] for piece in held), default=2.0) + 0.6
    yield from arm.bring(held, plan.hand + PALM * plan.way, world.rng.uniform(0.25, 0.4), height, -plan.way)
    for piece in plan.knocked:
        piece.cause = Cause.KNOCKED
    flying = fly(world, {pieces[index]: flight for index, flight in plan.flights.items()} | plan.knocked)
    hand = _after_letting_go(world, arm, plan, height, mishaps.hover)
    if mishaps.stacked is not None:
        stopped = max((flight.seconds for flight in plan.flights.values()), default=0)
        hand = _land_on_top(world, arm, dice, wanted[mishaps.stacked], stopped)
    if mishaps.turned is not None and mishaps.turned_to:
        stops = plan.flights[mishaps.turned].seconds
        hand = _then_turn(world, arm, dice, pieces[mishaps.turned], mishaps.turned_to, stops)
    yield from _together(flying, hand)
    if mishaps.lost is not None:
        world.pieces.remove(pieces[mishaps.lost])


def rethrow(world: World, dice: str, piece: Piece, to: Wanted) -> Script:
    """Pick a die up and roll it gently back to where it lay. The hand stays over the tray."""
    arm, aim = Arm(world), Aimer(world, dice)
    yield from arm.reach(piece.place)
    world.pieces.remove(piece)
    yield from arm.move(piece.place + 2 * arm.side, 0.3, curl=0.95, height=2.5)
    spot = piece.place + SAME_SPOT * world.rng.random() * world.any_direction()
    wanted = to._replace(black=piece.shows.black)
    if laid := aim.take(aim.ending_at(ClipKind.GENTLE, spot), cost=_against(arm.side)):
        yield from _let_one_go(world, arm, laid, aim.flight(laid, 0, wanted))
    else:  # it lay too close to other dice
        yield from throw(world, dice, [wanted], Mishaps(), ClipKind.GENTLE)


def dribble(world: World, dice: str, wanted: list[Wanted], gap: float) -> Script:
    """Let the dice out of the hand one at a time, about `gap` seconds apart."""
    arm = Arm(world)
    for number, each in enumerate(wanted):
        kind = ClipKind.DROP if world.rng.random() < 0.5 else ClipKind.TOSS
        plan = _plan(world, dice, [each], Mishaps(), kind, arm.side)
        flight, seconds = plan.flights[0], gap * world.rng.uniform(0.7, 1.3) if number else 0.35
        yield from arm.move(complex(flight.places[0]) + 0.3 * arm.side, seconds, curl=0.75, height=3)
        world.pieces.append(piece := Piece(flight.at(0), cause=Cause.THROWN))
        world.meanwhile.append(fly(world, {piece: flight}))
    yield from arm.leave(curl=0.2)
    while any(piece.moving for piece in world.pieces):
        yield


# Planning


def _plan(
    world: World, dice: str, wanted: list[Wanted], mishaps: Mishaps, kind: ClipKind, side: complex
) -> ThrowPlan:
    rng, target = world.rng, None
    if mishaps.knock:
        (target,) = world.find([mishaps.knock])
    elif mishaps.careless and rng.random() < CARELESS_HITS * len(world.pieces):
        target = world.pieces[rng.integers(len(world.pieces))]
    for attempt in range(PLANS):
        # A crowded tray may leave no room on the player's own side.
        across = side * cmath.rect(1, rng.normal(0, 0.4 + 0.1 * attempt))
        hand = across * (world.walls.reach(across) - rng.uniform(2.0, 3.0))
        plan = ThrowPlan(hand, cmath.rect(1, cmath.phase(world.any_direction() * 1.5 - hand)))
        if attempt >= PLANS // 3:
            mishaps = replace(mishaps, knock_to=None)
        aim, hit = Aimer(world, dice), target if attempt < PLANS // 2 else None
        if _aim_first(aim, plan, wanted, mishaps, hit, side) and _aim_rest(
            world, aim, plan, wanted, mishaps, kind
        ):
            return plan
    raise ValueError("the tray is too full for this throw")


def _against(side: complex) -> Callable[[Laid], float]:
    """The cost of a clip that does not set off away from the player."""
    return lambda laid: max(0.0, (laid.way / side).real + 0.5)


def _aim_first(
    aim: Aimer, plan: ThrowPlan, wanted: list[Wanted], mishaps: Mishaps, target: Piece | None, side: complex
) -> bool:
    """Takes the clips that are anchored on a die or a wall, which decide where the hand is."""
    special = (mishaps.cocked, mishaps.stacked, mishaps.spinning, mishaps.lost, mishaps.planted)
    strikers = [index for index in range(len(wanted)) if index not in special]
    anchored: list[tuple[int, Proposals, Pose | None]] = [
        (index, aim.at_wall(kind), None)
        for index, kind in ((mishaps.cocked, ClipKind.COCKED), (mishaps.lost, ClipKind.LOST))
        if index is not None
    ]
    if target and strikers:
        anchored.append((strikers[0], _at(aim, target.pose, mishaps.knock_to), target.pose))
    for index, proposals, anchor in anchored:
        if not (laid := aim.take(proposals, anchor, _against(side))):
            return False
        plan.hand, plan.way, plan.flights[index] = laid.start, laid.way, aim.flight(laid, 0, wanted[index])
        if target and anchor:
            plan.knocked[target] = laid.knocked(anchor)
    return True


def _at(aim: Aimer, lying: Pose, to: Wanted | None) -> Proposals:
    if to is None or to.face == lying.face:
        return aim.at_die(ClipKind.KNOCK, lying)
    tips = islice(aim.at_die(ClipKind.TIP, lying), 200)
    return (laid for laid in tips if laid.knocked(lying).rest.face == to.face)


def _aim_rest(
    world: World, aim: Aimer, plan: ThrowPlan, wanted: list[Wanted], mishaps: Mishaps, kind: ClipKind
) -> bool:
    skipped = (*plan.flights, mishaps.stacked, mishaps.planted)
    waiting = [index for index in range(len(wanted)) if index not in skipped]
    reach = HANDFUL * min(1.0, 0.3 * len(wanted)) if not plan.flights else 1.5 * HANDFUL
    if mishaps.spinning in waiting:
        spins = aim.from_hand(ClipKind.SPIN, plan.hand, plan.way, 0.5, reach)
        laid = aim.take(
            spins, cost=lambda laid: max(0, abs(laid.clip.seconds - 0.7 - mishaps.spin_seconds) - 0.1)
        )
        if not laid:
            return False
        waiting.remove(mishaps.spinning)
        plan.flights[mishaps.spinning] = aim.flight(laid, 0, wanted[mishaps.spinning])
    while waiting:
        laid, chance = None, world.rng.random() if kind is ClipKind.TOSS else 1.0
        if chance < CLASHES and len(waiting) > 1:
            laid = aim.take(islice(aim.from_hand(ClipKind.CLASH, plan.hand, plan.way, 0.3, reach), 30))
        elif chance < CLASHES + REBOUNDS:
            laid = aim.take(islice(aim.off_wall(plan.hand, plan.way), 30))
        if not (laid := laid or aim.take(aim.from_hand(kind, plan.hand, plan.way, 0.35, reach))):
            return False
        for die in range(len(laid.places)):
            index = waiting.pop()
            plan.flights[index] = aim.flight(laid, die, wanted[index])
    return True


def _room_under(world: World, plan: ThrowPlan) -> complex:
    """A place beneath the hand that no thrown die goes near."""
    low = np.concatenate([flight.places[flight.heights < 1.6] for flight in plan.flights.values()])
    spots = (world.free_place(plan.hand - plan.way, 0.5 + 0.05 * attempt) for attempt in range(200))
    return next(spot for spot in spots if np.abs(low - spot).min() > 1.3)


# The hand


def _together(*scripts: Script) -> Script:
    running = list(scripts)
    while running := [script for script in running if next(script, running) is not running]:
        yield


def _after_letting_go(world: World, arm: Arm, plan: ThrowPlan, height: float, hover: float) -> Script:
    behind = -plan.way
    if hover:
        middle = sum(place_of(flight.rest) for flight in plan.flights.values()) / len(plan.flights)
        yield from arm.move(middle + world.rng.uniform(-1, 3) * plan.way, 0.2, 0.1, height + 0.5, behind)
        yield from arm.move(arm.place, hover, 0.1, height + 0.5, behind)
    else:
        yield from arm.move(arm.place + world.rng.uniform(-1, 0.5) * plan.way, 0.1, 0.2, height, behind)
    yield from arm.leave(world.rng.uniform(0.25, 0.55), curl=0.2)


def _then_turn(world: World, arm: Arm, dice: str, piece: Piece, to: Wanted, stops: float) -> Script:
    """The hand draws back a little, and comes for a die once it `stops`."""
    yield from arm.move(arm.place + 3 * arm.side, stops + world.rng.uniform(0.05, 0.3), curl=0.3)
    yield from handling.turn_over(world, dice, piece, to)


def _let_one_go(world: World, arm: Arm, laid: Laid, flight: Flight, seconds: float = 0.4) -> Script:
    piece, height = Piece(flight.at(0), cause=Cause.THROWN), flight.heights[0] + 0.6
    yield from arm.bring([piece], laid.start + 0.3 * laid.way, seconds, height, -laid.way)
    plan = ThrowPlan(laid.start, laid.way)
    yield from _together(fly(world, {piece: flight}), _after_letting_go(world, arm, plan, height, 0))


def _land_on_top(world: World, arm: Arm, dice: str, wanted: Wanted, after: float) -> Script:
    """The last die out of the hand comes down on another, which has stopped `after` so many seconds."""
    if not world.pieces:
        raise ValueError("there is no other die to land on")
    aim = Aimer(world, dice)
    for below in reversed(world.pieces):
        if laid := aim.take(aim.at_die(ClipKind.STACK, below.rest), below.rest):
            yield from _let_one_go(world, arm, laid, aim.flight(laid, 0, wanted), max(after, 0.2))
            return
    raise ValueError("the tray is too full for this throw")
