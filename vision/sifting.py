"""Decides which sightings are dice, and which only may be."""

from collections.abc import Sequence

import numpy as np

from vision.crops import Pyramid
from vision.outputs import MARKS, Lie
from vision.sightings import Sighting
from vision.taught import Taught, familiarity

SURE_FACE = 0.9
_SURE_DIE = 0.7
_SURE_NOT_A_DIE = 0.45


def _evidence(one: Sighting) -> float:
    """Both networks' belief that this is a die. A legible face makes up for a weak outline."""
    legible = one.legible**4
    if one.marks.argmax() == MARKS.index("1"):
        legible *= one.real**4  # any speck is a legible 1
    outlined = min(1.0, one.strength / 0.6 + 0.6 * legible)
    return one.real * outlined + (1 - one.real) * legible * one.strength * 0.65


def is_faint(pyramid: Pyramid, one: Sighting, taught: Sequence[Taught], *, last: bool = False) -> bool:
    """Whether this may not be a die. Less proof is needed of a taught face, above all a set's `last`."""
    evidence = _evidence(one)
    if evidence >= _SURE_DIE:
        return False
    plausible = evidence > _SURE_NOT_A_DIE and one.legible > SURE_FACE
    if not (plausible or (last and one.real > 0.3 and one.legible > 0.6)):
        return True
    return familiarity(pyramid, one, taught) < (0.8 if plausible and last else 0.89)


def might_be_a_die(one: Sighting) -> bool:
    """Too doubtful for `dice_among`, yet not to be passed over when a die is missing."""
    return _evidence(one) > (0.06 if one.real > 0.05 else 0.3)


def _clearness(one: Sighting) -> float:
    return one.strength * one.sharp * float(one.marks.max())


def _usual_size(sightings: Sequence[Sighting]) -> float:
    """The median size, in which one large clear die outweighs a carpet full of specks."""
    ordered = sorted(sightings, key=lambda one: one.size)
    weights = np.cumsum([one.size**0.5 * _clearness(one) ** 6 for one in ordered])
    return ordered[int(np.searchsorted(weights, weights[-1] / 2))].size


def dice_among(sightings: Sequence[Sighting], size: float | None) -> list[Sighting]:
    """Drops what is surely not a die. The further from the usual size a thing is, the more it must prove."""
    if not sightings:
        return []
    sightings = [one for one in sightings if not any(_holds(one, other) for other in sightings)]
    size = size or _usual_size(sightings)
    dice = []
    for one in sightings:
        odd = abs(np.log(one.size / size))
        proof = _evidence(one) * (1 if odd < 0.4 else one.legible)
        if proof > np.interp(odd, (0.2, 0.45, 0.8, 1.2), (_SURE_NOT_A_DIE, 0.7, 0.95, 1)):
            dice.append(one)
    return without_sides(dice)


def _holds(one: Sighting, other: Sighting) -> bool:
    """A tray with dice in it looks like one huge die. What gives it away is that its pips have pips."""
    if one.size < 2.2 * other.size or one.apart(other) > 0.7 * one.size:
        return False
    spotted = other.marks.argmax() in (MARKS.index("1"), MARKS.index("star"))
    # A glint on a pip can be far smaller than the pip, but it never seems to lie flat.
    could_be_a_pip = spotted and (one.size < 7 * other.size or other.lies[Lie.FLAT] < 0.6)
    return _clearness(other) > max(0.55, _clearness(one) if could_be_a_pip else 0)


def without_sides(dice: Sequence[Sighting]) -> list[Sighting]:
    """A side face looks like a cocked die that stands too close to its own top."""
    kept: list[Sighting] = []
    for one in sorted(dice, key=lambda one: -one.strength):
        leaning = one.lies[Lie.COCKED] > 0.5 * one.real
        top = next((other for other in kept if leaning and one.apart(other) < 0.85 * other.size), None)
        if top:
            top.two_faced |= one.strength > 0.5 * top.strength or min(one.real, one.legible) > SURE_FACE
        else:
            kept.append(one)
    return kept
