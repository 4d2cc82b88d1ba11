"""Gives the verdict on the unscored dice. Pure.

It settles in turn which dice are the throw, whether they can be read, whether they were thrown fairly,
and which hypothesis they fit. The first of these that is in doubt is the verdict.
"""

from dataclasses import replace
from itertools import combinations

from kiosk.rules.moves import Roll
from kiosk.rules.turn import Meaning
from kiosk.table import asides
from kiosk.table.throws import picks
from kiosk.table.throws.account import Snapshot
from kiosk.table.throws.evidence import Dice, apart, without
from kiosk.table.throws.fit import MOST_ASTRAY, Fit, Fits
from kiosk.table.throws.hypotheses import Hypothesis
from kiosk.table.throws.verdict import Kind, Verdict, Why
from vision.reading import Arrival, Doubt

DRIBBLE_SECONDS = 4.0  # from the first die of a handful that is let go one at a time, to the last
OVERLAP = 0.9  # die edges: two dice that both lie flat are further apart, even from a slanting camera


def match(fit: Fit) -> Verdict:
    return _late_dice(fit) or _which_dice(fit)


def _late_dice(fit: Fit) -> Verdict | None:
    rolled = tuple(die for die in fit.evidence.dice if die.rolled)
    whole = fit.as_late(rolled)
    if whole is None:
        return None
    verdict = _which_dice(whole)
    if verdict.kind in (Kind.THROW, Kind.WHOSE, Kind.WHICH_CALL):
        likeliest = verdict.fits[-1 if verdict.kind is Kind.WHOSE else 0]
        return Verdict(Kind.LATE, verdict.dice, (likeliest,), rolled, late=True)
    if verdict.kind in (Kind.FACE, Kind.COLOUR) and verdict.ringed[0] in _solid(rolled):
        return replace(verdict, late=True)
    return None


# Which dice are the throw


def _which_dice(fit: Fit) -> Verdict:
    dice = fit.evidence.dice
    if not dice:
        return _stirred(fit)
    rolled = _without_litter(fit, tuple(die for die in dice if die.rolled))
    unrolled = tuple(die for die in dice if not die.rolled)
    if any(die.counted for die in rolled) and fit.fitting(rolled):
        return _whole(fit, rolled)
    if fit.evidence.picking and (ways := picks.ways(fit, rolled + unrolled)):
        return Verdict(Kind.PICK, rolled + unrolled, why=Why.TOO_MANY, picks=ways)
    if not rolled:
        return _knocked(fit, unrolled) or _set_down(fit, unrolled)
    if any(die.read.doubt is Doubt.OTHER_SET and not die.said_face for die in rolled):
        return Verdict(Kind.WRONG, rolled, why=Why.OTHER_SET, picks=picks.ways(fit, rolled))
    if verdict := _less_nudged(fit, rolled, unrolled):
        return verdict
    if fit.fitting(rolled + unrolled) and not (fit.fitting(rolled) and _are_kept(fit, rolled, unrolled)):
        return _whole(fit, rolled + unrolled)
    if fits := fit.fitting(rolled):
        # More untraced dice than kept ones are missing, so the throw may be larger than was seen.
        some_thrown = all(len(_untraced(unrolled)) > fit.kept_missing(each) for each in fits)
        return (_knocked(fit, rolled + unrolled) if some_thrown else None) or _whole(fit, rolled)
    if faint := without(rolled, _solid(rolled)):
        return Verdict(Kind.FACE, rolled, ringed=faint[:1])
    thrown = rolled + without(unrolled, _put_back_before(fit, unrolled, rolled[0].came))
    return _whole(fit, thrown) if fit.fitting(thrown) else _knocked(fit, thrown) or _not_whole(fit, rolled)


def _solid(dice: Dice) -> Dice:
    return tuple(die for die in dice if not die.faint)


