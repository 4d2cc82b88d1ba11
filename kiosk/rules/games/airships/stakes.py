"""Fair stakes for side bets, and the chances behind them."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from kiosk.rules.games.airships.odds import opening_chance, reach_chance
from kiosk.rules.house import HouseRules

AMOUNTS = (30, 50, 100, 200)
# Small stakes are worth a little unfairness. An offer worse than the second figure is not made.
_FAIR_EDGE = 0.02
_WORST_EDGE = 0.10


class Offer(NamedTuple):
    """The backer's `stake` and the layer's `lay` for a trip to reach `amount`."""

    amount: int
    stake: int
    lay: int
    chance: float

    @property
    def edge(self) -> float:
        """What the better side gains on average, as a share of the smaller stake."""
        return abs(self.chance * self.lay - (1 - self.chance) * self.stake) / min(self.stake, self.lay)


def prepare(rules: HouseRules) -> None:
    """Does the slow part ahead of play, so that later questions are look-ups. Safe on another thread."""
    bet_offers(rules)
    opening_chance(1, rules.buys_per_trip)  # the house opponent starts from this table


def fair_stakes(amount: int, rules: HouseRules) -> Offer:
    """The smallest stakes that are fair, counting the buys allowed; or the fairest within the limit."""
    chance = reach_chance(amount, rules.buys_per_trip)
    shorter = max(min(chance, 1 - chance), 1 / (rules.max_stake + 1))
    ratio = Fraction(1 - shorter) / Fraction(shorter)
    offers = []
    # Rounding the larger stake costs at most half a chip, so a fair pair comes within these.
    for small in range(1, min(rules.max_stake, round(1 / _FAIR_EDGE)) + 1):
        large = min(round(small * ratio), rules.max_stake)
        stake, lay = (small, large) if chance < 0.5 else (large, small)
        offer = Offer(amount, stake, lay, chance)
        if offer.edge <= _FAIR_EDGE:
            return offer
        offers.append(offer)
    return min(offers, key=lambda offer: offer.edge)


@lru_cache(maxsize=8)
def bet_offers(rules: HouseRules) -> tuple[Offer, ...]:
    """The usual amounts that the stake limit allows a fair bet on, or else the one fairest amount."""
    usual = (fair_stakes(amount, rules) for amount in AMOUNTS)
    if fair := tuple(offer for offer in usual if offer.edge <= _WORST_EDGE):
        return fair
    others = (fair_stakes(amount, rules) for amount in range(5, max(AMOUNTS) + 1, 5))
    return (min(others, key=lambda offer: offer.edge),)
