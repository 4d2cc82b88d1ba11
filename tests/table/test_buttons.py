"""Taps, holds, and everything else that a wire can do."""

import pytest

from kiosk.table.buttons.inputs import Edge, Key, Tap
from kiosk.table.view import Page, Play
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival


@pytest.fixture
def pub():
    """Ann has a cargo of 3, and may stand or go on."""
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.moves.clear()
    return pub


def bounce(pub, button, ending_down):
    for down in (ending_down, not ending_down) * 3 + (ending_down,):
        pub.edge(button, down)
        pub.wait(0.002)


def test_a_lamp_is_lit_only_when_its_button_does_something(pub):
    assert (pub.view.keep.lit, pub.view.stand.lit) == (True, True)
    pub.tap(KEEP)
    assert (pub.view.keep.lit, pub.view.stand.lit) == (False, True)
    pub.tap(STAND)
    assert (pub.view.keep.lit, pub.view.stand.lit) == (False, False)


def test_a_press_shows_before_it_is_let_go(pub):
    pub.edge(STAND, True)
    pub.wait(0.025)
    assert pub.view.stand.down


def test_a_bouncing_contact_is_one_tap(pub):
    pub.menu()
    bounce(pub, KEEP, True)
    pub.wait(0.1)
    bounce(pub, KEEP, False)
    pub.wait(0.1)
    assert pub.body.cursor == 1


def test_noise_spikes_are_not_taps(pub):
    for _ in range(50):
        pub.hold(STAND, 0.005, pause=0.03)
    assert pub.moves == []


def test_a_spike_does_not_break_a_hold(pub):
    pub.edge(KEEP, True)
    pub.wait(0.5)
    bounce(pub, KEEP, True)
    pub.wait(1.1)
    assert (pub.body.title, pub.moves) == ("Table menu", [])


@pytest.mark.parametrize(("held", "moves"), [(0.005, []), (0.1, ["keep"])])
def test_edges_that_reach_a_slow_loop_together_keep_their_own_times(pub, held, moves):
    for down, at in ((True, pub.now), (False, pub.now + held)):
        pub.table.handle(Edge(KEEP, down, at), pub.now + 3)
    pub.table.tick(pub.now + 3)
    assert pub.moves == moves
    assert isinstance(pub.body, Play)


def test_a_key_may_go_down_and_up_in_the_same_instant(pub):
    for down in (True, False):
        pub.table.handle(Edge(STAND, down, pub.now, clean=True), pub.now)
    assert pub.moves == ["stand"]


def test_both_at_once_do_nothing(pub):
    pub.edge(KEEP, True)
    pub.wait(0.05)
    pub.tap(STAND, pause=2)
    pub.edge(KEEP, False)
    pub.wait(1)
    assert isinstance(pub.body, Play)
    assert pub.moves == []


@pytest.mark.parametrize(("after", "moves"), [(0.39, []), (0.41, ["stand"])])
def test_a_press_just_after_a_prompt_does_not_answer_it(after, moves):
    pub = Pub("ship")
    pub.throw("6 5 4 1 2", pause=after)
    pub.table.handle(Tap(STAND, pub.now), pub.now)
    assert pub.moves[1:] == moves


def test_a_press_that_began_before_a_prompt_does_not_answer_it(pub):
    pub.edge(STAND, True)
    pub.throw("1 1", leave="6 5 4")
    pub.edge(STAND, False)
    pub.wait(1)
    assert pub.moves == ["roll 1 1"]


def test_a_double_tap_never_stands_for_the_next_player():
    pub = Pub("ship", "Ann Bo Cy", roll_cap="off")
    pub.throw("6 5 4 1 2")
    pub.throw("6 5 4 1 1")
    pub.tap(STAND, STAND, pause=0.2)
    assert (pub.state.player, pub.state.stand_score) == ("Bo", 2)


def test_an_offer_on_keep_does_not_swallow_a_stand(pub):
    pub.take("1 2")
    pub.dice += [pub.die("3", Arrival.PLACED), pub.die("3", Arrival.PLACED)]
    pub.show(pause=0.1)
    pub.tap(STAND)
    assert pub.moves == ["stand"]


def test_holding_keep_fills_a_ring_and_opens_the_menu(pub):
    pub.edge(KEEP, True)
    pub.wait(0.75)
    assert pub.view.keep.ring.fraction(pub.now) == pytest.approx(0.5)
    pub.wait(3)
    assert (pub.body.title, pub.body.cursor) == ("Table menu", 0)
    pub.edge(KEEP, False)
    pub.wait(1)
    assert (pub.body.cursor, pub.moves) == (0, [])


def test_giving_up_on_the_ring_is_not_a_tap(pub):
    pub.hold(KEEP, 1.2)
    assert isinstance(pub.body, Play)
    assert pub.moves == []


def test_in_a_menu_keep_repeats_and_stand_goes_back(pub):
    pub.menu()
    pub.hold(KEEP, 1.0)
    assert pub.body.cursor == 3
    pub.choose("Players")
    pub.hold(STAND, 1.0)
    assert pub.body.title == "Table menu"
    pub.hold(STAND, 1.0)
    assert isinstance(pub.body, Play)
    assert pub.moves == []


@pytest.mark.parametrize("button", [KEEP, STAND])
def test_a_stuck_button_is_reported_and_does_nothing(pub, button):
    pub.hold(button, 60, pause=0)
    assert f"The {button.name} button is stuck" in pub.banners
    pub.wait(1)
    assert (pub.banners, pub.moves) == ("", [])
    assert isinstance(pub.body, Play)


def test_the_other_button_works_while_one_is_stuck(pub):
    pub.edge(KEEP, True)
    pub.wait(20)
    pub.tap(STAND)
    assert pub.moves == ["stand"]


def test_keys_and_touch_work_the_menus(pub):
    pub.key(Key.ESCAPE, Key.DOWN, Key.DOWN, Key.UP)
    assert pub.items[pub.body.cursor] == "Undo"
    pub.touch("Players")
    pub.key(Key.ESCAPE, Key.ENTER)
    assert isinstance(pub.body, Page)
    pub.touch("Skip Ann")
    assert pub.moves == ["skip"]


def test_arrow_keys_step_through_faces():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    pub.key(Key.RIGHT, Key.RIGHT, Key.LEFT, Key.ENTER)
    assert pub.moves == ["roll 6 5 4 1 3"]
