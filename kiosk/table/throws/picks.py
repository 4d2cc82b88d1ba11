"""The sets of dice that the players could say are the throw, when the tray does not show it. Pure."""

from collections.abc import Iterable
from itertools import combinations

from kiosk.rules.turn import Meaning
from kiosk.table.faces import Token
from kiosk.table.throws.evidence import Dice, without
from kiosk.table.throws.fit import Fit
from kiosk.table.throws.hypotheses import Hypothesis
from vision.reading import Arrival

MOST_TO_PICK_FROM = 10  # both sets of dice


def ways(fit: Fit, dice: Dice) -> tuple[Dice, ...]:
    """Every different throw for this player, from the new dice and any old ones that may have been thrown."""
    own = [each for each in fit.hypotheses if each.meaning is not Meaning.NEXT_PLAYER]
    found = [
        way
        for hypothesis in sorted(own, key=lambda each: not each.plain)
        for way in _subsets(dice + _suspects(fit, hypothesis), hypothesis.due.count)
        if set(way) & set(dice)
    ]
    # The colours may be what was misread.
    return _ranked(fit, dice, [way for way in found if fit.fitting(way)] or found)


def less_knocked(fit: Fit, dice: Dice) -> tuple[Dice, ...]:
    """Every different throw that is left when as many dice are taken for kept ones as may be."""
    found = [
        way
        for hypothesis in fit.hypotheses
        if 0 < len(dice) - hypothesis.due.count <= fit.kept_missing(hypothesis)
        for way in _subsets(dice, hypothesis.due.count)
        if hypothesis in fit.due(way)
    ]
    return _ranked(fit, dice, found)


def _suspects(fit: Fit, hypothesis: Hypothesis) -> Dice:
    """Old dice that the watcher may have mistaken thrown ones for: they moved, or should have gone."""
    due = {die for die in fit.last_roll if fit.token(die) not in hypothesis.keeps}
    return tuple(die for die in fit.evidence.beside if die in due or die.now.arrival is Arrival.SLID)


def _subsets(dice: Dice, size: int) -> list[Dice]:
    if not size <= len(dice) <= MOST_TO_PICK_FROM:
        return []
    return [without(dice, left_out) for left_out in combinations(dice, len(dice) - size)]


def _ranked(fit: Fit, dice: Dice, found: Iterable[Dice]) -> tuple[Dice, ...]:
    """One for each different roll: most dice seen to roll first, then most left out that look kept."""
    gone = fit.count(fit.evidence.gone)

    def unlikeliness(way: Dice) -> tuple[int, int]:
        return sum(not die.rolled for die in way), (fit.count(without(dice, way)) - gone).total()

    rolls: dict[tuple[Token, ...], Dice] = {}
    for way in sorted(found, key=unlikeliness):
        rolls.setdefault(tuple(sorted(fit.tokens(way))), way)
    return tuple(rolls.values())
