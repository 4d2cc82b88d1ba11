"""Follows each die backwards from where it lies, to see how it got there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from itertools import combinations
from math import inf
from typing import NamedTuple

from vision.crops import Pyramid
from vision.read import networks
from vision.read.classify import quick_lean
from vision.watch import patches
from vision.watch.assignment import assign, lead
from vision.watch.scan import HELD, IN_PLACE, SAME_PLACE, TOUCHED, Blob, Scan

LYING = 0.86  # likeness of a die to itself at any time since it stopped
TIPPED = 0.45  # between the leans of a die on its way and at rest: one that slides stays within half of this
# In die edges.
HOP = 1.0  # how far a die may be from where it is in the next scan, however soon that is
SPEED = 22.0  # and how much further for each second
ROLL_SHIFT = 0.32  # a face that turns over moves further, and one that is uncovered seems to move less
FACE_REACH, TILTED_FACE_REACH = 0.16, 0.35  # from where the detector puts a die to its top face
ROCK = 0.12  # added to its way by a die that tips and falls back
CLEAR_LEAD = 1.0  # squared, by which one way to pair the blobs of two scans must beat the next
# In seconds.
LONGEST_STEP = 0.15  # scans that are further apart than this had a stillness between them
BLINK = 0.12  # for which the detector may lose a moving die
STANDING = 0.2  # a die that is in one place for so long is not rolling
SPIN = 0.4  # a face that keeps changing on the spot for so long is not being uncovered


class Came(Enum):
    """What the die's own history shows."""

    ROLLING = auto()  # its top face turned over, free of any fingers
    GLIDING = auto()  # it moved free of them, with the same face up
    UNCOVERED = auto()  # a hand or a cup was over its place, and then it lay there
    UNSEEN = auto()  # it was just there: from the start, after a gap, or between one frame and the next


class Lying(NamedTuple):
    """Where an earlier die lay, and when it was first missed there."""

    place: complex
    until: float


@dataclass(frozen=True)
class Approach:
    """How one die came to rest. Times are in seconds."""

    came: Came
    started: float = -inf  # when it was first seen on its way; failing that, when its place was last empty
    stopped: float = -inf  # when it was first seen lying there
    origin: complex | None = None  # the place of an earlier die, if it was followed back to one beyond doubt
    travel: float = 0.0  # how far away it was seen free, in die edges


@dataclass
class _Trail:
    """An approach that is being worked out."""

    place: complex
    first: int  # the first scan in which the die lies there
    filled: int  # the first from which its place is always hidden, or shows something like a die
    steps: list[tuple[Scan, Blob]] = field(default_factory=list)  # latest first
    origin: complex | None = None
    leads: list[Callable[[], float]] = field(default_factory=list)  # how sure each step is; seldom needed
    ended: bool = False

    @property
    def here(self) -> complex:
        return self.steps[-1][1].place if self.steps else self.place


def trace(scans: Sequence[Scan], places: Sequence[complex], earlier: Sequence[Lying]) -> list[Approach]:
    """The approach of the die at each of `places` in the last scan. `earlier` are the dice read before."""
    trails = [_start_trail(scans, place) for place in places]
    scenery = [blob.place for blob in scans[-1].blobs if not _near(places, blob.place, scans[-1].edge)]
    old_places = [each.place for each in earlier]
    elsewhere = [trail for trail in trails if not _near(old_places, trail.place, scans[-1].edge)]
    for index in reversed(range(len(scans) - 1)):
        if moving := [trail for trail in trails if trail.first > index and not trail.ended]:
            taken = scenery + [trail.place for trail in trails if trail.first <= index]
            # A die that was not seen to come may have lain half hidden ever since its place was last empty.
            taken += [trail.place for trail in elsewhere if trail.ended and trail.filled <= index]
            taken += [trail.origin for trail in trails if trail.origin is not None]
            _step_back(moving, scans, index, taken, earlier)
    knocks = any(each.until < inf for each in earlier)  # then it matters which of them slid
    approaches: list[Approach] = []
    for trail in trails:
        rolled = [each.started for each in approaches if each.came is Came.ROLLING and not knocks]
        approaches.append(_approach(trail, scans, rolled))
    return approaches


def _near(places: Sequence[complex], place: complex, edge: float) -> bool:
    return any(abs(other - place) < SAME_PLACE * edge for other in places)


def _first_lying(scans: Sequence[Scan], place: complex) -> int:
    """The first scan from which the die lies as it does at last, whenever it can be seen."""
    first, last = len(scans) - 1, scans[-1]
    for index in reversed(range(first)):
        scan = scans[index]
        if patches.likeness(scan.frame, last.frame, place, last.edge) >= LYING:
            first = index
        elif scan.covered(place) < HELD and not scan.shows_still(place):  # a shadow changes its look alone
            break
    return first


def _start_trail(scans: Sequence[Scan], place: complex) -> _Trail:
    first = filled = _first_lying(scans, place)
    while filled and (scans[filled - 1].covered(place) >= TOUCHED or scans[filled - 1].shows(place)):
        filled -= 1
    return _Trail(place, first, filled)


