"""Follows everything like a die forwards, from scan to scan. It decides nothing about how dice came."""

from collections.abc import Sequence
from math import inf

from vision.watch import patches
from vision.watch.assignment import assign
from vision.watch.looks import look_at
from vision.watch.scan import HELD, IN_PLACE, SAME_PLACE, TOUCHED, Blob, Scan
from vision.watch.tracks import Rest, Sighting, Trail

LYING = 0.86  # likeness of a die to itself at any time since it stopped
REAPPEARED = 0.95  # and to one that was missed. Another face in its place may pass for lying there
TILTED = 0.4  # between two leans of one die: it has surely turned over
# In die edges.
OWN_PLACE = 0.55  # a blob so near a lying die is that die
HOP, SPEED = 1.0, 24.0  # how far a die may be from where it was expected: at once, and for each second
STRIKING = 3.0  # from a lying die to a moving one that may have hit it
RUN = 0.5  # a die that has gone so far, free of the fingers, may have been thrown
MOMENTUM = 0.6  # the share of its last step that a die is expected to go again
# In seconds.
LONGEST_STEP = 0.14  # scans that are further apart had a stillness between them
BLINK, UNDER_HAND = 0.15, 0.7  # for which the detector may lose a moving die, and a hand may hide one
SETTLED = 0.12  # a die that lies for less has only paused on its way
STRAYS = 1.2  # for which a lost trail may bear on a die that comes to rest
MOST_SIGHTINGS, MOST_LEFT = 40, 12


class Tracker:
    """`lying` are the rests whose places have not been seen empty, and `left` dice whose places have."""

    def __init__(self) -> None:
        self.lying: list[Rest] = []
        self.left: list[Rest] = []
        self.trails: list[Trail] = []
        self.strays: list[Sighting] = []

    @property
    def dice(self) -> list[Rest]:
        return [rest for rest in self.lying if rest.die]

    def in_view(self, scan: Scan) -> list[Trail]:
        """The trails that this scan, which must be the last that was followed, has a sighting of."""
        return [trail for trail in self.trails if trail.last.seconds == scan.seconds]

    def wants_a_closer_watch(self, scan: Scan) -> bool:
        """Whether most of the dice that run have not been seen to turn over, or one may hit a kept die."""
        running = [trail for trail in self.in_view(scan) if _is_running(trail, scan.edge)]
        kept = [rest.place for rest in self.dice if rest.track]
        near = any(abs(trail.last.place - at) < STRIKING * scan.edge for trail in running for at in kept)
        return near or 2 * sum(map(has_tilted, self.trails)) < len(running)

    def follow(self, scan: Scan) -> None:
        for rest in list(self.lying):
            self._check(rest, scan)
        for rest in list(self.left):
            if self._never_left(rest, scan):
                self.left.remove(rest)
                self.lying.append(rest)
                rest.emptied = rest.hand_left = inf
                self._check(rest, scan)
            elif not scan.reached_in:
                rest.hand_left = min(rest.hand_left, scan.seconds)
        seen = [rest.place for rest in self.lying if not rest.hidden]
        blobs = [
            blob for blob in scan.blobs if all(abs(blob.place - at) > OWN_PLACE * scan.edge for at in seen)
        ]
        self._extend(blobs, scan)

    def begin(self, rest: Rest, edge: float) -> None:
        """Takes a new rest in place of its trail, and of any rest that it lies on."""
        for other in [other for other in self.lying if abs(other.place - rest.place) < OWN_PLACE * edge]:
            self.end(other, rest.frame.seconds)
        self.drop(rest.trail)
        self.lying.append(rest)

    def drop(self, trail: Trail) -> None:
        self.trails = [other for other in self.trails if other is not trail]

    def end(self, rest: Rest, seconds: float) -> None:
        self.lying.remove(rest)
        rest.missed, rest.emptied = min(rest.missed, seconds), seconds
        if not _only_paused(rest):
            self.left = [*self.left, rest][-MOST_LEFT:]

    def _never_left(self, rest: Rest, scan: Scan) -> bool:
        """Whether it lies just as it did. Fingers that are not found as a hand make a place seem empty."""
        near = OWN_PLACE * scan.edge
        if not scan.shows(rest.place, IN_PLACE) or any(
            abs(each.place - rest.place) < near for each in self.lying
        ):
            return False
        arriving = (each for each in self.trails if abs(each.last.place - rest.place) < 2 * near)
        rolled_back = any(
            has_tilted(each) or sum(one.bold and one.moving for one in each.sightings) > 1
            for each in arriving
        )
        return (
            not rolled_back and patches.likeness(rest.frame, scan.frame, rest.place, scan.edge) >= REAPPEARED
        )

    def _check(self, rest: Rest, scan: Scan) -> None:
        slack = max(1, round(IN_PLACE * scan.edge))
        if patches.likeness(rest.frame, scan.frame, rest.place, scan.edge, slack) >= (
            REAPPEARED if rest.hidden else LYING
        ):
            if rest.hidden:
                self.trails = [trail for trail in self.trails if not _is_back(trail, rest, scan)]
                for trail in self.trails:  # whatever seemed to set off from here was only passing
                    trail.source = None if trail.source is rest else trail.source
            rest.seen, rest.missed = scan.seconds, inf
            return
        near_hand = scan.covered(rest.place)
        if not rest.hidden:
            rest.missed, rest.hand_when_missed = scan.seconds, near_hand
            rest.struck = any(
                blob.moving and abs(blob.place - rest.place) < STRIKING * scan.edge for blob in scan.blobs
            )
            start = Sighting(rest.seen, rest.place, True, False, near_hand, 0.0)
            paused = _only_paused(rest)
            self.trails.append(
                Trail([*rest.trail.sightings * paused, start], rest.trail.source if paused else rest)
            )
        # While a hand is in the tray, anything dark may be part of it.
        in_view = near_hand < TOUCHED and not (scan.reached_in and scan.is_dark(rest.place))
        if not rest.die or (in_view and not scan.shows(rest.place, SAME_PLACE)):
            self.end(rest, scan.seconds)

    def _extend(self, blobs: Sequence[Blob], scan: Scan) -> None:
        """Gives each blob to the trail that best expects it, or else to a new one."""
        pairs = assign([[_cost(trail, blob, scan) for blob in blobs] for trail in self.trails], 1.0)
        owners = {column: self.trails[row] for row, column in pairs.items()}
        lost = [trail for row, trail in enumerate(self.trails) if row not in pairs and _is_lost(trail, scan)]
        strays = [*self.strays, *(one for trail in lost for one in trail.sightings if one.look)]
        self.strays = [one for one in strays if scan.seconds - one.seconds < STRAYS]
        trails = [owners.get(column) or Trail([]) for column in range(len(blobs))]
        self.trails = [trail for trail in self.trails if trail not in lost]
        self.trails += [trail for trail in trails if not trail.sightings]
        sightings = [
            Sighting(scan.seconds, *blob, scan.covered(blob.place), scan.covered(blob.place, 1))
            for blob in blobs
        ]
        wanted = [one for one, trail in zip(sightings, trails, strict=True) if _is_worth_a_look(one, trail)]
        looks = dict(zip(wanted, look_at(scan.frame, [one.place for one in wanted], scan.edge), strict=True))
        for one, trail in zip(sightings, trails, strict=True):
            trail.sightings[:] = [*trail.sightings[-MOST_SIGHTINGS:], one._replace(look=looks.get(one))]


