"""What hands do with dice, other than throw them."""

import cmath
import math
from dataclasses import replace
from functools import partial

import numpy as np

from vision.synthetic.camera import turn
from vision.synthetic.hand import Hand
from vision.synthetic.virtual.physics import UP, Flight, degrees_between, guided, moved_to, squared_to
from vision.synthetic.virtual.world import Cause, Piece, Script, Wanted, World

OFFSTAGE = 17.0  # die edges from the centre
GRIP = 0.4  # how far past a die's centre the fingertips go
FLUSH = 1.02  # between the centres of dice in a row
BLURS = 12.0  # degrees: a die that turns further in the middle of an exposure is drawn twice
BRUSHES = 0.25  # the chance that a scooping hand moves a die beside the one that it takes
SKINS = ((0.52, 0.62, 0.82), (0.66, 0.73, 0.92), (0.3, 0.42, 0.6), (0.19, 0.26, 0.4))
SLEEVES = ((0.35, 0.22, 0.16), (0.16, 0.14, 0.45), (0.2, 0.2, 0.2), (0.72, 0.75, 0.76), None)


def someone(world: World) -> Hand:
    rng = world.rng
    skin, sleeve = SKINS[rng.integers(len(SKINS))], SLEEVES[rng.integers(len(SLEEVES))]
    return Hand(0, 0, 2, rng.uniform(0, 360), 0.5, rng.uniform(0.75, 0.95), rng.random() < 0.2, skin, sleeve)


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


class Arm:
    """A hand that starts out of view on its owner's side of the table, unless it has stayed over the tray."""

    def __init__(self, world: World, owner: Hand | None = None, name: str = "player") -> None:
        self._world, self._name = world, name
        self._hand = owner or world.player
        self.side = cmath.rect(1, math.radians(self._hand.bearing))
        self.place = self._home = self.side * min(OFFSTAGE, world.walls.reach(self.side) + 7)
        if stayed := world.hands.get(name):
            self._hand, self.place = stayed, complex(stayed.x, stayed.y)

    def move(
        self, to: complex, seconds: float, curl: float = 0.5, height: float = 1.4, behind: complex = 0j
    ) -> Script:
        """The wrist ends up in the direction `behind` the fingertips, or else on its owner's side."""
        start, was = self.place, self._hand
        swing = math.degrees(cmath.phase((behind or self.side) / cmath.rect(1, math.radians(was.bearing))))
        for share in map(eased, self._world.during(seconds)):
            self.place = start + (to - start) * share
            self._hand = replace(
                was,
                x=self.place.real,
                y=self.place.imag,
                bearing=was.bearing + swing * share,
                curl=was.curl + (curl - was.curl) * share,
                height=was.height + (height - was.height) * share,
            )
            self._world.hands[self._name] = self._hand
            yield

    def reach(self, place: complex) -> Script:
        to = place - GRIP * self.side
        yield from self.move(to, 0.12 + 0.02 * abs(to - self.place))

    def carry(self, piece: Piece, to: complex, seconds: float, lift: float = 0.0) -> Script:
        piece.moving = True
        for _ in self.move(to - GRIP * self.side, seconds):
            piece.pose = moved_to(piece.pose, self.place + GRIP * self.side, lift)
            yield
        piece.pose, piece.moving = moved_to(piece.pose, to), False

    def holding(self, pieces: list[Piece], move: Script) -> Script:
        """Makes a move, and takes these dice along."""
        was, blur = self.place, self._world.shutter / self._world.tick
        for _ in move:
            step, was = self.place - was, self.place
            for piece in pieces:
                centre = piece.pose.centre + np.array([step.real, step.imag, 0])
                piece.pose = replace(piece.pose, centre=centre, smear=(step.real * blur, step.imag * blur))
                piece.moving = True
            yield

    def bring(
        self, pieces: list[Piece], to: complex, seconds: float, height: float, behind: complex
    ) -> Script:
        """Brings new dice in under a closed hand. They end in the poses that they have now."""
        poses, back = [piece.pose for piece in pieces], self.place - to
        for piece in pieces:
            piece.pose = replace(piece.pose, centre=piece.pose.centre + np.array([back.real, back.imag, 0]))
        self._world.pieces += pieces
        yield from self.holding(pieces, self.move(to, seconds, 0.85, height, behind))
        for piece, pose in zip(pieces, poses, strict=True):
            piece.pose, piece.moving = pose, False

    def leave(self, seconds: float = 0.3, curl: float = 0.7) -> Script:
        yield from self.move(self._home, seconds, curl, height=2.5)
        self._world.hands.pop(self._name, None)


def fly(world: World, flights: dict[Piece, Flight]) -> Script:
    """Starts these flights at once, and gives the script that plays them."""
    for piece, flight in flights.items():
        piece.flight, piece.moving = flight, True
    return _flying(world, flights)


