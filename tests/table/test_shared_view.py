"""The view that all three screens draw says what the log now says, and nothing that it once said."""

from random import Random

import pytest

from kiosk.rules import Pay, Sitting
from kiosk.rules.settle import owed_by
from kiosk.table.shared.debts import debts
from kiosk.table.shared.view import PAUSED
from tests.table.harness import KEEP, STAND, Pub
from tests.table.test_explanations import played

FIFTY = "X X X 2 b3"


def shared(pub):
    return pub.table.outside.view


def scores(pub):
    return {seat.name: seat.score for seat in shared(pub).board.seats}


def undo(pub):
    pub.menu("Undo")
    pub.wait(3)


def bo_wins():
    pub = Pub("ship")
    pub.throw("6 5 4 4 4")
    pub.tap(STAND)
    pub.throw("6 5 4 6 3")
    return pub


def test_after_a_fix_the_news_has_one_winner():
    pub = bo_wins()
    assert shared(pub).board.news == ("Bo wins the pot of 10 with 9.",)
    pub.menu("Fix a die", "The 3", "It is a 1")
    assert shared(pub).board.news == ("Ann wins the pot of 10 with 8.",)


def test_an_undone_win_leaves_the_news():
    pub = bo_wins()
    undo(pub)
    assert (shared(pub).board.news, shared(pub).board.winner) == ((), None)


def test_changing_seats_between_deals_is_no_news():
    pub = played("ship", "roll 6 5 4 3 4; stand; skip; leave Ann; join Ann; next")
    assert shared(pub).board.news == ("Ann wins the pot of 10 with 7.",)


def test_a_bet_that_a_fix_makes_again_is_in_the_news_once_and_is_not_announced():
    pub = Pub("airships", "Ann Bo Cy")
    pub.throw(FIFTY)
    pub.table.resume(pub.table.sitting.play("bet Ann Cy Bo 50 4 3"), pub.now)
    pub.menu("Fix a die", "The 2", "It is a 4")
    assert shared(pub).board.news == ("Ann bets 4 to Cy's 3 that Bo reaches 50.",)
    assert "bet" not in pub.banners


def test_a_fix_that_reverses_a_bet_says_so_and_so_does_an_undo_that_opens_it_again():
    pub = played("airships", "bet Bo Cy Ann 55 4 3", "Ann Bo Cy")
    pub.throw(FIFTY)
    pub.tap(STAND)
    assert shared(pub).board.news[0] == "Ann fell short of 55: Cy wins 4 from Bo."
    pub.menu("Fix a die", "The 2", "It is a V")
    assert pub.banners == "Corrected: Ann reached 55: Bo wins 3 from Cy."
    assert [line for line in shared(pub).board.news if "wins" in line] == [
        "Ann reached 55: Bo wins 3 from Cy."
    ]
    undo(pub)
    assert pub.banners == "The bet between Bo and Cy is open again."


def test_bets_that_settle_together_are_all_announced():
    pub = played(
        "airships",
        "bet Bartholomew Christopher Ann 50 4 3; bet Di Ed Ann 100 2 9",
        "Ann Bartholomew Christopher Di Ed",
    )
    pub.throw(FIFTY)
    pub.tap(STAND)
    assert pub.body.detail.endswith("2 side bets: Bartholomew wins 3 and Ed wins 2.")
    assert sum("wins" in line for line in shared(pub).board.news) == 2


def test_a_leaver_is_told_the_debt_that_every_screen_lists():
    pub = Pub("ship", "Ann Bo Cy")
    pub.menu("Players", "Leave", "Cy")
    pub.wait(4)
    assert [(row.label, row.value) for row in pub.body.rows] == [("Cy pays Ann", "5")]
    assert shared(pub).debts == (("Cy", "Ann", 5),)


@pytest.mark.parametrize("seed", range(20))
def test_the_debts_clear_every_leaver_and_between_deals_everybody(seed):
    chance, names = Random(seed), ["Ann", "Bo", "Cy", "Di"]
    sitting = Sitting.start("ship", names)
    for _ in range(60):
        one, other = chance.sample(names, 2)
        cargo = f"roll 6 5 4 {chance.randint(1, 6)} 1"
        move = chance.choice(
            [cargo, "stand", "skip", "next", f"leave {one}", f"join {one}", f"pay {one} {other} 3"]
        )
        sitting = sitting.play(move) if sitting.allows(move) else sitting
        paid = sitting
        for payment in debts(sitting.state):
            paid = paid.play(Pay(*payment))
        state = paid.state
        assert [
            name for name in state.tabs if owed_by(state, name) and (state.over or name not in state.seats)
        ] == []


def test_in_ship_those_yet_to_throw_have_no_score():
    assert scores(played("ship", "roll 6 5 4 3 4; stand", "Ann Bo Cy")) == {"Ann": 7, "Bo": None, "Cy": None}


def test_a_new_deal_has_none_of_the_last_ones_scores():
    pub = bo_wins()
    pub.tap(KEEP)
    assert (scores(pub), shared(pub).board.result.title) == ({"Ann": None, "Bo": None}, "Bo won with 9")


@pytest.mark.parametrize("game", ["ship", "airships", "threes"])
@pytest.mark.parametrize("moves", ["join Di", "join Di; leave Bo; join Bo"])
def test_a_newcomer_has_no_score_in_a_deal_that_she_did_not_play(game, moves):
    assert scores(played(game, moves))["Di"] is None


def test_the_last_sittings_debts_go_once_the_table_has_lain_idle():
    pub = bo_wins()
    pub.menu("Settle up")
    pub.tap(STAND, STAND)
    assert (shared(pub).board, shared(pub).debts) == (None, (("Ann", "Bo", 5),))
    pub.wait(31 * 60)
    assert (shared(pub).tabs, shared(pub).debts) == ((), ())


def test_a_paused_table_says_so():
    pub = Pub("ship")
    assert shared(pub).halt == ""
    pub.table.pause(pub.now)
    assert shared(pub).halt == PAUSED
    pub.table.unpause(pub.now)
    assert shared(pub).halt == ""
    pub.wait(31 * 60)
    assert shared(pub).halt == PAUSED
