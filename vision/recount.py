"""Second thoughts when the tray does not seem to hold one whole set."""

from collections.abc import Sequence
from itertools import islice

from vision.change import is_new
from vision.crops import Pyramid
from vision.gaps import overlooked
from vision.outputs import Lie
from vision.profile import Profile
from vision.reading import DICE, DiceSet
from vision.sifting import is_faint, might_be_a_die, without_sides
from vision.sightings import Sighting, inspect
from vision.spots import Glance
from vision.taught import Taught, familiarity

_FAMILIAR = 0.8  # likeness to a taught face
_MOST_PEAKS = 6


def _is_stray(pyramid: Pyramid, one: Sighting, taught: Sequence[Taught]) -> bool:
    """A cocked die is unlike the taught faces too, so that alone does not make a stray."""
    suspect = is_faint(pyramid, one, taught) or (one.real < 0.95 and one.lies[Lie.FLAT] > 0.5 * one.real)
    return bool(suspect and familiarity(pyramid, one, taught) < _FAMILIAR)


def followed_up(
    pyramid: Pyramid, glance: Glance, dice: Sequence[Sighting], profile: Profile
) -> list[Sighting]:
    """For a short count: the detector's other peaks, however faint, seen afresh at a die's true size."""
    if len(dice) >= DICE:
        return []
    free = (
        peak._replace(size=profile.die_size)
        for peak in sorted([*glance.candidates, *glance.hints], key=lambda peak: -peak.strength)
        if all(die.apart(peak) > 0.85 * profile.die_size for die in dice)
        # The face alone, since a wall beside a pale die can make the place look as it always did.
        and is_new(peak.x, peak.y, pyramid.image, profile, 0.7)
    )
    return inspect(pyramid, islice(free, _MOST_PEAKS), profile.die_size)


def _with_near_misses(
    pyramid: Pyramid,
    dice: Sequence[Sighting],
    seen: Sequence[Sighting],
    taught: Sequence[Taught],
    size: float,
) -> list[Sighting]:
    """A round die with a ringed letter is very like a bottle cap, but no cap has one of this pub's faces."""
    found = list(dice)
    for one in seen:
        room = min((one.apart(die) / size for die in found), default=1)
        if len(found) == DICE or room < 0.7 or one.legible < 0.2:
            continue
        if (room > 0.85 and might_be_a_die(one)) or familiarity(pyramid, one, taught) > _FAMILIAR:
            found.append(one)
    return found


def recount(
    pyramid: Pyramid,
    dice: Sequence[Sighting],
    seen: Sequence[Sighting],
    profile: Profile | None,
    name: DiceSet,
) -> list[Sighting]:
    """`seen` is everything that was inspected, of which `dice` passed. Any number of dice may be right."""
    taught = profile.taught(name) if profile else []
    if len(dice) > DICE:
        own = [die for die in dice if not (taught and _is_stray(pyramid, die, taught))]
        return own if len(own) >= DICE else list(dice)
    found = (
        _with_near_misses(pyramid, dice, seen, taught, profile.die_size) if profile and taught else list(dice)
    )
    return without_sides(found + overlooked(pyramid, found, profile))