def _untraced(dice: Dice) -> Dice:
    return tuple(die for die in dice if die.read.arrival is Arrival.UNKNOWN)


def _without_litter(fit: Fit, rolled: Dice) -> Dice:
    solid = _solid(rolled)
    return solid if (fit.fitting(solid) or not solid) and not fit.fitting(rolled) else rolled


def _less_nudged(fit: Fit, rolled: Dice, unrolled: Dice) -> Verdict | None:
    """A kept die that was nudged is still that kept die, though the watcher took it for a new one."""
    for hypothesis in fit.hypotheses:
        nudged = fit.nudged(rolled + unrolled, fit.kept_gone(hypothesis))
        rest = without(rolled, nudged)
        if 0 < len(nudged) <= fit.kept_missing(hypothesis) and hypothesis in fit.due(rest):
            if rest == rolled:
                return _whole(fit, rest) if fit.put_back(without(unrolled, nudged)) else None
            if fit.due(rolled):
                return Verdict(Kind.PICK, rolled, why=Why.KNOCKED, picks=(rest, rolled))
            return None if fit.fitting(rolled) else _whole(fit, rest)
    return None


def _are_kept(fit: Fit, rolled: Dice, unrolled: Dice) -> bool:
    """Whether dice that did not roll are kept ones, though they could also be the rest of the throw."""
    if fit.due(rolled + unrolled) and any(die.came is fit.evidence.landing for die in unrolled):
        return False
    knocked = any(len(unrolled) <= fit.kept_missing(each) for each in fit.due(rolled))
    return fit.put_back(unrolled) or (knocked and fit.some_were_left())


def _put_back_before(fit: Fit, dice: Dice, throw: Snapshot) -> Dice:
    """Those that were set down before a throw began, if they look like kept ones."""
    earlier = tuple(die for die in dice if die.came.at < throw.at)
    return earlier if fit.put_back(earlier) else ()


def _knocked(fit: Fit, dice: Dice) -> Verdict | None:
    """More dice have moved than are due, and as many kept ones are missing from their places."""
    untraced, rolled = _untraced(dice), tuple(die for die in dice if die.rolled)
    moved = rolled + without(untraced, rolled) or dice
    if not rolled and (fit.count(moved) <= fit.count(fit.evidence.gone) if untraced else fit.put_back(dice)):
        return None
    ways = picks.less_knocked(fit, moved)
    if rolled and untraced and len(fit.count(untraced)) == 1 and ways and set(rolled) < set(ways[0]):
        # Whichever of the untraced dice was the kept one, the roll is the same.
        return _whole(fit, tuple(replace(die, rolled=True) for die in ways[0]))
    if not ways:  # a die that stopped under the hand seems to have been set down
        moved, ways = dice, picks.less_knocked(fit, dice)
    return Verdict(Kind.PICK, moved, why=Why.KNOCKED, picks=ways) if ways else None


def _set_down(fit: Fit, dice: Dice) -> Verdict:
    """Nothing was seen to roll, so the most that can happen is an offer."""
    unseen = bool(_untraced(dice))
    why = Why.UNSEEN if unseen else Why.SET_DOWN
    if unseen and len(dice) > MOST_ASTRAY and fit.count(dice) <= fit.count(fit.evidence.gone):
        return Verdict(Kind.NOTHING, dice)  # the old dice, seen afresh after a gap
    for throw in (dice, without(dice, _put_back_before(fit, dice, fit.evidence.landing))):
        if (due := fit.due(throw)) and not fit.crowded(throw):
            return Verdict(Kind.OFFER, throw, due, why=why, picks=(throw,))
    if fit.put_back(dice):
        return Verdict(Kind.NOTHING, dice)
    return Verdict(Kind.NOTHING, dice, why=why, picks=picks.ways(fit, dice) if unseen else ())


