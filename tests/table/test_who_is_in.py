"""People who have been let in from their phones, before there is a game."""

import pytest

from kiosk.table.context import Request
from kiosk.table.view import QrCode
from tests.screens.looking import drawn, faults
from tests.screens.scenes import CODE, LONG_NAMES
from tests.table.harness import KEEP, STAND, Pub

SHIP = "Ship, Captain, and Crew"


def with_in(*names):
    pub = Pub()
    pub.table.outside.show_code(CODE)
    for name in names:
        assert pub.table.outside.expect(name) is None
    pub.wait(1)
    return pub


def ask_for_a_seat(pub, name):
    outside = pub.table.outside
    outside.ask(Request(f"Seat {name}?", "", "Yes", lambda yes: yes and outside.expect(name)))
    pub.wait(3)


def test_the_table_shows_who_is_in_and_keep_starts_with_them_and_not_the_last_players():
    pub = Pub("ship")
    pub.menu("Settle up")
    pub.tap(STAND, pause=4)
    for name in ("Cy", "Di"):
        pub.table.outside.expect(name)
    pub.tap(STAND, pause=25)
    assert (pub.body.slide.text[0], pub.buttons[0]) == ("Cy and Di.", "Start: Cy, Di")
    pub.tap(KEEP)
    assert pub.state.seats == ("Cy", "Di")


@pytest.mark.parametrize(("names", "ante"), [(("Cy", "Di"), 5), (("Cy", "Ann"), 10)])
def test_the_last_companys_ante_is_not_put_on_strangers(names, ante):
    pub = with_in("Ann", "Bo")
    pub.tap(STAND, STAND)
    pub.choose("Ante", "Threes")
    pub.menu("Settle up")
    pub.tap(STAND, pause=4)
    for name in names:
        pub.table.outside.expect(name)
    pub.tap(STAND, KEEP)
    assert (pub.state.seats, pub.state.game, pub.state.rules.ante) == (names, "threes", ante)


def test_with_one_in_keep_leads_to_adding_players():
    pub = with_in("Cy")
    assert (pub.body.slide.title, pub.buttons[0]) == ("Cy is in", "Add players")
    pub.tap(KEEP)
    pub.choose("Done", SHIP)
    assert pub.state.seats == ("Cy", "House")


@pytest.mark.parametrize("pages", [1, 2])
def test_a_request_is_asked_over_new_game_and_whoever_is_let_in_plays(pages):
    pub = with_in("Ann", "Bo")
    pub.tap(*[STAND] * pages)
    title = pub.body.title
    assert isinstance(pub.body.code, QrCode)
    ask_for_a_seat(pub, "Cy")
    assert (pub.body.title, pub.buttons) == ("Seat Cy?", ("No", "Yes"))
    pub.tap(STAND)
    assert pub.body.title == title
    pub.tap(*[STAND] * (3 - pages))
    assert pub.state.seats == ("Ann", "Bo", "Cy")


@pytest.mark.parametrize("chosen", [1, 2])
def test_whoever_is_let_in_while_the_names_are_being_changed_plays(chosen):
    pub, way = with_in("Ann", "Bo", "Di"), ("Names", "Di", "Not playing", "Done", SHIP)
    pub.tap(STAND, STAND)
    pub.choose(*way[:chosen])
    ask_for_a_seat(pub, "Cy")
    pub.tap(STAND)
    pub.choose(*way[chosen:])
    assert pub.state.seats == ("Ann", "Bo", "Cy")


def test_a_request_waits_for_a_name_to_be_spelt():
    pub = with_in()
    pub.tap(STAND)
    pub.choose("Choose by name", "Enter a name")
    ask_for_a_seat(pub, "Cy")
    assert pub.body.title == "A new name"


@pytest.mark.parametrize("count", [0, 1, 6, 20])
@pytest.mark.parametrize("size", [(800, 480), (1280, 720), (480, 800)], ids=str)
def test_the_code_and_everybody_who_is_in_fit_on_the_way_to_a_game(size, count):
    pub = with_in(*LONG_NAMES[:count])
    for page in range(3):
        screen = drawn(pub.view, size)
        assert (faults(screen), "FGHJK" in screen.text) == ([], True)
        assert page or all(name in screen.text for name in LONG_NAMES[:count])
        pub.tap(STAND)


def test_a_request_is_asked_while_a_deal_is_paused_but_the_kiosks_own_waits_for_play():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.table.outside.ask_about_the_night(Request("A new night?", "", "Yes", print))
    pub.wait(31 * 60)
    ask_for_a_seat(pub, "Cy")
    assert pub.says == "Seat Cy? | "
    pub.tap(STAND, pause=3)
    assert (pub.body.slide.title, pub.buttons[0]) == ("Waiting to play", "Carry on: Ann, Bo")
    pub.tap(STAND, pause=3)
    assert pub.body.title == "Who is playing?"
