"""Adds up the origins of several dice. The watcher and the table both go by this. Pure."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod

from vision.reading import Origin

# The most that one die can say against a throw and for it. A fair die may stop under the hand, so one
# cannot veto the others; and one that rolls does not vouch for a handful that slid.
LEAST_ODDS, MOST_ODDS = 0.04, 250.0


def thrown_likelihood(origin: Origin) -> float:
    """That of a die as part of a fair throw."""
    return max(origin.thrown, LEAST_ODDS * origin.unthrown)


def unthrown_likelihood(origin: Origin) -> float:
    """That of a die as part of a handful that was set down or slid."""
    return max(origin.unthrown, origin.thrown / MOST_ODDS)


def thrown_chance(handful: Iterable[Origin]) -> float:
    """The chance that dice which came together were thrown. Training sets the odds so that a half will do."""
    origins = list(handful)
    thrown, unthrown = prod(map(thrown_likelihood, origins)), prod(map(unthrown_likelihood, origins))
    return thrown / (thrown + unthrown) if thrown else 0.0


def pairings(earlier: Sequence[Mapping[int, float]]) -> dict[int, float]:
    """The likelihood that just some dice are earlier ones, summed over the ways of pairing them off.

    `earlier` has each die's likelihood for each track. A key of the result has a bit for each such die.
    """
    sums = {0: 1.0}
    for track in {track for odds in earlier for track in odds}:
        claims = [(1 << index, odds[track]) for index, odds in enumerate(earlier) if track in odds]
        for dice, likelihood in list(sums.items()):
            for bit, odds in claims:
                if not dice & bit:
                    sums[dice | bit] = sums.get(dice | bit, 0.0) + likelihood * odds
    return sums
