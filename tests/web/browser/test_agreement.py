"""Play at random, and after each step the table, the television and a phone say the same."""

import socket
from collections import Counter
from random import Random

import pytest

from kiosk.rules import Bet, Join, Leave, Roll, Undo
from kiosk.rules.games import GAMES, faces_of
from kiosk.rules.moves import End, Next, Skip
from kiosk.table.buttons.inputs import Touch
from kiosk.table.menus import undo
from kiosk.web.address import LOOPBACK, Address
from kiosk.web.link import ServerLink
from tests.table.harness import STAND
from tests.web.browser.devices import script
from tests.web.client import until

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
STEPS = 60  # in each game
READ = script("what_it_shows.js")


class RandomPlayers:
    """Each method tries one thing that people do, and says whether it could."""

    def __init__(self, room, seed):
        self.room, self.chance, self.done = room, Random(seed), Counter()

    def step(self):
        odds = {self.throw: 30, self.press: 26, self.bet: 14, self.undo: 6, self.fix: 7}
        odds |= {self.leave: 4, self.join: 6, self.restart: 3}
        while not (act := self.chance.choices(list(odds), list(odds.values()))[0])():
            pass
        self.done[act.__name__] += 1
        self.done["win"] += bool(self.room.state.winner)
        return act.__name__

    def make(self, move):
        allowed = self.room.table.sitting.allows(move)
        if allowed:
            self.room.play(move)
        return allowed

    def throw(self):
        state, chance = self.room.state, self.chance
        if not state.dues:
            return False
        due = chance.choice(state.dues)
        black = chance.choice(faces_of(state.game, black=True)) if due.black else None
        return self.make(Roll(tuple(chance.choices(faces_of(state.game), k=due.white)), black))

    def press(self):
        moves = [
            move for move in self.room.table.sitting.legal_moves() if move not in (End(), Undo(), Skip())
        ]
        return bool(moves) and self.make(self.chance.choice(moves))

    def bet(self):
        return self.make(
            Bet(*self.chance.choices(NAMES, k=3), *(self.chance.randint(1, most) for most in (30, 5, 5)))
        )

    def leave(self):
        return len(self.room.state.seats) > 2 and self.make(Leave(self.chance.choice(NAMES)))

    def join(self):
        return self.make(Join(self.chance.choice(NAMES)))

    def undo(self):
        step = undo.target(self.room.table.sitting)
        if step is None or isinstance(step.move, Next):
            return False
        self.room.menu("Undo")
        self.room.wait(3)
        return True

    def fix(self):
        room = self.room
        if room.ledger.last_roll() is None:
            return False
        room.menu("Fix a die")
        for _ in ("which die", "its face"):
            room.table.handle(Touch(self.chance.randrange(len(room.items)), room.now), room.now)
            room.wait(0.6)
        return True

    def restart(self):
        """Each game's first takes the web server with it."""
        self.room.kiosk.resume() if self.done["restart"] else self.room.power_cut()
        self.room.step()
        return True


def at_the_table(room):
    """What the table's own screen has, after checking that against the rules."""
    play, state = room.body, room.state
    assert (play.player, play.winner, len(play.bets)) == (state.player, state.winner, len(state.bets))
    assert {seat.name: seat.tab for seat in play.seats} == {name: state.tabs[name] for name in state.seats}
    assert all(seat.score in (None, state.scores.get(seat.name)) for seat in play.seats)
    return {
        "turn": play.player,
        "winner": play.winner if play.winner in state.seats else None,
        "heading": f"{play.winner} wins"
        if play.winner
        else f"{play.player}’s turn"
        if play.player
        else "Between deals",
        "seats": [[seat.name, None if seat.status == "out" else seat.score, seat.tab] for seat in play.seats],
        "bets": list(play.bets),
        "more_bets": 0,
        "debts": sorted([f"{it.payer} pays {it.payee}", it.chips] for it in room.ledger.scoreboard.debts),
    }


def on_the_television(table, seen):
    """It lists as many bets as it has room for, and counts the rest. It shows debts between deals."""
    listed = len(table["bets"]) - seen["more_bets"]
    debts = [] if table["turn"] else table["debts"]
    return table | {"bets": table["bets"][:listed], "more_bets": seen["more_bets"], "debts": debts}


def on_anns_phone(table, seen):
    own = {"Ann’s turn": "Your turn", "Ann wins": "You win!"}
    return table | {"heading": own.get(table["heading"], table["heading"])}


def assert_shows(room, page, expected, after):
    table, seen = at_the_table(room), {}

    def agrees():
        seen.update(page.evaluate(READ))
        seen["debts"].sort()
        return seen == expected(table, seen)

    try:
        until(room.step, agrees)
    except AssertionError:
        assert seen == expected(table, seen), after


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for seed, game in enumerate(GAMES, 1)])
def test_three_screens_agree(open_room, devices, game, seed):
    with socket.create_server((LOOPBACK, 0)) as spare:
        address = Address(*spare.getsockname())
    room = open_room(game, web=address, link=ServerLink, target=60, opening_score=0)
    browsers = devices(room.web, room.step)
    television, phone = browsers.television(), browsers.phone()
    browsers.claim(phone, "Ann")
    room.answer(STAND)
    players = RandomPlayers(room, seed)
    for number in range(STEPS):
        after = f"step {number}: {players.step()}"
        assert_shows(room, television, on_the_television, after)
        assert_shows(room, phone, on_anns_phone, after)
    wanted = {"undo", "fix", "leave", "join", "restart", "win"} | (
        {"bet"} if room.state.takes_bets else set()
    )
    assert wanted <= set(+players.done)
