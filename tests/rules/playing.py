"""Short ways to set up a game, and a player who makes any legal move at all."""

import pytest

from kiosk.rules import HouseRules, Refused, Sitting
from kiosk.rules.games import GAMES, faces_of
from kiosk.rules.house import RULES
from kiosk.rules.moves import Bet, End, Join, Leave, Next, Pay, Rename, Roll, Skip, Time, Undo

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
        else:
            move = any_aside(random)
        if sitting.allows(move):
            return move


def any_aside(random):
    """A move that belongs to nobody's turn. It may not be legal."""
    luck, (one, other, third) = random.random(), random.choices(NAMES, k=3)
    if luck < 0.65:
        return Bet(one, other, third, *(random.randint(1, most) for most in (60, 5, 5)))
    if luck < 0.88:
        return random.choice([Join, Join, Leave])(one)
    pay = Pay(one, other, random.randint(1, 30))
    return random.choice([pay, pay, Rename(one, random.choice([other, one.swapcase()])), Time()])


def evening(sitting, random, moves):
    for _ in range(moves):
        sitting = sitting.play(any_move(sitting, random))
        yield sitting
