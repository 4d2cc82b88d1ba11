from random import Random

import pytest

from kiosk.rules import Buy, Keep, Pass, Roll, Sitting, Stand
from kiosk.rules.dice import Due
from kiosk.rules.games import GAMES
from kiosk.rules.strategy import random_roll
from kiosk.rules.throws import legal_throws
from kiosk.rules.turn import Meaning
from tests.rules.playing import NAMES, any_rules, evening, play, start


def listed(sitting):
    return [(throw.meaning, throw.due, throw.moves) for throw in legal_throws(sitting.state)]


@pytest.mark.parametrize("game", GAMES)
def test_every_throw_listed_can_be_played_and_every_roll_allowed_is_listed(game):
    random = Random(game)
    for sitting in evening(Sitting.start(game, NAMES[:3], any_rules(random)), random, 500):
        state, throws = sitting.state, legal_throws(sitting.state)
        assert set(state.dues) >= {throw.due for throw in throws if throw.plain}
        assert set(state.dues) <= {throw.due for throw in throws}
        for throw in throws:
            after = sitting
            for move in throw.moves:
                after = after.play(move)
            assert after.state.over or after.allows(random_roll(after.state, random, throw.due))
            assert len(throw.kept.faces) + throw.due.count == state.dice.count
            assert 0 < throw.weight <= 1


def test_a_cargo_may_be_thrown_again_in_part_or_have_been_stood_on():
    assert listed(play(start("ship", cargo_reroll="either"), "roll 6 5 4 3 3")) == [
        (Meaning.THROW_ON, Due(2), ()),
        (Meaning.THROW_ON, Due(1), (Keep("3"),)),
        (Meaning.NEXT_PLAYER, Due(5), (Stand(),)),
    ]


def test_dice_after_a_bust_need_a_buy_or_a_pass():
    bust = play(start("airships"), "roll X X 2 3 b4; roll 1 2 b3")
    assert listed(bust) == [
        (Meaning.BUY, Due(2, True), (Buy(),)),
        (Meaning.NEXT_PLAYER, Due(4, True), (Pass(),)),
    ]
    assert legal_throws(bust.state)[0].kept == Roll(("X", "X"))


def test_real_dice_are_never_the_house_opponents():
    sitting = Sitting.start("ship", ["Ann", "House"], house_seat="House").play("roll 6 5 4 3 3")
    assert listed(sitting) == [(Meaning.THROW_ON, Due(2), ())]
