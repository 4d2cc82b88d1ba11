"""A headline names whom it is about, and a deal's result stays up until the next throw."""

import pytest

from kiosk.table.view import Result, Row
from tests.table.harness import KEEP, STAND, Pub
from tests.table.test_explanations import BUST, LEAD, SEVEN, played

TIE = f"{SEVEN}; roll 6 5 4 2 5; roll 1 1 1 1 1"


def scores(pub):
    return [(seat.score, seat.leading) for seat in pub.body.seats]


@pytest.mark.parametrize(
    ("game", "moves", "headline"),
    [
        ("airships", "roll 1 2 3 4 b4", "Priya busts and is out! Tom throws now"),
        ("airships", f"{BUST}; pass", "Priya is out! Tom throws now"),
        ("airships", f"{LEAD}; {LEAD}; {LEAD}; roll 1 2 3 4 b4", "Priya busts! Tom throws now"),
        ("airships", BUST, "Priya busts! Buy the dice back?"),
        ("airships", "roll 1 2 3 4 b4; join Al; rename Priya Pri", "Pri busts and is out! Tom throws now"),
        ("airships", "roll 1 2 3 4 b4; leave Tom", "Jo: throw all five dice"),
        ("airships", "skip; skip; skip", "Everyone is out! Jo throws now"),
        ("ship", "; ".join(["roll 1 1 1 1 1"] * 3), "Priya has no rolls left! Tom throws now"),
        ("ship", f"{SEVEN}; roll 1 1 1 1 1", "Tom is at the roll limit! Jo throws now"),
        ("ship", TIE, "Priya and Tom tie! Jo throws now"),
        ("ship", "skip; skip; skip", "Nobody scored! Jo throws now"),
    ],
)
def test_a_headline_names_whom_it_is_about_even_after_a_restart(game, moves, headline):
    assert played(game, moves, "Priya Tom Jo").body.headline == headline


def test_a_tie_stays_up_with_its_notes_until_the_next_throw():
    pub = Pub("ship", "Ann Bo Cy")
    pub.menu("Players", "Skip Ann")
    pub.throw("6 5 4 3 4")
    pub.tap(STAND)
    pub.throw("6 5 4 2 5")
    pub.wait(600)
    pot = (Row("Carried", "15"), Row("3 antes of 5", "15"), Row("New pot", "30"))
    assert pub.body.result == Result("Bo and Cy tie on 7", pot)
    assert scores(pub) == [(None, False)] * 3
    assert (pub.body.detail, pub.body.listed) == (
        "The pot: 15 carried + 3 antes of 5 = 30.",
        ("Ann was skipped",),
    )
    pub.throw("1 1 2 2 3")
    assert (pub.body.result, pub.body.listed, scores(pub)) == (None, (), [(None, False)] * 3)


def test_a_win_stays_up_through_the_next_deal_until_its_first_throw():
    pub = played("ship", f"{SEVEN}; roll 6 5 4 1 1")
    pub.tap(KEEP)
    assert pub.body.result == Result("Ann won with 7", (Row("2 antes of 5", "10"), Row("New pot", "10")))
    assert (scores(pub), pub.body.player) == ([(None, False)] * 2, "Bo")
    pub.throw("1 1 2 2 3")
    assert pub.body.result is None


def test_the_new_pot_adds_up_whoever_comes_or_goes():
    pub = played("ship", f"join Di; {TIE}; leave Bo", "Ann Bo Cy")
    parts = [(row.label, row.value) for row in pub.body.result.pot]
    assert parts == [("Carried", "15"), ("4 antes of 5", "20"), ("Newcomers", "5"), ("New pot", "40")]
    assert pub.body.detail.endswith("The pot: 15 carried + 4 antes of 5 + 5 from newcomers = 40.")
    assert pub.state.pot == 40


def test_a_result_follows_a_new_name():
    pub = played("ship", f"{TIE}; rename Ann Anna", "Ann Bo Cy")
    assert pub.body.result.title == "Anna and Bo tie on 7"


def test_a_tie_for_points_alone_speaks_of_no_pot():
    pub = played("ship", TIE, "Ann Bo Cy", stakes=False)
    assert pub.body.result.pot == ()
    assert pub.body.detail == "Cy still needed a 6. All play again."


def test_many_who_tie_are_counted():
    pub = played("ship", "; ".join([SEVEN, *["roll 6 5 4 3 4"] * 4]), "A B C D E")
    assert pub.body.result.title == "5 players tie on 7"


def test_an_ended_game_says_where_the_pot_went_and_is_not_shown_again():
    pub = played("ship", f"{SEVEN}; end")
    assert pub.body.result == Result("Nobody wins", (Row("Pot paid back", "10"),))
    assert scores(pub) == [(7, False), (None, False)]
    pub.tap(KEEP)
    assert pub.body.result is None


def won_by_ann():
    pub = Pub("ship")
    pub.throw("6 5 4 6 3")
    pub.tap(STAND)
    pub.throw("6 4 1 2 2")
    return pub


def test_a_win_says_what_the_last_roll_lacked_and_says_the_same_after_a_restart():
    pub = won_by_ann()
    said = pub.says
    assert said.startswith("Ann wins 10 chips! | Bo still needed a 5.")
    assert said.endswith("Bo is at the roll limit and scores nothing.")
    pub.power_cut()
    assert pub.says == said


def test_the_last_player_left_is_told_why_no_game_can_start_and_can_still_name_the_leaver():
    pub = won_by_ann()
    pub.menu("Players", "Leave", "Bo")
    pub.tap(KEEP, STAND)
    assert pub.says == "Which game? | Ann. A game needs two players: add one under Players."
    pub.choose("Players", "Rename", "Bo")
    pub.type("Bob")
    pub.spell("Done")
    assert dict(pub.state.tabs) == {"Ann": 5, "Bob": -5}
