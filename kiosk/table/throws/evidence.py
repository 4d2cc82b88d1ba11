"""What an account says of each die. Pure, and knows no game."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import hypot

from kiosk.table.throws.account import (
    Account,
    Counted,
    Denied,
    Fact,
    GivenUp,
    Picking,
    SaidColour,
    SaidDoubt,
    SaidFace,
    Snapshot,
)
from kiosk.table.throws.hypotheses import Deniable
from vision.reading import Arrival, Die, Doubt

UNDERNEATH = 1.2  # die edges: the lower die of a stack lies this near the upper one


@dataclass(frozen=True)
class TrackedDie:
    """One die, equal to any other record of its track. `read` is what counts; `now` is its latest look."""

    track: int
    read: Die = field(compare=False)
    now: Die = field(compare=False)
    came: Snapshot = field(compare=False)  # where it was first seen
    rolled: bool = field(default=False, compare=False)
    faint: bool = field(default=False, compare=False)  # perhaps a coin or a bottle cap
    problem: str | None = field(default=None, compare=False)  # with the picture that `read` is from
    lying: bool = field(default=True, compare=False)
    touched: bool = field(default=False, compare=False)
    two_faces: bool = field(default=False, compare=False)  # it has been read as its first two guesses
    # What the players have said.
    said_face: str | None = field(default=None, compare=False)
    said_black: bool | None = field(default=None, compare=False)
    said_doubt: bool = field(default=False, compare=False)
    wrong_colour: bool = field(default=False, compare=False)
    counted: bool = field(default=False, compare=False)
    dropped: bool = field(default=False, compare=False)

    @property
    def cocked(self) -> bool:
        return not self.read.flat and not self.said_face

    def with_none_beneath(self) -> "TrackedDie":
        """As it reads once every die that is due has been seen."""
        cleared = self.read.only_if_short and not self.said_doubt
        return replace(self, read=replace(self.read, doubt=None)) if cleared else self


Dice = tuple[TrackedDie, ...]


@dataclass(frozen=True)
class ThrowEvidence:
    """The unscored `dice`, and the tray around them as it was at `landing`, when the last of them came."""

    dice: Dice
    landing: Snapshot
    beside: Dice = ()  # the other dice that lay there, as they showed
    gone: Dice = ()  # those that had lain there in the reading before, as they showed
    dropped: Dice = ()  # unscored dice that have been given up
    sortings: tuple[frozenset[int], ...] = ()  # the tracks in each reading since the last roll with no throw
    denied: frozenset[Deniable] = frozenset()
    picking: bool = False
    before: Snapshot = field(default_factory=Snapshot)  # the reading before `landing`


def apart(one: Die, other: Die) -> float:
    """The distance between two dice, in die edges."""
    return hypot(one.x - other.x, one.y - other.y) / max(one.size, 1.0)


def without(dice: Iterable[TrackedDie], others: Iterable[TrackedDie]) -> Dice:
    left_out = set(others)
    return tuple(die for die in dice if die not in left_out)


def as_shown(snapshot: Snapshot) -> Dice:
    """Every die of a snapshot, valued as it shows there."""
    return tuple(
        TrackedDie(
            die.track,
            die,
            die,
            snapshot,
            die.track in snapshot.rolled,
            die.track in snapshot.faint,
            snapshot.problem,
        )
        for die in snapshot.dice
    )


def knocked_by(throw: Dice, landing: Snapshot) -> Dice:
    """The other dice that had moved when a throw landed."""
    return tuple(die for die in without(as_shown(landing), throw) if die.now.arrival is not Arrival.UNMOVED)


@lru_cache(maxsize=4)
def evidence_of(account: Account) -> ThrowEvidence:
    dice: dict[int, TrackedDie] = {}
    snapshots = [Snapshot(), Snapshot()]
    for fact in account:
        if isinstance(fact, Snapshot):
            dice = _after_snapshot(dice, fact)
            snapshots.append(fact)
        else:
            dice = _after_answer(dice, fact)
    unscored = tuple(die for die in dice.values() if not die.dropped)
    at = max((snapshots.index(die.came) for die in unscored), default=len(snapshots) - 1)
    before, landing = snapshots[at - 1], snapshots[at]
    since = account[account.index(landing) :] if landing in account else ()
    return ThrowEvidence(
        unscored,
        landing,
        beside=tuple(die for die in without(as_shown(landing), unscored) if not die.faint),
        gone=tuple(die for die in as_shown(before) if die.track not in landing.tracks and not die.faint),
        dropped=without(dice.values(), unscored),
        sortings=tuple(each.tracks for each in snapshots[: at + 1] if not each.rolled),
        denied=frozenset(fact.meaning for fact in since if isinstance(fact, Denied)),
        picking=Picking() in since,
        before=before,
    )


def _after_snapshot(dice: dict[int, TrackedDie], snapshot: Snapshot) -> dict[int, TrackedDie]:
    shown = {die.track: die for die in as_shown(snapshot)}
    after = dict(dice)
    for track, die in dice.items():
        if track in shown:
            after[track] = _seen_again(die, shown[track])
        elif die.lying and not snapshot.problem:  # a picture that is in doubt may only be hiding it
            after[track] = replace(die, lying=False)
    tops = [
        die
        for track, die in dice.items()
        if die.lying and die.rolled and die.read.doubt is Doubt.STACKED and track not in shown
    ]
    for track, die in shown.items():
        if track in snapshot.new:
            # A die that appears where the top of a stack was lifted off was thrown with it.
            uncovered = len(snapshot.new) == 1 and any(apart(top.now, die.now) < UNDERNEATH for top in tops)
            after[track] = replace(die, rolled=die.rolled or uncovered)
    return after


def _seen_again(die: TrackedDie, look: TrackedDie) -> TrackedDie:
    """A sure reading stands. A doubtful one gives way to a better look."""
    first, now = die.read, look.now
    die = replace(die, now=now, lying=True, touched=die.touched or now.arrival is Arrival.SLID)
    if look.problem or die.said_face or die.said_doubt or die.two_faces:
        return die
    if first.doubt or die.problem:
        if now.doubt and not die.problem and (first.flat or not now.flat):
            return die
        pushed_over = die.touched and (not first.flat or now.face != first.face)
        rolled = die.rolled and not pushed_over
        return replace(die, read=now, problem=None, faint=die.faint and look.faint, rolled=rolled)
    # Turning a die by hand changes nothing, unless the throw goes on and its new face may be the thrown one.
    if now.face != first.face and not now.doubt and (look.came.new or not die.touched):
        guesses = (first.guesses[0], now.guesses[0], *first.guesses[1:])
        return replace(die, read=replace(first, guesses=guesses, doubt=Doubt.UNCLEAR), two_faces=True)
    return die


def _after_answer(dice: dict[int, TrackedDie], fact: Fact) -> dict[int, TrackedDie]:
    match fact:
        case SaidFace(track, face):
            return dice | {track: replace(dice[track], said_face=face, faint=False)}
        case SaidColour(track, black):
            return dice | {track: replace(dice[track], said_black=black, wrong_colour=black is None)}
        case SaidDoubt(track, doubt):
            read = replace(dice[track].read, doubt=doubt)
            return dice | {track: replace(dice[track], read=read, said_doubt=True, faint=False)}
        case GivenUp(tracks):
            return dice | {track: replace(dice[track], dropped=True) for track in tracks}
        case Counted(tracks, shown):
            known = {die.track: die for die in (*as_shown(shown), *dice.values()) if not die.dropped}
            others = {track: die for track, die in dice.items() if track not in tracks}
            return others | {track: replace(known[track], rolled=True, counted=True) for track in tracks}
    return dice
