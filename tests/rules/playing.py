"""Short ways to set up a game, and a player who makes any legal move at all."""

import pytest

from kiosk.rules import HouseRules, Refused, Sitting
from kiosk.rules.dice import faces_of
from kiosk.rules.house import GAMES, RULES
from kiosk.rules.moves import Bet, End, Join, Leave, Next, Roll, Skip, Undo

BUST = "roll 1 2 3 4 b2"
BANK_30 = "roll X X V V b2; stand"
BANK_100 = "roll X X X X b2; stand"
NAMES = ("Ann", "Bo", "Cy", "Mary Ann", "O'Brien", 'Zoë "Z" #1')


def start(game, players="Ann Bo", **rules):
    return Sitting.start(game, players.split(), HouseRules(**rules))


def play(sitting, *scripts):
    for move in ";".join(scripts).split(";"):
        sitting = sitting.play(move)
    return sitting


def refused(sitting, move, because):
    with pytest.raises(Refused, match=because):
        sitting.play(move)


def caused(sitting, kind):
    return [event for event in sitting.events if isinstance(event, kind)]


def any_rules(random):
    values = {name: random.choice(rule.choices) for name, rule in RULES.items()}
    values["target"] = random.choice([5, 40, 100, 300])
    values["stakes"] = random.choice(["on", "on", "off"])
    return HouseRules(**values)


def any_move(sitting, random):
    """A legal move. Rolls are the likeliest, so that deals get finished."""
    state = sitting.state
    while True:
        luck = random.random()
        if luck < 0.4 and state.dues:
            due = random.choice(state.dues)
            black = random.choice(faces_of(state.game, black=True)) if due.black else None
            return Roll(tuple(random.choices(faces_of(state.game), k=due.white)), black)
        if luck < 0.8:
            move = random.choice(sitting.legal_moves() or [Skip()])
            if isinstance(move, End | Skip | Undo) and random.random() < (0.95 if move == End() else 0.7):
                continue
            if isinstance(move, Next) and random.random() < 0.4:
                move = sitting.next_deal(random.choice(list(GAMES)), any_rules(random))
        elif luck < 0.95:
            move = Bet(*random.choices(NAMES, k=3), *(random.randint(1, most) for most in (60, 5, 5)))
        else:
            move = random.choice([Join, Join, Leave])(random.choice(NAMES))
        if sitting.allows(move):
            return move


def evening(sitting, random, moves):
    for _ in range(moves):
        sitting = sitting.play(any_move(sitting, random))
        yield sitting
