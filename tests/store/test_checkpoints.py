import json
from pathlib import Path
from random import Random

import pytest

from kiosk.rules import Sitting
from kiosk.rules.games import GAMES
from kiosk.store import checkpoints
from tests.rules.playing import NAMES, any_rules, evening, play, start

SECOND_FORMAT = json.loads((Path(__file__).parent / "samples" / "checkpoints-2.json").read_text())


@pytest.mark.parametrize("sample", SECOND_FORMAT, ids=lambda sample: sample["game"])
def test_a_checkpoint_of_the_second_format_is_the_state_that_its_moves_make(sample):
    assert (
        checkpoints.load(sample["checkpoint"])
        == play(start(sample["game"], "Ann Bo Cy"), sample["moves"]).state
    )


@pytest.mark.parametrize("game", GAMES)
def test_any_state_comes_back_from_its_checkpoint(game):
    random = Random(game)
    for sitting in evening(Sitting.start(game, NAMES[:3], any_rules(random)), random, 200):
        assert checkpoints.load(checkpoints.dump(sitting.state)) == sitting.state
