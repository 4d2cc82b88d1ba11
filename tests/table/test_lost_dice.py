"""Bo throws before Ann has stood, and loses two dice. The other three are just those due from Ann."""

import pytest

from tests.table.harness import STAND, Pub

NOT_JOINED = pytest.mark.xfail(
    reason="the umpire drops the first lost die when the second alone could be Ann's next throw", strict=True
)


def found_one_at_a_time(three):
    pub = Pub("airships")
    pub.throw("X X 2 3 star")
    pub.throw(three)
    assert len(pub.moves) == 2
    pub.add("4")
    pub.add("1")
    return pub


@pytest.mark.parametrize("three", ["X 2 b4", "X V bX", "X X b2", "X 2 bV", "X 2 star"])
def test_neither_lost_die_is_scored_without_a_press(three):
    assert len(found_one_at_a_time(three).moves) == 2


@pytest.mark.parametrize(
    "three",
    [
        "X 2 b4",
        "X V bX",
        "X X b2",
        pytest.param("X 2 bV", marks=NOT_JOINED),
        pytest.param("X 2 star", marks=NOT_JOINED),
    ],
)
def test_the_lost_dice_are_offered_as_the_rest_of_the_throw(three):
    pub = found_one_at_a_time(three)
    assert pub.body.headline.startswith("Did Ann stand")
    pub.tap(STAND)
    assert pub.moves[2:4] == ["undo", "stand"]
    assert sorted(pub.moves[4].split()[1:]) == sorted([*three.split(), "4", "1"])
