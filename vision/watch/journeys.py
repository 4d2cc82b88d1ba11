"""Reads from the glimpses how a die came to a place, and how one left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from math import inf

from vision.watch import pixels
from vision.watch.glimpse import SAME_PLACE, Glimpse, any_within

LAST_ROLL = 0.3  # s: a thrown die is seen rolling no longer than this before it reaches its place
WHOLE_ROLL = 0.6  # s before it reaches its place in which sightings count
HIDDEN_ROLL = 2.5  # s for which a thrown die may lie under a hand before it is first seen
BLINK = 0.15  # s for which the detector may lose a die
LEAP = 3.0  # die edges that a knocked die may go between two glimpses
SETTLING = 0.22  # die edges: more than the detector is ever out by
GLIDE = 1.2  # die edges in which a rolling die must change its face
CLEAR_LEAD = 1.0  # in squared die edges: by so much one way to pair spots must beat the next


@dataclass(frozen=True)
class Coming:
    bare: float  # until when its place was seen to be empty
    rolling: tuple[float, ...]  # when dice were seen rolling on the way, if it was thrown
    clear: float  # when it was first seen there with no hand near
    loose: bool  # it was still on the move, if only just, when the hand had left it
    sudden: bool  # it came in a gap, or between one frame and the next with nothing else to see


@dataclass(frozen=True)
class Going:
    """A die was first missed at `seconds`. If nobody took it, it was followed to `end`."""

    seconds: float
    handled: bool
    end: complex | None = None
    certain: bool = False


def coming(glimpses: Sequence[Glimpse], place: complex, edge: float, resting: list[complex]) -> Coming:
    """`resting` is where dice lie now: a spot there was not rolling, however it flickered."""
    start = len(glimpses) - 1
    while start > 0 and not glimpses[start - 1].bare(place, edge):
        start -= 1
    before, since = glimpses[:start], glimpses[start:]
    # A place stays as it was glimpsed until the next glimpse.
    bare = since[0].seconds if before else -inf
    shown = [glimpse for glimpse in since if glimpse.shows(place, edge)] or [since[-1]]
    clear = next((glimpse for glimpse in shown if not glimpse.hides(place)), since[-1]).seconds
    rolling = _wandering(before, place, edge) + [
        after.seconds
        for glimpse, after in pairwise(glimpses)
        if max(bare - WHOLE_ROLL, clear - HIDDEN_ROLL) <= after.seconds <= clear + WHOLE_ROLL
        for spot in glimpse.rolling
        if not any_within(resting, spot, SAME_PLACE * edge)
    ]
    between = [glimpse for glimpse in since if glimpse.seconds <= clear]
    handled = any(glimpse.hides(place) for glimpse in [*before[-1:], *between])
    thrown = (
        len(set(rolling)) >= (2 if handled else 1)
        and max(rolling) >= bare - LAST_ROLL
        and min(rolling) <= min(shown[0].seconds + BLINK, clear) + LAST_ROLL
    )
    approached = any(glimpse.busy or glimpse.reached_into for glimpse in before[-2:])
    sudden = any(glimpse.after_gap for glimpse in between) or not (handled or approached)
    loose = any(
        SETTLING * edge < abs(spot - place) < edge and min(resting, key=lambda r: abs(r - spot)) == place
        for glimpse in glimpses
        if bare - LAST_ROLL <= glimpse.seconds <= clear + BLINK
        for spot in glimpse.stirring
        if spot in glimpse.bold
    )
    return Coming(bare, tuple(sorted(rolling)) if thrown else (), clear, loose and handled, sudden)


def _wandering(glimpses: Sequence[Glimpse], place: complex, edge: float) -> list[float]:
    """When a die crept or spun towards its place with no hand near, if it came from a way off."""
    times, here = [], place
    for glimpse in reversed(glimpses):
        step = min(glimpse.stirring, key=lambda spot: abs(spot - here), default=None)
        if step is not None and abs(step - here) < edge:
            here = step
            times.append(glimpse.seconds)
        elif (
            not glimpse.shows(here, edge)
            or glimpse.hides(here)
            or (times and times[-1] - glimpse.seconds > BLINK)
        ):
            break
        if abs(here - place) > edge:
            return times
    return []


def glide(glimpses: Sequence[Glimpse], place: complex, edge: float) -> float | None:
    """How well a die kept one face up on the last of its way, up to 1. None if too little was seen."""
    later, here, scores = glimpses[-1], place, []
    for glimpse in reversed(glimpses[:-1]):
        was, _ = _next_place(here, later.spots, glimpse.spots, edge)
        if was is None or glimpse.small is None or later.small is None or glimpse.hides(was):
            break
        if abs(was - here) > 0.15 * edge:
            scores.append(pixels.same_face(glimpse.small, was, later.small, here, edge))
            later, here = glimpse, was
        if abs(here - place) > GLIDE * edge:
            break
    return min(scores) if abs(here - place) > SAME_PLACE * edge else None


def absence(glimpses: Sequence[Glimpse], place: complex, edge: float) -> float:
    """For how many seconds a place was seen to be bare."""
    return sum(after.seconds - each.seconds for each, after in pairwise(glimpses) if each.bare(place, edge))


def going(glimpses: Sequence[Glimpse], place: complex, edge: float) -> Going:
    """The first of the `glimpses` is that of the reading in which the die lay at `place`."""
    left = len(glimpses) - 1
    for index in range(1, len(glimpses)):
        # One glimpse without it may be the detector's blink.
        if glimpses[index].bare(place, edge) and not _stays(glimpses[index + 1 : index + 3], place, edge):
            left = index
            break
    shown = [index for index in range(left) if glimpses[index].shows(place, edge)] or [0]
    seconds = glimpses[min(shown[-1] + 1, left)].seconds
    # Another die may have rolled through its place since.
    last = max((index for index in shown if glimpses[index].at_peace(place, edge)), default=0)
    if any(glimpse.after_gap for glimpse in glimpses[last + 1 : left + 1]):
        return Going(seconds, handled=True)
    return _followed(glimpses[last:], place, edge, seconds)


def _stays(glimpses: Sequence[Glimpse], place: complex, edge: float) -> bool:
    return any(any_within(glimpse.spots, place, 0.15 * edge) for glimpse in glimpses)


def _followed(glimpses: Sequence[Glimpse], place: complex, edge: float, seconds: float) -> Going:
    certain, start, last = True, place, glimpses[0]
    for glimpse in glimpses[1:]:
        onward, lead = _next_place(place, last.spots, glimpse.spots, edge)
        if glimpse.hides(place):
            # The throwing hand often hangs over a die as it is struck, without hiding it.
            in_view = onward is not None and onward in glimpse.bold and abs(onward - place) < edge
            if not in_view or glimpse.seconds > seconds + LAST_ROLL:
                return Going(seconds, handled=True)
        if onward is not None:
            calm = glimpse.at_peace(onward, edge)
            certain = certain and (lead >= CLEAR_LEAD or calm)
            place, last = onward, glimpse
            continue
        vanished = abs(place - start) < SAME_PLACE * edge and not any_within(
            glimpse.spots, place, LEAP * edge
        )
        if vanished or glimpse.seconds - max(last.seconds, seconds) > BLINK:
            return Going(seconds, handled=False)
    return Going(seconds, False, place if last is not glimpses[0] else None, certain)


def _next_place(
    place: complex, before: list[complex], after: list[complex], edge: float
) -> tuple[complex | None, float]:
    """Where the spot at `place` went, by the pairing of spots that moves them least, and its lead."""

    def nearest(spots: list[complex]) -> list[complex]:
        return sorted(spots, key=lambda spot: abs(spot - place))[:4]

    def cost(start: complex, end: complex | None) -> float:
        return LEAP**2 if end is None else (abs(end - start) / edge) ** 2

    others = [spot for spot in nearest(before) if SAME_PLACE * edge < abs(spot - place) < 2 * LEAP * edge]
    starts = [place, *others[:3]]
    best: dict[complex | None, float] = {}
    for ends in set(permutations([*nearest(after), *[None] * len(starts)], len(starts))):
        total = sum(map(cost, starts, ends))
        best[ends[0]] = min(total, best.get(ends[0], inf))
    ranked = sorted(best, key=best.__getitem__)
    # The further the die went, the less the shortest way proves.
    return ranked[0], best[ranked[1]] - best[ranked[0]] - cost(place, ranked[0]) if len(ranked) > 1 else inf
