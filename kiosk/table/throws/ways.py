"""Weighs every way of matching the unscored dice to a throw that the game allows. Pure, and knows no game.

A way's likelihood is the product of how likely the player was to mean that throw, how well the dice that
are left lying fit it, and what the watcher saw of each die, as part of the throw or as something else.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import reduce
from itertools import accumulate, combinations, pairwise
from math import prod
from operator import or_

from kiosk.rules.state import State
from kiosk.rules.turn import LegalThrow, Meaning
from kiosk.table import faces
from kiosk.table.faces import Token
from kiosk.table.throws.tray import Dice, KnownDice, OldDie, Unscored
from vision.origins import pairings, thrown_likelihood, unthrown_likelihood
from vision.reading import Die, Origin

# How likely each thing is, where an ordinary throw has 1.
MEANINGS = {Meaning.THROW_ON: 1.0, Meaning.BUY: 1.0, Meaning.NEXT_PLAYER: 0.1, Meaning.OTHER_CALL: 0.005}
AFTER_A_PRESS = 0.01  # that the next player threw the very dice that this one had just called for
MISSING = (1.0, 0.015, 0.004)  # no die, one, or more come late, or are hidden or on the floor
MAY_BE_BENEATH = 5.0  # times that, if a die looks a little as if it were on another
MEANT_OTHERWISE = 0.03  # dice are missing, though the player has shown that another throw was meant
# And for each die:
NOT_PICKED_UP = 0.002  # it lies there still, and is not a kept one
SPARE = 0.001  # it was thrown as well
SET_DOWN, PUT_BACK = 0.02, 0.5  # beside the throw: any die, and a kept one
WITH_A_THROW = 0.005  # either of those, in the very reading that shows the throw
TOSSED_BACK = 0.02  # a kept die that seemed to roll, before the throw
GIVEN_UP = 0.2  # it was thrown, lifted, and does not count
MOVED, MOVED_NOT_KEPT = 4.0, 0.05  # an old die that left its place is in the tray still: a kept one, and any
TURNED, STIRRED = 3.0, 0.3  # such a die is passed off as thrown: on another face, and on the same
TOGETHER = 0.7  # seconds between the readings of dice that left the hand as one handful
NEGLIGIBLE = 1e-6  # of the likeliest way


class Flaw(Enum):
    """Why a throw may be offered, but not simply scored."""

    UNROLLED = auto()
    TOO_MANY = auto()
    NOT_PICKED_UP = auto()
    THROWN_TWICE = auto()
    LEFT_OVER = auto()
    UNTRUSTED = auto()
    OTHER_SET = auto()
    COLOURS = auto()


@dataclass(frozen=True)
class Way:
    """These `dice` are the `throw`, or as much of it as has come.

    `strangers` counts the old dice that lie there and are not kept ones.
    """

    throw: LegalThrow
    dice: Dice
    likelihood: float
    flaw: Flaw | None = None
    strangers: int = 0

    @property
    def missing(self) -> int:
        return self.throw.due.count - len(self.dice)


def weigh(tray: KnownDice, state: State, throws: Sequence[LegalThrow]) -> list[Way]:
    """The ways that are not negligible. A set of dice may come several times, with other flaws."""
    sorted_out = [throw for throw in throws if _was_sorted_out(tray, state, throw)]
    ways = [way for throw in throws for way in _ways(tray, state, throw, _prior(state, throw, throws))]
    # Where no press can name a call, the number thrown names it. A die that was lost can still be added.
    choices = () if state.turn.keep_chooses else [throw.due.count for throw in throws if throw.plain]

    def is_meant_otherwise(way: Way) -> bool:
        chosen = len(way.dice) in choices and not any(die.read.only_if_short for die in way.dice)
        return way.missing > 0 and way.throw not in sorted_out and (bool(sorted_out) or chosen)

    ways = [
        replace(way, likelihood=way.likelihood * MEANT_OTHERWISE) if is_meant_otherwise(way) else way
        for way in ways
    ]
    least = NEGLIGIBLE * max((way.likelihood for way in ways), default=0.0)
    return [way for way in ways if way.likelihood > least]


def no_throw(tray: KnownDice, state: State, throws: Sequence[LegalThrow]) -> float:
    """The likelihood that the unscored dice are only old ones, litter, and dice that were set down."""
    aways = (_beside(tray, state, Counter(faces.tokens(throw.kept)))[1] for throw in throws)
    away: Counter[Token] = reduce(or_, aways, Counter())
    earlier = [_earlier(die, tray, state, away, 1.0) for die in tray.unscored]

    def set_down(die: Unscored) -> float:
        sorted_with_others = die.landing.were and away[faces.token(die.read, state)]
        return 0.0 if die.rolled else die.origin.unthrown * (MOVED if sorted_with_others else PUT_BACK)

    alone = [die.origin.litter + set_down(die) for die in tray.unscored]
    return _as_others(pairings(earlier), alone)[-1]


def _prior(state: State, throw: LegalThrow, throws: Sequence[LegalThrow]) -> float:
    prior = MEANINGS[throw.meaning] * throw.weight
    if throw.meaning is Meaning.NEXT_PLAYER and state.turn.called:
        prior *= AFTER_A_PRESS if any(each.plain and each.due == throw.due for each in throws) else 1.0
    return prior


def _was_sorted_out(tray: KnownDice, state: State, throw: LegalThrow) -> bool:
    """Whether just the dice that it keeps were seen lying alone, or just those since thrown."""
    if not (throw.call and state.turn.roll):
        return False
    keeps = Counter(faces.tokens(throw.call.keeps))
    sortings = [_count(left, state) for left in tray.sortings if left]
    gone = not any(die.roll == tray.rolls for die in tray.beside)
    return keeps in sortings or (gone and Counter(faces.tokens(state.turn.roll)) - keeps in sortings)


def _count(dice: Sequence[Die], state: State) -> Counter[Token]:
    return Counter(faces.token(die, state) for die in dice)


def _ways(tray: KnownDice, state: State, throw: LegalThrow, prior: float) -> Iterator[Way]:
    dice, kept = tray.unscored, Counter(faces.tokens(throw.kept))
    strangers, away = _beside(tray, state, kept)
    prior *= NOT_PICKED_UP**strangers
    paired = pairings([_earlier(die, tray, state, away, MOVED_NOT_KEPT) for die in dice])
    harmless = [_harmless(die, tray, state, away) for die in dice]
    clean = _as_others(paired, harmless)
    every = _as_others(paired, [each + _spare(die, tray) for each, die in zip(harmless, dice, strict=True)])
    fair = [thrown_likelihood(die.origin) for die in dice]
    foul = [unthrown_likelihood(die.origin) + _by_hand(die, tray, state, away) for die in dice]
    handful = list(accumulate((b.landing.at - a.landing.at > TOGETHER for a, b in pairwise(dice)), initial=0))
    usable = [at for at, die in enumerate(dice) if die.lying or die.read.flat]
    for size in range(1, min(throw.due.count, len(usable)) + 1):
        for chosen in combinations(usable, size):
            others = len(clean) - 1 - sum(1 << at for at in chosen)
            part = tuple(dice[at] for at in chosen)
            if size == throw.due.count and {die.number for die in part} == tray.unfinished:
                continue
            # Each handful that landed by itself has to have been thrown.
            handfuls: dict[int, tuple[float, float]] = {}
            for at in chosen:
                so_far = handfuls.get(handful[at], (1.0, 1.0))
                handfuls[handful[at]] = so_far[0] * fair[at], so_far[1] * foul[at]
            thrown = prod(yes for yes, _ in handfuls.values())
            set_down = prod(no for _, no in handfuls.values())
            late = sum(die.landing is not part[0].landing for die in part)
            absent, tardy = (
                MISSING[min(count, len(MISSING) - 1)] for count in (throw.due.count - size, late)
            )
            if size < throw.due.count and any(die.read.only_if_short for die in part):
                absent *= MAY_BE_BENEATH
            unthrown = prod(map(sum, handfuls.values())) - thrown - set_down
            if size == throw.due.count:  # dice are set down at any pace, and do not await more
                unthrown += set_down / tardy
            weight, flaw = prior * absent * tardy, Flaw.NOT_PICKED_UP if strangers else None
            yield Way(throw, part, weight * thrown * clean[others], flaw, strangers)
            yield Way(throw, part, weight * unthrown * every[others], Flaw.UNROLLED, strangers)
            yield Way(
                throw, part, weight * thrown * (every[others] - clean[others]), Flaw.TOO_MANY, strangers
            )


def _earlier(
    die: Unscored, tray: KnownDice, state: State, away: Counter[Token], not_kept: float
) -> dict[int, float]:
    """The likelihood of a die as each old one. `away` are the kept dice that do not lie where they did."""
    olds = ((number, odds, tray.old.get(number)) for number, odds in die.origin.earlier)
    return {
        number: odds * (MOVED if old and _may_be_kept(old, state, away) else not_kept)
        for number, odds, old in olds
    }


def _beside(tray: KnownDice, state: State, kept: Counter[Token]) -> tuple[int, Counter[Token]]:
    """How many old dice lie there that are not kept ones, and which kept ones do not lie there."""
    away, strangers = Counter(kept), []
    for die in sorted(tray.beside, key=lambda die: not die.trusted):
        token = next(
            (each for each in (*_tokens(die, state), *([] if die.trusted else away)) if away[each]), None
        )
        if token:
            away[token] -= 1
        else:
            strangers.append(faces.token(die.now, state))
    # A kept die that was knocked over and a thrown one that shows the same may be taken for each other.
    tipped = [
        die.now for die in tray.old.values() if die.now.face != die.value.face and die not in tray.beside
    ]
    excused = min(away.total(), (Counter(strangers) & _count(tipped, state)).total())
    return len(strangers) - excused, +away


def _tokens(die: OldDie, state: State) -> tuple[Token, Token]:
    return faces.token(die.value, state), faces.token(die.now, state)


def _may_be_kept(die: OldDie, state: State, away: Counter[Token]) -> bool:
    return (not die.trusted and bool(away)) or any(away[token] for token in _tokens(die, state))


def _harmless(die: Unscored, tray: KnownDice, state: State, away: Counter[Token]) -> float:
    """The likelihood of a die as no part of the throw, nor an old die, and yet nothing to ask about."""
    origin = die.origin
    if not die.lying:
        return origin.litter + origin.unthrown + origin.thrown * (1.0 if die.read.doubt else GIVEN_UP)
    if not away[faces.token(die.read, state)]:
        return origin.litter
    tossed_back = 0.0 if die.landing is tray.landing else TOSSED_BACK
    return origin.litter + origin.unthrown * PUT_BACK * _alone(die) + origin.thrown * tossed_back


def _alone(die: Unscored) -> float:
    """A die that is set down usually has a reading of its own, and does not come with a throw."""
    return WITH_A_THROW if die.landing.rolled else 1.0


def _spare(die: Unscored, tray: KnownDice) -> float:
    """The likelihood of a die as one too many. One that came late is as unlikely as any late die."""
    first = tray.unscored[0]
    late = MISSING[1] if first.rolled and die.landing is not first.landing else 1.0
    return (
        late * (SPARE * die.origin.thrown + SET_DOWN * _alone(die) * die.origin.unthrown)
        if die.lying
        else 0.0
    )


def _by_hand(die: Unscored, tray: KnownDice, state: State, away: Counter[Token]) -> float:
    """The likelihood of a die as one that was due to be thrown, and was only turned or pushed."""
    rivals = [other.origin for other in tray.unscored if other is not die]
    olds = (
        (tray.old.get(number), odds * prod(1 - _share(rival, number) for rival in rivals))
        for number, odds in die.origin.earlier
    )
    return sum(
        odds * (STIRRED if old.now.face == die.read.face else TURNED)
        for old, odds in olds
        if old and not _may_be_kept(old, state, away)
    )


def _share(origin: Origin, number: int) -> float:
    """How far a die, taken by itself, claims to be this earlier one."""
    odds = dict(origin.earlier)
    return odds.get(number, 0.0) / (sum(origin[:3]) + sum(odds.values()))


def _as_others(paired: dict[int, float], alone: Sequence[float]) -> list[float]:
    """For each set of dice, by its bits: the likelihood that each is an earlier die or else `alone`."""
    sums = [paired.get(dice, 0.0) for dice in range(1 << len(alone))]
    for at, likelihood in enumerate(alone):
        for dice in range(len(sums)):
            if dice >> at & 1:
                sums[dice] += likelihood * sums[dice ^ 1 << at]
    return sums
