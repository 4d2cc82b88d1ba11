"""The pages, as people use them."""

import pytest

from kiosk.simulation.kiosk_rig import small_table
from kiosk.web.link import ServerLink
from tests.table.harness import STAND
from tests.web.browser.devices import PHONE, TELEVISION, tap
from tests.web.client import until
from tests.web.room import ANY_PORT, GOOD_ROLL

MARKUP = "<img src=x onerror=\"f()\"> & 'Di'"
KEEP_STREAMS = """window.streams = [];
window.EventSource = class extends EventSource { constructor(path) { super(path); streams.push(this); } }"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_phones_join_strike_a_bet_and_see_it_settled_while_the_television_follows(switch_on, devices):
    """Pixels from the virtual table, presses on the pins, and the real loop, log and server."""
    pub = switch_on(game="airships", players=("Ann", "Bo"), web=ANY_PORT)
    room = devices(pub.loop.web, lambda: pub.loop.step(pub.now))
    television, bo, cy = room.television(), room.phone(), room.phone()
    room.see(television, "Ann", ".turn")

    room.claim(bo, "Bo")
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
    room.see(television, "Bo pays Ann")
    room.see(phone, "for the night")
    tap(phone, "Count me in")
    room.see(phone, "You are in for the next game")
    room.see(television, MARKUP, "#board")


def test_a_visitor_has_the_scoreboard_and_no_way_to_the_rest(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    visitor = room.open("/#WRONGCODE2", PHONE)
    room.see(visitor, "That is not the code")
    room.see(visitor, "Cy", "#scores")
    assert visitor.locator("nav button:visible").all_inner_texts() == ["Game", "Tab", "League"]
    visitor.get_by_label("To take part").fill(table.code.lower())
    tap(visitor, "Enter")
    room.see(visitor, "Take a seat")


def test_the_form_never_moves_a_bet_to_another_trip_by_itself(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    phone = room.phone()
    room.claim(phone, "Cy")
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
        room.claim(phone, name)
        table.answer(STAND)
    tap(bo, "Bets")
    room.see(bo, "Offer the bet")
    tap(bo, "Offer the bet")
    room.see(ann, "if Bo’s next trip falls short")


def test_the_television_counts_the_bets_and_airships_that_it_has_no_room_for(open_room, devices):
    table = open_room(players=" ".join(f"P{seat}" for seat in range(20)), link=ServerLink)
    room = devices(table.web, table.step)
    television = room.television()
    table.play(*["bet P11 P12 P13 100 12 25"] * 7)
    room.see(television, "and 5 more bets", "#ticker")
    room.see(television, "and 15 more", "#scene")
    assert [television.locator(each).count() for each in ("li.bet", ".lane", ".seat")] == [2, 5, 20]


def test_a_paused_frozen_or_lost_table_does_not_look_live(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    television, phone = pages = room.television(), room.phone()
    room.claim(phone, "Ann")
    table.answer(STAND)
    room.see(phone, "Your turn", "header")
    table.kiosk.open_operator()
    for page in pages:
        room.see(page, "The game is paused")
    assert phone.title() == "Dice table"
    table.kiosk.operator.close()
    room.see(phone, "Your turn", "header")
    for page in pages:  # the kiosk makes no pass meanwhile
        page.get_by_text("The table is not answering").wait_for()
    room.see(television, "Ann: throw")
    table.web.link.stop()
    television.get_by_text("Waiting for the table").wait_for()


def test_a_hidden_tab_closes_its_stream_and_catches_up_when_it_is_back(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    phone = room.phone(before=KEEP_STREAMS)
    phone.evaluate(HIDE, True)
    assert phone.evaluate("streams.map((stream) => stream.readyState === EventSource.CLOSED)") == [True]
    table.throw(GOOD_ROLL)
    phone.evaluate(HIDE, False)
    room.see(phone, "stand on 50")


@pytest.mark.parametrize("page", ["", "delete Navigator.prototype.wakeLock"], ids=["secure", "plain HTTP"])
def test_the_chime_comes_back_after_a_lock_and_the_page_says_while_it_cannot_alert(open_room, devices, page):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    phone = room.phone(before=page, permissions=["screen-wake-lock"])
    room.claim(phone, "Bo")
    table.answer(STAND)

    def all_is_well():
        return phone.evaluate("canChime() && isAwake()") and not phone.inner_text("#alerts")

    until(room.step, all_is_well)
    phone.evaluate(HIDE, True)
    phone.evaluate("speaker.suspend()")
    room.see(phone, "Tap anywhere to turn on the chime for your turn. If the screen locks", "#alerts")
    phone.evaluate(HIDE, False)
    until(room.step, all_is_well)
    phone.evaluate("speaker.close()")  # as when it will not start again by itself
    room.see(phone, "Tap anywhere", "#alerts")
    phone.locator("#alerts").tap()
    until(room.step, all_is_well)


def test_an_older_browser_is_told_so(open_room, devices):
    table = open_room(link=ServerLink)
    room = devices(table.web, table.step)
    for options in (
        {"user_agent": "Mozilla/5.0 (Web0S) Chrome/38.0.2125.122"},
        {"java_script_enabled": False},
    ):
        assert "This browser is too old" in room.open("/tv", TELEVISION | options).inner_text("body")
    assert "too old" not in room.television().inner_text("body")


def test_a_film_plays_on_a_phone_with_the_code_and_on_the_television_only_if_allowed(switch_on, devices):
    pub = switch_on(small_table(), game="ship", players=("Ann", "Bo"), web=ANY_PORT)
    room = devices(pub.loop.web, lambda: pub.loop.step(pub.now))
    television, phone = room.television(), room.phone()
    pub.watch()
    pub.tray.throw("6 5 4 6 6")
    pub.watch(linger=1)
    tap(phone, "Throws")
    room.see(phone, "Action replay")
    tap(phone, "Action replay")
    until(room.step, phone.locator("canvas.playing").count)
    film = phone.evaluate("latest.throws[0].film")
    frame = f"{room.url}/api/pictures/{film['name']}-1.jpg"
    assert film["due"][-1] > 1000
    assert (television.evaluate("latest.replay"), television.request.get(frame).status) == (None, 403)

    pub.kiosk.services.settings.change("tv_replays", "on")
    room.see(television, "A full cargo of 12", "#replay")
    assert television.request.get(frame).status == 200
    pub.press(STAND)
    pub.tray.pick_up()
    pub.tray.wait(0.5)
    pub.tray.throw("1 2 3 1 2")
    pub.watch(linger=1)
    room.catch_up(television)
    assert (television.locator("canvas").count(), television.request.get(frame).status) == (0, 403)