def _stirred(fit: Fit) -> Verdict:
    """Offers old dice that were just pushed about: all if half show new faces, or else those that do."""
    evidence = fit.evidence
    slid = tuple(die for die in evidence.beside if die.now.arrival is Arrival.SLID)
    were = {die.track: die.face for die in evidence.before.dice}
    turned = tuple(die for die in slid if die.now.face != were.get(die.track, die.now.face))
    for dice in (slid, turned):  # the others may be kept dice that were in the way
        as_new = replace(fit, evidence=replace(evidence, beside=without(evidence.beside, dice)))
        if 2 * len(turned) >= len(dice) and (due := as_new.due(dice)):
            return Verdict(Kind.OFFER, dice, due, why=Why.SET_DOWN, picks=(dice,))
    return Verdict(Kind.NOTHING)


def _not_whole(fit: Fit, dice: Dice) -> Verdict:
    """Too few dice, too many, or the wrong ones."""
    room = fit.with_room(dice)
    own = [each for each in room if each.meaning in (Meaning.THROW_ON, Meaning.BUY)]
    ways = picks.ways(fit, dice)
    if own:
        likeliest = min(own, key=lambda each: (not fit.picked_up(each), each.due.count))
        ringed = tuple(die for die in dice if die.cocked)
        if likeliest.due == fit.state.dice:
            ringed += fit.evidence.beside
        return Verdict(Kind.SHORT, dice, (likeliest,), ringed, Why.STRAY if _stray(fit, dice) else None, ways)
    lying = tuple(die for die in dice if die.lying)
    if due := fit.due(lying):
        return Verdict(Kind.OFFER, lying, due, why=Why.TAKEN_AWAY, picks=(lying,))
    most = max((h.due.count for h in fit.hypotheses if h.meaning is not Meaning.NEXT_PLAYER), default=0)
    return Verdict(Kind.WRONG, dice, room, why=Why.TOO_MANY if len(dice) > most else Why.NOT_DUE, picks=ways)


def _stray(fit: Fit, dice: Dice) -> bool:
    """Whether the first of these look like the last player throwing on, after a turn that ended by itself."""
    first = dice[0].came
    sitting, _ = asides.without_latest(fit.sitting)
    unannounced = not fit.state.turn.rolls and isinstance(sitting.undoable, Roll)
    some_kept = first.tracks - first.new - first.faint
    return unannounced and (bool(some_kept) or len(first.new) < fit.state.turn.due.count - 1)


# Whether they can be read, and were thrown fairly


def _whole(fit: Fit, dice: Dice) -> Verdict:
    dice = dice if fit.may_be_short(dice) else tuple(die.with_none_beneath() for die in dice)
    fits = fit.fitting(dice)
    if cocked := tuple(die for die in dice if die.cocked) or _overlapping(dice):
        return Verdict(Kind.COCKED, dice, fits, cocked)
    if not all(die.counted for die in dice):
        if any(die.problem for die in dice):
            return Verdict(Kind.UNTRUSTED, dice, fits, picks=(dice,))
        if why := _unfair(fit, dice, fits):
            return Verdict(Kind.OFFER, dice, fits, why=why, picks=(dice,))
    if darkest := _colour_to_ask(fit, dice, fits):
        return Verdict(Kind.COLOUR, dice, fits, darkest)
    if unclear := tuple(filter(fit.face_in_doubt, dice)):
        return Verdict(Kind.FACE, dice, fits, unclear[:1])
    return _which_hypothesis(fit, dice, fits)


def _overlapping(dice: Dice) -> Dice:
    """A faint thing so near a die is that die's side, unless the throw needs it: then one is on the other."""
    # The lower one may come plain when the upper is lifted off.
    faint = {die for die in dice if die.track in die.came.faint and not (die.said_face or die.said_doubt)}
    pairs = (pair for pair in combinations(dice, 2) if faint & set(pair))
    return next((pair for pair in pairs if apart(*(die.read for die in pair)) < OVERLAP), ())


