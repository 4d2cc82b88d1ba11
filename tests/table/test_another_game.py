"""A game that exists only here plays from pixels to a win: three dice, one roll each, and the highest sum."""

import pytest

from kiosk.rules import Sitting, State, deals
from kiosk.rules.dice import Due
from kiosk.rules.events import TurnEnded
from kiosk.rules.games import GAMES
from kiosk.screens.games import ART
from kiosk.screens.games.art import GameArt
from kiosk.simulation.table_rig import TableRig
from kiosk.table.games import TEXTS
from kiosk.table.games.texts import GameTexts
from kiosk.table.view import Row, Slide
from tests.screens.looking import drawn, faults
from tests.table.harness import STAND, Pub
from vision.synthetic.virtual import VirtualTable


class Sum(State):
    game, title, dice = "sum", "Highest Sum", Due(3)
    standing_call = None

    def after_roll(self, player, dice, call, events):
        return self.after_turn(player, sum(map(int, dice.white)), "last roll", events)

    def after_turn(self, player, points, why, events):
        events.append(TurnEnded(player, points, why))
        return deals.move_on(deals.score(self, player, points, events), events)


class SumTexts(GameTexts):
    def slides(self, rules):
        return (Slide(Sum.title, ("Throw three dice, once.",), game=Sum.game),)

    def turn(self, state):
        return state.best or 0


class SumArt(GameArt):
    def worth(self, turn):
        return Row("best", str(turn))

    def draw_scene(self, canvas, play, turn, colour, sky, box):
        canvas.art("flag", box, colour)

    def draw_trophy(self, canvas, colour, box):
        canvas.art("flag", box, colour)

    def draw_emblem(self, canvas, box):
        canvas.art("flag", box)


@pytest.fixture(autouse=True)
def another_game(monkeypatch):
    monkeypatch.setitem(TEXTS, Sum.game, SumTexts())
    monkeypatch.setitem(ART, Sum.game, SumArt())
    monkeypatch.setitem(GAMES, Sum.game, Sum)


def words_on(view):
    screen = drawn(view)
    assert faults(screen) == []
    return " | ".join(line.text for line in screen.written)


def test_it_plays_from_pixels_to_a_win():
    rig = TableRig(VirtualTable(size=(640, 360), fps=15))
    rig.start("sum", ["Ann", "Bo"])
    assert "Ann: throw 3 dice" in words_on(rig.table.view())
    rig.camera.throw("6 2 1")
    rig.watch()
    assert "Ann scored 9" in words_on(rig.table.view())
    rig.camera.pick_up()
    rig.camera.throw("4 4 3")
    rig.watch()
    assert rig.table.sitting.state.tabs == {"Ann": -5, "Bo": 5}
    assert "Bo wins 10 chips!" in words_on(rig.table.view())


def test_it_is_offered_and_taught_beside_the_others():
    pub = Pub()
    while pub.body.slide.game != "sum" and pub.body.step[0] < pub.body.step[1]:
        pub.wait(10)
    assert "Highest Sum" in words_on(pub.view)
    pub.tap(STAND, STAND)
    pub.choose("Highest Sum")
    assert pub.state.game == "sum"


def test_a_sitting_can_change_to_it():
    sitting = Sitting.start("ship", ["Ann", "Bo"]).play("end").play("next sum")
    assert sitting.refusal("roll 1 2 3 4 5") == "Bo must throw 3 dice, not 5 dice"
