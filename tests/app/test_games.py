"""Whole games, from drawn frames and mock pins alone."""

from kiosk.rules import Sitting
from kiosk.rules.moves import Roll
from kiosk.runtime.players import throw_what_is_due
from kiosk.runtime.space_bar import SpaceBar
from kiosk.screens.controls import Command
from kiosk.simulation.kiosk_rig import calibrate
from kiosk.table.view import Idle
from tests.app.pub import KEEP, STAND, faces
from vision.synthetic.virtual import VirtualTable


def real_table(folder):
    table = VirtualTable(size=(640, 360), fps=15)
    calibrate(folder, table)
    return table


def throw(pub, *rolls):
    """By hand, with the kept dice left lying."""
    for roll in rolls:
        throw_what_is_due(pub.kiosk, pub.tray, roll)
        pub.watch()
        assert faces(pub.moves[-1]) == sorted(roll.split())


def test_ship_is_played_to_its_winner(switch_on, folder):
    pub = switch_on(real_table(folder))
    assert isinstance(pub.kiosk.view().body, Idle)
    pub.press(STAND)
    pub.choose("2 players")
    pub.choose("Ship, Captain, and Crew")
    assert (pub.state.pot, pub.state.tabs, pub.lamps) == (10, {"Red": -5, "Blue": -5}, [])
    throw(pub, "6 5 1 2 2", "4 1 3")
    assert pub.lamps == [KEEP, STAND]
    pub.press(STAND)
    throw(pub, "6 5 4 6 3")
    pub.press(STAND)
    assert (pub.state.winner, pub.state.scores) == ("Blue", {"Red": 4, "Blue": 9})
    assert (pub.state.pot, pub.state.tabs) == (0, {"Red": -5, "Blue": 5})
    assert "Blue wins 10 chips" in pub.says
    assert "record" not in pub.says  # a ready-made name holds none


def test_airships_is_played_to_its_winner_with_a_buy(switch_on, folder):
    pub = switch_on(real_table(folder))
    pub.press(STAND)
    pub.choose("2 players")
    pub.choose("Airships target")
    pub.choose("Airships")
    throw(pub, "X X X 2 b3")
    pub.press(STAND)
    throw(pub, "X V 2 3 bX", "3 2")
    pub.press(KEEP)
    assert (pub.state.pot, pub.state.tabs) == (12, {"Red": -5, "Blue": -7})
    throw(pub, "X X", "V V V V bV", "X 2 2 3 b4")
    pub.press(STAND)
    assert (pub.state.winner, pub.state.scores) == ("Blue", {"Red": 50, "Blue": 555})
    assert (pub.state.pot, pub.state.tabs) == (0, {"Red": -5, "Blue": 5})


def test_space_says_what_is_needed_and_then_throws_the_dice_once(switch_on, folder):
    pub = switch_on(real_table(folder))
    pub.loop.space_bar = SpaceBar(pub.tray)
    pub.send(Command.THROW)
    assert "Start a game first" in pub.says
    assert not pub.tray.busy
    pub.kiosk.start("ship", ("Ann", "Bo"))
    pub.send(Command.THROW)
    pub.send(Command.THROW)
    pub.watch()
    assert [len(faces(move)) for move in pub.moves] == [5]


def test_space_in_the_houses_turn_says_to_wait(pub):
    pub.loop.space_bar = SpaceBar(pub.tray)
    against_the_house = Sitting.start("ship", ("Ann", "House"), house_seat="House")
    pub.kiosk.table.resume(against_the_house.play("roll 6 5 4 1 2").play("stand"), pub.kiosk.now)
    pub.send(Command.THROW)
    assert "The house throws its own dice" in pub.says
    assert not pub.tray.busy


def test_a_throw_is_logged_with_its_picture_and_can_be_looked_at(pub):
    pub.roll("6 5 4 1 2")
    store = pub.kiosk.journal.store
    (note,) = (note for note in store.notes() if note.has_picture)
    assert faces(note.move) == sorted(die["face"] for die in note.detail["dice"]) == list("12456")
    pub.lay("")
    pub.open_menu()
    pub.choose("See the last throws")
    assert pub.kiosk.picture(pub.kiosk.view().body.picture.key).shape == pub.image.shape


def test_the_game_resumes_with_its_corrections_and_the_old_dice_are_not_scored(pub, switch_on):
    pub.roll("6 5 4 1 2")
    pub.open_menu()
    pub.choose("Undo")
    pub.wait(5)
    pub.roll("6 3 3 1 2")
    before, listed, lying = pub.state, pub.kiosk.view().body.listed, pub.image
    pub = switch_on(game="ship", players=("ann", "bo"))
    pub.frame(lying)
    pub.wait(3)
    assert (pub.state, pub.moves, pub.kiosk.table.asking) == (before, [], None)
    assert pub.kiosk.view().body.listed == listed != ()
    pub.roll("5 4 1 1")
    assert isinstance(pub.kiosk.table.sitting.move, Roll)


def test_other_players_get_a_new_game(pub, switch_on):
    pub.roll("6 5 4 1 2")
    pub = switch_on(players=("Cy", "Di"))
    assert (pub.state.seats, pub.state.turn.rolls) == (("Cy", "Di"), 0)


def test_a_table_that_uses_a_cup_still_does_after_a_power_cut(switch_on):
    pub = switch_on()
    pub.press(STAND)
    for label in ("2 players", "We use a cup", "Ship, Captain, and Crew"):
        pub.choose(label)
    assert switch_on().kiosk.table.cup
