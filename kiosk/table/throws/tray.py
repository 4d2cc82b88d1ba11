"""What the table remembers of the dice in the tray, and how each reading changes that. Pure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from kiosk.table.throws.snapshots import SAME_PLACE, Snapshot, apart
from vision.reading import Arrival, Die, Doubt, Guess, Origin

MOST_UNSCORED, MOST_OLD, MOST_SORTINGS = 8, 20, 12
OVERLAP = 0.9  # die edges: two dice that both lie on the floor are further apart, even from a slanting camera
FREELY = 20.0  # the odds, for a die that was plainly seen to roll
PUSHED_FLAT = Origin(thrown=0.0, unthrown=1.0)


@dataclass(frozen=True)
class Unscored:
    """A die that may be part of a throw, equal to any other record of its `number`.

    `read` is what counts and `now` is its latest look. `problem` is with the picture that `read` is from.
    """

    number: int
    read: Die = field(compare=False)
    now: Die = field(compare=False)
    origin: Origin = field(compare=False)
    landing: Snapshot = field(compare=False)
    problem: str | None = field(default=None, compare=False)
    lying: bool = field(default=True, compare=False)

    @property
    def rolled(self) -> bool:
        return any(die.track == self.number for die in self.landing.rolled)

    @property
    def is_litter(self) -> bool:
        return self.origin.litter >= 0.5


Dice = tuple[Unscored, ...]


@dataclass(frozen=True)
class OldDie:
    """A die that can no longer be scored. `value` is how it was read when it last could be."""

    value: Die
    now: Die
    roll: int = 0  # the number of the scored roll that it was part of, if any
    trusted: bool = True  # if not, the game may have another value for it


@dataclass(frozen=True)
class KnownDice:
    """`old` has dice that have left too. `landing` is the reading in which the last unscored die came.

    `sortings` are the dice of the last roll that lay in each reading since.
    """

    unscored: Dice = ()
    given_up: Dice = ()  # thrown dice that have been lifted, and can no longer stand
    old: Mapping[int, OldDie] = field(default_factory=dict)
    landing: Snapshot = field(default_factory=Snapshot)
    beside: tuple[OldDie, ...] = ()  # the old dice that lay unmoved in that reading
    sortings: tuple[tuple[Die, ...], ...] = ()
    rolls: int = 0  # how many have been scored
    unfinished: frozenset[int] = frozenset()  # the players say that these dice are not the whole throw

    def after(self, snapshot: Snapshot) -> "KnownDice":
        """The tray with one more reading."""
        # What was only pushed about is settled once anything else happens.
        pushed = [die for die in self.unscored if die.number in die.landing.were and not die.landing.rolled]
        tray = self.without(pushed)
        old, shown = dict(tray.old), {die.track: die for die in snapshot.dice}
        moved = {was: shown[number] for number, was in snapshot.were.items()}
        unscored = [
            _seen_again(die, shown.get(die.now.track) or moved.get(die.now.track), snapshot)
            for die in tray.unscored
        ]
        known = {die.now.track for die in unscored}
        found = {was for was, die in moved.items() if die.track in known}  # so no new die is one of them
        new = [
            Unscored(die.track, die, die, _none_of(found, die.origin), snapshot, snapshot.problem)
            for die in snapshot.dice
            if die.origin and die.track not in known
        ]
        for die in snapshot.dice:
            if not die.origin and die.track not in known:
                was = old.pop(snapshot.were.get(die.track, die.track), None)
                old[die.track] = replace(was, now=die) if was else OldDie(die, die)
        tops = [die for die in unscored if _was_on_top(die, unscored, new)]
        if tops and len(new) == 1 and tops[0].read.doubt is Doubt.STACKED:  # what lay beneath came with it
            new = [replace(new[0], origin=tops[0].origin, landing=tops[0].landing, problem=None)]
        # Good dice may be lifted out while the last one is fetched, or the cocked ones are thrown again.
        goes_on = len(snapshot.new) <= max(1, sum(not die.read.flat for die in unscored))
        given_up = [die for die in unscored if not die.lying and (die in tops or not goes_on)]
        unscored = [die for die in unscored + new if die not in given_up][-MOST_UNSCORED:]
        tray = replace(tray, given_up=(*tray.given_up, *given_up)[-MOST_OLD:])
        lying = [old[die.track] for die in snapshot.dice if die.track in old]
        tray = replace(tray, unscored=tuple(unscored), old=dict(list(old.items())[-MOST_OLD:]))
        if not snapshot.new:
            pushed_dice = (old[was] for was in snapshot.were.values() if was in old)
            left = tuple(die.value for die in (*lying, *pushed_dice) if die.roll == self.rolls)
            tray = replace(tray, sortings=(*tray.sortings, left)[-MOST_SORTINGS:])
        if new or not unscored:
            tray = replace(
                tray, landing=snapshot, beside=tuple(die for die in lying if not die.now.doubt or die.roll)
            )
        return tray

    def without(self, dice: Iterable[Unscored]) -> "KnownDice":
        """These dice become old ones, each as the die that it likeliest was."""
        going, old = list(dice), dict(self.old)
        for die in going:
            was = old.pop(die.landing.were.get(die.number, 0), None)
            old[die.now.track] = replace(was, now=die.now) if was else OldDie(die.read, die.now)
        lying = (
            old[die.now.track]
            for die in going
            if die.lying and not die.is_litter and die.landing is not self.landing
        )
        unscored = tuple(die for die in self.unscored if die not in going)
        return replace(
            self,
            unscored=unscored,
            given_up=self.given_up if unscored else (),
            old=old,
            beside=(*self.beside, *lying),
        )

    def distrusted(self) -> "KnownDice":
        """For a roll that was fixed, typed in or resumed, which the old dice may not show."""
        if not any(die.trusted for die in (*self.old.values(), *self.beside)):
            return self
        old = {number: replace(die, trusted=False) for number, die in self.old.items()}
        return replace(self, old=old, beside=tuple(replace(die, trusted=False) for die in self.beside))

    def scored(self, dice: Dice) -> "KnownDice":
        """These dice were the roll, and every other becomes old."""
        tray = replace(self, unscored=tuple(die for die in self.unscored if die not in dice))
        old = dict(tray.without(tray.unscored).old)
        old |= {die.now.track: OldDie(die.read, die.now, self.rolls + 1) for die in dice}
        return KnownDice(old=old, landing=self.landing, rolls=self.rolls + 1)


def _none_of(numbers: set[int], origin: Origin) -> Origin:
    return origin._replace(earlier=tuple(each for each in origin.earlier if each[0] not in numbers))


def _seen_again(die: Unscored, now: Die | None, snapshot: Snapshot) -> Unscored:
    """A sure reading stands. One in doubt gives way to a better look at the same die, untouched."""
    if now is None:  # a picture that is in doubt may only be hiding it
        return die if snapshot.problem else replace(die, lying=False)
    first, moved = die.read, now.arrival is not Arrival.UNMOVED
    die = replace(die, now=now, lying=True)
    if snapshot.problem or (now.doubt and not die.problem and (first.flat or not now.flat)):
        return die
    if moved and not first.flat and (_was_spinning(now) or _lay_beneath(first, now)):
        return replace(die, read=now)
    if moved and not first.flat:
        return replace(die, read=now, origin=PUSHED_FLAT, landing=replace(snapshot, were={}))
    if die.problem or (first.doubt and not moved and not was_read_two_ways(first)):
        return replace(die, read=now, problem=None, origin=die.origin._replace(litter=0.0))
    if now.face != first.face and not first.doubt:
        # It may have been knocked over by a later die, or have been the top of a stack.
        others = (
            guess._replace(confidence=0.0)
            for guess in first.guesses
            if guess.face not in (first.face, now.face)
        )
        guesses = (Guess(first.face, 0.5), Guess(now.face, 0.5), *others)
        return replace(die, read=replace(first, guesses=guesses, doubt=Doubt.UNCLEAR))
    return die


def _was_spinning(now: Die) -> bool:
    """Whether a die that looked cocked has come down by itself, or was seen to turn over freely."""
    return bool(now.origin and (now.origin.handled < 0.5 or now.origin.thrown > FREELY * now.origin.unthrown))


def _lay_beneath(top: Die, now: Die) -> bool:
    """The die under a lifted one is taken for that one if it shows the same."""
    return top.doubt is Doubt.STACKED and apart(top, now) < OVERLAP / 2


def was_read_two_ways(die: Die) -> bool:
    return [guess.confidence for guess in die.guesses[:2]] == [0.5, 0.5]


def _was_on_top(die: Unscored, dice: list[Unscored], new: list[Unscored]) -> bool:
    """Whether a thrown die has been lifted off another: one that peeped out, or that appears alone there."""
    peeped = (other for other in dice if other.lying and other.landing is die.landing)
    uncovered = len(new) == 1 and apart(die.now, new[0].now) < SAME_PLACE
    return (
        die.rolled
        and not die.lying
        and (uncovered or any(apart(die.read, other.read) < OVERLAP for other in peeped))
    )
