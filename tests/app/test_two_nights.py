"""Five friends play two nights with two buttons, and the kiosk is switched off in between."""

import json
from collections import Counter
from random import Random

from click.testing import CliRunner

from kiosk.cli.export import export
from kiosk.cli.referee import referee
from kiosk.cli.standings import standings
from kiosk.rules import Pay, parse_move
from kiosk.rules.events import Tie, Won
from kiosk.rules.strategy import random_roll
from kiosk.store.script import read_header
from kiosk.table import faces
from tests.app.kiosk_pub import KioskPub
from tests.table.harness import KEEP, STAND

FRIENDS = ("Dave", "Zsuz", "Mick", "Ruth", "Olly")
SHIP = "Ship, Captain, and Crew"


def play_out(pub, dice):
    """Everybody stands when they may, and passes a bust."""
    while not pub.state.over:
        state = pub.state
        if state.house_to_play:
            pub.wait(2)
        elif state.stand_score or not state.dues:
            pub.wait(0.5)
            pub.tap(STAND)
        else:
            pub.throw(faces.notation(faces.tokens(random_roll(state, dice))))
    pub.wait(1)


def settle_up(pub):
    pub.menu("Settle up")
    pub.tap(STAND, STAND)


def run(command, *words, moves=None):
    result = CliRunner().invoke(command, list(map(str, words)), input=moves)
    assert result.exit_code == 0, result.output
    return result.stdout.splitlines()


def standings_from_the_moves(folder, sittings):
    totals = {name: Counter() for name in (*FRIENDS, "Jo")}
    for number in sittings:
        header, *lines = run(export, "--data", folder, "--sitting", number)
        sitting = read_header(header).start()
        for move in map(parse_move, lines):
            before, sitting = sitting.state, sitting.play(move)
            if isinstance(move, Pay):
                totals[move.payer]["chips"] -= move.chips
                totals[move.payee]["chips"] += move.chips
            for event in sitting.events:
                for name in before.order if isinstance(event, Won | Tie) else ():
                    totals[name]["deals"] += 1
                if isinstance(event, Won):
                    totals[event.player]["wins"] += 1
        assert sum(sitting.state.tabs.values()) == 0
        for name, tab in sitting.state.tabs.items():
            totals[name]["chips"] += tab
    return {name: (each["deals"], each["wins"], each["chips"]) for name, each in totals.items()}


def test_two_nights_within_the_press_counts_give_the_standings_of_their_moves(tmp_path):
    pub, dice = KioskPub(tmp_path), Random(1)
    pub.tap(STAND)
    pub.choose("Choose by name")
    for name in FRIENDS:
        pub.presses = 0
        pub.choose("Enter a name")
        pub.spell(*name, "Done")
        assert pub.presses <= 25
    pub.choose("Done", SHIP)
    play_out(pub, dice)
    pub.tap(STAND)
    pub.choose("Ante", "Airships")
    pub.menu("Last round")
    pub.wait(4)
    play_out(pub, dice)
    pub.menu("Players", "Leave", "Mick")
    assert pub.body.title.startswith("Mick")
    pub.tap(STAND)
    assert pub.state.tabs["Mick"] == 0
    settle_up(pub)

    pub.switch_on()
    assert pub.buttons[0] == "Play again: Dave, Zsuz, Ruth, Olly"
    pub.presses = 0
    pub.tap(STAND)
    pub.choose(", ".join(FRIENDS), SHIP)
    assert (pub.state.seats, pub.presses <= 15) == (FRIENDS, True)
    pub.menu("Players", "Join", "Enter a name")
    pub.spell(*"Jo", "Done")
    play_out(pub, dice)
    pub.tap(KEEP)
    play_out(pub, dice)
    settle_up(pub)

    # One by one, five of the six regulars are no slower to seat.
    pub.presses = 0
    pub.tap(STAND)
    pub.choose("Choose by name")
    pub.choose(*pub.items[1:6], "Done", "Airships")
    assert (len(pub.state.seats), pub.presses <= 15) == (5, True)
    pub.menu("End game")
    pub.wait(4)
    pub.kiosk.close()

    lines = map(json.loads, run(standings, "--data", tmp_path, "--json"))
    shown = {line["player"]: (line["deals"], line["wins"], line["chips"]) for line in lines}
    assert shown == standings_from_the_moves(tmp_path, (1, 2, 3))
    assert sum(wins for _, wins, _ in shown.values()) == 4


def test_names_not_yet_dealt_and_a_game_against_the_house_survive_a_restart(tmp_path):
    pub, dice = KioskPub(tmp_path), Random(2)
    pub.tap(STAND)
    pub.choose("Choose by name", "Enter a name")
    pub.spell(*"Jo", "Done")
    pub.switch_on()
    pub.tap(STAND)
    pub.choose("1 player", "Airships target", "Airships")
    pub.throw("X X X X b2")
    pub.tap(STAND)
    pub.wait(4)
    shown = pub.state
    assert (shown.seats, shown.scores["Jo"]) == (("Jo", "House"), 100)
    pub.switch_on()
    assert pub.state == shown
    play_out(pub, dice)
    league = pub.kiosk.journal.history.league()
    assert "House" not in repr(league)
    pub.kiosk.close()
    exported = "\n".join(run(export, "--data", tmp_path))
    last = json.loads(run(referee, "--json", moves=exported)[-1])
    assert last["winner"] == pub.state.winner
