"""The views that the real table makes, as people stumble about in it."""

import random

import pytest

from kiosk.screens.screen import Screen
from kiosk.table.buttons.inputs import Key, Touch
from kiosk.table.seats import NAMES
from kiosk.table.view import Entry, Idle, Page, Play, Settle
from tests.screens.looking import PICTURES, drawn, faults
from tests.table.harness import KEEP, STAND, Pub

ACCENTED = "Zoë Αλέξανδρος Святослав Jean-François"


def throw_something(pub, chance):
    airships = pub.table.dice_set == "airships"
    count = chance.choice((5, 5, 5, 4, 3, 2, 1))
    dice = chance.choices("1234VXVX" if airships else "123456456", k=count)
    if airships and chance.random() < 0.8:
        dice[-1] = chance.choice(("b2", "b3", "bV", "bX", "star"))
    dice[0] += chance.choice(["?", "/", "~", *[""] * 12])
    pub.throw(" ".join(dice))


def stumble(pub, chance):
    if items := getattr(pub.body, "items", ()):
        index = chance.randrange(len(items))
        if items[index].label != "Operator":
            pub.table.handle(Touch(index, pub.now), pub.now)
        pub.wait(0.6)
    elif (luck := chance.random()) < 0.15:
        pub.key(Key.ESCAPE)
    elif luck < 0.55 or not isinstance(pub.body, Play):
        pub.tap(chance.choice((KEEP, STAND)))
    else:
        throw_something(pub, chance)


def look_over(views):
    screens = [Screen((800, 480)), Screen((480, 800))]
    found = set()
    for view, now in views:
        for screen in screens:
            screen.draw(view, now, PICTURES)
            found.update(f"{screen.surface.get_size()}: {fault}" for fault in faults(screen))
    return sorted(found)


def evening(game, players, seed, steps):
    pub, chance = Pub(game, players), random.Random(seed)
    for _ in range(steps):
        stumble(pub, chance)
        yield pub.view, pub.now


@pytest.mark.parametrize("game", ["ship", "airships"])
@pytest.mark.parametrize("players", ["Ann Bo", ACCENTED, " ".join(NAMES)], ids=["2", "accented", "20"])
def test_nothing_overlaps_or_is_cut_off_all_evening(game, players):
    views = list(evening(game, players, seed=1, steps=80))
    assert {Play, Page} <= {type(view.body) for view, _ in views}
    assert look_over(views) == []


def test_every_slide_of_the_idle_show_fits_bright_and_dimmed():
    pub, views = Pub(), {}
    for _ in range(300):
        pub.wait(5)
        views.setdefault(pub.body, (pub.view, pub.now))
    assert all(isinstance(body, Idle) for body in views)
    assert {body.dimmed for body in views} == {False, True}
    assert look_over(views.values()) == []


def test_naming_a_seat_and_settling_up_fit():
    pub = Pub("ship")
    pub.throw("6 5 4 6 6")
    pub.tap(STAND)
    pub.throw("1 1 2 2 3")
    pub.menu("Settle up")
    views = [(pub.view, pub.now)]
    pub = Pub()
    pub.tap(STAND, STAND)
    pub.choose("Names", "Red")
    views.append((pub.view, pub.now))
    assert [type(view.body) for view, _ in views] == [Settle, Entry]
    assert look_over(views) == []


@pytest.mark.parametrize("name", ["Featherstonehaugh-Cholmondeley", "Anne Featherstonehaugh-Cholmondeley"])
def test_a_long_name_is_whole_at_a_small_table(name):
    pub = Pub()
    pub.table.start("ship", [name, "Bo", "Cy"], pub.now)
    pub.show()
    pub.throw("6 5 4 6 6")
    pub.tap(STAND)
    views = [(pub.view, pub.now)]
    pub.throw("1 1 2 2 3")
    pub.throw("1 1 2 2 4")
    pub.wait(5)
    assert pub.body.winner == name
    assert look_over([*views, (pub.view, pub.now)]) == []


def test_a_winner_who_has_left_still_heads_the_screen():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 6 6")
    pub.tap(STAND)
    pub.throw("1 1 2 2 3")
    pub.throw("1 1 2 2 4")
    pub.menu("Players", "Leave", "Ann")
    pub.tap(KEEP)
    assert "Ann wins 15 chips!" in [line.text for line in drawn(pub.view).written]


def test_five_dice_in_question_fit_beside_the_kept_crew_in_a_crowd():
    pub = Pub("ship", " ".join(NAMES))
    pub.throw("6 5 4 4 3")
    pub.throw("2 5", leave="6 5 4")
    pub.throw("1 1 2 2 3")
    assert (pub.body.asking, len(pub.body.kept + pub.body.dice)) == (True, 8)
    assert look_over([(pub.view, pub.now)]) == []
