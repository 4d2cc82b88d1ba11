"""The bracket on a phone and on the television."""

from kiosk.knockout.steps import Terms
from kiosk.web.link import ServerLink
from tests.app.knockout_pub import lines, play_a_deal, play_a_heat
from tests.table.harness import KEEP, STAND
from tests.web.browser.devices import PHONE, tap, text_faults

MARKUP = "<b>Di</b> & 'co'"


def test_a_phone_enters_and_both_pages_follow_the_bracket(open_room, devices):
    room = open_room(None, link=ServerLink)
    room.table.organiser.open(Terms("threes", 4))
    for number in range(1, 8):
        room.table.organiser.enter(f"Player {number}")
    browsers = devices(room.web, room.step)
    television, phone = browsers.television(), browsers.open(f"/#{room.code}", PHONE)
    browsers.see(phone, "Enter the knockout")
    phone.get_by_label("Name in the knockout").fill(MARKUP)
    tap(phone, "Ask")
    browsers.see(phone, "must press STAND")
    room.answer(STAND)

    def both_show(words):
        for page in (television, phone):
            browsers.see(page, words)
            assert text_faults(page) == []

    both_show(MARKUP)
    room.tap(STAND)
    room.wait(4)
    both_show(room.body.headline)
    winner, coming = (next(iter(lines(room)[title])) for title in ("Heat 1", "Heat 2"))
    room.tap(KEEP)
    room.throw("3 3 3 3 1")
    both_show(f"On next: {coming}")
    play_a_deal(room, winner)
    play_a_heat(room)
    both_show("Round 1")
    for page in (television, phone):
        browsers.see(page, winner, ".heat.done .through >> nth=0")
