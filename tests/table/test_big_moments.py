import pytest

from tests.table.harness import KEEP, STAND, Pub


def title(pub):
    moment = pub.table.outside.big_moment
    return moment and moment.title


@pytest.mark.parametrize(
    ("game", "throws", "wanted"),
    [
        ("ship", ["6 5 4 6 5"], None),
        ("ship", ["6 5 4 6 6"], "A full cargo of 12"),
        ("ship", ["6 5 4 1 2", "6 6"], "A full cargo of 12"),
        ("ship", ["6 1 1 2 2", "6 6 1 2"], None),
        ("airships", ["X X 2 3 b4"], None),
        ("airships", ["X V 3 3 b3"], "All five score"),
        ("airships", ["X X X X b3"], "100 in one throw"),
        ("airships", ["X X X X b3", "b2"], "A bust on 100"),
        ("airships", ["X X X 2 b3", "2 b3"], None),
        ("threes", ["3 3 3 3 1"], None),
        ("threes", ["3 3 3 5 6", "3 3"], "A perfect score"),
        ("threes", ["6 6 6 6 6"], "Shooting the moon"),
    ],
)
def test_each_game_has_its_big_throws(game, throws, wanted):
    pub = Pub(game)
    for dice in throws:
        pub.throw(dice)
    assert (len(pub.moves), title(pub)) == (len(throws), wanted)


def test_a_win_is_a_big_moment_only_if_the_winner_threw_last_and_only_until_the_next_deal():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 5 4 2 2")
    assert pub.table.outside.big_moment[1:] == ("The winning throw", "Bo")
    pub.tap(KEEP)
    assert title(pub) is None
    pub.throw("6 5 4 2 2")
    pub.tap(STAND)
    pub.throw("6 5 4 1 2")
    assert (pub.state.winner, title(pub)) == ("Bo", None)


def test_an_undo_takes_it_back():
    pub = Pub("ship")
    pub.throw("6 5 4 6 6")
    assert pub.table.outside.big_moment.key in pub.table.pictures
    pub.menu("Undo")
    pub.wait(4)
    assert title(pub) is None