def _flying(world: World, flights: dict[Piece, Flight]) -> Script:
    seconds, shutter = -world.tick * world.rng.random() / 2, world.shutter
    while flights:
        seconds += world.tick
        for piece, flight in flights.items():
            piece.pose = flight.at(seconds, shutter)
            early, late = (flight.at(seconds + share * shutter, shutter / 2) for share in (-0.3, 0.3))
            # A die that is waiting to be hit is drawn as lying there.
            piece.moving = piece.pose is not flight.rest and abs(piece.place - flight.places[0]) > 0.01
            piece.blur = (early, late) if piece.moving and degrees_between(early, late) > BLURS else ()
            piece.flight = None if piece.pose is flight.rest else flight
        flights = {piece: flight for piece, flight in flights.items() if piece.flight}
        yield


def pick_up(world: World, pieces: list[Piece], *, stay: bool = False) -> Script:
    if not pieces:
        return
    arm = Arm(world)
    while pieces:
        piece = min(pieces, key=lambda each: abs(each.place - arm.place) - each.pose.centre[2] * 9)
        yield from arm.reach(piece.place)
        pieces.remove(piece)
        world.pieces.remove(piece)
    if not stay:
        yield from arm.leave()


def scoop(world: World, pieces: list[Piece], *, stay: bool = False) -> Script:
    """Gather dice under the fingers, where they still show, and brush aside others that are in the way."""
    arm, held = Arm(world), list[Piece]()
    for piece in sorted(pieces, key=lambda each: -abs(each.place - arm.place)):
        to = piece.place - world.rng.uniform(0.3, 1.5) * arm.side
        yield from arm.holding(
            held, arm.move(to, 0.12 + 0.02 * abs(to - arm.place), world.rng.uniform(0.3, 0.8))
        )
        held.append(piece)
        piece.cause = Cause.HANDLED
        for other in world.pieces:
            pushed = other.place + world.rng.uniform(0.3, 1.2) * world.any_direction()
            near = other not in pieces and not other.flight and abs(other.place - piece.place) < 2.5
            if near and world.rng.random() < BRUSHES and world.is_free(pushed, other):
                world.meanwhile.append(_push(world, other, pushed, 0.15, Cause.HANDLED))
    yield from arm.holding(held, arm.move(arm.place + 2 * arm.side, 0.2, curl=0.95, height=2.5))
    world.pieces[:] = [piece for piece in world.pieces if piece not in held]
    if not stay:
        yield from arm.leave()


def _push(world: World, piece: Piece, to: complex, seconds: float, cause: Cause) -> Script:
    rotation = turn(UP, world.rng.normal(0, 20) * abs(to - piece.place)) @ piece.pose.rotation
    piece.cause = cause
    return fly(
        world, {piece: guided(piece.pose, replace(moved_to(piece.pose, to), rotation=rotation), seconds)}
    )


def slide(world: World, pieces: list[Piece], *, far: bool, stay: bool = False) -> Script:
    arm = Arm(world)
    wall = arm.side * 1j * (world.walls.reach(arm.side * 1j) - 1)
    for piece in pieces:
        to = world.free_place(wall, 1.0, piece) if far else world.free_place(piece.place, 0.7, piece)
        yield from arm.reach(piece.place)
        piece.pose = replace(piece.pose, rotation=turn(UP, world.rng.normal(0, 12)) @ piece.pose.rotation)
        piece.cause = Cause.HANDLED
        yield from arm.carry(piece, to, 0.15 + 0.03 * abs(to - piece.place))
    if not stay:
        yield from arm.leave()


def line_up(world: World, pieces: list[Piece]) -> Script:
    """Push dice into a flush row along the wall beside the player, next to any that are in it already."""
    arm = Arm(world)
    outward = world.walls.facing(arm.side * 1j)
    middle, along = outward * world.walls.reach(outward), outward * 1j * FLUSH
    while not world.look.holds((middle + 2 * along).real, (middle + 2 * along).imag, 0.7):
        middle -= 0.1 * outward
    row = [middle + along * step for step in (0, 1, -1, 2, -2)]
    for piece in pieces:
        others = [other.place for other in world.pieces if other is not piece] + world.coins
        # A die that is not in the row may lie at any angle, and so needs more room.
        free = (s for s in row if all(abs(s - place) > (1 if place in row else 1.25) for place in others))
        to = next(free, None) or world.free_place(middle, 1.0, piece)
        yield from arm.reach(piece.place)
        piece.pose, piece.cause = squared_to(piece.pose, outward), Cause.HANDLED
        yield from arm.carry(piece, to, 0.25 + 0.03 * abs(to - piece.place))
    yield from arm.leave()


