import random
from itertools import permutations
from math import inf

from vision.watch.assignment import assign


def total(costs, unpaired, columns):
    return sum(
        unpaired if column is None else row[column] for row, column in zip(costs, columns, strict=True)
    )


def test_no_assignment_costs_less():
    luck = random.Random(0)
    for _ in range(150):
        rows, columns = luck.randrange(5), luck.randrange(4)
        costs = [[luck.choice([inf, *range(9)]) for _ in range(columns)] for _ in range(rows)]
        pairs = assign(costs, 6)
        least = min(total(costs, 6, way) for way in permutations([*range(columns), *[None] * rows], rows))
        assert len(set(pairs.values())) == len(pairs)
        assert total(costs, 6, [pairs.get(row) for row in range(rows)]) == least


def test_the_nearest_pair_is_given_up_when_that_is_cheaper_in_all():
    """A die that stops dead where it struck another: each has gone two edges, not one none and one four."""
    assert assign([[0, 4], [4, 16]], 25) == {0: 1, 1: 0}
