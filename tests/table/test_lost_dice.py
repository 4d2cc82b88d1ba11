"""Bo throws before Ann has stood, and loses two dice. The other three are just those due from Ann."""

import pytest

from tests.table.harness import STAND, Pub

THREES = ["X 2 b4", "X V bX", "X X b2", "X 2 bV", "X 2 star"]


def found_one_at_a_time(three):
    pub = Pub("airships")
    pub.throw("X X 2 3 star")
    pub.throw(three)
    assert len(pub.moves) == 2
    pub.add("4")
    pub.add("1")
    return pub


@pytest.mark.parametrize("three", THREES)
def test_neither_lost_die_is_scored_without_a_press(three):
    assert len(found_one_at_a_time(three).moves) == 2


@pytest.mark.parametrize("three", THREES)
def test_the_lost_dice_are_offered_as_the_rest_of_the_throw(three):
    pub = found_one_at_a_time(three)
    assert pub.body.headline.startswith("Did Ann stand")
    pub.tap(STAND)
    assert pub.moves[2:4] == ["undo", "stand"]
    assert sorted(pub.moves[4].split()[1:]) == sorted([*three.split(), "4", "1"])
