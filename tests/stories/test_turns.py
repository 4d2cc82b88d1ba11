"""Players who throw without pressing, from pixels to score."""

from kiosk.table.buttons.inputs import Button, Key, KeyPress
from kiosk.table.view import Page, Tone


def banners(pub):
    return " ".join(banner.text for banner in pub.table.view().banners)


def test_throwing_on_without_keep_calls_the_star_to_fit(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("3 3 1 2 star")
    hands.pick_up(leave="star")
    hands.throw("X X 2 4")
    assert pub.rolls() == ["Ann: 1 2 3 3 star", "Ann: 2 4 X X"]
    assert pub.state.stand_score == 30
    assert pub.asked == []


def test_five_dice_after_a_forgotten_stand_are_the_next_players(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("V V V X b2")
    hands.pick_up()
    hands.next_player()
    hands.throw("X 1 2 3 b4")
    assert len(pub.rolls()) == 1
    assert pub.screen.headline == "Did Ann stand on 35?"
    pub.tap(Button.STAND)
    assert pub.rolls()[1:] == ["Bo: 1 2 3 X b4"]
    assert pub.state.scores["Ann"] == 35


def test_dice_that_fit_two_stories_raise_a_question_that_names_both(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("3 3 1 2 star")
    hands.pick_up()
    hands.throw("V 2")
    assert len(pub.rolls()) == 1
    assert "Star as 3" in pub.screen.detail
    assert "missing" in pub.buttons[0]
    pub.tap(Button.STAND)
    assert pub.rolls()[1:] == ["Ann: 2 V"]
    assert pub.state.stand_score == 8


def test_a_turn_cut_short_by_the_roll_limit_says_who_throws_now(sit_down):
    pub, hands = sit_down()
    pub.start("ship", ["Ann", "Bo", "Cy"])
    hands.throw("6 5 4 1 2")
    pub.tap(Button.STAND)
    hands.pick_up()
    hands.throw("1 1 2 3 3")
    assert pub.rolls()[1:] == ["Bo: 1 1 2 3 3"]
    assert "Cy throws now" in pub.screen.headline
    assert pub.screen.tone is not Tone.PLAIN


def test_when_all_five_score_it_says_who_must_throw_them_again(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("X X V V bV")
    assert len(pub.rolls()) == 1
    assert "Ann throws all five" in pub.screen.headline
    assert pub.screen.tone is not Tone.PLAIN


def test_a_throw_made_while_a_question_waits_is_held(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("V V V X b2")
    hands.pick_up()
    hands.throw("X X V 3 b4")
    hands.pick_up("3 b4")
    hands.throw("V b2")
    assert len(pub.rolls()) == 1
    assert "held" in pub.screen.detail
    pub.tap(Button.STAND)
    assert pub.rolls()[1:] == ["Bo: 3 V X X b4", "Bo: V b2"]


def test_throwing_again_after_a_bust_spends_no_chips_without_a_press(sit_down):
    pub, hands = sit_down("airships")
    hands.throw("V V V X b2")
    hands.pick_up("b2")
    hands.throw("b3")
    hands.pick_up("b3")
    hands.throw("bX")
    assert len(pub.rolls()) == 2
    assert pub.state.tabs["Ann"] == -5
    assert pub.buttons[1].startswith("Yes: buy")
    pub.tap(Button.STAND)
    assert pub.rolls()[2:] == ["Ann: bX"]
    assert pub.state.tabs["Ann"] == -6


def test_dice_thrown_with_no_game_on_score_nothing(sit_down):
    pub, hands = sit_down(game=None)
    hands.throw("6 5 4 1 2")
    assert pub.rolls() == []
    assert "No game" in banners(pub)
    pub.start("ship", ["Ann", "Bo"])
    assert pub.rolls() == []


def test_dice_thrown_with_a_menu_open_score_nothing_and_the_menu_closes_itself(sit_down):
    pub, hands = sit_down()
    hands.wait(0.5)
    pub.watch()
    pub.table.handle(KeyPress(Key.ESCAPE, hands.seconds), hands.seconds)
    hands.throw("6 5 4 1 2")
    assert pub.rolls() == []
    assert isinstance(pub.table.view().body, Page)
    assert "menu" in banners(pub)
    hands.wait(15)
    assert pub.rolls() == []
    assert pub.screen.player == "Ann"
