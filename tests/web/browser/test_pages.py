"""The pages, as people use them."""

from itertools import pairwise

import pytest

from kiosk.web.link import ServerLink
from tests.table.harness import STAND
from tests.web.browser.devices import PHONE, overflowing, tap
from tests.web.client import until
from tests.web.room import ANY_PORT, GOOD_ROLL

MARKUP = "<img src=x onerror=\"f()\"> & 'Di'"
TABS = ("Game", "Bets", "Tab", "Throws", "League", "Rules")


def test_two_phones_join_strike_a_bet_and_see_it_settled_while_the_television_follows(switch_on, devices):
    """Pixels from the virtual table, presses on the pins, and the real loop, log and server."""
    pub = switch_on(game="airships", players=("Ann", "Bo"), web=ANY_PORT)
    room = devices(pub.loop.web, lambda: pub.loop.step(pub.now))
    television, bo, cy = room.television(), room.phone(), room.phone()
    room.see(television, "Ann", ".turn")

    tap(bo, "Bo")
    room.see(bo, "must press STAND")
    room.ask_for_seat(cy, "Cy")
    for phone, name in ((bo, "Bo"), (cy, "Cy")):
        pub.wait(2.5)
        assert name in pub.kiosk.view().body.headline
        pub.press(STAND)
        room.see(phone, f"You are playing as {name}")
    room.see(television, "Cy", "#board")

    tap(cy, "Bets")
    cy.get_by_label("On the next trip of").select_option("Ann")
    cy.locator("#suggested").get_by_text("50", exact=True).tap()
    cy.get_by_label("Their stake").fill("7")
    tap(cy, "Offer the bet")
    room.see(bo, "You win 12 if Ann’s next trip falls short of 50.")
    room.see(bo, "You lose 7 if it reaches 50.")
    bo.get_by_role("button", name="Take the bet").dblclick()
    room.see(cy, "Bo took your bet")
    room.see(television, "Cy bets Bo 12 to 7 that Ann reaches 50")

    pub.roll(GOOD_ROLL)
    room.see(television, "Ann: stand on 50")
    assert television.get_by_role("img", name="X").count() == 3
    pub.press(STAND)
    for page in (bo, cy, television):
        room.see(page, "Ann reached 50: Cy wins 7 from Bo.")
    assert [move.split()[0] for move in pub.moves] == ["join", "bet", "roll", "stand"]
    assert pub.state.tabs == {"Ann": -5, "Bo": -12, "Cy": 7}
    assert (bo.title(), cy.title()) == ("Your turn!", "Dice table")
    room.see(bo, "Your turn", "header")
    tap(bo, "Tab")
    room.see(bo, "Bo pays Cy")
    tap(bo, "Throws")
    until(room.step, lambda: bo.get_by_alt_text("The tray").first.evaluate("image => image.naturalWidth"))


def test_pages_come_back_after_a_reload_a_killed_server_and_a_new_sitting(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    television, phone = room.television(), room.phone()
    assert table.code not in phone.url + phone.evaluate("document.cookie")
    room.ask_for_seat(phone, MARKUP)
    table.answer(STAND)
    phone.reload()
    room.see(phone, MARKUP, "header")
    room.see(television, MARKUP, "#board")
    assert phone.locator("img[src=x]").count() == television.locator("img[src=x]").count() == 0

    table.web.link.process.kill()
    table.throw(GOOD_ROLL)
    for page in (television, phone):
        room.see(page, "Ann: stand on 50")
    room.see(phone, MARKUP, "header")

    table.play("stand", "skip", "skip")
    table.settle_up()
    room.see(phone, "You are watching")
    room.see(television, "Bo pays Ann")
    room.see(television, "1 win", "#board")
    phone.get_by_label("To take part").fill(table.code.lower())
    tap(phone, "Enter")
    room.see(phone, "Take a seat")


def test_a_visitor_has_the_scoreboard_and_no_way_to_the_rest(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    visitor = room.open("/#WRONGCODE2", PHONE)
    room.see(visitor, "That is not the code")
    room.see(visitor, "Cy", "#scores")
    assert visitor.locator("nav button:visible").all_inner_texts() == ["Game", "Tab", "League"]


def test_the_form_never_moves_a_bet_to_another_trip_by_itself(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    phone = room.phone()
    room.ask_for_seat(phone, "Cy")
    table.answer(STAND)
    tap(phone, "Bets")
    phone.get_by_label("My stake").fill("9")
    assert phone.input_value("#trip") == "Ann"
    table.throw(GOOD_ROLL)
    until(room.step, lambda: "Ann" not in phone.inner_text("#trip"))
    assert (phone.input_value("#trip"), phone.input_value("#mine")) == ("", "9")


def test_with_two_phones_the_form_starts_on_a_bet_that_the_other_can_take(open_room, devices):
    table = open_room(players="Ann Bo", link=ServerLink)
    room = devices(table.web, table.step)
    ann, bo = room.phone(), room.phone()
    for phone, name in ((ann, "Ann"), (bo, "Bo")):
        room.ask_for_seat(phone, name)
        table.answer(STAND)
    tap(bo, "Bets")
    room.see(bo, "Offer the bet")
    tap(bo, "Offer the bet")
    room.see(ann, "if Bo’s next trip falls short")


def test_a_busy_television_runs_no_figures_together_and_cuts_no_line_or_common_name(open_room, devices):
    names = ["Christopher", *(f"Player{seat}" for seat in range(1, 20))]
    table = open_room(players=" ".join(names), link=ServerLink)
    room = devices(table.web, table.step)
    television = room.television()
    table.play(*["bet Player11 Player12 Player13 100 12 25"] * 4, "roll V V V V bV")
    table.throw("X X V 2 star")
    room.see(television, "stand on 555")
    television.evaluate("document.fonts.ready")
    figures = [each.bounding_box() for each in television.locator(".figure b").all()]
    assert len({round(box["y"]) for box in figures}) == 1
    assert min(right["x"] - left["x"] - left["width"] for left, right in pairwise(figures)) >= 20
    panel = television.locator(".news").bounding_box()
    lines = [each.bounding_box() for each in television.locator(".news .line").all()]
    bottoms = [box["y"] + box["height"] for box in lines if box["x"] < panel["x"] + panel["width"]]
    assert max(bottoms) <= panel["y"] + panel["height"]
    assert television.locator(".turn .name").evaluate("name => name.scrollWidth <= name.clientWidth")


@pytest.mark.parametrize("players", [2, 20])
def test_everything_fits_its_screen(open_room, devices, players):
    names = ["W" * 40, *(f"Player{seat}" for seat in range(1, players))]
    table = open_room(players=" ".join(names), link=ServerLink, pub_name="W" * 40)
    room = devices(table.web, table.step)
    television, phone = room.television(), room.phone()
    room.ask_for_seat(phone, names[0])
    table.answer(STAND)
    table.throw("X X V 2 star")
    for page in (television, phone):
        room.see(page, "Bust risk")
    assert television.locator(".seat").count() == players
    assert television.evaluate("parseFloat(getComputedStyle(document.querySelector('.name')).fontSize)") >= 48
    assert overflowing(television) == []
    for tab in TABS:
        phone.locator("nav").get_by_text(tab, exact=True).tap()
        assert (tab, overflowing(phone)) == (tab, [])
        heights = phone.locator("button:visible").evaluate_all("all => all.map(each => each.offsetHeight)")
        assert min(heights) >= 48
