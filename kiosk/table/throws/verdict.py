"""The one decision: adds up the ways that come to the same thing, and scores, waits, offers or asks. Pure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from kiosk.rules import Sitting
from kiosk.rules.moves import Roll, Undo
from kiosk.rules.throws import legal_throws
from kiosk.rules.turn import LegalThrow, Meaning
from kiosk.table import asides, faces
from kiosk.table.faces import Token
from kiosk.table.throws.rolls import rolls_shown
from kiosk.table.throws.tray import Dice, KnownDice
from kiosk.table.throws.ways import MISSING, Flaw, Way, no_throw, weigh
from vision.reading import Doubt, Origin

SURE = 0.98  # the chance of one move, above which it is scored
UNFINISHED = 0.8  # the chance that more dice are to come, above which the table waits for them
WORTH_OFFERING = 0.2  # the chance of a throw, above which it is not passed over in silence
WORTH_ASKING = 0.02  # the least chance of a throw, or of whose it is, that a press may not pass over
MOST_OUTCOMES, LEAST_CHANCE = 6, 1e-4
MOST_WAYS = 40
# In seconds.
LATE = 120.0  # to find a die on the floor, while the dice that were scored without it lie untouched
LET_GO = 2.0  # the same for more than two dice: after this they are kept ones, tossed back
DRIBBLE = 4.0  # from the first die of a handful that is let go one at a time, to the last


class Kind(Enum):
    NOTHING = auto()
    THROW = auto()  # it is scored
    WAIT = auto()  # for a die that is missing or cocked
    OFFER = auto()  # a press counts it, and throwing properly replaces it
    QUESTION = auto()  # a press has to settle it, and later throws are held


@dataclass(frozen=True)
class Outcome:
    """One thing that the dice may amount to. With `late`, they include the roll that was last scored."""

    throw: LegalThrow
    dice: Dice
    tokens: tuple[Token, ...]
    chance: float = 0.0
    flaw: Flaw | None = None
    strangers: int = 0
    late: bool = False

    @property
    def missing(self) -> int:
        return self.throw.due.count - len(self.dice)

    @property
    def cocked(self) -> Dice:
        return tuple(die for die in self.dice if not die.read.flat)

    @property
    def roll(self) -> Roll:
        return faces.roll_of(self.tokens)

    @property
    def is_the_next_players(self) -> bool:
        return self.throw.meaning is Meaning.NEXT_PLAYER


@dataclass(frozen=True)
class Verdict:
    """`outcomes` are in the order in which to offer them. `thrown` is the chance that dice were thrown."""

    kind: Kind
    outcomes: tuple[Outcome, ...] = ()
    thrown: float = 0.0

    @property
    def likeliest(self) -> Outcome:
        return self.outcomes[0]

    @property
    def dice(self) -> Dice:
        return self.likeliest.dice if self.outcomes else ()

    @property
    def may_be_the_next_players(self) -> bool:
        return sum(each.chance for each in self.outcomes if each.is_the_next_players) >= 2 * WORTH_ASKING


@dataclass(frozen=True)
class ScoredThrow:
    """The dice of a `roll`, and when they landed, in seconds."""

    dice: Dice
    roll: Roll
    at: float
    by_hand: bool  # it took a press


def before_last_roll(sitting: Sitting) -> Sitting:
    return asides.without_latest(sitting)[0].play(Undo())


def decide(tray: KnownDice, sitting: Sitting, scored: ScoredThrow | None = None) -> Verdict:
    """`scored` is the throw that was last scored from the tray, which the dice may be the rest of."""
    if not tray.unscored:
        return Verdict(Kind.NOTHING)
    throws = legal_throws(sitting.state)
    ways = weigh(tray, sitting.state, throws)
    found = [*_outcomes(ways, tray, sitting), *(_late(tray, sitting, scored) if scored else ())]
    # Dice are often gathered and set down for the next player.
    gathered = [each for each in found if each.is_the_next_players and each.flaw is Flaw.UNROLLED]
    # Which call a player prefers has no bearing on whether any dice were thrown.
    weight = max(found, key=lambda each: each.chance).throw.weight if found else 1.0
    nothing = weight * no_throw(tray, sitting.state, throws) + sum(each.chance for each in gathered)
    found = [each for each in found if not (each.is_the_next_players and each.flaw is Flaw.UNROLLED)]
    total = sum(each.chance for each in found)
    if not total:
        return Verdict(Kind.NOTHING)
    thrown = sum(each.chance for each in found if each.flaw is not Flaw.UNROLLED) / (total + nothing)
    outcomes = _added_up(found, total)
    if nothing > total and thrown < WORTH_OFFERING:
        return Verdict(Kind.NOTHING, outcomes, thrown)
    likeliest = outcomes[0]
    if sum(each.chance for each in outcomes if each.missing or each.cocked) >= UNFINISHED:
        return Verdict(Kind.WAIT, outcomes, thrown)
    if whole_first(outcomes)[0].flaw or thrown < 0.5:
        return Verdict(Kind.OFFER, whole_first(outcomes), thrown)
    if likeliest.chance >= SURE and likeliest.throw.plain and not likeliest.late:
        return Verdict(Kind.THROW, outcomes, thrown)
    # A forgotten press is asked about first, so that STAND does what was forgotten.
    forgotten = [each for each in outcomes if each.is_the_next_players and each.chance >= WORTH_ASKING]
    first = [each for each in forgotten if not each.missing and each.tokens == likeliest.tokens][:1]
    return Verdict(
        Kind.QUESTION, whole_first((*first, *(each for each in outcomes if each not in first))), thrown
    )


def whole_first(outcomes: Sequence[Outcome]) -> tuple[Outcome, ...]:
    first = next((each for each in outcomes if not each.missing), outcomes[0])
    return (first, *(each for each in outcomes if each is not first))


def _outcomes(ways: Sequence[Way], tray: KnownDice, sitting: Sitting) -> Iterator[Outcome]:
    """Each way, with each roll that its dice may show. A `chance` is only a likelihood as yet."""
    most = 0.0
    for way in sorted(ways, key=lambda way: -way.likelihood)[:MOST_WAYS]:
        if way.likelihood < LEAST_CHANCE * most:
            return
        flaw = way.flaw or _flaw(way.dice, tray, sitting)
        for shown in rolls_shown([die.read for die in way.dice], way.throw.due, sitting.state):
            most = max(most, way.likelihood * shown.chance)
            its_flaw = Flaw.COLOURS if shown.miscoloured and flaw is not Flaw.UNROLLED else flaw
            yield Outcome(
                way.throw, way.dice, shown.tokens, way.likelihood * shown.chance, its_flaw, way.strangers
            )


def _flaw(dice: Dice, tray: KnownDice, sitting: Sitting) -> Flaw | None:
    """What is wrong with these dice as a throw, that makes it no less likely to be the one meant."""
    if any(die.read.doubt is Doubt.OTHER_SET for die in dice):
        return Flaw.OTHER_SET
    if any(die.problem for die in dice):
        return Flaw.UNTRUSTED
    landings = {die.landing for die in dice}
    lifted = (die for die in (*tray.given_up, *tray.unscored) if die not in dice and not die.lying)
    if any(die.rolled and not die.read.doubt and die.landing in landings for die in lifted):
        return Flaw.THROWN_TWICE
    in_two_goes = dice[-1].landing.at - dice[0].landing.at > DRIBBLE
    return Flaw.LEFT_OVER if in_two_goes and is_stray(dice, sitting) else None


def is_stray(dice: Dice, sitting: Sitting) -> bool:
    """Whether the first of these look like the last player throwing on, after a turn that ended by itself."""
    first, turn = dice[0].landing, sitting.state.turn
    unannounced = not turn.rolls and isinstance(asides.without_latest(sitting)[0].undoable, Roll)
    some_kept = any(not die.origin and not die.doubt for die in first.dice)
    return unannounced and (some_kept or len(first.new) < turn.due.count - 1)


def _late(tray: KnownDice, sitting: Sitting, scored: ScoredThrow) -> Iterator[Outcome]:
    """The roll last scored and the new dice as one throw, if they landed among it and it is untouched."""
    late = sum(die.rolled for die in tray.unscored)
    in_time = tray.landing.at - scored.at <= (LATE if late < len(MISSING) else LET_GO)
    untouched = all(die.now.track in tray.landing.tracks for die in scored.dice)
    if not (late and in_time and untouched and asides.without_latest(sitting)[0].undoable is scored.roll):
        return
    before, theirs = before_last_roll(sitting), {die.now.track for die in scored.dice}
    whole = replace(
        tray,
        unscored=(*(replace(die, origin=Origin(1.0, 0.0)) for die in scored.dice), *tray.unscored),
        beside=tuple(die for die in tray.beside if die.now.track not in theirs),
        sortings=(),
    )
    throws = [each for each in legal_throws(before.state) if each.due.count > len(scored.dice)]
    ways = [way for way in weigh(whole, before.state, throws) if set(scored.dice) < set(way.dice)]
    yield from (replace(outcome, late=True) for outcome in _outcomes(ways, whole, before))


def _added_up(found: Sequence[Outcome], total: float) -> tuple[Outcome, ...]:
    """One for each different move or wait, likeliest first, with the dice and the flaw that weigh most."""
    alike: dict[Hashable, list[Outcome]] = defaultdict(list)
    for each in found:
        roll = (each.missing, len(each.dice)) if each.missing else tuple(sorted(each.tokens))
        alike[each.throw.moves, each.late, roll, bool(each.cocked)].append(each)
    outcomes = []
    for group in alike.values():
        flaws: Counter[Flaw | None] = Counter()
        for each in group:
            flaws[each.flaw] += each.chance  # type: ignore[assignment]
        chance = sum(flaws.values())
        flaw = (
            None
            if flaws[None] > chance / 2
            else max(filter(None, flaws), key=flaws.__getitem__, default=None)
        )
        outcomes.append(replace(max(group, key=lambda each: each.chance), chance=chance / total, flaw=flaw))
    outcomes.sort(key=lambda each: -round(each.chance, 9))
    return tuple(each for each in outcomes[:MOST_OUTCOMES] if each.chance >= LEAST_CHANCE)
