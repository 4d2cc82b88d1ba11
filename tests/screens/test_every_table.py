"""Each game, on each screen, with few and many players who have the longest names that are allowed."""

from dataclasses import replace

import numpy as np
import pytest

from kiosk.screens.play.scores import signed
from kiosk.screens.screen import Screen
from kiosk.table.view import Play
from tests.screens.looking import FRAME, drawn, faults, pixels
from tests.screens.scenes import FIRST_NAMES, LONG_NAMES, scenes
from tests.table.harness import STAND, Pub

SIZES = [(800, 480), (1280, 720), (480, 800), (720, 1280)]
GAMES = ["ship", "airships", "threes"]


def letters(text):
    return "".join(text.split())


@pytest.mark.parametrize("players", [2, 6, 20])
@pytest.mark.parametrize("game", GAMES)
def test_no_text_is_cut_off_or_overlaps_and_every_name_is_whole(game, players):
    names, found = LONG_NAMES[:players], []
    views = list(scenes(game, names))
    for size in SIZES:
        screen = Screen(size)
        for scene, view in views:
            body = view.body
            # Long enough for a finished turn to give way, and for each kind of footnote to come round.
            for seconds in (-1, 3.01, 7.02):
                now = getattr(body, "handover", 0) + seconds
                screen.draw(replace(view, moments=()), now, lambda key: FRAME)
                found += [f"{size} {scene}: {fault}" for fault in faults(screen)]
            if isinstance(body, Play):
                found += [f"{size} {scene}: no {n}" for n in names if letters(n) not in letters(screen.text)]
    assert not found, "\n".join(dict.fromkeys(found))


@pytest.mark.parametrize("game", GAMES)
def test_a_win_is_announced_once_and_only_then_are_the_tabs_shown(game):
    views = dict(scenes(game, FIRST_NAMES[:6]))
    assert drawn(views["won"]).text.count(" win") == 1
    for scene, shown in (("choice", False), ("won", True)):
        lines = [line.text for line in drawn(views[scene]).written]
        assert (signed(views[scene].body.seats[-1].tab) in lines) == shown


@pytest.mark.parametrize("game", GAMES)
def test_one_players_dice_give_way_before_the_next_takes_the_heading(game):
    view = replace(dict(scenes(game, FIRST_NAMES[:2]))["handover"], moments=())

    def dice_to_tap(screen):
        return {screen.target_at((x, y)) for x in range(0, 560, 20) for y in range(0, 400, 20)} - {None}

    screen = drawn(view)
    assert f"Margaret {view.body.outcome.label}" in screen.text
    assert ("Siobhán’s" in screen.text, bool(dice_to_tap(screen))) == (False, True)
    assert screen.draw(view, view.body.handover)
    assert ("Siobhán’s" in screen.text, bool(dice_to_tap(screen))) == (True, False)


def test_dice_that_have_given_way_do_not_come_back():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    assert "Ann scored 3" in drawn(pub.view, now=pub.now).text
    pub.cup("1 1 1 1 1")
    pub.pick_up()
    assert "Bo’s turn" in drawn(pub.view, now=pub.now).text


@pytest.mark.parametrize("players", [2, 20])
@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_a_question_shows_its_die_large_from_the_picture_that_was_read(size, players):
    pub = Pub("ship", " ".join(FIRST_NAMES[:players]))
    pub.throw("6 5 4 1 2?3")
    key, ((x, y),) = pub.body.evidence.key, pub.where("2")
    pub.reread("6", "6")
    assert pub.body.evidence.key == key
    read = FRAME.copy()
    read[int(y) - 20 : int(y) + 20, int(x) - 20 : int(x) + 20] = (255, 0, 255)
    die = (pixels(drawn(pub.view, size, pictures={key: read, "live": FRAME}.get)) == (255, 0, 255)).all(2)
    assert np.max(die.sum(0)) >= 90


@pytest.mark.parametrize(
    ("game", "dice", "said"),
    [
        ("ship", "", "STAND Not until you have thrown"),
        ("ship", "6 5 1 1 2", "STAND Not allowed without 6, 5 and 4"),
        ("ship", "6 5 4 1 2", "Stand on 3 limits the rest to 1 roll"),
        ("airships", "X 2 3 4 b4", "STAND Not allowed under 30 on a first trip"),
        ("airships", "X X X V bV", "STAND Not allowed when all five score"),
    ],
)
def test_stand_says_why_it_is_forbidden_and_what_it_does_to_the_others(game, dice, said):
    pub = Pub(game)
    pub.throw(dice)
    assert said in drawn(pub.view).text


def test_the_limit_is_told_even_when_standing_cannot_win_and_never_to_the_last_player():
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 1 1 1 1")
    pub.throw("5 4 6 6")
    pub.tap(STAND)
    pub.throw("6 5 4 1 2")
    assert ("cannot win" in pub.says, pub.view.stand.note) == (True, "limits the rest to 1 roll")
    pub = Pub("ship")
    pub.menu("Players", "Skip Ann")
    pub.throw("6 5 4 1 2")
    assert (pub.view.stand.label, pub.view.stand.note) == ("Stand on 3", "")
