"""The sums that the watcher and the table both go by."""

import random
from itertools import permutations
from math import prod

import pytest

from vision.origins import pairings, thrown_chance
from vision.reading import Origin

ROLLED, SLID = Origin(1.0, 1e-9), Origin(1e-9, 1.0)


def test_pairings_sum_every_way_of_giving_each_earlier_die_to_at_most_one():
    luck = random.Random(0)
    for _ in range(30):
        earlier = [{track: luck.random() for track in range(3) if luck.random() < 0.7} for _ in range(4)]
        sums = pairings(earlier)
        for bits in range(16):
            dice = [odds for at, odds in enumerate(earlier) if bits >> at & 1]
            ways = (zip(dice, tracks, strict=True) for tracks in permutations(range(3), len(dice)))
            expected = sum(prod(odds.get(track, 0) for odds, track in way) for way in ways)
            assert sums.get(bits, 0) == pytest.approx(expected)


def test_one_die_neither_vetoes_a_throw_nor_vouches_for_a_handful():
    assert thrown_chance([ROLLED, SLID]) > 0.5
    assert thrown_chance([ROLLED, SLID, SLID]) < 0.5
