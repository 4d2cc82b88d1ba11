import pytest

from kiosk.rules import HouseRules, Sitting
from kiosk.screens.voice.script import sentence
from kiosk.table.speech.caller import Caller
from kiosk.table.view import Cue
from tests.table.harness import STAND, Pub

COLOURS = {"Ann": 0, "Bo": 1, "Cy": 2, "Sue": 1}


class Game:
    """Moves in, the caller's words out. Moves joined by ";" are made together, as a fix makes them."""

    def __init__(self, game, players="Ann Bo Cy", house=None, **rules):
        self.sitting = Sitting.start(game, players.split(), HouseRules(**rules), house)
        self.caller = Caller()

    def __call__(self, *batches):
        for moves in batches:
            steps = []
            for move in moves.split(";"):
                self.sitting = self.sitting.play(move)
                steps.append(self.sitting)
            call = self.caller.follow(steps, COLOURS)
        return None if call is None else " ".join(map(sentence, call))


def test_a_deal_of_ship():
    play = Game("ship")
    assert play("roll 6 5 4 4 3") is None
    assert play("stand") == "seven points. That's the score to beat."
    assert play("roll 1 1 1 1 1") == "That scores nothing. seven to beat."
    assert play("roll 6 5 4 1 2") == "three points. The winner is Ann!"


def test_a_winner_with_no_clip_is_called_by_their_seat():
    play = Game("ship", "Ann Bo")
    assert play("skip", "roll 6 5 4 1 2", "stand") == "three points. The blue player wins!"


def test_the_house_is_called_as_the_house_and_whoever_beats_it_by_name():
    play = Game("ship", "Ann Bo", house="Bo")
    assert play("roll 6 5 4 1 2", "stand", "roll 6 5 4 1 3") == "four points. The house wins!"
    assert play("undo;roll 6 5 4 1 1") == "Here's a correction. two points. The winner is Ann!"


def test_ties():
    play = Game("ship", "Ann Bo")
    assert play("roll 6 5 4 1 2", "stand", "roll 6 5 4 2 1") == "three points. It's a tie!"
    assert play("skip") is None
    assert play("skip") == "Nobody wins this time."


def test_a_game_of_airships():
    play = Game("airships", target=150)
    assert play("roll X X X 2 b3", "stand") == "fifty points. That's the score to beat."
    assert play("roll 1 2 2 3 b4") == "That's a bust! You're out of this game."
    assert play("roll X X X 2 b3", "stand") == "fifty points."
    assert play("roll X 2 2 3 b4", "roll 1 2 2 b4") == "That's a bust!"
    assert play("pass") is None
    assert play("roll X X X X b3", "stand") == (
        "one hundred points. That makes one hundred and fifty. The green player wins!"
    )


@pytest.mark.parametrize(
    ("rules", "move"), [({"target": 50, "finish_round": True}, "stand"), ({}, "stand;time")]
)
def test_airships_has_a_score_to_beat_in_its_last_round(rules, move):
    play = Game("airships", opening_score=0, **rules)
    assert play("roll X X X 2 b3", move).endswith("This is the last round!")
    assert play("roll X 2 2 3 b4", "stand") == "ten points. The score to beat is fifty."


def test_a_fix_that_keeps_the_score_says_nothing_even_after_a_restart():
    play = Game("ship")
    play("roll 6 5 4 4 3", "stand")
    assert play("undo;undo;roll 6 5 4 5 2;stand") == ""
    play.caller = Caller()
    assert play("undo;undo;roll 6 5 4 6 1;stand") == ""


def test_a_changed_score_is_called_once_as_a_correction():
    play = Game("ship")
    play("roll 6 5 4 4 3", "stand")
    assert play("undo;undo;roll 6 5 4 4 5;stand") == "Here's a correction. nine points."
    assert play("undo") == ""
    assert play("stand") is None
    assert play("undo;undo;roll 6 5 4 4 3;stand") == "Here's a correction. seven points."
    assert play("roll 6 5 4 4 3") == "seven points. seven to beat."


def test_a_second_bust_is_no_repeat_of_one_that_was_fixed():
    play = Game("airships")
    assert play("roll X 2 2 3 b4", "roll 1 2 2 b4") == "That's a bust!"
    assert play("undo;roll V 2 2 b4") == ""
    assert play("roll 1 2 b4") == "That's a bust!"


def test_a_fix_that_changes_the_winner_calls_them_by_their_present_name():
    play = Game("ship", "Ann Bo")
    play("roll 6 5 4 1 2", "stand", "roll 6 5 4 1 1", "rename Bo Sue")
    assert play("undo;undo;roll 6 5 4 1 6;rename Bo Sue") == (
        "Here's a correction. seven points. The winner is Sue!"
    )


def test_the_table_calls_a_move_once_and_nothing_after_a_restart():
    def calls():
        return [[sentence(it) for it in m.phrases] for m in pub.view.moments if m.cue is Cue.SPEECH]

    pub = Pub("ship")
    pub.throw("6 5 4 4 3")
    pub.tap(STAND)
    assert calls() == [["seven points.", "That's the score to beat."]]
    pub.power_cut()
    assert calls() == []
