"""Pairs the things of one list with those of another, at the least total cost."""

from collections.abc import Sequence

Costs = Sequence[Sequence[float]]  # a row for each thing of the first list, a column for each of the second


def assign(costs: Costs, unpaired: float) -> dict[int, int]:
    """The column of each row that has one. A row with none costs `unpaired`. An infinite cost bars a pair."""
    width = len(costs[0]) if costs else 0
    padded = [[*row, *[unpaired] * len(costs)] for row in costs]
    owners: dict[int, int] = {}
    prices = [0.0] * (width + len(costs))
    for row in range(len(costs)):
        _augment(padded, row, owners, prices)
    return {row: column for column, row in owners.items() if column < width}


def _augment(costs: Costs, row: int, owners: dict[int, int], prices: list[float]) -> None:
    """Gives one more row a column, by the cheapest chain of exchanges (Jonker and Volgenant's method)."""
    reach = {
        column: cost - price for column, (cost, price) in enumerate(zip(costs[row], prices, strict=True))
    }
    came_from: dict[int, int] = {}
    settled: dict[int, float] = {}
    while (column := min(reach, key=reach.__getitem__)) in owners:
        settled[column], theirs = reach.pop(column), costs[owners[column]]
        for other in reach:
            through = settled[column] + theirs[other] - prices[other] - theirs[column] + prices[column]
            if through < reach[other]:
                reach[other], came_from[other] = through, column
    for passed, distance in settled.items():
        prices[passed] += distance - reach[column]
    while column in came_from:
        owners[column], column = owners[came_from[column]], came_from[column]
    owners[column] = row
