"""What explains a score is on the screen, whole and apart, however many play."""

from dataclasses import replace
from itertools import combinations

import pytest

from kiosk.screens.canvas import Canvas
from kiosk.screens.play.scores import signed
from kiosk.screens.screen import Screen
from kiosk.table.view import QrCode
from tests.screens import views
from tests.screens.looking import PICTURES, drawn, faults
from tests.table.test_explanations import LEAD, played

SIZES = [(800, 480), (1280, 720), (480, 800)]
CROWD = (
    "Dave Sarah Mick Priya Tom Jo Siobhan Steve Stevie Christopher Christine Margaret Ali Ben Kath Lee Nigel"
)
CROWD += " Olu Zoe Bartholomew"
TABLES = {2: "Dave Sarah", 20: CROWD}
ONE_BY_ONE = "roll V 2 3 4 b4; roll X 2 3 b4; roll V 2 b3; roll V b3; roll bX"
SCENES = {
    "groups": ("airships", ONE_BY_ONE, ["+5", "+10", "35", "this trip"]),
    "star": (
        "airships",
        f"{ONE_BY_ONE}; roll 2 2 3 3 star",
        ["rolls 1–5", "+35", "10 points", "4 dice left", "3 points", "2 dice left"],
    ),
    "banked": ("airships", LEAD, ["Dave banked 50", "+50"]),
    "last round": ("airships", f"{LEAD}; time", ["Last round", "To beat"]),
    "reason": ("ship", "roll 1 2 3 3 3", ["You need a 6 first."]),
    "ended": ("ship", "end", ["The game was ended", "Nobody wins"]),
}


def lines(screen):
    return [line.text for line in screen.written]


def before_and_after_the_handover(view, size):
    screen, seen = Screen(size), []
    for now in (0, view.body.handover):
        screen.draw(view, now, PICTURES)
        assert faults(screen) == []
        seen += lines(screen)
    return seen


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_each_explanation_is_drawn(size, players, scene):
    game, moves, wanted = SCENES[scene]
    seen = before_and_after_the_handover(played(game, moves, TABLES[players]).view, size)
    assert [text for text in wanted if text not in seen] == []


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_tie_is_drawn_with_its_score_and_the_sum_of_its_pot(size, players):
    moves = "; ".join(["roll 6 5 4 4 5; stand; roll 6 5 4 4 5", *["skip"] * (players - 2)])
    seen = " ".join(before_and_after_the_handover(played("ship", moves, TABLES[players]).view, size))
    assert f"{5 * players} carried + {players} antes of 5 = {10 * players}" in seen
    assert "Dave and Sarah tie on 9" in seen


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_every_tab_shows_at_a_four_digit_win_with_any_number_of_players(size):
    for count in (2, 5, 8, 9, 20):
        view = played(
            "airships", "roll X X X X bX; roll X 1 2 3 b4; stand", " ".join(CROWD.split()[:count])
        ).view
        seats = tuple(replace(seat, tab=-100 - n) for n, seat in enumerate(view.body.seats))
        screen = drawn(replace(view, body=replace(view.body, seats=seats, listed=views.LISTED)), size)
        assert faults(screen) == []
        assert {"1010", *(signed(seat.tab) for seat in seats)} <= set(lines(screen))


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_twenty_airships_are_no_heap(size, monkeypatch):
    flown, art = [], Canvas.art

    def noting(canvas, name, box, *args, **kwargs):
        flown.extend([box] * (name == "airship"))
        art(canvas, name, box, *args, **kwargs)

    monkeypatch.setattr(Canvas, "art", noting)
    screen = drawn(played("airships", "; ".join([LEAD, *["skip"] * 11]), CROWD, opening_score=0).view, size)
    assert len(flown) >= 3
    assert [(a, b) for a, b in combinations(flown, 2) if abs(a.y - b.y) < a.h - 0.01] == []
    assert f"+{20 - len(flown)} more" in lines(screen)
    assert "D" in lines(screen)  # the leader's airship


def test_a_tap_on_a_die_of_the_last_roll_names_it():
    screen = drawn(played("ship", "roll 6 1 1 1 1; roll 5 2 2 3").view)
    label = next(line for line in screen.written if line.text == "captain")
    across = [screen.target_at((x, label.ink.top - 35)) for x in range(0, 800, 4)]
    assert [target for target in dict.fromkeys(across) if target is not None] == [0, 1, 2, 3]


@pytest.mark.parametrize("players", TABLES)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_win_has_room_for_the_code_to_scan(size, players):
    view = played("airships", "roll X X X X bX; roll X 1 2 3 b4; stand", TABLES[players]).view
    code = QrCode((b"\1\0" * 16 + b"\1",) * 33, "Scan to join")
    screen = drawn(replace(view, body=replace(view.body, code=code)), size)
    assert faults(screen) == []
    assert "Scan to join" in screen.text
