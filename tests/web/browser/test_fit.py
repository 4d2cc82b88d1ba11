"""No text is cut off or overlaps, on the television at 720p and 1080p and on a phone at 360 by 640."""

import pytest

from kiosk.knockout.steps import Terms
from kiosk.rules import Bet, Join, Leave
from kiosk.web.link import ServerLink
from tests.table.harness import KEEP, STAND
from tests.web.browser.devices import PHONE, text_faults

LONG_NAMES = (
    "Maximiliana Featherstonehaugh-Cholmondly", "Dave the Plumber from Upper Slaughter", "Christopher",
    "Wolfeschlegelsteinhausenbergerdorff", "Dave the Postman", "Jacqueline", "Mohammed", "Zoë", "Bo",
    "Bartholomew Montgomery", "Giuseppe", "Niamh", "Anastasia Papadopoulos", "Quentin", "Priya", "Kwame",
    "Margaret from the Post Office", "Oliver", "Fatima", "Wilhelmina Wigglesworth",
)  # fmt: skip
SIZES = ((1280, 720), (1920, 1080))
TABS = ("Game", "Bets", "Tab", "Throws", "League", "Rules")


def moments(room, names):
    """Plays through the fullest screens of each game, and gives a name for each."""
    one, other, last = names[0], names[1], names[-1]
    room.play(*[Bet(one, other, one, 100 + 5 * bet, 12, 25) for bet in range(5)])
    room.play("roll V V V V bV", "roll X X V 2 star")
    yield "a trip with five bets"
    room.play("stand", "roll X X 2 3 b4", "roll 2 3 b4")
    yield "a bust"
    room.play("end", "next ship", "roll 6 5 4 6 6", "stand", "roll 6 5 4 6 6", *["skip"] * (len(names) - 2))
    yield "a tie"
    room.play("roll 6 5 1 2 2", "roll 4 1 3")
    yield "a cargo"
    room.play("end", "next threes", "roll 3 3 1 4 6", "stand", "roll 3 3 4 5 6", "roll 1 2 5")
    yield "a total"
    room.play("stand", *["skip"] * (len(names) - 2), Join("Newcomer") if len(names) < 20 else Leave(last))
    assert room.state.winner
    yield "a win"
    room.settle_up()
    yield "settling up"


def entries(room, names, heat_size):
    room.table.organiser.open(Terms("threes", heat_size))
    for name in names:
        room.table.organiser.enter(name)
    room.wait(1)
    yield "the entries"
    room.tap(STAND)
    room.wait(4)
    yield "the bracket"
    room.tap(KEEP)
    room.throw("3 3 3 3 1")
    yield "a heat"


def television_screens(television):
    for width, height in SIZES:
        television.set_viewport_size({"width": width, "height": height})
        for at in range(television.evaluate("latest.slides.length")):
            television.evaluate("(at) => { slide = at; redraw(); }", at)
            yield f"{height}p, board {at}"


def phone_screens(phone):
    for tab in phone.locator("nav button:visible").all_inner_texts():
        phone.evaluate("(tab) => all('nav button').find((each) => each.textContent === tab).click()", tab)
        yield f"phone, {tab}"


def faults_in(browsers, television, phone, played):
    found = {}
    for moment in played:
        browsers.catch_up(television, phone)
        for page, screens in ((television, television_screens), (phone, phone_screens)):
            found |= {(moment, screen): faults for screen in screens(page) if (faults := text_faults(page))}
    return found


@pytest.mark.parametrize("players", [2, 6, 20])
def test_every_game_fits(open_room, devices, players):
    names = LONG_NAMES[:players]
    room = open_room(None, link=ServerLink, pub_name="The Old Thirteenth Cheshire Astley Inn")
    room.kiosk.start("airships", names)
    browsers = devices(room.web, room.step)
    television, phone = browsers.television(), browsers.phone()
    assert text_faults(phone) == []
    browsers.claim(phone, names[0])
    room.answer(STAND)
    room.web.phones.keep(room.web.phones.seating.given("another phone", names[1]))
    assert faults_in(browsers, television, phone, moments(room, names)) == {}
    assert phone.locator("nav button:visible").all_inner_texts() == list(TABS)
    heights = phone.locator("button:visible").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert min(heights) >= 48


@pytest.mark.parametrize(("count", "heat_size"), [(6, 3), (20, 4), (64, 2), (64, 6)])
def test_a_knockout_fits(open_room, devices, count, heat_size):
    names = [f"{LONG_NAMES[at % 20][:37]} {at}" for at in range(count)]
    room = open_room(None, link=ServerLink)
    browsers = devices(room.web, room.step)
    television, phone = browsers.television(), browsers.open(f"/#{room.code}", PHONE)
    assert faults_in(browsers, television, phone, entries(room, names, heat_size)) == {}


def test_the_check_finds_text_that_is_cut_or_overlaps(open_room, devices):
    room = open_room(players="Ann Bo Cy Di", link=ServerLink)
    browsers = devices(room.web, room.step)
    television = browsers.television()
    browsers.catch_up(television)
    television.evaluate("styled(all('.seat bdi')[0], {marginLeft: '92%'})")
    assert {fault.split()[1] for fault in text_faults(television)} == {"leaves", "lies"}