def _unfair(fit: Fit, dice: Dice, fits: Fits) -> Why | None:
    evidence = fit.evidence
    # With no plain hypothesis there is a question to come, and its answer will do.
    if any(each.plain for each in fits) and not all(die.rolled for die in dice):
        return Why.PARTLY_ROLLED
    if fit.crowded(dice):
        return Why.CROWDED
    lay_flat = without(evidence.dropped, _overlapping(evidence.dropped))
    given_up = [die for die in lay_flat if die.rolled and not die.read.doubt]
    if {die.came for die in given_up} & {die.came for die in dice}:
        return Why.THROWN_TWICE
    # Part of an unscored throw was left lying as if kept, so it may only have been nudged by this one.
    parted = {die.came for die in evidence.dropped if die.track not in evidence.before.tracks}
    left = tuple(die for die in evidence.dropped if die in evidence.gone and die.came in parted)
    in_two_goes = _stray(fit, dice) and evidence.landing.at - dice[0].came.at > DRIBBLE_SECONDS
    return Why.LEFT_OVER if in_two_goes or fit.nudged(dice, left) else None


def _colour_to_ask(fit: Fit, dice: Dice, fits: Fits) -> Dice:
    """The darkest die of doubtful colour, unless the dice due leave only the colouring that was read."""
    doubtful = sorted(filter(fit.colour_in_doubt, dice), key=lambda die: -die.read.darkness)
    as_due = {each.due.black for each in fits} == {sum(token.black for token in fit.tokens(dice))}
    forced = len(doubtful) == 1 or not any(token.black for token in fit.tokens(doubtful))
    return () if as_due and forced else tuple(doubtful[:1])


# Which hypothesis they fit


def _which_hypothesis(fit: Fit, dice: Dice, fits: Fits) -> Verdict:
    plain = tuple(each for each in fits if each.plain)
    if fits[-1].meaning is Meaning.NEXT_PLAYER:
        settled = plain and fit.state.turn.called is not None
        return Verdict(Kind.THROW, dice, plain) if settled else Verdict(Kind.WHOSE, dice, fits)
    if fits[0].meaning is Meaning.BUY:
        return Verdict(Kind.BUY, dice, fits)
    if plain:
        return _which_call(fit, dice, plain)
    if any(each.plain and fit.picked_up(each) for each in fit.with_room(dice)):
        return _not_whole(fit, dice)
    return Verdict(Kind.WHICH_CALL, dice, (next(filter(fit.picked_up, fits), fits[0]),))


def _which_call(fit: Fit, dice: Dice, plain: Fits) -> Verdict:
    likely = fit.due(dice) or tuple(each for each in plain if fit.picked_up(each, swapping=True))
    if not likely and not all(die.counted for die in dice):
        return Verdict(Kind.OFFER, dice, plain, why=Why.NOT_PICKED_UP, picks=(dice,))
    likely = (likely or plain)[: 1 if fit.state.dice_make_the_call else None]
    rivals = tuple(each for each in fit.with_room(dice) if _rivals(fit, each, likely[0]))
    open_calls = likely + rivals[:1]
    # The rival keeps fewer dice, and those may only have been the first of several to be lifted.
    seen = tuple(filter(fit.sorted_out, open_calls))
    if len(seen) == 1 and seen[0] in likely:
        open_calls = seen
    return Verdict(Kind.WHICH_CALL if len(open_calls) > 1 else Kind.THROW, dice, open_calls)


def _rivals(fit: Fit, other: Hypothesis, likeliest: Hypothesis) -> bool:
    """Whether the player may as well have meant `other`, and lost a die or two."""
    if not fit.state.turn.keep_chooses:  # the number thrown is the choice, and no press could name another
        return False
    astray = other.due.count - likeliest.due.count
    tempting = other.plain and other.points >= likeliest.points
    return tempting and 0 < astray <= MOST_ASTRAY and fit.picked_up(other)
