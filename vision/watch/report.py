"""Makes a reading of the tracker's rests: each die with its origin, its track and its arrival."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf, log
from typing import NamedTuple

import numpy as np

from vision.origins import thrown_chance
from vision.read.networks import sigmoid, softmax
from vision.reading import Arrival, Die, Doubt, Guess, Origin
from vision.watch.assignment import assign
from vision.watch.evidence import gather
from vision.watch.origin_model import LITTER, load_weights, logits
from vision.watch.resting import PASSING
from vision.watch.scan import IN_PLACE, TOUCHED, Scan
from vision.watch.tracker import Tracker, has_run
from vision.watch.tracks import Rest

NEGLIGIBLE = 1e-4  # of a die's likelihood
FAINT_LITTER = 0.7  # the least chance that a new thing is litter, if the reader thinks that it may be
SURE_FACE = 0.97
UNWATCHED_ODDS = 0.25  # the most, for a throw, of a die that nobody saw come
SLID_IN = 0.05  # what is left of the chance that a die was not thrown, if it flew in
# Seconds for which a die that seemed to leave may yet come out from under a hand.
REMEMBERED = 1.5
TIPPED = 0.2  # how often a knock tips a die over in play, as a share of how often it does in the films


class Traced(NamedTuple):
    """A new rest's origin, as chances, and the die as it counts."""

    origin: Origin
    die: Die


def candidates(tracker: Tracker) -> tuple[list[Rest], list[Rest]]:
    """The rests that no reading has had, in the order that they began; and those that their dice may be."""
    rests = sorted(tracker.dice + tracker.left, key=lambda rest: rest.since)
    return [rest for rest in rests if not rest.track], [rest for rest in rests if rest.hidden]


def report(tracker: Tracker, scan: Scan, numbers: Iterator[int]) -> tuple[Die, ...]:
    """The dice in the order of their tracks. Their rests are given tracks, from `numbers` for new dice."""
    new, earlier = candidates(tracker)
    traced, moved_on = _trace(new, earlier, scan.edge)
    shown = [
        rest
        for rest in new
        if rest not in moved_on and (rest in tracker.lying or _was_snatched(rest, new, scan))
    ]
    olds = {rest.track: rest for rest in earlier if rest.track}
    kept = _pair_off([traced[rest].origin for rest in shown])
    # With nothing seen of how it came, only its face can say that it is an earlier die.
    kept = {
        at: track for at, track in kept.items() if not shown[at].unwatched or _alike(shown[at], olds[track])
    }
    handful = [traced[rest].origin for index, rest in enumerate(shown) if index not in kept]
    thrown = thrown_chance(origin for origin in handful if origin.litter < 0.5) >= 0.5
    dice = {}
    for index, rest in enumerate(shown):
        rest.turned = traced[rest].die is not rest.die
        (origin, rest.die), old = traced[rest], olds.get(kept.get(index, 0))
        if old:
            moved_on.append(old)
            arrival = (
                Arrival.UNMOVED
                if _alike(rest, old) and abs(old.place - rest.place) < IN_PLACE * scan.edge
                else Arrival.SLID
            )
        elif thrown and origin.litter < 0.5 and (rest.trail.sightings or not rest.unwatched):
            arrival = Arrival.TUMBLED
        else:
            arrival = Arrival.UNKNOWN if rest.unwatched else Arrival.PLACED
        rest.track = old.track if old else next(numbers)
        dice[rest] = replace(_as_it_lies(rest, scan), arrival=arrival, origin=origin)
    tracker.lying = [rest for rest in tracker.lying if rest not in moved_on]
    tracker.left = [
        rest
        for rest in tracker.left
        if rest.track and rest not in moved_on and scan.seconds - rest.emptied < REMEMBERED
    ]
    dice |= {rest: _as_it_lies(rest, scan) for rest in tracker.dice if rest not in dice}
    for rest in dice:
        rest.trail.source, rest.strays = None, ()  # or each rest would keep all before it in memory
    return tuple(sorted(dice.values(), key=lambda die: die.track))