def _stands(place: complex, scans: Sequence[Scan]) -> bool:
    """Whether a die lies there through these scans, for longer than a camera repeats a frame."""
    shown = [scan.seconds for scan in scans if scan.shows(place, IN_PLACE)]
    return shown[-1] - shown[0] >= STANDING and any(scan.shows_still(place) for scan in scans)


def _step_back(
    trails: list[_Trail], scans: Sequence[Scan], index: int, taken: list[complex], earlier: Sequence[Lying]
) -> None:
    """Finds each trail's die in one scan. `taken` are the places of things that are not moving."""
    scan, after = scans[index], scans[index + 1]
    lying = [each.place for each in earlier if scan.seconds < each.until]
    around = [each for each in scans if abs(each.seconds - scan.seconds) < 2 * STANDING]
    wanted = lying + [trail.here for trail in trails]
    blobs = [
        blob
        for blob in scan.blobs
        if not _near(taken, blob.place, scan.edge)
        and (_near(wanted, blob.place, scan.edge) or not _stands(blob.place, around))
    ]
    reach = 0.0 if after.frame.after_gap else HOP + SPEED * min(after.seconds - scan.seconds, LONGEST_STEP)
    # A die whose place is under a hand may be there yet, so only a blob close by can be taken for it.
    reaches = [min(reach, HOP) if scan.covered(trail.here) >= HELD else reach for trail in trails]
    costs = [
        [far**2 if (far := abs(blob.place - trail.here) / scan.edge) < most else inf for blob in blobs]
        for trail, most in zip(trails, reaches, strict=True)
    ]
    pairs = assign(costs, reach**2)
    for row, trail in enumerate(trails):
        if row not in pairs:
            seen = trail.steps[-1][0] if trail.steps else scans[trail.first]
            trail.ended = reaches[row] <= HOP or seen.seconds - scan.seconds > BLINK
            continue
        blob = blobs[pairs[row]]
        trail.leads.append(partial(lead, costs, reach**2, row))
        if _near(lying, blob.place, scan.edge):
            trail.origin, trail.ended = blob.place, True
        else:
            trail.steps.append((scan, blob))


def _approach(trail: _Trail, scans: Sequence[Scan], rolled: Sequence[float]) -> Approach:
    """`rolled` is when other dice started to. A die that ran free with them needs no closer look."""
    last, arrived = scans[-1], scans[trail.first]
    if not trail.first:
        return Approach(Came.UNSEEN)
    sure = trail.origin is not None and all(each() >= CLEAR_LEAD for each in trail.leads)
    origin = trail.origin if sure else None
    if free := [(scan, blob.place) for scan, blob in trail.steps if scan.is_free(blob)]:
        started = free[-1][0].seconds
        travel = max(abs(was - trail.place) for _, was in free) / last.edge
        with_others = travel > HOP and any(abs(started - other) < LONGEST_STEP for other in rolled)
        if came := Came.ROLLING if with_others else _free_run(trail, free, last):
            return Approach(came, started, arrived.seconds, origin, travel)
    since = scans[trail.filled : trail.first + 1]
    uncovered = any(scan.covered(trail.place) >= TOUCHED for scan in since) and not arrived.frame.after_gap
    return Approach(Came.UNCOVERED if uncovered else Came.UNSEEN, since[0].seconds, arrived.seconds, origin)


def _free_run(trail: _Trail, free: Sequence[tuple[Scan, complex]], last: Scan) -> Came | None:
    """How a die moved while it was free of any fingers, or None if it did not."""
    alone = [scan.seconds for scan, blob in trail.steps if blob.moving and not scan.covered(blob.place)]
    spun = len(alone) > 2 and alone[0] - alone[-1] >= SPIN
    # The more of a lying die that fingers hide, the further off its middle seems to be.
    went = spun or any(
        abs(was - trail.place) / last.edge > ROLL_SHIFT + scan.covered(was) for scan, was in free
    )
    ways, reach = [], FACE_REACH if went else TILTED_FACE_REACH
    for scan, near in reversed(free):  # the earliest is the likeliest to show another face
        if (
            was := patches.find_face(scan.frame, near, last.frame, trail.place, last.edge, reach)
        ) is not None:
            ways.append((was - trail.place) / last.edge)
        elif went:
            return Came.ROLLING
    # A sliding die goes straight to its place. One that has just turned over tips past it, and rocks back.
    if any(abs(early - late) + abs(late) - abs(early) > ROCK for early, late in combinations(ways, 2)):
        return Came.ROLLING
    # A die that tips on its way may come down on the face that it showed.
    at_rest = _lean(last, trail.place)
    leans = (_lean(scan, was) for scan, was in free)
    if at_rest is not None and any(lean is not None and abs(lean - at_rest) > TIPPED for lean in leans):
        return Came.ROLLING
    return Came.GLIDING if went else None


def _lean(scan: Scan, place: complex) -> complex | None:
    return quick_lean(Pyramid(scan.frame.small), scan.frame.framing.pixel(place), scan.edge, networks.MODELS)