def turn_over(world: World, dice: str, piece: Piece, to: Wanted) -> Script:
    """Fingers tip a die over, or two of them turn it where it lies."""
    arm, rng = Arm(world), world.rng
    yield from arm.reach(piece.place + rng.uniform(0, 1.2) * arm.side)
    place = world.free_place(piece.place - rng.uniform(0, 0.8) * arm.side, 0.4, piece)
    piece.cause = Cause.HANDLED
    rests = [world.lying(dice, to._replace(black=piece.shows.black), place) for _ in range(6)]
    rest, seconds = min(rests, key=partial(degrees_between, piece.pose)), rng.uniform(0.15, 0.35)
    finger = arm.move(arm.place + (place - piece.place) * rng.uniform(0.3, 1), seconds)
    for _ in fly(world, {piece: guided(piece.pose, rest, seconds)}):
        next(finger, None)
        yield
    yield from arm.leave()


def clap_down(world: World, dice: str, wanted: list[Wanted]) -> Script:
    """Set a handful down in one brisk movement."""
    arm, rng = Arm(world), world.rng
    middle, pieces = world.free_place(), list[Piece]()
    for each in wanted:
        pieces.append(Piece(world.lying(dice, each, world.free_place(middle, 0.3))))
        world.pieces.append(pieces[-1])
    del world.pieces[-len(pieces) :]
    yield from arm.bring(pieces, middle - rng.uniform(0, 2) * arm.side, rng.uniform(0.2, 0.45), 1.4, arm.side)
    yield from arm.move(arm.place, rng.uniform(0.03, 0.2), curl=0.3)
    yield from arm.leave(rng.uniform(0.2, 0.5), curl=0.2)


def set_down(world: World, dice: str, wanted: list[Wanted]) -> Script:
    arm = Arm(world)
    for each in wanted:
        to = world.free_place()
        yield from arm.reach(to + arm.side)
        piece = Piece(world.lying(dice, each, to + arm.side))
        world.pieces.append(piece)
        yield from arm.carry(piece, to, 0.12, lift=0.3)
    yield from arm.leave()


def cup(world: World, dice: str, wanted: list[Wanted]) -> Script:
    """Slam a cup down, mouth first, and lift it off the dice."""
    arm = Arm(world)
    spots = [0j, *(world.any_direction() * world.rng.uniform(0, 3) for _ in range(40))]
    centre = max(spots, key=lambda spot: min([3.5, *(abs(spot - each.place) for each in world.pieces)]))
    grip = 1.5 * arm.side
    for _ in arm.move(centre + grip, 0.35, height=4):
        world.cup = arm.place - grip, abs(arm.place - grip - centre) / 4
        yield
    start = world.any_direction()
    for number, each in enumerate(wanted):
        place = centre + start * cmath.rect(1.25, number * math.tau / max(5, len(wanted)))
        world.pieces.append(Piece(world.lying(dice, each, place)))
    yield from arm.move(arm.place, 0.5, height=4)
    for _ in arm.leave(0.5):
        world.cup = arm.place - grip, min(3, abs(arm.place - grip - centre))
        yield
    world.cup = None


def pass_over(world: World) -> Script:
    arm = Arm(world, someone(world))
    yield from arm.move(-3 * arm.side - 3j * arm.side, 0.4, curl=0, height=3)
    yield from arm.move(-3 * arm.side + 3j * arm.side, 0.4, curl=0, height=3)
    yield from arm.leave(curl=0)


def cover(world: World, seconds: float) -> Script:
    arm = Arm(world)
    over = world.pieces[-1].place if world.pieces else 0j
    yield from arm.move(over - 4 * arm.side, 0.35, curl=0.3, height=2)
    yield from arm.move(arm.place, seconds, curl=0.3, height=2)
    yield from arm.leave()


def rest_on_rim(world: World, seconds: float) -> Script:
    """An onlooker leans on the tray, and never quite keeps still."""
    arm = Arm(world, replace(someone(world), bearing=world.player.bearing + 110), "onlooker")
    rim = arm.side * (world.walls.reach(arm.side) + 0.9)
    yield from arm.move(rim, 0.3)
    for _ in range(math.ceil(seconds / 0.4)):
        yield from arm.move(rim + 0.2 * world.any_direction(), 0.4, curl=world.rng.uniform(0.4, 0.6))
    yield from arm.leave()


def bump(world: World) -> Script:
    """Every die hops a little way, and keeps its face."""
    push = world.any_direction() * world.rng.uniform(0.3, 0.6)
    for piece in world.pieces:
        to = piece.place + push * world.rng.uniform(0.7, 1)
        if world.is_free(to, piece, room=1.0) and piece.pose.centre[2] < 0.55:
            world.meanwhile.append(_push(world, piece, to, 0.15, Cause.KNOCKED))
    while any(piece.flight for piece in world.pieces):
        yield


def drop_coin(world: World) -> Script:
    arm, place = Arm(world), world.free_place(spread=4)
    yield from arm.reach(place - 2 * arm.side)
    world.coins.append(place)
    yield from arm.leave()


def walk_by(world: World, seconds: float) -> Script:
    for share in world.during(seconds):
        world.shadow = share
        yield
    world.shadow = None