def has_run(trail: Trail, place: complex, edge: float) -> bool:
    """Whether it was seen on its way to this place, free of the fingers."""
    return any(
        one.moving and one.near_hand < HELD and abs(one.place - place) > RUN * edge for one in trail.sightings
    )


def has_tilted(trail: Trail) -> bool:
    """Whether its looks so far leave no doubt that it turns over, so that more would add little."""
    clear = [one.look for one in trail.sightings if one.look and one.bold and one.near_hand < TOUCHED]
    leans = [look.lean for look in clear if look.not_a_die < 0.5]
    return sum(any(abs(lean - other) > TILTED for other in leans) for lean in leans) > 1


def _is_running(trail: Trail, edge: float) -> bool:
    """Whether it is on its way, free of the fingers. A passing shadow stirs a die's place, and no more."""
    *before, last = trail.sightings
    stepped = not before or abs(before[-1].place - last.place) > IN_PLACE * edge
    return last.bold and last.moving and last.near_hand < HELD and stepped


def _is_worth_a_look(sighting: Sighting, trail: Trail) -> bool:
    may_be_a_die = sighting.near_hand < (1.5 * HELD if sighting.bold else TOUCHED)
    return sighting.moving and may_be_a_die and not has_tilted(trail)


def _only_paused(rest: Rest) -> bool:
    """Whether it was brief, or in doubt as a spinning die is, so that its trail goes on."""
    if rest.die is None:
        return True
    return not rest.track and (rest.seen - rest.since < SETTLED or rest.die.doubt is not None)


def _is_back(trail: Trail, rest: Rest, scan: Scan) -> bool:
    return abs(trail.last.place - rest.place) < OWN_PLACE * scan.edge and not trail.last.look


def _expected(trail: Trail, seconds: float) -> complex:
    last = trail.last
    if len(trail.sightings) < 2 or not last.moving:
        return last.place
    before = trail.sightings[-2]
    steps = min(seconds - last.seconds, LONGEST_STEP) / max(last.seconds - before.seconds, 0.01)
    return last.place + (last.place - before.place) * MOMENTUM * min(steps, 2.0)


def _cost(trail: Trail, blob: Blob, scan: Scan) -> float:
    """The square of how far the blob is from where it was expected, as a share of the most that it can be."""
    reach = HOP + SPEED * min(scan.seconds - trail.last.seconds, LONGEST_STEP)
    if scan.frame.after_gap or (not trail.last.moving and scan.covered(trail.last.place) >= HELD):
        reach = HOP  # it may be there yet, under the hand
    off = abs(blob.place - _expected(trail, scan.seconds)) / scan.edge / reach
    return off**2 if off < 1 else inf


def _is_lost(trail: Trail, scan: Scan) -> bool:
    hidden = scan.covered(_expected(trail, scan.seconds)) >= TOUCHED
    return scan.frame.after_gap or scan.seconds - trail.last.seconds > (UNDER_HAND if hidden else BLINK)
