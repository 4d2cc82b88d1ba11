"""What the next reading does to dice that are still unscored. Pure."""

from collections import Counter
from dataclasses import replace

from kiosk.table import faces
from kiosk.table.throws.account import Snapshot
from kiosk.table.throws.evidence import UNDERNEATH, Dice, apart, as_shown, without
from kiosk.table.throws.fit import Fit
from kiosk.table.throws.verdict import Kind, Verdict
from vision.reading import Arrival


def must_wait(fit: Fit, verdict: Verdict, snapshot: Snapshot) -> bool:
    """Whether its dice are a later throw, to be held until the verdict is answered."""
    if not snapshot.new:
        return False
    rolled = tuple(die for die in as_shown(snapshot) if die.rolled)
    lifted = tuple(die for die in verdict.dice if die.track not in snapshot.tracks)
    if verdict.kind is Kind.OFFER:
        # The player has gone on as if the offer had been counted.
        return bool(lifted) and not fit.fitting(rolled) and _could_follow(fit, verdict, rolled)
    if verdict.kind in (Kind.WHICH_CALL, Kind.FACE) and not lifted:
        return not (rolled and fit.with_room(tuple(die for die in verdict.dice if not die.faint) + rolled))
    if verdict.kind is Kind.FACE and len(lifted) == len(rolled) and all(map(fit.face_in_doubt, lifted)):
        return _could_follow(fit, verdict, rolled)
    return verdict.kind.holds


def _could_follow(fit: Fit, verdict: Verdict, rolled: Dice) -> bool:
    """Whether just so many dice would be due, if the verdict's dice were scored as they were read."""
    roll = faces.roll_of(fit.tokens(verdict.dice))
    if not fit.sitting.allows(roll):
        return False
    return any(due.count == len(rolled) for due in fit.sitting.play(roll).state.dues)


def from_cup(fit: Fit) -> Snapshot:
    """`fit.evidence.landing` at a table that uses a cup: dice set down are thrown, unless they look kept."""
    landing = fit.evidence.landing
    placed = tuple(d for d in fit.evidence.dice if d.came is landing and d.read.arrival is Arrival.PLACED)
    if due := fit.due(placed):
        away = Counter(faces.kept_with(due[0].call, fit.state)) - fit.count(fit.evidence.beside)
        thrown = fit.count(placed) != away
    else:
        thrown = not fit.put_back(placed)
    return replace(landing, rolled=landing.rolled | {die.track for die in placed if thrown})


def superseded(fit: Fit) -> Dice:
    """The earlier dice that are no part of one throw with those that have just landed."""
    landing = fit.evidence.landing
    new = tuple(die for die in fit.evidence.dice if die.came is landing)
    earlier = without(fit.evidence.dice, new)
    lying = tuple(die for die in earlier if die.track in landing.tracks)
    standing = tuple(die for die in lying if die.rolled and not die.faint)
    rolled = tuple(die for die in new if die.rolled)
    lifted = without(earlier, lying)
    if standing and (_is_whole(fit, standing + (rolled or new)) or fit.fitting(lying + new)):
        return lifted
    if not fit.fitting(rolled):
        set_aside = _set_aside(fit, lifted, rolled, some_lie=bool(standing))
        if set_aside and fit.with_room(standing + set_aside + rolled):
            return without(lifted, set_aside)
        if fit.with_room(standing + rolled):
            return lifted
    return lifted + tuple(die for die in lying if die.rolled)


def _is_whole(fit: Fit, dice: Dice) -> bool:
    late = fit.as_late(dice)
    return bool(fit.fitting(dice) or (late and late.fitting(late.evidence.dice)))


def _set_aside(fit: Fit, lifted: Dice, rolled: Dice, *, some_lie: bool) -> Dice:
    """Good dice may be lifted out while the last one is fetched, or the cocked ones are thrown again."""
    cocked = sum(die.cocked for die in lifted)
    good = tuple(die for die in lifted if die.rolled and not die.cocked and not fit.face_in_doubt(die))
    # One with a new die just where it lay was the top of a stack that passed for one die.
    good = tuple(die for die in good if all(apart(die.now, new.now) >= UNDERNEATH for new in rolled))
    return good if 0 < len(rolled) <= (cocked or some_lie) else ()


def abandoned(fit: Fit) -> bool:
    """Whether every unscored die has been picked up, with no cocked one due to come back."""
    dice = fit.evidence.dice
    awaited = len(dice) > 1 and any(die.rolled and die.cocked for die in dice)
    return bool(dice) and not awaited and not any(die.lying and not die.faint for die in dice)