def _trace(
    new: Sequence[Rest], earlier: Sequence[Rest], edge: float
) -> tuple[dict[Rest, Traced], list[Rest]]:
    """Each new rest's origin; and those new rests whose dice have likely gone on to another.

    A die that stopped and then moved again, with no reading between, came as it did the first time.
    """
    traced: dict[Rest, Traced] = {}
    moved_on: list[Rest] = []
    if not new:
        return traced, moved_on
    own, same, by_hand = logits(load_weights(), gather(new, earlier, edge))
    by_hand = sigmoid(by_hand)
    tipped = np.array([[_is_on_another_face(rest, old) for old in earlier] for rest in new], bool)
    same = same + tipped.reshape(same.shape) * np.log(TIPPED + (1 - TIPPED) * by_hand)
    for rest, row, handled in zip(new, softmax(np.hstack([own, same]).astype(float)), by_hand, strict=True):
        assert rest.die
        sums, tracks, die = row[:3].copy(), dict[int, float](), rest.die
        if die.doubt in (Doubt.FAINT, Doubt.UNKNOWN):  # the reader has met more coins and caps than the model
            sums += FAINT_LITTER * (sums.sum() * np.eye(3)[LITTER] - sums)
        if rest.unwatched:
            sums[0] = min(sums[0], UNWATCHED_ODDS * sums[1])
        elif rest.flew_in:  # nobody can slide a die over a wall, or set one down with no hand
            sums[:2] += (1 - SLID_IN) * sums[1] * np.array([1, -1])
        for old, chance, hand in zip(earlier, row[3:].tolist(), handled.tolist(), strict=True):
            if old.track:
                tracks[old.track] = tracks.get(old.track, 0.0) + chance
            elif old in traced and old not in moved_on:
                first = traced[old]
                sums += chance * np.array(first.origin[:3])
                for track, odds in first.origin.earlier:
                    tracks[track] = tracks.get(track, 0.0) + chance * odds
                die = _as_it_landed(die, first.die, chance * hand * first.origin.thrown)
                moved_on += [old] * (chance > 0.5)
        by_a_hand = float(row[3:] @ handled / (row[3:].sum() + NEGLIGIBLE**2))
        likely = tuple((track, odds) for track, odds in tracks.items() if odds > NEGLIGIBLE)
        traced[rest] = Traced(Origin(*sums.tolist())._replace(earlier=likely, handled=by_a_hand), die)
    return traced, moved_on


def _as_it_landed(now: Die, landed: Die, turned: float) -> Die:
    """The face that a thrown die stopped on counts, by the chance that a hand has `turned` it since."""
    if turned < 1 - SURE_FACE or now.face == landed.face:
        return now
    first = dict(landed.guesses)
    mixed = (
        Guess(face, turned * first.get(face, 0.0) + (1 - turned) * chance) for face, chance in now.guesses
    )
    guesses = tuple(sorted(mixed, key=lambda guess: -guess.confidence))
    return replace(now, guesses=guesses, doubt=landed.doubt if turned > SURE_FACE else Doubt.UNCLEAR)


def _pair_off(origins: Sequence[Origin]) -> dict[int, int]:
    """The track that each die keeps, by its index, in the likeliest pairing."""
    tracks = list({track for origin in origins for track, _ in origin.earlier})
    costs = []
    for origin in origins:
        odds, as_new = dict(origin.earlier), sum(origin[:3]) + NEGLIGIBLE**2
        costs.append([log(as_new / odds[track]) if track in odds else inf for track in tracks])
    return {row: tracks[column] for row, column in assign(costs, 0.0).items()}


def _was_snatched(rest: Rest, new: Sequence[Rest], scan: Scan) -> bool:
    """Whether a hand took a die of this throw before it could be given."""
    last = all(other.since < rest.missed for other in new)
    return last and rest.hand_when_missed >= TOUCHED and has_run(rest.trail, rest.place, scan.edge)


def _is_on_another_face(rest: Rest, old: Rest) -> bool:
    return bool(old.die and not old.die.doubt and not _alike(rest, old))


def _alike(one: Rest, other: Rest) -> bool:
    return bool(one.die and other.die and one.die.label == other.die.label)


def _as_it_lies(rest: Rest, scan: Scan) -> Die:
    """At its pixel of this scan, since the camera may have shifted. A lasting blur is just unclear."""
    assert rest.die
    at, doubt = scan.frame.pixel(rest.place), Doubt.UNCLEAR if rest.die.doubt in PASSING else rest.die.doubt
    return replace(rest.die, x=at.real, y=at.imag, doubt=doubt, arrival=Arrival.UNMOVED, track=rest.track)
