"""Calling time, leavers, payments, and the stakes that players choose."""

from dataclasses import replace

import pytest

from tests.table.harness import KEEP, STAND, Pub


def ann_won_15():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("1 1 2 2 3")
    pub.throw("1 1 2 2 3")
    return pub


def rows(pub):
    return [f"{row.label} {row.value}" for row in pub.body.rows]


def test_time_is_called_after_a_countdown_and_the_round_is_the_last():
    pub = Pub("airships")
    pub.throw("X X X 2 b3")
    pub.menu("Last round")
    pub.wait(3.5)
    pub.menu()
    assert "Last round" not in pub.enabled
    pub.hold(STAND, 1)
    pub.tap(STAND)
    pub.throw("X X V V b3")
    pub.tap(STAND)
    assert (pub.moves[1], pub.state.winner) == ("time", "Ann")


@pytest.mark.parametrize(
    ("name", "told", "payments"),
    [
        ("Bo", "Bo owes 5 chips", ["Bo pays Ann 5"]),
        ("Ann", "Ann is owed 10 chips", ["Bo pays Ann 5", "Cy pays Ann 5"]),
    ],
)
def test_a_leaver_is_told_their_tab_and_can_settle_it(name, told, payments):
    pub = ann_won_15()
    pub.menu("Players", "Leave", name)
    assert (pub.body.title, rows(pub), pub.buttons) == (told, payments, ("Later", "It is paid"))
    pub.tap(STAND)
    assert (pub.state.tabs[name], sum(pub.state.tabs.values())) == (0, 0)
    assert dict(pub.state.winnings) == {"Ann": 10, "Bo": -5, "Cy": -5}


def test_a_leaver_in_mid_deal_owes_their_ante_too_and_can_come_back_to_pay():
    pub = ann_won_15()
    pub.tap(KEEP)
    pub.menu("Players", "Leave", "Bo")
    pub.wait(60)
    assert pub.body.title == "Bo owes 10 chips"
    pub.tap(KEEP)
    pub.menu("Pay a debt")
    assert [item.value for item in pub.body.items] == ["is owed 10", "owes 10", ""]
    pub.choose("Bo")
    pub.tap(STAND)
    assert (pub.moves[-1], pub.state.tabs["Bo"], pub.state.pot) == ("pay Bo Ann 10", 0, 15)


def test_a_leaver_who_is_level_is_told_so():
    pub = Pub("ship", "Ann Bo Cy")
    pub.menu("End game")
    pub.wait(4)
    pub.menu("Players", "Leave", "Cy")
    assert pub.banners == "Cy leaves, all square."


def test_part_of_a_debt_can_be_paid_to_anybody_and_undone():
    pub = ann_won_15()
    pub.menu("Pay a debt", "Another payment", "Bo", "Cy", "3")
    pub.tap(STAND)
    assert dict(pub.state.tabs) == {"Ann": 10, "Bo": -2, "Cy": -8}
    pub.menu("Undo")
    pub.wait(3)
    assert (pub.state.tabs["Bo"], pub.body.listed[-1]) == (-5, "Undid Bo's payment of 3 to Cy")


def test_players_choose_the_ante_up_to_the_houses_limit():
    pub, antes = ann_won_15(), []
    pub.tap(STAND)
    for _ in range(6):
        pub.choose("Ante")
        antes.append(pub.body.items[pub.body.cursor].value)
    assert antes == ["10", "20", "1", "2", "5", "10"]
    pub.choose("Airships")
    assert (pub.moves[-1], pub.state.pot) == ("next airships ante=10", 30)


def test_a_lower_limit_binds_the_next_deal_and_none_leaves_no_choice():
    pub = Pub()
    pub.tap(STAND, STAND)
    pub.choose("Ante", "Airships")
    pub.table.options = replace(pub.table.options, max_ante=0)
    pub.menu("End game")
    pub.wait(4)
    pub.tap(STAND)
    pub.choose("Same players")
    assert "Ante" not in pub.items
    pub.choose("Airships")
    assert pub.state.pot == 10


def test_players_choose_a_bets_stakes_within_the_houses_limit():
    pub = Pub("airships", "Ann Bo Cy", max_stake=13)
    pub.menu("Side bet", "Your own stakes", "Reaches 100")
    assert sorted(map(int, pub.items)) == [*range(1, 11), 12, 13]
    pub.choose("6")
    assert (pub.items[0], pub.body.items[0].value) == ("10", "fairest")  # the chance is 0.378
    pub.choose("13", "Bo", "Cy")
    pub.tap(STAND)
    assert pub.moves == ["bet Bo Cy Ann 100 6 13"]
