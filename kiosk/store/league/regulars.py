"""Who has played with whom, and so who is likely to sit down next."""

from collections.abc import Sequence

Company = tuple[str, ...]  # the players of a sitting, in the order in which they sat down

FADING = 0.9  # a sitting weighs this much beside the one after it
COMPANION = 10  # and so many times more for each player of it who is already seated


def likeliest_players(past: Sequence[Company], beside: Sequence[str]) -> list[str]:
    """Everybody in `past` but those `beside`: first who has played often and lately, above all with them."""
    seated = {name.casefold() for name in beside}
    weights: dict[str, float] = {}
    for age, company in enumerate(past):
        others = [name for name in company if name.casefold() not in seated]
        weight = FADING**age * (1 + COMPANION * (len(company) - len(others)))
        for name in others:
            weights[name] = weights.get(name, 0) + weight
    return sorted(weights, key=lambda name: -weights[name])


def likeliest_companies(past: Sequence[Company]) -> list[Company]:
    """Each different company once, as it last sat: first those that have played often and lately."""
    seatings: dict[frozenset[str], Company] = {}
    weights: dict[Company, float] = {}
    for age, company in enumerate(past):
        seating = seatings.setdefault(frozenset(company), company)
        weights[seating] = weights.get(seating, 0) + FADING**age
    return sorted(weights, key=lambda company: -weights[company])
