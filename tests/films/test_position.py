import json
import random
from dataclasses import asdict

import pytest

from kiosk.films import Position
from kiosk.rules import Join, Leave, Rename, Roll, Sitting
from kiosk.rules.games import GAMES

NAMES = ["Zebedee", "Quentin", "Xanthe", "Wilhelmina"]


def any_move(sitting, luck, fresh):
    state = sitting.state
    if luck.random() < 0.05:
        name = luck.choice(state.seats)
        return luck.choice([Join(fresh), Leave(name), Rename(name, fresh)])
    if state.dues and luck.random() < 0.6:
        due = luck.choice(state.dues)
        black = luck.choice(state.black_faces) if due.black else None
        return Roll(tuple(luck.choices(state.white_faces, k=due.white)), black)
    return luck.choice([move for move in sitting.legal_moves() if str(move) != "end"] or [Join(fresh)])


@pytest.mark.parametrize("game", GAMES)
def test_a_position_gives_the_same_turn_and_names_nobody(game):
    luck, sitting = random.Random(1), Sitting.start(game, NAMES)
    for number in range(500):
        if sitting.allows(move := any_move(sitting, luck, f"Zed{number}")):
            sitting = sitting.play(move)
        if not sitting.state.over:
            position = Position.of(sitting, cup=False)
            assert position.sitting().state.turn == sitting.state.turn
            assert not any(name in json.dumps(asdict(position)) for name in (*NAMES, "Zed"))


def test_the_limit_that_the_first_player_set_is_part_of_it():
    sitting = Sitting.start("ship", NAMES).play("roll 6 5 4 1 2").play("stand")
    assert Position.of(sitting, cup=False).sitting().play("roll 1 1 2 2 3").state.player == "Player 3"
